#include "control/checks.h"

#include "control/ending.h"
#include "control/hang.h"
#include "control/records.h"
#include "measure/hang_stacks.h"
#include "util/clock.h"
#include "util/number.h"
#include "wire/record.h"

#include <stdlib.h>
#include <string.h>

/* After a failure or a skip, how long the other ranks get to report. They may be stuck for good. */
enum { FAILURE_PATIENCE = MICROS_PER_SECOND };

enum activity { OUTSIDE, WORKING, AT_BARRIER, MEETING, COUNTING_UPCALLS, FINISHED, GONE };

struct participant {
    enum activity activity;
    char *text;                  /* the name of its meeting, or the filter's */
    struct upcall_filter filter; /* while counting upcalls */
    uint32_t at_least;
};

struct checks {
    struct session *session;
    struct participant *participants; /* by index; see participant_of */
    uint32_t participant_count;
    uint32_t tally[GONE + 1]; /* the main job's ranks by activity */
    int64_t job_start;
    struct rank *early_leaver; /* one that left between checks, or NULL */

    /* The check in progress */
    struct test_case *current;
    int64_t start;
    bool anyone_passed;
    bool anyone_failed;
    bool is_unexplained; /* a failure that is no known defect */
    char *skip_reason;
    struct watch *patience;
    int64_t known_hang_patience; /* so that a known hang does not take the whole cycle, or 0 */
};

static bool is_abandoned(const struct checks *checks)
{
    return checks->anyone_failed || checks->skip_reason;
}

static void give_up_waiting(void *context)
{
    const struct checks *checks = context;

    if (checks->is_unexplained || checks->session->is_stopping) {
        session_stop(checks->session);
    } else if (is_abandoned(checks)) {
        if (checks->skip_reason)
            results_add_skip(checks->current, checks->skip_reason);
        session_spoil(checks->session);
    } else {
        hang_report(checks->session, checks->known_hang_patience);
        hang_stacks_of_session(checks->session);
        session_stop(checks->session);
    }
}

struct checks *checks_create(struct session *session)
{
    struct checks *checks = xcalloc(1, sizeof(*checks));

    checks->session = session;
    checks->tally[OUTSIDE] = session->context.plan->placement.size;
    checks->job_start = clock_micros();
    checks->patience = watch_timer(session->context.loop, give_up_waiting, checks);
    return checks;
}

void checks_destroy(struct checks *checks)
{
    for (uint32_t index = 0; index < checks->participant_count; index++)
        free(checks->participants[index].text);
    upcall_log_restart_history(checks->session->context.upcalls, false);
    watch_destroy(checks->patience);
    free(checks->skip_reason);
    free(checks->participants);
    free(checks);
}

/* Valid until a job is added to the session. */
static struct participant *participant_of(struct checks *checks, const struct rank *rank)
{
    const uint32_t count = checks->session->rank_count;

    if (checks->participant_count < count)
        checks->participants =
            xreallocarray(checks->participants, count, sizeof(*checks->participants));
    while (checks->participant_count < count)
        checks->participants[checks->participant_count++] = (struct participant){0};
    return &checks->participants[rank->index];
}

static bool is_doing(struct checks *checks, const struct rank *rank, enum activity activity)
{
    return participant_of(checks, rank)->activity == activity;
}

static void set_activity(struct checks *checks, const struct rank *rank, enum activity activity)
{
    struct participant *participant = participant_of(checks, rank);

    if (rank->job->kind == JOB_MAIN) {
        checks->tally[participant->activity]--;
        checks->tally[activity]++;
    }
    participant->activity = activity;
}

static void wake(struct checks *checks, const struct rank *rank, enum activity to,
                 const char *reply)
{
    set_activity(checks, rank, to);
    records_reply(rank, (const char *const[]){reply, NULL});
}

static void wake_all(struct checks *checks, enum activity from, enum activity to, const char *reply)
{
    for (uint32_t index = 0; index < checks->participant_count; index++) {
        if (checks->participants[index].activity == from)
            wake(checks, checks->session->ranks[index], to, reply);
    }
}

/* A slow check is no hang: the time runs from the last sign of life. */
static void renew_patience(struct checks *checks)
{
    if (checks->current && !is_abandoned(checks) && checks->known_hang_patience)
        timer_start(checks->patience, checks->known_hang_patience);
}

static void stop_clock(const struct checks *checks, const char *ending)
{
    const int64_t now = clock_micros();

    checks->current->seconds += to_seconds(now - checks->start);
    timeline_end(checks->session->context.timeline, (struct span){.track = TRACK_CHECKS}, now,
                 json_pack("{ss}", "ending", checks->anyone_failed ? "fail" : ending));
}

static void close_check(struct checks *checks)
{
    struct session *session = checks->session;

    stop_clock(checks, checks->skip_reason ? "skip" : checks->anyone_passed ? "pass" : "error");
    timer_stop(checks->patience);
    if (checks->is_unexplained) {
        /* What the failure left behind could fail later checks for no fault of theirs. */
        session_stop(session);
    } else if (checks->skip_reason) {
        results_add_skip(checks->current, checks->skip_reason);
    } else if (checks->anyone_passed && !checks->anyone_failed) {
        results_add_pass(checks->current, session->cycle);
    } else if (!checks->anyone_failed) {
        session_fail(session, OUTCOME_ERROR, NULL, "no rank asserted anything");
    }
    free(checks->skip_reason);
    checks->skip_reason = NULL;
    checks->current = NULL;
    if (!session->is_stopping)
        wake_all(checks, FINISHED, OUTSIDE, REPLY_GO);
}

/* Children are never cut short for an abandoned check: killing a client while it connects can wreck
 * its server. They leave at their next meeting, or else patience runs out. */
static void close_once_alone(struct checks *checks)
{
    const struct session *session = checks->session;

    if (session->unsettled == session->jobs[0]->unsettled)
        close_check(checks);
}

void checks_review(struct checks *checks)
{
    const uint32_t present = checks->session->jobs[0]->size - checks->tally[GONE];

    if (!checks->current || checks->session->is_stopping)
        return;
    renew_patience(checks);
    if (is_abandoned(checks)) {
        wake_all(checks, AT_BARRIER, WORKING, REPLY_ABANDON);
        wake_all(checks, MEETING, WORKING, REPLY_ABANDON);
        wake_all(checks, COUNTING_UPCALLS, WORKING, REPLY_ABANDON);
    }
    if (checks->tally[FINISHED] == present)
        close_once_alone(checks);
    else if (checks->tally[AT_BARRIER] == present)
        wake_all(checks, AT_BARRIER, WORKING, REPLY_GO);
    else if (checks->tally[AT_BARRIER] + checks->tally[FINISHED] == present)
        session_fail(checks->session, OUTCOME_ERROR, NULL,
                     "some ranks wait at a barrier that the others never reached");
}

static void open_check(struct checks *checks, const char *name, const char *requirements)
{
    struct session *session = checks->session;

    session->context.results->has_checks = true;
    checks->current = results_case(session->context.results, name, requirements);
    results_begin_case(session->context.results, checks->current, session->cycle);
    checks->known_hang_patience =
        defects_predict_hang(&session->context.plan->defects,
                             results_defect_query(session->context.results, checks->current));
    if (!checks->known_hang_patience)
        checks->known_hang_patience = session->context.plan->known_hang_patience;
    checks->start = clock_micros();
    timeline_begin(session->context.timeline, (struct span){.track = TRACK_CHECKS}, checks->start,
                   name, NULL);
    checks->anyone_passed = checks->anyone_failed = false;
    upcall_log_restart_history(session->context.upcalls, true);
    if (checks->early_leaver)
        session_fail(session, OUTCOME_FAIL, checks->early_leaver, "exited before this check");
}

bool checks_begin(struct checks *checks, const struct rank *rank, const char *name,
                  const char *requirements)
{
    if (checks->session->is_stopping)
        return true;
    if (rank->job->kind != JOB_MAIN || !is_doing(checks, rank, OUTSIDE) || !*name)
        return false;
    if (!checks->current)
        open_check(checks, name, requirements);
    wake(checks, rank, WORKING, REPLY_GO);
    /* Until then, some are still starting. */
    if (!checks->tally[OUTSIDE])
        renew_patience(checks);
    return strcmp(checks->current->name, name) == 0;
}

bool checks_join(struct checks *checks, const struct rank *rank, const char *name)
{
    if (rank->job->kind != JOB_SPAWNED || !is_doing(checks, rank, OUTSIDE) || !checks->current ||
        strcmp(checks->current->name, name) != 0)
        return false;
    wake(checks, rank, WORKING, REPLY_GO);
    renew_patience(checks);
    return true;
}

static void start_abandoning(struct checks *checks)
{
    const int64_t after_hang = checks->session->context.plan->after_hang;

    if (!is_abandoned(checks))
        timer_start(checks->patience, after_hang ? after_hang : FAILURE_PATIENCE);
}

static void note_failure(struct checks *checks, struct rank *rank, const struct failure *result)
{
    checks->anyone_failed = true;
    session_record(checks->session, rank, *result);
    checks->is_unexplained |= rank->has_failed;
}

bool checks_end(struct checks *checks, struct rank *rank, const struct failure *result)
{
    if (checks->session->is_stopping)
        return true;
    if (!is_doing(checks, rank, WORKING))
        return false;
    if (rank->job->kind == JOB_MAIN)
        set_activity(checks, rank, FINISHED);
    else
        wake(checks, rank, OUTSIDE, REPLY_GO);
    if (result && result->outcome != OUTCOME_PASS)
        start_abandoning(checks);
    if (result && outcome_is_failure(result->outcome))
        note_failure(checks, rank, result);
    else if (result && result->outcome == OUTCOME_PASS)
        checks->anyone_passed = true;
    else if (result && !checks->skip_reason)
        checks->skip_reason = xstrdup(result->message);
    checks_review(checks);
    return true;
}

bool checks_barrier(struct checks *checks, const struct rank *rank)
{
    if (rank->job->kind != JOB_MAIN || !is_doing(checks, rank, WORKING))
        return false;
    set_activity(checks, rank, AT_BARRIER);
    checks_review(checks);
    return true;
}

static struct participant *start_waiting(struct checks *checks, const struct rank *rank,
                                         enum activity activity, const char *text)
{
    struct participant *participant = participant_of(checks, rank);

    free(participant->text);
    participant->text = xstrdup(text);
    set_activity(checks, rank, activity);
    return participant;
}

static bool is_meeting(const struct participant *participant, const char *name)
{
    return participant->activity == MEETING && strcmp(participant->text, name) == 0;
}

bool checks_meet(struct checks *checks, const struct rank *rank, const char *name, uint32_t count)
{
    uint32_t present = 0;

    if (!is_doing(checks, rank, WORKING))
        return false;
    start_waiting(checks, rank, MEETING, name);
    for (uint32_t index = 0; index < checks->participant_count; index++)
        present += is_meeting(&checks->participants[index], name);
    for (uint32_t index = 0; present >= count && index < checks->participant_count; index++) {
        if (is_meeting(&checks->participants[index], name))
            wake(checks, checks->session->ranks[index], WORKING, REPLY_GO);
    }
    checks_review(checks);
    return true;
}

static void answer_count(struct checks *checks, const struct rank *rank)
{
    const struct participant *participant = participant_of(checks, rank);
    const char *latest = NULL;
    const uint32_t count =
        upcall_log_count(checks->session->context.upcalls, participant->filter, &latest);

    if (count < participant->at_least)
        return;

    char *number = xasprintf("%u", count);

    set_activity(checks, rank, WORKING);
    records_reply(rank, (const char *const[]){REPLY_GO, number, latest, NULL});
    free(number);
}

bool checks_count_upcalls(struct checks *checks, const struct rank *rank,
                          struct upcall_filter filter, uint32_t at_least)
{
    if (!is_doing(checks, rank, WORKING))
        return false;

    struct participant *participant =
        start_waiting(checks, rank, COUNTING_UPCALLS, filter.contains);

    participant->filter = filter;
    participant->filter.contains = participant->text;
    participant->at_least = at_least;
    answer_count(checks, rank);
    checks_review(checks);
    return true;
}

void checks_upcall_served(struct checks *checks)
{
    if (!checks->tally[OUTSIDE])
        renew_patience(checks);
    for (uint32_t index = 0; checks->current && index < checks->participant_count; index++) {
        if (checks->participants[index].activity == COUNTING_UPCALLS)
            answer_count(checks, checks->session->ranks[index]);
    }
}

void checks_rank_ended(struct checks *checks, struct rank *rank)
{
    const bool is_main = rank->job->kind == JOB_MAIN;
    const bool owes_a_result = is_main ? checks->current != NULL : !is_doing(checks, rank, OUTSIDE);

    set_activity(checks, rank, GONE);
    if (checks->session->is_stopping)
        return;
    if (rank->state == RANK_COMPLETED && ending_is_intended(rank)) {
        /* Being aborted was its assertion. */
        checks->anyone_passed |= rank->expects_abort;
    } else if (owes_a_result) {
        session_fail(checks->session, OUTCOME_FAIL, rank, "%s before the end of the check",
                     rank->ending);
    } else if (is_main) {
        checks->early_leaver = rank;
    }
    checks_review(checks);
}

void checks_conclude(struct checks *checks)
{
    const struct session *session = checks->session;
    struct results *results = session->context.results;

    if (checks->current)
        stop_clock(checks, "unfinished");
    checks->current = NULL;
    if (results->has_checks)
        return;
    if (session->context.plan->net_test)
        results_add_skip(results_case(results, "net-test", ""),
                         results->has_fabric_component
                             ? "only a bundled client can report what its ranks were given"
                             : NET_TEST_SKIP_REASON);

    struct test_case *program = results_program_case(results);

    program->seconds += to_seconds(clock_micros() - checks->job_start);
    if (!session->is_stopping && !results->has_failed)
        results_add_pass(program, session->cycle);
}

struct test_case *checks_current_case(const struct checks *checks)
{
    return checks->current;
}

void checks_describe_rank(struct checks *checks, const struct rank *rank, struct text *text)
{
    static const char *const phrases[GONE + 1] = {
        [WORKING] = "in",
        [AT_BARRIER] = "at a barrier in",
        [MEETING] = "waiting to meet others in",
        [COUNTING_UPCALLS] = "waiting for an upcall in",
        [FINISHED] = "done with",
    };
    const char *phrase = phrases[participant_of(checks, rank)->activity];

    if (phrase && checks->current)
        text_printf(text, "%s check %s", phrase, checks->current->name);
}

char *checks_to_omit(const struct results *results, uint32_t cycle)
{
    struct text names = {0};

    for (size_t i = 0; i < results->case_count; i++) {
        const struct test_case *test_case = results->cases[i];

        if (test_case->spoils_jobs || results_case_has_begun(results, test_case, cycle))
            text_printf(&names, "%s ", test_case->name);
    }
    return text_take(&names);
}
