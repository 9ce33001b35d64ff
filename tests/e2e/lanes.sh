#!/usr/bin/env bash
# -j: cycles side by side, on several sets of servers.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

# run_by_cycle SCRIPT OPTION...: each rank runs the script, with its cycle's number in $cycle.
run_by_cycle() {
    # shellcheck disable=SC2016 # for the rank's shell
    run_harness "${@:2}" -e sh -- -c 'cycle=$HARNESS_CYCLE; '"$1" "$SCRIPTED"
}

for library in "${LIBRARIES[@]}"; do
    scenario "three lanes share 20 cycles and lose no upcall on $library"
    run_harness --pmix "$library" -n 4 -N 2 -reps 20 -j 3 \
        -e "$SCRIPTED" init put fence=collect get=3 finalize
    expect_pass
    expect 'a line for each cycle' \
        test "$(sed -n 's|^cycle \([0-9]*\)/20  pass .*|\1|p' "$OUTPUT" | sort -n)" = "$(seq 20)"
    expect_json '.upcalls | .client_connected2 == 80 and .client_finalized == 80 and .fence_nb == 40'
done

scenario 'each lane has its own server, and their cycles overlap'
# shellcheck disable=SC2016
run_by_cycle 'echo "server $PPID"
    exec "$0" init identify create=began-$cycle await=began-1 await=began-2 finalize' \
    -reps 4 -j 2 -v
expect_pass
expect 'four namespaces' test "$(grep -o 'I am .*' "$OUTPUT" | sort -u | wc -l)" = 4
expect 'two servers' test "$(grep -o '] server .*' "$OUTPUT" | sort -u | wc -l)" = 2

scenario "every cycle runs all of a bundled client's checks"
run_harness -n 4 -N 2 -reps 4 -e fence collect-data two-jobs lost-participant
expect_pass
one_lane=$(result '.upcalls | [.client_connected2, .spawn] | @csv')
run_harness -n 4 -N 2 -reps 4 -j 2 -e fence collect-data two-jobs lost-participant
expect_pass
expect_json ".upcalls | [.client_connected2, .spawn] == [$one_lane]"

scenario 'a failure in one lane names its cycle, and ends the others'
# shellcheck disable=SC2016
run_by_cycle 'exec "$0" init finalize exit=$((cycle == 4 ? 7 : 0))' -n 2 -reps 100000 -j 2
expect_failure '^cycle 4/100000  FAIL' 'cycle 4.* rank [01] .*status 7'
expect_lines 1 '^cycle .* FAIL'
expect_json '.cycles.run < 100000 and .cycles.passed < .cycles.run'

scenario 'a hang in one lane fails the run, though the other has passed'
# shellcheck disable=SC2016
run_by_cycle 'if [ $cycle = 2 ]; then exec "$0" init hang; fi; exec "$0" init finalize' \
    -reps 2 -j 2 --timeout 3
expect_failure '^cycle 1/2  pass' '^cycle 2/2  FAIL' 'cycle 2.*hang'

scenario 'a signal ends every lane'
start_harness -n 2 -reps 9 -j 3 -v --timeout 1h -e "$SCRIPTED" init daemon print=ready hang
wait_for_output '] ready$' 6
signal_run TERM
finish_run
expect_exit 143
expect_json '.status == "interrupted" and .cycles.passed == 0'

scenario 'every lane dies with a controller that is killed outright'
start_harness -n 2 -reps 9 -j 3 -v --timeout 1h -e "$SCRIPTED" init print=ready hang
wait_for_output '] ready$' 6
signal_run KILL
await_exit
wait_until no_process_is_left
require_nothing_left
expect_exit 137

scenario 'more lanes than cycles are not started'
run_harness -reps 2 -j 64 -N 9 -e "$SCRIPTED" init finalize
expect_pass

scenario 'what needs one cycle at a time is refused'
expect_refusal '--trace takes one cycle at a time' -reps 4 -j 2 --trace
expect_refusal '--attach takes one cycle at a time' -reps 4 -j 2 --attach contact
expect_refusal '--max-growth takes one cycle at a time' -reps 40 -j 2 --max-growth threads=0
expect_refusal '--launcher takes one cycle at a time' -reps 4 -j 2 --launcher 'true {np}'
expect_refusal 'at most 16384 ranks and 512 nodes' -N 300 -reps 4 -j 2

done_testing
