#!/usr/bin/env bash
# A known defect excuses its own failure, and no other.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

# with_defect CASE OUTCOME SIGNATURE [VERSIONS]: makes a harness that knows only this defect.
with_defect() {
    copy_build copy
    HARNESS=$PWD/copy/harness/harness
    cat >copy/suites/known-defects.yaml <<YAML
- id: short-of-cups
  summary: the library loses a cup
  cases: verdicts/$1
  side: either
  versions: ${4:-4.2.0 on}
  outcome: $2
  signature: '$3'
  evidence: made up for this test
YAML
}

scenario 'a known failure is xfail, and later checks and cycles still run'
with_defect wrong-number fail 'got 2$'
run_harness --strict -n 2 -reps 2 -e "$VERDICTS" wrong-number fails-second-time
expect_failure 'known defect short-of-cups' 'cycle 2: .*this is the first cycle'
run_harness --strict -n 2 -reps 2 -e "$VERDICTS" passes wrong-number
expect_pass
expect_verdict verdicts/wrong-number xfail

scenario 'another signature is not excused'
with_defect wrong-number fail 'got 7$'
run_harness -e "$VERDICTS" wrong-number
expect_failure 'counting cups'

scenario 'another outcome is not excused'
with_defect wrong-number crash 'got 2$'
run_harness -e "$VERDICTS" wrong-number
expect_failure 'counting cups'

scenario 'another version is not excused'
with_defect wrong-number fail 'got 2$' '3.0.0 to 3.2.5'
run_harness -e "$VERDICTS" wrong-number
expect_failure 'counting cups'

scenario 'a defect that does not show is xpass, which fails only with --strict'
with_defect passes fail 'got 2$'
run_harness -e "$VERDICTS" passes
expect_pass
expect_verdict verdicts/passes xpass
run_harness --strict -e "$VERDICTS" passes
expect_failure 'passed in spite of known defect short-of-cups'

scenario 'the cycle resumes after a known hang'
with_defect hangs timeout '^hang'
run_harness -n 2 --timeout 1h -e "$VERDICTS" passes hangs strands-peers
expect_failure 'the job is empty'
expect_json '[.cases[].verdict] == ["pass", "xfail", "fail"]'

scenario 'a bad file of defects is refused, with its line'
with_defect passes explode 'got 2$'
expect_refusal "known-defects.yaml:6:.*not 'explode'"

scenario 'an incomplete installation is exit code 3'
with_defect passes fail 'got 2$'
rm copy/harness/harness-probe.so
run_command "$HARNESS"
expect_exit 3
expect_output 'installation is incomplete: .*harness-probe.so'

done_testing
