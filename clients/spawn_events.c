/* The events that a parent and its children get about each other. */
#include "lib/expect.h"
#include "lib/host.h"
#include "lib/inbox.h"
#include "spawn.h"
#include "wire/record.h"

#include <signal.h>
#include <time.h>

enum { EXIT_CODE = 7 };

/* What rank 1 of the children does. Rank 0 always ends well. */
#define ROLE_SUCCEED "succeed"
#define ROLE_FAIL "fail"
#define ROLE_DIE "die"

static void die(void)
{
    host_announce(EXPECT_DIE);
    raise(SIGKILL);
}

void end_as_role_says(struct client *c)
{
    if (c->rank == 0 || strcmp(c->role, ROLE_SUCCEED) == 0)
        return;
    if (strcmp(c->role, ROLE_DIE) == 0)
        die();
    host_announce(EXPECT_DIE);
    SETUP(c, client_finalize(c));
    exit(EXIT_CODE);
}

static const char *spawn_pair(struct client *c, const char *role, struct directives *directives)
{
    return spawn_children(c, 2, role, directives);
}

/* Waits for an event about a job that was spawned no sooner than `start`. */
static const struct attrs *take_job_event(struct client *c, struct inbox *inbox, const char *nspace,
                                          time_t start)
{
    const struct attrs *info = &inbox_take(inbox, nspace)->info;
    const int64_t stamp = attrs_number(info, PMIX_EVENT_TIMESTAMP, 0);

    EXPECT_ATTR(c, info, PMIX_NSPACE, STRING_VALUE(nspace));
    EXPECT_TRUE(c, "the event's timestamp lies between the spawn and now",
                stamp >= start && stamp <= time(NULL));
    return info;
}

/* Spawns a pair, and gives its namespace once the host has reported its end. */
static const char *run_pair(struct client *c, const char *role, struct directives *directives,
                            const struct attrs **ending)
{
    const time_t start = time(NULL);
    struct inbox *endings = listen_for(c, PMIX_EVENT_JOB_END, NULL);
    const char *nspace =
        spawn_pair(c, role, directive(c, directives, PMIX_NOTIFY_COMPLETION, BOOL_VALUE(true)));
    const struct attrs *info = take_job_event(c, endings, nspace, start);

    EXPECT_NUMBER(c, "further events for the job's end", inbox_count(endings, nspace), 0);
    if (ending)
        *ending = info;
    return nspace;
}

void completion_event(struct client *c)
{
    const struct attrs *info = NULL;

    if (!is_parent(c))
        return;
    run_pair(c, ROLE_SUCCEED, NULL, &info);
    EXPECT_ATTR(c, info, PMIX_JOB_TERM_STATUS, STATUS_VALUE(PMIX_SUCCESS));
    EXPECT_TRUE(c, "the event names no failed process", !attrs_find(info, PMIX_PROCID));
}

void failed_job_event(struct client *c)
{
    const struct attrs *info = NULL;

    if (!is_parent(c))
        return;

    const pmix_proc_t child = proc_of(run_pair(c, ROLE_FAIL, NULL, &info), 1);

    EXPECT_ATTR(c, info, PMIX_JOB_TERM_STATUS, STATUS_VALUE(PMIX_ERR_JOB_NON_ZERO_TERM));
    EXPECT_ATTR(c, info, PMIX_PROCID, PROC_VALUE(&child));
    EXPECT_ATTR(c, info, PMIX_EXIT_CODE, INT_VALUE(EXIT_CODE));
}

void launch_events(struct client *c)
{
    static const pmix_status_t codes[] = {PMIX_EVENT_JOB_START, PMIX_LAUNCH_COMPLETE,
                                          PMIX_EVENT_JOB_END};
    struct inbox *inboxes[COUNT_OF(codes)];
    const time_t start = time(NULL);

    if (!is_parent(c))
        return;
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        inboxes[i] = listen_for(c, codes[i], NULL);

    const char *nspace = spawn_pair(c, ROLE_SUCCEED, flag(c, PMIX_NOTIFY_JOB_EVENTS));

    for (size_t i = 0; i < COUNT_OF(codes); i++)
        take_job_event(c, inboxes[i], nspace, start);
}

static void expect_terminations(struct client *c, const char *request, const char *expected_ranks)
{
    struct inbox *inbox = listen_for(c, PMIX_EVENT_PROC_TERMINATED, NULL);
    const char *nspace = run_pair(c, ROLE_FAIL, flag(c, request), NULL);
    uint32_t reports[2] = {0};

    while (inbox_count(inbox, nspace)) {
        const struct received *event = inbox_take(inbox, nspace);
        const pmix_proc_t child = proc_of(nspace, event->source.rank != 0);

        EXPECT_ATTR(c, &event->info, PMIX_EVENT_AFFECTED_PROC, PROC_VALUE(&child));
        EXPECT_ATTR(c, &event->info, PMIX_EXIT_CODE, INT_VALUE(child.rank ? EXIT_CODE : 0));
        reports[child.rank]++;
    }
    EXPECT_STRING(c, "events for the child that succeeded and the one that failed",
                  client_text(c, "%u and %u", reports[0], reports[1]), expected_ranks);
}

void termination_events(struct client *c)
{
    if (is_parent(c))
        expect_terminations(c, PMIX_NOTIFY_PROC_TERMINATION, "1 and 1");
}

void abnormal_termination_events(struct client *c)
{
    if (is_parent(c))
        expect_terminations(c, PMIX_NOTIFY_PROC_ABNORMAL_TERMINATION, "0 and 1");
}

void job_timeout(struct client *c)
{
    if (!is_parent(c))
        return;

    struct inbox *endings = listen_for(c, PMIX_EVENT_JOB_END, NULL);
    const char *nspace = spawn_children(
        c, 1, "", directive(c, flag(c, PMIX_NOTIFY_COMPLETION), PMIX_JOB_TIMEOUT, INT_VALUE(HOUR)));

    host_advance_clock(HOUR / 2);
    /* The child is alive at half its time limit. */
    meet(c, nspace, 2);
    host_advance_clock(HOUR / 2);
    EXPECT_ATTR(c, &inbox_take(endings, nspace)->info, PMIX_JOB_TERM_STATUS,
                STATUS_VALUE(PMIX_ERR_TIMEOUT));
}

void job_timeout_child(struct client *c)
{
    meet(c, c->self.nspace, 2);
    await_death();
}

void orderly_child(struct client *c)
{
    if (!is_parent(c))
        return;

    struct inbox *losses = listen_for(c, PMIX_ERR_PROC_TERM_WO_SYNC, NULL);

    EXPECT_NUMBER(c, "error events for children that finalized and exited",
                  inbox_count(losses, run_pair(c, ROLE_SUCCEED, NULL, NULL)), 0);
}

static void expect_killed(struct client *c, struct inbox *losses, const pmix_proc_t *victim)
{
    const struct attrs *info = &inbox_take(losses, victim->nspace)->info;

    EXPECT_ATTR(c, info, PMIX_EVENT_AFFECTED_PROC, PROC_VALUE(victim));
    EXPECT_ATTR(c, info, PMIX_PROC_TERM_STATUS, STATUS_VALUE(PMIX_ERR_JOB_ABORTED_BY_SIG));
}

void child_failure(struct client *c)
{
    if (!is_parent(c))
        return;

    struct inbox *losses = listen_for(c, PMIX_ERR_PROC_TERM_WO_SYNC, NULL);
    const pmix_proc_t child = proc_of(spawn_pair(c, ROLE_DIE, NULL), 1);

    expect_killed(c, losses, &child);
}

void parent_failure(struct client *c)
{
    if (!is_parent(c))
        return;
    meet(c, spawn_pair(c, "", NULL), 3);
    die();
}

void parent_failure_child(struct client *c)
{
    struct inbox *losses = listen_for(c, PMIX_ERR_PROC_TERM_WO_SYNC, NULL);

    meet(c, c->self.nspace, 3);
    expect_killed(c, losses, &c->parent);
}
