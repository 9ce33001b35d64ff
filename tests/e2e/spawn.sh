#!/usr/bin/env bash
# Spawned and connected jobs: rules on their slots, and how a child's fate decides the run's.
# Areas: connect
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/e2e/slots.bash
. "$SOURCE/tests/e2e/slots.bash"

PARENT=$BUILD/tests/e2e/programs/parent

slot_scenarios spawn 4.2.0 'delay error hang' -n 2 -N 2 -e spawn starts-job
slot_scenarios connect 4.2.0 'delay error hang' -n 2 -N 2 -e connect round-trip
slot_scenarios disconnect 4.2.0 'delay error hang' -n 2 -N 2 -e connect round-trip

for library in "${LIBRARIES[@]}"; do
    scenario "callers on ${VERSIONS[$library]} wait for a host that holds them back"
    run_harness --pmix "$library" -n 2 -N 2 --rule 'spawn hold(launch)' -e spawn held-launch
    expect_pass
    run_harness --pmix "$library" -n 2 -N 2 --rule 'connect hold(connect)' -e connect waits-for-host
    expect_pass
    run_harness --pmix "$library" -n 2 -N 2 --rule 'disconnect hold(disconnect)' \
        -e connect disconnect-waits-for-host
    expect_pass
done

scenario 'a stalled launch ends at its time limit'
run_harness --rule 'spawn hold(never)' -e spawn launch-timeout
expect_pass

scenario 'children that end well pass, cycle after cycle'
run_harness -n 2 -N 2 -reps 3 -e "$PARENT" -- 3 "$SCRIPTED" init fence finalize
expect_pass
expect_json '.upcalls.spawn == 3 and .upcalls.client_finalized == 15'

scenario "a child knows its cycle"
run_harness -reps 2 -v -e "$PARENT" -- 1 "$SCRIPTED" env=HARNESS_CYCLE init finalize
expect_pass
expect_lines 1 'HARNESS_CYCLE is 1$'
expect_lines 1 'HARNESS_CYCLE is 2$'

scenario "one server of ${VERSIONS[${LIBRARIES[-1]}]} hosts sixty jobs"
run_harness --pmix "${LIBRARIES[-1]}" -reps 30 -e "$PARENT" -- 1 "$SCRIPTED" init finalize
expect_pass

scenario "a child's failure fails the run, and shows its log"
run_harness -n 2 -N 2 -e "$PARENT" -- 1 sh -c 'echo last words >&2; exit 3'
expect_failure 'rank 0 of spawned job 2 on node 1 exited with status 3' '\| last words$'

scenario "a child's crash fails the run, and ends its parent and its sibling"
# shellcheck disable=SC2016 # for the child's shell
run_harness -n 2 -N 2 -e "$PARENT" -- 2 sh -c \
    'test "$HARNESS_RANK" = 0 && exec sleep 3600; echo last words >&2; kill -SEGV $$'
expect_failure 'rank 1 of spawned job 2 on node 0 was killed by signal 11' '\| last words$'
expect_no_output 'timed out'

scenario 'a child that hangs fails the run'
run_harness -n 2 -N 2 --timeout 3 -e "$PARENT" -- 1 sh -c 'echo last words >&2; exec sleep 3600'
expect_failure 'hang: timed out' 'rank 0 of spawned job 2: still running' \
    'log of rank 0 of spawned job 2 stderr' '\| last words$'

scenario 'a child that does not finalize fails the run'
run_harness -e "$PARENT" -- 1 "$SCRIPTED" init
expect_failure 'rank 0 of spawned job 2 .*without calling PMIx_Finalize'

scenario 'a failure in a nested spawn names the grandchild'
run_harness -n 2 -N 2 -e "$PARENT" -- 1 "$PARENT" 1 false
expect_failure 'rank 0 of spawned job 3 on node 0 exited with status 1'

scenario "a program that cannot be started is its caller's error, and no failure of the run"
printf '#!/no/such/interpreter\n' >broken
chmod +x broken
run_harness -v -n 2 -N 2 -e "$PARENT" -- 2 ./broken
expect_pass
expect_output 'spawn: -[0-9]+$' 'a spawn failed: .*broken'

scenario 'a hang report says whom a connect waits for'
run_harness -n 2 -N 2 --rule 'connect node=1 hang' --timeout 3 --grace 0 -e connect round-trip
expect_failure 'collective: connect over ranks 0-1 and ranks 0-1 of spawned job 2: .*waits for node 1'

done_testing
