#!/usr/bin/env bash
# --launcher with commands that are no real launchers. prrte.sh and slurm.sh have those.
# shellcheck disable=SC2016 # the mocks expand their own variables
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

# Writes ./launch from standard input. It is called as `launch RANKS COMMAND...`.
write_launcher() {
    {
        echo '#!/bin/sh'
        echo '[ "$1" != --version ] || exec echo "launch (mock) 1.2.3"'
        cat
    } >launch
    chmod +x launch
}

scenario 'a missing launcher is exit 3'
run_command "$HARNESS" run --launcher 'harness-no-such-launcher -n {np}' init
expect_exit 3
expect_output 'the launcher harness-no-such-launcher is missing'

scenario 'a launcher that fails is exit 3, with what it said, and no case runs'
write_launcher <<<'echo "no partition for $1 ranks" >&2; exit 1'
run_suites --launcher './launch {np}' init
expect_exit 3
expect_output 'did not start a PMIx job: it exited with status 1' 'no partition for 2 ranks'
expect_json '.cases == [] and .launcher.name == "launch" and .launcher.version == "1.2.3"'

scenario 'a launcher that starts nothing and succeeds is no pass'
write_launcher <<<'exit 0'
run_harness --launcher './launch {np}' -n 2 -e fence
expect_exit 3
expect_output '0 of 2 ranks'

for ranks in 1 2; do
    scenario "$ranks singletons are exit 3"
    write_launcher <<<'n=$1; shift; for _ in $(seq "$n"); do "$@" & done; wait'
    run_harness --launcher './launch {np}' -n "$ranks" -e fence
    expect_exit 3
    expect_output 'starts singletons'
done

scenario 'a launcher that never starts the job is cancelled at the deadline'
write_launcher <<<'exec sleep 3600'
run_harness --launcher './launch {np}' --timeout 100ms -e fence
expect_exit 3
expect_output 'did not start a PMIx job: it timed out'

scenario 'a signal cancels the launcher'
write_launcher <<<'trap "touch cancelled; exit" TERM; echo waiting; while :; do sleep 1; done'
start_harness --launcher './launch {np}' -v -e fence
wait_for_output 'waiting$'
signal_run INT
finish_run
expect_exit 130
expect 'that the launcher got SIGTERM' test -e cancelled

scenario 'flux is cancelled by two interrupts'
write_launcher <<<'trap "echo >>interrupts; [ \$(wc -l <interrupts) -lt 2 ] || exit" INT
echo "waiting: $1 $2 $3 $4 $5"; while :; do sleep 1; done'
mv launch flux
PATH=$PWD:$PATH start_harness --launcher flux -n 3 -N 2 -v -e fence
wait_for_output 'waiting: run -N 2 -n 3$'
signal_run TERM
finish_run
expect_exit 143
expect 'two of them' test "$(wc -l <interrupts)" -eq 2

scenario '--trace without a host that it can see says what to preload'
write_launcher <<<'exit 0'
run_harness --launcher './launch {np}' --trace -e fence
expect_exit 3
expect_output 'needs harness-watch.so preloaded'

scenario 'the command reaches no shell'
write_launcher <<<'printf "<%s>" "$@" >words'
run_harness --launcher './launch {np}x{nodes}x{ppn} "a b" $(id);' -n 5 -N 2 -e fence -- '$HOME *'
expect_file words '^<5x2x3><a b><\$\(id\);></usr/bin/env>.*<\$HOME \*>$'

scenario 'bad commands, and options of our own host, are refused'
expect_refusal 'nor a command with \{np\}' --launcher mpiexec
expect_refusal 'quote .* is not closed' --launcher "x {np} 'y"
expect_refusal '--rule is for the harness.s own host' run --launcher srun --rule 'fence hang'
expect_refusal '--pmix is for the harness.s own host' --launcher srun --pmix system
expect_refusal '--launcher-nodes needs --launcher' run --launcher-nodes 2

scenario 'a defect of a launcher excuses nothing on our own host'
cat >defects.yaml <<'END'
- {id: theirs, summary: s, cases: '*', launcher: srun, versions: 1.0.0 on, outcome: fail,
   signature: ., evidence: e}
END
run_harness --known-defects defects.yaml -n 2 -e "$VERDICTS" wrong-number
expect_failure 'FAIL .* verdicts/wrong-number'
expect_verdict verdicts/wrong-number fail

scenario 'a rank that its launcher has abandoned ends by itself'
run_command env HARNESS_RELAY_PATIENCE=1 LD_PRELOAD="$BUILD/harness/harness-probe.so" \
    ASAN_OPTIONS="verify_asan_link_order=0:$ASAN_OPTIONS" "$SCRIPTED" ignore-term hang
expect_exit 137

done_testing
