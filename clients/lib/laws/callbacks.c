#include "lib/laws/callbacks.h"

#include "lib/laws/breach.h"

#include <pthread.h>

typedef void any_callback(void);

struct relay {
    any_callback *stand_in; /* that the library has in place of `done` */
    any_callback *done;
    void *context;
    const struct inputs *inputs; /* until they are verified; a callback may free them */
    enum crossing function;
    bool has_returned;
    pmix_status_t returned;
    uint32_t callbacks;
};

/* Not on the heap, whose growth some checks measure. The oldest settled relay is used again, so a
 * second callback is noticed unless a thousand calls have come between. A relay is found by the
 * caller's context, which the library gets unchanged: some of its bugs write there. */
static struct relay relays[1024];
static size_t next_relay;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static bool is_awaited(const struct relay *relay)
{
    return relay->done && !relay->callbacks &&
           (!relay->has_returned || relay->returned == PMIX_SUCCESS);
}

/* The newest, which is the only one that can still await this callback. */
static struct relay *find_relay(any_callback *stand_in, const void *context)
{
    for (size_t age = 1; age <= COUNT_OF(relays); age++) {
        struct relay *relay = &relays[(next_relay - age) % COUNT_OF(relays)];

        if (relay->stand_in == stand_in && relay->context == context)
            return relay;
    }
    return NULL;
}

/* False if this call must go unwatched: too many are pending, or one whose callback could not be
 * told from its own. */
static bool open_relay(struct watched_call *call, struct relay wanted)
{
    pthread_mutex_lock(&lock);

    const struct relay *twin = find_relay(wanted.stand_in, wanted.context);
    const bool is_distinct = !twin || !is_awaited(twin);

    for (size_t tried = 0; is_distinct && !call->relay && tried < COUNT_OF(relays); tried++) {
        struct relay *relay = &relays[next_relay++ % COUNT_OF(relays)];

        if (!relay->done || (relay->has_returned && !is_awaited(relay))) {
            *relay = wanted;
            call->relay = relay;
        }
    }
    pthread_mutex_unlock(&lock);
    return call->relay != NULL;
}

static void judge(struct relay *relay)
{
    if (relay->inputs)
        inputs_verify(relay->inputs, relay->function);
    relay->inputs = NULL;
    if (relay->callbacks > 1)
        breach_report(LAW_ONE_CALLBACK, relay->function, "calls back more than once");
    else if (relay->callbacks && relay->has_returned && relay->returned != PMIX_SUCCESS)
        breach_report(LAW_ONE_CALLBACK, relay->function,
                      "calls back although it does not return PMIX_SUCCESS");
}

/* Returns the caller's callback. Without a relay, there is no telling which one was meant. */
static any_callback *note_callback(any_callback *stand_in, const void *context)
{
    pthread_mutex_lock(&lock);

    struct relay *relay = find_relay(stand_in, context);
    any_callback *done = relay ? relay->done : NULL;

    if (relay) {
        relay->callbacks++;
        judge(relay);
    } else {
        breach_report(LAW_ONE_CALLBACK, relays[(next_relay - 1) % COUNT_OF(relays)].function,
                      "or an earlier call calls back with a context that is not the caller's");
    }
    pthread_mutex_unlock(&lock);
    return done;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `parameters` and `arguments` bring their own. */
#define DEFINE_WATCH(name, type, parameters, arguments)                                      \
    static void relay_##name parameters                                                      \
    {                                                                                        \
        const type done = (type)note_callback((any_callback *)relay_##name, context);        \
                                                                                             \
        if (done)                                                                            \
            done arguments;                                                                  \
    }                                                                                        \
                                                                                             \
    void callback_watch_##name(struct watched_call *call, void *done, const void *context)   \
    {                                                                                        \
        type *callback = done;                                                               \
        const struct relay relay = {(any_callback *)relay_##name, (any_callback *)*callback, \
                                    *(void *const *)context, .inputs = &call->inputs,        \
                                    call->function};                                         \
                                                                                             \
        if (*callback && open_relay(call, relay))                                            \
            *callback = relay_##name;                                                        \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

CALLBACK_KINDS(DEFINE_WATCH)

void callback_watch_nothing(struct watched_call *call, const void *done, const void *context)
{
    (void)call, (void)done, (void)context;
}

void callback_note_return(struct watched_call *call, pmix_status_t status)
{
    if (!call->relay) {
        inputs_verify(&call->inputs, call->function);
        return;
    }
    pthread_mutex_lock(&lock);
    call->relay->has_returned = true;
    call->relay->returned = status;
    judge(call->relay);
    pthread_mutex_unlock(&lock);
}
