/* A client of a private server leaves while others depend on it, or the server ends with a request
 * open. A check is named parting.WHAT. */
#include "combined.h"
#include "lib/inbox.h"
#include "lib/private_server.h"

#include <malloc.h>

#define JOB "job"
#define CARD "card"

enum { GUESTS = 3, LEAVER = GUESTS - 1, HOUR = 3600, CODE = PMIX_EXTERNAL_ERR_BASE - 63 };

static struct guest *guests[GUESTS];

/* In a guest */
static struct call *open_call;

static void gather(struct client *c, uint32_t remote_ranks)
{
    private_server_start(c);
    private_register_job(c, JOB, GUESTS, remote_ranks);
    for (pmix_rank_t rank = 0; rank < GUESTS; rank++)
        guests[rank] = guest_connect(c, proc_of(JOB, rank));
}

static pmix_status_t flush(struct client *c, const void *unused)
{
    (void)c, (void)unused;
    flush_server();
    return PMIX_SUCCESS;
}

/* Returns once the server has seen the connection end, since that came before the round trip. */
static void part(struct client *c, pmix_rank_t rank, bool is_orderly)
{
    if (is_orderly)
        SETUP(c, guest_do(guests[rank], DO_FINALIZE));
    guest_dismiss(guests[rank]);
    guests[rank] = NULL;
    if (guests[0])
        SETUP(c, guest_run(guests[0], flush, NULL, 0));
    private_flush(c);
}

static void disperse(struct client *c)
{
    for (pmix_rank_t rank = 0; rank < GUESTS; rank++) {
        if (guests[rank])
            part(c, rank, true);
    }
    EXPECT_STATUS(c, PMIx_server_finalize(), PMIX_SUCCESS);
}

static pmix_status_t leave_open(struct call *call)
{
    open_call = call;
    flush_server();
    return PMIX_SUCCESS;
}

static pmix_status_t await_open(struct client *c, const void *unused)
{
    (void)c, (void)unused;
    return call_wait(open_call);
}

static pmix_status_t ask_leaver(struct client *c, const void *unused)
{
    (void)unused;
    return leave_open(start_get(c, LEAVER, CARD, NULL));
}

/* PMIX_ERR_LOST_CONNECTION would tell the caller that its own server has gone. */
static void owner_finalizes(struct client *c)
{
    gather(c, 0);
    SETUP(c, guest_run(guests[0], ask_leaver, NULL, 0));
    part(c, LEAVER, true);
    PMIx_server_deregister_client(&(pmix_proc_t){JOB, LEAVER}, NULL, NULL);

    const pmix_status_t status = guest_run(guests[0], await_open, NULL, 0);

    expect_status(c, HERE, "a get of a key whose owner has finalized without it", status,
                  status == PMIX_ERR_TIMEOUT ? status : PMIX_ERR_NOT_FOUND);
    disperse(c);
}

static void server_ends(struct client *c)
{
    gather(c, 0);
    SETUP(c, guest_run(guests[0], ask_leaver, NULL, 0));
    EXPECT_STATUS(c, PMIx_server_finalize(), PMIX_SUCCESS);
    expect_error(c, HERE, "a get whose server has finalized",
                 guest_run(guests[0], await_open, NULL, 0));
    for (pmix_rank_t rank = 0; rank < GUESTS; rank++)
        guest_dismiss(guests[rank]);
}

static pmix_status_t enter_fence(struct client *c, const void *is_timed)
{
    SETUP(c, put_and_commit(CARD, U32_VALUE(c->rank)));
    return leave_open(start_fence(
        c, NULL, *(const bool *)is_timed ? timeout(c, HOUR) : flag(c, PMIX_COLLECT_DATA)));
}

static pmix_status_t enter_connect(struct client *c, const void *is_timed)
{
    const struct directives *info = *(const bool *)is_timed ? timeout(c, HOUR) : NULL;
    struct call *call = call_create(c);

    SETUP(c, put_and_commit(CARD, U32_VALUE(c->rank)));
    return leave_open(
        call_started(call, PMIx_Connect_nb(wildcard_proc_list(c)->procs, 1, items_of(info),
                                           count_of(info), call_on_status, call)));
}

static void enter(struct client *c, pmix_rank_t rank, bool is_timed)
{
    SETUP(c, guest_run(guests[rank], *(guest_part *const *)c->check->data, &is_timed,
                       sizeof(is_timed)));
}

static pmix_status_t expect_open(struct client *c, const void *unused)
{
    (void)unused;
    EXPECT_PENDING(c, "a collective that a living rank has yet to enter", open_call);
    return PMIX_SUCCESS;
}

static pmix_status_t expect_end(struct client *c, const void *unused)
{
    (void)unused;
    call_wait(open_call);
    flush_server();
    EXPECT_NUMBER(c, "callbacks for the collective", call_callback_count(open_call), 1);
    return PMIX_SUCCESS;
}

/* Its loss must not count for a second participant. */
static void entrant_dies(struct client *c)
{
    gather(c, 0);
    enter(c, LEAVER, false);
    part(c, LEAVER, false);
    enter(c, 0, false);
    SETUP(c, guest_run(guests[0], expect_open, NULL, 0));
    enter(c, 1, false);
    SETUP(c, guest_run(guests[0], expect_end, NULL, 0));
    disperse(c);
}

/* The loss sends the collective to the host, which ends it. Its timer must go too, or the finalize
 * meets freed memory. */
static void straggler_dies(struct client *c)
{
    const enum callback slot =
        *(guest_part *const *)c->check->data == enter_fence ? CALLBACK_FENCE : CALLBACK_CONNECT;

    mallopt(M_PERTURB, 1);
    private_offer(slot, PMIX_SUCCESS);
    gather(c, 1);
    enter(c, 0, true);
    enter(c, 1, false);
    part(c, LEAVER, false);
    guest_begin_part(guests[0], expect_end, NULL, 0);
    private_answer(c, private_take(c, slot, guests[0]), PMIX_ERR_PARTIAL_SUCCESS);
    SETUP(c, guest_result(guests[0]));
    disperse(c);
}

static pmix_status_t expect_replay(struct client *c, const void *unused)
{
    (void)unused;
    EXPECT_NUMBER(c, "the events for a target that registers after another has left",
                  inbox_count(listen_for(c, CODE, NULL), NULL), 1);
    return PMIX_SUCCESS;
}

/* The first target leaves: a rank, or if `data` is set another job. */
static void target_leaves(struct client *c)
{
    const pmix_proc_t other = proc_of("other", PMIX_RANK_WILDCARD);
    pmix_proc_t targets[] = {c->check->data ? other : proc_of(JOB, LEAVER), proc_of(JOB, 0),
                             proc_of(JOB, 1)};
    struct call *call = call_create(c);

    gather(c, 0);
    private_register_job(c, other.nspace, 1, 0);

    const struct directives *range = directive(
        c, NULL, PMIX_EVENT_CUSTOM_RANGE, procs_value(c, &(proc_list){targets, COUNT_OF(targets)}));

    SETUP(c,
          call_wait(call_started(call, PMIx_Notify_event(CODE, NULL, PMIX_RANGE_CUSTOM,
                                                         range->items, 1, call_on_status, call))));
    part(c, LEAVER, true);
    PMIx_server_deregister_nspace(other.nspace, NULL, NULL);
    for (pmix_rank_t rank = 0; rank < LEAVER; rank++)
        SETUP(c, guest_run(guests[rank], expect_replay, NULL, 0));
    disperse(c);
}

void add_parting_checks(void)
{
    static guest_part *const collectives[] = {enter_fence, enter_connect};
    static const struct client_check checks[] = {
        PRIVATE("parting.owner", "KV-19", owner_finalizes, NULL),
        PRIVATE("parting.server", "STATE-02", server_ends, NULL),
        PRIVATE("parting.target", "EVT-10 EVT-14", target_leaves, NULL),
        PRIVATE("parting.target-job", "EVT-10 EVT-14", target_leaves, "job"),
        PRIVATE("parting.fence-entrant", "FENCE-01", entrant_dies, &collectives[0]),
        PRIVATE("parting.connect-entrant", "CONN-01", entrant_dies, &collectives[1]),
        PRIVATE("parting.fence-straggler", "FENCE-12", straggler_dies, &collectives[0]),
        PRIVATE("parting.connect-straggler", "CONN-09", straggler_dies, &collectives[1]),
    };

    add_checks(checks, COUNT_OF(checks));
}
