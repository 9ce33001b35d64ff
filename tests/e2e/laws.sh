#!/usr/bin/env bash
# How a breach of a law is reported, excused and compared. planted-bugs.sh breaks each law.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/e2e/two-libraries.bash
. "$(dirname "$0")/two-libraries.bash"

# plant BUG: sets `planted` to the options that plant it.
plant() {
    cp "$BUILD/tests/e2e/programs/planted-bugs.so" .
    planted=(-x "LD_PRELOAD=$PWD/planted-bugs.so" -x "PLANTED_BUG=$1")
}

# write_defect [KEY: VALUE]
write_defect() {
    echo "- {id: idle, summary: a thread stays, evidence: planted, side: client, versions: 4.2.0 on,
             cases: law/threads-returned/PMIx_Finalize, outcome: fail, signature: thread, ${1:-}}" \
        >defects.yaml
}

scenario 'a breach fails a job whose checks pass, and names the function'
plant put-clears-value
run_harness "${planted[@]}" -n 2 -e fence collect-data
expect_failure "PMIx_Put changes the caller's value"
expect_verdict fence/collect-data pass
expect_verdict law/inputs-unchanged/PMIx_Put fail

scenario 'a breach fails its case, and no requirement'
plant init-keeps-descriptor
run_suites "${planted[@]}" fence/subset
expect_exit 1
expect_output 'PMIx_Finalize leaves a descriptor open: null'
expect_json '.cases[0] | .verdict == "fail" and .without_faults.verdict == "pass"'
expect_json 'any(.requirements[]; .status == "passed") and all(.requirements[]; .status != "failed")'

scenario 'a known breach is excused'
plant init-keeps-thread
write_defect
run_suites "${planted[@]}" --known-defects defects.yaml fence/subset
expect_exit 0
expect_verdict fence/subset xfail

scenario 'a breach with shown-in is reported there alone, also when nothing is excused'
plant init-keeps-thread
write_defect 'shown-in: init/version'
run_suites "${planted[@]}" --known-defects defects.yaml --no-known-defects fence/subset init/version
expect_verdict fence/subset pass
expect_verdict init/version fail

scenario 'shown-in cannot hide the failure of a check'
write_defect 'shown-in: init/version'
sed -i 's|law/threads-returned/PMIx_Finalize|fence/subset|' defects.yaml
expect_refusal "'shown-in' is for a defect whose cases all start with law/" \
    run --known-defects defects.yaml fence/subset

scenario 'a new breach is a regression, unless the old results did not look for any'
plant init-keeps-thread
run_suites fence/subset
cp -r "$RESULTS" before
run_suites "${planted[@]}" fence/subset
cp -r "$RESULTS" after
run_campaign compare before after
expect_exit 1
expect_output 'new breach of a law: PMIx_Finalize leaves a thread running'
jq 'del(.laws)' before/results.json >older.json
mv older.json before/results.json
run_campaign compare before after
expect_no_output 'breach'

done_testing
