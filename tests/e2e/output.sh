#!/usr/bin/env bash
# What a run prints, and the files that it keeps.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

talk=(-e "$SCRIPTED" init print=hello 1:warn=careful fence finalize)

scenario 'results.json describes the run'
run_harness -n 3 -N 2 -reps 2 --seed 5 -e fence collect-data
expect_pass
expect_json '.format == 1 and .exit_code == 0 and .seed == 5 and .warnings == []'
expect_json 'all(.server_pmix, .client_pmix; (.version | length > 0) and (.path | startswith("/")))'
expect_json '.upcalls | .fence_nb == 4 and .client_finalized == 6 and .abort == 0'
expect_json '.cases | length == 1 and (.[0] | .name == "fence/collect-data" and
             .outcome == "pass" and
             .verdict == "pass" and .requirements == ["FENCE-02"] and .seconds > 0)'
expect_json '[.ranks[] | [.rank, .node, .state]] ==
             [[0, 0, "completed"], [1, 0, "completed"], [2, 1, "completed"]]'

scenario "--out keeps each rank's streams apart, and shows none of them"
run_harness -N 2 -reps 2 "${talk[@]}"
expect_pass
expect_no_output 'hello|careful'
logs=$(logs_folder)
expect 'the logs under --out' test "$logs" -ef "$RESULTS/logs"
expect 'a log for each node' test -f "$logs/node-0.log" -a -f "$logs/node-1.log"
expect 'hello from 2 ranks in 2 cycles' \
    test "$(grep -rlx hello "$logs" | grep -c 'rank-[01].*out')" = 4
expect "rank 1's warning in its stderr" \
    test "$(grep -rlx careful "$logs" | grep -c 'rank-1.*err')" = 2

scenario 'without --out, a run that passes keeps nothing'
run_command "$HARNESS" -N 2 "${talk[@]}"
expect_exit 0
expect 'no files' test -z "$(find . "$TMPDIR" -mindepth 1)"

scenario 'without --out, a run that fails keeps its logs and says where'
run_command "$HARNESS" -N 2 "${talk[@]}" 1:exit=3
RESULTS=$(dirname "$(logs_folder)")
expect_failure '^logs +/.*/harness-results\.'
expect "the rank's log" grep -rx careful "$RESULTS/logs"

scenario 'a second run in the same --out moves the first aside'
mkdir out
echo mine >out/notes
RESULTS=out
for seed in 1 2 3; do
    run_command "$HARNESS" --out out --seed "$seed" -e init identity
    expect_pass
done
expect_output '^warning .*earlier-2'
expect_json '.seed == 3'
RESULTS=out/earlier-1 expect_json '.seed == 1'
expect_file out/notes '^mine$'

scenario "--out refuses to replace somebody else's results"
mkdir out
echo '{"mine": true}' >out/results.json
expect_refusal '--out out: .*did not write' --out out
expect_file out/results.json mine

scenario '-v shows the output live, tagged with rank and stream'
start_harness -N 2 -v "${talk[@]}" await=go
wait_for_output '^\[rank [01] stdout\] hello$' 2
touch go
finish_run
expect_pass
expect_lines 1 '^\[rank 1 stderr\] careful$'

scenario 'a flood of output, control bytes and an unfinished line do no harm'
run_harness -v -e sh -- -c 'seq 50000; printf "\033[2J\377\000end" >&2; exit 3'
expect_failure '^\[rank 0 stdout\] 50000$' '\| 50000$' '^\[rank 0 stderr\] .*end$'
expect_lines 50000 '^\[rank 0 stdout\] '
expect_no_output $'\033|\\| 49000$'

scenario '-q shows only failures'
run_harness -q -e init identity
expect_pass
expect_lines 0 ''
run_harness -q -e "$VERDICTS" passes untrue
expect_failure verdicts/untrue
expect_no_output 'verdicts/passes|^cycle 1/'

scenario '--trace shows time, node, arguments, rule and reply'
run_harness -N 2 --trace --rule 'fence node=1 delay(1ms)' "${talk[@]}"
expect_pass
expect_output '^trace [0-9]+\.[0-9]{6} node 0 #[0-9]+ fence_nb\(procs=.*\) no rule$' \
    "^trace .* node 1 .* fence_nb\(.*\) rule 'fence node=1 delay\(1ms\)': delay\(1ms\)$" \
    '^trace .* node 1 .* fence_nb reply PMIX_SUCCESS'
expect_lines "$(result '[.upcalls[]] | add')" '^trace [^ ]+ node . #[0-9]+ [a-z_0-9]+\('

scenario 'a terminal gets a progress bar instead of a line per cycle'
if needs_program script; then
    SHELL=$BASH TERM=xterm run_command script -qec "${HARNESS@Q} -reps 3 -e init identity" /dev/null
    expect_exit 0
    expect_output '\[=+ +\] 1/3 cycles' '\[=+\] 3/3 cycles' '3 of 3 passed'
    expect_no_output 'cycle 1/3'
    SHELL=$BASH TERM=dumb run_command script -qec "${HARNESS@Q} -reps 3 -e init identity" /dev/null
    expect_output '^cycle 1/3  pass'
    expect_no_output $'\033'
fi

done_testing
