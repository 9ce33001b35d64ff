#include "host/ending.h"

#include "host/places.h"
#include "host/proc_lookup.h"
#include "rule/engine.h"
#include "util/process.h"

#include <sys/wait.h>

#define NEVER_CONNECTED "but never connected to the server (no PMIx_Init)"
#define NEVER_FINALIZED "without calling PMIx_Finalize"
#define TOOL_NEVER_FINALIZED "without calling PMIx_tool_finalize"

static bool is_filled(const struct rank *rank, enum callback callback)
{
    const struct host_plan *host = &rank->job->tree->context.plan->host;

    return rules_fill_slot(&host->rules, &host->profile, rank->node, callback);
}

/* For a host that is not told of its clients' coming and going. */
static const char *omission_on_board(const struct rank *rank)
{
    const struct rank_slates *slates = rank_slates(rank);

    if (slates_have_finalized(slates))
        return NULL;
    if (slates_are_initialized(slates))
        return NEVER_FINALIZED;
    return rank->job->kind == JOB_SPAWNED ? NULL : NEVER_CONNECTED;
}

/* No upcall tells of a tool's finalize, and none of a tool that has no server. */
static const char *omission_of_tool(const struct rank *rank)
{
    return slates_have_open_tool(rank_slates(rank)) ? TOOL_NEVER_FINALIZED : NULL;
}

static const char *omission_of_upcalls(struct rank *rank)
{
    const struct job_tree_context *context = &rank->job->tree->context;
    const bool sees_connect =
        is_filled(rank, CALLBACK_CLIENT_CONNECTED) || is_filled(rank, CALLBACK_CLIENT_CONNECTED2);
    const bool sees_finalize = is_filled(rank, CALLBACK_CLIENT_FINALIZED);
    const bool is_imitation = profile_is_set(&context->plan->host.profile);
    /* A program that reaches libpmix through dlsym reports its library, and none of its calls. */
    const bool is_on_board =
        rank_slates(rank)->arrivals || (context->plan->job.uses_probe && !rank->is_probed);

    if (!rank->has_connected && (rank->is_tool || rank_slates(rank)->has_tool))
        return omission_of_tool(rank);
    if ((!sees_connect || !sees_finalize) && is_imitation && is_on_board)
        return omission_on_board(rank);
    if (!sees_connect || !sees_finalize)
        results_warn(context->results,
                     "%s leaves a connect or finalize slot empty, so that step is not checked",
                     is_imitation ? "the host" : "a rule");
    /* Any program may be spawned, whether it knows PMIx or not. */
    if (rank->job->kind == JOB_SPAWNED && !rank->has_connected)
        return NULL;
    if (sees_connect && !rank->has_connected)
        return NEVER_CONNECTED;
    /* PMIx_Finalize waits only two seconds for its server, which may be slow or stuck. */
    rank->has_given_up_finalizing =
        sees_finalize && !rank->has_finalized && slates_have_finalized(rank_slates(rank));
    return sees_finalize && !rank->has_finalized && !rank->has_given_up_finalizing ? NEVER_FINALIZED
                                                                                   : NULL;
}

/* What a rank that exited with status 0 has left undone, or NULL. */
static const char *omission(struct rank *rank)
{
    const char *undone = rank->has_lost_server ? NULL : omission_of_upcalls(rank);

    return !undone && rank->expects_abort ? "although it was to be aborted" : undone;
}

/* A fault inside a PMIx call is the library's, and no death that a program stages. */
static bool has_crashed_in_library(const struct rank *rank)
{
    const int number = WIFSIGNALED(rank->wait_status) ? WTERMSIG(rank->wait_status) : 0;
    struct call_place place;

    return (number == SIGSEGV || number == SIGBUS || number == SIGILL || number == SIGFPE ||
            number == SIGABRT) &&
           !rank_ended_on_request(rank) && rank_place(rank, &place) && place.is_inside;
}

/* Upstream's test hosts ask only for the exit status 0, and take an abort for a test of it. */
static bool may_leave_as_in_simptest(const struct rank *rank)
{
    return rank->job->tree->context.plan->job.is_simptest && rank_has_ended(rank) &&
           (rank_exit_code(rank) == 0 || (rank->was_aborted && rank->was_stopped));
}

static bool may_end_anyhow(const struct rank *rank)
{
    return (rank_may_die(rank) && !has_crashed_in_library(rank)) ||
           may_leave_as_in_simptest(rank) || rank->expects_to_die || rank->job->dismissal ||
           (rank->job->kind == JOB_SPAWNED && rank_ended_on_request(rank));
}

bool ending_is_intended(const struct rank *rank)
{
    return may_end_anyhow(rank) || rank->expects_abort || rank->expects_to_leave;
}

bool ending_judge(struct rank *rank)
{
    struct job_tree *tree = rank->job->tree;
    struct text ending = {0};
    struct call_place place;
    const bool exited_zero = rank_exit_code(rank) == 0;
    const char *undone = exited_zero && !rank->was_stopped ? omission(rank) : NULL;

    if (rank->was_stopped)
        text_add(&ending, rank->was_aborted ? "was aborted, and " : "was told to stop, and ");
    text_add_wait_status(&ending, rank->wait_status);
    if (WIFSIGNALED(rank->wait_status) && !rank->was_stopped && !rank_ended_on_request(rank) &&
        rank_place(rank, &place)) {
        text_add(&ending, " ");
        text_add_call_place(&ending, place);
    }
    if (undone)
        text_printf(&ending, " %s", undone);
    if (rank_ended_on_request(rank))
        text_add(&ending, ", after a request through job control");
    rank->ending = text_take(&ending);
    if (rank_may_die(rank) && may_end_anyhow(rank) && (!exited_zero || undone) &&
        !tree->is_stopping)
        results_warn(tree->context.results, "rank %u %s, as --may-die allows", rank->number,
                     rank->ending);
    if (may_end_anyhow(rank))
        return true;
    /* The failure that made us stop the rank is already in the results. */
    if (rank->was_stopped && (rank->was_aborted || tree->is_stopping))
        return rank->was_aborted && rank->expects_abort;
    if (exited_zero && !undone && !rank->was_stopped)
        return true;
    job_tree_fail(tree, WIFSIGNALED(rank->wait_status) ? OUTCOME_CRASH : OUTCOME_FAIL, rank, "%s",
                  rank->ending);
    return false;
}

bool ending_awaits_finalize_upcall(const struct rank *rank)
{
    return rank->has_given_up_finalizing && !rank->has_finalized && !may_end_anyhow(rank);
}

void ending_require_finalize_upcalls(struct job_tree *tree)
{
    for (uint32_t index = 0; !tree->is_stopping && index < tree->rank_count; index++) {
        if (ending_awaits_finalize_upcall(tree->ranks[index]))
            job_tree_fail(tree, OUTCOME_FAIL, tree->ranks[index],
                          "called PMIx_Finalize, but its server made no client_finalized upcall");
    }
}

bool ending_blame_deserter(struct rank *rank, const struct rank_set *waiting, const char *operation)
{
    struct job_tree *tree = rank->job->tree;
    struct rank_set stranded = {0};
    struct text names = {0};

    for (uint32_t i = 0; i < waiting->count; i++) {
        if (!tree->ranks[waiting->ranks[i]]->was_aborted)
            rank_set_add(&stranded, waiting->ranks[i]);
    }

    const bool is_to_blame =
        stranded.count && !rank->was_named_deserter && !ending_is_intended(rank);

    if (is_to_blame) {
        rank->was_named_deserter = true;
        rank->state = RANK_FAILED;
        text_add_ranks(&names, tree, &stranded);
        job_tree_fail(tree, OUTCOME_FAIL, rank, "exited while %s waited for it in %s",
                      text_string(&names), operation);
    }
    text_free(&names);
    rank_set_free(&stranded);
    return is_to_blame;
}
