/* fence_nb: serves fences across nodes, and names a rank that leaves others waiting in one. */
#include "control/directory.h"
#include "control/ending.h"
#include "control/service/services.h"
#include "control/state/fence_watch.h"
#include "util/number.h"
#include "wire/record.h"

#include <stdlib.h>
#include <string.h>

struct fences {
    struct session *session;
    struct collectives *collectives;
    struct fence_watch *watch;
    bool loss_is_explained; /* some rank has been named for leaving, or was allowed to */
    uint32_t lossy_node;    /* whose library said that it lost a participant, or NOBODY */
};

/* Every node gets all nodes' blobs, end to end. */
static void answer_all(void *context, const struct collective_end *end)
{
    struct text blobs = {0};

    (void)context;
    for (uint32_t i = 0; end->status == PMIX_SUCCESS && i < end->count; i++) {
        const struct request *request = end->tickets[i];
        const struct bytes blob = attrs_bytes(&request->arguments, ARG_DATA);

        text_add_bytes(&blobs, blob.data, blob.size);
    }
    for (uint32_t i = 0; i < end->count; i++)
        request_answer(end->tickets[i],
                       &(struct answer){.status = end->status, .data = {blobs.data, blobs.length}});
    text_free(&blobs);
}

static void name_deserter(void *context, uint32_t index, const struct rank_set *waiting)
{
    struct fences *fences = context;

    fences->loss_is_explained |=
        ending_blame_deserter(fences->session->ranks[index], waiting, "a fence");
}

static void on_collective_deserted(void *context, uint32_t rank, const struct rank_set *waiting)
{
    const struct fences *fences = context;

    /* Ranks that we stop leave fences behind them as a matter of course. */
    if (!fences->session->is_stopping)
        name_deserter(context, rank, waiting);
}

static void *create(struct session *session)
{
    struct fences *fences = xcalloc(1, sizeof(*fences));

    fences->session = session;
    fences->collectives = collectives_create(
        session_rank_finder(session),
        (struct collective_listener){answer_all, on_collective_deserted, fences});
    fences->watch = fence_watch_create(name_deserter, fences);
    fences->lossy_node = NOBODY;
    return fences;
}

static void destroy(void *state)
{
    struct fences *fences = state;

    collectives_destroy(fences->collectives);
    fence_watch_destroy(fences->watch);
    free(fences);
}

static void serve(void *state, struct request *request)
{
    struct fences *fences = state;

    if (request_local_status(request) != PMIX_SUCCESS)
        fences->lossy_node = request->node;
    request_contribute(request, fences->collectives);
}

static void time_out(void *state, struct request *request)
{
    const struct fences *fences = state;

    collectives_fail(fences->collectives, request, PMIX_ERR_TIMEOUT);
}

/* `*` or a list of ranks of the job. Empty if it names one outside: the library refuses that. */
static struct rank_set read_participants(const struct job *job, const char *list)
{
    struct rank_set ranks = {0};

    if (strcmp(list, "*") == 0)
        return ranks_of_job(job);
    if (!rank_set_parse(&ranks, list, job->size))
        rank_set_free(&ranks);
    for (uint32_t i = 0; i < ranks.count; i++)
        ranks.ranks[i] += job->spec.offset;
    return ranks;
}

static bool on_enter(void *state, struct rank *rank, char *const fields[])
{
    const struct fences *fences = state;
    struct rank_set participants = read_participants(rank->job, fields[0]);

    if (participants.count)
        fence_watch_enter(fences->watch, rank->index, &participants);
    rank_set_free(&participants);
    return true;
}

static bool on_leave(void *state, struct rank *rank, char *const fields[])
{
    const struct fences *fences = state;
    int32_t status = 0;

    if (!parse_i32(fields[1], &status))
        return false;

    struct rank_set participants = read_participants(rank->job, fields[0]);

    if (participants.count)
        fence_watch_leave(fences->watch, rank->index, &participants, status);
    rank_set_free(&participants);
    return true;
}

static void rank_ended(void *state, struct rank *rank)
{
    struct fences *fences = state;

    fences->loss_is_explained |=
        ending_is_intended(rank) || rank->state == RANK_FAILED || rank->was_aborted;
    /* One that had finalized was on its way out before we stopped it. */
    if (rank->is_probed && (!rank->was_stopped || rank->has_finalized || rank->was_aborted))
        fence_watch_rank_left(fences->watch, rank->index);
    collectives_rank_ended(fences->collectives, rank->index);
}

static void conclude(void *state)
{
    const struct fences *fences = state;

    if (fences->lossy_node != NOBODY && !fences->loss_is_explained && !fences->session->is_stopping)
        session_fail(fences->session, OUTCOME_FAIL, NULL,
                     "a rank on node %u disconnected while its peers waited for it in a fence",
                     fences->lossy_node);
}

static void describe(void *state, struct text *lines)
{
    const struct fences *fences = state;
    const struct rank_finder finder = session_rank_finder(fences->session);

    fence_watch_describe(fences->watch, &finder, lines);
    collectives_describe(fences->collectives, "fence", lines);
}

static const struct record_kind records[] = {
    {RECORD_FENCE_ENTER, 1, on_enter}, {RECORD_FENCE_LEAVE, 2, on_leave}, {0}};

const struct service fence_service = {.callbacks = SERVES(CALLBACK_FENCE),
                                      .create = create,
                                      .destroy = destroy,
                                      .serve = serve,
                                      .time_out = time_out,
                                      .rank_ended = rank_ended,
                                      .records = records,
                                      .describe = describe,
                                      .conclude = conclude};
