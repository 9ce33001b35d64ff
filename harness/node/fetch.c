#include "node/fetch.h"

#include "node/job.h"
#include "node/node.h"
#include "node/node_command.h"
#include "node/server.h"
#include "node/threads.h"
#include "node/vanish.h"
#include "util/number.h"
#include "value/attr_pmix.h"
#include "value/names.h"
#include "wire/arguments.h"

/* The library wakes a request only at a rank's first commit; later ones have to be polled for. */
enum { FIRST_POLL = MICROS_PER_MILLI, LONGEST_POLL = 20 * MICROS_PER_MILLI };

struct fetch {
    TAILQ_ENTRY(fetch) link;
    uint64_t id;
    const struct rank *owner;
    pmix_proc_t proc;
    char *key;          /* empty if any data will do */
    uintptr_t ticket;   /* of the request that the library holds, or 0 */
    bool key_is_in;     /* the key is committed, so pass on that request's answer */
    bool has_committed; /* at least once */
    struct watch *poll;
    int64_t poll_interval;
};

/* The library may answer after the fetch is freed, or never, so its cbdata is a ticket number and
 * not a pointer. */
struct library_answer {
    uintptr_t ticket;
    pmix_status_t status;
    char *data;
    size_t size;
};

static TAILQ_HEAD(, fetch) fetches = TAILQ_HEAD_INITIALIZER(fetches);
static uintptr_t last_ticket;

static void advance(void *context);

static void fetch_destroy(struct fetch *fetch)
{
    TAILQ_REMOVE(&fetches, fetch, link);
    watch_destroy(fetch->poll);
    free(fetch->key);
    free(fetch);
}

static void finish(struct fetch *fetch, pmix_status_t status, struct bytes data)
{
    node_command_done(fetch->id, (struct answer){.status = status, .data = data});
    fetch_destroy(fetch);
}

static struct fetch *find_by_ticket(uintptr_t ticket)
{
    struct fetch *fetch;

    TAILQ_FOREACH(fetch, &fetches, link) {
        if (fetch->ticket == ticket)
            break;
    }
    return fetch;
}

static void *ticket_as_context(uintptr_t ticket)
{
    return (void *)ticket; /* NOLINT(performance-no-int-to-ptr): never dereferenced */
}

static void on_answer(void *context)
{
    struct library_answer *answer = context;
    struct fetch *fetch = find_by_ticket(answer->ticket);

    if (fetch && fetch->key_is_in) {
        finish(fetch, answer->status, (struct bytes){answer->data, answer->size});
    } else if (fetch) {
        fetch->ticket = 0;
        fetch->has_committed = true;
        advance(fetch);
    }
    free(answer->data);
    free(answer);
}

/* Runs on the library's thread, which frees the data when we return. */
static void on_library_answer(pmix_status_t status, char *data, size_t size, void *ticket)
{
    struct library_answer *answer = xcalloc(1, sizeof(*answer));

    *answer = (struct library_answer){(uintptr_t)ticket, status, xmemdup(data, data ? size : 0),
                                      data ? size : 0};
    run_on_loop(on_answer, answer);
}

static void fail_if_unanswered(void *ticket)
{
    struct fetch *fetch = find_by_ticket((uintptr_t)ticket);

    if (fetch)
        finish(fetch, PMIX_ERR_NOT_FOUND, (struct bytes){0});
}

/* The library would hold a request for a rank that ended without a commit for ever. */
static void give_up_if_owner_is_gone(const struct fetch *fetch)
{
    if (fetch->ticket && rank_has_ended(fetch->owner))
        run_after_library_thread(fail_if_unanswered, ticket_as_context(fetch->ticket));
}

static void ask_library(struct fetch *fetch)
{
    fetch->ticket = ++last_ticket;

    const pmix_status_t status = PMIx_server_dmodex_request(&fetch->proc, on_library_answer,
                                                            ticket_as_context(fetch->ticket));

    if (status == PMIX_SUCCESS)
        give_up_if_owner_is_gone(fetch);
    else
        finish(fetch, status, (struct bytes){0});
}

static bool server_holds(const pmix_proc_t *proc, const char *key)
{
    pmix_value_t *value = server_lookup(proc, key);

    if (!value)
        return false;
    value_free(value);
    return true;
}

static void advance(void *context)
{
    struct fetch *fetch = context;
    const bool may_come = !key_is_reserved(fetch->key) && !rank_has_ended(fetch->owner);

    library_thread_unpark();
    fetch->key_is_in = !*fetch->key || server_holds(&fetch->proc, fetch->key);
    if (!fetch->key_is_in && !may_come) {
        finish(fetch, PMIX_ERR_NOT_FOUND, (struct bytes){0});
    } else if (fetch->key_is_in || !fetch->has_committed) {
        ask_library(fetch);
    } else {
        timer_start(fetch->poll, fetch->poll_interval);
        if (fetch->poll_interval < LONGEST_POLL)
            fetch->poll_interval *= 2;
    }
}

void fetch_start(uint64_t command, const struct attrs *arguments)
{
    const struct attr *proc = attrs_find(arguments, ARG_PROC);
    const struct rank *owner = job_find_local_rank(proc);
    const char *key = attrs_string(arguments, ARG_KEY);

    if (!owner || has_vanished()) {
        node_command_done(command,
                          (struct answer){.status = owner ? PMIX_ERR_UNREACH : PMIX_ERR_NOT_FOUND});
        return;
    }

    struct fetch *fetch = xcalloc(1, sizeof(*fetch));

    fetch->id = command;
    fetch->owner = owner;
    fetch->proc = attr_to_proc(proc);
    fetch->key = xstrdup(key ? key : "");
    fetch->poll = watch_timer(node.loop, advance, fetch);
    fetch->poll_interval = FIRST_POLL;
    TAILQ_INSERT_TAIL(&fetches, fetch, link);
    advance(fetch);
}

void fetch_cancel(uint64_t command, const struct attrs *arguments)
{
    struct fetch *fetch;

    TAILQ_FOREACH(fetch, &fetches, link) {
        if (fetch->id == (uint64_t)attrs_number(arguments, ARG_OPERATION, 0))
            break;
    }
    if (fetch)
        fetch_destroy(fetch);
    node_command_done(command, (struct answer){.status = PMIX_SUCCESS});
}

void fetches_cancel_all(void)
{
    struct fetch *fetch;
    struct fetch *next;

    TAILQ_FOREACH_SAFE(fetch, &fetches, link, next)
        fetch_destroy(fetch);
}

void fetches_reconsider(void)
{
    const struct fetch *fetch;

    TAILQ_FOREACH(fetch, &fetches, link)
        give_up_if_owner_is_gone(fetch);
}
