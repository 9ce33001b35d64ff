#!/usr/bin/env bash
# harness sweep, and the rule actions and time limit that it is made of.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

RING=$BUILD/tests/e2e/programs/ring

run_sweep() {
    RESULTS=$(mktemp -d "$PWD/sweep.XXXXXX")
    run_command "$HARNESS" sweep --out "$RESULTS" "$@"
}

# expect_cell NAME RESULT
expect_cell() {
    expect_json ".cases[] | select(.name == \"$1\") | .result == \"$2\""
}

scenario 'a careful program passes, and each fault has its own result'
run_sweep -n 2 -N 2 -e "$RING" -- careful
expect_exit 0
expect_cell fence_nb/delay-first survived
expect_cell fence_nb/error-middle error
expect_cell fence_nb/server-loss-last error
expect_cell fence_nb/silence-first hung
expect_json '[.cases[] | select(.callback == "abort")] == []'
expect_output '^ +fence_nb, first +survived ' 'never crashed'

scenario 'a program that ignores errors fails, and the command of a cell repeats its crash'
run_sweep -n 2 -N 2 -e "$RING" -- careless
expect_exit 1
expect_cell direct_modex/error-first program-crashed
careless=$RESULTS
run_command sh -c "$(result '.cases[] | select(.name == "direct_modex/error-first") | .rerun') 2>&1"
expect_exit 1
expect_output 'SIGSEGV\) after PMIx_Get'
rm -r "$(dirname "$(sed -n 's/^logs  *//p' "$OUTPUT")")"

scenario 'a saved sweep gives a page and JUnit'
run_command "$HARNESS" report "$careless" --format html
expect_output '<table' 'direct_modex/error-first'
run_command "$HARNESS" report "$careless" --format junit
expect_xpath 'count(//testcase[contains(@name, "error-first")]/*[self::failure or self::error])>0' true

scenario 'a program that hangs after an error fails, but not for a silent host'
run_sweep -n 1 -e "$RING" -- patient
expect_exit 1
expect_cell fence_nb/error-first hung-after-error
expect_cell fence_nb/silence-first hung

scenario 'a failed clean run ends the sweep'
run_sweep -e "$SCRIPTED" -- init exit=3
expect_exit 1
expect_output 'The clean run did not pass' 'status 3'
expect_json '.cases == []'

scenario 'the ranks outlive a server that vanishes'
run_harness -v -n 2 --rule 'fence vanish' -e "$SCRIPTED" init try-fence print=alive
expect_lines 2 'fence returned -'
expect_lines 2 'stdout\] alive'

scenario 'kill ends one rank at an upcall'
run_harness -v -n 2 --may-die 1 --rule 'client_finalized 1*kill(1)' \
    -e "$SCRIPTED" init fence 1:hang finalize
expect_pass
expect_output 'rank 1 .*SIGKILL'

scenario 'bad usage is refused'
expect_refusal 'needs a program' sweep -n 2
expect_refusal 'kill\(1\) needs node=1' -N 2 --rule 'fence kill(1)'
expect_refusal 'there is no rank 5' --rule 'fence kill(5)'

done_testing
