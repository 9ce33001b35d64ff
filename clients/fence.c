/* PMIx_Fence and PMIx_Fence_nb. */
#include "lib/children.h"
#include "lib/expect.h"
#include "lib/host.h"
#include "util/random.h"
#include "wire/record.h"

/* A timeout that expires only when a check advances the host's clock. */
enum { HOUR = 3600 };

static uint32_t card_of(pmix_rank_t rank)
{
    return 1000 + rank;
}

static struct upcall_count own_fence_upcalls(struct client *c, uint32_t at_least)
{
    return host_upcalls(c, (struct upcall_query){"fence_nb", c->node, NULL, at_least});
}

/* Returns once the other ranks are known to be waiting in the fence without `late`. */
static struct call *enter_before(struct client *c, pmix_rank_t late, const proc_list *participants)
{
    struct call *call = c->rank == late ? NULL : start_fence(c, participants, NULL);

    if (call)
        flush_server();
    barrier_beside_fence(c);
    if (call)
        EXPECT_PENDING(c, client_text(c, "a fence that rank %u has yet to enter", late), call);
    return call;
}

static void fence_with_late_rank(struct client *c, pmix_rank_t late, const proc_list *participants)
{
    struct call *call = enter_before(c, late, participants);

    barrier_beside_fence(c);
    EXPECT_STATUS(c, call ? call_wait(call) : fence(participants, NULL), PMIX_SUCCESS);
}

static void collect_data(struct client *c)
{
    const char *key = check_key(c, "card");
    const struct directives *immediate = flag(c, PMIX_IMMEDIATE);

    SETUP(c, put_and_commit(key, U32_VALUE(card_of(c->rank))));
    EXPECT_STATUS(c, fence_collecting(c), PMIX_SUCCESS);
    for (pmix_rank_t peer = 0; peer < c->size; peer++)
        EXPECT_GET(c, peer, key, immediate, U32_VALUE(card_of(peer)));
    if (on_our_host())
        EXPECT_NUMBER(
            c, "direct modex upcalls after a collecting fence",
            host_upcalls(c, (struct upcall_query){"direct_modex", c->node, NULL, 0}).count, 0);
}

/* Needs neither the harness nor another fence. Rank 0 commits a value once it has left the fence,
 * and the last rank looks for it before it enters. So a failure is certain, however slow the
 * machine. */
static void holds_back(struct client *c)
{
    enum { POLLS = 100, POLL_MICROS = 10000 };
    const char *key = check_key(c, "left");
    struct call *sighting = c->rank == c->size - 1 ? start_get(c, 0, key, NULL) : NULL;

    for (int i = 0; sighting && i < POLLS && !call_has_completed(sighting); i++)
        usleep(POLL_MICROS);
    if (sighting)
        EXPECT_TRUE(c, "rank 0 stays in a fence that a rank of another node has yet to enter",
                    !call_has_completed(sighting) || call_wait(sighting) != PMIX_SUCCESS);
    EXPECT_STATUS(c, fence(NULL, NULL), PMIX_SUCCESS);
    if (c->rank == 0)
        SETUP(c, put_and_commit(key, BOOL_VALUE(true)));
    if (sighting)
        call_wait(sighting);
    /* Rank 0 must outlive the request, also where a plain fence would let it go. */
    SETUP(c, fence_collecting(c));
}

static void waits_for_all(struct client *c)
{
    fence_with_late_rank(c, c->size - 1, NULL);
}

static void wildcard(struct client *c)
{
    fence_with_late_rank(c, 0, wildcard_proc_list(c));
}

static void nonblocking(struct client *c)
{
    struct call *call = start_fence(c, NULL, NULL);

    EXPECT_STATUS(c, call_wait(call), PMIX_SUCCESS);
    flush_server();
    EXPECT_NUMBER(c, "callbacks for one PMIx_Fence_nb", call_callback_count(call),
                  call_return_value(call) == PMIX_SUCCESS);
}

static void subset(struct client *c)
{
    if (c->rank % 2 == 0)
        EXPECT_STATUS(c, fence(proc_list_of(c, 0, c->size, 2), NULL), PMIX_SUCCESS);
    /* The odd ranks make no PMIx call until the even ones have finished their fence. */
    barrier(c);
}

/* Two fences are open at once, entered in opposite orders by even and odd ranks. */
static void concurrent(struct client *c)
{
    const pmix_rank_t last = c->size - 1;
    const proc_list *all_but_last = proc_list_of(c, 0, last, 1);
    struct call *outer = NULL;
    struct call *inner = NULL;

    if (c->rank != last) {
        outer = c->rank % 2 ? start_fence(c, NULL, NULL) : NULL;
        inner = start_fence(c, all_but_last, NULL);
        outer = outer ? outer : start_fence(c, NULL, NULL);
        EXPECT_STATUS(c, call_wait(inner), PMIX_SUCCESS);
        EXPECT_PENDING(c, "the fence that includes the last rank, once the other is done", outer);
    }
    barrier_beside_fence(c);
    EXPECT_STATUS(c, outer ? call_wait(outer) : fence(NULL, NULL), PMIX_SUCCESS);
}

static void one_upcall_per_node(struct client *c)
{
    const pmix_rank_t late = c->size - 1;
    struct call *call = enter_before(c, late, NULL);

    if (c->rank == late)
        EXPECT_NUMBER(c, "fence upcalls on the node of a rank that has yet to enter",
                      own_fence_upcalls(c, 0).count, 0);
    barrier(c);
    SETUP(c, call ? call_wait(call) : fence(NULL, NULL));
    EXPECT_NUMBER(c, "fence upcalls on this node", own_fence_upcalls(c, 0).count, 1);
}

static void directives_reach_host(struct client *c)
{
    SETUP(c, fence(NULL, directive(c, NULL, "harness.colour", STRING_VALUE("teal"))));
    EXPECT_CONTAINS(c, "the fence upcall's arguments", own_fence_upcalls(c, 0).latest,
                    "harness.colour=\"teal\"");
}

static void required_directive(struct client *c)
{
    const struct directives *invented = required(flag(c, "harness.no-such-directive"));

    EXPECT_STATUS(c, fence(NULL, invented), PMIX_ERR_NOT_SUPPORTED);
}

static void no_collect(struct client *c)
{
    enum { BALLAST = 2048 };
    char *ballast = client_keep(c, BALLAST);
    uint64_t noise = c->rank; /* random bytes, so that compression cannot shrink the data */

    for (size_t i = 0; i < BALLAST; i++)
        ballast[i] = (char)random_next(&noise);
    SETUP(c, put_and_commit(check_key(c, "ballast"), BYTES_VALUE(ballast, BALLAST)));
    SETUP(c, fence(NULL, NULL));

    const char *arguments = own_fence_upcalls(c, 0).latest;
    const char *size = strstr(arguments, "data=");

    EXPECT_TRUE(c, client_text(c, "the upcall (%s) carries less than was committed", arguments),
                size && strtoul(size + strlen("data="), NULL, 10) < BALLAST);
}

/* The host joins the nodes' blobs in the order of their arrival. */
static void blob_order(struct client *c)
{
    const uint32_t nodes = c->placement.nodes;

    for (uint32_t round = 0; round < 2; round++) {
        const char *key = check_key(c, round ? "descending" : "ascending");
        const uint32_t turn = round ? nodes - 1 - c->node : c->node;

        SETUP(c, put_and_commit(key, U32_VALUE(card_of(c->rank))));
        host_upcalls(c, (struct upcall_query){"fence_nb", ALL_NODES, NULL, round * nodes + turn});
        EXPECT_STATUS(c, fence_collecting(c), PMIX_SUCCESS);
        for (pmix_rank_t peer = 0; peer < c->size; peer++)
            EXPECT_GET(c, peer, key, flag(c, PMIX_IMMEDIATE), U32_VALUE(card_of(peer)));
    }
}

/* The second job has one rank on each node or, if `data` is set, a single rank on the last node. */
static uint32_t second_job_size(const struct client *c)
{
    return c->check->data ? 1 : c->placement.nodes;
}

/* Gives every rank the namespace of the second job. */
static const char *start_second_job(struct client *c)
{
    const char *key = check_key(c, "job");
    const struct directives *place = c->check->data ? on_node(c, c->placement.nodes - 1) : NULL;

    if (c->rank == 0)
        SETUP(c,
              put_and_commit(key, STRING_VALUE(spawn_children(c, second_job_size(c), "", place))));
    barrier(c);

    const struct reading nspace = get(c, 0, key, NULL);

    SETUP(c, nspace.status);
    return nspace.string;
}

static const proc_list *both_jobs(struct client *c, const char *other)
{
    proc_list *participants = client_keep(c, sizeof(*participants));

    *participants = (proc_list){client_keep(c, 2 * sizeof(pmix_proc_t)), 2};
    participants->procs[0] = client_proc(c, PMIX_RANK_WILDCARD);
    participants->procs[1] = proc_of(other, PMIX_RANK_WILDCARD);
    return participants;
}

static void meet_both_jobs(struct client *c, const char *name)
{
    meet(c, name, c->placement.size + second_job_size(c));
}

static void two_jobs(struct client *c)
{
    struct call *call = start_fence(c, both_jobs(c, start_second_job(c)), NULL);

    flush_server();
    meet_both_jobs(c, "entered");
    EXPECT_PENDING(c, "a fence that the second job has yet to enter", call);
    meet_both_jobs(c, "seen waiting");
    EXPECT_STATUS(c, call_wait(call), PMIX_SUCCESS);
}

static void two_jobs_child(struct client *c)
{
    meet_both_jobs(c, "entered");
    meet_both_jobs(c, "seen waiting");
    EXPECT_STATUS(c, fence(both_jobs(c, c->parent.nspace), NULL), PMIX_SUCCESS);
}

static pmix_value_t card_in_job(struct client *c, const pmix_proc_t *proc)
{
    const bool is_main = (strcmp(proc->nspace, c->nspace) == 0) == !c->role;

    return STRING_VALUE(client_text(c, "%s job, rank %u", is_main ? "main" : "second", proc->rank));
}

static void collect_with(struct client *c, const char *other, uint32_t other_size)
{
    const char *key = check_key(c, "card");

    SETUP(c, put_and_commit(key, card_in_job(c, &c->self)));
    EXPECT_STATUS(c, fence(both_jobs(c, other), flag(c, PMIX_COLLECT_DATA)), PMIX_SUCCESS);
    for (uint32_t i = 0; i < c->size + other_size; i++) {
        const pmix_proc_t owner = i < c->size ? client_proc(c, i) : proc_of(other, i - c->size);

        EXPECT_VALUE(c, "a card that the fence collected",
                     get_of(c, &owner, key, flag(c, PMIX_IMMEDIATE)), card_in_job(c, &owner));
    }
    meet_both_jobs(c, "read");
}

static void two_jobs_collect(struct client *c)
{
    collect_with(c, start_second_job(c), second_job_size(c));
}

static void two_jobs_collect_child(struct client *c)
{
    collect_with(c, c->parent.nspace, c->placement.size);
}

static void times_out(struct client *c)
{
    struct call *call = c->node == 0 ? start_fence(c, NULL, timeout(c, HOUR)) : NULL;

    if (c->rank == 0) {
        own_fence_upcalls(c, 1);
        host_advance_clock(HOUR / 2);
        EXPECT_PENDING(c, "a fence at half its time limit", call);
        host_advance_clock(HOUR / 2);
    }
    if (call)
        EXPECT_STATUS(c, call_wait(call), PMIX_ERR_TIMEOUT);
    barrier(c);
    /* No state of the failed fence may leak into the next one. */
    fence_with_late_rank(c, 0, NULL);
}

static void lost_participant(struct client *c)
{
    const pmix_rank_t leaver = c->size - 1;
    struct call *call = enter_before(c, leaver, NULL);

    barrier(c);
    if (c->rank == leaver) {
        host_announce(EXPECT_LEAVE);
        client_leave(c);
    }
    EXPECT_ERROR(c, call_wait(call));
}

static const struct client_check checks[] = {
    {.name = "collect-data", .req = "FENCE-02", .run = collect_data},
    {.name = "waits-for-all",
     .req = "FENCE-01 FENCE-05",
     .run = waits_for_all,
     .needs = NEEDS_PEER},
    {.name = "wildcard", .req = "FENCE-05", .run = wildcard, .needs = NEEDS_PEER},
    {.name = "nonblocking", .req = "FENCE-08", .run = nonblocking},
    {.name = "subset", .req = "FENCE-06", .run = subset, .needs = NEEDS_PEER},
    {.name = "concurrent", .req = "FENCE-01 FENCE-06", .run = concurrent, .needs = NEEDS_PEER},
    {.name = "one-upcall-per-node",
     .req = "FENCE-04",
     .run = one_upcall_per_node,
     .needs = NEEDS_REMOTE | NEEDS_OUR_HOST},
    {.name = "directives-reach-host",
     .req = "FENCE-10",
     .run = directives_reach_host,
     .needs = NEEDS_REMOTE},
    {.name = "required-directive",
     .req = "SRV-07",
     .run = required_directive,
     .needs = NEEDS_REMOTE},
    {.name = "holds-back", .req = "FENCE-01", .run = holds_back, .needs = NEEDS_REMOTE},
    {.name = "no-collect", .req = "FENCE-03", .run = no_collect, .needs = NEEDS_REMOTE},
    {.name = "blob-order", .req = "FENCE-11", .run = blob_order, .needs = NEEDS_REMOTE},
    {.name = "two-jobs", .req = "FENCE-07", .run = two_jobs, .child = two_jobs_child},
    {.name = "two-jobs-apart",
     .req = "FENCE-07",
     .run = two_jobs,
     .child = two_jobs_child,
     .needs = NEEDS_REMOTE,
     .data = "apart"},
    {.name = "two-jobs-collect",
     .req = "FENCE-07 FENCE-02",
     .run = two_jobs_collect,
     .child = two_jobs_collect_child},
    {.name = "two-jobs-apart-collect",
     .req = "FENCE-07 FENCE-02",
     .run = two_jobs_collect,
     .child = two_jobs_collect_child,
     .needs = NEEDS_REMOTE,
     .data = "apart"},
    {.name = "timeout",
     .req = "FENCE-12",
     .run = times_out,
     .needs = NEEDS_REMOTE | NEEDS_OUR_HOST},
    {.name = "lost-participant",
     .req = "FENCE-13",
     .run = lost_participant,
     .uses_up_job = true,
     .needs = NEEDS_REMOTE | NEEDS_OUR_HOST},
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "fence", checks, COUNT_OF(checks));
}
