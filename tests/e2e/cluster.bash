# shellcheck shell=bash
# What prrte.sh and slurm.sh share. They set CLUSTER, LAUNCHER and NODES, and source this first,
# which starts the test again inside scripts/with-cluster. HARNESS_TEST_PRRTE may name a prefix that
# has prterun.

if [[ ! ${HARNESS_TEST_IN_CLUSTER:-} ]]; then
    with_cluster=$(dirname "$0")/../../scripts/with-cluster
    export HARNESS_TEST_IN_CLUSTER=1 PATH=$PATH${HARNESS_TEST_PRRTE:+:$HARNESS_TEST_PRRTE/bin}
    reason=$("$with_cluster" "$CLUSTER" true 2>&1)
    if (($? == 77)); then
        echo "1..0 # SKIP ${reason#*: }"
        exit 0
    fi
    exec "$with_cluster" "$CLUSTER" --nodes "$NODES" "$0"
fi

# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

DEADLINE_SECONDS=1200

# A launcher's own files and its daemons' last moments are not the harness's to clear.
require_nothing_left() {
    wait_until no_process_is_left
}

run_launched() {
    run_harness --launcher "$LAUNCHER" -n 3 -N "$NODES" "$@"
}

# check_suites LEAST [ARGUMENT]...: that many cases must reach a pass or a fail.
check_suites() {
    scenario 'the suites run to the end, and every failure is a known defect'
    run_suites --launcher "$LAUNCHER" --strict -q --trace "${@:2}"
    expect_exit 0
    expect_json "[.cases[] | select(.outcome == \"pass\" or .outcome == \"fail\")] | length >= $1"
    expect_json '.selected == (.cases | length)'
    expect_json ".launcher.name == \"$LAUNCHER\" and (.launcher.version | test(\"^[0-9]\"))"
    expect_verdict fence/nonblocking pass
    expect_json '.cases[] | select(.name == "robustness/fence-slow").reason | test("--rule")'
    expect_json '.cases[] | select(.name == "log/reaches-host").reason | test("own host")'
    expect_json '.cases[] | select(.name == "cred/issued").reason | test("^unsupported")'
    expect_json 'any(.cases[].warnings[]?; test("another libpmix")) | not'
    recorded=$RESULTS/host-profile.yaml
}

# imitated_as PROFILE LIBRARY: the slots and the keys that a rank is told of
imitated_as() {
    "$HARNESS" --imitate "$1" --pmix "$2" -v -e "$SCRIPTED" env=HARNESS_HOST_SLOTS env=HARNESS_HOST_KEYS \
        2>&1 | sed -n 's/.*HARNESS_HOST_[A-Z]* is //p' | tr -s ' ,;' '\n' | sort -u
}

# check_profile LIBRARY PATTERN: after check_suites. The recording may also have what matches.
check_profile() {
    local bundled difference

    scenario 'the bundled profile has the slots and keys of the recording'
    bundled=$(imitated_as "$CLUSTER@$("$LAUNCHER" --version | grep -oEm1 '[0-9]+(\.[0-9]+){2}')" "$1")
    expect 'a profile with a fence' grep -q fence_nb <<<"$bundled"
    difference=$(diff <(echo "$bundled") <(imitated_as "$recorded" "$1") |
        sed -nE "/^> ($2)\$/d; /^[<>]/p" | paste -sd' ')
    expect "no difference, but: $difference" test -z "$difference"
}

scenario 'a plain program passes if every rank initializes and finalizes'
run_launched -reps 2 -e "$SCRIPTED" init fence finalize
expect_pass
expect_output "^launcher $LAUNCHER [0-9]"
run_launched -e "$SCRIPTED" init fence 0:finalize 1:finalize
expect_failure 'yet to finalize'

scenario 'two saved runs can be compared'
run_suites --launcher "$LAUNCHER" fence/nonblocking
before=$RESULTS
run_suites --launcher "$LAUNCHER" fence/nonblocking
run_command "$HARNESS" compare "$before" "$RESULTS"
expect_exit 0
expect_output "from $LAUNCHER [0-9.]+ with PMIx [0-9].* to $LAUNCHER [0-9.]+ with PMIx [0-9]"

scenario 'a program that never connects is no pass'
run_launched -e true
expect_exit 3

scenario 'an abort before the other ranks have started is exit 1'
run_launched -e "$SCRIPTED" 1:hang 2:hang init abort hang
expect_failure

scenario 'a failed check fails the run, and after a skip the other checks still run'
run_launched -e "$VERDICTS" passes skips wrong-number
expect_failure
expect_verdict verdicts/passes pass
expect_verdict verdicts/skips skip
expect_verdict verdicts/wrong-number fail

scenario 'a check that asserts nothing is an error'
run_launched -e "$VERDICTS" asserts-nothing
expect_failure 'no rank asserted anything'

scenario 'a hang is cancelled at the deadline'
cat >defects.yaml <<END
- {id: hangs, summary: s, cases: verdicts/hangs, launcher: $LAUNCHER, versions: 1.0.0 on,
   outcome: timeout, signature: no such text, evidence: e}
END
run_launched --known-defects defects.yaml -e "$VERDICTS" hangs
expect_failure 'hang: timed out'

scenario 'a signal cancels the job'
start_harness --launcher "$LAUNCHER" -n 2 -N 2 -v -e "$SCRIPTED" init print=ready hang
wait_for_output 'stdout\] ready$' 2
signal_run TERM
finish_run
expect_exit 143
