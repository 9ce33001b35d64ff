#!/usr/bin/env bash
# --may-die: some ranks end as they like, and the others are told.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

while read -r death event ending; do
    for library in "${LIBRARIES[@]}"; do
        scenario "survivors on both nodes hear of a rank that $ending, on $library"
        run_harness --pmix "$library" -v -n 3 -N 2 --may-die 1 \
            -e "$SCRIPTED" init "listen=$event" fence "1:$death" hear finalize
        expect_pass
        expect_lines 2 "event $event about rank 1"
        expect_output "rank 1 .*$ending.*, as --may-die allows"
    done
done <<'END'
signal=9 -402 was killed
exit=3 -404 exited with status 3
exit=0 -200 exited with status 0
abort -8 was aborted
END

scenario 'they hear of one that never connected'
run_harness -v -n 2 --may-die 0 -e "$SCRIPTED" 0:exit=0 init listen=-200 hear finalize
expect_pass
expect_output 'event -200 about rank 0'

scenario 'a fence that waits for the dead rank ends with an error, and blames nobody'
run_harness -v -n 2 -N 2 --may-die 1 -e "$SCRIPTED" init 1:signal=9 try-fence finalize
expect_pass
expect_output 'fence returned -'

scenario 'the death of another rank fails the run'
run_harness -n 3 --may-die 0,1 -e "$SCRIPTED" init 2:signal=9 finalize
expect_failure 'rank 2 .*SIGKILL'

scenario 'a survivor must pass'
run_harness -n 2 --may-die 1 -e "$SCRIPTED" init listen=-402 fence 1:signal=9 hear exit=4
expect_failure 'rank 0 .*status 4'

scenario 'a rank that may die may not hang'
run_harness -n 2 --may-die 1 --timeout 1 -e "$SCRIPTED" init 1:hang finalize
expect_failure 'timed out .* rank 1 still running'

scenario 'a crash inside libpmix is no staged death'
plant_fault PMIx_Commit:crash
run_faulty -n 1 --may-die 0 -e "$SCRIPTED" init put finalize
expect_failure 'SIGSEGV.* in PMIx_Commit'

scenario 'a case has the key too'
ln -s "$SCRIPTED" scripted
echo '- {name: loss, program: ./scripted, ranks: 4, may-die: [1, 2-3],
         args: [init, "1:exit=1", "3:signal=9", finalize]}' >mine.yaml
run_suites mine.yaml
expect_exit 0
expect_verdict mine/loss pass

scenario 'ranks that the job lacks are refused'
expect_refusal '--may-die: there is no rank 4; the last is rank 3' -n 4 --may-die 2-4
expect_refusal "expected ranks .* not 'one'" --may-die one

done_testing
