#!/usr/bin/env bash
# Each way that a program can fail is exit code 1, with the cycle, the rank and the cause.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

# Longer than the tests' own deadline: a failure that waits for it is not reported at once.
at_once=(--timeout 1h)

for library in "${LIBRARIES[@]}"; do
    job=(--pmix "$library" "${at_once[@]}" -e "$SCRIPTED")

    scenario "a non-zero exit on $library"
    run_harness -n 4 -N 2 "${job[@]}" init fence finalize 3:warn='out of milk' 3:exit=3
    expect_failure 'cycle 1: rank 3 on node 1 exited with status 3$' '\| out of milk$'
    expect_json '.ranks[3].state == "failed" and .cases[0].outcome == "fail"'

    scenario "a signal on $library"
    run_harness -n 2 "${job[@]}" init 1:signal=11 hang
    expect_failure 'cycle 1: rank 1 on node 0 was killed by signal 11 \(SIGSEGV\)'
    expect_verdict scripted crash

    scenario "an abort ends the ranks of every node on $library"
    run_harness -n 4 -N 2 "${job[@]}" init fence 2:abort hang
    expect_failure 'cycle 1: rank 2 on node 1 called PMIx_Abort: status=42 message="out of tea"'
    expect_json 'all(.ranks[]; .state == "failed" and (.ending | test("was aborted")))'

    scenario "an abort of one rank, for which the others then wait, on $library"
    run_harness -n 3 -N 2 "${job[@]}" init fence 1:hang 0:abort=1 fence finalize
    expect_failure 'cycle 1: rank 0 on node 0 called PMIx_Abort'

    scenario "no finalize on $library"
    run_harness -n 2 "${job[@]}" init fence 0:finalize
    expect_failure 'cycle 1: rank 1 on node 0 exited with status 0 without calling PMIx_Finalize'

    for shape in 3 1,1,1 2,2; do
        scenario "an exit while peers wait in a fence, with --ppn $shape on $library"
        run_harness --ppn "$shape" "${job[@]}" init 1:finalize 1:exit=0 fence finalize
        expect_failure \
            'cycle 1: rank 1 on node . exited while ranks? [0-9,-]+ waited for it in a fence'
        expect_json '.ranks[1].state == "failed"'
    done

    scenario "the same, when the peers ignore the fence's status, on $library"
    run_harness --ppn 2,2 "${job[@]}" init 1:finalize 1:exit=0 try-fence finalize
    expect_failure 'cycle 1: rank 1 on node 0 exited while .* in a fence'

    scenario "the same, on another node and without the probe, on $library"
    run_harness -N 2 --no-probe "${job[@]}" init 1:finalize 1:exit=0 try-fence finalize
    expect_failure 'cycle 1: rank 1 on node 1 exited while rank 0 waited for it in a fence'
done

scenario 'no connect'
run_harness -n 2 -e true
expect_failure 'cycle 1: rank [01] on node 0 exited with status 0 but never connected'

scenario 'one rank of many does not connect'
run_harness -n 3 -e "$SCRIPTED" 2:exit=0 init finalize
expect_failure 'cycle 1: rank 2 on node 0 .*never connected'

scenario 'a second init needs its own finalize'
run_harness -e "$SCRIPTED" init init finalize
expect_failure 'cycle 1: rank 0 .*without calling PMIx_Finalize'

scenario 'an abort fails the run even if it only notifies and every rank exits 0'
run_harness -n 2 --on-abort notify -e "$SCRIPTED" init 1:abort finalize
expect_failure 'cycle 1: rank 1 on node 0 called PMIx_Abort'
expect_json 'all(.ranks[]; .ending == "exited with status 0")'

scenario 'an abort of one rank spares the others'
run_harness -N 2 "${at_once[@]}" -e "$SCRIPTED" init fence 1:hang 0:abort=1 finalize
expect_failure 'cycle 1: rank 0 on node 0 called PMIx_Abort'
expect_json '.ranks[0].ending == "exited with status 0" and (.ranks[1].ending | test("aborted"))'

scenario 'the run stops at the first cycle that fails, and names it'
run_harness -n 2 -reps 5 -e "$SCRIPTED" init finalize 1:create=marker
expect_failure '^cycle 1/5  pass' '^cycle 2/5  FAIL' \
    'cycle 2: rank 1 on node 0 exited with status 1'
expect_json '.cycles == {requested: 5, run: 2, passed: 1, empty: 0}'
expect_verdict scripted flaky

scenario 'a node that crashes'
# shellcheck disable=SC2016 # for the rank's shell
run_harness -n 4 -N 2 "${at_once[@]}" -e sh -- -c \
    'ulimit -c 0; [ "$PMIX_RANK" != 3 ] || kill -KILL "$PPID"; exec "$0" daemon hang' "$SCRIPTED"
expect_failure 'cycle 1: node 1: crashed: .*SIGKILL.*hosting ranks 2-3'
expect_json '.cases[0].outcome == "crash"'

scenario "nonsense on the harness's descriptor"
run_harness -e "$SCRIPTED" init tell=hello finalize
expect_failure "cycle 1: rank 0 on node 0 wrote a line that makes no sense .*'hello'"

scenario 'a crash that a rank reports after failing a check leaves that failure, and no other is let by'
ends_twice() {
    # shellcheck disable=SC2016 # for the rank's shell
    run_harness -e sh -- -c 'printf "begin\tmine/twice\t\n" >&3; read -r _ <&3
        printf "end\t%s\there\tat first\t\t\nend\tcrash\there\tlater\t\t\n" "$1" >&3
        exec "$0" init finalize' "$SCRIPTED" "$1"
}
ends_twice fail
expect_failure 'at first'
expect_no_output 'makes no sense'
ends_twice pass
expect_failure 'makes no sense.*later'

scenario 'the rerun command repeats the failure'
run_command "$HARNESS" -e "$SCRIPTED" "warn=it's \$two  words" exit=3
expect_exit 1
run_command sh -c "$(sed -n 's/^rerun  *//p' "$OUTPUT")"
expect_exit 1
expect_output 'exited with status 3' "\\| it's .two  words$"

done_testing
