#include "watch/slots.h"

#include "util/alloc.h"
#include "watch/journal.h"
#include "wire/recording.h"

#include <pmix_common.h>
#include <stdatomic.h>

typedef void any_fn(void);

/* Every argument of an upcall is a pointer or an integer, and so travels in one register or stack
 * slot. Taking them as such also serves the slots that are newer than our headers. */
typedef uintptr_t word;

/* Never freed, so that a second reply is seen too. */
struct request {
    int64_t number;
    any_fn *reply; /* the library's */
    void *context;
};

static any_fn *hosts_own[CALLBACK_COUNT];

static struct request *begin(enum callback callback, any_fn *reply, void *context)
{
    static atomic_llong latest;
    const struct request request = {++latest, reply, context};

    JOURNAL(RECORDED_UPCALL, DECIMAL(request.number), callback_name(callback), reply ? "1" : "0");
    return xmemdup(&request, sizeof(request));
}

static pmix_status_t end(enum callback callback, const struct request *request,
                         pmix_status_t status)
{
    JOURNAL(RECORDED_RETURN, DECIMAL(request->number),
            DECIMAL(callback_has(callback, TRAIT_RETURNS_VOID) ? PMIX_SUCCESS : status));
    return status;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): these are lists of parameters and of arguments. */
#define DEFINE_REPLY(kind, parameters, arguments)                           \
    static void reply_with_##kind parameters                                \
    {                                                                       \
        const struct request *request = context;                            \
                                                                            \
        JOURNAL(RECORDED_REPLY, DECIMAL(request->number), DECIMAL(status)); \
        context = request->context;                                         \
        ((__typeof__(reply_with_##kind) *)request->reply) arguments;        \
    }

DEFINE_REPLY(status, (pmix_status_t status, void *context), (status, context))
DEFINE_REPLY(name, (pmix_status_t status, void *name, void *context), (status, name, context))
DEFINE_REPLY(list, (pmix_status_t status, void *items, size_t count, void *context),
             (status, items, count, context))
DEFINE_REPLY(credential,
             (pmix_status_t status, void *credential, void *items, size_t count, void *context),
             (status, credential, items, count, context))
DEFINE_REPLY(loan,
             (pmix_status_t status, void *items, size_t count, void *context,
              pmix_release_cbfunc_t release, void *release_context),
             (status, items, count, context, release, release_context))

static void drop_status(pmix_status_t status, void *context)
{
    (void)status;
    (void)context;
}

/* Where the library asks for no status, a later release may. To learn whether the host would give
 * one, it is offered a callback all the same, of which the library hears nothing. */
static any_fn *stand_in_for_no_reply(any_fn *ours)
{
    return ours == (any_fn *)reply_with_status ? (any_fn *)drop_status : NULL;
}

#define WORDS_2(type) type a, type b
#define WORDS_3(type) WORDS_2(type), type c
#define WORDS_4(type) WORDS_3(type), type d
#define WORDS_5(type) WORDS_4(type), type e
#define WORDS_6(type) WORDS_5(type), type f
#define WORDS_7(type) WORDS_6(type), type g

/* Each slot, the number of its arguments before the callback, and the kind of its reply. The
 * listener's callback is no reply. */
/* clang-format off */
#define WATCHED_SLOTS(X) \
    X(CLIENT_CONNECTED, 2, status) \
    X(CLIENT_FINALIZED, 2, status) \
    X(ABORT, 6, status) \
    X(FENCE, 6, loan) \
    X(DMODEX, 3, loan) \
    X(PUBLISH, 3, status) \
    X(LOOKUP, 4, list) \
    X(UNPUBLISH, 4, status) \
    X(SPAWN, 5, name) \
    X(CONNECT, 4, status) \
    X(DISCONNECT, 4, status) \
    X(REGISTER_EVENTS, 4, status) \
    X(DEREGISTER_EVENTS, 2, status) \
    X(NOTIFY_EVENT, 5, status) \
    X(QUERY, 3, loan) \
    X(TOOL_CONNECTED, 2, name) \
    X(LOG, 5, status) \
    X(ALLOCATE, 4, loan) \
    X(JOB_CONTROL, 5, loan) \
    X(MONITOR, 5, loan) \
    X(GET_CREDENTIAL, 3, credential) \
    X(VALIDATE_CREDENTIAL, 4, list) \
    X(IOF_PULL, 5, status) \
    X(PUSH_STDIN, 6, status) \
    X(GROUP, 6, loan) \
    X(FABRIC, 4, loan) \
    X(CLIENT_CONNECTED2, 4, status) \
    X(TOOL_CONNECTED2, 2, name) \
    X(LOG2, 5, status) \
    X(SESSION_CONTROL, 4, loan) \
    X(RESOURCE_BLOCK, 7, status)
/* clang-format on */

#define DEFINE_SLOT(name, count, kind)                                                    \
    static pmix_status_t on_##name(WORDS_##count(word), any_fn *reply, void *context)     \
    {                                                                                     \
        __typeof__(on_##name) *own = (__typeof__(on_##name) *)hosts_own[CALLBACK_##name]; \
        any_fn *ours = (any_fn *)reply_with_##kind;                                       \
        struct request *request =                                                         \
            begin(CALLBACK_##name, reply ? reply : stand_in_for_no_reply(ours), context); \
                                                                                          \
        return end(CALLBACK_##name, request,                                              \
                   request->reply ? own(WORDS_##count(), ours, request)                   \
                                  : own(WORDS_##count(), NULL, context));                 \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

WATCHED_SLOTS(DEFINE_SLOT)

#define SLOT_ENTRY(name, count, kind) [CALLBACK_##name] = (any_fn *)on_##name,

void *slots_watch(void *module, const struct layout *layout, size_t count)
{
    static any_fn *const watchers[CALLBACK_COUNT] = {WATCHED_SLOTS(SLOT_ENTRY)};
    static any_fn *watched[MOST_SLOTS];
    any_fn *const *given = module;

    for (size_t slot = 0; slot < count; slot++)
        watched[slot] = given[slot];
    for (enum callback callback = 0; callback < CALLBACK_COUNT; callback++) {
        const uint32_t slot = layout_slot(layout, callback);

        if (slot == NO_SLOT || !given[slot])
            continue;
        JOURNAL(RECORDED_SLOT, callback_name(callback));
        hosts_own[callback] = given[slot];
        if (watchers[callback])
            watched[slot] = watchers[callback];
    }
    return count ? (void *)watched : module;
}
