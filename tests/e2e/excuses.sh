#!/usr/bin/env bash
# A bundled known defect excuses one failure, and nothing that merely resembles it.
# Areas: known-defects
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

# The cases that have known crashes and hangs in one library or another
suspects=('data/*-null-buffer' 'group/fence-by-name' group/leave group/lost-neighbour
    init/embedded-barrier 'iof/*-blocking' jobctl/cleanup-ignore jobinfo/own-namespace
    dmodex/late-answer kv/regex kv/topology kv/bytes-16mib kv/proc-state-array 'monitor/heartbeat*'
    'query/*-attributes' query/rank-without-namespace query/refresh 'robustness/*connect-absent'
    'server/absent-*connect' server/own-id-calls-back-later server/refusal-returned
    server/init-after-deregistration spawn/namespace-not-wanted tool/host-refuses tool/no-entry
    tool/finalize-disconnected tool/missing-file alloc/block-names)

for library in system "${OTHER_LIBRARIES[@]: -1}"; do
    for action in crash crash-server hang; do
        scenario "a $action at another point of a case with a known one fails it, on $library"
        limit=30
        [[ $action != hang ]] || limit=2
        # Without a PATH the harness finds no debugger, whose stacks would take most of the time.
        plant_fault "check:$action" PATH=/nowhere
        run_faulty run --pmix "$library" -j 16 --timeout "$limit" --grace 0 "${suspects[@]}"
        expect_exit 1
        expect_json 'all(.cases[]; .verdict | IN("crash", "timeout", "skip"))'
        expect_output ' after PMIx_Init'
    done
done

# with_hang SIGNATURE: a defect for the check that hangs
with_hang() {
    echo "- {id: stuck, summary: it hangs, cases: fence/collect-data, side: either, versions: 4.2.0 on,
             outcome: timeout, signature: '$1', evidence: none, patience: 300ms}" >defects.yaml
}

for rule in 'fence hang' 'fence hold(never)' 'fence delay(1h)'; do
    scenario "a hang by the rule '$rule' is never excused"
    with_hang '^hang'
    run_harness --known-defects defects.yaml --rule "$rule" --timeout 2 -e fence collect-data
    expect_failure "timed out after 2s" 'the rule .fence .* may have caused it'
done

scenario 'a failure by a rule is never excused, whether the slot is empty or errs'
echo '- {id: any, summary: it fails, cases: [fence/collect-data, mine/*], side: either, signature: .,
         versions: 4.2.0 on, outcome: [fail, error, crash], evidence: none}' >defects.yaml
for rule in 'fence error(PMIX_ERR_NOMEM)' 'fence absent' 'fence crash'; do
    run_harness -N 2 --known-defects defects.yaml --rule "$rule" -e fence collect-data
    expect_failure 'may have caused it'
done
echo '- {name: case, check: fence/subset, ranks: 4, nodes: 2}' >mine.yaml
run_suites mine.yaml --known-defects defects.yaml --rule 'fence error(PMIX_ERR_NOMEM)'
expect_exit 1

scenario 'a rule that does no harm leaves a known defect excused'
run_harness -n 2 --rule 'client_connected done' --rule 'log absent' -e kv reserved-key
expect_verdict kv/reserved-key xfail

scenario 'a signature from before crashes and hangs had places still matches'
with_hang 'still running; expected ; got $'
plant_fault PMIx_Fence:hang
run_faulty --known-defects defects.yaml -e fence collect-data
expect_verdict fence/collect-data xfail

scenario 'a known defect does not switch off what else its case expects'
cat >mine.yaml <<'END'
defaults: {client: kv, checks: [global-scope, reserved-key], ranks: 2}
cases:
  - {name: plain}
  - {name: counted, upcalls: {fence: 99}}
  - {name: ended, ending: crash}
  - {name: ruled, rules: log delay(1ms)}
END
run_suites mine.yaml
expect_exit 1
expect_json '[.cases[].verdict] == ["xfail", "fail", "fail", "fail"]'
expect_output 'the number of upcalls' "the job's ending" 'a rule never fired'

scenario 'a crash that follows an expected failure fails the case'
# shellcheck disable=SC2016 # for the rank's shell
echo '- {name: ends, program: sh, ranks: 2, ending: fail, args: [-c,
         "[ $PMIX_RANK = 1 ] && { until [ -e ready ]; do :; done; exit 1; };
          trap \"kill -SEGV $PPID\" TERM; touch ready; while :; do :; done"]}' >mine.yaml
run_suites mine.yaml
expect_verdict mine/ends crash

scenario 'a cycle in which nothing ran has not passed'
run_harness -n 2 -reps 5 -e kv reserved-key
expect_exit 0
expect_json '.cycles == {requested: 5, run: 5, passed: 1, empty: 4}'
expect_output '^cycles +1 of 5 passed' '^cycle 2/5  nothing ran'

done_testing
