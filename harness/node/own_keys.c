#include "node/own_keys.h"

#include "node/node.h"
#include "util/alloc.h"

enum { END = HOST_KEY_COUNT, MOST_KEYS = 16 };

static const struct {
    enum realm realm;
    bool is_local;
    uint32_t keys[MOST_KEYS];
} parts[] = {
    /* With local output, the server would print the output that we deliver, on streams that only a
     * gateway sets up. */
    {REALM_SERVER,
     false,
     {HOST_NODEID, HOST_SERVER_NSPACE, HOST_SERVER_RANK, HOST_SERVER_TOOL_SUPPORT,
      HOST_IOF_LOCAL_OUTPUT, END}},
    {REALM_SESSION,
     false,
     {HOST_SESSION_ID, HOST_UNIV_SIZE, HOST_MAX_PROCS, HOST_NUM_NODES, HOST_ALLOCATED_NODELIST,
      HOST_TMPDIR, HOST_TDIR_RMCLEAN, HOST_RM_NAME, HOST_RM_VERSION, END}},
    /* The Standard makes the parent process-level data, but some programs read it from the job. */
    {REALM_JOB,
     false,
     {HOST_SESSION_ID, HOST_NSPACE, HOST_JOBID, HOST_JOB_SIZE, HOST_MAX_PROCS, HOST_JOB_NUM_APPS,
      HOST_NUM_NODES, HOST_NPROC_OFFSET, HOST_SERVER_NSPACE, HOST_SERVER_RANK, HOST_NSDIR,
      HOST_SPAWNED, HOST_PARENT_ID, HOST_NODE_MAP, HOST_PROC_MAP, END}},
    {REALM_APPLICATION,
     false,
     {HOST_APPNUM, HOST_APP_SIZE, HOST_MAX_PROCS, HOST_APPLDR, HOST_WDIR, HOST_APP_ARGV,
      HOST_PSET_NAME, END}},
    {REALM_NODE,
     false,
     {HOST_HOSTNAME, HOST_NODEID, HOST_NODE_SIZE, HOST_MAX_PROCS, HOST_LOCAL_SIZE, HOST_LOCALLDR,
      HOST_LOCAL_PEERS, HOST_HOSTNAME_ALIASES, HOST_NODE_OVERSUBSCRIBED, END}},
    {REALM_NODE, true, {HOST_LOCAL_PROCS, END}},
    {REALM_PROCESS,
     false,
     {HOST_RANK, HOST_NSPACE, HOST_SESSION_ID, HOST_APPNUM, HOST_APP_RANK, HOST_GLOBAL_RANK,
      HOST_LOCAL_RANK, HOST_NODE_RANK, HOST_NODEID, HOST_REINCARNATION, HOST_SPAWNED,
      HOST_PARENT_ID, HOST_PSET_NAMES, HOST_PACKAGE_RANK, HOST_LOCALITY_STRING, END}},
    {REALM_PROCESS, true, {HOST_PROCDIR, END}},
};

static void add(struct host_profile *profile, enum realm realm, enum host_key key, bool is_local)
{
    profile_set_key(profile, &(struct profile_key){.realm = realm,
                                                   .key = (char *)host_keys[key].key,
                                                   .type = host_keys[key].type,
                                                   .source = key,
                                                   .is_local = is_local});
}

void own_keys_add(struct host_profile *profile)
{
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        for (const uint32_t *key = parts[i].keys; *key != END; key++)
            add(profile, parts[i].realm, (enum host_key) * key, parts[i].is_local);
    }
    /* From 5.0 on, every client would otherwise discover the hardware again. */
    if (node.takes_shortcuts)
        add(profile, REALM_SERVER, HOST_SERVER_SHARE_TOPOLOGY, false);
}
