# Flux's job shell with the flux-pmix plugin, under `flux run -o pmi=pmix`. docs/hosts.md explains
# the keys.

name: Flux
launcher: flux
sources:
  - github.com/flux-framework/flux-pmix, main.c and dmodex.c in src/shell/plugins, after 0.7.0
  - read, and never held against a running Flux

slots:
  abort: ok
  fence_nb: ok
  direct_modex: error(-48)  # PMIX_ERR_NOT_IMPLEMENTED, which newer headers lack
  log: ok

server:
  PMIX_SERVER_RANK:

node:
  PMIX_HOSTNAME:
  PMIX_NODEID:
  PMIX_HOSTNAME_ALIASES: {only: local}
  PMIX_LOCAL_PEERS:
  PMIX_LOCAL_SIZE:
  PMIX_LOCALLDR:
  PMIX_LOCAL_PROCS:
  PMIX_NODE_OVERSUBSCRIBED:

job:
  PMIX_JOBID:
  PMIX_WDIR:
  PMIX_LOCAL_PEERS:
  PMIX_NUM_NODES:
  PMIX_NODE_LIST:
  PMIX_NODE_MAP: {type: PMIX_STRING}
  PMIX_PROC_MAP: {type: PMIX_STRING}
  PMIX_ANL_MAP:
  PMIX_TDIR_RMCLEAN:
  PMIX_JOB_NUM_APPS:
  PMIX_TMPDIR:
  PMIX_LOCAL_SIZE:
  PMIX_SESSION_ID: {value: 4294967295}  # no session
  PMIX_UNIV_SIZE:
  PMIX_JOB_SIZE:
  PMIX_APPNUM:

process:
  PMIX_RANK:
  PMIX_GLOBAL_RANK:
  PMIX_APP_RANK:
  PMIX_NODEID:
  PMIX_LOCAL_RANK:
  PMIX_NODE_RANK:
  PMIX_HOSTNAME:
  PMIX_SPAWNED:
  PMIX_REINCARNATION:
