/* The attributes that a host can give its server and its jobs, as a host profile names them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A row has the name without `PMIX_`, the Standard's type, and the value, or NULL for one that the
 * node works out. */
/* clang-format off */
#define HOST_KEYS(X) \
    X(ALLOCATED_NODELIST, STRING, NULL) \
    X(ANL_MAP, STRING, NULL) \
    X(APPLDR, PROC_RANK, NULL) \
    X(APPNUM, UINT32, NULL) \
    X(APP_ARGV, STRING, NULL) \
    X(APP_MAP_TYPE, STRING, "block") \
    X(APP_RANK, PROC_RANK, NULL) \
    X(APP_SIZE, UINT32, NULL) \
    X(AVAIL_PHYS_MEMORY, UINT64, NULL) \
    X(BINDTO, STRING, "NONE") \
    X(GLOBAL_RANK, PROC_RANK, NULL) \
    X(HOSTNAME, STRING, NULL) \
    X(HOSTNAME_ALIASES, STRING, NULL) \
    X(HOSTNAME_KEEP_FQDN, BOOL, "false") \
    X(IOF_LOCAL_OUTPUT, BOOL, "false") \
    X(JOBID, STRING, NULL) \
    X(JOB_NUM_APPS, UINT32, NULL) \
    X(JOB_SIZE, UINT32, NULL) \
    X(LOCALITY_STRING, STRING, NULL) \
    X(LOCALLDR, PROC_RANK, NULL) \
    X(LOCAL_PEERS, STRING, NULL) \
    X(LOCAL_PROCS, DATA_ARRAY, NULL) \
    X(LOCAL_RANK, UINT16, NULL) \
    X(LOCAL_SIZE, UINT32, NULL) \
    X(LOCAL_TOPO, STRING, NULL) \
    X(MAPBY, STRING, "BYSLOT") \
    X(MAX_PROCS, UINT32, NULL) \
    X(NODEID, UINT32, NULL) \
    X(NODE_LIST, STRING, NULL) \
    X(NODE_MAP, REGEX, NULL) \
    X(NODE_OVERSUBSCRIBED, BOOL, NULL) \
    X(NODE_RANK, UINT16, NULL) \
    X(NODE_SIZE, UINT32, NULL) \
    X(NPROC_OFFSET, PROC_RANK, NULL) \
    X(NSDIR, STRING, NULL) \
    X(NSPACE, STRING, NULL) \
    X(NUM_NODES, UINT32, NULL) \
    X(PACKAGE_RANK, UINT16, NULL) \
    X(PARENT_ID, PROC, NULL) \
    X(PERSONALITY, STRING, "prte") \
    X(PROCDIR, STRING, NULL) \
    X(PROC_MAP, REGEX, NULL) \
    X(PSET_NAME, STRING, NULL) \
    X(PSET_NAMES, DATA_ARRAY, NULL) \
    X(RANK, PROC_RANK, NULL) \
    X(RANKBY, STRING, "SLOT") \
    X(REINCARNATION, UINT32, "0") \
    X(RM_NAME, STRING, PACKAGE_NAME) \
    X(RM_VERSION, STRING, PACKAGE_VERSION) \
    X(SERVER_ENABLE_MONITORING, BOOL, "true") \
    X(SERVER_GATEWAY, BOOL, "true") \
    X(SERVER_NSPACE, STRING, NULL) \
    X(SERVER_RANK, PROC_RANK, NULL) \
    X(SERVER_SCHEDULER, BOOL, "true") \
    X(SERVER_SESSION_SUPPORT, BOOL, "true") \
    X(SERVER_SHARE_TOPOLOGY, BOOL, "true") \
    X(SERVER_SYSTEM_SUPPORT, BOOL, "true") \
    X(SERVER_TOOL_SUPPORT, BOOL, "true") \
    X(SESSION_ID, UINT32, NULL) \
    X(SPAWNED, BOOL, NULL) \
    X(TDIR_RMCLEAN, BOOL, "true") \
    X(TMPDIR, STRING, NULL) \
    X(UNIV_SIZE, UINT32, NULL) \
    X(USERID, UINT32, NULL) \
    X(WDIR, STRING, NULL)
/* clang-format on */

/* The PMIX_HOSTNAME_ALIASES of the node with that number */
#define NODE_ALIAS "alias%u"

#define HOST_KEY_ENUMERATOR(name, type, value) HOST_##name,
enum host_key { HOST_KEYS(HOST_KEY_ENUMERATOR) HOST_KEY_COUNT };

struct host_key_facts {
    const char *name; /* PMIX_JOB_SIZE */
    const char *key;  /* pmix.job.size */
    uint32_t type;
    const char *value;
};

extern const struct host_key_facts host_keys[HOST_KEY_COUNT];

/* Takes either the name or the key. HOST_KEY_COUNT if it is neither. */
enum host_key host_key_find(const char *text);

/* The types that a profile can name, such as PMIX_UINT32. */
bool host_type_from_name(const char *name, uint32_t *type);

/* NULL for any other type. */
const char *host_type_name(uint32_t type);

/* Each name in turn; NULL past the last. */
const char *host_key_name_at(size_t index);
const char *host_type_name_at(size_t index);
