# shellcheck shell=bash
# Shows that rules on a slot reach the client. Source it after lib.sh.

# The release in a prefix, such as 4.2.2.
version_of() {
    "$HARNESS" --pmix "$1" -e init version | sed -nE 's/^servers +PMIx ([0-9.]*[0-9]).*/\1/p'
}

declare -A VERSIONS
for library in "${LIBRARIES[@]}"; do
    VERSIONS[$library]=$(version_of "$library")
    # It would be in no range, and all its scenarios would be skipped.
    if [[ ! ${VERSIONS[$library]} ]]; then
        echo "Bail out! The harness names no release for $library"
        exit 1
    fi
done

# is_in_range LIBRARY FIRST[-LAST]
is_in_range() {
    local last=999
    [[ $2 != *-* ]] || last=${2#*-}
    printf '%s\n' "${2%-*}" "${VERSIONS[$1]}" "$last" | sort -CV
}

# slot_is_called CALLBACK ARGUMENT...
slot_is_called() {
    run_harness --rule "$1 ok" "${@:2}"
    expect_exit 0
    expect_json ".upcalls.$1 > 0"
}

# The check cannot end sooner than its reply comes.
slot_obeys_delay() {
    run_harness --rule "$1 1*delay(300ms)" "${@:2}"
    expect_exit 0
    expect_json '.rules[0].fired > 0 and ([.cases[].seconds] | add) >= 0.3'
}

slot_obeys_error() {
    run_harness --rule "$1 error(PMIX_ERR_NOMEM)" "${@:2}"
    expect_failure 'PMIX_ERR_NOMEM$'
}

slot_obeys_refuse() {
    run_harness --rule "$1 refuse(PMIX_ERR_NOMEM)" "${@:2}"
    expect_failure 'PMIX_ERR_NOMEM$'
}

slot_obeys_hang() {
    run_harness --rule "$1 hang" --after-hang 300ms --grace 0 "${@:2}"
    expect_failure 'hang: timed out' "pending upcall on node [0-9]+.*: $1\\("
}

# slot_scenarios CALLBACK RELEASES 'ACTION...' ARGUMENT...
# The arguments run a check that makes the upcall and asserts its status. RELEASES are those that
# call the slot, as for is_in_range. A hang takes its time, so only one library shows it.
slot_scenarios() {
    local library action tried=

    for library in "${LIBRARIES[@]}"; do
        is_in_range "$library" "$2" || continue
        scenario "$1 is called by ${VERSIONS[$library]}"
        slot_is_called "$1" --pmix "$library" "${@:4}"
        for action in $3; do
            [[ $action != hang || ! $tried ]] || continue
            scenario "$action on $1 reaches the client of ${VERSIONS[$library]}"
            "slot_obeys_$action" "$1" --pmix "$library" "${@:4}"
        done
        tried=1
    done
    [[ ! $tried ]] || return 0
    scenario "rules on $1"
    skip "no library here is of the releases that call it: $2"
}
