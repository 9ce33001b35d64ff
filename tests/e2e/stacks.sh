#!/usr/bin/env bash
# A hang that nothing accounts for comes with stacks.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

stuck=(--timeout 3s -n 2 -N 2 -e "$SCRIPTED" init 1:hang fence finalize)

# fake_gdb COMMANDS: puts a gdb in ./bin that notes its call in ./calls, then runs the commands.
fake_gdb() {
    mkdir bin
    # shellcheck disable=SC2016 # for the script
    printf '#!/bin/sh\necho "urls=$DEBUGINFOD_URLS $*" >>"%s/calls"\n%s\n' "$PWD" "$1" >bin/gdb
    chmod +x bin/gdb
}

# Runs the harness with nothing but ./bin on its PATH.
run_with_bin() {
    RESULTS=$PWD/results
    run_command PATH="$PWD/bin" DEBUGINFOD_URLS=file:///nowhere "$HARNESS" "$@"
}

for tool in gdb eu-stack; do
    scenario "$tool shows where the ranks and nodes are"
    needs_program "$tool" || continue
    mkdir bin
    ln -s "$(command -v "$tool")" bin
    run_with_bin --out results "${stuck[@]}"
    if (($(count_lines 'ptrace was refused'))); then
        skip 'this machine refuses ptrace'
        continue
    fi
    expect_failure 'stacks, in the logs folder: stacks/node-0.txt stacks/node-1.txt stacks/rank-0.txt stacks/rank-1.txt$'
    expect_file results/logs/stacks/rank-0.txt '^#.* PMIx_Fence'
    expect_file results/logs/stacks/node-1.txt '^#.* event_base_loop'
done

scenario 'without a debugger, the failure says so'
run_with_bin --out results --timeout 100ms -e "$SCRIPTED" hang
expect_failure 'no stacks: neither gdb nor eu-stack is on the PATH'

scenario 'a refusal of ptrace is named, and gdb is kept from init files and the network'
fake_gdb 'echo "ptrace: Operation not permitted."'
run_with_bin --out results "${stuck[@]}"
expect_failure 'no stack from gdb for node-0 node-1 rank-0 rank-1: ptrace was refused'
expect_file calls '^urls= -nx -batch -iex set debuginfod enabled off -iex set auto-load off '

scenario 'a large job gives a few, with the odd rank among them'
fake_gdb 'echo "#0  main ()"'
run_with_bin --out results --timeout 5s -n 12 -N 6 -e "$SCRIPTED" 5:hang init fence finalize
expect_failure 'stacks/rank-5.txt' 'no stacks were taken of 6 more processes'
expect '12 calls of gdb' test "$(wc -l <calls)" = 12

scenario 'the program behind a script is included'
fake_gdb 'echo "#0  main ()"'
# shellcheck disable=SC2016 # for the rank's shell
run_with_bin --out results --timeout 3s -e /bin/sh -- -c '"$0" hang; exit' "$SCRIPTED"
expect_failure 'stacks/rank-0.txt stacks/rank-0-child-[0-9]+.txt'

scenario 'a signal ends a debugger that is stuck'
fake_gdb "exec '$SCRIPTED' hang"
RESULTS=$PWD/results began=$SECONDS
start_command PATH="$PWD/bin" "$HARNESS" --out results --timeout 100ms -e "$SCRIPTED" hang
wait_until test -s calls
signal_run TERM
finish_run
expect_output 'no stack from gdb for node-0.*: it was not done in time'
expect "an end before the debugger's own limit of 30 seconds" test $((SECONDS - began)) -lt 30

scenario 'hangs that are expected or known get none'
fake_gdb 'echo "#0  main ()"'
ln -s "$SCRIPTED" "$VERDICTS" .
cat >mine.yaml <<'END'
- {name: expected, program: ./scripted, args: [hang], timeout: 100ms, ending: timeout}
- {name: known-case, program: ./scripted, args: [init, hang], timeout: 3s}
- {name: known-check, program: ./verdicts, args: [hangs], ranks: 3}
END
cat >defects.yaml <<'END'
- {id: sleepy, summary: it hangs, cases: [mine/known-case, verdicts/hangs], side: server,
   versions: 4.2.0 on, outcome: timeout, signature: hang, evidence: made up for this test}
END
run_with_bin run --out results --known-defects defects.yaml mine.yaml
expect_json '[.cases[].verdict] == ["pass", "xfail", "xfail"]'
run_with_bin --out results --rule 'fence hang' --after-hang 50ms -e "$SCRIPTED" init fence
expect_failure 'hang: timed out'
expect 'no call of gdb' test ! -e calls

done_testing
