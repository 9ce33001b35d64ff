#include "control/session.h"

#include "control/checks.h"
#include "control/directory.h"
#include "control/order.h"
#include "control/records.h"
#include "control/service/services.h"
#include "report/live.h"
#include "wire/record.h"

#include <stdlib.h>

static struct job_spec main_job_spec(const struct session_context *context, uint32_t cycle)
{
    const struct placement *placement = &context->plan->placement;
    const struct job_spec spec = {
        .apps = xcalloc(1, sizeof(struct app_spec)),
        .app_count = 1,
        .nodes = {xcalloc(placement->size, sizeof(uint32_t)), placement->size}};
    char *omitted = checks_to_omit(context->results, cycle);

    *spec.apps = (struct app_spec){.path = xstrdup(context->plan->program),
                                   .folder = xstrdup(""),
                                   .pset = xstrdup(MAIN_PSET),
                                   .size = placement->size};
    words_add_all(&spec.apps->argv, context->plan->argv.items);
    words_add_all(&spec.apps->env, context->rank_env->items);
    env_set(&spec.apps->env, ENV_OMIT, omitted);
    for (uint32_t rank = 0; rank < placement->size; rank++)
        spec.nodes.items[rank] = placement_node_of(placement, rank);
    free(omitted);
    return spec;
}

struct session *session_create(struct session_context context, uint32_t cycle)
{
    struct session *session = xcalloc(1, sizeof(*session));

    session->context = context;
    session->cycle = cycle;
    session->clock = host_clock_create(context.loop);
    session->checks = checks_create(session);
    session->requests = requests_create(session);
    session->orders = orders_create();
    services_create(session);
    job_start(session, main_job_spec(&context, cycle), NULL);
    return session;
}

void session_destroy(struct session *session)
{
    services_destroy(session);
    requests_destroy(session->requests);
    orders_destroy(session->orders);
    checks_destroy(session->checks);
    host_clock_destroy(session->clock);
    for (uint32_t i = 0; i < session->job_count; i++)
        job_destroy(session->jobs[i]);
    named_sets_free(&session->groups);
    named_sets_free(&session->psets);
    free(session->jobs);
    free(session->ranks);
    free(session);
}

void session_stop(struct session *session)
{
    if (session->is_stopping)
        return;
    session->is_stopping = true;
    for (uint32_t i = 0; i < session->job_count; i++)
        job_stop(session->jobs[i]);
}

void session_spoil(struct session *session)
{
    session->is_spoiled = checks_current_case(session->checks)->spoils_jobs = true;
    session_stop(session);
}

void session_record(struct session *session, struct rank *rank, struct failure failure)
{
    struct results *results = session->context.results;
    struct test_case *current = checks_current_case(session->checks);

    /* Whatever else goes wrong in a spoiled session follows from the same defect. */
    if (session->is_spoiled)
        return;
    failure.cycle = session->cycle;
    failure.rank = rank ? rank->number : NOBODY;
    if (rank) {
        failure.node = rank->node;
        failure.spawned_job = rank->job->kind == JOB_SPAWNED ? rank->job->id : 0;
    }

    const struct defect *defect = current ? results_excuse(results, current, &failure) : NULL;

    if (!defect) {
        results_add_failure(results, current, &failure);
        if (rank)
            rank->has_failed = true;
    } else if (defect->spoils_job || !failure.location || failure.outcome == OUTCOME_CRASH) {
        /* With no place in a client's source, it is a hang or the like. */
        session_spoil(session);
    }
}

void session_fail(struct session *session, enum outcome outcome, struct rank *rank,
                  const char *format, ...)
{
    struct text message = {0};
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    session_record(
        session, rank,
        (struct failure){.outcome = outcome, .node = NOBODY, .message = text_string(&message)});
    text_free(&message);
    session_stop(session);
}

/* A rank's calls count whatever a rule makes the host answer. */
static void note_upcall(struct session *session, struct rank *rank, const struct msg_upcall *upcall)
{
    if (callback_older_form(upcall->callback) == CALLBACK_CLIENT_CONNECTED) {
        rank->has_connected = true;
        rank->has_finalized = false;
    }
    rank->has_finalized |= upcall->callback == CALLBACK_CLIENT_FINALIZED;
    TELL_SERVICES(session, rank_called, rank, upcall);
}

static void handle_job_message(struct session *session, uint32_t node,
                               const struct message *message)
{
    struct job *job = find_job_by_id(session, message->job);

    if (!job || message->rank >= job->size)
        return;
    if (message->type == MSG_RANK_OUTPUT)
        live_rank_output(job->kind == JOB_SPAWNED ? job->id : 0, message->rank,
                         message->output.stream, message->output.line);
    else if (message->type == MSG_RANK_RECORD)
        records_handle(&job->ranks[message->rank], message->line);
    else if (message->type == MSG_UPCALL)
        note_upcall(session, &job->ranks[message->rank], &message->upcall);
    else
        job_handle(job, node, message);
}

void session_handle(struct session *session, uint32_t node, const struct message *message)
{
    switch (message->type) {
    case MSG_REQUEST:
        requests_take(session->requests, node, message);
        upcall_log_mark_served(session->context.upcalls, node, message->id);
        checks_upcall_served(session->checks);
        break;
    case MSG_UPCALL_ENDED:
        checks_upcall_served(session->checks);
        break;
    case MSG_ORDER_DONE:
        orders_take_answer(session->orders, message);
        break;
    case MSG_NEWS:
        TELL_SERVICES(session, hear, node, message->order.name, &message->order.arguments);
        break;
    default:
        handle_job_message(session, node, message);
    }
}

void session_give_up_on_node(struct session *session, uint32_t node, bool is_dead)
{
    for (uint32_t i = 0; i < session->job_count; i++)
        job_give_up_on_node(session->jobs[i], node, is_dead);
}

void session_conclude(struct session *session)
{
    const struct job *main_job = session->jobs[0];

    services_conclude(session);
    checks_conclude(session->checks);
    if (results_failed_elsewhere(session->context.results, session->cycle))
        return;
    for (uint32_t number = 0; number < main_job->size; number++) {
        const struct rank *rank = &main_job->ranks[number];
        const bool was_cut_off = rank->state == RANK_RUNNING;

        results_set_rank(session->context.results, number, was_cut_off ? RANK_FAILED : rank->state,
                         was_cut_off ? "died with its node" : rank->ending);
    }
}
