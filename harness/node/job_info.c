#include "node/job_info.h"

#include <pmix_server.h>
#include <string.h>

#include "node/key_values.h"
#include "node/node.h"
#include "util/alloc.h"
#include "value/attr_pmix.h"
#include "wire/spawn_directives.h"

static bool is_session_id(const struct profile_key *key)
{
    return key->realm == REALM_JOB && strcmp(key->key, PMIX_SESSION_ID) == 0;
}

static void add_keys(struct info_list *list, enum realm realm, const struct key_subject *subject)
{
    for (uint32_t i = 0; i < node.profile.key_count; i++) {
        if (node.profile.keys[i].realm == realm && !is_session_id(&node.profile.keys[i]))
            key_value_add(list, &node.profile.keys[i], subject);
    }
}

static void add_array(struct info_list *list, enum realm realm, const struct key_subject *subject)
{
    static const char *const array_keys[REALM_COUNT] = {[REALM_SESSION] = PMIX_SESSION_INFO_ARRAY,
                                                        [REALM_APPLICATION] = PMIX_APP_INFO_ARRAY,
                                                        [REALM_NODE] = PMIX_NODE_INFO_ARRAY,
                                                        [REALM_PROCESS] = PMIX_PROC_INFO_ARRAY};
    struct info_list entry = {0};

    add_keys(&entry, realm, subject);
    if (entry.count)
        info_add_list(list, array_keys[realm], &entry);
}

static void add_realm(struct info_list *list, enum realm realm, struct key_subject subject)
{
    static bool has_described_session;
    const struct job_map *map = subject.map;

    switch (realm) {
    case REALM_SESSION:
        /* Only the first job carries the session array: the library keeps every copy, and from 5.0
         * aborts once they outgrow a job's shared memory. */
        if (!has_described_session)
            add_array(list, realm, &subject);
        has_described_session = true;
        break;
    case REALM_JOB:
        add_keys(list, realm, &subject);
        break;
    case REALM_APPLICATION:
        for (subject.app = 0; subject.app < map->spec->app_count; subject.app++)
            add_array(list, realm, &subject);
        break;
    case REALM_NODE:
        for (subject.node = 0; subject.node < map->session_nodes; subject.node++) {
            if (map->on_node[subject.node].count)
                add_array(list, realm, &subject);
        }
        break;
    case REALM_PROCESS:
        for (subject.rank = 0; subject.rank < map->size; subject.rank++) {
            subject.node = map->node_of[subject.rank];
            subject.app = job_spec_app_of(map->spec, subject.rank);
            add_array(list, realm, &subject);
        }
        break;
    default:
        break;
    }
}

/* Adds the realms in the order of their first keys, each only if it is `wanted`. */
static void add_realms(struct info_list *list, const struct key_subject *subject, uint32_t wanted)
{
    for (uint32_t i = 0; i < node.profile.key_count; i++) {
        const enum realm realm = node.profile.keys[i].realm;

        if (wanted & 1U << realm)
            add_realm(list, realm, *subject);
        wanted &= ~(1U << realm);
    }
}

static void add_model(struct info_list *list, const struct job_spec *spec)
{
    if (spec->model)
        info_add_string(list, PMIX_PROGRAMMING_MODEL, "ompi");
}

static void add_debug_data(struct info_list *list, const struct job_spec *spec)
{
    static const char *const keys[] = {SPAWN_DEBUG_DATA};

    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const struct attr *given = attrs_find(&spec->directives, keys[i]);
        const bool is_flag = given && (given->type == PMIX_BOOL || given->type == PMIX_UNDEF);

        /* Some releases stop if the key is there at all. */
        if (is_flag && attrs_flag(&spec->directives, keys[i]))
            info_add_bool(list, keys[i], true);
        else if (given && !is_flag)
            info_add_attrs(list, &(struct attrs){(struct attr *)given, 1});
    }
}

/* The library does not look for session or process data inside a job array. */
static void add_with_job_array(struct info_list *list, const struct key_subject *subject)
{
    struct info_list array = {0};

    add_realms(list, subject, 1U << REALM_SESSION);
    add_realms(&array, subject, 1U << REALM_JOB | 1U << REALM_APPLICATION | 1U << REALM_NODE);
    add_model(&array, subject->map->spec);
    info_add_list(list, PMIX_JOB_INFO_ARRAY, &array);
    add_realms(list, subject, 1U << REALM_PROCESS);
}

struct info_list job_info(const struct job *job)
{
    struct job_map map = job_map_create(&job->spec);
    const struct key_subject subject = {.job = job,
                                        .map = &map,
                                        .node = node.index,
                                        .rank = job->local.count ? *job->local.ranks : 0};
    struct info_list list = {0};

    /* It ties the job to its session, so it comes first and is in no array. */
    for (uint32_t i = 0; i < node.profile.key_count; i++) {
        if (is_session_id(&node.profile.keys[i]))
            key_value_add(&list, &node.profile.keys[i], &subject);
    }
    if (job->spec.arrays || node_has_habit(HABIT_USES_JOB_ARRAY)) {
        add_with_job_array(&list, &subject);
    } else {
        add_realms(&list, &subject, UINT32_MAX);
        add_model(&list, &job->spec);
    }
    add_debug_data(&list, &job->spec);
    job_map_free(&map);
    return list;
}

void job_info_add_maps(struct info_list *list, const struct job_spec *spec)
{
    static const struct profile_key maps[] = {
        {.key = PMIX_NODE_MAP, .type = PMIX_REGEX, .source = HOST_NODE_MAP},
        {.key = PMIX_PROC_MAP, .type = PMIX_REGEX, .source = HOST_PROC_MAP}};
    struct job_map map = job_map_create(spec);

    for (size_t i = 0; i < COUNT_OF(maps); i++)
        key_value_add(list, &maps[i], &(struct key_subject){.map = &map});
    job_map_free(&map);
}

void server_info_add(struct info_list *list)
{
    add_keys(list, REALM_SERVER, &(struct key_subject){.node = node.index});
}
