/* The rows for sharing data, for collectives and for events. */
#include "call_table.h"

#include "lib/inbox.h"

static pmix_status_t init(struct arguments *a)
{
    return PMIx_Init(NULL, INFO(a));
}

static pmix_status_t finalize(struct arguments *a)
{
    return PMIx_Finalize(INFO(a));
}

static pmix_status_t init_once_more(struct arguments *a)
{
    return make_plainly(a, init);
}

static void balance_init(struct arguments *a)
{
    SETUP(a->c, make_plainly(a, finalize));
}

/* The prototypes promise the library a whole pmix_key_t. */
static const char *padded_key(const struct arguments *a, pmix_key_t key)
{
    if (a->name)
        key_load(key, a->name);
    return a->name ? key : NULL;
}

static pmix_status_t put_value(struct arguments *a)
{
    pmix_key_t key;

    return PMIx_Put(a->scope, padded_key(a, key), UNLESS(a, OMITS_VALUE, &a->value));
}

static pmix_status_t store_value(struct arguments *a)
{
    pmix_key_t key;

    return PMIx_Store_internal(a->peer, padded_key(a, key), UNLESS(a, OMITS_VALUE, &a->value));
}

static void reads_back(struct arguments *a)
{
    EXPECT_VALUE(a->c, "the value read back", get_of(a->c, a->peer, a->name, NULL), a->value);
}

static pmix_status_t commit(struct arguments *a)
{
    (void)a;
    return PMIx_Commit();
}

static pmix_status_t post_value(struct arguments *a)
{
    return put_and_commit(a->name, a->value);
}

static void on_value(pmix_status_t status, pmix_value_t *value, void *arguments)
{
    struct arguments *a = arguments;

    keep_value(value);
    if (status == PMIX_SUCCESS && value)
        attrs_add_value(&a->results, "value", value);
    on_status(status, a);
}

static pmix_status_t get_key(struct arguments *a, const char *key)
{
    pmix_value_t *value = NULL;

    if (!a->blocks)
        return PMIx_Get_nb(a->peer, key, INFO(a), DONE(a, on_value));

    const pmix_status_t status = PMIx_Get(a->peer, key, INFO(a), UNLESS(a, OMITS_RESULTS, &value));

    if (status == PMIX_SUCCESS && value) {
        attrs_add_value(&a->results, "value", value);
        value_free(value);
    }
    return status;
}

static pmix_status_t get_posted(struct arguments *a)
{
    return get_key(a, a->name);
}

static void got_value(struct arguments *a)
{
    EXPECT_ATTR(a->c, &a->results, "value", a->value);
}

static pmix_status_t get_job_size(struct arguments *a)
{
    a->peer->rank = PMIX_RANK_WILDCARD;
    a->value = U32_VALUE(a->c->size);
    return get_key(a, PMIX_JOB_SIZE);
}

static pmix_status_t enter_fence(struct arguments *a)
{
    return a->blocks ? PMIx_Fence(PROCS(a), INFO(a))
                     : PMIx_Fence_nb(PROCS(a), INFO(a), DONE(a, on_status));
}

static pmix_status_t publish(struct arguments *a)
{
    const pmix_info_t *entries = entry_and_info(a, a->name, a->value);

    return a->blocks ? PMIx_Publish(entries, a->info_count + 1)
                     : PMIx_Publish_nb(entries, a->info_count + 1, DONE(a, on_status));
}

static void is_published(struct arguments *a)
{
    pmix_pdata_t found = {0};

    key_load(found.key, a->name);
    EXPECT_STATUS(a->c, PMIx_Lookup(&found, 1, NULL, 0), PMIX_SUCCESS);
    attrs_add_value(&a->results, "value", &found.value);
    PMIx_Value_destruct(&found.value);
    got_value(a);
}

static size_t key_count(const struct arguments *a)
{
    size_t count = 0;

    while (a->keys && a->keys[count])
        count++;
    return count;
}

static pmix_status_t publish_keys(struct arguments *a)
{
    struct info_list entries = {0};

    info_add_u32(&entries, a->name, 1);
    for (size_t i = 0; i < key_count(a); i++) {
        if (strcmp(a->keys[i], a->name) != 0)
            info_add_u32(&entries, a->keys[i], 1);
    }

    const pmix_status_t status = PMIx_Publish(entries.items, entries.count);

    info_list_free(&entries);
    return status;
}

static void on_found(pmix_status_t status, pmix_pdata_t found[], size_t count, void *arguments)
{
    struct arguments *a = arguments;

    for (size_t i = 0; i < count; i++)
        attrs_add_value(&a->results, found[i].key, &found[i].value);
    on_status(status, a);
}

static pmix_status_t lookup(struct arguments *a)
{
    const size_t count = key_count(a);

    if (!a->blocks)
        return PMIx_Lookup_nb(a->keys, INFO(a), DONE(a, on_found));

    pmix_pdata_t *found = xcalloc(count + 1, sizeof(*found));

    for (size_t i = 0; i < count; i++)
        key_load(found[i].key, a->keys[i]);

    const pmix_status_t status = PMIx_Lookup(found, count, INFO(a));

    for (size_t i = 0; i < count; i++) {
        attrs_add_value(&a->results, found[i].key, &found[i].value);
        PMIx_Value_destruct(&found[i].value);
    }
    free(found);
    return status;
}

static void found_keys(struct arguments *a)
{
    for (size_t i = 0; i < key_count(a); i++)
        EXPECT_VALUE(a->c, "a value that was looked up", reading_of(a->c, &a->results, a->keys[i]),
                     U32_VALUE(1));
}

static pmix_status_t unpublish(struct arguments *a)
{
    return a->blocks ? PMIx_Unpublish(a->keys, INFO(a))
                     : PMIx_Unpublish_nb(a->keys, INFO(a), DONE(a, on_status));
}

static void is_unpublished(struct arguments *a)
{
    if (a->keys)
        EXPECT_STATUS(a->c, make_plainly(a, lookup), PMIX_ERR_NOT_FOUND);
}

static pmix_status_t connect_procs(struct arguments *a)
{
    return a->blocks ? PMIx_Connect(PROCS(a), INFO(a))
                     : PMIx_Connect_nb(PROCS(a), INFO(a), DONE(a, on_status));
}

static pmix_status_t disconnect_procs(struct arguments *a)
{
    return a->blocks ? PMIx_Disconnect(PROCS(a), INFO(a))
                     : PMIx_Disconnect_nb(PROCS(a), INFO(a), DONE(a, on_status));
}

static pmix_status_t connect_first(struct arguments *a)
{
    return make_plainly(a, connect_procs);
}

static void disconnects(struct arguments *a)
{
    EXPECT_STATUS(a->c, make_plainly(a, disconnect_procs), PMIX_SUCCESS);
}

static pmix_status_t construct(struct arguments *a)
{
    struct results out = {0};

    return a->blocks ? take_results(
                           a, PMIx_Group_construct(a->name, PROCS(a), INFO(a), INTO(a, out)), &out)
                     : PMIx_Group_construct_nb(a->name, PROCS(a), INFO(a), DONE(a, on_results));
}

static pmix_status_t construct_first(struct arguments *a)
{
    return make_plainly(a, construct);
}

static pmix_status_t destruct(struct arguments *a)
{
    return a->blocks ? PMIx_Group_destruct(a->name, INFO(a))
                     : PMIx_Group_destruct_nb(a->name, INFO(a), DONE(a, on_status));
}

static pmix_status_t invite(struct arguments *a)
{
    struct results out = {0};

    return a->blocks
               ? take_results(a, PMIx_Group_invite(a->name, PROCS(a), INFO(a), INTO(a, out)), &out)
               : PMIx_Group_invite_nb(a->name, PROCS(a), INFO(a), DONE(a, on_results));
}

static pmix_status_t join(struct arguments *a)
{
    struct results out = {0};

    if (!a->blocks)
        return PMIx_Group_join_nb(a->name, a->peer, PMIX_GROUP_DECLINE, INFO(a),
                                  DONE(a, on_results));
    return take_results(
        a, PMIx_Group_join(a->name, a->peer, PMIX_GROUP_DECLINE, INFO(a), INTO(a, out)), &out);
}

static pmix_status_t leave(struct arguments *a)
{
    return a->blocks ? PMIx_Group_leave(a->name, INFO(a))
                     : PMIx_Group_leave_nb(a->name, INFO(a), DONE(a, on_status));
}

/* Only events that name their arguments are counted, since a default handler gets others too. */
static void count_event(size_t handler, pmix_status_t code, const pmix_proc_t *source,
                        pmix_info_t info[], size_t count, pmix_info_t results[],
                        size_t result_count, pmix_event_notification_cbfunc_fn_t done,
                        void *context)
{
    (void)code, (void)source, (void)results, (void)result_count;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(info[i].key, "arguments") != 0)
            continue;

        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        struct arguments *a = (struct arguments *)(uintptr_t)info[i].value.data.uint64;

        a->events += a->handler == handler;
    }
    done(PMIX_EVENT_NO_ACTION_TAKEN, NULL, 0, NULL, NULL, context);
}

static pmix_status_t register_handler(struct arguments *a)
{
    return take_handler(a, PMIx_Register_event_handler(a->codes, a->code_count, INFO(a),
                                                       count_event, OR_BLOCK(a, on_registered)));
}

static pmix_status_t register_first(struct arguments *a)
{
    const pmix_status_t id =
        PMIx_Register_event_handler(a->codes, a->code_count, NULL, 0, count_event, NULL, NULL);

    a->handler = (size_t)id;
    return id < 0 ? id : PMIX_SUCCESS;
}

static pmix_status_t deregister_handler(struct arguments *a)
{
    return PMIx_Deregister_event_handler(a->handler, OR_BLOCK(a, on_status));
}

/* How often the handler runs for an event with the last of its codes. */
static uint32_t runs_of_handler(struct arguments *a)
{
    const struct directives *info =
        directive(a->c, flag(a->c, PMIX_EVENT_DO_NOT_CACHE), "arguments", U64_VALUE((uintptr_t)a));
    struct call *call = call_create(a->c);

    call_started(call, PMIx_Notify_event(a->code_count ? a->codes[a->code_count - 1] : 1,
                                         &a->c->self, PMIX_RANGE_PROC_LOCAL, info->items,
                                         info->count, call_on_status, call));
    call_wait(call);
    flush_server();
    return a->events;
}

static void handler_runs_once(struct arguments *a)
{
    const uint32_t runs = runs_of_handler(a);

    EXPECT_STATUS(a->c, make_plainly(a, deregister_handler), PMIX_SUCCESS);
    EXPECT_NUMBER(a->c, "the runs of the handler", runs, 1);
}

static void handler_is_silent(struct arguments *a)
{
    EXPECT_NUMBER(a->c, "the runs of the handler", runs_of_handler(a), 0);
}

static pmix_status_t notify(struct arguments *a)
{
    return PMIx_Notify_event(a->codes[0], a->peer, PMIX_RANGE_NAMESPACE,
                             entry_and_info(a, a->name, a->value), a->info_count + 1,
                             OR_BLOCK(a, on_status));
}

static pmix_status_t listen_first(struct arguments *a)
{
    a->inbox = listen_for(a->c, a->codes[0], NULL);
    return PMIX_SUCCESS;
}

static void event_arrives(struct arguments *a)
{
    const struct attrs *info;

    /* The server replays earlier events with this code. */
    do
        info = &inbox_take(a->inbox, NULL)->info;
    while (!attrs_find(info, a->name));

    SETUP(a->c, PMIx_Deregister_event_handler(inbox_handler_id(a->inbox), NULL, NULL));
    EXPECT_VALUE(a->c, "the event's value", reading_of(a->c, info, a->name), a->value);
}

#define EVENT_PROCS \
    PMIX_EVENT_CUSTOM_RANGE " " PMIX_EVENT_AFFECTED_PROC " " PMIX_EVENT_AFFECTED_PROCS
#define GET_FLAGS                                                                              \
    PMIX_JOB_INFO " " PMIX_OPTIONAL " " PMIX_IMMEDIATE " " PMIX_SESSION_INFO " " PMIX_APP_INFO \
                  " " PMIX_NODE_INFO

enum {
    COLLECTIVE = BOTH_FORMS | TAKES_INFO | TAKES_PROCS | BY_ALL_RANKS,
    PUBLISHING = BOTH_FORMS | TAKES_INFO | TAKES_KEY | ASKS_HOST,
};

const struct api_call data_calls[] = {
    {"init", BLOCKS | TAKES_INFO | SERVED_ONLY | LEAVES_TRACE, init, .confirm = balance_init,
     .strings = PMIX_PROGRAMMING_MODEL " " PMIX_MODEL_LIBRARY_NAME " " PMIX_THREADING_MODEL},
    {"finalize", BLOCKS | TAKES_INFO | SERVED_ONLY, finalize, .prepare = init_once_more},
    {"put", BLOCKS | TAKES_KEY | TAKES_VALUE, put_value, .confirm = reads_back},
    {"store", BLOCKS | TAKES_KEY | TAKES_VALUE, store_value, .confirm = reads_back},
    {"commit", BLOCKS | PREPARES_ALONE, commit, .prepare = put_value},
    {"get", BOTH_FORMS | TAKES_INFO | TAKES_KEY | TAKES_VALUE | BY_ALL_RANKS | PREPARES_ALONE,
     get_posted, .prepare = post_value, .confirm = got_value,
     .flags = PMIX_GET_REFRESH_CACHE " " GET_FLAGS},
    {"get-reserved", BOTH_FORMS | TAKES_INFO, get_job_size, .confirm = got_value,
     .flags = GET_FLAGS, .strings = PMIX_HOSTNAME},
    {"fence", COLLECTIVE | ONE_AT_A_TIME, enter_fence,
     .flags = PMIX_COLLECT_DATA " " PMIX_COLLECT_GENERATED_JOB_INFO},
    {"publish", PUBLISHING | TAKES_VALUE, publish, .confirm = is_published},
    {"lookup", PUBLISHING | TAKES_KEYS, lookup, .prepare = publish_keys, .confirm = found_keys},
    {"unpublish", PUBLISHING | TAKES_KEYS, unpublish, .prepare = publish_keys,
     .confirm = is_unpublished},
    {"connect", COLLECTIVE | ONE_AT_A_TIME | LEAVES_TRACE, connect_procs, .confirm = disconnects},
    {"disconnect", COLLECTIVE | ONE_AT_A_TIME, disconnect_procs, .prepare = connect_first},
    {"construct", COLLECTIVE | TAKES_NAME, construct,
     .flags = PMIX_GROUP_ASSIGN_CONTEXT_ID " " PMIX_GROUP_LEADER " " PMIX_GROUP_OPTIONAL
                                           " " PMIX_GROUP_LOCAL_ONLY " " PMIX_GROUP_FT_COLLECTIVE
                                           " " PMIX_GROUP_NOTIFY_TERMINATION,
     .pointers = PMIX_GROUP_INFO},
    {"destruct", BOTH_FORMS | TAKES_INFO | TAKES_NAME | BY_ALL_RANKS, destruct,
     .prepare = construct_first},
    {"invite", BOTH_FORMS | UNSERVED_ONLY, .make = invite},
    {"join", BOTH_FORMS | UNSERVED_ONLY, .make = join},
    {"leave", BOTH_FORMS | UNSERVED_ONLY | ASKS_HOST, .make = leave},
    {"register", BOTH_FORMS | TAKES_INFO | TAKES_CODES | LEAVES_TRACE, register_handler,
     .confirm = handler_runs_once,
     .flags = PMIX_EVENT_HDLR_FIRST " " PMIX_EVENT_HDLR_LAST " " PMIX_EVENT_HDLR_FIRST_IN_CATEGORY
                                    " " PMIX_EVENT_HDLR_LAST_IN_CATEGORY " " PMIX_EVENT_HDLR_PREPEND
                                    " " PMIX_EVENT_HDLR_APPEND,
     .strings = PMIX_EVENT_HDLR_NAME " " PMIX_EVENT_HDLR_BEFORE " " PMIX_EVENT_HDLR_AFTER,
     .pointers = EVENT_PROCS},
    {"deregister", BOTH_FORMS | TAKES_CODES | PREPARES_ALONE, deregister_handler,
     .prepare = register_first, .confirm = handler_is_silent},
    {"notify", BOTH_FORMS | TAKES_INFO | TAKES_KEY | TAKES_VALUE, notify, .prepare = listen_first,
     .confirm = event_arrives, .flags = PMIX_EVENT_NON_DEFAULT " " PMIX_EVENT_DO_NOT_CACHE,
     .strings = PMIX_EVENT_TEXT_MESSAGE, .pointers = EVENT_PROCS " " PMIX_EVENT_PROXY},
    {0},
};
