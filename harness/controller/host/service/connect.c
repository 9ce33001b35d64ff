/* connect and disconnect: serves both across nodes and jobs, and tells connected ranks when one of
 * them goes without disconnecting. */
#include "host/ending.h"
#include "host/node_command.h"
#include "host/proc_lookup.h"
#include "host/services.h"
#include "host/state/assemblages.h"

#include <stdlib.h>

struct connections {
    struct job_tree *tree;
    struct collectives *connects;
    struct collectives *disconnects;
    struct assemblages assemblages;
};

static void answer_all(const struct collective_end *end, int32_t status)
{
    for (uint32_t i = 0; i < end->count; i++)
        request_answer_status(end->tickets[i], status);
}

/* Open MPI never calls PMIx_Disconnect, so each of its ranks leaves this way. Its default handler
 * aborts on any event, and 5.0 takes a lone process in this one's info for a crashed peer. */
static struct attrs describe_orderly_departure(const struct rank *rank)
{
    struct attrs info = {0};

    attrs_add_rank(attrs_add_array(&info, PMIX_EVENT_AFFECTED_PROCS, PMIX_PROC), "", rank);
    attrs_add_number(&info, PMIX_EVENT_NON_DEFAULT, PMIX_BOOL, true);
    return info;
}

static struct attrs describe_failure(const struct rank *rank)
{
    struct attrs info = {0};

    attrs_add_rank(&info, PMIX_EVENT_AFFECTED_PROC, rank);
    attrs_add_number(&info, PMIX_PROC_TERM_STATUS, PMIX_STATUS, rank_termination_status(rank));
    attrs_add_number(&info, PMIX_EXIT_CODE, PMIX_INT, rank_exit_code(rank));
    return info;
}

static void report_departure(struct connections *connections, const struct rank *rank)
{
    struct job_tree *tree = connections->tree;
    const bool has_failed = rank_has_ended(rank) && rank_termination_status(rank) != PMIX_SUCCESS;
    struct rank_set connected = assemblages_depart(
        &connections->assemblages, rank->index, has_failed ? DEPARTURE_FAILURE : DEPARTURE_ORDERLY);
    struct rank_set audience = {0};

    for (uint32_t i = 0; !tree->is_stopping && i < connected.count; i++) {
        if (!rank_has_ended(tree->ranks[connected.ranks[i]]))
            rank_set_add(&audience, connected.ranks[i]);
    }
    if (audience.count)
        raise_event(tree, &audience,
                    (struct host_event){
                        PMIX_ERR_PROC_TERM_WO_SYNC, rank->job->spec.nspace, rank->number,
                        has_failed ? describe_failure(rank) : describe_orderly_departure(rank)},
                    NULL, NULL);
    rank_set_free(&connected);
    rank_set_free(&audience);
}

static void on_connect_ended(void *context, const struct collective_end *end)
{
    struct connections *connections = context;

    answer_all(end, end->status);
    if (end->status != PMIX_SUCCESS)
        return;
    assemblages_connect(&connections->assemblages, end->participants, BOND_CONNECT);
    /* A participant may have left while its node waited for the others. */
    for (uint32_t i = 0; i < end->participants->count; i++) {
        const struct rank *rank = connections->tree->ranks[end->participants->ranks[i]];

        if (rank_has_ended(rank) || rank->has_finalized)
            report_departure(connections, rank);
    }
}

static void on_disconnect_ended(void *context, const struct collective_end *end)
{
    struct connections *connections = context;

    if (end->status == PMIX_SUCCESS &&
        !assemblages_disconnect(&connections->assemblages, end->participants))
        answer_all(end, PMIX_ERR_INVALID_OPERATION);
    else
        answer_all(end, end->status);
}

static void blame(const struct connections *connections, uint32_t index,
                  const struct rank_set *waiting, const char *operation)
{
    if (!connections->tree->is_stopping)
        ending_blame_deserter(connections->tree->ranks[index], waiting, operation);
}

static void on_connect_deserted(void *context, uint32_t index, const struct rank_set *waiting)
{
    blame(context, index, waiting, "a connect");
}

static void on_disconnect_deserted(void *context, uint32_t index, const struct rank_set *waiting)
{
    blame(context, index, waiting, "a disconnect");
}

static void *create(struct job_tree *tree)
{
    struct connections *connections = xcalloc(1, sizeof(*connections));
    const struct rank_finder finder = job_tree_rank_finder(tree);

    connections->tree = tree;
    connections->connects = collectives_create(
        finder, (struct collective_listener){on_connect_ended, on_connect_deserted, connections});
    connections->disconnects = collectives_create(
        finder,
        (struct collective_listener){on_disconnect_ended, on_disconnect_deserted, connections});
    return connections;
}

static void destroy(void *state)
{
    struct connections *connections = state;

    collectives_destroy(connections->connects);
    collectives_destroy(connections->disconnects);
    assemblages_free(&connections->assemblages);
    free(connections);
}

static struct collectives *table_for(const struct connections *connections,
                                     const struct request *request)
{
    return request->callback == CALLBACK_CONNECT ? connections->connects : connections->disconnects;
}

static void serve(void *state, struct request *request)
{
    request_contribute(request, table_for(state, request));
}

static void time_out(void *state, struct request *request)
{
    collectives_fail(table_for(state, request), request, PMIX_ERR_TIMEOUT);
}

/* Connects parent and children before the children start, since the first may end before the last
 * has started. */
static void job_registered(void *state, struct job *job)
{
    struct connections *connections = state;

    if (!job->parent)
        return;

    struct rank_set family = ranks_of_job(job);

    rank_set_add(&family, job->parent->index);
    assemblages_connect(&connections->assemblages, &family, BOND_SPAWN);
    rank_set_free(&family);
}

static void rank_called(void *state, struct rank *rank, const struct msg_upcall *upcall)
{
    if (upcall->callback == CALLBACK_CLIENT_FINALIZED)
        report_departure(state, rank);
}

static void rank_ended(void *state, struct rank *rank)
{
    struct connections *connections = state;

    /* A spawn that is rolled back raises no event: its caller learns of that from the status. */
    if (rank->job->has_started || !rank->job->dismissal)
        report_departure(connections, rank);
    collectives_rank_ended(connections->connects, rank->index);
    collectives_rank_ended(connections->disconnects, rank->index);
}

static void describe(void *state, struct text *lines)
{
    const struct connections *connections = state;

    collectives_describe(connections->connects, "connect", lines);
    collectives_describe(connections->disconnects, "disconnect", lines);
}

const struct service connect_service = {
    .serves = {[CALLBACK_CONNECT] = true, [CALLBACK_DISCONNECT] = true},
    .create = create,
    .destroy = destroy,
    .serve = serve,
    .time_out = time_out,
    .job_registered = job_registered,
    .rank_called = rank_called,
    .rank_ended = rank_ended,
    .describe = describe};
