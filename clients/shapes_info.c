/* Turns the model of a job into the array that registers it, as the shape says. */
#include "lib/expect.h"
#include "shapes.h"

/* Adds the given facts whose positions are `first`, `first + stride` and so on. */
static void add_some_facts(struct info_list *list, const struct model *model, enum realm realm,
                           uint32_t index, size_t first, size_t stride)
{
    const struct facts facts = model_facts(model, realm, index);

    for (size_t i = first; i < facts.count; i += stride) {
        if (!facts.items[i].is_given)
            continue;

        pmix_info_t *item = info_append(list);

        key_load(item->key, facts.items[i].key);
        info_keep_error(list, PMIx_Value_xfer(&item->value, &facts.items[i].value));
    }
    free(facts.items);
}

static void add_facts(struct info_list *list, const struct model *model, enum realm realm,
                      uint32_t index)
{
    add_some_facts(list, model, realm, index, 0, 1);
}

static void add_map(struct info_list *list, const struct model *model, const char *key,
                    pmix_status_t (*generate)(const char *, char **), const char *input)
{
    const enum map_form form = model->shape->maps;
    char *map = NULL;

    if (form == MAP_LIST || form == MAP_RAW_METHOD) {
        info_add_string(list, key,
                        client_text(model->c, "%s%s", form == MAP_LIST ? "" : "raw:", input));
        return;
    }
    expect_status(model->c, HERE, client_text(model->c, "generating \"%s\"", key),
                  generate(input, &map), PMIX_SUCCESS);
    info_add(list, key, map, form == MAP_REGEX_AS_STRING ? PMIX_STRING : PMIX_REGEX);
    free(map);
}

static void add_job(struct info_list *list, const struct model *model)
{
    info_add_u32(list, PMIX_SESSION_ID, SESSION_ID);
    info_add_string(list, PMIX_NSPACE, model->nspace);
    info_add_string(list, PMIX_SERVER_NSPACE, PRIVATE_SERVER_NSPACE);
    info_add_rank(list, PMIX_SERVER_RANK, 0);
    add_facts(list, model, JOB, 0);
    add_map(list, model, PMIX_NODE_MAP, PMIx_generate_regex, model->node_list);
    add_map(list, model, PMIX_PROC_MAP, PMIx_generate_ppn, model->rank_list);
    if (model->shape->maps == MAP_WITH_RAW_KEYS) {
        info_add_string(list, PMIX_NODE_MAP_RAW, model->node_list);
        info_add_string(list, PMIX_PROC_MAP_RAW, model->rank_list);
    }
}

static void add_app(struct info_list *list, const struct model *model, uint32_t app)
{
    struct info_list array = {0};

    if (model->shape->nesting[APP] == LOOSE) {
        add_facts(list, model, APP, app);
        return;
    }
    info_add_u32(&array, PMIX_APPNUM, app);
    add_facts(&array, model, APP, app);
    info_add_list(list, PMIX_APP_INFO_ARRAY, &array);
}

static void name_node(struct info_list *list, const struct model *model, uint32_t node,
                      enum node_naming naming)
{
    if (naming != NODE_NAME)
        info_add_u32(list, PMIX_NODEID, model_node_id(model, node));
    if (naming == NODE_ID)
        return;
    info_add_string(list, PMIX_HOSTNAME, model->hosts[node]);
    info_add_string(list, PMIX_HOSTNAME_ALIASES,
                    client_text(model->c, "spare%u,%s", node, model_alias(model, node)));
}

static void add_node(struct info_list *list, const struct model *model, uint32_t node)
{
    const enum node_naming naming = model->shape->node_naming;
    struct info_list array = {0};

    if (model->shape->nesting[NODE] == LOOSE) {
        name_node(list, model, node, naming);
        add_facts(list, model, NODE, node);
        return;
    }
    if (naming != NODE_BOTH_LAST)
        name_node(&array, model, node, naming);
    if (naming == NODE_SPLIT) {
        add_some_facts(&array, model, NODE, node, 0, 2);
        info_add_list(list, PMIX_NODE_INFO_ARRAY, &array);
        name_node(&array, model, node, node % 2 ? NODE_ID : NODE_NAME);
        add_some_facts(&array, model, NODE, node, 1, 2);
    } else {
        add_facts(&array, model, NODE, node);
    }
    if (naming == NODE_BOTH_LAST)
        name_node(&array, model, node, naming);
    info_add_list(list, PMIX_NODE_INFO_ARRAY, &array);
}

static void name_proc(struct info_list *list, const struct model *model, pmix_rank_t rank)
{
    const enum proc_naming naming = model->shape->proc_naming;
    const pmix_proc_t proc = proc_of(model->nspace, rank);

    if (naming == NSPACE_AND_RANK)
        info_add_string(list, PMIX_NSPACE, model->nspace);
    if (naming == PROCID_FIRST || naming == PROCID_LAST)
        info_add(list, PMIX_PROCID, &proc, PMIX_PROC);
    else
        info_add_rank(list, PMIX_RANK, rank);
}

static void add_proc(struct info_list *list, const struct model *model, pmix_rank_t rank)
{
    const enum proc_naming naming = model->shape->proc_naming;
    const bool is_named_last = naming == RANK_LAST || naming == PROCID_LAST;
    const size_t parts = model->shape->described == PROCS_SPLIT ? 2 : 1;

    for (size_t part = 0; part < parts; part++) {
        struct info_list array = {0};

        if (!is_named_last)
            name_proc(&array, model, rank);

        const size_t name_length = array.count;

        add_some_facts(&array, model, PROC, rank, part, parts);
        if (array.count == name_length) {
            info_list_free(&array);
            return;
        }
        if (is_named_last)
            name_proc(&array, model, rank);
        info_add_list(list, PMIX_PROC_INFO_ARRAY, &array);
    }
}

static void reverse(struct info_list *list)
{
    for (size_t low = 0; low < list->count / 2; low++) {
        const pmix_info_t kept = list->items[low];

        list->items[low] = list->items[list->count - 1 - low];
        list->items[list->count - 1 - low] = kept;
    }
}

struct info_list model_info(const struct model *model)
{
    const struct shape *shape = model->shape;
    const enum nesting *nesting = shape->nesting;
    struct info_list top = {0};
    struct info_list session = {0};
    struct info_list job = {0};
    struct info_list *const parent[] = {[USUAL] = &top,
                                        [LOOSE] = &top,
                                        [IN_ARRAY] = &top,
                                        [IN_JOB_ARRAY] = &job,
                                        [IN_SESSION_ARRAY] = &session};
    struct info_list *of_session = nesting[SESSION] == LOOSE ? &top : &session;

    info_add_u32(of_session, PMIX_SESSION_ID, SESSION_ID);
    add_facts(of_session, model, SESSION, 0);
    add_job(nesting[JOB] == USUAL ? &top : &job, model);
    for (uint32_t app = 0; app < model->apps; app++)
        add_app(parent[nesting[APP]], model, app);
    for (uint32_t node = 0; shape->node_naming != NODE_NONE && node < model_count(model, NODE);
         node++)
        add_node(parent[nesting[NODE]], model, node);
    for (pmix_rank_t rank = 0; shape->described != PROCS_NONE && rank < model->size; rank++)
        add_proc(parent[nesting[PROC]], model, rank);
    if (job.count)
        info_add_list(parent[nesting[JOB]], PMIX_JOB_INFO_ARRAY, &job);
    if (session.count)
        info_add_list(&top, PMIX_SESSION_INFO_ARRAY, &session);
    if (shape->is_reversed)
        reverse(&top);
    return top;
}
