#!/usr/bin/env bash
# --launcher under a PRRTE of three nodes.
CLUSTER=prrte LAUNCHER=prterun NODES=3
# shellcheck source=tests/e2e/cluster.bash
. "$(dirname "$0")/cluster.bash"

scenario 'records survive tags and timestamps'
run_harness --launcher 'prterun -n {np} --host head:2 --output tag,timestamp' -n 2 -e fence collect-data
expect_pass

scenario 'a rank knows its cycle'
run_harness --launcher 'prterun -n {np} --host head:2' -n 2 -reps 2 -v -e "$SCRIPTED" env=HARNESS_CYCLE init finalize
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
run_harness --launcher 'prterun -n {np} --host head:2' -n 2 -N 2 -e fence collect-data
expect_exit 3
expect_output 'on 1 node, not on 2'

scenario 'the preset places an uneven job'
run_harness --launcher prterun -n 4 -N 3 -e fence nonblocking
expect_pass

scenario "across three nodes, data travels, and the remote daemons are watched too"
run_suites --launcher prterun --launcher-nodes 3 --strict -q --trace alloc/grants-nodes jobinfo/job \
    fence/{collect-data,holds-back,subset,two-jobs-apart,waits-for-all} group/two-jobs 'kv/*-scope'
expect_exit 0
expect_verdict kv/global-scope pass
expect_json 'any(.cases[].warnings[]?; test("another libpmix")) | not'
expect_output '17\.3\.21\): allocate returned success and never replied'

scenario 'generated programs run under it'
RESULTS=$(mktemp -d "$PWD/explore.XXXXXX")
run_command "$HARNESS" explore --launcher prterun --launcher-nodes 3 --programs 6 --seed 1 \
    --features fences,nodes,overlap --out "$RESULTS"
expect_exit 0
expect_json '.programs == 6 and .pairs.nodes[0] > 0'

# On one node, which takes half the time.
check_suites 300 -j 8
expect_output 'its jobs lack .*PMIX_NSPACE'
# It refuses an allocation only in its reply, and gives these keys only to some jobs.
check_profile "${HARNESS_TEST_PRRTE:-system}" 'allocate|pmix.ndosub|pmix.pset.nm'
done_testing
