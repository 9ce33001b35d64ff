/* PMIx_Spawn and PMIx_Spawn_nb. */
#include "lib/children.h"
#include "lib/expect.h"
#include "lib/host.h"
#include "lib/inbox.h"
#include "wire/record.h"

enum { CHILDREN = 3, EXIT_CODE = 7 };

static void starts_job(struct client *c)
{
    if (c->rank != 0)
        return;

    const struct spawned job = spawn_apps(c, child_app(c, CHILDREN, "two words"), 1, NULL);

    EXPECT_STATUS(c, job.status, PMIX_SUCCESS);
    /* Only children of that very namespace come to this meeting. */
    meet(c, job.nspace, CHILDREN + 1);
}

static void starts_job_child(struct client *c)
{
    EXPECT_STRING(c, "the child's argument", c->role, "two words");
    EXPECT_GET(c, PMIX_RANK_WILDCARD, PMIX_JOB_SIZE, NULL, U32_VALUE(CHILDREN));
    EXPECT_STATUS(c, fence(NULL, NULL), PMIX_SUCCESS);
    meet(c, c->self.nspace, CHILDREN + 1);
}

static void failed_job_event(struct client *c)
{
    if (c->rank != 0)
        return;

    struct inbox *endings = listen_for(c, PMIX_EVENT_JOB_END, NULL);
    const char *nspace = spawn_children(c, 1, "", flag(c, PMIX_NOTIFY_COMPLETION));
    const struct attrs *info = &inbox_take(endings, nspace)->info;
    const pmix_proc_t child = proc_of(nspace, 0);

    EXPECT_ATTR(c, info, PMIX_JOB_TERM_STATUS, STATUS_VALUE(PMIX_ERR_JOB_NON_ZERO_TERM));
    EXPECT_ATTR(c, info, PMIX_PROCID, PROC_VALUE(&child));
    EXPECT_ATTR(c, info, PMIX_EXIT_CODE, INT_VALUE(EXIT_CODE));
}

static void fail_on_purpose(struct client *c)
{
    host_announce(EXPECT_DIE);
    SETUP(c, client_finalize(c));
    exit(EXIT_CODE);
}

static const struct client_check checks[] = {
    {.name = "starts-job", .req = "SPAWN-01", .run = starts_job, .child = starts_job_child},
    {.name = "failed-job-event",
     .req = "SPAWN-11",
     .run = failed_job_event,
     .child = fail_on_purpose},
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "spawn", checks, COUNT_OF(checks));
}
