#include "host/fault_watch.h"

#include "host/hang.h"
#include "host/hang_stacks.h"
#include "host/places.h"
#include "host/proc_lookup.h"
#include "host/upcall_log.h"
#include "rule/engine.h"
#include "util/number.h"

#include <stdlib.h>

/* For a library to go on without an answer that the imitated host never gives. */
enum { SILENCE_PATIENCE = 2 * MICROS_PER_SECOND };

/* The first upcall at which a rule fired. */
struct fault {
    const struct step *step; /* NULL until then */
    enum callback callback;
    uint32_t node;
    uint64_t id;
    int64_t time;
    const struct rank *caller; /* NULL if the upcall does not name one */
};

struct fault_watch {
    struct job_tree *tree;
    struct watch *hang_timer;  /* --after-hang */
    struct watch *fault_timer; /* --after-fault */
    struct watch *silence_timer;
    struct watch *standstill_timer;
    struct fault fault;
    bool has_lost_server;
};

static bool is_running(const struct job_tree *tree)
{
    return tree->unsettled && !tree->is_stopping;
}

static bool is_concerned(const struct fault *fault, const struct rank *rank)
{
    if (rank->job->kind == JOB_TOOL)
        return false;
    if (fault->step->action == ACTION_KILL)
        return true;
    return fault->caller && fault->step->action != ACTION_VANISH ? rank == fault->caller
                                                                 : rank->node == fault->node;
}

/* Some releases or all keep the host's error in these slots from the caller. */
static bool may_hide_error(enum callback callback)
{
    return callback_older_form(callback) == CALLBACK_CLIENT_CONNECTED ||
           callback == CALLBACK_CLIENT_FINALIZED || callback == CALLBACK_ABORT ||
           callback == CALLBACK_NOTIFY_EVENT || callback == CALLBACK_PUSH_STDIN;
}

/* The call board shows the errors that calls return, but not those that come through a callback or
 * an event. Such an error counts as told unless the library still holds a rank in a call. */
static bool was_told(const struct fault_watch *watch)
{
    const struct job_tree *tree = watch->tree;
    const struct fault *fault = &watch->fault;
    bool has_got_error = false;
    bool is_held = false;

    for (uint32_t index = 0; index < tree->rank_count; index++) {
        const struct rank *rank = tree->ranks[index];

        if (!is_concerned(fault, rank))
            continue;
        has_got_error |= rank_slates(rank)->last_error >= fault->time;
        is_held |= rank->state == RANK_RUNNING && rank_waiting_place(rank).is_inside;
    }
    switch (fault->step->action) {
    case ACTION_ERROR:
    case ACTION_REFUSE:
        return has_got_error || (!is_held && !may_hide_error(fault->callback) &&
                                 !tree->context.results->trail.was_unheard);
    case ACTION_CORRUPT:
        return has_got_error;
    case ACTION_KILL:
        return has_got_error || !is_held;
    case ACTION_VANISH:
        /* Without a server, a call has nothing to wait for. */
        return !is_held;
    default:
        return false;
    }
}

void fault_watch_time_out(const struct fault_watch *watch, int64_t limit)
{
    struct job_tree *tree = watch->tree;

    if (tree->is_stopping)
        return;
    tree->context.results->trail.was_told = watch->fault.step && was_told(watch);
    hang_report(tree, limit);
    hang_stacks_of_job_tree(tree);
    job_tree_stop(tree);
}

static void on_fault_timer(void *context)
{
    const struct fault_watch *watch = context;

    if (is_running(watch->tree) && watch->fault.step)
        fault_watch_time_out(watch, watch->tree->context.plan->job.after_fault);
}

/* A generated program has no checks, so the patience of its case's known hang applies here. */
static int64_t standstill_limit(const struct job_tree *tree)
{
    const struct plan *plan = tree->context.plan;
    const struct results *results = tree->context.results;

    /* Ranks that are still starting may be slow without being stuck. */
    if (results->history.count < plan->job.placement.size)
        return 0;
    if (plan->job.standstill || !plan->job.case_name)
        return plan->job.standstill;
    return defects_predict_hang(&plan->shared.defects,
                                (struct defect_query){plan->job.case_name, results->server.version,
                                                      results->client.version});
}

static void on_standstill_timer(void *context)
{
    const struct fault_watch *watch = context;
    struct job_tree *tree = watch->tree;

    if (!is_running(tree))
        return;
    if (tree->context.plan->job.standstill) {
        fault_watch_time_out(watch, standstill_limit(tree));
    } else if (hang_report_if_known(tree, standstill_limit(tree))) {
        tree->is_spoiled = true;
        job_tree_stop(tree);
    }
}

static void on_hang_timer(void *context)
{
    struct job_tree *tree = context;

    if (!is_running(tree) || !upcall_log_has_hung(tree->context.upcalls))
        return;
    hang_report(tree, tree->context.plan->job.after_hang);
    job_tree_stop(tree);
}

static void on_silence_timer(void *context)
{
    struct job_tree *tree = context;

    if (!is_running(tree) || !hang_awaits_silent_host(tree))
        return;
    hang_report(tree, SILENCE_PATIENCE);
    job_tree_stop(tree);
}

struct fault_watch *fault_watch_create(struct job_tree *tree)
{
    struct event_base *loop = tree->context.loop;
    struct fault_watch *watch = xcalloc(1, sizeof(*watch));

    *watch =
        (struct fault_watch){.tree = tree,
                             .hang_timer = watch_deadline(loop, on_hang_timer, tree),
                             .fault_timer = watch_deadline(loop, on_fault_timer, watch),
                             .silence_timer = watch_deadline(loop, on_silence_timer, tree),
                             .standstill_timer = watch_deadline(loop, on_standstill_timer, watch)};
    return watch;
}

void fault_watch_destroy(struct fault_watch *watch)
{
    watch_destroy(watch->hang_timer);
    watch_destroy(watch->fault_timer);
    watch_destroy(watch->silence_timer);
    watch_destroy(watch->standstill_timer);
    free(watch);
}

static void note_firing(struct fault_watch *watch, uint32_t node, const struct message *message,
                        const struct step *step)
{
    const struct job_tree *tree = watch->tree;
    const struct msg_upcall *upcall = &message->upcall;
    const struct job *job = find_job_by_id(tree, message->job);
    const bool names_caller =
        job && message->rank < job->size && upcall->callback != CALLBACK_DMODEX;

    if (!watch->fault.step)
        watch->fault = (struct fault){
            step,        upcall->callback, node,
            message->id, upcall->time,     names_caller ? &job->ranks[message->rank] : NULL};
    if (step->action != ACTION_VANISH)
        return;
    watch->has_lost_server = true;
    for (uint32_t index = 0; index < tree->rank_count; index++)
        tree->ranks[index]->has_lost_server |= tree->ranks[index]->node == node;
}

/* The times run from the latest upcall, so a job that is still busy is not cut short. */
static void on_upcall(struct fault_watch *watch, uint32_t node, const struct message *message)
{
    const struct job_tree_context *context = &watch->tree->context;
    const struct plan *plan = context->plan;
    const struct msg_upcall *upcall = &message->upcall;
    const struct rule *rule =
        upcall->rule == NO_RULE ? NULL : &plan->host.rules.rules[upcall->rule];

    if (plan->job.counts_sources)
        fault_trail_add(
            &context->results->trail,
            (struct upcall_source){upcall->callback, node,
                                   message->job == NO_JOB ? NO_SOURCE_RANK : message->rank, 1});
    if (rule && rule_step_fires(rule, upcall->step))
        note_firing(watch, node, message, &rule->steps[upcall->step]);
    if (plan->job.after_hang && upcall_log_has_hung(context->upcalls))
        timer_start(watch->hang_timer, plan->job.after_hang);
    if (upcall_log_unanswered(context->upcalls) != NO_UPCALL)
        timer_start(watch->silence_timer, SILENCE_PATIENCE);
}

static void on_fault_ended(struct fault_watch *watch, enum upcall_ending ending)
{
    watch->tree->context.results->trail.was_unheard |= ending == UPCALL_NO_CALLBACK;
    if (ending == UPCALL_UNDAMAGED)
        watch->fault.step = NULL;
}

void fault_watch_take(struct fault_watch *watch, uint32_t node, const struct message *message)
{
    const int64_t patience = watch->tree->context.plan->job.after_fault;
    const int64_t standstill = standstill_limit(watch->tree);
    const struct fault *fault = &watch->fault;

    if (standstill)
        timer_start(watch->standstill_timer, standstill);
    if (message->type == MSG_UPCALL)
        on_upcall(watch, node, message);
    if (message->type == MSG_UPCALL_ENDED && fault->step && fault->node == node &&
        fault->id == message->id)
        on_fault_ended(watch, message->upcall_ended.ending);
    if (patience && fault->step &&
        (message->type == MSG_UPCALL || message->type == MSG_UPCALL_ENDED ||
         message->type == MSG_RANK_ENDED))
        timer_start(watch->fault_timer, patience);
}

bool fault_watch_has_lost_server(const struct fault_watch *watch)
{
    return watch->has_lost_server;
}
