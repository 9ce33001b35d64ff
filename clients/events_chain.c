/* The chain of handlers within one process. Each has a letter for its name. */
#include "events.h"

#include <pthread.h>

enum category { SINGLE, MULTI, DEFAULT };
enum { MOST_HANDLERS = 8, MOST_CALLS = 32 };

struct handler {
    char name[2];
    size_t id;
    bool is_registered;
    pmix_status_t verdict;
    struct directives *results;
    struct attrs seen;  /* the results of the handlers before it */
    const void *object; /* PMIX_EVENT_RETURN_OBJECT, at its latest call */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    pmix_status_t code;
    const char *nspace;
    struct handler handlers[MOST_HANDLERS];
    size_t count;
    char order[MOST_CALLS + 1];
} chain;

/* Call it with the lock held. */
static void note_call(char name)
{
    const size_t length = strlen(chain.order);

    if (length < MOST_CALLS)
        chain.order[length] = name;
}

static bool is_ours(pmix_status_t code, const pmix_proc_t *source)
{
    return code == chain.code && source && strcmp(source->nspace, chain.nspace) == 0;
}

static void on_event(size_t id, pmix_status_t code, const pmix_proc_t *source, pmix_info_t info[],
                     size_t ninfo, pmix_info_t results[], size_t nresults,
                     pmix_event_notification_cbfunc_fn_t cbfunc, void *cbdata)
{
    pmix_status_t verdict = PMIX_EVENT_NO_ACTION_TAKEN;
    struct directives *own = NULL;

    pthread_mutex_lock(&lock);
    for (struct handler *at = chain.handlers; at < chain.handlers + chain.count; at++) {
        if (at->id != id || !is_ours(code, source))
            continue;
        note_call(at->name[0]);
        attrs_free(&at->seen);
        attrs_add_all_info(&at->seen, results, nresults);
        at->object = NULL;
        for (size_t i = 0; i < ninfo; i++) {
            if (strcmp(info[i].key, PMIX_EVENT_RETURN_OBJECT) == 0)
                at->object = info[i].value.data.ptr;
        }
        verdict = at->verdict;
        own = at->results;
    }
    pthread_mutex_unlock(&lock);
    cbfunc(verdict, own ? own->items : NULL, count_of(own), NULL, NULL, cbdata);
}

static pmix_status_t drop(struct handler *handler)
{
    handler->is_registered = false;
    return PMIx_Deregister_event_handler(handler->id, NULL, NULL);
}

static void drop_all(void)
{
    for (size_t i = 0; i < chain.count; i++) {
        if (chain.handlers[i].is_registered)
            drop(&chain.handlers[i]);
    }
}

/* A check that failed may have left handlers behind. */
static void begin(struct client *c)
{
    drop_all();
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < chain.count; i++)
        attrs_free(&chain.handlers[i].seen);
    memset(&chain, 0, sizeof(chain));
    chain.code = own_code(c, 0);
    chain.nspace = c->nspace;
    pthread_mutex_unlock(&lock);
}

/* Gives the handler's id, or an error. */
static pmix_status_t try_to_add(struct client *c, const char *name, enum category category,
                                struct directives *directives)
{
    pmix_status_t codes[] = {own_code(c, 0), own_code(c, 1)};
    const size_t count = category == SINGLE ? 1 : category == MULTI ? 2 : 0;
    struct directives *all = directive(c, directives, PMIX_EVENT_HDLR_NAME, STRING_VALUE(name));
    const pmix_status_t id = PMIx_Register_event_handler(count ? codes : NULL, count, all->items,
                                                         all->count, on_event, NULL, NULL);

    pthread_mutex_lock(&lock);
    if (id >= 0)
        chain.handlers[chain.count++] = (struct handler){.name = {name[0]},
                                                         .id = (size_t)id,
                                                         .is_registered = true,
                                                         .verdict = PMIX_EVENT_NO_ACTION_TAKEN};
    pthread_mutex_unlock(&lock);
    return id;
}

static struct handler *add(struct client *c, const char *name, enum category category,
                           struct directives *directives)
{
    const pmix_status_t id = try_to_add(c, name, category, directives);

    expect_status(c, HERE, client_text(c, "registering handler %s", name),
                  id < 0 ? id : PMIX_SUCCESS, PMIX_SUCCESS);
    return &chain.handlers[chain.count - 1];
}

/* A handler chain runs on the library's thread without a pause, so it has finished by the end of a
 * round trip to the server. */
static const char *calls_so_far(struct client *c)
{
    flush_server();
    pthread_mutex_lock(&lock);

    const char *order = client_text(c, "%s", chain.order);

    memset(chain.order, 0, sizeof(chain.order));
    pthread_mutex_unlock(&lock);
    return order;
}

/* Gives the names of the handlers that an event went through. */
static const char *fire(struct client *c)
{
    SETUP(c, notify(c, chain.code, PMIX_RANGE_PROC_LOCAL, flag(c, PMIX_EVENT_DO_NOT_CACHE)));
    return calls_so_far(c);
}

static const char *fire_and_end(struct client *c)
{
    const char *order = fire(c);

    drop_all();
    return order;
}

void category_order(struct client *c)
{
    begin(c);
    add(c, "m", MULTI, NULL);
    add(c, "s", SINGLE, NULL);
    add(c, "d", DEFAULT, NULL);
    EXPECT_STRING(c, "the order of the handlers", fire_and_end(c), "smd");
}

void first_and_last(struct client *c)
{
    begin(c);
    add(c, "z", SINGLE, flag(c, PMIX_EVENT_HDLR_LAST));
    add(c, "a", DEFAULT, flag(c, PMIX_EVENT_HDLR_FIRST));
    add(c, "s", SINGLE, NULL);
    add(c, "d", DEFAULT, NULL);
    EXPECT_STRING(c, "the order of the handlers", fire_and_end(c), "asdz");
}

void second_claim(struct client *c)
{
    static const char *const positions[] = {PMIX_EVENT_HDLR_FIRST, PMIX_EVENT_HDLR_LAST};

    begin(c);
    for (size_t i = 0; i < COUNT_OF(positions); i++) {
        struct handler *holder = add(c, "h", SINGLE, flag(c, positions[i]));

        EXPECT_TRUE(c, "a second claim is refused",
                    try_to_add(c, "x", SINGLE, flag(c, positions[i])) < 0);
        SETUP(c, drop(holder));
        add(c, i ? "z" : "a", SINGLE, flag(c, positions[i]));
    }
    EXPECT_STRING(c, "the order of the handlers", fire_and_end(c), "az");
}

void before_and_after(struct client *c)
{
    begin(c);
    add(c, "b", SINGLE, NULL);
    add(c, "a", SINGLE, directive(c, NULL, PMIX_EVENT_HDLR_BEFORE, STRING_VALUE("b")));
    add(c, "c", SINGLE, directive(c, NULL, PMIX_EVENT_HDLR_AFTER, STRING_VALUE("b")));
    EXPECT_STRING(c, "the order of the handlers", fire_and_end(c), "abc");
}

void ends_of_category(struct client *c)
{
    begin(c);
    add(c, "z", MULTI, flag(c, PMIX_EVENT_HDLR_LAST_IN_CATEGORY));
    add(c, "a", MULTI, flag(c, PMIX_EVENT_HDLR_FIRST_IN_CATEGORY));
    add(c, "m", MULTI, flag(c, PMIX_EVENT_HDLR_PREPEND));
    add(c, "m", MULTI, flag(c, PMIX_EVENT_HDLR_APPEND));
    add(c, "m", MULTI, NULL);
    add(c, "s", SINGLE, NULL);
    EXPECT_STRING(c, "the order of the handlers", fire_and_end(c), "sammmz");
}

void prepend_and_append(struct client *c)
{
    begin(c);
    add(c, "b", SINGLE, NULL);
    add(c, "c", SINGLE, flag(c, PMIX_EVENT_HDLR_APPEND));
    add(c, "a", SINGLE, flag(c, PMIX_EVENT_HDLR_PREPEND));
    add(c, "d", SINGLE, flag(c, PMIX_EVENT_HDLR_APPEND));
    EXPECT_STRING(c, "the order of the handlers", fire_and_end(c), "abcd");
}

void action_complete(struct client *c)
{
    begin(c);
    add(c, "a", SINGLE, NULL);
    add(c, "b", MULTI, NULL)->verdict = PMIX_EVENT_ACTION_COMPLETE;
    add(c, "c", MULTI, flag(c, PMIX_EVENT_HDLR_APPEND));
    add(c, "z", SINGLE, flag(c, PMIX_EVENT_HDLR_LAST));
    EXPECT_STRING(c, "the order of the handlers", fire_and_end(c), "ab");
}

/* The results that the third handler is given, after two that each gave a status and a result. */
static const struct attrs *seen_by_third(struct client *c)
{
    begin(c);

    struct handler *first = add(c, "a", SINGLE, NULL);
    struct handler *second = add(c, "b", SINGLE, flag(c, PMIX_EVENT_HDLR_APPEND));
    const struct handler *third = add(c, "c", MULTI, NULL);

    first->verdict = PMIX_EVENT_PARTIAL_ACTION_TAKEN;
    first->results = directive(c, NULL, "from-a", U32_VALUE(1));
    second->verdict = PMIX_EVENT_ACTION_DEFERRED;
    second->results = directive(c, NULL, "from-b", STRING_VALUE("two"));
    EXPECT_STRING(c, "the order of the handlers", fire_and_end(c), "abc");
    return &third->seen;
}

void results_pass_on(struct client *c)
{
    const struct attrs *seen = seen_by_third(c);

    EXPECT_ATTR(c, seen, "from-a", U32_VALUE(1));
    EXPECT_ATTR(c, seen, "from-b", STRING_VALUE("two"));
}

void statuses_pass_on(struct client *c)
{
    const struct attrs *seen = seen_by_third(c);
    const char *statuses = "";

    /* The Standard does not say under which keys the statuses appear. */
    for (size_t i = 0; i < seen->count; i++) {
        if (seen->items[i].type == PMIX_STATUS)
            statuses = client_text(c, "%s%s%d", statuses, *statuses ? " " : "",
                                   (int)seen->items[i].number);
    }
    EXPECT_STRING(
        c, "the statuses of the earlier handlers", statuses,
        client_text(c, "%d %d", PMIX_EVENT_PARTIAL_ACTION_TAKEN, PMIX_EVENT_ACTION_DEFERRED));
}

void deregistered_is_silent(struct client *c)
{
    begin(c);

    struct handler *first = add(c, "a", SINGLE, NULL);
    struct handler *second = add(c, "b", MULTI, NULL);
    struct call *call = call_create(c);

    add(c, "c", MULTI, flag(c, PMIX_EVENT_HDLR_APPEND));
    EXPECT_STRING(c, "the handlers at first", fire(c), "abc");
    EXPECT_STATUS(c, drop(first), PMIX_SUCCESS);
    EXPECT_STRING(c, "the handlers after a blocking deregistration", fire(c), "bc");
    second->is_registered = false;
    call_started(call, PMIx_Deregister_event_handler(second->id, call_on_status, call));
    EXPECT_STATUS(c, call_wait(call), PMIX_SUCCESS);
    EXPECT_STRING(c, "the handlers after a non-blocking one", fire_and_end(c), "c");
}

void deregister_unknown(struct client *c)
{
    EXPECT_STATUS(c, PMIx_Deregister_event_handler(INT32_MAX, NULL, NULL), PMIX_ERR_BAD_PARAM);
}

void return_object(struct client *c)
{
    begin(c);

    const struct handler *owner = add(
        c, "a", SINGLE, directive(c, NULL, PMIX_EVENT_RETURN_OBJECT, VALUE(PMIX_POINTER, ptr, c)));
    const struct handler *other = add(c, "b", MULTI, NULL);

    for (int round = 0; round < 2; round++) {
        EXPECT_STRING(c, "the order of the handlers", fire(c), "ab");
        EXPECT_TRUE(c, "the handler gets its object", owner->object == c);
        EXPECT_TRUE(c, "the next handler gets none", other->object == NULL);
    }
    drop_all();
}

static void on_registered(pmix_status_t status, size_t id, void *call)
{
    (void)id;
    pthread_mutex_lock(&lock);
    note_call('r');
    pthread_mutex_unlock(&lock);
    call_on_status(status, call);
}

static void on_replay(size_t id, pmix_status_t code, const pmix_proc_t *source, pmix_info_t info[],
                      size_t ninfo, pmix_info_t results[], size_t nresults,
                      pmix_event_notification_cbfunc_fn_t cbfunc, void *cbdata)
{
    (void)id, (void)info, (void)ninfo, (void)results, (void)nresults;
    pthread_mutex_lock(&lock);
    if (is_ours(code, source))
        note_call('e');
    pthread_mutex_unlock(&lock);
    cbfunc(PMIX_EVENT_NO_ACTION_TAKEN, NULL, 0, NULL, NULL, cbdata);
}

void registration_comes_first(struct client *c)
{
    struct inbox *marker = expect_marker(c);
    struct call *call = call_create(c);

    begin(c);
    barrier(c);
    if (c->rank == 0)
        SETUP(c, notify(c, chain.code, PMIX_RANGE_SESSION, NULL));
    settle(c, marker, 0);
    if (c->rank == 0)
        return;
    call_started(
        call, PMIx_Register_event_handler(&chain.code, 1, NULL, 0, on_replay, on_registered, call));
    EXPECT_STATUS(c, call_wait(call), PMIX_SUCCESS);
    EXPECT_STRING(c, "the order of the registration's callback (r) and the waiting event (e)",
                  calls_so_far(c), "re");
}
