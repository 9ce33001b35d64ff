#!/usr/bin/env bash
# `harness run` and `harness list` on suites of a user's own.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

# Writes mine.yaml from standard input, with the test programs beside it.
write_suite() {
    ln -sf "$SCRIPTED" "$VERDICTS" .
    cat >mine.yaml
}

scenario 'each kind of case runs, with its shape, environment and repeats'
write_suite <<'END'
- check: fence/collect-data
  nodes: 2
  ranks-per-node: 2
  reps: 3
  upcalls: {fence: 2, direct_modex: 0, client_connected: 1+}
- name: several
  client: init
  checks: [identity, 'init*']
  datastores: [default, hash]
- name: program
  program: sh
  args: [-c, 'test "$COLOUR$1" = "deep teal" && exec "$0" init finalize', ./scripted, '']
  env: {COLOUR: deep teal}
  requirements: INIT-01
END
run_suites mine.yaml
expect_exit 0
expect_json '[.cases[].name] == ["mine/collect-data", "mine/several", "mine/several-hash", "mine/program"]'
expect_json '.cases[0].upcalls.fence_nb == 6 and .cases[0].requirements == ["FENCE-02"]'
expect_json '[.cases[1].checks[].name] == ["init/identity", "init/initialized"]'
expect_json '.requirements[] | select(.id == "INIT-01") | .status == "passed" and (.cases | length) == 3'
expect_output '^4 passed, 0 failed, 0 skipped$' '^fence +1 +0 +[0-9]+$' '^upcalls +3 of this'

scenario 'the hash datastore reaches servers and ranks'
write_suite <<'END'
- name: mode
  program: sh
  args: [-c, 'echo "mode $PMIX_GDS_MODULE, asked $PMIX_MCA_gds" && exec "$0" init finalize', ./scripted]
  datastores: [default, hash]
END
run_suites mine.yaml -v
expect_output '^mine/mode-hash: .* mode hash, asked hash$' '^mine/mode: .* mode .*,.*, asked $'

scenario 'a failure gives its requirement, values, rule and a command that reruns it alone'
write_suite <<'END'
defaults: {client: fence, nodes: 2}
cases:
  - check: nonblocking
  - check: collect-data
    rules: fence error(PMIX_ERR_NOMEM)
END
run_suites mine.yaml
expect_exit 1
expect_output 'FENCE-02 \(Standard 5.0, 8.1.*\): A collecting' 'expected +PMIX_SUCCESS' \
    'got +PMIX_ERR_NOMEM' 'likewise rank' 'rule +fence error' '^1 passed, 1 failed, 0 skipped$'
expect_json '.requirements[] | select(.id == "FENCE-02") | .status == "failed"'
run_command sh -c "$(result '.cases[1].rerun')"
expect_exit 1
expect_output '^0 passed, 1 failed, 0 skipped$'
expect 'a folder named after the time' test -f harness-results-2*-*/results.json

scenario 'a check that fails, exits or hangs does not hide the later checks of its case'
write_suite <<'END'
- {name: mixed, client: ./verdicts, ranks: 2, reps: 2,
   checks: [passes, broken-setup, wrong-number, skips, leaves, strands-peers]}
- {name: hangs, client: ./verdicts, ranks: 2, checks: [hangs, strands-peers]}
END
cat >defects.yaml <<'END'
- {id: brief, summary: s, evidence: e, cases: mine/hangs, side: server, versions: 4.2.0 on,
   outcome: timeout, signature: '^hang: '}
END
run_suites mine.yaml/mixed mine.yaml/hangs --known-defects defects.yaml
expect_exit 1
expect_json '[.cases[0].checks[] | .verdict] == ["pass", "skip", "error", "fail", "fail", "fail"]'
expect_json '.cases[0].outcome == "error" and .cases[0].failures[1].check == "verdicts/wrong-number"'
expect_output '^ +check verdicts/leaves$' '^ +logs +.*/mine/mixed/part-3$'
# The defect that excuses the hang must not excuse what comes after it.
expect_json '.cases[1] | .verdict == "fail" and [.failures[].known_defect] == ["brief", null]'

scenario 'checks are not tried again when their program fails before the first'
write_suite <<'END'
- {name: refused, client: ./verdicts, checks: [passes, untrue], rules: client_connected crash}
END
run_suites mine.yaml
expect_exit 1
expect_json '.cases[0].rules[0].fired == 1 and (.cases[0].checks | length) == 1'

scenario "the run's options follow each case's own"
write_suite <<'END'
- name: own
  program: sh
  args: [-c, 'echo "$A $B ${LD_PRELOAD:-bare}" && exec "$0" init finalize', ./scripted]
  env: {A: case, B: case}
  reps: 5
END
B=run run_suites mine.yaml -v -x B -reps 2 --no-probe
expect_exit 0
expect_lines 2 'case run bare$'

scenario 'a case can expect a failure, and fails when another ending comes'
write_suite <<'END'
defaults: {program: ./scripted, ranks: 2}
cases:
  - {name: hangs, args: [init, fence], rules: fence hang, after-hang: 50ms, ending: timeout,
     message: 'pending upcall.*fence_nb', requirements: FENCE-01}
  - {name: either, args: [init, finalize], ending: [pass, crash]}
  - {name: passes, args: [init, finalize], ending: fail}
  - {name: other-cause, args: [init, finalize, exit=3], ending: fail, message: status 4}
  - {name: idle-rule, args: [exit=3], rules: fence hang, ending: fail}
  - {name: miscounted, args: [init, fence, finalize], upcalls: {fence: 2}}
END
run_suites mine.yaml -reps 2
expect_exit 1
expect_json '[.cases[].verdict] == ["pass", "pass", "fail", "fail", "fail", "fail"]'
expect_json '.cases[0].ending == "timeout" and all(.requirements[]; .status == "untested")'
expect_output 'a rule never fired' 'expected +fence_nb 4' 'got +fence_nb 2'

scenario "the library's errors are a case's warnings, or its failure if it says so"
write_suite <<'END'
defaults:
  program: sh
  args: [-c, 'echo "[host:$$] PMIX ERROR: NOMEM in file x.c" >&2; exec "$0" init finalize', ./scripted]
  ranks: 2
cases:
  - name: warns
  - {name: fails, library-errors: fail}
END
run_suites mine.yaml
expect_json '[.cases[].verdict] == ["pass", "fail"]'
expect_json '.cases[0].library_errors == ["PMIX ERROR: NOMEM in file x.c"]'

scenario "a user's known defect excuses exactly its failure, and --strict wants it to show"
write_suite <<'END'
defaults: {program: ./scripted, requirements: INIT-01}
cases:
  - {name: known, args: [init, finalize, exit=3]}
  - {name: different, args: [init, finalize, exit=4]}
  - {name: fixed, args: [init, finalize]}
  - {name: race, args: [init, finalize]}
END
cat >defects.yaml <<'END'
- {id: three, summary: s, evidence: e, cases: [mine/known, mine/different, mine/fixed], side: server,
   versions: 4.2.0 on, outcome: fail, signature: status 3}
- {id: race, summary: s, evidence: e, cases: mine/race, side: server, versions: 4.2.0 on,
   outcome: fail, signature: status 3, intermittent: true}
END
run_suites mine.yaml --known-defects defects.yaml
expect_json '[.cases[].verdict] == ["xfail", "fail", "xpass", "pass"]'
run_suites mine.yaml/known mine.yaml/fixed --known-defects defects.yaml
expect_exit 0
expect_json '.requirements[] | select(.id == "INIT-01") | .status == "failed"'
run_suites mine.yaml/fixed --known-defects defects.yaml --strict
expect_exit 1
expect_output '^0 passed, 1 failed'

scenario "a site's own requirements can be cited, from a file as a spreadsheet saves it"
write_suite <<<'- {check: init/identity, requirements: SITE-01}'
printf '\xef\xbb\xbfID\tArea\r\nSITE-01\tsite\thost\tmust\tPMIx_Init\tour policy\tIt starts.\tStart.\r\n\r\n' >site.tsv
run_suites mine.yaml --requirements site.tsv
expect_exit 0
expect_json '.requirements[] | select(.id == "SITE-01") | .status == "passed"'
sed -i s/SITE-01/INIT-01/ site.tsv
expect_refusal 'site.tsv:2: there is a requirement INIT-01 already' run init --requirements site.tsv

scenario 'a run in which every case is skipped is exit 4'
write_suite <<'END'
- {check: fence/timeout}
- {check: init/identity, servers: 1.0.0 to 2.0.0}
END
run_suites mine.yaml
expect_exit 4
expect_output 'timeout: needs 2 nodes' 'identity: it is for servers of PMIx 1.0.0 to 2.0.0'
expect_json '.requirements[] | select(.id == "FENCE-12") | .reason == "needs 2 nodes"'

scenario 'a rule on the command line must fire in some case'
run_suites init/identity fence/collect-data --rule 'fence delay(1ms)'
expect_exit 0
run_suites init/identity --rule 'fence delay(1ms)'
expect_exit 1
expect_output 'fired 0 times, so the run cannot pass'

scenario '-j runs cases side by side'
mkfifo pipe
write_suite <<'END'
defaults: {program: sh}
cases:
  - {name: writes, args: [-c, 'echo >pipe && exec ./scripted init finalize']}
  - {name: reads, args: [-c, 'read x <pipe && exec ./scripted init finalize']}
END
run_suites mine.yaml -j2
expect_exit 0

for signal in INT KILL; do
    scenario "SIG$signal leaves valid results and no process"
    write_suite <<'END'
defaults: {program: ./scripted}
cases:
  - {name: first, args: [init, finalize]}
  - {name: stuck, args: [init, print=waiting, hang]}
  - {name: never, args: [init, finalize]}
END
    start_suites mine.yaml -j 1 -v
    wait_for_output 'stuck: .*waiting'
    signal_run "$signal"
    await_exit
    wait_until no_process_is_left
    require_nothing_left
    if [[ $signal == INT ]]; then
        expect_exit 130
        expect_json '.status == "interrupted" and [.cases[].name] == ["mine/first"]'
    else
        expect_json '.status == "running"'
    fi
    run_command "$HARNESS" report "$RESULTS" --format tap
    expect_output '^not ok [0-9] - the run'
done

scenario 'selectors name suites, cases and patterns, each case once'
run_command "$HARNESS" list 'fence/collect-d*' fence/collect-data 'ini?/identity'
expect_lines 3 .
expect_output '^fence/collect-data +FENCE-02' '^fence/collect-data-hash ' '^init/identity '
expect_refusal "no suite 'fense'.*did you mean 'fence'" run fense
expect_refusal "no case 'subste' in fence; did you mean 'subset'" list fence/subste
expect_refusal "cannot read missing.yaml" run missing.yaml
expect_refusal "-n does not apply to 'harness run'" run -n 4
expect_refusal "did you mean 'list'" lists

# checks_in_no_case [SUITE]...: the checks of the bundled clients that those suites do not run
checks_in_no_case() {
    local client

    for client in $(clients_with_checks); do
        "$BUILD/clients/$client" --list | sed "s/ .*//; s|^|$client/|"
    done | grep -vxFf <("$HARNESS" list -v "$@" | sed -n 's/^    //p') || true
}

scenario 'every check of every bundled client is in some case'
expect "no check without a case, but: $(checks_in_no_case)" test -z "$(checks_in_no_case)"
mapfile -t others < <("$HARNESS" list | cut -d/ -f1 | uniq | grep -vx kv)
expect 'that a missing suite would show' grep -x kv/local-scope <(checks_in_no_case "${others[@]}")

scenario 'every requirement is cited by a case, or says why it is not'
run_command "$HARNESS" list
while IFS=$'\t' read -r id _ _ _ _ _ _ _ reason; do
    [[ $reason ]] || expect_output " $id( |$)"
done < <(sed 1d "$SOURCE/suites/requirements.tsv")

done_testing
