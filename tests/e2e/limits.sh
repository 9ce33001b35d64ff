#!/usr/bin/env bash
# The harness's own limits and the machine's, and sharing the machine with others.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

NOBODY=65534

# limited ULIMIT-OPTION VALUE ARGUMENT...
limited() {
    RESULTS=out
    # shellcheck disable=SC2016 # for the inner shell
    run_command bash -c 'ulimit "$0" "$1" && exec "${@:2}"' "$1" "$2" "$HARNESS" "${@:3}" --out out
}

# Root steps down, to a copy of the build that anyone may read.
as_plain_user() {
    local step_down=()

    if ((EUID == 0)); then
        step_down=(setpriv --reuid "$NOBODY" --regid "$NOBODY" --clear-groups)
        chmod a+x "$test_folder"
        chown "$NOBODY" . "$TMPDIR"
    fi
    [[ -d build ]] || copy_build build
    RESULTS=out
    run_command "${step_down[@]}" "$@"
}

scenario 'too many ranks or nodes are refused'
expect_refusal "-n: '16385' .*16384" -n 16385
expect_refusal "-N: '513' .*512" -N 513
expect_refusal 'more than the limit of 16384 ranks' --ppn 16384,1

scenario 'too few descriptors for any job'
limited -n 20
expect_exit 3
expect_output 'needs [0-9]+ open files .*limit is 20; raise ulimit -n'

scenario 'too few descriptors for this job'
limited -n 64 -n 16
expect_exit 3
expect_output 'raise ulimit -n, or put fewer ranks on a node'

scenario "the descriptors that it asks for are enough"
limited -n 64 -n 16
limited -n "$(grep -oE 'needs [0-9]+' "$OUTPUT" | cut -d' ' -f2)" -n 16 -reps 3
expect_pass

scenario 'a low soft limit is lifted'
limited -Sn 20 -n 16
expect_pass

scenario 'lanes count towards the descriptors'
limited -n 64 -N 8 -j 8 -reps 8
expect_exit 3
expect_output 'raise ulimit -n, or use fewer nodes'

scenario 'a suite runs fewer cases at a time when descriptors are short'
limited -n 70 run -j 64 init fence/wildcard
expect_exit 0

scenario 'a user who is not root'
as_plain_user build/harness/harness -n 4 -N 2 -reps 2 --out out
expect_pass
as_plain_user build/harness/harness run fence/wildcard --out out
expect_exit 0

scenario 'an --out that the user may not write to'
mkdir -m 555 locked
as_plain_user build/harness/harness --out locked
expect_exit 2
expect_output '--out locked: .*Permission denied'

scenario 'a folder that a rank has made read-only is removed too'
# shellcheck disable=SC2016 # for the rank's shell
as_plain_user build/harness/harness --out out -e sh -- -c \
    'locked=${PMIX_SERVER_TMPDIR:?}/locked && mkdir -p "$locked/inner" && chmod 500 "$locked" &&
    exec build/clients/fence collect-data'
expect_pass

scenario 'too few processes for the job'
as_plain_user bash -c 'ulimit -u 2000 && exec "$@"' - build/harness/harness -n 2000 -N 16
expect_exit 3
expect_output 'needs [0-9]+ processes and threads, and .* leaves room for'

for library in "${LIBRARIES[@]}"; do
    scenario "a TMPDIR of 1,000 bytes on $library"
    TMPDIR+=$(printf '/%0199d' 1 2 3 4 5)
    mkdir -p "$TMPDIR"
    run_harness --pmix "$library" -n 4 -N 2
    expect_pass
done

scenario 'a TMPDIR that leaves no room for names below it'
TMPDIR+=$(printf '/%0199d' {1..19})
mkdir -p "$TMPDIR"
run_harness
expect_exit 3
expect_output 'the path of TMPDIR has [0-9]+ bytes, and the limit is'

scenario 'two harnesses at once, of which only one may have an --out'
start_harness -n 4 -N 2 -v -e "$SCRIPTED" init print=ready await=go fence finalize
wait_for_output '] ready$' 4
expect 'the second to pass' "$HARNESS" -n 4 -N 2 -reps 3
status=0
"$HARNESS" --out "$RESULTS" 2>refusal || status=$?
expect "exit code 2, got $status" test "$status" = 2
expect_file refusal 'another harness is writing there'
touch go
finish_run
expect_pass

scenario "--out leaves the user's files alone"
mkdir -p out/logs pipe linked elsewhere
echo mine | tee out/logs/notes elsewhere/notes >out/notes
mkfifo pipe/results.json
ln -s ../elsewhere linked/logs
for folder in out pipe linked; do
    expect_refusal 'that the harness did not write' --out "$folder"
done
rm -r out/logs
RESULTS=out
run_command "$HARNESS" --out out
run_command "$HARNESS" --out out
expect_pass
expect 'the notes to be whole' test "$(cat out/notes elsewhere/notes)" = $'mine\nmine'

done_testing
