#include "node/key_values.h"

#include <dlfcn.h>
#include <pmix_server.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "node/node.h"
#include "util/alloc.h"
#include "util/number.h"
#include "value/attr_pmix.h"
#include "value/names.h"
#include "wire/record.h"

enum { NO_NUMBER = -1 };

static bool has_cut_map;

static int64_t number_of_server(enum host_key key, const struct key_subject *subject)
{
    switch (key) {
    case HOST_AVAIL_PHYS_MEMORY:
        return (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    case HOST_NODEID:
        return subject->node;
    case HOST_SERVER_RANK:
        return node.index;
    case HOST_SESSION_ID:
        return node.session_id;
    /* Programs written for upstream's test hosts take this for the number of ranks, so the session
     * is exactly as large as the main job, and spawned jobs oversubscribe it. */
    case HOST_UNIV_SIZE:
        return node.placement.size + node.absent.ranks;
    case HOST_USERID:
        return geteuid();
    default:
        return NO_NUMBER;
    }
}

/* The last application has the ranks that never run. */
static uint32_t application_size(const struct key_subject *subject)
{
    const struct job_spec *spec = subject->map->spec;

    return subject->app + 1 < spec->app_count
               ? spec->apps[subject->app].size
               : subject->map->size - job_spec_app_leader(spec, subject->app);
}

static int64_t most_processes(enum realm realm, const struct key_subject *subject)
{
    if (realm == REALM_SESSION)
        return number_of_server(HOST_UNIV_SIZE, subject);
    if (realm == REALM_APPLICATION)
        return application_size(subject);
    if (realm != REALM_NODE)
        return subject->map->size;
    return subject->node < node.placement.nodes ? placement_count(&node.placement, subject->node)
                                                : subject->map->on_node[subject->node].count;
}

static int64_t number_of_job(const struct profile_key *key, const struct key_subject *subject)
{
    const struct job_map *map = subject->map;
    const struct job_spec *spec = map->spec;
    const struct rank_set *peers = &map->on_node[subject->node];
    const uint32_t earlier =
        subject->node < spec->earlier.count ? spec->earlier.items[subject->node] : 0;

    switch (key->source) {
    case HOST_APPLDR:
        return job_spec_app_leader(spec, subject->app);
    case HOST_APPNUM:
        return subject->app;
    case HOST_APP_RANK:
        return subject->rank - job_spec_app_leader(spec, subject->app);
    case HOST_APP_SIZE:
        return application_size(subject);
    case HOST_GLOBAL_RANK:
        return spec->offset + subject->rank;
    case HOST_JOB_NUM_APPS:
        return spec->app_count;
    case HOST_JOB_SIZE:
        return map->size;
    case HOST_LOCALLDR:
        return peers->count ? (int64_t)peers->ranks[0] : NO_NUMBER;
    case HOST_LOCAL_RANK:
    case HOST_PACKAGE_RANK:
        return rank_set_position(peers, subject->rank);
    case HOST_LOCAL_SIZE:
        return peers->count;
    case HOST_MAX_PROCS:
        return most_processes(key->realm, subject);
    case HOST_NODE_OVERSUBSCRIBED:
        return earlier + peers->count > most_processes(REALM_NODE, subject);
    case HOST_NODE_RANK:
        return earlier + rank_set_position(peers, subject->rank);
    case HOST_NODE_SIZE:
        return earlier + peers->count;
    case HOST_NPROC_OFFSET:
        return spec->offset;
    case HOST_NUM_NODES:
        return key->realm == REALM_SESSION ? map->session_nodes : map->used_nodes;
    case HOST_RANK:
        return subject->rank;
    case HOST_SPAWNED:
        /* Our own host tells a whole job of it only if it is true. */
        return *spec->parent_nspace                                           ? 1
               : key->realm == REALM_PROCESS || profile_is_set(&node.profile) ? 0
                                                                              : NO_NUMBER;
    default:
        return number_of_server(key->source, subject);
    }
}

/* libpmix has loaded hwloc, which the harness does not link. */
static char *topology_as_xml(void)
{
    typedef int export_fn(void *topology, char **xml, int *size, unsigned long flags);
    export_fn *export =
        __extension__(export_fn *) dlsym(RTLD_DEFAULT, "hwloc_topology_export_xmlbuffer");
    static pmix_topology_t topology;
    static char *xml;
    int size = 0;

    if (!xml && export && PMIx_Load_topology(&topology) == PMIX_SUCCESS)
        export(topology.topology, &xml, &size, 0);
    return xml ? xstrdup(xml) : NULL;
}

/* Ranks are not bound, so each has the node's own processors. An imitated host says so by NULL. */
static char *locality_string(void)
{
    static bool is_known;
    static char *locality;
    pmix_cpuset_t cpuset = {0};

    if (!is_known && !profile_is_set(&node.profile) &&
        PMIx_Get_cpuset(&cpuset, PMIX_CPUBIND_PROCESS) == PMIX_SUCCESS) {
        PMIx_server_generate_locality_string(&cpuset, &locality);
        PMIx_Cpuset_destruct(&cpuset);
    }
    is_known = true;
    return locality ? xstrdup(locality) : NULL;
}

/* The caller frees the text, which may be NULL. */
static char *text_of_server(enum host_key key, const struct key_subject *subject)
{
    switch (key) {
    case HOST_HOSTNAME:
        return node_host_name(node.profile.host_names, subject->node);
    case HOST_HOSTNAME_ALIASES:
        return xasprintf(NODE_ALIAS, subject->node);
    case HOST_LOCALITY_STRING:
        return locality_string();
    case HOST_SERVER_NSPACE:
        return xstrdup(node.server_nspace);
    case HOST_TMPDIR:
        return xstrdup(node.session);
    default:
        return NULL;
    }
}

static char *command_of(const struct app_spec *app)
{
    struct text command = {0};

    for (size_t i = 0; i < app->argv.count; i++)
        text_printf(&command, "%s%s", i ? " " : "", app->argv.items[i]);
    return text_take(&command);
}

static char *working_folder(const struct app_spec *app)
{
    char *folder = *app->folder ? xstrdup(app->folder) : getcwd(NULL, 0);

    return folder ? folder : xstrdup(".");
}

static char *text_of_job(enum host_key key, const struct key_subject *subject)
{
    const struct job_map *map = subject->map;
    const struct app_spec *app = &map->spec->apps[subject->app];

    switch (key) {
    case HOST_ALLOCATED_NODELIST:
        return job_map_node_list(map, true);
    case HOST_ANL_MAP:
        return job_map_anl(map);
    case HOST_APP_ARGV:
        return command_of(app);
    case HOST_JOBID:
    case HOST_NSPACE:
        return xstrdup(map->spec->nspace);
    case HOST_LOCAL_PEERS:
        return map->on_node[subject->node].count ? job_map_peers(map, subject->node) : NULL;
    case HOST_LOCAL_TOPO:
        return topology_as_xml();
    case HOST_NODE_LIST:
    case HOST_NODE_MAP:
        return job_map_node_list(map, false);
    case HOST_NSDIR:
        return xstrdup(subject->job->folder);
    case HOST_PROCDIR:
        return job_rank_folder(subject->job, subject->rank);
    case HOST_PROC_MAP:
        return job_map_ranks_by_node(map);
    case HOST_PSET_NAME:
        return *app->pset ? xstrdup(app->pset) : NULL;
    case HOST_WDIR:
        return working_folder(app);
    default:
        return text_of_server(key, subject);
    }
}

static void add_number(struct info_list *list, const struct profile_key *key, int64_t number)
{
    if (number == NO_NUMBER)
        return;

    pmix_info_t *info = info_append(list);

    key_load(info->key, key->key);
    info_keep_error(
        list, attr_to_value(&(struct attr){.type = key->type, .number = number}, &info->value));
}

static void add_map(struct info_list *list, const struct profile_key *key, const char *input)
{
    char *map = NULL;
    const pmix_status_t status = key->source == HOST_NODE_MAP ? PMIx_generate_regex(input, &map)
                                                              : PMIx_generate_ppn(input, &map);

    info_keep_error(list, status);
    if (status != PMIX_SUCCESS)
        return;
    /* A compressed map has a NUL right after this word. */
    has_cut_map |= key->type == PMIX_STRING && strcmp(map, "blob:") == 0;
    info_add(list, key->key, map, (pmix_data_type_t)key->type);
    free(map);
}

static void add_local_procs(struct info_list *list, const struct profile_key *key,
                            const struct key_subject *subject)
{
    const struct rank_set *ranks = &subject->map->on_node[subject->node];
    pmix_proc_t *procs = xcalloc(ranks->count, sizeof(*procs));

    for (uint32_t i = 0; i < ranks->count; i++)
        procs[i] = job_proc(subject->job, ranks->ranks[i]);
    if (ranks->count)
        info_add(list, key->key, &(pmix_data_array_t){PMIX_PROC, ranks->count, procs},
                 PMIX_DATA_ARRAY);
    free(procs);
}

/* Most releases derive PMIX_PSET_NAMES from the sets defined, which a fixed list would hide. */
static void add_pset_names(struct info_list *list, const struct profile_key *key, char *name)
{
    const bool is_withheld = node.takes_shortcuts && strcmp(name, MAIN_PSET) == 0;

    if (*name && (is_withheld || node.library_version < VERSION_NUMBER(4, 2, 6) ||
                  node.library_version == VERSION_NUMBER(5, 0, 0)))
        info_add(list, key->key, &(pmix_data_array_t){PMIX_STRING, 1, &name}, PMIX_DATA_ARRAY);
}

static void add_structure(struct info_list *list, const struct profile_key *key,
                          const struct key_subject *subject)
{
    const struct job_spec *spec = subject->map->spec;
    const pmix_proc_t parent = proc_of(spec->parent_nspace, spec->parent_rank);

    if (key->source == HOST_LOCAL_PROCS)
        add_local_procs(list, key, subject);
    else if (key->source == HOST_PSET_NAMES)
        add_pset_names(list, key, spec->apps[subject->app].pset);
    else if (*spec->parent_nspace)
        info_add(list, key->key, &parent, PMIX_PROC);
}

static void add_text(struct info_list *list, const struct profile_key *key,
                     const struct key_subject *subject)
{
    char *text =
        subject->map ? text_of_job(key->source, subject) : text_of_server(key->source, subject);

    if (text && (key->source == HOST_NODE_MAP || key->source == HOST_PROC_MAP))
        add_map(list, key, text);
    else if (text || key->source == HOST_LOCALITY_STRING) /* NULL says that a rank is not bound */
        info_add_string(list, key->key, text);
    free(text);
}

void key_value_add(struct info_list *list, const struct profile_key *key,
                   const struct key_subject *subject)
{
    const char *constant =
        key->source == HOST_KEY_COUNT ? key->value : host_keys[key->source].value;
    int64_t number = 0;

    if (key->type == PMIX_UNDEF || (key->is_local && subject->node != node.index))
        return;
    if (constant && key->type == PMIX_STRING)
        info_add_string(list, key->key, constant);
    else if (constant && profile_parse_number(constant, &number))
        add_number(list, key, number);
    else if (integer_type(key->type))
        add_number(list, key,
                   subject->map ? number_of_job(key, subject)
                                : number_of_server(key->source, subject));
    else if (key->type == PMIX_STRING || key->type == PMIX_REGEX)
        add_text(list, key, subject);
    else if (subject->map)
        add_structure(list, key, subject);
}

bool key_values_have_cut_map(void)
{
    const bool was_cut = has_cut_map;

    has_cut_map = false;
    return was_cut;
}
