#!/usr/bin/env bash
# --launcher under a Slurm of two nodes.
CLUSTER=slurm LAUNCHER=srun NODES=2
# shellcheck source=tests/e2e/cluster.bash
. "$(dirname "$0")/cluster.bash"

scenario 'the cancelled jobs leave the queue'
none_listed=(sh -c '! squeue --steps --noheader | grep -q .')
wait_until "${none_listed[@]}"
expect 'no step' "${none_listed[@]}"

scenario 'a command of its own works, with labelled output'
run_harness --launcher 'srun -O --mpi=pmix --label -N {nodes} -n {np}' -n 4 -N 2 -e fence collect-data
expect_pass

scenario 'without its PMIx plugin, srun starts singletons'
run_suites --launcher 'srun --mpi=none -N {nodes} -n {np}' fence
expect_exit 3
expect_output 'starts singletons'

scenario 'ranks that are dealt out in turn are exit 3'
run_harness --launcher 'srun -O --mpi=pmix -m cyclic -N {nodes} -n {np}' -n 4 -N 2 -e fence
expect_exit 3
expect_output 'block of consecutive ranks'

scenario 'a fence that does not wait, under a launcher with no known cure, is exit 3'
printf '#!/bin/sh\nexec srun --mpi=pmix "$@"\n' >site-run
chmod +x site-run
run_suites --launcher './site-run -N {nodes} -n {np}' kv
expect_exit 3
expect_output 'the checks need a fence that waits'

scenario 'an MPI program needs no settings'
if mpicc "$SOURCE/tests/e2e/mpi/allreduce.c" -o allreduce 2>/dev/null; then
    run_harness --launcher srun -n 4 -N 2 -e ./allreduce -- 4
    expect_pass
else
    skip 'there is no mpicc'
fi

check_suites 200
expect_verdict fence/holds-back xfail
expect_output 'ran with SLURM_PMIX_FENCE=ring' '17\.3\.2\): client_connected returned success and never replied' \
    '17\.2\.1\): PMIX_NODE_MAP is a PMIX_STRING'
# No case gets as far as these, and a slot with no upcall is taken to work.
check_profile system 'connect|disconnect|unpublish'

for library in "${LIBRARIES[@]}"; do
    [[ $library == *5.0.8 ]] || continue
    scenario 'on 5.0.8 the recorded profile hangs, as Slurm does'
    run_harness --imitate "$recorded" --pmix "$library" --no-known-defects --timeout 1 -e launch
    expect_failure 'hang: .* in PMIx_Init'
done

done_testing
