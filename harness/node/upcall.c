#include "node/upcall.h"

#include "node/describe.h"
#include "node/info.h"
#include "node/job.h"
#include "node/threads.h"
#include "util/clock.h"
#include "util/number.h"

#include <pthread.h>
#include <signal.h>

static pthread_mutex_t engine_lock = PTHREAD_MUTEX_INITIALIZER;
static struct rule_engine *engine;

static TAILQ_HEAD(, upcall) pending = TAILQ_HEAD_INITIALIZER(pending);
static struct words released_holds;
static uint64_t last_id;

void upcalls_start(uint64_t seed)
{
    engine = rule_engine_create(&node.rules, node.index, seed);
}

struct upcall *upcall_create(const struct upcall_kind *kind, const pmix_proc_t *subject,
                             struct completion completion)
{
    struct upcall *upcall = xcalloc(1, sizeof(*upcall));

    upcall->kind = kind;
    upcall->completion = completion;
    upcall->time = clock_micros();
    upcall->has_subject = subject != NULL;
    if (subject)
        PMIX_LOAD_PROCID(&upcall->subject, subject->nspace, subject->rank);
    return upcall;
}

void upcall_copy_procs(struct upcall *upcall, const pmix_proc_t procs[], size_t count)
{
    upcall->proc_count = procs ? count : 0;
    upcall->procs = xmemdup(procs, upcall->proc_count * sizeof(*procs));
}

void upcall_copy_info(struct upcall *upcall, const pmix_info_t info[], size_t count)
{
    upcall->info_count = info ? count : 0;
    upcall->info = xcalloc(upcall->info_count, sizeof(*info));
    /* Not PMIx_Info_xfer, which only borrows a value that the client marked as persistent. */
    for (size_t i = 0; i < upcall->info_count; i++) {
        PMIX_LOAD_KEY(upcall->info[i].key, info[i].key);
        upcall->info[i].flags = info[i].flags;
        PMIx_Value_xfer(&upcall->info[i].value, &info[i].value);
    }
}

static void upcall_destroy(struct upcall *upcall)
{
    info_array_free(upcall->info, upcall->info_count);
    free(upcall->procs);
    free(upcall->data);
    free(upcall->text);
    free(upcall->reply);
    free(upcall);
}

static enum action action_of(const struct upcall *upcall)
{
    return upcall->decision.step->action;
}

static bool library_waits(const struct upcall *upcall)
{
    return upcall->completion.op || upcall->completion.modex;
}

/* Library thread. */
static void complete(void *context)
{
    struct upcall *upcall = context;
    const struct completion *completion = &upcall->completion;

    if (completion->modex) {
        completion->modex(upcall->reply_status, upcall->reply_size ? upcall->reply : NULL,
                          upcall->reply_size, completion->context, free, upcall->reply);
        upcall->reply = NULL;
    } else {
        completion->op(upcall->reply_status, completion->context);
    }
    upcall_destroy(upcall);
}

static struct message ending_message(const struct upcall *upcall, enum upcall_ending ending,
                                     pmix_status_t status)
{
    return (struct message){.type = MSG_UPCALL_ENDED,
                            .id = upcall->id,
                            .upcall_ended = {ending, clock_micros(), status, upcall->reply_size}};
}

static void report_ending(struct upcall *upcall, enum upcall_ending ending, pmix_status_t status)
{
    const struct message message = ending_message(upcall, ending, status);

    upcall->has_ended = true;
    node_send(&message);
}

static void forget(struct upcall *upcall)
{
    TAILQ_REMOVE(&pending, upcall, link);
    watch_destroy(upcall->delay);
}

void upcall_reply(struct upcall *upcall, pmix_status_t status, struct bytes payload)
{
    const enum action action = action_of(upcall);

    forget(upcall);
    if (upcall->has_ended) {
        upcall_destroy(upcall);
        return;
    }
    upcall->reply_status = status;
    upcall->reply = xmemdup(payload.data, payload.size);
    upcall->reply_size = payload.size;
    if (action == ACTION_CORRUPT)
        upcall->reply_size = damage_payload(upcall->decision.step->damage, upcall->decision.noise,
                                            upcall->reply, payload.size);

    struct message ending = ending_message(
        upcall, action == ACTION_CORRUPT && !payload.size ? UPCALL_UNDAMAGED : UPCALL_REPLIED,
        status);

    /* From here the upcall is the library thread's. */
    if (action == ACTION_INLINE && library_thread_hand_back(upcall)) {
        node_send(&ending);
        return;
    }
    if (action == ACTION_INLINE)
        ending.upcall_ended.ending = UPCALL_NOT_INLINE;
    node_send(&ending);
    run_on_library_thread(complete, upcall);
}

void upcall_reply_status(struct upcall *upcall, pmix_status_t status)
{
    upcall_reply(upcall, status, (struct bytes){0});
}

static bool honours(const struct upcall_kind *kind, const char *key)
{
    for (const char *const *known = kind->directives; known && *known; known++) {
        if (strncmp(*known, key, PMIX_MAX_KEYLEN) == 0)
            return true;
    }
    return false;
}

static void serve(void *context)
{
    struct upcall *upcall = context;

    upcall->is_held = false;
    for (size_t i = 0; i < upcall->info_count; i++) {
        const pmix_info_t *directive = &upcall->info[i];
        const bool unmet =
            (directive->flags & (PMIX_INFO_REQD | PMIX_INFO_REQD_PROCESSED)) == PMIX_INFO_REQD;

        if (unmet && !honours(upcall->kind, directive->key)) {
            upcall_reply_status(upcall, PMIX_ERR_NOT_SUPPORTED);
            return;
        }
    }
    upcall->kind->serve(upcall);
}

static void announce(const struct upcall *upcall)
{
    const struct job *job = upcall->has_subject ? job_by_nspace(upcall->subject.nspace) : NULL;
    char *arguments = describe_upcall(upcall);

    node_send(
        &(struct message){.type = MSG_UPCALL,
                          .job = job ? job->id : NO_JOB,
                          .rank = upcall->subject.rank,
                          .id = upcall->id,
                          .upcall = {upcall->kind->callback, upcall->time, upcall->decision.rule,
                                     upcall->decision.step_index, arguments}});
    free(arguments);
}

static void follow_rule(struct upcall *upcall)
{
    const struct step *step = upcall->decision.step;

    switch (step->action) {
    case ACTION_DELAY:
        upcall->delay = watch_timer(node.loop, serve, upcall);
        timer_start(upcall->delay, step->delay);
        break;
    case ACTION_HOLD:
        upcall->is_held = true;
        if (words_contain(&released_holds, step->hold))
            serve(upcall);
        break;
    case ACTION_ERROR:
    case ACTION_REFUSE:
        upcall_reply_status(upcall, step->status);
        break;
    case ACTION_HANG:
        break;
    case ACTION_CRASH:
        link_flush(node.controller);
        raise(SIGKILL);
        break;
    default:
        serve(upcall);
    }
}

static pmix_status_t return_value(const struct step *step)
{
    if (step->action == ACTION_REFUSE)
        return step->status;
    return step->action == ACTION_DONE ? PMIX_OPERATION_SUCCEEDED : PMIX_SUCCESS;
}

static void on_upcall(void *context)
{
    struct upcall *upcall = context;
    const pmix_status_t returned = return_value(upcall->decision.step);
    const enum action action = action_of(upcall);

    upcall->id = ++last_id;
    TAILQ_INSERT_TAIL(&pending, upcall, link);
    announce(upcall);
    if (returned != PMIX_SUCCESS || (!library_waits(upcall) && action == ACTION_OK))
        report_ending(upcall, UPCALL_RETURNED, returned);
    else if (!library_waits(upcall) && action != ACTION_CRASH)
        report_ending(upcall, UPCALL_NO_CALLBACK, returned);
    follow_rule(upcall);
}

static struct decision decide(const struct upcall *upcall)
{
    struct rank_set ranks = {0};
    bool whole_job = false;

    if (upcall->has_subject)
        rank_set_add(&ranks, upcall->subject.rank);
    for (size_t i = 0; upcall->kind->is_collective && i < upcall->proc_count; i++) {
        rank_set_add(&ranks, upcall->procs[i].rank);
        whole_job |= upcall->procs[i].rank == PMIX_RANK_WILDCARD;
    }
    pthread_mutex_lock(&engine_lock);

    const struct decision decision =
        rule_engine_decide(engine, upcall->kind->callback, whole_job ? NULL : &ranks);

    pthread_mutex_unlock(&engine_lock);
    rank_set_free(&ranks);
    return decision;
}

pmix_status_t upcall_post(struct upcall *upcall)
{
    upcall->decision = decide(upcall);

    const pmix_status_t returned = return_value(upcall->decision.step);
    const bool replies_inline = action_of(upcall) == ACTION_INLINE && library_waits(upcall);

    if (replies_inline)
        library_thread_expect(upcall);
    run_on_loop(on_upcall, upcall);
    if (replies_inline && library_thread_park())
        complete(upcall);
    return returned;
}

void upcall_forward(const struct upcall *upcall, enum message_type type, uint32_t job,
                    struct msg_request request)
{
    node_send(&(struct message){.type = type,
                                .job = job,
                                .rank = upcall->subject.rank,
                                .id = upcall->id,
                                .request = request});
}

void upcall_answer(uint64_t id, const struct msg_answer *answer)
{
    struct upcall *upcall;

    TAILQ_FOREACH(upcall, &pending, link) {
        if (upcall->id == id) {
            upcall_reply(upcall, answer->status, answer->data);
            return;
        }
    }
}

void upcalls_release(const char *name)
{
    struct upcall *upcall;
    struct upcall *next;

    if (!words_contain(&released_holds, name))
        words_add(&released_holds, name);
    TAILQ_FOREACH_SAFE(upcall, &pending, link, next) {
        if (upcall->is_held && strcmp(upcall->decision.step->hold, name) == 0)
            serve(upcall);
    }
}

void upcalls_drop_all(void)
{
    struct upcall *upcall;
    struct upcall *next;

    TAILQ_FOREACH_SAFE(upcall, &pending, link, next) {
        if (!upcall->has_ended)
            report_ending(upcall, UPCALL_DROPPED, PMIX_SUCCESS);
        forget(upcall);
        upcall_destroy(upcall);
    }
    words_free(&released_holds);
}

const pmix_value_t *upcall_directive(const struct upcall *upcall, const char *key)
{
    for (size_t i = 0; i < upcall->info_count; i++) {
        if (strncmp(upcall->info[i].key, key, PMIX_MAX_KEYLEN) == 0)
            return &upcall->info[i].value;
    }
    return NULL;
}

int64_t upcall_timeout(const struct upcall *upcall)
{
    const pmix_value_t *value = upcall_directive(upcall, PMIX_TIMEOUT);
    int64_t seconds = 0;

    if (!value || !value_as_integer(value, &seconds) || seconds < 0 || seconds > INT32_MAX)
        return 0;
    return seconds * MICROS_PER_SECOND;
}
