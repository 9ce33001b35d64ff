# A host that gives only what the Standard requires. docs/hosts.md explains the keys.

name: a minimal host
sources:
  - the required attributes of PMIx_server_register_nspace, in the PMIx Standard 5.0, 17.2.3

# The Standard requires no slot. Without this one, no job could span nodes.
slots:
  fence_nb: ok

job:
  PMIX_UNIV_SIZE:
  PMIX_SESSION_ID:
  PMIX_SERVER_NSPACE:
  PMIX_SERVER_RANK:
  PMIX_NSPACE:
  PMIX_JOBID:
  PMIX_JOB_SIZE:
  PMIX_MAX_PROCS:
  PMIX_NODE_MAP:
  PMIX_PROC_MAP:

application:
  PMIX_APPNUM:
  PMIX_APP_SIZE:
  PMIX_MAX_PROCS:
  PMIX_APPLDR:
  PMIX_WDIR:
  PMIX_APP_ARGV:

node:
  PMIX_NODEID:
  PMIX_HOSTNAME:
  PMIX_HOSTNAME_ALIASES:
  PMIX_LOCAL_SIZE:
  PMIX_NODE_SIZE:
  PMIX_LOCALLDR:
  PMIX_LOCAL_PEERS:
  PMIX_NODE_OVERSUBSCRIBED:
  PMIX_TMPDIR: {only: local}
  PMIX_NSDIR: {only: local}
  PMIX_LOCAL_PROCS: {only: local}

process:
  PMIX_RANK:
  PMIX_APPNUM:
  PMIX_APP_RANK:
  PMIX_GLOBAL_RANK:
  PMIX_LOCAL_RANK:
  PMIX_NODE_RANK:
  PMIX_NODEID:
  PMIX_REINCARNATION:
  PMIX_SPAWNED:
  PMIX_LOCALITY_STRING: {only: local}
  PMIX_PROCDIR: {only: local}
  PMIX_PACKAGE_RANK: {only: local}
