/* fence_nb: serves fences across nodes, and names a rank that leaves others waiting in one. */
#include "host/ending.h"
#include "host/proc_lookup.h"
#include "host/services.h"
#include "host/state/fence_watch.h"
#include "util/number.h"
#include "wire/record.h"

#include <stdlib.h>
#include <string.h>

struct fences {
    struct job_tree *tree;
    struct collectives *collectives;
    struct fence_watch *watch;
    bool loss_is_explained; /* a rank has been blamed for leaving, or was allowed to leave */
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
        ending_blame_deserter(fences->tree->ranks[index], waiting, "a fence");
}

static void on_collective_deserted(void *context, uint32_t rank, const struct rank_set *waiting)
{
    const struct fences *fences = context;

    /* Ranks that we stop are expected to leave fences unfinished. */
    if (!fences->tree->is_stopping)
        name_deserter(context, rank, waiting);
}

static void *create(struct job_tree *tree)
{
    struct fences *fences = xcalloc(1, sizeof(*fences));

    fences->tree = tree;
    fences->collectives = collectives_create(
        job_tree_rank_finder(tree),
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

/* Parses `*` or a list of the job's ranks. The set is empty if the list names a rank outside the
 * job, since the library refuses that fence. */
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
    /* A rank that had finalized was already leaving when we stopped it. */
    if (rank->is_probed && (!rank->was_stopped || rank->has_finalized || rank->was_aborted))
        fence_watch_rank_left(fences->watch, rank->index);
    collectives_rank_ended(fences->collectives, rank->index);
}

static void conclude(void *state)
{
    const struct fences *fences = state;

    if (fences->lossy_node != NOBODY && !fences->loss_is_explained && !fences->tree->is_stopping)
        job_tree_fail(fences->tree, OUTCOME_FAIL, NULL,
                      "a rank on node %u disconnected while its peers waited for it in a fence",
                      fences->lossy_node);
}

static void describe(void *state, struct text *lines)
{
    const struct fences *fences = state;
    const struct rank_finder finder = job_tree_rank_finder(fences->tree);

    fence_watch_describe(fences->watch, &finder, lines);
    collectives_describe(fences->collectives, "fence", lines);
}

static const struct record_kind records[] = {
    {RECORD_FENCE_ENTER, 1, on_enter}, {RECORD_FENCE_LEAVE, 2, on_leave}, {0}};

const struct service fence_service = {.serves = {[CALLBACK_FENCE] = true},
                                      .create = create,
                                      .destroy = destroy,
                                      .serve = serve,
                                      .time_out = time_out,
                                      .rank_ended = rank_ended,
                                      .records = records,
                                      .describe = describe,
                                      .conclude = conclude};
