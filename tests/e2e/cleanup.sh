#!/usr/bin/env bash
# However a run ends, nothing is left. lib.sh checks that after every run.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

waiting=(-n 4 -N 2 -v --timeout 1h -e "$SCRIPTED")

for name in INT TERM HUP; do
    scenario "SIG$name ends the run in good order"
    RESULTS=$PWD/out
    start_command env --default-signal "$HARNESS" --out out "${waiting[@]}" \
        init daemon print=ready 0:hang fence
    wait_for_output '] ready$' 4
    signal_run "$name"
    finish_run
    expect_exit $((128 + $(kill -l "$name")))
    expect_json '.status == "interrupted" and .cycles.passed == 0'
done

scenario 'a signal between cycles ends the run, and keeps no logs'
start_command "$HARNESS" -reps 2 -sleep 1h -e init identity
wait_for_output '^cycle 1/2  pass'
signal_run INT
finish_run
expect_exit 130
expect_output '^cycles +1 of 2 passed.*interrupted'
expect_no_output '^logs'

scenario 'a signal amid busy cycles ends the run'
start_command "$HARNESS" -n 4 -N 2 -reps 1000000 -e "$SCRIPTED" init fence finalize
wait_for_output '^cycle 3/'
signal_run TERM
finish_run
expect_exit 143

scenario 'the nodes and ranks die with a controller that is killed outright'
start_harness "${waiting[@]}" init ignore-term daemon print=ready hang
wait_for_output '] ready$' 4
signal_run KILL
await_exit
wait_until no_process_is_left
require_nothing_left
expect_exit 137
expect_json '.status == "running" and .exit_code == null'

scenario 'a rank gets SIGTERM first'
run_harness --grace 1h "${waiting[@]}" init fence 0:exit=3 hang
expect_failure 'rank 0 on node 0 exited with status 3'
expect_json '.ranks[3].ending | test("told to stop.*SIGTERM")'

scenario 'a rank that ignores SIGTERM gets SIGKILL after the grace period'
run_harness --grace 1s "${waiting[@]}" init ignore-term fence 0:exit=3 hang
expect_failure '\[rank 3 stdout\] ignoring SIGTERM'
expect_json '(.ranks[3].ending | test("told to stop.*SIGKILL")) and .seconds >= 0.9'

scenario 'a rank that is connecting may finish before it gets SIGTERM'
if needs_other_libraries; then
    start_harness --pmix "${OTHER_LIBRARIES[-1]}" --trace --rule 'client_connected rank=1 delay(700ms)' \
        -n 2 -e "$SCRIPTED" init 0:await=go 0:exit=3 hang
    wait_for_output 'client_connected\(proc=' 2
    touch go
    finish_run
    expect_failure 'rank 0 on node 0 exited with status 3'
    if (($(count_lines 'cannot affect the caller'))); then
        skip 'this library does not let a host hold a connection'
    else
        expect_lines 2 'client_connected reply'
    fi
fi

scenario 'a second signal cuts the grace period short'
start_harness --grace 1h "${waiting[@]}" init ignore-term print=ready hang
wait_for_output '] ready$' 4
signal_run INT
wait_for_output 'ignoring SIGTERM' 4
signal_run INT
finish_run
expect_exit 130

scenario 'daemons that ranks leave neither hold up the run nor outlive it'
run_harness -reps 2 "${waiting[@]}" daemon init fence finalize
expect_pass

scenario 'a run whose reader has gone ends'
run_command bash -o pipefail -c '"$@" | head -n 2' - "$HARNESS" -reps 1000000 -e init identity
expect_exit 141

for library in "${LIBRARIES[@]}"; do
    scenario "the user's files in TMPDIR stay as they are on $library"
    mkdir -p "$TMPDIR"/{pmix,harness.AAAAAA/logs,pmix_dstor_ds21_1}
    touch "$TMPDIR"/{notes,pmix/notes,harness.AAAAAA/logs/notes,pmix.sys.host}
    PMIX_SERVER_TMPDIR=$TMPDIR PMIX_SYSTEM_TMPDIR=$TMPDIR run_harness --pmix "$library" -N 2
    expect_pass
    run_harness --pmix "$library" -N 2 --rule 'fence crash'
    expect_failure crashed
done

scenario "links that a rank leaves in the harness's folders are not followed"
mkdir precious
touch precious/notes
# shellcheck disable=SC2016 # for the rank's shell
run_harness -e sh -- -c \
    'ln -s "$PWD/precious" "${PMIX_SERVER_TMPDIR:?}/session" && exec "$0" init finalize' "$SCRIPTED"
expect_pass
expect 'the linked folder to keep its file' test -f precious/notes

done_testing
