#include "abi/layout.h"
#include "abi/library.h"
#include "answers_upcall.h"
#include "calls/tracker.h"
#include "lib/expect.h"

#include <dlfcn.h>
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/eventfd.h>

static struct {
    pthread_t thread;
    enum callback slot;
    struct answer answer;
    struct account account;
    _Atomic uint32_t released;
    struct upcall *waiting; /* for the host's thread */
    struct upcall *held;
    struct upcall *answered; /* their replies last until the next choice */
    uint32_t unanswered;     /* but for the held ones */
    bool is_stopping;
    int hold_signal;
    pmix_byte_object_t stock;
} host = {.slot = NO_CALLBACK};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;

static void append(struct upcall **list, struct upcall *upcall)
{
    while (*list)
        list = &(*list)->next;
    *list = upcall;
}

/* AddressSanitizer leaves freed memory as it was, but can be asked about it. */
static bool is_freed(const struct loan *loan)
{
    void *(*first_poisoned)(const void *, size_t) =
        (void *(*)(const void *, size_t))dlsym(RTLD_DEFAULT, "__asan_region_is_poisoned");

    return first_poisoned && first_poisoned(loan->start, loan->size);
}

static const char *first_spoiled(const struct upcall *upcall)
{
    for (size_t i = 0; i < upcall->loan_count; i++) {
        const struct loan *loan = &upcall->loans[i];

        if (is_freed(loan) || memcmp(loan->start, loan->copy, loan->size) != 0)
            return loan->name;
    }
    return NULL;
}

static void reply(void *argument)
{
    static _Atomic uint32_t uncounted;
    struct upcall *upcall = argument;
    const struct visit visit = tracker_enter(crossing_of_reply(upcall->slot));
    const enum way way = upcall->answer.way;
    const char *spoiled = way == FRUGAL ? first_spoiled(upcall) : NULL;
    const bool is_lent = reply_send(upcall, upcall->is_chosen ? &host.released : &uncounted);

    if (!is_lent && (way == FRUGAL || way == INSIDE))
        reply_overwrite(upcall->reply);
    tracker_leave(visit, true);
    pthread_mutex_lock(&lock);
    if (upcall->is_chosen) {
        host.account.lent += is_lent;
        host.account.spoiled = spoiled;
    }
    pthread_mutex_unlock(&lock);
}

struct errand {
    void (*function)(void *);
    void *argument;
    sem_t done;
};

static void run_errand(pmix_status_t unused, void *context)
{
    struct errand *errand = context;

    (void)unused;
    if (errand->function)
        errand->function(errand->argument);
    sem_post(&errand->done);
}

/* Unlike private_flush, this keeps no memory, and is no place for a crash to be reported in. */
void visit_library_thread(void (*function)(void *), void *argument)
{
    struct errand errand = {.function = function, .argument = argument};
    const struct visit visit = tracker_enter(NO_CROSSING);

    sem_init(&errand.done, 0, 0);
    if (PMIx_server_deregister_resources(NULL, 0, run_errand, &errand) != PMIX_SUCCESS)
        abort();
    tracker_leave(visit, true);
    TEMP_FAILURE_RETRY(sem_wait(&errand.done));
    sem_destroy(&errand.done);
}

/* A FRUGAL reply is made on the library's thread, which thus cannot read it before it is given up
 * unless it does so within the callback. Any other waits only for the upcall to return. */
static void *serve(void *unused)
{
    pthread_mutex_lock(&lock);
    while (!host.is_stopping) {
        struct upcall *upcall = host.waiting;

        if (!upcall) {
            pthread_cond_wait(&changed, &lock);
            continue;
        }
        host.waiting = upcall->next;
        upcall->next = NULL;
        pthread_mutex_unlock(&lock);
        visit_library_thread(upcall->answer.way == FRUGAL ? reply : NULL, upcall);
        if (upcall->answer.way != FRUGAL)
            reply(upcall);
        pthread_mutex_lock(&lock);
        append(&host.answered, upcall);
        host.unanswered--;
        pthread_cond_broadcast(&changed);
    }
    pthread_mutex_unlock(&lock);
    return unused;
}

enum way usual_way(enum callback slot)
{
    return slot == CALLBACK_IOF_PULL || slot == CALLBACK_NOTIFY_EVENT ? DONE : LATER;
}

pmix_status_t host_receive(struct upcall *upcall)
{
    pthread_mutex_lock(&lock);
    upcall->is_chosen = upcall->slot == host.slot;
    upcall->answer =
        upcall->is_chosen ? host.answer : (struct answer){usual_way(upcall->slot), true};
    if (upcall->is_chosen) {
        host.account.upcalls++;
        snprintf(host.account.arguments, sizeof(host.account.arguments), "%s",
                 text_string(&upcall->arguments));
    }
    if (upcall->slot == CALLBACK_DMODEX && host.stock.size)
        upcall->data =
            (pmix_byte_object_t){xmemdup(host.stock.bytes, host.stock.size), host.stock.size};

    /* Some upcalls come without a callback, which leaves only the return value. */
    const enum way wish = upcall->answer.way;
    const enum way way = upcall->done ? wish : wish == REFUSED || wish == FAILED ? REFUSED : DONE;

    if (way == HELD) {
        append(&host.held, upcall);
        eventfd_write(host.hold_signal, 1);
    } else if (way == LATER || way == FRUGAL || way == FAILED) {
        append(&host.waiting, upcall);
        host.unanswered++;
        pthread_cond_broadcast(&changed);
    } else {
        append(&host.answered, upcall);
    }
    pthread_mutex_unlock(&lock);
    if (way == INSIDE)
        reply(upcall);
    return way == DONE ? PMIX_OPERATION_SUCCEEDED : way == REFUSED ? DENIAL : PMIX_SUCCESS;
}

bool host_awaits_upcall(const struct guest *guest)
{
    struct pollfd sources[] = {{.fd = host.hold_signal, .events = POLLIN},
                               {.fd = guest_descriptor(guest), .events = POLLIN}};
    eventfd_t count = 0;

    TEMP_FAILURE_RETRY(poll(sources, COUNT_OF(sources), -1));
    return eventfd_read(host.hold_signal, &count) == 0;
}

void host_let_go(void)
{
    pthread_mutex_lock(&lock);
    for (const struct upcall *upcall = host.held; upcall; upcall = upcall->next)
        host.unanswered++;
    append(&host.waiting, host.held);
    host.held = NULL;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
}

static void await_replies(void)
{
    pthread_mutex_lock(&lock);
    while (host.unanswered)
        pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
}

const struct account *host_settle(void)
{
    /* The library may pass a reply on to its own thread several times. */
    enum { FEWEST_VISITS = 2, MOST_VISITS = 8 };
    const struct visit visit =
        tracker_enter(host.slot == NO_CALLBACK ? NO_CROSSING : crossing_of_reply(host.slot));

    for (int i = 0; i < FEWEST_VISITS || (i < MOST_VISITS && host.released < host.account.lent);
         i++) {
        visit_library_thread(NULL, NULL);
        await_replies();
    }
    tracker_leave(visit, true);
    host.account.released = host.released;
    return &host.account;
}

static void destroy(struct upcall *upcall)
{
    for (size_t i = 0; i < upcall->loan_count; i++)
        free(upcall->loans[i].copy);
    free(upcall->loans);
    free(upcall->data.bytes);
    free(upcall->reply);
    text_free(&upcall->arguments);
    free(upcall);
}

void host_choose(enum callback slot, struct answer answer)
{
    pthread_mutex_lock(&lock);
    while (host.answered) {
        struct upcall *upcall = host.answered;

        host.answered = upcall->next;
        destroy(upcall);
    }
    host.slot = slot;
    host.answer = answer;
    host.account = (struct account){0};
    host.released = 0;
    pthread_mutex_unlock(&lock);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the library sets the type
static void on_stock(pmix_status_t status, char *data, size_t size, void *call)
{
    if (data && !host.stock.bytes)
        host.stock = (pmix_byte_object_t){xmemdup(data, size), size};
    call_on_status(status, call);
}

void host_stock_data_of(struct client *c, pmix_proc_t owner)
{
    struct call *call = call_create(c);

    SETUP(c, call_wait(call_started(call, PMIx_server_dmodex_request(&owner, on_stock, call))));
}

static struct layout layout_of_library(void)
{
    struct library library = library_identify(PMIx_Get_version);
    char *fields = layout_learn(library.path);
    const struct layout layout = layout_parse(fields);

    free(fields);
    library_free(&library);
    return layout;
}

void host_start(struct client *c, enum callback wanted, enum callback absent)
{
    static union {
        pmix_server_module_t module;
        any_fn *slots[MOST_SLOTS];
    } table;
    const struct layout layout = layout_of_library();

    if (wanted != NO_CALLBACK && layout_slot(&layout, wanted) == NO_SLOT)
        check_skip(c, client_adopt(c, layout_explain_gap(&layout, wanted)));
    for (enum callback slot = 0; slot < CALLBACK_COUNT; slot++) {
        const bool would_prevail = slot != wanted && callback_older_form(slot) == wanted;

        if (slot != absent && !would_prevail && layout_slot(&layout, slot) != NO_SLOT)
            table.slots[layout_slot(&layout, slot)] = slot_function(slot);
    }

    struct info_list settings = private_server_settings(c);

    /* Up to 6.0, a sensor that is loaded keeps every request from the host. */
    setenv("PMIX_MCA_psensor", "^heartbeat,file", 1);
    info_add_bool(&settings, PMIX_SERVER_TOOL_SUPPORT, true);
    host.hold_signal = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (host.hold_signal < 0 || pthread_create(&host.thread, NULL, serve, NULL) != 0)
        check_stop(c, OUTCOME_ERROR, HERE, "starting the host's thread", NULL, NULL);
    SETUP(c, private_server_init(c, &table.module, settings));
}

void host_stop(struct client *c)
{
    host_settle();
    pthread_mutex_lock(&lock);
    host.is_stopping = true;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
    pthread_join(host.thread, NULL);
    EXPECT_STATUS(c, PMIx_server_finalize(), PMIX_SUCCESS);
    host_choose(NO_CALLBACK, (struct answer){0});
    close(host.hold_signal);
    free(host.stock.bytes);
}
