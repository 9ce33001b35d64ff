#!/usr/bin/env bash
# A hang ends at the deadline, with a report of who waits for what.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

# Every scenario waits this long, and its ranks must reach their places well within it.
limit=(--timeout 3s)

scenario 'a rank that never joins a fence'
run_harness "${limit[@]}" -n 4 -N 2 -e "$SCRIPTED" init 3:warn=stuck 3:hang fence finalize
expect_failure 'cycle 1: hang: timed out after 3s with ranks 0-3 still running' \
    'in PMIx_Fence over ranks 0-3: ranks 0-2, waiting for rank 3' \
    'collective: fence over ranks 0-3: the host has node 0 and waits for node 1' \
    'pending upcall on node 0: fence_nb\('
expect_verdict scripted timeout

scenario 'ranks that hang before init, in a get and after finalize'
run_harness "${limit[@]}" -N 4 -e "$SCRIPTED" 1:hang init 0:get=1 finalize 2:hang
expect_failure 'cycle 1: hang: .* with ranks 0-2 still running' \
    'rank 0: still running, connected' 'rank 1: still running, not connected yet' \
    'rank 2: still running, after calling PMIx_Finalize' 'rank 3: exited with status 0' \
    'node 0 waits for rank 1 to commit' 'pending upcall on node 0 for rank 1: direct_modex\('

scenario 'a hang in a check names the check'
run_harness "${limit[@]}" -n 3 -e "$VERDICTS" passes hangs
expect_failure 'ranks 0-1: still running, at a barrier in check verdicts/hangs' \
    'rank 2: still running, in check verdicts/hangs'
expect_verdict verdicts/passes pass
expect_verdict verdicts/hangs timeout

scenario 'a hang rule hangs the upcall that it counts to, on its node'
run_harness "${limit[@]}" -N 2 --rule 'fence node=1 2*ok -> hang' -reps 5 \
    -e "$SCRIPTED" init fence finalize
expect_failure 'cycle 3: hang: ' \
    "pending upcall on node 1: fence_nb\(.* rule 'fence node=1 2\*ok -> hang': hang"
expect_json '.rules[0].fired == 1 and .cycles.passed == 2'

scenario 'a hold outlasts the release of another name'
run_harness "${limit[@]}" --rule 'fence hold(gate)' -e "$SCRIPTED" init release=door fence finalize
expect_failure 'cycle 1: hang: ' 'pending upcall on node 0: fence_nb\(.*: hold\(gate\)'

scenario 'a node that freezes'
# shellcheck disable=SC2016 # for the rank's shell
run_harness "${limit[@]}" --grace 100ms -N 2 -e sh -- -c \
    '[ "$PMIX_RANK" != 1 ] || kill -STOP "$PPID"; exec "$0" init fence finalize' "$SCRIPTED"
expect_failure 'cycle 1: hang: timed out after 3s'

done_testing
