#include "control/fence.h"

#include "control/collective.h"
#include "control/fence_watch.h"

#include <pmix_common.h>
#include <stdlib.h>
#include <string.h>

struct fences {
    struct job *job;
    struct collectives *collectives;
    struct fence_watch *watch;
    struct alarm *alarm;
    struct rank_set everyone;
    bool loss_is_explained; /* some rank has been named for leaving, or was allowed to */
    uint32_t lossy_node;    /* whose library said that it lost a participant, or NOBODY */
};

static void answer(void *context, uint32_t node, uint64_t id, int32_t status, struct bytes data)
{
    const struct fences *fences = context;

    job_answer(fences->job, node, id, (struct msg_answer){status, data});
}

static void name_deserter(void *context, uint32_t number, const struct rank_set *waiting)
{
    struct fences *fences = context;
    struct rank *rank = &fences->job->ranks[number];
    struct rank_set stranded = {0};
    struct text names = {0};

    for (uint32_t i = 0; i < waiting->count; i++) {
        if (!fences->job->ranks[waiting->ranks[i]].was_aborted)
            rank_set_add(&stranded, waiting->ranks[i]);
    }
    if (stranded.count && !rank->was_named_deserter && !rank->expects_to_leave &&
        !rank->expects_abort) {
        rank->was_named_deserter = true;
        rank->state = RANK_FAILED;
        fences->loss_is_explained = true;
        text_add_named_set(&names, "rank", &stranded);
        job_fail(fences->job, OUTCOME_FAIL, number, "exited while %s waited for it in a fence",
                 text_string(&names));
    }
    text_free(&names);
    rank_set_free(&stranded);
}

static void on_collective_deserted(void *context, uint32_t rank, const struct rank_set *waiting)
{
    const struct fences *fences = context;

    /* Ranks that we stop leave fences behind them as a matter of course. */
    if (!fences->job->is_stopping)
        name_deserter(context, rank, waiting);
}

static void expire(void *context)
{
    const struct fences *fences = context;

    alarm_set(fences->alarm,
              collectives_expire(fences->collectives, host_clock_now(fences->job->clock)));
}

struct fences *fences_create(struct job *job)
{
    struct fences *fences = xcalloc(1, sizeof(*fences));

    fences->job = job;
    fences->collectives = collectives_create(
        job->placement, (struct collective_listener){answer, on_collective_deserted, fences});
    fences->watch = fence_watch_create(name_deserter, fences);
    fences->alarm = alarm_create(job->clock, expire, fences);
    fences->lossy_node = NOBODY;
    rank_set_add_range(&fences->everyone, 0, job->placement->size);
    return fences;
}

void fences_destroy(struct fences *fences)
{
    collectives_destroy(fences->collectives);
    fence_watch_destroy(fences->watch);
    alarm_destroy(fences->alarm);
    rank_set_free(&fences->everyone);
    free(fences);
}

void fences_contribute(struct fences *fences, uint32_t node, const struct message *message)
{
    const struct msg_request *request = &message->request;
    const int64_t now = host_clock_now(fences->job->clock);

    if (request->status != PMIX_SUCCESS)
        fences->lossy_node = node;
    collectives_contribute(
        fences->collectives,
        &(struct share){.node = node,
                        .id = message->id,
                        .participants = &request->ranks,
                        .status = request->status,
                        .deadline = request->timeout ? now + request->timeout : NO_DEADLINE,
                        .data = request->data});
    expire(fences);
}

/* NULL for a list that names a rank outside the job: that is the library's to refuse. */
static const struct rank_set *read_participants(const struct fences *fences, const char *list,
                                                struct rank_set *storage)
{
    if (strcmp(list, "*") == 0)
        return &fences->everyone;
    return rank_set_parse(storage, list, fences->everyone.count) ? storage : NULL;
}

void fences_rank_entered(struct fences *fences, uint32_t rank, const char *participants)
{
    struct rank_set storage = {0};
    const struct rank_set *set = read_participants(fences, participants, &storage);

    if (set)
        fence_watch_enter(fences->watch, rank, set);
    rank_set_free(&storage);
}

void fences_rank_returned(struct fences *fences, uint32_t rank, const char *participants,
                          int32_t status)
{
    struct rank_set storage = {0};
    const struct rank_set *set = read_participants(fences, participants, &storage);

    if (set)
        fence_watch_leave(fences->watch, rank, set, status);
    rank_set_free(&storage);
}

void fences_rank_ended(struct fences *fences, uint32_t number, bool was_stopped)
{
    const struct rank *rank = &fences->job->ranks[number];

    fences->loss_is_explained |=
        rank->expects_to_leave || rank->state == RANK_FAILED || rank->was_aborted;
    /* One that had finalized was on its way out before we stopped it. */
    if (rank->is_probed && (!was_stopped || rank->has_finalized || rank->was_aborted))
        fence_watch_rank_left(fences->watch, number);
    collectives_rank_ended(fences->collectives, number);
}

void fences_conclude(struct fences *fences)
{
    if (fences->lossy_node != NOBODY && !fences->loss_is_explained && !fences->job->is_stopping)
        job_fail(fences->job, OUTCOME_FAIL, NOBODY,
                 "a rank on node %u disconnected while its peers waited for it in a fence",
                 fences->lossy_node);
}

void fences_describe(const struct fences *fences, struct text *lines)
{
    fence_watch_describe(fences->watch, lines);
    collectives_describe(fences->collectives, "fence", lines);
}
