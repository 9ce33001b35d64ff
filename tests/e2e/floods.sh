#!/usr/bin/env bash
# Ranks that write too much, or nonsense, to their streams and to the harness's descriptor.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

MIB=$((1 << 20))

scenario 'a log keeps the start and the end of a flood, and says so'
# shellcheck disable=SC2016 # for the rank's shell
run_harness -e sh -- -c 'echo first; yes flood | head -c 40M; echo; echo last; exec "$0" "$@"' \
    "$SCRIPTED" init finalize
expect_pass
expect_output "a rank's log is capped"
log=$(find "$RESULTS/logs" -name '*.out' -o -name '*stdout*')
expect 'a log of under 9 MiB' test "$(stat -c %s "$log")" -lt $((9 * MIB))
expect 'the first line' test "$(head -n 1 "$log")" = first
expect_file "$log" '^\[harness: the log is capped; [0-9]+ bytes are left out here\]$'
expect_file "$log" '^last$'

scenario '-v stops showing a flood, and says so'
# shellcheck disable=SC2016 # for the rank's shell
run_harness -v -e sh -- -c 'yes "$(printf %01000d 0)" | head -c 20M; exec "$0" "$@"' \
    "$SCRIPTED" init finalize
expect_pass
expect_lines 1 'no more is shown after 8 MiB'
expect 'under 9 MiB of output' test "$(stat -c %s "$OUTPUT")" -lt $((9 * MIB))

scenario 'a flood without end does not keep the deadline from coming'
run_harness -n 2 --timeout 1 -e yes
expect_failure 'timed out after 1s'

scenario 'a flood without a line break'
run_harness -v -e sh -- -c 'head -c 20M /dev/zero | tr "\0" x; exit 3'
expect_failure 'exited with status 3'

scenario "a daemon's flood ends with the run"
# shellcheck disable=SC2016 # for the rank's shell
run_harness -reps 2 -e sh -- -c 'setsid yes & exec "$0" "$@"' "$SCRIPTED" init finalize
expect_pass

for garbage in 'printf "\377\000\033[2J\n"' 'head -c 5M /dev/zero' 'printf unfinished' 'yes'; do
    scenario "garbage on the harness's descriptor: $garbage"
    run_harness -e sh -- -c "$garbage >&3; exec \"\$0\" init finalize" "$SCRIPTED"
    expect_failure 'rank 0 on node 0 wrote a line that makes no sense'
    expect_no_output $'\033'
    expect 'a short report' test "$(stat -c %s "$OUTPUT")" -lt 20000
done

done_testing
