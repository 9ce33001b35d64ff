#!/usr/bin/env bash
# Named checks: choosing them, and that each kind of assertion can fail.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

scenario 'checks are chosen by name, with or without their area'
run_harness -n 2 -e fence subset fence/collect-data
expect_pass
expect_json '[.cases[] | [.name, .requirements]] ==
             [["fence/collect-data", ["FENCE-02"]], ["fence/subset", ["FENCE-06"]]]'

scenario 'an unknown check is refused, with a suggestion'
expect_refusal "no check 'subsett'.*subset" -n 2 -e fence subsett

scenario 'a client outside the harness says how to run it'
run_command "$BUILD/clients/fence"
expect_exit 2
expect_output '^Usage: harness '

scenario 'a skip gives its reason, and does not fail the run'
run_harness -n 2 -e "$VERDICTS" passes skips needs-nodes
expect_pass
expect_output 'verdicts/skips: there is no tea' 'verdicts/needs-nodes: needs 2 nodes' \
    '^1 passed, 0 failed, 2 skipped$'

scenario 'a run that skips everything is exit code 4'
run_harness -e "$VERDICTS" skips
expect_exit 4
expect_json '.status == "skip" and .cases[0].reason == "there is no tea"'

scenario 'a failure gives the requirement, the rank, the line and both values'
run_harness -n 4 -N 2 -e "$VERDICTS" passes wrong-number
expect_failure 'FAIL .* verdicts/wrong-number \(INIT-01\)' '^1 passed, 1 failed' \
    'cycle 1: rank 3 on node 1: .*verdicts.c:[0-9]+: counting cups' 'expected +3$' 'got +2$'
expect_json '.cases[1].failures | length == 1 and
             (.[0] | .cycle == 1 and .rank == 3 and .expected == "3" and .actual == "2")'

while read -r check verdict pattern; do
    scenario "$check is judged $verdict"
    run_harness -n 2 --timeout 1h -e "$VERDICTS" "$check"
    expect_failure "$pattern"
    expect_verdict "verdicts/$check" "$verdict"
done <<'CHECKS'
wrong-status fail expected +PMIX_ERR_TIMEOUT
no-error fail expected +an error
untrue fail the job is empty
wrong-string fail expected +teapot
null-string fail got +NULL
missing-part fail expected .*milk
wrong-value fail expected +PMIX_UINT32 2
wrong-type fail expected +PMIX_INT32 1
not-pending fail a finished fence
skip-and-failure fail rank 1 .*the job is empty
strands-peers fail rank 1 .*the job is empty
leaves fail rank 1 .*before the end of the check
broken-setup error got +PMIX_ERR_NOMEM
asserts-nothing error no rank asserted anything
lopsided-barrier error barrier that the others never reached
CHECKS

scenario 'a check that passes and then fails is flaky, and fails the run'
run_harness -reps 3 -e "$VERDICTS" fails-second-time
expect_failure 'cycle 2: rank 0 ' 'passed in another cycle'
expect_verdict verdicts/fails-second-time flaky

scenario 'a client that passes its checks and then exits badly fails'
run_harness -e sh -- -c "\"\$0\" passes; exit 3" "$VERDICTS"
expect_failure 'cycle 1: rank 0 on node 0 exited with status 3'

done_testing
