#!/usr/bin/env bash
# harness explore, and the client and the model that also replay its findings.
# Areas: explorer
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

cp "$BUILD/tests/e2e/programs/planted-sequences.so" "$test_folder"

start_exploring() {
    RESULTS=$(mktemp -d "$PWD/explore.XXXXXX")
    start_command "$HARNESS" explore --out "$RESULTS" --seed 1 -j 2 "$@"
}

run_exploring() {
    start_exploring "$@"
    finish_run
}

# planting BUG: sets PLANTED to the options that plant it.
planting() {
    PLANTED=(-x "LD_PRELOAD=$test_folder/planted-sequences.so" -x "PLANTED_BUG=$1")
}

# expect_finding TITLE KINDS: the only finding has that title, and was shrunk to steps of those kinds.
expect_finding() {
    expect_exit 1
    expect_json ".cases | length == 1 and (.[0].title | test(\"$1\"))"
    expect_json ".cases[0].steps | map(split(\" \")[0]) | join(\" \") | test(\"^init $2$\")"
    expect_json '.cases[0] | .ranks_per_node == [1] and .recurrence.shown == .recurrence.runs'
}

# shellcheck disable=SC2317 # wait_until calls it
has_finding() {
    jq -e '.cases | length > 0' "$RESULTS/results.json" >/dev/null 2>&1
}

scenario 'with no bug planted there is no finding, and the pairs of features are shown'
planting none
run_exploring "${PLANTED[@]}" --programs 40 --features fences,publishing,nodes,overlap
expect_exit 0
expect_json '.programs == 40 and .pairs_met == 6 and .cases == []'
expect_output '40 programs gave no new finding' '6 of 6 pairs'

scenario 'a bug that needs a sequence is found once, and shrunk to that sequence'
planting unpublish-after-lookup-is-ignored
run_exploring "${PLANTED[@]}" --programs 30 --features publishing
expect_json 'any(.cases[]; .title == "PMIx_Lookup gives a value that is not published" and
    (.steps | map(split(" ")[0]) | sort) == ["init", "lookup", "lookup", "publish", "unpublish"])'
expect_json '[.cases[] | select(.title | test("not published"))] | length == 1'
expect_exit 1
explored=$RESULTS
finding=$(result '.cases[] | select(.title | test("not published")) | .logs')

scenario 'its report says what was expected and observed, and on which versions'
expect_file "$finding/report.txt" '^server +PMIx [0-9]'
expect_file "$finding/report.txt" '^  expected +none$'
expect_file "$finding/report.txt" '^  got +PMIX_SUCCESS: [0-9]'

scenario 'its suite file fails with the bug, and passes without'
run_suites "${PLANTED[@]}" "$finding/replay.yaml"
expect_exit 1
expect_output 'PMIx_Lookup gives a value that is not published'
run_suites "$finding/replay.yaml"
expect_exit 0

scenario 'so does its standalone program'
read -ra flags < <(pkg-config --cflags --libs pmix)
expect 'that it compiles' cc -Wall -Werror "$finding/reproduce.c" "${flags[@]}" -o reproduce
run_harness "${PLANTED[@]}" -e ./reproduce
expect_failure 'exited with status 1'
run_harness -e ./reproduce
expect_pass

scenario 'a saved exploration gives a page and JUnit'
run_command "$HARNESS" report "$explored" --format html
expect_output 'not published' 'pair of features'
run_command "$HARNESS" report "$explored" --format junit
expect_xpath 'count(//testcase/failure)>0' true

scenario 'a crash that needs an overlap is found'
planting commit-during-fence-crashes
run_exploring "${PLANTED[@]}" --programs 12 --features data,fences,overlap,hash
expect_finding 'SIGABRT\\) in PMIx_Commit' 'fence commit'

scenario 'a callback that never comes is found'
planting publish-after-fence-is-lost
run_exploring "${PLANTED[@]}" --programs 6 --timeout 1 --features fences,publishing
expect_finding 'PMIx_Publish never completes' 'fence publish'

scenario 'a listed defect is recognised, and is a finding only with --no-known-defects'
listed=$PWD/listed.yaml
cat >"$listed" <<'END'
- id: planted
  summary: a commit crashes
  cases: none
  side: client
  versions: 4.2.0 on
  outcome: crash
  signature: none
  evidence: it is planted
  explored: {at: commit, shows: SIGABRT}
END
planting commit-during-fence-crashes
run_exploring "${PLANTED[@]}" --programs 12 --features data,fences,overlap,hash --known-defects "$listed"
expect_exit 0
expect_json 'any(.known_defects_met[]; .known_defect.id == "planted")'
run_exploring "${PLANTED[@]}" --programs 12 --features data,fences,overlap,hash --known-defects "$listed" \
    --no-known-defects
expect_exit 1
expect_json 'any(.cases[]; .listed_defect.id == "planted")'

scenario 'one that is to be avoided is never met'
sed -i 's/SIGABRT/SIGABRT, avoid: true/' "$listed"
run_exploring "${PLANTED[@]}" --programs 12 --features data,fences,overlap,hash --known-defects "$listed"
expect_exit 0
expect_json 'all(.known_defects_met[]; .known_defect.id != "planted")'

scenario 'what the baseline has too is left out'
run_exploring "${PLANTED[@]}" --programs 12 --features data,fences,overlap,hash --baseline system
expect_exit 0
expect_json '.also_in_baseline > 0 and .cases == []'

scenario 'an interrupted run keeps its findings'
start_exploring "${PLANTED[@]}" --time 1h --features data,fences,overlap,hash
wait_until has_finding
signal_run INT
finish_run
expect_exit 130
expect 'a suite file' test -s "$(result '.cases[0].logs')/replay.yaml"

scenario 'a program that is written by hand is judged too'
run_harness -n 2 -N 2 -e explorer 'init 0,1' 'put 0 key=1 value=1' 'commit 0' 'get 1 of=0 key=1'
expect_pass
run_harness -e explorer 'init 0' 'spawn 0 beside=0' 'fence 0,c0'
expect_pass
run_harness -e explorer 'init 0' 'get 0 of=0 key=1 optinal'
expect_exit 2
expect_output "did you mean 'optional'"
run_harness -e explorer 'init 0' 'wait 0'
expect_exit 2
expect_output "bad step 'wait 0'"

scenario 'bad usage is refused'
expect_refusal "did you mean 'fences'" explore --features fenses
expect_refusal 'none of these makes any call' explore --features hash
expect_refusal 'makes its own programs' explore fence
expect_refusal 'own host' explore --launcher srun --baseline system
expect_refusal '--baseline' explore --baseline /no/such/prefix
printf -- '- {id: x, summary: x, versions: 4.2.0 on, evidence: x, explored: {at: get}}\n' >bad.yaml
expect_refusal "bad.yaml:1: .*shows" explore --known-defects bad.yaml

done_testing
