#!/usr/bin/env bash
# Rules on the log slots, and where logged messages end up.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/e2e/slots.bash
. "$SOURCE/tests/e2e/slots.bash"

slot_scenarios log 4.2.0 'delay error hang' -e log stdout
slot_scenarios log2 6.1.0 'delay error refuse hang' -e log non-blocking

# Every process of the run has the fake in place of syslog(3); what it is given goes to ./syslog.
run_with_fake_syslog() {
    run_command FAKE_SYSLOG="$PWD/syslog" LD_PRELOAD="$BUILD/tests/e2e/programs/fake-syslog.so" \
        ASAN_OPTIONS="$ASAN_OPTIONS:verify_asan_link_order=0" "$HARNESS" "$@"
}

# Tries it on a check that logs nothing, so that a broken fake cannot let a message through.
fake_syslog_loads() {
    local program

    run_with_fake_syslog "$@" -e log no-data
    for program in harness harness-node log; do
        if ! grep -qx "$program loaded" syslog; then
            fail "$program did not load the fake syslog"
            return 1
        fi
    done
}

syslog_calls() {
    grep -v ' loaded$' syslog | sed -E 's/> .*\((\S+) .*/> \1/' | xargs
}

for library in "${LIBRARIES[@]}"; do
    job=(--pmix "$library" -n 1)
    to_syslog=(-e log stdout syslog local-syslog global-syslog syslog-priority)

    scenario "only --syslog lets messages reach syslog, once each, on ${VERSIONS[$library]}"
    if fake_syslog_loads "${job[@]}"; then
        run_with_fake_syslog "${job[@]}" "${to_syslog[@]}"
        expect_exit 0
        # With no slot to call, the library falls back on its own channels.
        run_with_fake_syslog "${job[@]}" --rule 'log absent' -e log syslog
        expect "no call to syslog, got: $(syslog_calls)" test -z "$(syslog_calls)"

        run_with_fake_syslog "${job[@]}" --syslog "${to_syslog[@]}"
        expect_exit 0
        # A rank's library may now open the syslog, which writes nothing.
        sed -i '/^log openlog$/d' syslog
        expect "the host's four messages, got: $(syslog_calls)" test "$(syslog_calls)" = \
            'harness <3> syslog harness <3> local-syslog harness <3> global-syslog harness <6> syslog-priority'
    fi

    scenario "a request waits for a host that holds it on ${VERSIONS[$library]}"
    run_harness --pmix "$library" -N 2 --rule 'log hold(log)' -e log waits-for-host
    expect_pass
done

scenario 'the host keeps to PMIX_TIMEOUT'
run_harness --rule 'log hold(never)' -e log timeout
expect_pass

scenario "all nodes' messages land in their cycle's file, and -v shows the two streams"
run_harness -N 2 -reps 2 -v -e log stderr reaches-host
expect_pass
for cycle in 1 2; do
    for rank in 0 1; do
        file=$RESULTS/logs/cycle-$cycle/pmix-log.txt
        expect_file "$file" "^\[stderr \S+job$cycle:$rank\] \(stderr \S+ $rank\)$"
        expect_file "$file" "^\[job-record \S+job$cycle:$rank\] progress="
    done
done
expect_lines 4 '^\[stderr '
expect_no_output '^\[job-record '

done_testing
