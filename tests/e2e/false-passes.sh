#!/usr/bin/env bash
# `harness compare` says SAFE only on evidence.
# Areas: compare
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/e2e/two-libraries.bash
. "$(dirname "$0")/two-libraries.bash"

expect_regression() {
    expect_exit 1
    expect_last_line '^NOT SAFE: '
    expect_output "$@"
}

expect_no_verdict() {
    expect_exit 3
    expect_last_line "^NO VERDICT: .*$1"
}

scenario 'a crash that always comes in the second cycle is a regression'
make_libraries
plant_fault PMIx_server_register_nspace:crash FAULT_IN=/new/ FAULT_FROM=2
run_faulty compare old new cycles/dmodex
expect_regression 'SIGSEGV.* in PMIx_server_register_nspace' 'pass x4 -> crash x4'
echo '- {name: plain, program: ./scripted, args: [init, finalize], reps: 3}' >mine.yaml
run_faulty compare old new mine.yaml
expect_regression 'pass x4 -> crash x4'

scenario 'a crash in PMIx_server_finalize is a regression, and one cycle is never flaky'
make_libraries
echo '- {name: plain, program: ./scripted, args: [init, finalize]}' >mine.yaml
plant_fault PMIx_server_finalize:crash FAULT_IN=/new/
run_faulty compare old new mine.yaml
expect_regression 'SIGSEGV.* in PMIx_server_finalize'
run_faulty --pmix new -e ./scripted init finalize
expect_verdict scripted crash

for action in crash hang unsupported; do
    scenario "a known defect that becomes another failure is a regression: $action"
    make_libraries
    plant_fault "PMIx_Put:$action" FAULT_IN=/new/
    run_faulty compare old new init/identity kv/reserved-key --timeout 2
    expect_regression 'kv/reserved-key +fail x[34] -> '
done

scenario 'crashes that strike NEW now and then, in any case, are pooled into a regression'
make_libraries
for number in {1..20}; do
    echo "- {name: c$number, check: init/identity}"
done >mine.yaml
plant_fault PMIx_server_register_nspace:crash FAULT_IN=/new/ FAULT_EVERY=19 FAULT_COUNT="$PWD/count"
run_faulty compare old new mine.yaml -q
expect_regression 'fails now and then: in [0-9]+ of [0-9]+ runs, and in 0 of [0-9]+ on OLD'

scenario 'one failure that never comes again is unstable, once repeats have shown that'
make_libraries
echo '- {name: shaky, program: ./behave, args: ["new/new:once"]}' >mine.yaml
run_campaign compare old new mine.yaml
expect_exit 0
expect_last_line '^SAFE: .*1 unstable case'
expect_output 'in 1 of 121 runs, and in 0 of 121 on OLD'

scenario 'a function that is no longer supported is a regression'
make_libraries
plant_fault PMIx_Put:unsupported FAULT_IN=/new/
run_faulty compare old new init/identity kv/local-scope
expect_regression 'function was lost: the library does not support this scope'

scenario 'there is no verdict if nothing passed on OLD'
run_campaign compare system system kv/reserved-key
expect_no_verdict 'nothing passed on OLD, in kv/reserved-key'

scenario "there is no verdict if a user's case fails on both sides, unless it is accepted"
make_libraries
echo '[{name: fine, program: ./behave}, {name: broken, program: "false"}]' >mine.yaml
run_campaign compare old new mine.yaml
expect_no_verdict 'mine/broken: fails on both sides'
run_command "$HARNESS" report "$RESULTS" --format tap
expect_output '^not ok 2 - mine/broken'
run_campaign compare old new mine.yaml --accept mine/broken
expect_exit 0

scenario 'saved results of one program, which failed outside its checks on NEW, are a regression'
run_harness -e init identity
before=$RESULTS
plant_fault PMIx_Finalize:crash
run_faulty -e init identity
run_campaign compare "$before" "$RESULTS"
expect_regression 'SIGSEGV.* in PMIx_Finalize'

scenario 'a run that stopped early is named in the verdict, beside its regression'
make_libraries
echo '[{name: a, program: ./behave, args: ["*/new:exit=1"]}, {name: b, program: ./behave}]' >mine.yaml
run_suites mine.yaml --pmix old
before=$RESULTS
run_suites mine.yaml --pmix new -j 1 --fail-fast
after=$RESULTS
run_campaign compare "$before" "$after"
expect_last_line '^NOT SAFE: 1 regression in 1 case .*the run of NEW did not finish'
run_campaign compare "$before" "$after" --accept mine/a
expect_no_verdict 'the run of NEW did not finish'

scenario "a launcher is never held against the harness's own host, and has its PMIx named"
launched=$SOURCE/tests/released/0.1.0/launcher
run_suites fence/collect-data fence/subset
run_campaign compare "$RESULTS" "$launched"
expect_no_verdict "NEW ran under a launcher, and OLD on the harness's own host"
run_campaign compare "$launched" "$launched"
expect_exit 0
expect_last_line '^SAFE: .* from [a-z]+ [0-9.]+ with PMIx [0-9].* to [a-z]+ [0-9.]+ with PMIx [0-9]'

scenario 'a launcher that started no job has its cause in the verdict'
run_suites fence/subset --launcher 'false {np}'
run_campaign compare "$launched" "$RESULTS"
expect_no_verdict 'a trial job failed, so no case ran: the launcher did not start a PMIx job'

scenario 'two names for one library give no verdict'
make_libraries
ln -s old current
run_campaign compare old current init/identity
expect_no_verdict 'old and current load the same file'

scenario 'the verdict states its scope'
run_campaign compare system system init/identity abort
expect_last_line '^SAFE: .*; scope: only init/identity, abort$'
run_campaign compare "$RESULTS/logs/old" "$RESULTS/logs/new"
expect_last_line '^SAFE: .*; scope: only init, abort$'

done_testing
