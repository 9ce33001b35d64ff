#!/usr/bin/env bash
# The group callback, seen from outside.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/e2e/slots.bash
. "$(dirname "$0")/slots.bash"

group=(-e "$BUILD/clients/group")

slot_scenarios group 4.2.0 'delay error hang' -N 2 "${group[@]}" whole-job

for library in "${LIBRARIES[@]}"; do
    scenario "an error on a destruct reaches the client of ${VERSIONS[$library]}"
    run_harness --pmix "$library" -N 2 --rule 'group 1*ok -> error(PMIX_ERR_NOMEM)' \
        "${group[@]}" whole-job
    expect_failure 'destruct\(' 'PMIX_ERR_NOMEM$'

    scenario "members' data comes with an inline reply on ${VERSIONS[$library]}"
    run_harness --pmix "$library" -n 4 -N 2 --rule 'group inline' "${group[@]}" posted-data
    expect_pass
    expect_json '.upcalls.group == 2 and .upcalls.direct_modex == 0'
done

scenario 'a hang report says whom a construct waits for'
run_harness -n 4 -N 2 --rule 'group node=1 hang' --timeout 3 --grace 0 "${group[@]}" whole-job
expect_failure "collective: construct of group 'whole-job[^']*': the host has node 0 and waits for ranks 2-3"

scenario 'with three nodes, a member is there to be spared the notice for the leader'
run_harness -N 3 "${group[@]}" loss-notifies-leader
expect_verdict group/loss-notifies-leader pass

scenario 'a rank that exits instead of joining a construct is named'
run_harness -N 2 -e "$SCRIPTED" init 0:construct=pair finalize
expect_failure 'rank 1.* exited while rank 0 waited for it in a group operation'

done_testing
