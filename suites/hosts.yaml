# Whether jobs start under the hosts that sites run. With --imitate, each case runs under that host
# alone, and the first decides whether the other suites run at all.

defaults:
  client: launch
  imitate: [slurm@22.05, slurm@25.11.2, slurm@26.05.2, prrte, flux, minimal]
  ranks-per-node: [2, 1]
  timeout: 30s
  scored: false

cases:
  - check: start
  - check: open-mpi
  - check: mpich
  - {name: open-mpi-2k, check: open-mpi, job-ranks: 2048}
  - {name: mpich-2k, check: mpich, job-ranks: 2048}
  - {name: open-mpi-16k, check: open-mpi, job-ranks: 16384, ranks-per-node: 2}
