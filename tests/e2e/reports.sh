#!/usr/bin/env bash
# `harness report`: every format tells the same story, and keeps foreign bytes as text.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

scenario 'a run with every verdict and hostile output'
ln -s "$SCRIPTED" .
cat >mine.yaml <<'END'
- check: init/identity
- check: fence/timeout
- {name: known, program: ./scripted, args: [init, finalize, exit=3]}
- name: hostile
  about: <i>about</i> | *x*
  requirements: INIT-02
  program: sh
  args: [-c, 'printf "<script>&]]>\033[2J\377\357\277\277\n\`\`\`\nok 9\n"; exit 1']
END
echo '- {id: three, summary: a <b> | c, evidence: e, cases: mine/known, side: server,
         versions: 4.2.0 on, outcome: fail, signature: status 3}' >defects.yaml
run_suites mine.yaml --known-defects defects.yaml
expect_exit 1
saved=$RESULTS

report() {
    scenario "the $1 report"
    run_command "$HARNESS" report "${2:-$saved}" --format "$1"
    expect_exit 0
    expect 'valid UTF-8' iconv -f UTF-8 -t UTF-8 "$OUTPUT"
    expect_no_output $'\033'
}

report text
expect_output '\| <script>&]]>\\x1b\[2J\\xff\\xef\\xbf\\xbf$' '^1 passed, 1 failed, 1 skipped$' \
    '^untested FENCE-12: needs 2 nodes' '^all +1 +1 +[0-9]+$'

report tap
expect_output '^1\.\.4$' '^ok 1 - mine/identity$' '^ok 2 - mine/timeout # SKIP needs 2 nodes' \
    '^not ok 3 - mine/known # TODO known defect three' '^not ok 4 - mine/hostile$'
expect_lines 5 '^[^#]'

report markdown
expect_output '^    .*<script>' '^\| a \\<b\\> \\\| c \|  \| mine/known ' '^\| init \| 1 \| 1 \|'
expect_no_output '^[^ ].*<script>|^ {0,3}```'

report junit
if needs_program xmllint; then
    expect_xpath 'concat(/*/@tests, /*/@failures, /*/@skipped)' 412
    expect_xpath 'contains(//testcase[@name="hostile"]/failure, "<script>&]]>")' true
fi

report html
if needs_program xmllint; then
    expect_xpath 'count(//script | //i | //b | //link | //*[@src])' 0
    expect_xpath 'contains(//details[@open]/pre, "<script>&]]>")' true
    expect_xpath 'string(//tr[td="INIT-02"]/td[2])' failed
    expect_xpath 'count(//h2[. = "8. Synchronization"])' 1
fi

scenario 'the results of one job give reports too'
run_harness -e init identity
run_command "$HARNESS" report "$RESULTS" --format tap
expect_output '^ok 1 - init/identity$'

scenario 'what holds no results of ours is refused'
mkdir empty broken foreign newer
echo '{' >broken/results.json
echo '{"cases": []}' >foreign/results.json
jq '.format = 2' "$saved/results.json" >newer/results.json
expect_refusal 'no results in empty' report empty
expect_refusal 'broken/results.json:2: not valid JSON' report broken
expect_refusal 'holds no results of pmix-harness' report foreign
expect_refusal 'is of format 2' report newer
expect_refusal "did you mean 'html'" report "$saved" --format htm
expect_refusal 'takes one folder' report

scenario 'a warning of passing cases is in every format, once'
echo '[{name: a, check: init/identity, rules: client_finalized absent},
       {name: b, check: init/identity, rules: client_finalized absent}]' >mine.yaml
for format in text tap junit html markdown; do
    run_suites mine.yaml --format "$format"
    expect_exit 0
    expect "one warning in $format" test "$(grep -o 'that step is not checked' "$OUTPUT" | wc -l)" = 1
done

scenario 'the report of an earlier run names its own logs'
echo '- {name: broken, program: "false"}' >mine.yaml
for _ in 1 2; do
    run_command "$HARNESS" run mine.yaml --out out
done
run_command "$HARNESS" report out/earlier-1
expect_output "logs +$PWD/out/earlier-1/logs/mine/broken$"
expect_no_output "$PWD/out/logs"

scenario 'a rerun command keeps newlines and other odd bytes in its arguments'
argument=$'two\nlines, 100% \\n \e\xff \'\n'
# shellcheck disable=SC2016 # for the rank's shell
run_harness -e sh -- -c 'printf %s "$1" >seen; exit 1' sh "$argument"
rm seen
run_command sh -c "$(result .command)"
expect_exit 1
expect 'the same argument' cmp seen <(printf %s "$argument")

done_testing
