#!/usr/bin/env bash
# Growth over cycles, and the times of calls.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

LEAKY=$BUILD/tests/e2e/programs/leaky-server.so
export ASAN_OPTIONS=verify_asan_link_order=0:$ASAN_OPTIONS
limits=(--max-growth 'memory=4M,descriptors=0,threads=0,scratch-files=0')
job=(--ppn '1,2' -e "$SCRIPTED" init fence finalize)

# run_leaky [NAME=VALUE] COMMAND...: node 1 leaks. The command must keep its results in ./results.
run_leaky() {
    RESULTS=$PWD/results
    run_command LD_PRELOAD="$LEAKY" "$@"
}

scenario 'servers that keep nothing pass, and every cycle has its sample'
run_harness -reps 12 "${limits[@]}" "${job[@]}"
expect_pass
expect_json '[.usage.samples[].cycle] == [range(1; 13)] and .usage.warm_up == 3'
expect_json 'all(.usage.samples[]; .seconds > 0 and .memory_kib > 0 and .descriptors > 3 and
                                   .threads > 1 and .scratch_files > 0)'
expect_output '^growth +per cycle: memory .* KiB.*, descriptors 0, threads 0, scratch-files 0$'

scenario 'a leak fails the run, with its node, figure and rate'
run_leaky "$HARNESS" --out results -reps 10 "${limits[@]}" "${job[@]}"
expect_failure "node 1: growth of the server's "{memory,descriptors,threads,scratch-files} \
    'expected +at most 4096 KiB per cycle' 'got +2 per cycle, over cycles 3-10'
expect_json '.usage.growth | .memory_kib > 8000 and .memory_kib < 12288 and .descriptors == 2 and
                             .threads == 1 and .scratch_files == 1'

scenario 'only the figures that have a limit are judged'
run_leaky "$HARNESS" --out results -reps 10 --max-growth descriptors=2 "${job[@]}"
expect_pass
expect_output '^growth .*descriptors 2, threads 1'

scenario 'a single step is no growth'
run_leaky LEAK_AT=7 "$HARNESS" --out results -reps 10 "${limits[@]}" "${job[@]}"
expect_pass
expect_json '.usage.samples | .[-1].threads == .[0].threads + 1'

scenario 'few cycles give samples but no growth, and one gives neither'
run_harness -reps 9 "${job[@]}"
expect_pass
expect_json '(.usage.samples | length) == 9 and (.usage | has("growth") | not)'
expect_no_output '^growth'
run_harness "${job[@]}"
expect_pass
expect_json 'has("usage") or has("timings") | not'

scenario 'limits that cannot be judged or read are refused'
expect_refusal 'cannot judge 9 cycles; give -reps 10 or more' -reps 9 --max-growth threads=0
expect_refusal "'64' is not an amount of memory" -reps 10 --max-growth memory=64
expect_refusal "'cups' is none of memory, " -reps 10 --max-growth cups=1

scenario "a case has limits of its own, which the run's replace"
cat >mine.yaml <<END
defaults: {client: init, checks: identity, ranks-per-node: [1, 2], reps: 10, options: --max-growth descriptors=1}
cases:
  - {name: sound}
  - {name: leaky, env: {LD_PRELOAD: '$LEAKY'}}
  - {name: short, reps: 2}
END
run_suites mine.yaml
expect_exit 1
expect_json '[.cases[].verdict] == ["pass", "fail", "error"] and .cases[1].usage.growth.descriptors == 2'
expect_output "node 1: growth of the server's descriptors" 'cannot judge 2 cycles'
run_suites mine.yaml --max-growth descriptors=2 -reps 10
expect_exit 0

scenario 'a restart after a known crash neither hides a leak nor counts as cycles'
cat >defects.yaml <<'END'
- {id: brittle, summary: it crashes, cases: timing/fence, side: server, versions: 4.2.0 on,
   outcome: crash, signature: crashed, evidence: made up for this test}
END
cp "$BUILD/tests/e2e/programs/planted-faults.so" .
# A server dies as the first rank begins the fence check of cycle 5, which makes the count 100.
crashing=(--known-defects defects.yaml -x LD_PRELOAD=./planted-faults.so -x FAULT=check:crash-server
    -x FAULT_EVERY=100 -x FAULT_COUNT=count --ppn '1,2' -e timing init fence)
truncate -s 72 count
run_leaky "$HARNESS" --out results -reps 15 --max-growth descriptors=0 "${crashing[@]}"
expect_failure 'got +2 per cycle, over cycles 7-15'
expect_json '.usage.restarts == 1 and .usage.warm_up == 6'
truncate -s 72 count
run_harness -reps 12 --max-growth descriptors=0 "${crashing[@]}"
expect_exit 3
expect_output 'a known defect had them restarted; give more -reps'

for library in "${LIBRARIES[@]}"; do
    scenario "the timing client times every call on $library"
    run_harness --pmix "$library" -n 3 -N 2 -reps 2 -e timing
    expect_pass
    expect_json '.timings | map_values(.count) ==
                 {init: 6, fence: 120, get: 120, publish: 40, lookup: 40, spawn: 4}'
    expect_json 'all(.timings[]; .median > 0 and .p99 >= .median)'
    expect_output '^times +median/p99: init [0-9.]+[mu]?s/.*, spawn '
done

scenario 'a call that fails is not timed'
run_harness --rule 'lookup error(PMIX_ERR_NO_PERMISSIONS)' -e timing publish-lookup
expect_failure 'PMIx_Lookup'
expect_json 'has("timings") | not'

done_testing
