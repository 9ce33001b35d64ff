#!/usr/bin/env bash
# --trace with --out writes a timeline.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

# expect_spans FOLDER FILTER: the filter is true of the spans, each a beginning with the details of
# its end. No lane may go back in time, or begin a span before its last has ended.
expect_spans() {
    # shellcheck disable=SC2016 # for jq
    local spans='[.traceEvents | map(select(.ph != "M")) | group_by(.tid)[] |
        if map(.ts) != (map(.ts) | sort) or (map(.ph) | add | test("^(BE)*B?$") | not)
        then error("a lane is out of order") else . end |
        range(0; length; 2) as $i | .[$i] + .[$i].args + .[$i + 1].args + {until: .[$i + 1].ts}]'

    expect "of the timeline: $2" is_true_of "$RESULTS/logs/$1/timeline.json" "$spans | $2"
}

scenario 'it has the nodes, cycles, checks, ranks and upcalls'
run_harness --trace -n 3 -N 2 -reps 2 --rule 'fence node=1 delay(1ms)' -e fence collect-data
expect_pass
expect_file "$RESULTS/logs/timeline.json" '"process_name","pid":3,.*"node 1"'
expect_spans . 'map(select(.name == "cycle").number) == [1, 2] and all(.until)'
expect_spans . 'map(select(.name == "fence/collect-data").ending) == ["pass", "pass"]'
expect_spans . 'map(select(.name == "rank 2") | [.pid, .ending]) | unique == [[3, "exited with status 0"]]'
expect_spans . 'map(select(.name == "fence_nb" and .pid == 3)) | length == 2 and
    all(.step == "delay(1ms)" and (.arguments | test("collect")) and (.ending | test("reply PMIX_SUCCESS")))'
expect_spans . "map(select(.arguments)) | length == $(result '.upcalls | add')"

scenario 'upcalls that overlap get a lane each'
start_harness --trace -n 3 --rule 'client_finalized hang' -e "$SCRIPTED" init finalize hang
wait_for_output '^trace .* client_finalized\(' 3
signal_run TERM
finish_run
expect_spans . 'map(select(.name == "client_finalized").tid) | unique | length == 3'
expect_spans . 'map(select(.name | startswith("rank ")).tid) | unique | length == 3'

for signal in TERM KILL; do
    scenario "it is valid after SIG$signal, and shows what was pending"
    start_harness --trace --rule 'fence hang' -e "$SCRIPTED" init fence finalize
    wait_until grep -qs fence_nb "$RESULTS/logs/timeline.json"
    signal_run "$signal"
    await_exit
    wait_until no_process_is_left
    expect_spans . 'any(.name == "fence_nb" and .step == "hang") and any(.name == "rank 0")'
done

scenario 'each case has its own, and only with --trace'
run_suites --trace init/identity fence/subset
expect_spans init/identity 'any(.name == "init/identity") and all(.name != "fence/subset")'
expect_spans fence/subset 'any(.name == "fence_nb")'
run_harness -e init identity
expect 'no timeline' test ! -e "$RESULTS/logs/timeline.json"

done_testing
