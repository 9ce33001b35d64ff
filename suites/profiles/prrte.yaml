# PRRTE's daemon, under prterun or the mpirun of Open MPI 5. docs/hosts.md explains the keys.
# What stands before `changes` is 3.0.0.

name: PRRTE
launcher: prterun
releases: [3.0.0 to 3.0.14, 4.0.0, 4.1.0]
sources:
  - github.com/openpmix/prrte, VERSION, src/runtime/prte_init.c, and pmix_server.c and
    pmix_server_register_fns.c in src/prted/pmix
  - held against conda-forge's 3.0.14 by scripts/check-imitation

habits: sets-up-application

slots:
  client_connected: ok
  client_finalized: ok
  abort: ok
  fence_nb: ok
  direct_modex: ok
  publish: ok
  lookup: ok
  unpublish: ok
  spawn: ok
  connect: ok
  disconnect: ok
  register_events: ok
  deregister_events: ok
  notify_event: ok
  query: ok
  tool_connected: ok
  log: ok
  allocate: refuse(PMIX_ERR_NOT_SUPPORTED)  # without a scheduler
  job_control: ok
  iof_pull: ok
  push_stdin: ok
  group: ok

server:
  PMIX_SERVER_SHARE_TOPOLOGY:
  PMIX_SERVER_ENABLE_MONITORING:
  PMIX_SERVER_TOOL_SUPPORT:
  PMIX_SERVER_SESSION_SUPPORT:
  PMIX_SERVER_GATEWAY:
  PMIX_IOF_LOCAL_OUTPUT: {value: true}
  PMIX_SERVER_SYSTEM_SUPPORT: {value: false}
  PMIX_HOSTNAME_KEEP_FQDN:
  PMIX_SERVER_NSPACE:
  PMIX_SERVER_RANK:

node:
  PMIX_HOSTNAME:
  PMIX_HOSTNAME_ALIASES:
  PMIX_NODEID:
  PMIX_NODE_SIZE:
  PMIX_LOCAL_SIZE:
  PMIX_LOCALLDR:
  PMIX_LOCAL_PEERS:

job:
  PMIX_JOBID:
  PMIX_NPROC_OFFSET:
  PMIX_PERSONALITY:
  PMIX_NODE_MAP:
  PMIX_PROC_MAP:
  PMIX_NUM_NODES:
  PMIX_UNIV_SIZE:
  PMIX_JOB_SIZE:
  PMIX_JOB_NUM_APPS:
  PMIX_MAX_PROCS:
  PMIX_AVAIL_PHYS_MEMORY:
  PMIX_MAPBY:
  PMIX_RANKBY:
  PMIX_BINDTO:
  PMIX_HOSTNAME_KEEP_FQDN:
  PMIX_TMPDIR:
  PMIX_NSDIR:
  PMIX_LOCAL_PROCS:

application:
  PMIX_APPNUM:
  PMIX_APP_SIZE:
  PMIX_APPLDR:
  PMIX_WDIR:
  PMIX_APP_ARGV:

process:
  PMIX_RANK:
  PMIX_LOCALITY_STRING:
  PMIX_PROCDIR: {only: local}
  PMIX_GLOBAL_RANK:
  PMIX_PARENT_ID:
  PMIX_APPNUM:
  PMIX_APP_RANK:
  PMIX_LOCAL_RANK:
  PMIX_NODE_RANK:
  PMIX_NODEID:
  PMIX_REINCARNATION:
  PMIX_HOSTNAME:

changes:
  - releases: 3.0.1 to 3.0.11
    needs-pmix: 4.2.4 on

  - releases: 3.0.12 to 3.0.99
    needs-pmix: 4.2.4 to 5.0.99
    slots: {client_connected: absent, client_connected2: ok}

  - releases: 3.0.14  # the one in which these were seen
    habits: [sets-up-application, awaits-unknown-job, skips-local-groups]

  - releases: 4.0.0 on
    needs-pmix: 6.0.0 on
    slots:
      session_control: refuse(PMIX_ERR_NOT_SUPPORTED)
    job: {PMIX_SESSION_ID: }

  - releases: 4.0.0 to 4.0.99
    job: {PMIX_SERVER_NSPACE: , PMIX_SERVER_RANK: }

  - releases: 4.1.0 on
    needs-pmix: 6.1.0 on
    slots: {client_connected: absent, client_connected2: ok, tool_connected2: ok, log2: ok, monitor: ok}
