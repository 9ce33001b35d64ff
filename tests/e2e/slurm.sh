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
run_harness --launcher 'srun --mpi=pmix --label -N {nodes} -n {np}' -n 4 -N 2 -e fence collect-data
expect_pass

scenario 'without its PMIx plugin, srun starts singletons'
run_suites --launcher 'srun --mpi=none -N {nodes} -n {np}' fence
expect_exit 3
expect_output 'starts singletons'

scenario 'ranks that are dealt out in turn are exit 3'
run_harness --launcher 'srun --mpi=pmix -m cyclic -N {nodes} -n {np}' -n 4 -N 2 -e fence
expect_exit 3
expect_output 'block of consecutive ranks'

check_suites 100
done_testing
