#include "control/checks.h"

#include "control/hang.h"
#include "control/records.h"
#include "util/clock.h"
#include "util/number.h"
#include "wire/record.h"

#include <stdlib.h>
#include <string.h>

/* After a failure, how long the other ranks get to report theirs. They may be stuck for good. */
enum { FAILURE_PATIENCE = MICROS_PER_SECOND };

/* A check that a known defect makes hang does not get the whole cycle's time to show it. */
enum { KNOWN_HANG_PATIENCE = MICROS_PER_SECOND };

enum activity { OUTSIDE, WORKING, AT_BARRIER, COUNTING_UPCALLS, FINISHED, GONE };

struct participant {
    enum activity activity;
    struct upcall_filter filter; /* while counting upcalls; owns its text */
    uint32_t at_least;
};

struct checks {
    struct job *job;
    struct participant *participants;
    uint32_t tally[GONE + 1]; /* ranks by activity */
    int64_t job_start;
    uint32_t early_leaver; /* a rank that left between checks, or NOBODY */

    /* The check in progress */
    struct test_case *current;
    int64_t start;
    bool anyone_passed;
    bool anyone_failed;
    bool is_unexplained; /* a failure that is no known defect */
    char *skip_reason;
    struct watch *patience;
};

static void give_up_waiting(void *context)
{
    const struct checks *checks = context;

    if (!checks->is_unexplained && !checks->job->is_stopping)
        hang_report(checks->job, KNOWN_HANG_PATIENCE);
    job_stop(checks->job);
}

struct checks *checks_create(struct job *job)
{
    struct checks *checks = xcalloc(1, sizeof(*checks));

    checks->job = job;
    checks->participants = xcalloc(job->placement->size, sizeof(*checks->participants));
    checks->tally[OUTSIDE] = job->placement->size;
    checks->job_start = clock_micros();
    checks->early_leaver = NOBODY;
    checks->patience = watch_timer(job->context.loop, give_up_waiting, checks);
    return checks;
}

void checks_destroy(struct checks *checks)
{
    for (uint32_t rank = 0; rank < checks->job->placement->size; rank++)
        free((char *)checks->participants[rank].filter.contains);
    upcall_log_restart_history(checks->job->context.upcalls, false);
    watch_destroy(checks->patience);
    free(checks->skip_reason);
    free(checks->participants);
    free(checks);
}

static void set_activity(struct checks *checks, uint32_t rank, enum activity activity)
{
    checks->tally[checks->participants[rank].activity]--;
    checks->participants[rank].activity = activity;
    checks->tally[activity]++;
}

static void wake_all(struct checks *checks, enum activity from, enum activity to, const char *reply)
{
    for (uint32_t rank = 0; checks->tally[from] && rank < checks->job->placement->size; rank++) {
        if (checks->participants[rank].activity != from)
            continue;
        set_activity(checks, rank, to);
        records_reply(checks->job, rank, (const char *const[]){reply, NULL});
    }
}

static void close_check(struct checks *checks)
{
    struct job *job = checks->job;

    checks->current->seconds += to_seconds(clock_micros() - checks->start);
    timer_stop(checks->patience);
    if (checks->is_unexplained) {
        /* What the failure left behind could fail later checks for no fault of theirs. */
        job_stop(job);
    } else if (checks->skip_reason) {
        results_add_skip(checks->current, checks->skip_reason);
    } else if (checks->anyone_passed && !checks->anyone_failed) {
        results_add_pass(checks->current, job->cycle);
    } else if (!checks->anyone_failed) {
        job_fail(job, OUTCOME_ERROR, NOBODY, "no rank asserted anything");
    }
    free(checks->skip_reason);
    checks->skip_reason = NULL;
    checks->current = NULL;
    if (!job->is_stopping)
        wake_all(checks, FINISHED, OUTSIDE, REPLY_GO);
}

/* Lets go whoever can go on. */
static void review(struct checks *checks)
{
    const uint32_t present = checks->job->placement->size - checks->tally[GONE];

    if (!checks->current || checks->job->is_stopping)
        return;
    if (checks->anyone_failed || checks->skip_reason) {
        wake_all(checks, AT_BARRIER, WORKING, REPLY_ABANDON);
        wake_all(checks, COUNTING_UPCALLS, WORKING, REPLY_ABANDON);
    }
    if (checks->tally[FINISHED] == present)
        close_check(checks);
    else if (checks->tally[AT_BARRIER] == present)
        wake_all(checks, AT_BARRIER, WORKING, REPLY_GO);
    else if (checks->tally[AT_BARRIER] + checks->tally[FINISHED] == present)
        job_fail(checks->job, OUTCOME_ERROR, NOBODY,
                 "some ranks wait at a barrier that the others never reached");
}

static void open_check(struct checks *checks, const char *name, const char *requirements)
{
    struct results *results = checks->job->context.results;

    results->has_checks = true;
    checks->current = results_case(results, name, requirements);
    checks->current->latest_cycle = checks->job->cycle;
    if (defects_predict_hang(&results->plan->defects,
                             results_defect_query(results, checks->current)))
        timer_start(checks->patience, KNOWN_HANG_PATIENCE);
    checks->start = clock_micros();
    checks->anyone_passed = checks->anyone_failed = false;
    upcall_log_restart_history(checks->job->context.upcalls, true);
    if (checks->early_leaver != NOBODY)
        job_fail(checks->job, OUTCOME_FAIL, checks->early_leaver, "exited before this check");
}

bool checks_begin(struct checks *checks, uint32_t rank, const char *name, const char *requirements)
{
    if (checks->job->is_stopping)
        return true;
    if (checks->participants[rank].activity != OUTSIDE || !*name)
        return false;
    if (!checks->current)
        open_check(checks, name, requirements);
    set_activity(checks, rank, WORKING);
    records_reply(checks->job, rank, (const char *const[]){REPLY_GO, NULL});
    return strcmp(checks->current->name, name) == 0;
}

static void note_failure(struct checks *checks, const struct failure *result)
{
    struct job *job = checks->job;

    checks->anyone_failed = true;
    job_record(job, *result);
    if (!job->ranks[result->rank].has_failed)
        return;
    if (!checks->is_unexplained)
        timer_start(checks->patience, FAILURE_PATIENCE);
    checks->is_unexplained = true;
}

bool checks_end(struct checks *checks, uint32_t rank, const struct failure *result)
{
    if (checks->job->is_stopping)
        return true;
    if (checks->participants[rank].activity != WORKING)
        return false;
    set_activity(checks, rank, FINISHED);
    if (result && outcome_is_failure(result->outcome))
        note_failure(checks, result);
    else if (result && result->outcome == OUTCOME_PASS)
        checks->anyone_passed = true;
    else if (result && !checks->skip_reason)
        checks->skip_reason = xstrdup(result->message);
    review(checks);
    return true;
}

bool checks_barrier(struct checks *checks, uint32_t rank)
{
    if (checks->participants[rank].activity != WORKING)
        return false;
    set_activity(checks, rank, AT_BARRIER);
    review(checks);
    return true;
}

static void answer_count(struct checks *checks, uint32_t rank)
{
    const struct participant *participant = &checks->participants[rank];
    const char *latest = NULL;
    const uint32_t count =
        upcall_log_count(checks->job->context.upcalls, participant->filter, &latest);

    if (count < participant->at_least)
        return;

    char *number = xasprintf("%u", count);

    set_activity(checks, rank, WORKING);
    records_reply(checks->job, rank, (const char *const[]){REPLY_GO, number, latest, NULL});
    free(number);
}

bool checks_count_upcalls(struct checks *checks, uint32_t rank, struct upcall_filter filter,
                          uint32_t at_least)
{
    struct participant *participant = &checks->participants[rank];

    if (participant->activity != WORKING)
        return false;
    free((char *)participant->filter.contains);
    participant->filter = filter;
    participant->filter.contains = xstrdup(filter.contains);
    participant->at_least = at_least;
    set_activity(checks, rank, COUNTING_UPCALLS);
    answer_count(checks, rank);
    review(checks);
    return true;
}

void checks_upcall_served(struct checks *checks)
{
    for (uint32_t rank = 0; checks->tally[COUNTING_UPCALLS] && rank < checks->job->placement->size;
         rank++) {
        if (checks->participants[rank].activity == COUNTING_UPCALLS)
            answer_count(checks, rank);
    }
}

void checks_rank_ended(struct checks *checks, uint32_t number)
{
    struct job *job = checks->job;
    const struct rank *rank = &job->ranks[number];
    const bool completed = rank->state == RANK_COMPLETED;
    const bool announced = rank->expects_abort || rank->expects_to_leave;

    set_activity(checks, number, GONE);
    if (job->is_stopping)
        return;
    if (completed && announced) {
        /* Being aborted was its assertion. */
        checks->anyone_passed |= rank->expects_abort;
    } else if (checks->current) {
        job_fail(job, OUTCOME_FAIL, number, "%s before the end of the check", rank->ending);
    } else {
        checks->early_leaver = number;
    }
    review(checks);
}

void checks_conclude(struct checks *checks)
{
    struct job *job = checks->job;
    struct results *results = job->context.results;

    if (checks->current)
        checks->current->seconds += to_seconds(clock_micros() - checks->start);
    checks->current = NULL;
    if (results->has_checks)
        return;
    if (job->context.plan->net_test)
        results_add_skip(results_case(results, "net-test", ""),
                         results->has_fabric_component
                             ? "only a bundled client can report what its ranks were given"
                             : NET_TEST_SKIP_REASON);

    struct test_case *program = results_program_case(results);

    program->seconds += to_seconds(clock_micros() - checks->job_start);
    if (!job->is_stopping && !results->has_failed)
        results_add_pass(program, job->cycle);
}

struct test_case *checks_current_case(const struct checks *checks)
{
    return checks->current;
}

void checks_describe_rank(const struct checks *checks, uint32_t rank, struct text *text)
{
    static const char *const phrases[GONE + 1] = {
        [WORKING] = "in",
        [AT_BARRIER] = "at a barrier in",
        [COUNTING_UPCALLS] = "waiting for an upcall in",
        [FINISHED] = "done with",
    };
    const char *phrase = phrases[checks->participants[rank].activity];

    if (phrase && checks->current)
        text_printf(text, "%s check %s", phrase, checks->current->name);
}

char *checks_to_omit(const struct results *results)
{
    struct text names = {0};

    for (size_t i = 0; i < results->case_count; i++) {
        const struct test_case *test_case = results->cases[i];

        if (test_case->spoils_jobs || test_case->latest_cycle == results->cycles_run)
            text_printf(&names, "%s ", test_case->name);
    }
    return text_take(&names);
}
