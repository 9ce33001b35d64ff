/* events: forwards an event from the server where it began to the others in its range, and raises
 * the host's unsolicited events. */
#include "wire/events.h"
#include "host/debug_launch.h"
#include "host/node_command.h"
#include "host/proc_lookup.h"
#include "host/service/event_route.h"
#include "host/services.h"
#include "util/number.h"
#include "wire/record.h"

#include <string.h>
#include <time.h>

/* A server stamps an event with its sender's name, so an unknown source is a tool, perhaps of an
 * earlier cycle. */
static void note_source(struct job_tree *tree, const struct request *request)
{
    const struct attr *source = attrs_find(&request->arguments, ARG_PROC);

    if (*source->text && source->number >= 0 && source->number <= PMIX_RANK_VALID &&
        !find_job(tree, source->text) &&
        strcmp(source->text, tree->context.plan->host.server_nspace) != 0)
        job_add_tool(tree, source, request->node);
}

static void serve(void *tree, struct request *request)
{
    struct rank_set nodes = {0};
    const int32_t status = event_route(tree, request->node, &request->arguments, &nodes);

    note_source(tree, request);
    if (attrs_number(&request->arguments, ARG_STATUS, PMIX_SUCCESS) == PMIX_READY_FOR_DEBUG)
        debug_note_ready(tree, request->node, &request->arguments);
    if (status == PMIX_SUCCESS)
        command_nodes(tree, &nodes,
                      (struct node_command){COMMAND_NOTIFY, attrs_copy(&request->arguments),
                                            answer_request, request});
    else
        request_answer_status(request, status);
    rank_set_free(&nodes);
}

static void add_tools(const struct job *subject, struct rank_set *audience)
{
    const struct job_tree *tree = subject->tree;

    /* Skips the parent, which gets the events that its spawn asked for from the spawn service. */
    for (uint32_t i = 0; i < tree->job_count; i++) {
        const struct job *job = tree->jobs[i];

        if (job->kind == JOB_TOOL && job->ranks != subject->parent && !rank_has_ended(job->ranks))
            rank_set_add(audience, job->ranks->index);
        for (uint32_t k = 0; debug_is_daemon_of(job, subject) && k < job->size; k++) {
            if (!rank_has_ended(&job->ranks[k]))
                rank_set_add(audience, job->ranks[k].index);
        }
    }
}

/* `rank` is the wildcard for an event about the whole job. */
static void announce(const struct job *job, uint32_t rank, int32_t code,
                     const struct rank_set *audience, const struct attrs *details)
{
    struct job_tree *tree = job->tree;
    struct rank_set nodes = nodes_of_ranks(tree, audience);
    struct attrs info = {0};

    /* Some programs take the first entry for this. */
    attrs_add_proc(&info, PMIX_EVENT_AFFECTED_PROC, job->spec.nspace, rank);
    attrs_add_all(&info, details);
    attrs_add_string(&info, PMIX_NSPACE, job->spec.nspace);
    attrs_add_number(&info, PMIX_EVENT_TIMESTAMP, PMIX_TIME, time(NULL));
    /* Many programs take whatever reaches their default handler as fatal. Those that expect a death
     * may listen there. */
    if (code == PMIX_EVENT_PROC_TERMINATED || code == PMIX_EVENT_JOB_END ||
        code == PMIX_PROC_TERMINATED || code == PMIX_ERR_PROC_ABORTED)
        attrs_add_number(&info, PMIX_EVENT_NON_DEFAULT, PMIX_BOOL, true);
    /* One event for each node: a server replays an event until it has served as many processes as
     * the event lists. */
    for (uint32_t n = 0; n < nodes.count; n++) {
        struct rank_set local = {0};

        for (uint32_t i = 0; i < audience->count; i++) {
            if (tree->ranks[audience->ranks[i]]->node == nodes.ranks[n])
                rank_set_add(&local, audience->ranks[i]);
        }
        raise_event(tree, &local,
                    (struct host_event){code, job->spec.nspace, rank, attrs_copy(&info)}, NULL,
                    NULL);
        rank_set_free(&local);
    }
    rank_set_free(&nodes);
    attrs_free(&info);
}

/* The code by which PRRTE tells a recoverable job of a rank's end. */
static int32_t death_code(int32_t termination_status)
{
    switch (termination_status) {
    case PMIX_ERR_JOB_ABORTED:
        return PMIX_ERR_PROC_REQUESTED_ABORT;
    case PMIX_ERR_JOB_KILLED_BY_CMD:
        return PMIX_ERR_PROC_KILLED_BY_CMD;
    case PMIX_ERR_JOB_ABORTED_BY_SIG:
        return PMIX_ERR_PROC_ABORTED_BY_SIG;
    case PMIX_ERR_JOB_NON_ZERO_TERM:
        return PMIX_ERR_EXIT_NONZERO_TERM;
    default:
        return PMIX_ERR_PROC_TERM_WO_SYNC;
    }
}

static void rank_ended(void *state, struct rank *rank)
{
    const struct job_tree *tree = state;
    const struct job *job = rank->job;
    const int32_t status = rank_termination_status(rank);
    const bool never_came = rank_may_die(rank) && !rank->has_connected && !rank->is_tool;
    struct rank_set audience = {0};
    struct attrs info = {0};

    if ((status == PMIX_SUCCESS && !never_came) || job->kind == JOB_TOOL)
        return;
    /* Peers that are being stopped do not get the event. */
    for (uint32_t i = 0; !tree->is_stopping && !job->dismissal && i < job->size; i++) {
        if (!rank_has_ended(&job->ranks[i]))
            rank_set_add(&audience, job->ranks[i].index);
    }
    attrs_add_number(&info, PMIX_PROC_TERM_STATUS, PMIX_STATUS, status);
    attrs_add_number(&info, PMIX_EXIT_CODE, PMIX_INT, rank_exit_code(rank));
    /* The library's own watches on a group's leader and on those invited know this older code. */
    announce(job, rank->number, PMIX_PROC_TERMINATED, &audience, &info);
    if (rank_may_die(rank)) {
        announce(job, rank->number, death_code(status), &audience, &info);
        /* Programs that were written for earlier hosts know only this one. */
        announce(job, rank->number, PMIX_ERR_PROC_ABORTED, &audience, &info);
        rank_set_free(&audience);
    }
    add_tools(job, &audience);
    announce(job, rank->number, PMIX_EVENT_PROC_TERMINATED, &audience, &info);
    rank_set_free(&audience);
    attrs_free(&info);
}

static void job_ended(void *tree, struct job *job)
{
    int32_t status = job->dismissal;
    struct rank_set audience = {0};
    struct attrs info = {0};

    (void)tree;
    if (!job->has_started)
        return;
    /* Prefer the status of a rank that ended by itself to those of ranks stopped because of it. */
    for (uint32_t i = 0; !job->dismissal && i < job->size; i++) {
        const int32_t own = rank_termination_status(&job->ranks[i]);

        if (own != PMIX_SUCCESS && (status == PMIX_SUCCESS || status == PMIX_ERR_JOB_KILLED_BY_CMD))
            status = own;
    }
    add_tools(job, &audience);
    attrs_add_number(&info, PMIX_JOB_TERM_STATUS, PMIX_STATUS, status);
    announce(job, PMIX_RANK_WILDCARD, PMIX_EVENT_JOB_END, &audience, &info);
    rank_set_free(&audience);
    attrs_free(&info);
}

static void confirm_raised(void *rank, const struct answer *answer)
{
    struct text status = {0};

    text_printf(&status, "%d", answer->status);
    records_reply(rank, (const char *const[]){REPLY_GO, text_string(&status), NULL});
    text_free(&status);
}

static bool on_raise(void *state, struct rank *rank, char *const fields[])
{
    struct job_tree *tree = state;
    const bool is_server = strcmp(fields[1], RAISE_AS_SERVER) == 0;
    /* The Standard gives the host an empty namespace and no rank. */
    struct host_event event = {.source_nspace =
                                   is_server ? tree->context.plan->host.server_nspace : "",
                               .source_rank = is_server ? rank->node : PMIX_RANK_UNDEF};
    struct rank_set targets = {0};
    const bool is_valid = (is_server || strcmp(fields[1], RAISE_AS_HOST) == 0) &&
                          parse_i32(fields[0], &event.code) &&
                          rank_set_parse(&targets, fields[2], rank->job->size);

    if (is_valid) {
        for (uint32_t i = 0; i < targets.count; i++)
            targets.ranks[i] += rank->job->spec.offset;
        attrs_add_ranks(&event.info, PMIX_EVENT_AFFECTED_PROCS, tree, &targets);
        attrs_add_string(&event.info, PMIX_EVENT_TEXT_MESSAGE, fields[3]);
        attrs_add_number(&event.info, PMIX_EVENT_TIMESTAMP, PMIX_TIME, time(NULL));
        raise_event(tree, &targets, event, confirm_raised, rank);
    }
    rank_set_free(&targets);
    return is_valid;
}

static const struct record_kind records[] = {{RECORD_RAISE, 4, on_raise}, {0}};

const struct service events_service = {.serves = {[CALLBACK_NOTIFY_EVENT] = true},
                                       .serve = serve,
                                       .job_ended = job_ended,
                                       .rank_ended = rank_ended,
                                       .records = records};
