/* publish, lookup and unpublish: one datastore for the job tree, and the lookups that wait on it.
 */
#include "wire/publish.h"
#include "host/proc_lookup.h"
#include "host/services.h"
#include "host/state/datastore.h"

#include <stdlib.h>
#include <unistd.h>

struct waiter {
    TAILQ_ENTRY(waiter) link;
    struct request *request;
};

struct exchange {
    struct datastore *store;
    TAILQ_HEAD(, waiter) waiters;
};

static void *create(struct job_tree *tree)
{
    struct exchange *exchange = xcalloc(1, sizeof(*exchange));

    (void)tree;
    exchange->store = datastore_create();
    TAILQ_INIT(&exchange->waiters);
    return exchange;
}

static void destroy(void *state)
{
    struct exchange *exchange = state;
    struct waiter *waiter;
    struct waiter *next;

    TAILQ_FOREACH_SAFE(waiter, &exchange->waiters, link, next)
        free(waiter);
    datastore_destroy(exchange->store);
    free(exchange);
}

/* Ranks and tools all have the harness's own uid and gid, whatever a request claims. */
static struct party party_of(const struct rank *rank)
{
    const struct job *job = rank->job;

    return (struct party){.nspace = job->spec.nspace,
                          .rank = rank->number,
                          .app =
                              job->kind == JOB_TOOL ? 0 : job_spec_app_of(&job->spec, rank->number),
                          .node = rank->node,
                          .user = geteuid(),
                          .group = getegid()};
}

static bool has_app_ended(const struct job *job, uint32_t app)
{
    const struct rank *ranks = &job->ranks[job_spec_app_leader(&job->spec, app)];

    for (uint32_t i = 0; i < job->spec.apps[app].size; i++) {
        if (!rank_has_ended(&ranks[i]))
            return false;
    }
    return true;
}

static void expire_data(struct exchange *exchange, const struct rank *rank)
{
    const struct party party = party_of(rank);

    datastore_expire(exchange->store, party,
                     rank->job->kind == JOB_TOOL || has_app_ended(rank->job, party.app));
}

/* False if the lookup must wait. A reader that has ended must not consume PMIX_PERSIST_FIRST_READ
 * data. */
static bool answer_lookup(struct exchange *exchange, struct request *request)
{
    struct attrs found = {0};
    const int32_t status = rank_has_ended(request->caller)
                               ? PMIX_ERR_UNREACH
                               : datastore_lookup(exchange->store, party_of(request->caller),
                                                  attrs_items(&request->arguments, ARG_KEYS),
                                                  &request->directives, &found);

    if (status == LOOKUP_MUST_WAIT)
        return false;
    request_answer_results(request, status, &found);
    return true;
}

static void forget(struct exchange *exchange, struct waiter *waiter)
{
    TAILQ_REMOVE(&exchange->waiters, waiter, link);
    free(waiter);
}

static void review_waiters(struct exchange *exchange)
{
    struct waiter *waiter;
    struct waiter *next;

    TAILQ_FOREACH_SAFE(waiter, &exchange->waiters, link, next) {
        if (answer_lookup(exchange, waiter->request))
            forget(exchange, waiter);
    }
}

static void publish(struct exchange *exchange, struct request *request)
{
    const struct rank *publisher = request->caller;

    request_answer_status(request, datastore_publish(exchange->store, party_of(publisher),
                                                     attrs_items(&request->arguments, ARG_DATA),
                                                     &request->directives));
    /* A rule may have kept the request back for longer than its caller lived. */
    if (rank_has_ended(publisher))
        expire_data(exchange, publisher);
    review_waiters(exchange);
}

static void serve(void *state, struct request *request)
{
    struct exchange *exchange = state;

    if (!request->caller) {
        request_answer_status(request, PMIX_ERR_BAD_PARAM);
    } else if (request->callback == CALLBACK_PUBLISH) {
        publish(exchange, request);
    } else if (request->callback == CALLBACK_UNPUBLISH) {
        request_answer_status(request,
                              datastore_unpublish(exchange->store, party_of(request->caller),
                                                  attrs_items(&request->arguments, ARG_KEYS),
                                                  &request->directives));
    } else if (!answer_lookup(exchange, request)) {
        struct waiter *waiter = xcalloc(1, sizeof(*waiter));

        waiter->request = request;
        TAILQ_INSERT_TAIL(&exchange->waiters, waiter, link);
    }
}

static void time_out(void *state, struct request *request)
{
    struct exchange *exchange = state;
    struct waiter *waiter = TAILQ_FIRST(&exchange->waiters);

    while (waiter->request != request)
        waiter = TAILQ_NEXT(waiter, link);
    forget(exchange, waiter);
    request_answer_status(request, PMIX_ERR_TIMEOUT);
}

static void rank_ended(void *exchange, struct rank *rank)
{
    expire_data(exchange, rank);
    review_waiters(exchange);
}

static void describe(void *state, struct text *lines)
{
    const struct exchange *exchange = state;
    const struct waiter *waiter;

    TAILQ_FOREACH(waiter, &exchange->waiters, link) {
        const struct attrs *keys = attrs_items(&waiter->request->arguments, ARG_KEYS);
        uint32_t reader = waiter->request->caller->index;

        text_add(lines, "lookup: ");
        text_add_ranks(lines, waiter->request->tree, &(struct rank_set){&reader, 1});
        text_add(lines, " waits for a publish of");
        for (size_t i = 0; i < keys->count; i++) {
            text_add(lines, i ? ", " : " ");
            text_add_printable(lines, keys->items[i].text, keys->items[i].size);
        }
        text_add(lines, "\n");
    }
}

const struct service publish_service = {
    .serves = {[CALLBACK_PUBLISH] = true, [CALLBACK_LOOKUP] = true, [CALLBACK_UNPUBLISH] = true},
    .create = create,
    .destroy = destroy,
    .serve = serve,
    .time_out = time_out,
    .rank_ended = rank_ended,
    .describe = describe};
