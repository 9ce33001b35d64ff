/* The job that a shape describes, and all that should be readable of it. */
#include "kv_samples.h"
#include "lib/value.h"
#include "shapes.h"

#include <fnmatch.h>

/* No two realms, nodes or ranks share a value, so that a value from the wrong one shows. */
enum {
    FIRST_APP_SIZE = 3,
    GLOBAL_OFFSET = 100,
    OTHER_JOBS_ON_NODE = 10,
    SESSION_LIMIT = 90000,
    JOB_LIMIT = 80000,
    APP_LIMIT = 70000,
    NODE_LIMIT = 60000,
};

static const char *numbered_hosts(struct client *c, uint32_t count)
{
    struct text hosts = {0};

    for (uint32_t node = 0; node < count; node++)
        text_printf(&hosts, "%snode%04u", node ? "," : "", node);
    return client_adopt(c, text_take(&hosts));
}

static const char *dealt_ranks(struct client *c, uint32_t size, uint32_t nodes)
{
    struct text ranks = {0};

    for (uint32_t node = 0; node < nodes; node++) {
        for (uint32_t rank = node; rank < size; rank += nodes)
            text_printf(&ranks, "%s%u", rank == 0 ? "" : rank == node ? ";" : ",", rank);
    }
    return client_adopt(c, text_take(&ranks));
}

static void place_ranks(struct model *model)
{
    for (uint32_t node = 0; node < model->nodes; node++)
        model->size += model_local_size(model, node);
    model->node_of = client_keep(model->c, model->size * sizeof(*model->node_of));
    for (uint32_t node = 0; node < model->nodes; node++) {
        struct words ranks = words_split(model->peers[node], ',');

        for (size_t i = 0; i < ranks.count; i++) {
            const pmix_rank_t rank = (pmix_rank_t)strtoul(ranks.items[i], NULL, 10);

            model->node_of[rank] = node;
            if (node == model->home)
                model->reader = rank;
        }
        words_free(&ranks);
    }
}

const struct model *model_of(struct client *c, const struct shape *shape)
{
    struct model *model = client_keep(c, sizeof(*model));

    *model = (struct model){.c = c,
                            .shape = shape,
                            .nspace = shape->nspace ? shape->nspace : "shapes.job",
                            .apps = shape->has_one_app ? 1 : 2,
                            .node_list = shape->hosts ? shape->hosts : "west,middle,east",
                            .rank_list = shape->ranks ? shape->ranks : "0,1;2,3,4;5,6"};
    if (shape->nodes)
        model->node_list = numbered_hosts(c, shape->nodes);

    struct words hosts = words_split(model->node_list, ',');

    model->nodes = (uint32_t)hosts.count;
    model->home = shape->is_remote ? model->nodes : model->nodes > HOME_NODE ? HOME_NODE : 0;
    words_add(&hosts, "idle");
    model->hosts = client_adopt_words(c, hosts);
    if (shape->size)
        model->rank_list = dealt_ranks(c, shape->size, model->nodes);
    model->peers = client_adopt_words(c, words_split(model->rank_list, ';'));
    place_ranks(model);
    return model;
}

uint32_t model_count(const struct model *model, enum realm realm)
{
    return realm == APP    ? model->apps
           : realm == NODE ? model->nodes + model->shape->has_idle_node
           : realm == PROC ? model->size
                           : 1;
}

uint32_t model_app_of(const struct model *model, pmix_rank_t rank)
{
    return model->apps > 1 && rank >= FIRST_APP_SIZE;
}

uint32_t model_node_id(const struct model *model, uint32_t node)
{
    return model->shape->first_node_id + node;
}

uint32_t model_local_size(const struct model *model, uint32_t node)
{
    uint32_t count = node < model->nodes;

    for (const char *at = count ? model->peers[node] : ""; *at; at++)
        count += *at == ',';
    return count;
}

const char *model_alias(const struct model *model, uint32_t node)
{
    return client_text(model->c, "alias%u", node);
}

static void add(struct facts *facts, const char *key, pmix_value_t value, enum fact_kind kind)
{
    facts->items = xreallocarray(facts->items, facts->count + 1, sizeof(*facts->items));
    facts->items[facts->count++] = (struct fact){key, value, kind, .is_given = true};
}

static void add_derivable(struct facts *facts, const char *key, pmix_value_t value,
                          enum fact_kind kind, bool is_given)
{
    add(facts, key, value, kind);
    facts->items[facts->count - 1].is_given = is_given;
}

static bool is_wanted(const char *patterns, const char *name)
{
    char pattern[256];

    /* It allocates nothing, since under --memcheck each allocation costs a stack. */
    snprintf(pattern, sizeof(pattern), "@(%s)", patterns);
    return fnmatch(pattern, name, FNM_EXTMATCH) == 0;
}

static void add_own_keys(struct facts *facts, const struct model *model, const char *realm,
                         uint32_t index)
{
    struct client *c = model->c;
    const struct shape *shape = model->shape;
    const char *label = client_text(c, "%s %u", realm, index);

    add(facts, client_text(c, "site.%s", realm),
        STRING_VALUE(client_text(c, "%*s", (int)shape->own_length, label)), OWN);
    for (uint32_t i = 0; i < shape->own_count; i++)
        add(facts, client_text(c, "site.%s.%u", realm, i), U32_VALUE(i + index), OWN);
    for (size_t i = 0; shape->samples && i < kv_sample_count; i++) {
        const struct samples *samples = &kv_samples[i];

        if (is_wanted(shape->samples, samples->name))
            add(facts, client_text(c, "site.%s.%s", realm, samples->name),
                samples->values[(samples->count - 1 + index) % samples->count], OWN);
    }
}

static void add_session(struct facts *facts, const struct model *model)
{
    add(facts, PMIX_UNIV_SIZE, U32_VALUE(SESSION_LIMIT), NATIVE);
    add(facts, PMIX_CLUSTER_ID, STRING_VALUE("cluster"), NATIVE);
    add(facts, PMIX_RM_NAME, STRING_VALUE("harness"), NATIVE);
    if (model->shape->nesting[SESSION] == LOOSE)
        return;
    add(facts, PMIX_MAX_PROCS, U32_VALUE(SESSION_LIMIT), SHARED);
    add_own_keys(facts, model, "session", 0);
}

static void add_job(struct facts *facts, const struct model *model)
{
    add(facts, PMIX_JOB_SIZE, U32_VALUE(model->size), NATIVE);
    add(facts, PMIX_JOBID, STRING_VALUE("1234.5"), NATIVE);
    add(facts, PMIX_JOB_NUM_APPS, U32_VALUE(model->apps), NATIVE);
    add(facts, PMIX_NPROC_OFFSET, RANK_VALUE(GLOBAL_OFFSET), NATIVE);
    add(facts, PMIX_MAX_PROCS, U32_VALUE(JOB_LIMIT), NATIVE);
    add_derivable(facts, PMIX_NUM_NODES, U32_VALUE(model->nodes), NATIVE, false);
    add_own_keys(facts, model, "job", 0);
}

static void add_app(struct facts *facts, const struct model *model, uint32_t app)
{
    const uint32_t first = app ? FIRST_APP_SIZE : 0;
    const uint32_t end = app + 1 < model->apps ? FIRST_APP_SIZE : model->size;

    add(facts, PMIX_APP_SIZE, U32_VALUE(end - first), NATIVE);
    add(facts, PMIX_APPLDR, RANK_VALUE(first), NATIVE);
    add(facts, PMIX_APP_ARGV, STRING_VALUE(client_text(model->c, "app%u -v", app)), NATIVE);
    if (model->shape->nesting[APP] == LOOSE)
        return;
    add(facts, PMIX_MAX_PROCS, U32_VALUE(APP_LIMIT + app), SHARED);
    add_own_keys(facts, model, "app", app);
}

static void add_node(struct facts *facts, const struct model *model, uint32_t node)
{
    const enum node_naming naming = model->shape->node_naming;
    const bool is_given = naming != NODE_NONE;
    const uint32_t count = model_local_size(model, node);

    if (count) {
        const char *peers = model->peers[node];

        add_derivable(facts, PMIX_LOCAL_SIZE, U32_VALUE(count), NATIVE, is_given);
        add_derivable(facts, PMIX_LOCAL_PEERS, STRING_VALUE(peers), NATIVE, is_given);
        add_derivable(facts, PMIX_LOCALLDR, RANK_VALUE((pmix_rank_t)strtoul(peers, NULL, 10)),
                      NATIVE, is_given);
    }
    if (!is_given)
        return;
    add(facts, PMIX_NODE_SIZE, U32_VALUE(count + OTHER_JOBS_ON_NODE), NATIVE);
    add(facts, PMIX_AVAIL_PHYS_MEMORY, U64_VALUE((UINT64_C(1) << 40) + node), NATIVE);
    if (naming != NODE_ID && naming != NODE_NAME) {
        add_derivable(facts, PMIX_HOSTNAME, STRING_VALUE(model->hosts[node]), LOCATION, false);
        add_derivable(facts, PMIX_NODEID, U32_VALUE(model_node_id(model, node)), LOCATION, false);
    }
    if (model->shape->nesting[NODE] == LOOSE)
        return;
    add(facts, PMIX_MAX_PROCS, U32_VALUE(NODE_LIMIT + node), SHARED);
    add_own_keys(facts, model, "node", node);
}

static void add_proc(struct facts *facts, const struct model *model, pmix_rank_t rank)
{
    const enum described described = model->shape->described;
    const bool has_array = described != PROCS_NONE && (described != PROCS_FIRST || rank == 0) &&
                           (described != PROCS_EVEN || rank % 2 == 0);
    const bool is_full = has_array && described != PROCS_BARE;
    const uint32_t node = model->node_of[rank];
    const uint32_t app = model_app_of(model, rank);
    uint32_t local = 0;

    for (pmix_rank_t lower = 0; lower < rank; lower++)
        local += model->node_of[lower] == node;
    if (has_array)
        add(facts, PMIX_APPNUM, U32_VALUE(app), NATIVE);
    add_derivable(facts, PMIX_LOCAL_RANK, U16_VALUE(local), NATIVE, is_full);
    add_derivable(facts, PMIX_NODE_RANK, U16_VALUE(local + (is_full ? OTHER_JOBS_ON_NODE : 0)),
                  NATIVE, is_full);
    /* The alias is as right a name as the other. */
    if (!model->shape->goes_by_alias || node != model->home)
        add_derivable(facts, PMIX_HOSTNAME, STRING_VALUE(model->hosts[node]), LOCATION, false);
    add_derivable(facts, PMIX_NODEID, U32_VALUE(model_node_id(model, node)), LOCATION, is_full);
    if (!is_full)
        return;
    add(facts, PMIX_APP_RANK, RANK_VALUE(rank - app * FIRST_APP_SIZE), NATIVE);
    add(facts, PMIX_GLOBAL_RANK, RANK_VALUE(GLOBAL_OFFSET + rank), NATIVE);
    add(facts, PMIX_REINCARNATION, U32_VALUE(rank % 3), NATIVE);
    add(facts, PMIX_SPAWNED, BOOL_VALUE(true), NATIVE);
    add_own_keys(facts, model, "proc", rank);
}

struct facts model_facts(const struct model *model, enum realm realm, uint32_t index)
{
    struct facts facts = {0};

    if (realm == SESSION)
        add_session(&facts, model);
    else if (realm == JOB)
        add_job(&facts, model);
    else if (realm == APP)
        add_app(&facts, model, index);
    else if (realm == NODE)
        add_node(&facts, model, index);
    else
        add_proc(&facts, model, index);
    return facts;
}
