#include "host/checks.h"

#include "host/ending.h"
#include "host/hang.h"
#include "host/records.h"
#include "host/suspect_rule.h"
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
    char *text;                  /* the name of its meeting, or the filter's `contains` */
    struct upcall_filter filter; /* while counting upcalls */
    uint32_t at_least;
    bool has_failed; /* by its latest report */
};

struct checks {
    struct job_tree *tree;
    struct participant *participants; /* by index; see participant_of */
    uint32_t participant_count;
    uint32_t tally[GONE + 1]; /* the main job's ranks by activity */
    int64_t job_start;
    struct rank *early_leaver; /* a rank that left between checks, or NULL */

    /* The check in progress */
    struct check_judge judge; /* with no test case between checks */
    struct words needed_rules;
    struct watch *patience;
    int64_t known_hang_patience; /* the shorter timeout for a known hang, or 0 */
};

static void give_up_waiting(void *context)
{
    const struct checks *checks = context;

    const bool has_failed =
        checks->judge.worst == CONSEQUENCE_RUN_FAILS || checks->tree->is_stopping;

    if (!has_failed && check_judge_is_abandoned(&checks->judge))
        job_tree_spoil(checks->tree);
    else if (has_failed || hang_report_if_known(checks->tree, checks->known_hang_patience))
        job_tree_stop(checks->tree);
    else
        timer_start(checks->patience, checks->known_hang_patience);
}

struct checks *checks_create(struct job_tree *tree)
{
    struct checks *checks = xcalloc(1, sizeof(*checks));

    checks->tree = tree;
    checks->tally[OUTSIDE] = tree->context.plan->job.placement.size;
    checks->job_start = clock_micros();
    checks->patience = watch_deadline(tree->context.loop, give_up_waiting, checks);
    return checks;
}

void checks_destroy(struct checks *checks)
{
    for (uint32_t index = 0; index < checks->participant_count; index++)
        free(checks->participants[index].text);
    upcall_log_restart_history(checks->tree->context.upcalls, false);
    watch_destroy(checks->patience);
    words_free(&checks->needed_rules);
    free(checks->participants);
    free(checks);
}

/* Valid until a job is added to the job tree. */
static struct participant *participant_of(struct checks *checks, const struct rank *rank)
{
    const uint32_t count = checks->tree->rank_count;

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
            wake(checks, checks->tree->ranks[index], to, reply);
    }
}

/* Restarts the timer of a known hang at each sign of progress, since a slow check is not a hang. */
static void renew_patience(struct checks *checks)
{
    if (checks->judge.test_case && !check_judge_is_abandoned(&checks->judge) &&
        checks->known_hang_patience)
        timer_start(checks->patience, checks->known_hang_patience);
}

static const char *name_ending(const struct check_judge *judge, bool is_complete)
{
    if (judge->worst != CONSEQUENCE_NONE)
        return "fail";
    if (!is_complete)
        return "unfinished";
    return judge->skip_reason ? "skip" : judge->anyone_passed ? "pass" : "error";
}

static void close_check(struct checks *checks, bool is_complete)
{
    struct job_tree *tree = checks->tree;
    const int64_t now = clock_micros();

    timeline_end(tree->context.timeline, (struct span){.track = TRACK_CHECKS}, now,
                 json_pack("{ss}", "ending", name_ending(&checks->judge, is_complete)));
    timer_stop(checks->patience);

    const enum consequence worst = check_judge_close(&checks->judge, now, is_complete);

    /* What a failure left behind could fail later checks for no fault of theirs. */
    if (is_complete && worst == CONSEQUENCE_RUN_FAILS)
        job_tree_stop(tree);
    else if (is_complete && worst == CONSEQUENCE_FRESH_JOB)
        job_tree_spoil(tree);
    checks->judge.test_case = NULL;
    words_free(&checks->needed_rules);
    if (is_complete && !tree->is_stopping)
        wake_all(checks, FINISHED, OUTSIDE, REPLY_GO);
}

/* Closes the check once no spawned rank is left. Children are never killed for an abandoned check:
 * killing a client while it connects can wreck its server. They leave at their next `meet`, or else
 * the patience timer expires. */
static void close_once_alone(struct checks *checks)
{
    const struct job_tree *tree = checks->tree;

    if (tree->unsettled == tree->jobs[0]->unsettled)
        close_check(checks, true);
}

void checks_review(struct checks *checks)
{
    const uint32_t present = checks->tree->jobs[0]->size - checks->tally[GONE];

    if (!checks->judge.test_case || checks->tree->is_stopping)
        return;
    renew_patience(checks);
    if (check_judge_is_abandoned(&checks->judge)) {
        wake_all(checks, AT_BARRIER, WORKING, REPLY_ABANDON);
        wake_all(checks, MEETING, WORKING, REPLY_ABANDON);
        wake_all(checks, COUNTING_UPCALLS, WORKING, REPLY_ABANDON);
    }
    if (checks->tally[FINISHED] == present)
        close_once_alone(checks);
    else if (checks->tally[AT_BARRIER] == present)
        wake_all(checks, AT_BARRIER, WORKING, REPLY_GO);
    else if (checks->tally[AT_BARRIER] + checks->tally[FINISHED] == present)
        job_tree_fail(checks->tree, OUTCOME_ERROR, NULL,
                      "some ranks wait at a barrier that the others never reached");
}

static void open_check(struct checks *checks, const char *name, const char *requirements)
{
    struct job_tree *tree = checks->tree;

    checks->judge = check_judge_open(tree->context.results, tree->cycle, name, requirements);
    checks->known_hang_patience = check_judge_patience(&checks->judge);
    timeline_begin(tree->context.timeline, (struct span){.track = TRACK_CHECKS},
                   checks->judge.start, name, NULL);
    upcall_log_restart_history(tree->context.upcalls, true);
    if (checks->early_leaver)
        job_tree_fail(tree, OUTCOME_FAIL, checks->early_leaver, "exited before this check");
}

bool checks_begin(struct checks *checks, const struct rank *rank, const char *name,
                  const char *requirements)
{
    if (checks->tree->is_stopping)
        return true;
    if (rank->job->kind != JOB_MAIN || !is_doing(checks, rank, OUTSIDE) || !*name)
        return false;
    if (!checks->judge.test_case)
        open_check(checks, name, requirements);
    wake(checks, rank, WORKING, REPLY_GO);
    /* The timer starts only once every rank has begun the check; until then, some are still
     * starting. */
    if (!checks->tally[OUTSIDE])
        renew_patience(checks);
    return strcmp(checks->judge.test_case->name, name) == 0;
}

void checks_expect_rules(struct checks *checks, const char *rules)
{
    if (checks->judge.test_case && !checks->needed_rules.count)
        checks->needed_rules = words_split(rules, ';');
}

bool checks_need_rule(const struct checks *checks, const char *rule)
{
    return words_contain(&checks->needed_rules, rule);
}

bool checks_join(struct checks *checks, const struct rank *rank, const char *name)
{
    if (rank->job->kind != JOB_SPAWNED || !is_doing(checks, rank, OUTSIDE) ||
        !checks->judge.test_case || strcmp(checks->judge.test_case->name, name) != 0)
        return false;
    wake(checks, rank, WORKING, REPLY_GO);
    renew_patience(checks);
    return true;
}

static void start_abandoning(struct checks *checks)
{
    const int64_t after_hang = checks->tree->context.plan->job.after_hang;

    if (!check_judge_is_abandoned(&checks->judge))
        timer_start(checks->patience, after_hang ? after_hang : FAILURE_PATIENCE);
}

bool checks_end(struct checks *checks, struct rank *rank, struct rank_report report)
{
    if (checks->tree->is_stopping)
        return true;
    /* A stand-in may crash between failing the check and exiting. The failure stands. */
    if (!is_doing(checks, rank, WORKING))
        return report.result.outcome == OUTCOME_CRASH && participant_of(checks, rank)->has_failed;
    participant_of(checks, rank)->has_failed =
        !report.is_idle && report.result.outcome == OUTCOME_FAIL;
    if (rank->job->kind == JOB_MAIN)
        set_activity(checks, rank, FINISHED);
    else
        wake(checks, rank, OUTSIDE, REPLY_GO);
    if (!report.is_idle && report.result.outcome != OUTCOME_PASS)
        start_abandoning(checks);
    failure_set_rank(&report.result, rank);
    report.result.rule = suspect_rule(checks->tree, rank, report.result.outcome);
    job_tree_follow_failure(checks->tree, rank, check_judge_take(&checks->judge, &report));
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
            wake(checks, checks->tree->ranks[index], WORKING, REPLY_GO);
    }
    checks_review(checks);
    return true;
}

static void answer_count(struct checks *checks, const struct rank *rank)
{
    const struct participant *participant = participant_of(checks, rank);
    const char *latest = NULL;
    const uint32_t count =
        upcall_log_count(checks->tree->context.upcalls, participant->filter, &latest);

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
    for (uint32_t index = 0; checks->judge.test_case && index < checks->participant_count;
         index++) {
        if (checks->participants[index].activity == COUNTING_UPCALLS)
            answer_count(checks, checks->tree->ranks[index]);
    }
}

void checks_rank_ended(struct checks *checks, struct rank *rank)
{
    const bool is_main = rank->job->kind == JOB_MAIN;
    const bool owes_a_result =
        is_main ? checks->judge.test_case != NULL : !is_doing(checks, rank, OUTSIDE);

    set_activity(checks, rank, GONE);
    if (checks->tree->is_stopping)
        return;
    if (rank->state == RANK_COMPLETED && ending_is_intended(rank)) {
        /* A rank that announced an abort passes by being aborted. */
        checks->judge.anyone_passed |= rank->expects_abort;
    } else if (owes_a_result) {
        job_tree_fail(checks->tree, OUTCOME_FAIL, rank, "%s before the end of the check",
                      rank->ending);
    } else if (is_main) {
        checks->early_leaver = rank;
    }
    checks_review(checks);
}

void checks_conclude(struct checks *checks)
{
    const struct job_tree *tree = checks->tree;
    struct results *results = tree->context.results;

    if (checks->judge.test_case)
        close_check(checks, false);
    if (!results->has_checks && tree->context.plan->host.net_test)
        results_add_skip(results_case(results, "net-test", ""),
                         results->has_fabric_component
                             ? "only a bundled client can report what its ranks were given"
                             : NET_TEST_SKIP_REASON);
    judge_program(results, tree->cycle, checks->job_start, !tree->is_stopping);
}

struct test_case *checks_current_case(const struct checks *checks)
{
    return checks->judge.test_case;
}

bool checks_rank_waits_for_others(struct checks *checks, const struct rank *rank)
{
    return is_doing(checks, rank, AT_BARRIER) || is_doing(checks, rank, MEETING) ||
           is_doing(checks, rank, FINISHED);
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

    if (phrase && checks->judge.test_case)
        text_printf(text, "%s check %s", phrase, checks->judge.test_case->name);
}
