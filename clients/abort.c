/* PMIx_Abort. Each check announces the abort to the harness, so that it passes when exactly the
 * announced ranks are ended. */
#include "lib/expect.h"
#include "lib/host.h"
#include "lib/inbox.h"
#include "wire/record.h"

#include <errno.h>

#include <signal.h>

enum { ABORT_STATUS = 42 };

static pmix_status_t call_abort(int status, const char *message, pmix_proc_t *target)
{
    host_announce(EXPECT_CALL_ABORT);
    return PMIx_Abort(status, message, target, target ? 1 : 0);
}

static const char *latest_abort(struct client *c)
{
    return host_upcalls(c, (struct upcall_query){"abort", c->node, NULL, 0}).latest;
}

/* The abort targets a rank that does not exist, so the host ends nobody and the job goes on. */
static void arguments(struct client *c)
{
    pmix_proc_t nobody = client_proc(c, c->size);

    if (c->rank != 0)
        return;
    call_abort(ABORT_STATUS, "out of tea", &nobody);
    EXPECT_STRING(c, "the abort upcall's arguments", latest_abort(c),
                  client_text(c, "proc=%s:0 status=%d message=\"out of tea\" procs=%s:%u",
                              c->nspace, ABORT_STATUS, c->nspace, c->size));
    call_abort(0, NULL, &nobody);
    EXPECT_CONTAINS(c, "the abort upcall's arguments", latest_abort(c), "status=0 message=NULL");
}

static void refused(struct client *c)
{
    pmix_proc_t nobody = client_proc(c, c->size);

    if (c->rank == 0)
        EXPECT_STATUS(c, call_abort(ABORT_STATUS, "nobody", &nobody),
                      PMIX_ERR_PARAM_VALUE_NOT_SUPPORTED);
}

static void notifies(struct client *c)
{
    struct inbox *notices = listen_for(c, ABORT_STATUS, NULL);

    barrier(c);
    if (c->rank == 0) {
        EXPECT_STATUS(c, call_abort(ABORT_STATUS, "only a notice", NULL), PMIX_SUCCESS);
        return;
    }

    EXPECT_NUMBER(c, "the rank that the notice comes from", inbox_take(notices, NULL)->source.rank,
                  0);
}

static void ends_peer(struct client *c)
{
    pmix_proc_t victim = client_proc(c, c->size - 1);
    const char *key = check_key(c, "pid");

    SETUP(c, put_and_commit(key, VALUE(PMIX_PID, pid, getpid())));
    SETUP(c, fence_collecting(c));

    const struct reading known = get(c, victim.rank, key, NULL);

    SETUP(c, known.status);
    if (c->rank == victim.rank)
        host_announce(EXPECT_BE_ABORTED);
    barrier(c);
    if (c->rank == victim.rank)
        await_death();
    if (c->rank != 0)
        return;
    EXPECT_STATUS(c, call_abort(ABORT_STATUS, "one peer", &victim), PMIX_SUCCESS);
    EXPECT_TRUE(c, "the peer is gone when PMIx_Abort returns",
                known.pid > 0 && kill(known.pid, 0) != 0 && errno == ESRCH);
}

static void ends_job(struct client *c)
{
    host_announce(EXPECT_BE_ABORTED);
    barrier(c);
    if (c->rank != 0)
        await_death();

    const pmix_status_t status = call_abort(ABORT_STATUS, "the whole job", NULL);

    check_stop(c, OUTCOME_FAIL, HERE, "aborting the caller's own job", "no return",
               PMIx_Error_string(status));
}

static const struct client_check checks[] = {
    {.name = "arguments", .req = "ABORT-01", .run = arguments, .needs = NEEDS_OUR_HOST},
    {.name = "refused", .req = "ABORT-04", .run = refused, .needs = NEEDS_OUR_HOST},
    {.name = "notifies",
     .req = "ABORT-01 EVT-14",
     .run = notifies,
     .needs = NEEDS_PEER | NEEDS_ABORT_NOTIFY},
    {.name = "ends-peer",
     .req = "ABORT-03",
     .run = ends_peer,
     .uses_up_job = true,
     .needs = NEEDS_PEER | NEEDS_ABORT_END | NEEDS_OUR_HOST},
    {.name = "ends-job",
     .req = "ABORT-02",
     .run = ends_job,
     .uses_up_job = true,
     .needs = NEEDS_ABORT_END},
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "abort", checks, COUNT_OF(checks));
}
