#!/usr/bin/env bash
# `harness compare` and `harness matrix`.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/e2e/two-libraries.bash
. "$(dirname "$0")/two-libraries.bash"

# expect_found KIND CASE...: exactly these cases of mine.yaml are of that kind.
expect_found() {
    expect_json "[.findings[] | select(.kind == \"$1\").cases[].name | ltrimstr(\"mine/\")] |
                 sort | join(\" \") == \"${*:2}\""
}

scenario 'a library is safe against itself'
run_campaign compare system system init/identity kv/reserved-key
expect_exit 0
expect_last_line '^SAFE: no regression in [0-9]+ cases'
expect_output 'both sides load the same file'
expect_json 'all(.cases[]; .old and .old == .new) and (has("old_clients") | not) and .new.known > 0'

scenario 'each kind of change is found, repeated and grouped'
make_libraries
cat >mine.yaml <<'END'
- {name: same, program: ./behave}
- {name: broken, program: ./behave, args: ['*/*:exit=1']}
- {name: known-1, program: ./behave, args: ['*/new:exit=3']}
- {name: known-2, program: ./behave, args: ['*/new:exit=3']}
- {name: mixed, program: ./behave, args: ['new/old:exit=4']}
- {name: mended, program: ./behave, args: ['old/*:exit=5']}
- {name: shaky, program: ./behave, args: ['new/new:once']}
- name: noisy
  program: ./behave
  args:
    - 'old/*:say=PMIX ERROR: SAME in file ../../a.c at line 1'
    - 'new/*:say=PMIX ERROR: SAME in file src/a.c at line 22'
    - 'new/old:say=PMIX ERROR: FRESH in file src/b.c at line 3'
END
echo '- {id: three, summary: it exits with <3>, evidence: fixed by abc123, cases: mine/known-*,
         side: server, versions: 4.2.0 on, only-when: it is new, outcome: fail,
         signature: status 3}' >defects.yaml
run_campaign compare old new mine.yaml --known-defects defects.yaml
expect_exit 1
expect_last_line '^NOT SAFE: 2 regressions in 3 cases .*1 fixed defect; 1 new warning; 1 unstable'
expect_found regression known-1 known-2 mixed
expect_found unjudged broken
expect_found fix mended
expect_found unstable shaky
expect_found warning noisy
expect_output 'it exits with <3> \[three\]' 'evidence  fixed by abc123' \
    'mine/known-2 +pass x2 -> fail x2$' 'mine/shaky +pass x2 -> fail, pass$' \
    'only with old clients: .*status 4' 'only with old clients: PMIX ERROR: FRESH in b.c$'
expect_no_output 'SAME'
work=$PWD compared=$RESULTS
rerun=$(result '.findings[].cases[] | select(.name == "mine/mixed").entry.rerun')

scenario 'the rerun command repeats a regression of old clients'
cd "$work" || exit 1
run_command sh -c "$rerun --out again"
expect_exit 1
expect_output 'status 4'

scenario 'old clients leave out a case that tests only its own server'
cd "$work" || exit 1
run_campaign compare old new init/identity answers/abort -q
expect_exit 0
expect_json '[.cases[] | select(.old_clients).name] == ["init/identity"] and
             (.cases[] | select(.name == "answers/abort") | .old and .new)'

scenario 'accepted regressions are listed, and do not fail the comparison'
cd "$work" || exit 1
run_campaign compare old new 'mine.yaml/known-1' --suite mine.yaml/mixed -q \
    --known-defects defects.yaml --accept three --accept 'mine/mix*' --accept nothing
expect_exit 0
expect_found accepted known-1 mixed
expect_output '^warning +--accept nothing matches no regression'
expect_lines 1 'matches no regression'
expect_last_line '^SAFE: no unaccepted regression.*2 accepted regressions'

scenario 'saved results compare without running, and cannot be repeated'
cd "$work" || exit 1
run_campaign compare "$compared/logs/old" "$compared/logs/new/results.json"
expect_exit 1
expect_found regression known-1 known-2 shaky
expect_output 'cannot be repeated'
expect_no_output '^(old|new), servers'

scenario 'a case that passed and vanished is a regression, unless the selection leaves it out'
cd "$work" || exit 1
run_suites mine.yaml/same --pmix new
fewer=$RESULTS
run_campaign compare "$compared/logs/old" "$fewer"
expect_exit 1
expect_found vanished broken mended
expect_output 'passed, and is missing from the new results'
run_campaign compare "$compared/logs/old" new mine.yaml/same
expect_exit 0
expect_last_line 'no regression in 1 case '

scenario 'results that broke off are never safe'
cd "$work" || exit 1
for status in interrupted running error; do
    jq ".status = \"$status\"" "$fewer/results.json" >"$status.json"
    run_campaign compare "$fewer" "$status.json"
    expect_exit 3
    expect_last_line '^NO VERDICT: the run of NEW'
done

scenario 'every format tells of the regressions'
run_command "$HARNESS" report "$compared" --format markdown
expect_output '^\*\*NOT SAFE' '^## Regressions' '^### it exits with \\<3\\>'
run_command "$HARNESS" report "$compared" --format tap
expect_output '^1\.\.8$' '^not ok 3 - mine/known-1$' '^ok 7 - mine/shaky # SKIP unstable'
expect_lines 4 '^not ok'
run_command "$HARNESS" report "$compared" --format junit
if needs_program xmllint; then
    expect_xpath 'concat(/*/@tests, /*/@failures, /*/@errors, /*/@skipped)' 8401
    expect_xpath 'contains(//testcase[@name="known-1"]/failure, "abc123")' true
fi

scenario 'a matrix runs every pair, and fails on what no defect accounts for'
cd "$work" || exit 1
run_campaign matrix old new --suite 'mine.yaml/known-1' --suite mine.yaml/mixed \
    --known-defects defects.yaml
expect_exit 1
expect_output '^  server [^ ]+ +2 / 0 / 0 +1 / 1 / 0$' \
    '^  server [^ ]+-2 +1 / 0 / 1 FAIL +1 / 1 / 0$' 'rerun .* --pmix new --client-pmix old '
expect_last_line '^FAIL: .* in 1 of 4 pairs'
run_command "$HARNESS" report "$RESULTS" --format tap
expect_lines 1 '^not ok'
run_command "$HARNESS" report "$(result '.cells[] | select(.failed > 0).results')"
expect_output 'FAIL .* mine/mixed'

scenario 'known defects do not fail a matrix'
cd "$work" || exit 1
run_campaign matrix old new --suite 'mine.yaml/known-1' --known-defects defects.yaml \
    --format markdown
expect_exit 0
expect_output '^\*\*PASS' '^\| server [^ ]+ +\| 1 / 0 / 0 +\| 0 / 1 / 0 +\|$'
expect_no_output '^servers '

scenario 'a hang of old clients does not get the whole timeout of its case'
make_libraries
echo '- {name: stuck, program: ./behave, args: ["new/old:hang"], timeout: 1h}' >mine.yaml
run_campaign matrix old new --suite mine.yaml
expect_exit 1
expect_json '[.cells[].failures[].outcome] == ["timeout"]'

scenario 'an interrupted comparison gives no verdict'
make_libraries
echo '[{name: same, program: ./behave}, {name: stuck, program: ./behave, args: ["new/*:hang"]}]' \
    >mine.yaml
start_campaign compare old new mine.yaml
wait_until test -e hanging
expect_json '.status == "running" and (.verdict | startswith("NO VERDICT"))'
signal_run TERM
finish_run
expect_exit 143
expect_last_line '^NO VERDICT: the comparison was interrupted'
expect_json '.findings == []'
run_command "$HARNESS" report "$RESULTS" --format tap
expect_output '^not ok .* interrupted'

scenario 'a comparison in which everything is skipped gives no verdict'
echo '- check: fence/timeout' >mine.yaml
run_campaign compare system system mine.yaml
expect_exit 4
expect_last_line '^NO VERDICT: no case ran on both sides'

scenario 'calls are timed in interleaved rounds'
echo '- {name: timed, client: timing, checks: [fence]}' >mine.yaml
run_campaign compare system system mine.yaml
expect_exit 0
expect 'the sides to take turns at going first' \
    test "$(sed -n 's|^timing-\([^,]*\),.*|\1|p' "$OUTPUT" | xargs)" = \
    '1/old 1/new 2/new 2/old 3/old 3/new 4/new 4/old 5/old 5/new'
expect_json '.timings | any(.call == "fence") and
             all(.median | .ratio > 0 and IN(.change; "none", "higher", "lower"))'

scenario 'what cannot be compared is refused, with the cause'
mkdir -p empty newer junk/lib
jq '.format = 2' "$fewer/results.json" >newer/results.json
echo junk >junk/lib/libpmix.so.2
expect_refusal 'takes OLD and NEW' compare system
expect_refusal 'NEW missing: .*No such file' compare system missing
expect_refusal 'OLD empty: .*no libpmix.so.2.*no results.json' compare empty system
expect_refusal 'NEW junk: .*does not load' compare system junk
expect_refusal 'is of format 2' compare newer system
expect_refusal 'holds a comparison' compare "$compared" system
expect_refusal "there is no suite 'fenc'" compare system system fenc
expect_refusal "--pmix does not apply to 'harness compare'" compare system system --pmix system
expect_refusal "--accept does not apply to 'harness matrix'" matrix system --accept x
expect_refusal 'takes libraries' matrix
expect_refusal 'library fence: .*--suite' matrix system fence
expect 'no folder of results' test -z "$(find . -name 'harness-results-*')"

scenario 'real libraries: the comparison finds just what their own runs differ in'
if needs_other_libraries; then
    selection=('kv/string-sizes*' 'jobinfo/*-id*')
    run_suites "${selection[@]}"
    old=$(result '[.cases[] | [.name, .outcome]] | sort')
    run_suites --pmix "${OTHER_LIBRARIES[-1]}" "${selection[@]}"
    new=$(result '[.cases[] | [.name, .outcome]] | sort')
    run_campaign compare system "${OTHER_LIBRARIES[-1]}" "${selection[@]}"
    expect_json "[.cases[] | [.name, .old]] | sort == $old"
    expect_json "[.cases[] | [.name, .new]] | sort == $new"
    expect_json '[.cases[] | select(.old == "pass" and (.new != "pass" or .old_clients != "pass"))
                 .name] == [.cases[] | select(.change == "regression").name]'
    expect_exit "$(result 'if any(.findings[]; .kind == "regression") then 1 else 0 end')"
fi

done_testing
