#!/usr/bin/env bash
# A crash or a hang names its process and its PMIx call, and only the party at fault.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

scenario 'a crash names the call, in any program and with or without the probe'
plant_fault PMIx_Commit:crash
run_faulty -e "$SCRIPTED" init put finalize
expect_failure 'rank 0 on node 0 was killed by signal 11 \(SIGSEGV\) in PMIx_Commit$'
run_faulty --no-probe -e fence collect-data
expect_failure 'SIGSEGV\) in PMIx_Commit$'

scenario "a crash in the program's own code says which call came before"
run_harness -e "$SCRIPTED" init fence signal=6
expect_failure 'SIGABRT\) after PMIx_Fence$'
run_harness -e "$SCRIPTED" signal=11
expect_failure 'SIGSEGV\) before any PMIx call$'

scenario 'a crash of a tool that stands in for a rank names its call'
plant_fault PMIx_tool_init:crash
run_faulty -e tool identity
expect_failure 'stood in for the rank .*SIGSEGV\) in PMIx_tool_init$'

scenario "a server's crash names its latest upcall, and the calls of its ranks"
run_harness -n 2 --rule 'fence crash' -e "$SCRIPTED" init fence finalize
expect_failure 'node 0: crashed: .* the fence_nb upcall; it was hosting ranks 0-1: ranks 0-1 in PMIx_Fence$'

scenario 'a hang names the call of each rank, and of a server that is stuck'
run_harness --timeout 2 -n 3 -e "$SCRIPTED" init 2:hang fence finalize
expect_failure 'still running: ranks 0-1 in PMIx_Fence, rank 2 after PMIx_Init$'
plant_fault PMIx_server_register_client:hang
run_faulty --timeout 1 --grace 0
expect_failure 'the server of node 0 stuck in PMIx_server_register_client$'

# The server's thread stalls as it hangs up on rank 0, and only then does rank 1 finalize.
stalled_job=(env STALL_AT=harness-node:shutdown LD_PRELOAD=./stall.so "$HARNESS" -n 2 --grace 0)
steps=(-e "$SCRIPTED" init fence 0:finalize 1:await=stalled-once 1:finalize)

scenario 'a server that is stuck gets the blame when PMIx_Finalize gives up on it'
cp "$BUILD/tests/e2e/programs/stall.so" .
run_command "${stalled_job[@]}" --timeout 5 "${steps[@]}"
expect_exit 1
expect_output 'node 0: hang: .*the server of node 0 stuck after the ' \
    'rank 1: exited with status 0, after its PMIx_Finalize had given up on the server'
expect_no_output 'without calling PMIx_Finalize'

scenario 'a rank that finalizes once after two inits is still at fault'
run_harness -e "$SCRIPTED" init init finalize
expect_failure 'without calling PMIx_Finalize'

scenario 'time in which the harness was suspended is no hang'
start_harness -v --timeout 2 -N 2 -e "$SCRIPTED" init warn=ready await=suspended fence finalize
wait_for_output 'ready' 2
signal_run STOP
touch suspended
# The suspension must outlast the timeout.
sleep 3
signal_run CONT
finish_run
expect_pass

done_testing
