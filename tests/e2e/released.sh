#!/usr/bin/env bash
# What users wrote or saved with a release still works. tests/released/ holds those files.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

RELEASED=$SOURCE/tests/released/0.1.0
mapfile -t FORMATS < <("$BUILD/packaging/describe" | jq -r '.formats[].name')

saved() {
    jq -r "$2" "$RELEASED/$1/results.json"
}

run_site() {
    run_suites "$RELEASED/site.yaml" --known-defects "$RELEASED/site-defects.yaml"
}

scenario 'a suite and a known-defects file give the verdicts that they gave'
verdicts='[.cases[] | {name, outcome, verdict, scored, ending, defect: .known_defect.id,
                       checks: [.checks[]?.name], rules: [.rules[]? | [.rule, .fired]]}]'
run_site
expect_exit 1
expect 'the same verdicts' diff <(saved suite "$verdicts") <(result "$verdicts")

scenario 'a run of suites still writes every key that it wrote'
keys='[paths | map(if type == "number" then 0 else . end) | join(".")] | unique[] |
      select(test("upcalls[.]|no_slot|library_errors|warnings|log_tails") | not)'
run_site
missing=$(comm -23 <(saved suite "$keys" | sort) <(result "$keys" | sort))
expect "no key to be missing, but: $missing" test -z "$missing"

scenario 'a client compiles against the check API, and passes'
run_harness -n 4 -N 2 -e "$BUILD/tests/released/0.1.0/client"
expect_pass
expect_output '^3 passed, 0 failed, 0 skipped$'

# Each row: a kind of results, what every format must show of it, and the last line of its text
while IFS='|' read -r kind detail last_line; do
    scenario "saved results of a $kind are reported in every format"
    for format in "${FORMATS[@]}"; do
        run_command "$HARNESS" report "$RELEASED/$kind" --format "$format"
        expect_exit 0
        expect_output "$detail"
        [[ $format != junit ]] || expect_xpath 'count(//testcase) > 0' true
    done
    run_command "$HARNESS" report "$RELEASED/$kind"
    expect_output "^$last_line"
    while read -r name; do
        expect_output "$name"
    done < <(saved "$kind" '.cases[] | select(.outcome or .change).name')
done <<'END'
job|NOMEM|0 passed, 1 failed, 0 skipped$
suite|exits with status 3|5 passed, 1 failed, 1 skipped$
launcher|fence/subset|2 passed, 0 failed, 2 skipped$
comparison|connect/job.{1,2}data|NOT SAFE: 1 regression in 1 case from PMIx 4.2.2rc2 to 5.0.8
matrix|group/whole.{1,2}job|FAIL: failures that no known defect accounts for, in 2 of 4 pairs
END

# Each row: a kind of results, a case that did not pass in it, and the exit code. Nothing else passed
# in the job, so it gives no verdict.
while read -r kind failed code; do
    scenario "saved results of a $kind are compared"
    mkdir mended
    jq --arg name "$failed" '(.cases[] | select(.name == $name) | ., .checks[]?) |=
        (.outcome = "pass" | .verdict = "pass" | .failures = [] | del(.known_defect))' \
        "$RELEASED/$kind/results.json" >mended/results.json
    RESULTS=$PWD/forward
    run_command "$HARNESS" compare "$RELEASED/$kind" mended --out "$RESULTS"
    expect_exit "$code"
    expect_json "[.cases[].name] == $(saved "$kind" '[.cases[].name]')"
    expect_json "[.cases[] | select(.change).name] == [\"$failed\"]"
done <<'END'
job fence/collect-data 3
suite site/broken 0
launcher fence/subset 0
END

scenario 'saved results are compared with a library that runs now'
RESULTS=$PWD/now
run_command "$HARNESS" compare "$RELEASED/suite" system "$RELEASED/site.yaml/collect-*" --out "$RESULTS"
expect_exit 0
expect_output '^SAFE: no regression in 2 cases'
run_command "$HARNESS" compare "$RELEASED/suite" system "$RELEASED/site.yaml/mended" \
    --rule 'client_finalized crash' --out "$RESULTS"
expect_exit 1
expect_output '^NOT SAFE: 1 regression in 1 case'

for kind in comparison matrix; do
    scenario "a saved $kind is no side of a comparison, and says what is"
    expect_refusal "holds a $kind; name one of the runs" compare "$RELEASED/$kind" "$RELEASED/suite"
done

done_testing
