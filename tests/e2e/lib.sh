# shellcheck shell=bash
# What every end-to-end test sources. A test is a list of scenarios, each one line of TAP:
#
#     scenario 'a rank that exits 3 fails the run'
#     run_harness -n 2 -e "$SCRIPTED" init finalize 1:exit=3
#     expect_exit 1
#     expect_output 'rank 1 .*status 3'
#     ...
#     done_testing
#
# A scenario starts in an empty folder with a TMPDIR of its own. It fails if an expectation does
# not hold, if it has none, if one of its own commands fails, or if a run outlasts the deadline,
# leaves a process behind or changes TMPDIR. Patterns are extended regular expressions.
#
# Run a test from the top of the build tree. HARNESS_TEST_PMIX may name more PMIx prefixes to test
# with, separated by colons.

set -uE

SOURCE=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
BUILD=$SOURCE
[[ -f harness/harness ]] && BUILD=$(pwd -P)
HARNESS=$BUILD/harness/harness
IFS=: read -ra OTHER_LIBRARIES <<<"${HARNESS_TEST_PMIX:-}"

# shellcheck disable=SC2034 # for the tests
{
    SCRIPTED=$BUILD/tests/e2e/programs/scripted
    VERDICTS=$BUILD/tests/e2e/programs/verdicts
    LIBRARIES=(system "${OTHER_LIBRARIES[@]}")
    BUNDLED_CLIENTS=(init jobinfo kv fence dmodex abort publish spawn connect query log events group
        pset jobctl alloc monitor cred iof tool fabric data server)
    EXCHANGE_CLIENTS=(init jobinfo kv fence dmodex abort)
}

# For a build with sanitizers: libpmix leaks, and its known crashes must still look like crashes.
export ASAN_OPTIONS=detect_leaks=0:handle_segv=0:abort_on_error=1:${ASAN_OPTIONS:-}
export UBSAN_OPTIONS=halt_on_error=1:${UBSAN_OPTIONS:-}

# Only a broken harness gets near it.
DEADLINE_SECONDS=180

test_folder=$(cd "$(mktemp -d)" && pwd -P) || exit 1
OUTPUT=$test_folder/output # of the latest run, both streams
run_mark=HARNESS_TEST_RUN=$test_folder
scenario_count=0
scenario_name=
any_failed=0

trap 'end_marked_processes; rm -rf "$test_folder"' EXIT
trap 'fail "line $LINENO: this command failed: $BASH_COMMAND"' ERR

# Scenarios

scenario() {
    close_scenario
    scenario_name=$1
    scenario_count=$((scenario_count + 1))
    expectation_count=0 problems='' skip_reason='' run_description='' run_is_shown=1
    mkdir -p "$test_folder/$scenario_count"/{work,tmp}
    cd "$test_folder/$scenario_count/work" || exit 1
    export TMPDIR=$test_folder/$scenario_count/tmp
}

skip() {
    skip_reason=$1
}

# Skips the scenario and returns false, unless there is a library besides the system's.
needs_other_libraries() {
    ((${#OTHER_LIBRARIES[@]})) && return
    skip 'HARNESS_TEST_PMIX names no other library'
    return 1
}

# Skips the scenario and returns false, unless the program is installed.
needs_program() {
    command -v "$1" >/dev/null && return
    skip "$1 is not installed"
    return 1
}

fail() {
    if ((!run_is_shown)); then
        problems+="command: $run_description"$'\n'$(tail -n 200 "$OUTPUT" | sed 's/^/  | /')$'\n'
        run_is_shown=1
    fi
    problems+=$1$'\n'
}

close_scenario() {
    [[ $scenario_name ]] || return 0
    [[ $skip_reason ]] || ((expectation_count)) || fail 'the scenario expects nothing'
    if [[ $problems ]]; then
        any_failed=1
        echo "not ok $scenario_count - $scenario_name"
        printf %s "$problems" | sed 's/^/# /'
    else
        echo "ok $scenario_count - $scenario_name${skip_reason:+ # SKIP $skip_reason}"
    fi
}

done_testing() {
    close_scenario
    echo "1..$scenario_count"
    exit "$any_failed"
}

# Runs

# Starts any command that runs the harness. Every process it starts inherits the mark.
start_command() {
    run_description=${*@Q} run_is_shown=0
    tmpdir_before=$(list_tmpdir)
    : >"$OUTPUT"
    # shellcheck disable=SC2016 # for the inner shell
    timeout --foreground --kill-after=10 "$DEADLINE_SECONDS" \
        sh -c 'echo $$ >"$0" && exec env "$@"' "$test_folder/pid" "$run_mark" "$@" \
        </dev/null >>"$OUTPUT" 2>&1 &
    run_job=$!
}

# As start_command; the results go to a new folder, $RESULTS.
start_harness() {
    RESULTS=$(mktemp -d "$test_folder/results.XXXXXX")
    start_command "$HARNESS" --out "$RESULTS" "$@"
}

start_suites() {
    RESULTS=$(mktemp -d "$test_folder/results.XXXXXX")
    start_command "$HARNESS" run --out "$RESULTS" "$@"
}

signal_run() {
    kill "-$1" "$(<"$test_folder/pid")"
}

await_exit() {
    EXIT_CODE=0
    wait "$run_job" 2>/dev/null || EXIT_CODE=$?
    ((EXIT_CODE != 124)) || fail "it was still running after $DEADLINE_SECONDS seconds"
}

finish_run() {
    await_exit
    require_nothing_left
}

run_command() {
    start_command "$@"
    finish_run
}

run_harness() {
    start_harness "$@"
    finish_run
}

run_suites() {
    start_suites "$@"
    finish_run
}

# wait_until COMMAND...
wait_until() {
    local give_up=$((SECONDS + DEADLINE_SECONDS))

    until "$@"; do
        if ((SECONDS > give_up)); then
            fail "this never came true: $*"
            return
        fi
        sleep 0.02
    done
}

# wait_for_output PATTERN [LINES]
wait_for_output() {
    wait_until has_printed_or_ended "$1" "${2:-1}"
    expect_output "$1"
}

has_printed_or_ended() {
    (($(count_lines "$1") >= $2)) || ! kill -0 "$run_job" 2>/dev/null
}

count_lines() {
    grep -acE -- "$1" "$OUTPUT" || true
}

# result FILTER: a value from $RESULTS/results.json.
result() {
    jq -r "$1" "$RESULTS/results.json"
}

# copy_build FOLDER: a working copy of the built harness, whose files a scenario may change.
copy_build() {
    mkdir -p "$1"/{harness,clients}
    cp "$BUILD"/harness/{harness,harness-node,harness-probe.so} "$1/harness"
    cp "$BUILD/clients/fence" "$1/clients"
    cp -RL "$SOURCE/suites" "$1"
    chmod -R u+w "$1"
}

# What a run leaves

marked_processes() {
    { grep -lszxF -- "$run_mark" /proc/[0-9]*/environ || true; } | cut -d/ -f3
}

no_process_is_left() {
    [[ -z $(marked_processes) ]]
}

end_marked_processes() {
    marked_processes | xargs -r kill -KILL 2>/dev/null || true
}

# The folder that the summary names for the logs.
logs_folder() {
    sed -n 's/^logs  *//p' "$OUTPUT"
}

list_tmpdir() {
    find "$TMPDIR" -mindepth 1 -printf '%p %y %m %s %T@\n' | sort
}

require_nothing_left() {
    local pid logs changes

    for pid in $(marked_processes); do
        fail "process $pid is left: $(tr '\0' ' ' <"/proc/$pid/cmdline")"
    done
    end_marked_processes
    logs=$(logs_folder)
    changes=$(comm -3 <(echo "$tmpdir_before") <(list_tmpdir))
    # Logs that the summary points to are no scratch.
    if [[ $logs == "$TMPDIR"/harness-results.*/logs ]]; then
        changes=$(grep -vF -- "${logs%/logs}" <<<"$changes" || true)
    fi
    [[ -z $changes ]] || fail "TMPDIR has changed:"$'\n'"$changes"
}

# Expectations

# expect WHAT COMMAND...
expect() {
    expectation_count=$((expectation_count + 1))
    "${@:2}" >/dev/null || fail "expected $1"
}

expect_exit() {
    expect "exit code $1, got $EXIT_CODE" test "$EXIT_CODE" = "$1"
}

# Some line of the output matches each pattern.
expect_output() {
    local pattern

    for pattern; do
        expect "a line that matches: $pattern" grep -aE -- "$pattern" "$OUTPUT"
    done
}

# expect_lines COUNT PATTERN
expect_lines() {
    expect "$1 lines that match: $2" test "$(count_lines "$2")" = "$1"
}

expect_no_output() {
    expect_lines 0 "$1"
}

# expect_file FILE PATTERN
expect_file() {
    expect "a line in $1 that matches: $2" grep -saE -- "$2" "$1"
}

# expect_json FILTER [JQ-OPTION]...: the filter gives exactly one `true` for $RESULTS/results.json.
expect_json() {
    expect "of results.json: $1" test "$(jq "${@:2}" "$1" "$RESULTS/results.json" 2>&1)" = true
}

# expect_xpath EXPRESSION VALUE: of the latest output.
expect_xpath() {
    expect "$1 = $2" test "$(xmllint --xpath "$1" "$OUTPUT" 2>&1)" = "$2"
}

# expect_verdict CASE VERDICT
expect_verdict() {
    expect_json "[.cases[] | select(.name == \"$1\").verdict] == [\"$2\"]"
}

expect_pass() {
    expect_exit 0
    expect_json '.status == "pass" and .cycles.passed == .cycles.requested and
                 any(.cases[]; .outcome == "pass")'
}

# expect_client_passes CLIENT ARGUMENT...: runs it, and each check gets a verdict. In a job that is
# too small for any of them, they are all skipped.
expect_client_passes() {
    run_harness --strict "${@:2}" -e "$1"
    expect_json '.status == "pass" or (.status == "skip" and .job.nodes == 1)'
    expect_json "(.cases | length) == $("$BUILD/clients/$1" --list | wc -l)"
}

# expect_failure PATTERN...
expect_failure() {
    expect_exit 1
    expect_json '.status == "fail" and .exit_code == 1'
    expect_output "$@" '^rerun '
}

# expect_refusal PATTERN ARGUMENT...: runs the harness, which gives exit code 2 and the cause.
expect_refusal() {
    run_command "$HARNESS" "${@:2}"
    expect_exit 2
    expect_output "$1"
}
