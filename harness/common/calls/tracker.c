#include "calls/tracker.h"

#include "util/clock.h"
#include "util/number.h"
#include "util/process.h"
#include "wire/stdout_channel.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>

static struct {
    struct rank_slates *family;
    const atomic_bool *is_frozen;
    struct slate *slate;
    struct slate own; /* in place of one on the board */
    bool is_launched;
    struct stdout_writer writer;
    enum crossing announced;
    _Atomic uint16_t running[CROSSING_COUNT]; /* how often each has begun and not ended */
} tracker = {.slate = &tracker.own};

static pthread_once_t opening = PTHREAD_ONCE_INIT;
static pthread_mutex_t writer_lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local uint32_t depth;
static _Thread_local enum crossing latest_call;

/* A forked child must not write in its parent's name. */
static void withdraw(void)
{
    tracker.slate = &tracker.own;
    tracker.is_launched = false;
}

static void find_slate(const char *address)
{
    struct words fields = words_split(address, ' ');
    int32_t id = 0;
    uint32_t node = 0;
    uint32_t index = 0;
    const bool is_valid = fields.count == 3 && parse_i32(fields.items[0], &id) &&
                          parse_u32(fields.items[1], MAX_NODES - 1, &node) &&
                          parse_u32(fields.items[2], MAX_JOB_TREE_RANKS - 1, &index);
    struct call_board *board = is_valid ? call_board_attach(id) : NULL;

    words_free(&fields);
    if (!board)
        return;
    tracker.family = &board->ranks[index];
    tracker.is_frozen = &board->nodes[node].has_crashed;

    struct slate *slate = slate_claim(tracker.family);

    tracker.slate = slate ? slate : &tracker.own;
}

static void open_tracker(void)
{
    const int saved = errno;
    const char *address = getenv(ENV_CALL_BOARD);

    if (tracker.slate == &tracker.own && address)
        find_slate(address);
    else if (tracker.slate == &tracker.own)
        tracker.is_launched = stdout_channel_open(&tracker.writer);
    pthread_atfork(NULL, NULL, withdraw);
    errno = saved;
}

void tracker_use(struct slate *slate)
{
    tracker.slate = slate;
}

/* A run of one call is announced once, so that a loop does not flood the launcher. */
static void announce(enum crossing crossing)
{
    const char *nspace = getenv("PMIX_NAMESPACE");

    pthread_mutex_lock(&writer_lock);
    if (nspace && crossing != tracker.announced)
        stdout_channel_send(
            &tracker.writer,
            (const char *const[]){RECORD_CALL, nspace, crossing_function(crossing), NULL});
    tracker.announced = crossing;
    pthread_mutex_unlock(&writer_lock);
}

static bool is_frozen(void)
{
    return tracker.is_frozen && *tracker.is_frozen;
}

struct visit tracker_enter(enum crossing crossing)
{
    if ((depth++ && crossing < FIRST_UPCALL) || !crossing)
        return (struct visit){0};
    pthread_once(&opening, open_tracker);
    latest_call = crossing;
    if (is_frozen())
        return (struct visit){0};
    if (tracker.is_launched)
        announce(crossing);
    tracker.running[crossing]++;

    const uint16_t previous = atomic_exchange(&tracker.slate->crossing, (uint16_t)crossing);

    tracker.slate->running++;
    return (struct visit){crossing, (enum crossing)previous};
}

/* Threads leave in any order, so the crossing before this one may have ended too. If none runs
 * here, that one belongs to another copy of the tracker: a bundled client and the probe each have
 * one. */
static enum crossing successor_of(struct visit visit)
{
    if (tracker.running[visit.crossing])
        return visit.crossing;
    if (visit.previous < CROSSING_COUNT && tracker.running[visit.previous])
        return visit.previous;
    for (enum crossing other = NO_CROSSING; other < CROSSING_COUNT; other++) {
        if (tracker.running[other])
            return other;
    }
    return visit.previous;
}

void tracker_leave(struct visit visit, bool has_succeeded)
{
    struct slate *slate = tracker.slate;
    uint16_t own = (uint16_t)visit.crossing;

    depth--;
    if (!visit.crossing)
        return;
    tracker.running[visit.crossing]--;
    if (is_frozen())
        return;
    if (!has_succeeded && tracker.family)
        tracker.family->last_error = clock_micros();
    if (visit.crossing == API_tool_init && has_succeeded && tracker.family) {
        tracker.family->has_tool = true;
        slate->is_tool = true;
    }
    /* Many tools end with the client's finalize. */
    if (visit.crossing == API_tool_finalize || visit.crossing == API_Finalize)
        slate->is_tool = false;
    if (visit.crossing == API_Init && has_succeeded)
        slate->inits++;
    if (visit.crossing == API_Finalize && slate->inits > 0) {
        slate->inits--;
        slate->has_finalized = true;
    }
    if (--slate->running)
        atomic_compare_exchange_strong(&slate->crossing, &own, (uint16_t)successor_of(visit));
}

enum crossing tracker_latest_call(void)
{
    return latest_call;
}

struct call_place tracker_place(void)
{
    return slate_place(tracker.slate);
}

void text_add_child_ending(struct text *text, int32_t pid, int wait_status)
{
    text_add_wait_status(text, wait_status);
    if (!WIFSIGNALED(wait_status) || !tracker.family)
        return;
    text_add(text, " ");
    text_add_call_place(text, slate_place(slate_of_process(tracker.family, pid)));
}
