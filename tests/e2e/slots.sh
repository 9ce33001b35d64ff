#!/usr/bin/env bash
# Rules on the slots that every job uses reach the client, as far as the library lets them.
# Areas: fence dmodex abort
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/e2e/slots.bash
. "$SOURCE/tests/e2e/slots.bash"

life=(-v --trace -e "$SCRIPTED" init finalize)

slot_scenarios fence_nb 4.2.0 'delay error refuse hang' -N 2 -e fence collect-data
slot_scenarios direct_modex 4.2.0 'delay hang' -N 2 -e dmodex every-peer
slot_scenarios abort 4.2.0 'delay hang' -e abort arguments
slot_scenarios client_finalized 4.2.0 delay "${life[@]}"
for slot in client_connected client_connected2; do
    slot_scenarios "$slot" 4.2.0-5.0.7 '' "${life[@]}"
    slot_scenarios "$slot" 5.0.8 'delay hang' "${life[@]}"
done

# connect_scenario CALLBACK LIBRARY
# A refused client learns only that its socket has closed, so the host's status does not show.
connect_scenario() {
    local action=refuse

    if is_in_range "$2" 4.2.0-5.0.7; then
        scenario "${VERSIONS[$2]} does not wait for $1, and the run says so"
        run_harness --pmix "$2" --rule "$1 hang" "${life[@]}"
        expect_pass
        expect_output 'init returned 0$' "^warning .*$1"
        return
    fi
    # Each release heeds one of the two: see connect-answer-ignored and refused-client-hangs.
    is_in_range "$2" 5.0.8-5.0.8 || is_in_range "$2" 6.0.0-6.0.0 || action=error
    scenario "$action on $1 fails PMIx_Init on ${VERSIONS[$2]}"
    run_harness --pmix "$2" --rule "$1 $action(PMIX_ERR_NOMEM)" "${life[@]}"
    expect_failure 'init returned -[0-9]+$'
}

for library in "${LIBRARIES[@]}"; do
    version=${VERSIONS[$library]}

    connect_scenario client_connected "$library"
    connect_scenario client_connected2 "$library"

    scenario "an error on direct_modex fails the get on $version"
    run_harness --pmix "$library" --rule 'direct_modex error(PMIX_ERR_NOMEM)' -N 2 -e dmodex every-peer
    expect_failure 'of remote rank' 'got +PMIX_ERR_'

    # PMIx_Abort hides the status (abort-ignores-reply), but not that nothing was done.
    scenario "an error on abort leaves the target alive on $version"
    run_harness --pmix "$library" --rule 'abort error(PMIX_ERR_NOMEM)' -n 2 -e abort ends-peer
    expect_failure 'the peer is gone when PMIx_Abort returns|got +PMIX_ERR_NOMEM$'

    scenario "an error on client_finalized lets the client go on $version"
    run_harness --pmix "$library" --rule 'client_finalized error(PMIX_ERR_NOMEM)' "${life[@]}"
    expect_pass
    expect_output 'client_finalized reply PMIX_ERR_NOMEM' 'finalize returned 0$'
done

scenario 'a hang on client_finalized holds the client until its library gives up'
run_harness --rule 'client_finalized hang' "${life[@]}"
expect_pass
expect_no_output 'client_finalized reply'
expect_json '.rules[0].fired == 1 and .cases[0].seconds >= 1.9'

done_testing
