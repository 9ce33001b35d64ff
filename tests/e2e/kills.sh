#!/usr/bin/env bash
# A node, a worker or the controller is killed outright, at each point of its life.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

FIRST_POINT=event_base_new_with_config
NODE_POINTS=(PMIx_server_init PMIx_server_setup_application PMIx_server_register_client
    PMIx_server_setup_fork PMIx_server_deregister_nspace PMIx_server_finalize)
job=(--out out -n 4 -N 2 -reps 2 --timeout 1h -e "$SCRIPTED" init fence finalize)

# start_stalled PROGRAM:POINT ARGUMENT..., with `--out out`: returns once a process is held there.
start_stalled() {
    RESULTS=$PWD/out
    start_command env STALL_AT="$1" LD_PRELOAD="$BUILD/tests/e2e/programs/stall.so" \
        "$HARNESS" "${@:2}"
    wait_until test -L stalled
}

# Nobody is left to wait for the others, so they end in their own time.
finish_without_controller() {
    await_exit
    wait_until no_process_is_left
    require_nothing_left
    expect_exit 137
    expect_json '.status == "running" and .exit_code == null'
}

parent_of() {
    sed -n 's/^PPid:\t//p' "/proc/$1/status"
}

for point in "${NODE_POINTS[@]}"; do
    scenario "a node is killed in $point"
    start_stalled "harness-node:$point" "${job[@]}"
    kill -KILL "$(readlink stalled)"
    finish_run
    expect_failure 'node [01].* crashed: it .*SIGKILL'
done

scenario "a node that is killed before any has spoken is the harness's trouble"
start_stalled "harness-node:$FIRST_POINT" --out out
kill -KILL "$(readlink stalled)"
finish_run
expect_exit 3
expect_output 'node 0.* crashed: it .*SIGKILL'

for point in "$FIRST_POINT" "${NODE_POINTS[@]}"; do
    scenario "the controller is killed while a node is in $point"
    start_stalled "harness-node:$point" "${job[@]}"
    signal_run KILL
    rm stalled
    finish_without_controller
done

for point in "$FIRST_POINT" event_base_free; do
    scenario "the controller is killed in $point"
    start_stalled "harness:$point" "${job[@]}"
    signal_run KILL
    finish_without_controller
done

scenario 'a node is killed while its ranks are in a fence'
# shellcheck disable=SC2016 # for the rank's shell
start_harness -N 2 -v --timeout 1h -e sh -- -c \
    'echo $PPID >"node-$PMIX_RANK" && exec "$0" init print=ready 0:hang fence' "$SCRIPTED"
wait_for_output '] ready$' 2
kill -KILL "$(<node-1)"
finish_run
expect_failure 'node 1.* crashed: it .*SIGKILL.*hosting rank 1'

scenario "a server that is already failing, but dies after the job's last rank, is not overlooked"
# shellcheck disable=SC2016 # for the rank's shell
start_stalled harness-node:shutdown --out out -n 1 --timeout 1h --grace 1h \
    -e sh -- -c 'echo $$ >rank && "$0" init finalize && exec sleep 1h' "$SCRIPTED"
kill -KILL "$(<rank)"
wait_until test ! -e "/proc/$(<rank)"
kill -KILL "$(readlink stalled)"
finish_run
expect_failure 'node 0.* crashed: it .*SIGKILL'
expect_output 'rank 0.* killed by signal .*SIGKILL'

scenario "a case's worker is killed, and the other cases go on"
start_stalled harness-node:PMIx_server_setup_fork run --out out -j 1 init/identity fence/wildcard
kill -KILL "$(parent_of "$(readlink stalled)")"
finish_run
expect_exit 3
expect_verdict init/identity error
expect_verdict fence/wildcard pass
expect_output SIGKILL

scenario 'the controller of a suite is killed'
start_stalled harness-node:PMIx_server_setup_fork run --out out init
signal_run KILL
finish_without_controller

done_testing
