#include "lib/calls.h"

#include "abi/library.h"
#include "calls/tracker.h"
#include "lib/imitation.h"
#include "lib/latency.h"
#include "lib/value.h"
#include "util/number.h"

#include <pthread.h>
#include <stdatomic.h>

struct call {
    pmix_proc_t target;
    enum crossing function;
    pmix_status_t returned;
    uint32_t callbacks;
    pmix_status_t status;
    char *text; /* of a get's value */
    struct attrs results;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t completed = PTHREAD_COND_INITIALIZER;

struct directives *directive(struct client *c, struct directives *list, const char *key,
                             pmix_value_t value)
{
    if (!list)
        list = client_keep(c, sizeof(*list));
    if (list->count == MOST_DIRECTIVES)
        check_stop(c, OUTCOME_ERROR, HERE, "too many directives", NULL, NULL);

    pmix_info_t *item = &list->items[list->count++];

    snprintf(item->key, sizeof(item->key), "%s", key);
    item->value = value;
    return list;
}

struct directives *flag(struct client *c, const char *key)
{
    return directive(c, NULL, key, BOOL_VALUE(true));
}

struct directives *timeout(struct client *c, int seconds)
{
    return directive(c, NULL, PMIX_TIMEOUT, VALUE(PMIX_INT, integer, seconds));
}

struct directives *required(struct directives *list)
{
    list->items[list->count - 1].flags |= PMIX_INFO_REQD;
    return list;
}

struct directives *unknown_requirement(struct client *c, struct directives *list)
{
    return required(directive(c, list, "harness.no-such-directive", BOOL_VALUE(true)));
}

const pmix_info_t *items_of(const struct directives *directives)
{
    return directives ? directives->items : NULL;
}

size_t count_of(const struct directives *directives)
{
    return directives ? directives->count : 0;
}

pmix_status_t put(pmix_scope_t scope, const char *key, pmix_value_t value)
{
    pmix_key_t padded; /* the prototype promises the library a whole pmix_key_t */

    key_load(padded, key);
    return PMIx_Put(scope, padded, &value);
}

pmix_status_t put_and_commit(const char *key, pmix_value_t value)
{
    const pmix_status_t status = put(PMIX_GLOBAL, key, value);

    return status == PMIX_SUCCESS ? PMIx_Commit() : status;
}

static char *describe(const pmix_value_t *value)
{
    struct text text = {0};

    if (value)
        text_add_value(&text, value);
    else
        text_add(&text, "PMIX_SUCCESS, but no value");
    return text_take(&text);
}

static struct reading read_value(struct client *c, const pmix_value_t *value)
{
    enum { LONGEST_KEPT_STRING = 65536 };
    struct reading reading = {.text = client_adopt(c, describe(value))};

    if (value && value->type == PMIX_STRING && value->data.string)
        reading.string =
            client_adopt(c, must_have(strndup(value->data.string, LONGEST_KEPT_STRING)));
    if (value && value->type == PMIX_PID)
        reading.pid = value->data.pid;
    return reading;
}

struct reading reading_of(struct client *c, const struct attrs *attrs, const char *key)
{
    const struct attr *attr = attrs_find(attrs, key);
    pmix_value_t value = {0};
    struct reading reading = {.status = attr ? attr_to_value(attr, &value) : PMIX_ERR_NOT_FOUND};

    if (reading.status == PMIX_SUCCESS)
        reading = read_value(c, &value);
    PMIx_Value_destruct(&value);
    return reading;
}

pmix_value_t *held_values(struct client *c, size_t count)
{
    return client_keep(c, count * sizeof(pmix_value_t));
}

void release_values(pmix_value_t values[], size_t count)
{
    for (size_t i = 0; i < count; i++)
        PMIx_Value_destruct(&values[i]);
    /* What the library has not freed is now lost. */
    memset(values, 0, count * sizeof(*values));
}

void keep_value(const pmix_value_t *value)
{
    static struct kept_value {
        const pmix_value_t *value;
        struct kept_value *next;
    } * _Atomic latest;

    if (!value)
        return;

    struct kept_value *kept = xcalloc(1, sizeof(*kept));

    kept->value = value;
    kept->next = atomic_exchange(&latest, kept);
}

const struct attrs *keep_results(struct client *c, pmix_info_t *results, size_t count)
{
    struct attrs *kept = client_keep(c, sizeof(*kept));

    attrs_add_all_info(kept, results, count);
    if (results)
        info_array_free(results, count);
    return kept;
}

struct reading get_of(struct client *c, const pmix_proc_t *proc, const char *key,
                      const struct directives *directives)
{
    pmix_value_t *value = NULL;
    struct reading reading = {
        .status = PMIx_Get(proc, key, items_of(directives), count_of(directives), &value)};

    imitation_note_get(key);
    if (reading.status != PMIX_SUCCESS)
        return reading;
    reading = read_value(c, value);
    value_free(value);
    return reading;
}

struct reading get(struct client *c, pmix_rank_t rank, const char *key,
                   const struct directives *directives)
{
    const pmix_proc_t proc = client_proc(c, rank);

    return get_of(c, &proc, key, directives);
}

struct call *call_create(struct client *c)
{
    return client_keep(c, sizeof(struct call));
}

struct call *call_started(struct call *call, pmix_status_t returned)
{
    call->function = tracker_latest_call();
    call->returned = returned;
    return call;
}

void call_complete(struct call *call, pmix_status_t status, struct attrs results)
{
    pthread_mutex_lock(&lock);
    call->callbacks++;
    call->status = status;
    call->results = results;
    pthread_cond_broadcast(&completed);
    pthread_mutex_unlock(&lock);
}

void call_on_status(pmix_status_t status, void *call)
{
    call_complete(call, status, (struct attrs){0});
}

void call_on_setup(pmix_status_t status, pmix_info_t info[], size_t count, void *call,
                   pmix_op_cbfunc_t release, void *release_context)
{
    struct attrs results = {0};

    attrs_add_all_info(&results, info, count);
    if (release)
        release(PMIX_SUCCESS, release_context);
    call_complete(call, status, results);
}

void call_on_results(pmix_status_t status, pmix_info_t *results, size_t count, void *call,
                     pmix_release_cbfunc_t release, void *release_context)
{
    struct attrs copy = {0};

    attrs_add_all_info(&copy, results, count);
    if (release)
        release(release_context);
    call_complete(call, status, copy);
}

static void on_value(pmix_status_t status, pmix_value_t *value, void *context)
{
    struct call *call = context;

    keep_value(value);
    call->text = status == PMIX_SUCCESS ? describe(value) : NULL;
    call_on_status(status, call);
}

struct call *start_get(struct client *c, pmix_rank_t rank, const char *key,
                       const struct directives *directives)
{
    struct call *call = call_create(c);

    call->target = client_proc(c, rank);
    return call_started(call, PMIx_Get_nb(&call->target, key, items_of(directives),
                                          count_of(directives), on_value, call));
}

const proc_list *proc_list_of(struct client *c, pmix_rank_t first, pmix_rank_t end, uint32_t stride)
{
    proc_list *participants = client_keep(c, sizeof(*participants));

    participants->procs = client_keep(c, (end - first) * sizeof(pmix_proc_t));
    for (pmix_rank_t rank = first; rank < end; rank += stride)
        participants->procs[participants->count++] = client_proc(c, rank);
    return participants;
}

const proc_list *wildcard_proc_list(struct client *c)
{
    return proc_list_of(c, PMIX_RANK_WILDCARD, PMIX_RANK_WILDCARD + 1, 1);
}

pmix_status_t fence(const proc_list *participants, const struct directives *directives)
{
    return PMIx_Fence(participants ? participants->procs : NULL,
                      participants ? participants->count : 0, items_of(directives),
                      count_of(directives));
}

pmix_status_t fence_collecting(struct client *c)
{
    return fence(NULL, flag(c, PMIX_COLLECT_DATA));
}

struct call *start_fence(struct client *c, const proc_list *participants,
                         const struct directives *directives)
{
    struct call *call = call_create(c);

    return call_started(call,
                        PMIx_Fence_nb(participants ? participants->procs : NULL,
                                      participants ? participants->count : 0, items_of(directives),
                                      count_of(directives), call_on_status, call));
}

pmix_status_t call_wait(struct call *call)
{
    if (call->returned != PMIX_SUCCESS)
        return call->returned == PMIX_OPERATION_SUCCEEDED ? PMIX_SUCCESS : call->returned;

    /* A call is not over until its callback has come. */
    const struct visit visit = tracker_enter(call->function);

    pthread_mutex_lock(&lock);
    while (!call->callbacks)
        pthread_cond_wait(&completed, &lock);

    const pmix_status_t status = call->status;

    pthread_mutex_unlock(&lock);
    tracker_leave(visit, status == PMIX_SUCCESS);
    return status;
}

struct reading call_wait_for_value(struct client *c, struct call *call)
{
    const pmix_status_t status = call_wait(call);

    return (struct reading){.status = status, .text = client_adopt(c, call->text)};
}

const struct attrs *call_results(struct call *call)
{
    call_wait(call);
    return &call->results;
}

uint32_t call_callback_count(struct call *call)
{
    pthread_mutex_lock(&lock);

    const uint32_t count = call->callbacks;

    pthread_mutex_unlock(&lock);
    return count;
}

bool call_has_completed(struct call *call)
{
    return call->returned != PMIX_SUCCESS || call_callback_count(call) > 0;
}

pmix_status_t call_return_value(const struct call *call)
{
    return call->returned;
}

bool library_is_at_least(uint32_t major, uint32_t minor, uint32_t patch)
{
    struct library library = library_identify(PMIx_Get_version);
    const uint32_t version = scan_version(library.version, NULL);

    library_free(&library);
    return version >= VERSION_NUMBER(major, minor, patch);
}

void flush_server(void)
{
    /* The server refuses this at once, and no cache can answer it first. */
    static const pmix_proc_t nobody = {.nspace = "harness.no-such-job"};
    static const pmix_info_t immediate = {.key = PMIX_IMMEDIATE,
                                          .value = {.type = PMIX_BOOL, .data.flag = true}};
    pmix_value_t *value = NULL;

    PMIx_Get(&nobody, "flush", &immediate, 1, &value);
    /* A reserved key that no host gives, so that this get explains no failure. */
    imitation_note_get("pmix.flush");
    latency_acknowledge();
}
