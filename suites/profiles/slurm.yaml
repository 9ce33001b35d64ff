# Slurm's slurmstepd, under `srun --mpi=pmix`. docs/hosts.md explains the keys.
# What stands before `changes` is 22.05.

name: Slurm
launcher: srun
releases: [22.05.0 to 22.05.11, 23.02.0 to 23.02.8, 23.11.0 to 23.11.11, 24.05.0 to 24.05.8,
           24.11.0 to 24.11.7, 25.05.0 to 25.05.8, 25.11.0 to 25.11.7, 26.05.0 to 26.05.3]
sources:
  - github.com/SchedMD/slurm, src/plugins/mpi/pmix/pmixp_client.c and pmixp_client_v2.c
  - held against Debian's 22.05.8 by scripts/check-imitation

habits: [ends-job-on-event, hangs-in-listed-fence, awaits-unknown-job]

slots:
  client_connected: hang  # returns success, and never calls back
  client_finalized: inline
  abort: ok
  fence_nb: ok
  direct_modex: ok
  publish: refuse(PMIX_ERR_NOT_SUPPORTED)
  lookup: refuse(PMIX_ERR_NOT_SUPPORTED)
  unpublish: refuse(PMIX_ERR_NOT_SUPPORTED)
  spawn: refuse(PMIX_ERR_NOT_SUPPORTED)
  connect: refuse(PMIX_ERR_NOT_SUPPORTED)
  disconnect: refuse(PMIX_ERR_NOT_SUPPORTED)
  job_control: refuse(PMIX_ERR_NOT_SUPPORTED)

server:
  PMIX_USERID:

job:
  PMIX_SPAWNED:
  PMIX_TMPDIR:
  PMIX_NSDIR:
  PMIX_TDIR_RMCLEAN:
  PMIX_JOBID:
  PMIX_NODEID:
  PMIX_UNIV_SIZE:
  PMIX_JOB_SIZE:
  PMIX_LOCAL_SIZE:
  PMIX_NODE_SIZE:
  PMIX_MAX_PROCS:
  PMIX_LOCAL_TOPO:
  PMIX_NODE_MAP: {type: PMIX_STRING}
  PMIX_PROC_MAP: {type: PMIX_STRING}
  PMIX_ANL_MAP:
  PMIX_LOCAL_PEERS:
  PMIX_LOCALLDR: {type: PMIX_UINT32}

process:
  PMIX_RANK:
  PMIX_APPNUM: {type: PMIX_INT}
  PMIX_APPLDR: {type: PMIX_INT}
  PMIX_GLOBAL_RANK: {type: PMIX_UINT32}
  PMIX_APP_RANK: {type: PMIX_UINT32}
  PMIX_LOCAL_RANK: {only: local}
  PMIX_NODE_RANK: {only: local}
  PMIX_HOSTNAME:
  PMIX_NODEID: {like: PMIX_SERVER_RANK}  # the server's own node, for every rank

changes:
  - source: d23cad68df, 1f93869092
    releases: 23.02.3 on
    built-with: 5.0.0 on
    server: {PMIX_USERID: absent}
    job: {PMIX_USERID: }

  - source: 9153fc92d2, c77fee74ce, e5bdd46f7b, 3d4f494390, acf316ebbe, 7387d03fbb
    releases: 25.05.0 on
    job:
      PMIX_NODEID: absent
      PMIX_APPLDR: {type: PMIX_INT}
      PMIX_APP_ARGV:
      PMIX_APP_MAP_TYPE:
      PMIX_APP_SIZE: {like: PMIX_LOCAL_SIZE}
    process:
      PMIX_APPLDR: absent
      PMIX_APP_RANK: {like: PMIX_LOCAL_RANK, type: PMIX_UINT32, only: local}
      PMIX_NODEID:

  - source: f8516ee316
    releases: 25.05.2 to 25.05.3
    slots: {client_connected: inline}

  - source: fc7a58bb43
    releases: 25.05.4 on
    built-with: 6.0.0 on
    slots: {client_connected: inline}

  - source: 2e961bc6f1
    releases: 25.11.0 on
    job: {PMIX_LOCAL_TOPO: absent}

  - source: fb12bc440b
    releases: 25.11.2 on
    built-with: 5.0.0 on
    slots: {client_connected: inline}

  - source: b8b2e33887
    releases: [25.11.7 to 25.11.99, 26.05.2 on]
    job:
      PMIX_NODE_MAP:
      PMIX_PROC_MAP:
