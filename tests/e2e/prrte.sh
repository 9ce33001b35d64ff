#!/usr/bin/env bash
# --launcher under PRRTE.
CLUSTER=prrte LAUNCHER=prterun NODES=1
# shellcheck source=tests/e2e/cluster.bash
. "$(dirname "$0")/cluster.bash"

scenario 'records survive tags and timestamps'
run_harness --launcher 'prterun -n {np} --output tag,timestamp' -n 2 -e fence collect-data
expect_pass

scenario 'a rank knows its cycle'
run_harness --launcher 'prterun -n {np}' -n 2 -reps 2 -v -e "$SCRIPTED" env=HARNESS_CYCLE init finalize
expect_pass
expect_lines 2 'HARNESS_CYCLE is 1$'
expect_lines 2 'HARNESS_CYCLE is 2$'

scenario "what the launcher's heap happens to hold causes no unknown failure"
MALLOC_PERTURB_=85 run_suites --launcher prterun --strict 'jobinfo/*node*'
expect_exit 0

scenario 'a job of another size, or on fewer nodes, is exit 3'
run_harness --launcher 'prterun -n 1 -x ASKED={np}' -n 2 -e fence collect-data
expect_exit 3
expect_output 'starts singletons'
run_harness --launcher 'prterun -n {np}' -n 2 -N 2 -e fence collect-data
expect_exit 3
expect_output 'on 1 node, not on 2'

check_suites 100
done_testing
