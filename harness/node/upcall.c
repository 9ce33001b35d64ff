#include "node/upcall.h"

#include "value/describe.h"

#include "node/job.h"
#include "node/presence.h"
#include "node/threads.h"
#include "node/vanish.h"
#include "rule/damage.h"
#include "util/clock.h"
#include "util/number.h"

#include <pthread.h>

enum { DEATH_POLL = MICROS_PER_MILLI };

static pthread_mutex_t engine_lock = PTHREAD_MUTEX_INITIALIZER;
static struct rule_engine *engine;

static TAILQ_HEAD(, upcall) pending = TAILQ_HEAD_INITIALIZER(pending);
static struct words released_holds;
static uint64_t last_id;

void upcalls_start(uint64_t seed)
{
    engine = rule_engine_create(&node.rules, node.index, seed);
}

struct upcall *upcall_create(const struct upcall_kind *kind, const pmix_proc_t *proc,
                             struct completion completion)
{
    struct upcall *upcall = xcalloc(1, sizeof(*upcall));

    upcall->visit = tracker_enter(crossing_of_upcall(kind->callback));
    upcall->kind = kind;
    upcall->completion = completion;
    upcall->time = clock_micros();
    if (proc)
        attrs_add_proc(&upcall->arguments, ARG_PROC, proc->nspace, proc->rank);
    return upcall;
}

void upcall_limit_time(struct upcall *upcall, const struct attrs *attrs, const char *key)
{
    const int64_t seconds = attrs_number(attrs, key, 0);

    if (seconds > 0 && seconds <= INT32_MAX &&
        (!upcall->timeout || seconds * MICROS_PER_SECOND < upcall->timeout))
        upcall->timeout = seconds * MICROS_PER_SECOND;
}

void upcall_copy_directives(struct upcall *upcall, const pmix_info_t info[], size_t count)
{
    attrs_add_all_info(&upcall->directives, info, count);
    upcall_limit_time(upcall, &upcall->directives, PMIX_TIMEOUT);
}

static void upcall_destroy(struct upcall *upcall)
{
    attrs_free(&upcall->arguments);
    attrs_free(&upcall->directives);
    attrs_free(&upcall->results);
    free(upcall->data);
    free(upcall);
}

static enum action action_of(const struct upcall *upcall)
{
    return upcall->decision.step->action;
}

static bool library_waits(const struct upcall *upcall)
{
    return upcall->completion.function && !upcall->returns_done;
}

/* Library thread. */
static void complete(void *context)
{
    struct upcall *upcall = context;
    const struct visit visit = tracker_enter(crossing_of_reply(upcall->kind->callback));

    upcall->completion.deliver(upcall);
    tracker_leave(visit, true);
    upcall_destroy(upcall);
}

static struct message ending_message(const struct upcall *upcall, enum upcall_ending ending,
                                     pmix_status_t status)
{
    return (struct message){.type = MSG_UPCALL_ENDED,
                            .id = upcall->id,
                            .upcall_ended = {ending, clock_micros(), status, upcall->data_size}};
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
    watch_destroy(upcall->timer);
}

/* Returns whether there was anything to damage. */
static bool corrupt(struct upcall *upcall)
{
    const enum damage damage = upcall->decision.step->damage;
    const bool has_payload = upcall->data_size || upcall->results.count;

    if (!upcall->data_size)
        damage_results(damage, upcall->decision.noise, &upcall->results);
    upcall->data_size =
        damage_payload(damage, upcall->decision.noise, upcall->data, upcall->data_size);
    upcall->data[upcall->data_size] = '\0';
    return has_payload;
}

void upcall_reply(struct upcall *upcall, const struct answer *answer)
{
    const enum action action = action_of(upcall);

    forget(upcall);
    if (upcall->has_ended) {
        upcall_destroy(upcall);
        return;
    }
    upcall->status = answer->status;
    upcall->results = attrs_copy(&answer->results);
    upcall->data_size = answer->data.size;
    upcall->data = xcalloc(answer->data.size + 1, 1);
    if (answer->data.size)
        memcpy(upcall->data, answer->data.data, answer->data.size);

    const bool is_undamaged = action == ACTION_CORRUPT && !corrupt(upcall);
    struct message ending =
        ending_message(upcall, is_undamaged ? UPCALL_UNDAMAGED : UPCALL_REPLIED, answer->status);

    /* From here on, the library's thread owns the upcall. */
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
    upcall_reply(upcall, &(struct answer){.status = status});
}

static void serve(void *context)
{
    struct upcall *upcall = context;

    upcall->is_held = false;
    if (upcall->timer)
        timer_stop(upcall->timer);
    if (attrs_unmet(&upcall->directives, upcall->kind->directives))
        upcall_reply_status(upcall, PMIX_ERR_NOT_SUPPORTED);
    else if (upcall->kind->serve)
        upcall->kind->serve(upcall);
    else
        upcall_forward(upcall);
}

static void time_out(void *upcall)
{
    upcall_reply_status(upcall, PMIX_ERR_TIMEOUT);
}

/* Serves the upcall after the delay, or times it out if the caller's timeout expires first. */
static void postpone(struct upcall *upcall, int64_t delay)
{
    const bool is_too_long = upcall->timeout && delay >= upcall->timeout;

    upcall->timer = watch_timer(node.loop, is_too_long ? time_out : serve, upcall);
    if (is_too_long || delay != INT64_MAX)
        timer_start(upcall->timer, is_too_long ? upcall->timeout : delay);
}

/* The rank that the upcall's `kill` names, if it is running on this node. */
static const struct rank *victim_of(const struct upcall *upcall)
{
    const struct rank *rank =
        job_main() ? job_local_rank(job_main(), upcall->decision.step->victim) : NULL;

    return rank && rank_pid(rank) ? rank : NULL;
}

/* So the controller always learns of the death before the request. */
static void serve_after_death(void *context)
{
    struct upcall *upcall = context;

    if (victim_of(upcall))
        timer_start(upcall->timer, DEATH_POLL);
    else
        serve(upcall);
}

static void announce(const struct upcall *upcall)
{
    const struct attr *proc = attrs_find(&upcall->arguments, ARG_PROC);
    const bool is_of_tool = callback_older_form(upcall->kind->callback) == CALLBACK_TOOL_CONNECTED;
    /* A rank that connects as a tool states its own name. */
    const char *nspace = proc         ? proc->text
                         : is_of_tool ? attrs_string(&upcall->directives, PMIX_NSPACE)
                                      : NULL;
    const int64_t rank = proc ? proc->number : attrs_number(&upcall->directives, PMIX_RANK, 0);
    const struct job *job = nspace ? job_by_nspace(nspace) : NULL;
    struct text arguments = {0};

    text_add_attrs(&arguments, &upcall->arguments);
    if (upcall->directives.count)
        text_separate(&arguments, " ");
    text_add_attrs(&arguments, &upcall->directives);

    node_send(
        &(struct message){.type = MSG_UPCALL,
                          .job = job ? job->id : NO_JOB,
                          .rank = job ? (uint32_t)rank : 0,
                          .id = upcall->id,
                          .upcall = {upcall->kind->callback, upcall->time, upcall->decision.rule,
                                     upcall->decision.step_index, text_string(&arguments)}});
    text_free(&arguments);
}

static void follow_rule(struct upcall *upcall)
{
    const struct step *step = upcall->decision.step;

    switch (step->action) {
    case ACTION_DELAY:
        /* Its members have gone on already, so a delay would let their next call overtake it. */
        if (upcall->returns_done && upcall->kind->is_collective)
            serve(upcall);
        else
            postpone(upcall, step->delay);
        break;
    case ACTION_HOLD:
        upcall->is_held = true;
        if (words_contain(&released_holds, step->hold))
            serve(upcall);
        else
            postpone(upcall, INT64_MAX);
        break;
    case ACTION_ERROR:
    case ACTION_REFUSE:
        upcall_reply_status(upcall, step->status);
        break;
    case ACTION_HANG:
    case ACTION_VANISH:
        break;
    case ACTION_KILL:
        rank_signal(victim_of(upcall), SIGKILL);
        upcall->timer = watch_timer(node.loop, serve_after_death, upcall);
        serve_after_death(upcall);
        break;
    case ACTION_CRASH:
        link_flush(node.controller);
        presence_crash();
        break;
    default:
        serve(upcall);
    }
}

static pmix_status_t return_value(const struct upcall *upcall)
{
    const struct step *step = upcall->decision.step;

    if (step->action == ACTION_REFUSE)
        return step->status;
    if (step->action != ACTION_DONE && !upcall->returns_done)
        return PMIX_SUCCESS;
    /* No reply will follow, so an unmet required directive has to be refused now. */
    if (attrs_unmet(&upcall->directives, upcall->kind->directives))
        return PMIX_ERR_NOT_SUPPORTED;
    return PMIX_OPERATION_SUCCEEDED;
}

static void on_upcall(void *context)
{
    static const struct step serve_normally = {.action = ACTION_OK};
    struct upcall *upcall = context;

    /* With nobody to kill, the rule has not fired. */
    if (action_of(upcall) == ACTION_KILL && !victim_of(upcall))
        upcall->decision = (struct decision){.rule = NO_RULE, .step = &serve_normally};

    const pmix_status_t returned = return_value(upcall);
    const enum action action = action_of(upcall);

    upcall->id = ++last_id;
    TAILQ_INSERT_TAIL(&pending, upcall, link);
    announce(upcall);
    if (action == ACTION_REFUSE || action == ACTION_DONE ||
        (!library_waits(upcall) && (action == ACTION_OK || action == ACTION_KILL)))
        report_ending(upcall, UPCALL_RETURNED, returned);
    else if (!library_waits(upcall) && !action_is_loss(action))
        report_ending(upcall, UPCALL_NO_CALLBACK, returned);
    follow_rule(upcall);
}

static struct decision decide(const struct upcall *upcall)
{
    const struct attr *proc = attrs_find(&upcall->arguments, ARG_PROC);
    const struct attrs *procs = attrs_items(&upcall->arguments, ARG_PROCS);
    struct rank_set ranks = {0};

    if (proc)
        rank_set_add(&ranks, (uint32_t)proc->number);
    for (size_t i = 0; upcall->kind->is_collective && i < procs->count; i++)
        rank_set_add(&ranks, (uint32_t)procs->items[i].number);

    const bool whole_job = upcall->kind->is_collective && rank_set_has(&ranks, PMIX_RANK_WILDCARD);

    pthread_mutex_lock(&engine_lock);

    struct decision decision =
        rule_engine_decide(engine, upcall->kind->callback, whole_job ? NULL : &ranks);

    pthread_mutex_unlock(&engine_lock);
    rank_set_free(&ranks);

    const struct rule *answer = rules_first(&node.answers, node.index, upcall->kind->callback);

    if (decision.rule == NO_RULE && answer)
        decision.step = answer->steps;
    return decision;
}

pmix_status_t upcall_post(struct upcall *upcall)
{
    if (has_vanished()) {
        tracker_leave(upcall->visit, true);
        upcall_destroy(upcall);
        return PMIX_SUCCESS;
    }
    upcall->decision = decide(upcall);

    const bool vanishes = action_of(upcall) == ACTION_VANISH;
    const pmix_status_t returned = return_value(upcall);
    const bool replies_inline = action_of(upcall) == ACTION_INLINE && library_waits(upcall);

    tracker_leave(upcall->visit, true);
    if (replies_inline)
        library_thread_expect(upcall);
    run_on_loop(on_upcall, upcall);
    /* Here, so that the library cannot answer first. */
    if (vanishes)
        vanish();
    if (replies_inline && library_thread_park())
        complete(upcall);
    return returned;
}

void upcall_forward(struct upcall *upcall)
{
    const int64_t left = upcall->timeout - (clock_micros() - upcall->time);

    node_send(&(struct message){.type = MSG_REQUEST,
                                .id = upcall->id,
                                .request = {.callback = upcall->kind->callback,
                                            .timeout = !upcall->timeout ? 0
                                                       : left > 0       ? left
                                                                        : 1,
                                            .arguments = upcall->arguments,
                                            .directives = upcall->directives}});
}

void upcall_answer(uint64_t id, const struct answer *answer)
{
    struct upcall *upcall;

    TAILQ_FOREACH(upcall, &pending, link) {
        if (upcall->id == id) {
            upcall_reply(upcall, answer);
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

static bool is_from_tool(const struct upcall *upcall)
{
    const struct attr *proc = attrs_find(&upcall->arguments, ARG_PROC);

    return proc && upcall->kind->callback != CALLBACK_DMODEX && !job_by_nspace(proc->text) &&
           strcmp(proc->text, node.server_nspace) != 0;
}

void upcalls_drop_all(void)
{
    struct upcall *upcall;
    struct upcall *next;

    TAILQ_FOREACH_SAFE(upcall, &pending, link, next) {
        /* A tool's connection belongs to no job, and the library closes its socket only once the
         * upcall is answered. */
        if (callback_older_form(upcall->kind->callback) == CALLBACK_TOOL_CONNECTED)
            continue;
        if (is_from_tool(upcall) && action_of(upcall) != ACTION_HANG) {
            upcall_reply_status(upcall, PMIX_ERR_UNREACH);
            continue;
        }
        if (!upcall->has_ended)
            report_ending(upcall, UPCALL_DROPPED, PMIX_SUCCESS);
        forget(upcall);
        upcall_destroy(upcall);
    }
    words_free(&released_holds);
}
