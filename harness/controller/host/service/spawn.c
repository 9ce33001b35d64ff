/* spawn: starts a job, answers once all its ranks run or none does, and reports its life to the
 * caller if that was asked for. */
#include "host/node_command.h"
#include "host/proc_lookup.h"
#include "host/services.h"
#include "host/spawn_spec.h"
#include "util/number.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

struct child {
    TAILQ_ENTRY(child) link;
    struct job *job;
    struct request *request; /* until it is answered */
    struct alarm *limit;     /* PMIX_JOB_TIMEOUT */
    const struct rank *first_failed;
};

TAILQ_HEAD(children, child);

static void *create(struct job_tree *tree)
{
    struct children *children = xcalloc(1, sizeof(*children));

    (void)tree;
    TAILQ_INIT(children);
    return children;
}

static void destroy(void *children)
{
    struct child *child;
    struct child *next;

    TAILQ_FOREACH_SAFE(child, (struct children *)children, link, next) {
        alarm_destroy(child->limit);
        free(child);
    }
    free(children);
}

static struct child *find_child(struct children *children, const struct job *job)
{
    struct child *child;

    TAILQ_FOREACH(child, children, link) {
        if (child->job == job)
            break;
    }
    return child;
}

static void end_overdue_job(void *job)
{
    job_dismiss(job, PMIX_ERR_TIMEOUT);
}

static void serve(void *children, struct request *request)
{
    struct job_tree *tree = request->tree;
    struct job_spec spec = {0};
    const int32_t status = !request->caller ? PMIX_ERR_BAD_PARAM
                           : tree->is_stopping || !tree->unsettled
                               ? PMIX_ERR_JOB_CANCELED
                               : spawn_spec_read(request, &spec);

    if (status != PMIX_SUCCESS) {
        job_spec_free(&spec);
        request_answer_status(request, status);
        return;
    }

    struct child *child = xcalloc(1, sizeof(*child));

    child->request = request;
    child->job = job_start(tree, spec, request->caller);
    child->limit = alarm_create(tree->clock, end_overdue_job, child->job);
    TAILQ_INSERT_TAIL((struct children *)children, child, link);
}

static void time_out(void *children, struct request *request)
{
    struct child *child = TAILQ_FIRST((struct children *)children);

    while (child->request != request)
        child = TAILQ_NEXT(child, link);
    child->request = NULL;
    request_answer_status(request, PMIX_ERR_TIMEOUT);
    job_dismiss(child->job, PMIX_ERR_TIMEOUT);
}

static bool wants(const struct job *job, const char *notice)
{
    return attrs_flag(&job->spec.directives, notice);
}

/* `rank` is the wildcard for an event about the whole job. */
static void tell_parent(const struct job *job, int32_t code, uint32_t rank, struct attrs info)
{
    uint32_t parent = job->parent->index;

    attrs_add_string(&info, PMIX_NSPACE, job->spec.nspace);
    attrs_add_proc(&info, PMIX_EVENT_AFFECTED_PROC, job->spec.nspace, rank);
    attrs_add_number(&info, PMIX_EVENT_TIMESTAMP, PMIX_TIME, time(NULL));
    raise_event(job->tree, &(struct rank_set){&parent, 1},
                (struct host_event){code, job->spec.nspace, rank, info}, NULL, NULL);
}

static void job_started(void *children, struct job *job)
{
    struct child *child = find_child(children, job);
    const int64_t limit = attrs_number(&job->spec.directives, PMIX_JOB_TIMEOUT, 0);

    if (!child)
        return;
    request_answer(child->request,
                   &(struct answer){.data = {job->spec.nspace, strlen(job->spec.nspace)}});
    child->request = NULL;
    if (limit > 0 && limit <= INT32_MAX)
        alarm_set(child->limit, host_clock_now(job->tree->clock) + limit * MICROS_PER_SECOND);
    if (wants(job, PMIX_NOTIFY_JOB_EVENTS)) {
        tell_parent(job, PMIX_EVENT_JOB_START, PMIX_RANK_WILDCARD, (struct attrs){0});
        tell_parent(job, PMIX_LAUNCH_COMPLETE, PMIX_RANK_WILDCARD, (struct attrs){0});
    }
}

static void rank_ended(void *children, struct rank *rank)
{
    struct child *child = find_child(children, rank->job);
    const int32_t status = rank_termination_status(rank);
    struct attrs info = {0};

    if (child && status != PMIX_SUCCESS && !child->first_failed)
        child->first_failed = rank;
    if (!wants(rank->job, PMIX_NOTIFY_PROC_TERMINATION) &&
        !(status != PMIX_SUCCESS && wants(rank->job, PMIX_NOTIFY_PROC_ABNORMAL_TERMINATION)))
        return;
    attrs_add_number(&info, PMIX_PROC_TERM_STATUS, PMIX_STATUS, status);
    attrs_add_number(&info, PMIX_EXIT_CODE, PMIX_INT, rank_exit_code(rank));
    tell_parent(rank->job, PMIX_EVENT_PROC_TERMINATED, rank->number, info);
}

static void report_completion(const struct child *child)
{
    const struct job *job = child->job;
    const struct rank *failed = child->first_failed;
    struct attrs info = {0};

    attrs_add_number(&info, PMIX_JOB_TERM_STATUS, PMIX_STATUS,
                     job->dismissal ? job->dismissal
                     : failed       ? rank_termination_status(failed)
                                    : PMIX_SUCCESS);
    if (failed) {
        attrs_add_rank(&info, PMIX_PROCID, failed);
        attrs_add_number(&info, PMIX_EXIT_CODE, PMIX_INT, rank_exit_code(failed));
    }
    tell_parent(job, PMIX_EVENT_JOB_END, PMIX_RANK_WILDCARD, info);
}

static void job_ended(void *children, struct job *job)
{
    struct child *child = find_child(children, job);

    if (!child)
        return;
    alarm_set(child->limit, INT64_MAX);
    /* Answer only now, so that no rank is still alive when the caller learns of a failed launch. */
    if (child->request)
        request_answer_status(child->request,
                              job->dismissal ? job->dismissal : PMIX_ERR_JOB_CANCELED);
    child->request = NULL;
    if (job->has_started &&
        (wants(job, PMIX_NOTIFY_COMPLETION) || wants(job, PMIX_NOTIFY_JOB_EVENTS)))
        report_completion(child);
}

const struct service spawn_service = {.serves = {[CALLBACK_SPAWN] = true},
                                      .create = create,
                                      .destroy = destroy,
                                      .serve = serve,
                                      .time_out = time_out,
                                      .job_started = job_started,
                                      .job_ended = job_ended,
                                      .rank_ended = rank_ended};
