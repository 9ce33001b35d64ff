#!/usr/bin/env bash
# Tools from outside the run, led to its servers by --attach.
# Areas: tool
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

VISIT=$BUILD/tests/e2e/programs/visit
EVENT=1234
RANGE_SESSION=4
NOBODY=65534
DIED_OF_SIGFPE=136
DIED_OF_SIGSEGV=139

# Until that cycle's two ranks have published, and wait for EVENT. Sets JOB to their namespace.
await_cycle() {
    wait_for_output ' is ready$' $((2 * $1))
    JOB=$(sed -n 's/.* \(.*\) is ready$/\1/p' "$OUTPUT" | tail -n 1)
}

start_hosts() {
    start_harness -v -N 2 --attach 'attach here' "$@" -e "$VISIT" host "$EVENT"
    await_cycle 1
}

# on_node NODE COMMAND...: a tool that can find that node's server and no other.
on_node() (
    # shellcheck source=/dev/null # written by the run
    source "attach here/node$1.sh" || exit
    ulimit -c 0
    TMPDIR=$PWD HWLOC_COMPONENTS=-gl exec timeout "$DEADLINE_SECONDS" "${@:2}"
)

# use_tool NODE COMMAND...: sets TOOL_EXIT, and leaves the output in the file `said`.
use_tool() {
    TOOL_EXIT=0
    { on_node "$@" >said 2>&1; } 2>/dev/null || TOOL_EXIT=$?
}

expect_tool_exit() {
    expect "the tool to exit with $1, got $TOOL_EXIT: $(<said)" test "$TOOL_EXIT" = "$1"
}

# server NODE PID|URI|FILE
server() {
    on_node "$1" printenv "HARNESS_SERVER_$2"
}

dismiss_hosts() {
    use_tool 1 "$VISIT" herald "$EVENT" "$JOB"
    finish_run
    expect_pass
}

for library in "${LIBRARIES[@]}"; do
    scenario "pps lists the job, and pevent's event reaches every rank, on $library"
    if needs_program pps && needs_program pevent; then
        start_hosts --pmix "$library"
        use_tool 0 pps
        expect_file said "^Active nspaces: (.*,)?$JOB(,|\$)"
        use_tool 1 pevent --event "$EVENT" --range "$RANGE_SESSION"
        expect_tool_exit 0
        finish_run
        expect_pass
        expect_lines 2 "rank [01] stdout.* event $EVENT from harness\\.[0-9]+\\.node1-tool"
    fi

    scenario "a tool stays through three cycles and outlasts the run, on $library"
    start_hosts --pmix "$library" -reps 3
    mkfifo requests
    on_node 1 "$VISIT" guest <requests >answers 2>&1 &
    guest=$!
    # For reading too, so that a write cannot end this script if the tool has gone.
    exec {requests}<>requests
    for cycle in 1 2 3; do
        await_cycle "$cycle"
        echo >&"$requests"
        wait_until grep -qE " #$cycle\$|returned" answers
        expect_file answers "^found $JOB #$cycle\$"
        use_tool 0 "$VISIT" herald "$EVENT" "$JOB"
    done
    finish_run
    expect_pass
    expect 'the tool to be there still' kill -0 "$guest"
    expect 'no file to be left for tools' rmdir 'attach here'
    exec {requests}>&-
    wait "$guest" || true

    scenario "a tool of another user is refused, and the run goes on, on $library"
    if ((EUID != 0)); then
        skip 'only root can be another user'
    elif needs_program setpriv; then
        start_hosts --pmix "$library"
        # Through a descriptor, since that user may be unable to reach the build tree.
        use_tool 0 setpriv --reuid "$NOBODY" --regid "$NOBODY" --clear-groups \
            /proc/self/fd/9 guest "$(server 0 URI)" </dev/null 9<"$VISIT"
        expect_file said '^init returned -[0-9]+$'
        use_tool 0 "$VISIT" guest "$(server 0 URI)" <<<''
        expect_file said "^found $JOB"
        dismiss_hosts
        expect_output 'a tool of another user was refused'
    fi
done

# In Debian 12 it registers attributes before the library has a table for them.
scenario 'pquery gets an answer, unless it crashes with no server at all'
if needs_program pquery; then
    mkdir 'attach here'
    echo "export PMIX_SYSTEM_TMPDIR=${PWD@Q}" >'attach here/node9.sh'
    use_tool 9 pquery --pid $$ PMIX_QUERY_NAMESPACES
    exit_without_server=$TOOL_EXIT
    start_hosts
    use_tool 1 pquery --pid "$(server 1 PID)" PMIX_QUERY_NAMESPACES
    if ((exit_without_server == DIED_OF_SIGFPE)); then
        expect_tool_exit "$DIED_OF_SIGFPE"
        dismiss_hosts
        expect_json '.upcalls | (.tool_connected // .tool_connected2) == 1 and (.query // 0) == 0'
        skip 'this pquery dies of SIGFPE before it looks for a server'
    else
        expect_file said "$JOB"
        dismiss_hosts
    fi
fi

# Up to 4.2.4 it reads its keys through a NULL pointer.
scenario 'plookup finds a published value, unless it crashes before it asks'
if needs_program plookup; then
    start_hosts
    use_tool 1 plookup visit.card
    if ((TOOL_EXIT == DIED_OF_SIGSEGV)); then
        dismiss_hosts
        expect_output '^servers +PMIx 4\.2\.[0-4]([^0-9]|$)'
        expect_json '.upcalls | .tool_connected == 2 and (.lookup // 0) == 0'
        skip 'this plookup attaches, and dies of SIGSEGV before it sends its lookup'
    else
        expect_tool_exit 0
        expect_file said 'visit\.card'
        dismiss_hosts
        expect_json '.upcalls.lookup == 1'
    fi
fi

scenario 'a rank can run a tool under its own name'
if needs_program pps; then
    # shellcheck disable=SC2016 # for the inner shell
    run_harness -v -N 2 -e sh -- -c 'pps && exec "$0" init finalize' "$SCRIPTED"
    expect_pass
    expect_lines 2 'rank [01] stderr.*Active nspaces: harness\.[0-9]+\.job1'
fi

scenario '--attach leaves files of others alone'
mkdir mine
echo 'echo hello' >mine/node0.sh
expect_refusal 'did not write mine/node0.sh' --attach mine
expect_file mine/node0.sh '^echo hello$'
expect_refusal '--attach mine/node0.sh/below: .*Not a directory' --attach mine/node0.sh/below

done_testing
