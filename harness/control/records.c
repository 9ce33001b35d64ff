#include "control/records.h"

#include "control/checks.h"
#include "control/fence.h"
#include "control/library_choice.h"
#include "util/number.h"
#include "wire/record.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_QUOTE = 80, LONGEST_CLOCK_STEP_SECONDS = 1000000 };

/* `fields` are those after the record's name. False if they make no sense. */
typedef bool record_fn(struct job *job, uint32_t rank, char *const fields[]);

void records_reply(const struct job *job, uint32_t rank, const char *const fields[])
{
    struct text line = {0};

    record_encode(&line, fields);
    cluster_send(
        job->context.cluster, job->ranks[rank].node,
        &(struct message){
            .type = MSG_TELL_RANK, .job = job->id, .rank = rank, .line = {line.data, line.length}});
    text_free(&line);
}

static bool on_library(struct job *job, uint32_t rank, char *const fields[])
{
    const struct library_choice *choice = &job->context.plan->client_library;
    struct results *results = job->context.results;
    struct error error;

    job->ranks[rank].is_probed = true;
    if (!results->client.path)
        results->client = (struct library){xstrdup(fields[0]), xstrdup(fields[1])};
    if (strcmp(results->client.path, fields[1]) != 0)
        results_warn(results, "some ranks loaded another libpmix: %s", fields[1]);
    if (!choice->path || library_choice_is_met(choice, fields[0], fields[1], &error))
        return true;
    results->cannot_judge = EXIT_USAGE;
    job_fail(job, OUTCOME_ERROR, rank,
             "ignores %s %s: %s. A program's own DT_RPATH or a preloaded libpmix outranks the "
             "option; relink it, or name its library with --client-pmix",
             choice->option, choice->name, error.text);
    return true;
}

static bool on_fence_enter(struct job *job, uint32_t rank, char *const fields[])
{
    fences_rank_entered(job->fences, rank, fields[0]);
    return true;
}

static bool on_fence_leave(struct job *job, uint32_t rank, char *const fields[])
{
    int32_t status = 0;

    if (!parse_i32(fields[1], &status))
        return false;
    fences_rank_returned(job->fences, rank, fields[0], status);
    return true;
}

static bool on_usage(struct job *job, uint32_t rank, char *const fields[])
{
    (void)rank;
    job->context.results->cannot_judge = EXIT_USAGE;
    job_fail(job, OUTCOME_ERROR, NOBODY, "%s", fields[0]);
    return true;
}

static bool on_begin(struct job *job, uint32_t rank, char *const fields[])
{
    return checks_begin(job->checks, rank, fields[0], fields[1]);
}

static bool on_end(struct job *job, uint32_t rank, char *const fields[])
{
    struct failure result = {.rank = rank,
                             .location = fields[1],
                             .message = fields[2],
                             .expected = fields[3],
                             .actual = fields[4]};

    if (strcmp(fields[0], OUTCOME_NAME_IDLE) == 0)
        return checks_end(job->checks, rank, NULL);
    return outcome_from_name(fields[0], &result.outcome) && checks_end(job->checks, rank, &result);
}

static bool on_barrier(struct job *job, uint32_t rank, char *const fields[])
{
    (void)fields;
    return checks_barrier(job->checks, rank);
}

static bool on_release(struct job *job, uint32_t rank, char *const fields[])
{
    (void)rank;
    cluster_broadcast(job->context.cluster,
                      &(struct message){.type = MSG_RELEASE_HOLD, .hold = fields[0]});
    return true;
}

static bool on_expect(struct job *job, uint32_t number, char *const fields[])
{
    struct rank *rank = &job->ranks[number];
    bool *flag = strcmp(fields[0], EXPECT_CALL_ABORT) == 0   ? &rank->may_call_abort
                 : strcmp(fields[0], EXPECT_BE_ABORTED) == 0 ? &rank->expects_abort
                 : strcmp(fields[0], EXPECT_LEAVE) == 0      ? &rank->expects_to_leave
                                                             : NULL;

    if (!flag || !checks_current_case(job->checks))
        return false;
    *flag = true;
    records_reply(job, number, (const char *const[]){REPLY_GO, NULL});
    return true;
}

static bool on_upcalls(struct job *job, uint32_t rank, char *const fields[])
{
    struct upcall_filter filter = {.node = NOBODY, .contains = fields[2]};
    uint32_t at_least = 0;

    return callback_from_name(fields[0], &filter.callback) &&
           (strcmp(fields[1], "*") == 0 || parse_u32(fields[1], MAX_NODES, &filter.node)) &&
           parse_u32(fields[3], UINT32_MAX, &at_least) &&
           checks_count_upcalls(job->checks, rank, filter, at_least);
}

static bool on_advance_clock(struct job *job, uint32_t rank, char *const fields[])
{
    uint32_t seconds = 0;

    if (!parse_u32(fields[0], LONGEST_CLOCK_STEP_SECONDS, &seconds))
        return false;
    host_clock_advance(job->clock, (int64_t)seconds * MICROS_PER_SECOND);
    records_reply(job, rank, (const char *const[]){REPLY_GO, NULL});
    return true;
}

static bool dispatch(struct job *job, uint32_t rank, const struct words *fields)
{
    static const struct {
        const char *name;
        size_t field_count;
        record_fn *handle;
    } kinds[] = {
        {RECORD_LIBRARY, 2, on_library},
        {RECORD_FENCE_ENTER, 1, on_fence_enter},
        {RECORD_FENCE_LEAVE, 2, on_fence_leave},
        {RECORD_USAGE, 1, on_usage},
        {RECORD_BEGIN, 2, on_begin},
        {RECORD_END, 5, on_end},
        {RECORD_BARRIER, 0, on_barrier},
        {RECORD_RELEASE, 1, on_release},
        {RECORD_EXPECT, 1, on_expect},
        {RECORD_UPCALLS, 4, on_upcalls},
        {RECORD_ADVANCE_CLOCK, 1, on_advance_clock},
    };

    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (strcmp(kinds[i].name, fields->items[0]) == 0)
            return fields->count == kinds[i].field_count + 1 &&
                   kinds[i].handle(job, rank, fields->items + 1);
    }
    return false;
}

void records_handle(struct job *job, uint32_t rank, struct bytes line)
{
    struct words fields = {0};

    /* A rank that we stop may be cut off in the middle of a line. */
    if ((!record_decode(line.data, line.size, &fields) || !dispatch(job, rank, &fields)) &&
        !job->is_stopping && !job->ranks[rank].was_aborted) {
        struct text quote = {0};

        text_add_printable(&quote, line.data,
                           line.size < LONGEST_QUOTE ? line.size : LONGEST_QUOTE);
        job_fail(job, OUTCOME_FAIL, rank,
                 "wrote a line that makes no sense on the harness's descriptor %d: '%s'",
                 CHANNEL_FD, text_string(&quote));
        text_free(&quote);
    }
    words_free(&fields);
}
