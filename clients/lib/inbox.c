#include "lib/inbox.h"

#include "calls/tracker.h"
#include "lib/expect.h"
#include "util/queue.h"

#include <pthread.h>

struct letter {
    TAILQ_ENTRY(letter) link;
    size_t handler;
    bool is_taken;
    struct received event;
};

/* Events are stored under the handler's id, since one can arrive before the registration
 * returns. */
struct inbox {
    size_t handler;
    const struct letter *older; /* the last event before this inbox; ids can be reused */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t arrived = PTHREAD_COND_INITIALIZER;
static TAILQ_HEAD(letters, letter) letters = TAILQ_HEAD_INITIALIZER(letters);

static void on_event(size_t handler, pmix_status_t code, const pmix_proc_t *source,
                     pmix_info_t info[], size_t ninfo, pmix_info_t results[], size_t nresults,
                     pmix_event_notification_cbfunc_fn_t cbfunc, void *cbdata)
{
    struct letter *letter = xcalloc(1, sizeof(*letter));

    (void)results, (void)nresults;
    letter->handler = handler;
    letter->event.code = code;
    if (source)
        letter->event.source = *source;
    attrs_add_all_info(&letter->event.info, info, ninfo);
    pthread_mutex_lock(&lock);
    TAILQ_INSERT_TAIL(&letters, letter, link);
    pthread_cond_broadcast(&arrived);
    pthread_mutex_unlock(&lock);
    if (cbfunc)
        cbfunc(PMIX_EVENT_NO_ACTION_TAKEN, NULL, 0, NULL, NULL, cbdata);
}

struct inbox *listen_for_any(struct client *c, const pmix_status_t codes[], size_t count,
                             const struct directives *directives)
{
    struct inbox *inbox = client_keep(c, sizeof(*inbox));

    pthread_mutex_lock(&lock);
    inbox->older = TAILQ_LAST(&letters, letters);
    pthread_mutex_unlock(&lock);

    const pmix_status_t id = PMIx_Register_event_handler(
        count ? client_adopt(c, xmemdup(codes, count * sizeof(*codes))) : NULL, count,
        (pmix_info_t *)items_of(directives), count_of(directives), on_event, NULL, NULL);

    expect_setup(c, HERE, "registering an event handler", id < 0 ? id : PMIX_SUCCESS);
    inbox->handler = (size_t)id;
    return inbox;
}

struct inbox *listen_for(struct client *c, pmix_status_t code, const struct directives *directives)
{
    return listen_for_any(c, &code, 1, directives);
}

size_t inbox_handler_id(const struct inbox *inbox)
{
    return inbox->handler;
}

static struct letter *next_after(const struct letter *previous, const struct inbox *inbox,
                                 const char *nspace)
{
    struct letter *letter = previous ? TAILQ_NEXT(previous, link) : TAILQ_FIRST(&letters);

    while (letter && (letter->handler != inbox->handler || letter->is_taken ||
                      (nspace && strcmp(letter->event.source.nspace, nspace) != 0)))
        letter = TAILQ_NEXT(letter, link);
    return letter;
}

const struct received *inbox_take(struct inbox *inbox, const char *nspace)
{
    const struct visit visit = tracker_enter(EVENT_WAIT);
    struct letter *letter;

    pthread_mutex_lock(&lock);
    while (!(letter = next_after(inbox->older, inbox, nspace)))
        pthread_cond_wait(&arrived, &lock);
    letter->is_taken = true;
    pthread_mutex_unlock(&lock);
    tracker_leave(visit, true);
    return &letter->event;
}

uint32_t inbox_count(struct inbox *inbox, const char *nspace)
{
    uint32_t count = 0;

    flush_server();
    pthread_mutex_lock(&lock);
    for (const struct letter *at = inbox->older; (at = next_after(at, inbox, nspace));)
        count++;
    pthread_mutex_unlock(&lock);
    return count;
}

pmix_status_t event_code_of(const char *text)
{
    enum { PRIME = 4194301, FACTOR = 131 };
    uint32_t hash = 0;

    for (; *text; text++)
        hash = (hash * FACTOR + (uint8_t)*text) % PRIME;
    return (pmix_status_t)((hash + 1) * CODES_A_TEXT);
}
