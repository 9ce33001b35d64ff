#!/usr/bin/env bash
# A wrong suite file is refused with its line and cause before anything runs; an untidy one is read.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

# Each row: the second case of a file, with \n for new lines | the line at fault | the cause
while IFS='|' read -r entry line cause; do
    scenario "refused: $cause"
    printf -- '- {name: first, program: touch, args: ran}\n%b\n' "$entry" >bad.yaml
    expect_refusal "^harness: bad.yaml:$line: .*$cause" run bad.yaml
    expect 'that nothing ran' test "$(ls)" = bad.yaml
done <<'END'
- check: fence/subset\n  nods: 2|3|unknown key 'nods'; did you mean 'nodes'
- check: fence/subste|2|no check 'subste'; did you mean 'subset'
- check: fense/subset|2|cannot run fense: .*did you mean 'fence'
- check: subset|2|write the check as CLIENT/subset
- name: x\n  client: init\n  checks:\n    - identity\n    - versoin|6|did you mean 'version'
- name: x|2|needs a 'check', a 'client' or a 'program'
- check: fence/subset\n  program: sh|2|a case has one 'check'
- program: sh|2|'name' is missing
- name: first\n  program: sh|2|a case named 'first' already
- name: ../up\n  program: sh|2|the name '../up' is not
- name: x\n  program: ./absent|3|absent: No such file
- check: fence/subset\n  nodes: two|3|nodes: 'two' is not a whole number
- check: fence/subset\n  ranks: 3\n  ranks-per-node: [1, 1]|4|places 2 ranks
- check: fence/subset\n  timeout: soon|3|timeout: 'soon'
- check: fence/subset\n  rules:\n    - fence ok\n    - fence hnag|5|did you mean 'hang'
- check: fence/subset\n  rules: fence node=3 hang|3|there is no node 3
- check: fence/subset\n  options: --out /|3|--out is not for a case to choose
- check: fence/subset\n  options: -array|3|did you mean '-arrays'
- check: fence/subset\n  upcalls: {fense: 1}|3|unknown callback 'fense'; did you mean 'fence'
- check: fence/subset\n  upcalls: {fence: many}|3|'many' is not a count
- check: fence/subset\n  ending: timeuot|3|did you mean 'timeout'
- check: fence/subset\n  message: x|3|needs an 'ending'
- check: fence/subset\n  ending: fail\n  message: '('|4|bad message
- check: fence/subset\n  requirements: FENCE-2|3|did you mean 'FENCE-02'
- check: fence/subset\n  env: [A]|3|key: value
- check: fence/subset\n  datastores: hush|3|default or hash
- check: fence/subset\n  servers: new|3|not of the form
- check: fence/subset\n  nodes: 1\n  nodes: 2|4|'nodes' is given twice
- check: fence/subset\n\tnodes: 1|3|tab
- check: fence/subset\n  about: \xff|3|UTF-8
---\n- check: fence/subset|2|a second YAML document
- [[[[[[[[[[[[[[[[[[[[|2|nested deeper than the limit of 16
END

scenario 'an empty file, a folder and a file past the size limit are refused'
: >empty.yaml
mkdir folder.yaml
head -c 5000000 /dev/zero | tr '\0' '#' >huge.yaml
expect_refusal 'empty.yaml:1: it has no cases' run empty.yaml
expect_refusal 'cannot read folder.yaml: Is a directory' run folder.yaml
expect_refusal 'huge.yaml: it is larger than the limit of 4 MiB' run huge.yaml

scenario 'CRLF, a BOM, comments and quoted numbers read as a clean file does'
printf '\xef\xbb\xbf# mine\r\n---\r\n- check: fence/collect-data # why\r\n\r\n' >untidy.yaml
printf '  nodes: "2"\r\n  upcalls: {fence: '"'2'"'}\r\n' >>untidy.yaml
run_suites untidy.yaml
expect_exit 0
expect_json '.cases[0].name == "untidy/collect-data" and .upcalls.fence_nb == 2'

scenario "a program's path starts at the suite's folder"
mkdir 'my suites'
cp "$SCRIPTED" 'my suites/prog'
echo '- {name: a, program: ./prog, args: [init, finalize]}' >'my suites/s.yml'
run_suites 'my suites/s.yml/a'
expect_exit 0

scenario "merge keys work, and a mapping's own keys outrank them"
cat >mine.yaml <<'END'
- &wide {name: a, check: init/identity, ranks: 3, upcalls: {client_finalized: 3}}
- &narrow {<<: *wide, name: b, ranks: 1, upcalls: {client_finalized: 1}}
- {name: c, <<: [*narrow, *wide]}
END
run_suites mine.yaml
expect_exit 0
expect_json '[.cases[].upcalls.client_finalized] == [3, 1, 1]'

scenario 'an empty or null value is no argument, but an empty text is one'
# shellcheck disable=SC2016 # for the script
printf '#!/bin/sh\nexit $(($# + 10))\n' >count
chmod +x count
cat >mine.yaml <<'END'
defaults: {program: ./count, ending: fail, message: status 10}
cases:
  - name: empty
    args:
    rules:
    options: ~
  - {name: null-word, args: null}
  - {name: in-list, args: [~, null]}
  - {name: quoted, args: ['', 'null'], message: status 12}
END
run_suites mine.yaml
expect_exit 0

scenario 'aliases count against the limits'
{
    echo "- {name: a, program: sh, args: &many [$(yes x, | head -n 20000 | xargs) x]}"
    seq -f '- {name: c%g, program: sh, args: *many}' 5000
} >large.yaml
expect_refusal 'with its aliases written out, it is larger than the limit' list large.yaml
echo '&self [*self]' >loop.yaml
expect_refusal 'nested deeper than the limit' list loop.yaml

done_testing
