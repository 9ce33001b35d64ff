#!/usr/bin/env bash
# Job control, allocations, monitoring, credentials and fabrics: rules on their slots, and what only
# the run's report shows.

# Areas: jobctl alloc monitor cred fabric
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/e2e/slots.bash
. "$SOURCE/tests/e2e/slots.bash"

slot_scenarios job_control 4.2.0 'delay error hang' -n 2 -N 2 -e jobctl arguments
slot_scenarios allocate 4.2.0 'delay error hang' -n 2 -N 2 -e alloc grants-nodes
slot_scenarios session_control 6.0.0 'delay error hang' -n 2 -N 2 -e alloc session-life
slot_scenarios resource_block 6.0.0 'delay error hang' -n 2 -N 2 -e alloc block-names-nb
slot_scenarios monitor 4.2.0 'delay error hang' -n 2 -N 2 -e monitor host-arguments
slot_scenarios get_credential 4.2.0 'delay error hang' -n 2 -N 2 -e cred issued
slot_scenarios validate_credential 4.2.0 'delay error hang' -n 2 -N 2 -e cred valid-anywhere
slot_scenarios fabric 4.2.0 'delay hang' -n 2 -N 2 -e fabric registers

for library in "${LIBRARIES[@]}"; do
    # A registration hides the error; see fabric-register-hides-error.
    scenario "error on fabric reaches the client of ${VERSIONS[$library]}"
    run_harness --pmix "$library" --rule 'fabric 1*ok -> error(PMIX_ERR_NOT_AVAILABLE)' \
        -e fabric update-error
    expect_pass

    scenario "--monitor host has the host serve the client of ${VERSIONS[$library]}"
    run_harness --pmix "$library" -n 4 -N 2 --monitor host --strict -e monitor
    expect_pass
    expect_verdict monitor/host-file-stalls pass
    expect_verdict monitor/host-cancel pass
done

scenario 'a held request for a credential times out'
run_harness --rule 'get_credential hold(never)' -e cred timeout
expect_pass

scenario 'a token that is damaged on its way is rejected'
run_harness --rule 'get_credential corrupt(flip)' -e cred valid-anywhere
expect_failure 'got +PMIX_ERR_INVALID_CRED'

scenario 'a hang report names a paused rank, and the run still ends it'
run_harness -n 2 -N 2 --rule 'job_control 1*ok -> hang' --timeout 3 -e jobctl pause-and-resume
expect_failure 'paused on request, and not resumed: rank 1'

done_testing
