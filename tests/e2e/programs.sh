#!/usr/bin/env bash
# Ranks that are tools, and jobs of several programs.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

for library in "${LIBRARIES[@]}"; do
    scenario "a rank may be a tool, on $library"
    run_harness --pmix "$library" -n 2 -N 2 -reps 2 -e "$SCRIPTED" tool-init tool-finalize
    expect_pass
done

scenario 'that holds without the probe too'
run_harness --no-probe -n 2 -e "$SCRIPTED" tool-init tool-finalize
expect_pass

scenario 'a tool must finalize'
run_harness -e "$SCRIPTED" tool-init
expect_failure 'without calling PMIx_tool_finalize'

scenario 'each program is an application of the one job'
run_harness -v -N 2 -e "$SCRIPTED" init application put fence=collect get=2 finalize \
    : -n 2 -e "$SCRIPTED" -- init application put fence=collect get=0 print=second finalize
expect_pass
expect_output 'rank 0 is of application 0' 'rank 1 is of application 1' 'rank 2 is of application 1'
expect_lines 2 'stdout\] second'
expect_json '.job.ranks == 3'

scenario 'a failure of a later program fails the job'
run_harness -n 2 -e "$SCRIPTED" init finalize : -e "$SCRIPTED" exit=5
expect_failure 'rank 2 .*status 5'

scenario 'any other colon is an argument'
# shellcheck disable=SC2016 # for the inner shell
run_harness -v -e sh -- -c 'echo "$@" && exec "$0" init finalize' "$SCRIPTED" a : -n 2 b :
expect_pass
expect_output 'a : -n 2 b :$'

scenario 'mistakes are refused'
expect_refusal 'cannot run nowhere' -e fence : -e nowhere
expect_refusal 'at most 16384 ranks' -n 16384 -e fence : -e fence
expect_refusal 'several programs is for the harness' --launcher srun -e fence : -e fence

done_testing
