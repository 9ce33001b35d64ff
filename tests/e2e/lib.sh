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
    if ((!scenario_count)); then
        scenario 'the test has scenarios'
        [[ ! ${HARNESS_TEST_AREAS:-} ]] || skip 'none is in these areas'
    fi
    close_scenario
    echo "1..$scenario_count"
    exit "$any_failed"
}

# Runs

# Starts any command that runs the harness. Every process it starts inherits the mark.
start_command() {
    run_description=${*@Q} run_is_shown=0
    tmpdir_before=$(list_tmpdir) run_start=$SECONDS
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
    # By the clock, since a run that ignores the deadline's SIGTERM ends like one that a test kills.
    ((SECONDS - run_start < DEADLINE_SECONDS)) ||
        fail "it was still running after $DEADLINE_SECONDS seconds"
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
    expect "${2:-1} or more lines that match: $1" test "$(count_lines "$1")" -ge "${2:-1}"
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

all_clients() {
    find "$BUILD/clients" -maxdepth 1 -type f -executable -printf '%f\n' | sort
}

# The explorer runs generated programs, and has no checks.
clients_with_checks() {
    all_clients | grep -vx explorer
}

# in_areas CLIENT: whether `scripts/test --quick` asks for it. Unless it names a client, it asks for all.
in_areas() {
    local area names_client=0

    for area in ${HARNESS_TEST_AREAS:-}; do
        [[ $area != "$1" ]] || return 0
        [[ ! -x $BUILD/clients/$area ]] || names_client=1
    done
    ((!names_client))
}

# Those that run all their checks in one job of any shape. The suites give deaths and leaks a job
# for each check, and measuring.sh runs timing. The crossed tables have shapes of their own.
general_clients() {
    clients_with_checks | grep -vxE -e 'deaths|leaks|timing' \
        -e 'answers|arguments|attributes|combined|hosting|launcher|life|shapes|states|support'
}

# copy_build FOLDER: a working copy of the built harness, whose files a scenario may change.
copy_build() {
    mkdir -p "$1"/{harness,clients}
    cp "$BUILD"/harness/{harness,harness-node,harness-probe.so,harness-memcheck.so,harness-watch.so} "$1/harness"
    cp "$BUILD/clients/fence" "$1/clients"
    cp -RL "$SOURCE/suites" "$1"
    chmod -R u+w "$1"
}

# plant_fault FUNCTION:ACTION [NAME=VALUE]...: sets FAULTY to a command prefix that plants the fault;
# see programs/planted_faults.c. The copy is at a path that LD_PRELOAD can hold.
plant_fault() {
    cp "$BUILD/tests/e2e/programs/planted-faults.so" "$test_folder"
    FAULTY=(env LD_PRELOAD="$test_folder/planted-faults.so" FAULT="$1" "${@:2}")
}

# run_faulty ARGUMENT...: runs the harness with that fault; the results go to a new folder, $RESULTS.
run_faulty() {
    local command=()

    [[ $1 == -* ]] || command=("$1")
    RESULTS=$(mktemp -d "$test_folder/results.XXXXXX")
    run_command "${FAULTY[@]}" "$HARNESS" "${command[@]}" --out "$RESULTS" "${@:${#command[@]}+1}"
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

# Some line of the output matches each pattern. A rerun line only echoes the command, so it counts
# only for a pattern that names it.
expect_output() {
    local pattern

    for pattern; do
        expect "a line that matches: $pattern" has_line "$pattern"
    done
}

has_line() {
    if [[ $1 == *rerun* ]]; then
        grep -aE -- "$1" "$OUTPUT"
    else
        grep -aE -- "$1" "$OUTPUT" | grep -av '^ *rerun '
    fi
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

# is_true_of FILE FILTER: jq gives exactly one `true`. Unlike jq's own, `all` is false of no items.
is_true_of() {
    local all='def all(items; test): [items | test] | length > 0 and all;
               def all(test): all(.[]; test);'

    [[ $(jq "$all $2" "$1" 2>&1) == true ]]
}

# expect_json FILTER: of $RESULTS/results.json.
expect_json() {
    expect "of results.json: $1" is_true_of "$RESULTS/results.json" "$1"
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
    expect_json '.status == "pass" and .cycles.passed + .cycles.empty == .cycles.requested and
                 any(.cases[]; .outcome == "pass")'
}

# expect_client_passes CLIENT ARGUMENT...: runs it, and each check gets a verdict. All may be
# skipped only on one node, and only if the client lists a need for each.
expect_client_passes() {
    local checks

    checks=$("$BUILD/clients/$1" --list)
    run_harness --strict "${@:2}" -e "$1"
    if grep -qv '; needs ' <<<"$checks"; then
        expect_json '.status == "pass"'
    else
        expect_json '.status == "pass" or (.status == "skip" and .job.nodes == 1)'
    fi
    expect_json "[.cases[] | select(.name | test(\"^law/\") | not)] | length == $(wc -l <<<"$checks")"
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
