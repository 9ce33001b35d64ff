/* The explorer's steps that store and fetch values. */
#include "explorer.h"

#include <stdio.h>

/* A text ends with the value's number, so that one which is cut short reads as another. */
static pmix_value_t value_of(const struct request *request)
{
    static char text[LONG_VALUE + 1];
    static uint32_t items[ARRAY_ITEMS];
    static pmix_data_array_t array = {PMIX_UINT32, ARRAY_ITEMS, items};
    const struct program_step *step = request->step;
    const uint32_t number = step_value(step, explorer.actor);

    snprintf(text, sizeof(text), "%*u", step_has(step, OPT_STRING) ? SHORT_VALUE : LONG_VALUE,
             number);
    items[ARRAY_ITEMS - 1] = number;
    if (step_has(step, OPT_BYTES))
        return (pmix_value_t){PMIX_BYTE_OBJECT, .data.bo = {text, sizeof(text)}};
    if (step_has(step, OPT_ARRAY))
        return (pmix_value_t){PMIX_DATA_ARRAY, .data.darray = &array};
    return step->options & TYPE_OPTIONS ? (pmix_value_t){PMIX_STRING, .data.string = text}
                                        : (pmix_value_t){PMIX_UINT32, .data.uint32 = number};
}

static void text_add_value(struct text *text, const pmix_value_t *value)
{
    const pmix_data_type_t type = value ? value->type : PMIX_UNDEF;

    if (type == PMIX_UNDEF)
        text_add(text, "none");
    else if (type == PMIX_UINT32 || type == PMIX_UINT16)
        text_printf(text, "%u", type == PMIX_UINT32 ? value->data.uint32 : value->data.uint16);
    else if (type == PMIX_STRING && value->data.string)
        text_printf(text, "%ld in %zu characters", strtol(value->data.string, NULL, 10),
                    strlen(value->data.string));
    else if (type == PMIX_BYTE_OBJECT && value->data.bo.size == LONG_VALUE + 1)
        text_printf(text, "%ld in bytes", strtol(value->data.bo.bytes, NULL, 10));
    else if (type == PMIX_DATA_ARRAY && value->data.darray->size == ARRAY_ITEMS)
        text_printf(text, "%u in an array",
                    ((const uint32_t *)value->data.darray->array)[ARRAY_ITEMS - 1]);
    else
        text_printf(text, "type %u", type);
}

void take_put(struct request *request)
{
    pmix_value_t value = value_of(request);

    conclude(request, PMIx_Put((pmix_scope_t)request->call.reach.number, request->keys[0], &value),
             "");
}

void take_commit(struct request *request)
{
    conclude(request, PMIx_Commit(), "");
}

static void on_value(pmix_status_t status, pmix_value_t *value, void *request)
{
    struct text detail = {0};

    if (status == PMIX_SUCCESS)
        text_add_value(&detail, value);
    conclude(request, status, text_string(&detail));
    text_free(&detail);
}

void take_get(struct request *request)
{
    const pmix_proc_t *owner = request->call.proc_count ? request->procs : NULL;
    const char *key = request->key_list[0];
    pmix_value_t storage = {0};
    pmix_value_t *value = step_has(request->step, OPT_STATIC) ? &storage : NULL;

    if (request->is_nonblocking) {
        begin(request, PMIx_Get_nb(owner, key, INFO(request), on_value, request));
        return;
    }

    const pmix_status_t status = PMIx_Get(owner, key, INFO(request), &value);

    on_value(status, step_has(request->step, OPT_STATIC) ? &storage : value, request);
    if (value == &storage)
        PMIx_Value_destruct(value);
    else if (status == PMIX_SUCCESS && !step_has(request->step, OPT_POINTER))
        value_free(value);
}

void take_publish(struct request *request)
{
    const pmix_value_t value = value_of(request);
    pmix_info_t *entry = info_append(&request->info);

    key_load(entry->key, request->keys[0]);
    PMIx_Value_xfer(&entry->value, &value);
    if (request->is_nonblocking)
        begin(request, PMIx_Publish_nb(INFO(request), on_done, request));
    else
        conclude(request, PMIx_Publish(INFO(request)), "");
}

static void on_lookup(pmix_status_t status, pmix_pdata_t data[], size_t count, void *context)
{
    struct request *request = context;
    struct text detail = {0};

    for (char *const *key = request->key_list; *key; key++) {
        const pmix_pdata_t *found = NULL;

        for (size_t i = 0; i < count; i++) {
            if (strcmp(data[i].key, *key) == 0 && data[i].value.type != PMIX_UNDEF)
                found = &data[i];
        }
        text_separate(&detail, ", ");
        text_add_value(&detail, found ? &found->value : NULL);
        if (found)
            text_printf(&detail, " from %u", found->proc.rank);
    }
    conclude(request, status, text_string(&detail));
    text_free(&detail);
}

void take_lookup(struct request *request)
{
    pmix_pdata_t data[COUNT_OF(request->keys)] = {0};
    const size_t count = request->key_list[1] ? 2 : 1;

    if (request->is_nonblocking) {
        const pmix_status_t status =
            PMIx_Lookup_nb(request->key_list, INFO(request), on_lookup, request);

        if (status != PMIX_SUCCESS)
            on_lookup(status, NULL, 0, request);
        return;
    }
    for (size_t i = 0; i < count; i++)
        key_load(data[i].key, request->keys[i]);
    on_lookup(PMIx_Lookup(data, count, INFO(request)), data, count, request);
    for (size_t i = 0; i < count; i++)
        PMIx_Value_destruct(&data[i].value);
}

void take_unpublish(struct request *request)
{
    char **keys = request->key_list[0] ? request->key_list : NULL;

    if (request->is_nonblocking)
        begin(request, PMIx_Unpublish_nb(keys, INFO(request), on_done, request));
    else
        conclude(request, PMIx_Unpublish(keys, INFO(request)), "");
}

/* The Standard allows a flat reply, and one that is nested by query. */
static bool answers(const pmix_info_t info[], size_t count, const char *key)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(info[i].key, key) == 0 ||
            (strcmp(info[i].key, PMIX_QUERY_RESULTS) == 0 &&
             answers(info[i].value.data.darray->array, info[i].value.data.darray->size, key)))
            return true;
    }
    return false;
}

static void conclude_with_count(struct request *request, pmix_status_t status, size_t count)
{
    char detail[24];

    snprintf(detail, sizeof(detail), "%zu", count);
    conclude(request, status, detail);
}

static void on_answers(pmix_status_t status, pmix_info_t info[], size_t count, void *context,
                       pmix_release_cbfunc_t release, void *release_context)
{
    struct request *request = context;
    size_t answered = 0;

    for (char *const *key = request->key_list; *key; key++)
        answered += answers(info, count, *key);
    if (release)
        release(release_context);
    conclude_with_count(request, status, answered);
}

void take_query(struct request *request)
{
    pmix_info_t *results = NULL;
    size_t count = 0;

    request->query =
        xmemdup(&(pmix_query_t){request->key_list, INFO(request)}, sizeof(pmix_query_t));
    if (request->is_nonblocking) {
        begin(request, PMIx_Query_info_nb(request->query, 1, on_answers, request));
        return;
    }

    const pmix_status_t status = PMIx_Query_info(request->query, 1, &results, &count);

    on_answers(status, results, count, request, NULL, NULL);
    info_array_free(results, count);
}

void take_resolve(struct request *request)
{
    pmix_proc_t *peers = NULL;
    char *nodes = NULL;
    size_t count = 0;
    const pmix_status_t status = step_has(request->step, OPT_PEERS)
                                     ? PMIx_Resolve_peers(NULL, explorer.job, &peers, &count)
                                     : PMIx_Resolve_nodes(explorer.job, &nodes);

    for (const char *at = nodes; at; at = strchr(at + 1, ','))
        count++;
    conclude_with_count(request, status, count);
    free(peers);
    free(nodes);
}
