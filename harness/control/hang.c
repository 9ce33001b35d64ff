#include "control/hang.h"

#include "control/checks.h"
#include "control/dmodex.h"
#include "control/fence.h"
#include "control/upcall_log.h"
#include "util/clock.h"

#include <stdlib.h>
#include <string.h>

static char *situation(const struct job *job, uint32_t number)
{
    const struct rank *rank = &job->ranks[number];
    struct text text = {0};

    if (rank->state == RANK_NOT_STARTED)
        return xstrdup("not started");
    if (rank_has_ended(rank))
        return xstrdup(rank->ending);
    checks_describe_rank(job->checks, number, &text);
    if (!text.length)
        text_add(&text, rank->has_finalized   ? "after calling PMIx_Finalize"
                        : rank->has_connected ? "connected"
                                              : "not connected yet");

    char *described = xasprintf("still running, %s", text_string(&text));

    text_free(&text);
    return described;
}

/* One line for each distinct situation. */
static void describe_ranks(const struct job *job, struct text *lines)
{
    struct words situations = {0};
    struct rank_set *groups = xcalloc(job->placement->size, sizeof(*groups));

    for (uint32_t rank = 0; rank < job->placement->size; rank++) {
        char *own = situation(job, rank);
        size_t group = 0;

        while (group < situations.count && strcmp(situations.items[group], own) != 0)
            group++;
        if (group == situations.count)
            words_add(&situations, own);
        rank_set_add(&groups[group], rank);
        free(own);
    }
    for (size_t group = 0; group < situations.count; group++) {
        text_add_named_set(lines, "rank", &groups[group]);
        text_printf(lines, ": %s\n", situations.items[group]);
        rank_set_free(&groups[group]);
    }
    free(groups);
    words_free(&situations);
}

void hang_report(struct job *job, int64_t limit)
{
    struct rank_set running = {0};
    struct text message = {0};
    struct text detail = {0};

    for (uint32_t rank = 0; rank < job->placement->size; rank++) {
        if (job->ranks[rank].state == RANK_RUNNING)
            rank_set_add(&running, rank);
    }
    text_printf(&message, "hang: timed out after %gs with ", to_seconds(limit));
    text_add_named_set(&message, "rank", &running);
    text_add(&message, " still running");
    describe_ranks(job, &detail);
    fences_describe(job->fences, &detail);
    dmodexes_describe(job->dmodexes, &detail);
    upcall_log_describe(job->context.upcalls, &detail);
    job_record(job, (struct failure){.outcome = OUTCOME_TIMEOUT,
                                     .rank = NOBODY,
                                     .node = NOBODY,
                                     .witnesses = &running,
                                     .message = text_string(&message),
                                     .detail = text_string(&detail)});
    text_free(&message);
    text_free(&detail);
    rank_set_free(&running);
}
