#include "host/records.h"

#include "host/checks.h"
#include "host/services.h"
#include "measure/usage.h"
#include "util/number.h"
#include "util/process.h"
#include "wire/record.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_QUOTE = 80, LONGEST_CLOCK_STEP_SECONDS = 1000000 };

void records_reply(const struct rank *rank, const char *const fields[])
{
    struct text line = {0};

    record_encode(&line, fields);
    cluster_send(rank->job->tree->context.cluster, rank->node,
                 &(struct message){.type = MSG_TELL_RANK,
                                   .job = rank->job->id,
                                   .rank = rank->number,
                                   .line = {line.data, line.length}});
    text_free(&line);
}

static bool on_library(void *state, struct rank *rank, char *const fields[])
{
    struct job_tree *tree = state;
    struct error error;

    rank->is_probed = true;
    if (!judge_client_library(tree->context.results, fields, &error)) {
        tree->context.results->cannot_judge = EXIT_USAGE;
        job_tree_fail(tree, OUTCOME_ERROR, rank, "%s", error.text);
    }
    return true;
}

static bool on_usage(void *state, struct rank *rank, char *const fields[])
{
    struct job_tree *tree = state;

    (void)rank;
    tree->context.results->cannot_judge = EXIT_USAGE;
    job_tree_fail(tree, OUTCOME_ERROR, NULL, "%s", fields[0]);
    return true;
}

static struct checks *checks_of(const struct job_tree *tree)
{
    return tree->checks;
}

static bool on_begin(void *tree, struct rank *rank, char *const fields[])
{
    return checks_begin(checks_of(tree), rank, fields[0], fields[1]);
}

static bool on_rules(void *tree, struct rank *rank, char *const fields[])
{
    checks_expect_rules(checks_of(tree), fields[0]);
    return rank->job->kind == JOB_MAIN;
}

static bool on_join(void *tree, struct rank *rank, char *const fields[])
{
    return checks_join(checks_of(tree), rank, fields[0]);
}

static bool on_end(void *tree, struct rank *rank, char *const fields[])
{
    struct rank_report report;

    return rank_report_parse(&report, fields) && checks_end(checks_of(tree), rank, report);
}

static bool on_another_job(void *state, struct rank *rank, char *const fields[])
{
    struct job_tree *tree = state;

    (void)fields;
    tree->wants_successor = true;
    /* Valid only during a check: with no check to leave out, the next job would only ask again. */
    return rank->job->kind == JOB_MAIN && checks_current_case(tree->checks);
}

static bool on_last_check(void *state, struct rank *rank, char *const fields[])
{
    struct job_tree *tree = state;

    (void)fields;
    tree->is_in_last_check = true;
    return rank->job->kind == JOB_MAIN;
}

static bool on_barrier(void *tree, struct rank *rank, char *const fields[])
{
    (void)fields;
    return checks_barrier(checks_of(tree), rank);
}

static bool on_meet(void *tree, struct rank *rank, char *const fields[])
{
    uint32_t count = 0;

    return parse_u32(fields[1], UINT32_MAX, &count) &&
           checks_meet(checks_of(tree), rank, fields[0], count);
}

static bool on_release(void *state, struct rank *rank, char *const fields[])
{
    const struct job_tree *tree = state;

    (void)rank;
    cluster_broadcast(tree->context.cluster,
                      &(struct message){.type = MSG_RELEASE_HOLD, .hold = fields[0]});
    return true;
}

static bool on_expect(void *tree, struct rank *rank, char *const fields[])
{
    bool *flag = strcmp(fields[0], EXPECT_CALL_ABORT) == 0   ? &rank->may_call_abort
                 : strcmp(fields[0], EXPECT_BE_ABORTED) == 0 ? &rank->expects_abort
                 : strcmp(fields[0], EXPECT_LEAVE) == 0      ? &rank->expects_to_leave
                 : strcmp(fields[0], EXPECT_DIE) == 0        ? &rank->expects_to_die
                                                             : NULL;

    if (!flag || !checks_current_case(checks_of(tree)))
        return false;
    *flag = true;
    records_reply(rank, (const char *const[]){REPLY_GO, NULL});
    return true;
}

static bool on_upcalls(void *tree, struct rank *rank, char *const fields[])
{
    struct upcall_filter filter = {.node = NOBODY, .contains = fields[2]};
    uint32_t at_least = 0;

    return callback_from_name(fields[0], &filter.callback) &&
           (strcmp(fields[1], "*") == 0 || parse_u32(fields[1], MAX_NODES, &filter.node)) &&
           parse_u32(fields[3], UINT32_MAX, &at_least) &&
           checks_count_upcalls(checks_of(tree), rank, filter, at_least);
}

static bool on_advance_clock(void *state, struct rank *rank, char *const fields[])
{
    const struct job_tree *tree = state;
    uint32_t seconds = 0;

    if (!parse_u32(fields[0], LONGEST_CLOCK_STEP_SECONDS, &seconds))
        return false;
    host_clock_advance(tree->clock, (int64_t)seconds * MICROS_PER_SECOND);
    records_reply(rank, (const char *const[]){REPLY_GO, NULL});
    return true;
}

static bool on_server_memory(void *state, struct rank *rank, char *const fields[])
{
    const struct job_tree *tree = state;
    uint64_t kibibytes = 0;
    const bool is_known =
        process_memory(cluster_pid(tree->context.cluster, rank->node), &kibibytes);
    char *number = xasprintf("%llu", (unsigned long long)kibibytes);

    (void)fields;
    records_reply(rank, (const char *const[]){REPLY_GO, is_known ? number : NULL, NULL});
    free(number);
    return true;
}

static bool on_timing(void *state, struct rank *rank, char *const fields[])
{
    const struct job_tree *tree = state;

    (void)rank;
    return timings_add(&tree->context.results->timings, fields[0], fields[1]);
}

static bool on_uses(void *state, struct rank *rank, char *const fields[])
{
    const struct job_tree *tree = state;

    (void)rank;
    return uses_add(&tree->context.results->uses, fields[0], fields[1]);
}

static bool on_init_cost(void *state, struct rank *rank, char *const fields[])
{
    const struct job_tree *tree = state;
    uint64_t micros = 0;
    uint64_t kibibytes = 0;

    if (!parse_u64(fields[0], INT64_MAX, &micros) || !parse_u64(fields[1], INT64_MAX, &kibibytes))
        return false;
    if (rank->job->kind == JOB_MAIN)
        cost_lower(&tree->context.results->init,
                   (struct cost){(int64_t)micros, (int64_t)kibibytes});
    return true;
}

static bool on_step_result(void *state, struct rank *rank, char *const fields[])
{
    const struct job_tree *tree = state;

    (void)rank;
    /* Stopping a job fails the calls that its ranks are in. */
    return tree->is_stopping ||
           history_add(&tree->context.results->history, tree->cycle, false, fields);
}

static bool on_step_handled(void *state, struct rank *rank, char *const fields[])
{
    const struct job_tree *tree = state;

    (void)rank;
    return history_add(&tree->context.results->history, tree->cycle, true, fields);
}

static const struct record_kind *find_kind(const struct record_kind *kinds, const char *name)
{
    for (; kinds && kinds->name; kinds++) {
        if (strcmp(kinds->name, name) == 0)
            return kinds;
    }
    return NULL;
}

static bool dispatch(struct rank *rank, const struct words *fields)
{
    static const struct record_kind own[] = {
        {RECORD_LIBRARY, 2, on_library},
        {RECORD_USES, 2, on_uses},
        {RECORD_INIT_COST, 2, on_init_cost},
        {RECORD_USAGE, 1, on_usage},
        {RECORD_BEGIN, 2, on_begin},
        {RECORD_RULES, 1, on_rules},
        {RECORD_JOIN, 1, on_join},
        {RECORD_END, 5, on_end},
        {RECORD_ANOTHER_JOB, 0, on_another_job},
        {RECORD_LAST_CHECK, 0, on_last_check},
        {RECORD_SERVER_MEMORY, 0, on_server_memory},
        {RECORD_TIMING, 2, on_timing},
        {RECORD_BARRIER, 0, on_barrier},
        {RECORD_MEET, 2, on_meet},
        {RECORD_RELEASE, 1, on_release},
        {RECORD_EXPECT, 1, on_expect},
        {RECORD_UPCALLS, 4, on_upcalls},
        {RECORD_ADVANCE_CLOCK, 1, on_advance_clock},
        {RECORD_RESULT, STEP_RECORD_FIELDS, on_step_result},
        {RECORD_HANDLED, STEP_RECORD_FIELDS, on_step_handled},
        {0},
    };
    const struct record_kind *kind = find_kind(own, fields->items[0]);
    void *state = rank->job->tree;

    for (size_t i = 0; !kind && services[i]; i++) {
        kind = find_kind(services[i]->records, fields->items[0]);
        state = rank->job->tree->services[i];
    }
    return kind && fields->count == kind->field_count + 1 &&
           kind->handle(state, rank, fields->items + 1);
}

void records_handle(struct rank *rank, struct bytes line)
{
    struct job_tree *tree = rank->job->tree;
    struct words fields = {0};

    /* Records from a dismissed job's ranks are ignored. */
    if (rank->job->dismissal)
        return;
    /* A rank that we stop may be cut off in the middle of a line. */
    if ((!record_decode(line.data, line.size, &fields) || !dispatch(rank, &fields)) &&
        !tree->is_stopping && !rank->was_aborted && !rank->requested_signals) {
        struct text quote = {0};

        text_add_printable(&quote, line.data,
                           line.size < LONGEST_QUOTE ? line.size : LONGEST_QUOTE);
        job_tree_fail(tree, OUTCOME_FAIL, rank,
                      "wrote a line that makes no sense on the harness's descriptor %d: '%s'",
                      CHANNEL_FD, text_string(&quote));
        text_free(&quote);
    }
    words_free(&fields);
}
