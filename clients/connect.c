/* PMIx_Connect and PMIx_Disconnect, between the main job and one that it spawns. */
#include "lib/children.h"
#include "lib/expect.h"
#include "lib/host.h"
#include "lib/inbox.h"
#include "wire/record.h"

#include <signal.h>

/* A timeout of HOUR expires only when a check advances the host's clock. */
enum { CHILDREN = 2, HOUR = 3600 };

struct operation {
    const char *name; /* also the name of its server callback */
    pmix_status_t (*call)(const pmix_proc_t[], size_t, const pmix_info_t[], size_t);
    pmix_status_t (*start)(const pmix_proc_t[], size_t, const pmix_info_t[], size_t,
                           pmix_op_cbfunc_t, void *);
};

static const struct operation connecting = {"connect", PMIx_Connect, PMIx_Connect_nb};
static const struct operation disconnecting = {"disconnect", PMIx_Disconnect, PMIx_Disconnect_nb};

/* Both jobs run the same function of a check, and start it with `meet_other_job`. Child 0 is on
 * node 1, if there is one, and child 1 on node 0. */
struct jobs {
    const char *parents;
    const char *children;
    const proc_list *everyone;
};

static pmix_status_t perform(const struct operation *operation, const proc_list *participants,
                             const struct directives *directives)
{
    return operation->call(participants->procs, participants->count, items_of(directives),
                           count_of(directives));
}

static struct call *start(struct client *c, const struct operation *operation,
                          const proc_list *participants, const struct directives *directives)
{
    struct call *call = call_create(c);

    return call_started(call, operation->start(participants->procs, participants->count,
                                               items_of(directives), count_of(directives),
                                               call_on_status, call));
}

static const proc_list *couple(struct client *c, const struct jobs *jobs, pmix_rank_t parent,
                               pmix_rank_t child)
{
    const pmix_proc_t procs[] = {proc_of(jobs->parents, parent), proc_of(jobs->children, child)};
    proc_list *participants = client_keep(c, sizeof(*participants));

    *participants = (proc_list){client_adopt(c, xmemdup(procs, sizeof(procs))), COUNT_OF(procs)};
    return participants;
}

static bool is_parent(const struct client *c, pmix_rank_t rank)
{
    return !c->role && c->rank == rank;
}

static bool is_child(const struct client *c, pmix_rank_t rank)
{
    return c->role && c->rank == rank;
}

static void meet_all(struct client *c)
{
    meet(c, "both jobs", c->placement.size + CHILDREN);
}

static const char *spawn_for_all(struct client *c)
{
    const char *key = check_key(c, "children");

    if (c->rank == 0) {
        const char *hosts = client_text(c, "%s,%s", client_node_name(c, 1 % c->placement.nodes),
                                        client_node_name(c, 0));
        const char *nspace =
            spawn_children(c, CHILDREN, "", directive(c, NULL, PMIX_HOST, STRING_VALUE(hosts)));

        SETUP(c, put_and_commit(key, STRING_VALUE(nspace)));
    }
    barrier(c);
    SETUP(c, fence_collecting(c));

    const struct reading nspace = get(c, 0, key, NULL);

    SETUP(c, nspace.status);
    return nspace.string;
}

static struct jobs meet_other_job(struct client *c)
{
    struct jobs jobs = {.parents = c->role ? c->parent.nspace : c->nspace,
                        .children = c->role ? c->nspace : spawn_for_all(c)};

    jobs.everyone = couple(c, &jobs, PMIX_RANK_WILDCARD, PMIX_RANK_WILDCARD);
    meet_all(c);
    return jobs;
}

/* The check's `data` is the operation under test. `prepare` connects before a disconnect, and
 * `tidy_up` disconnects after a connect. */
static const struct operation *prepare(struct client *c, const proc_list *participants)
{
    if (c->check->data == &disconnecting)
        SETUP(c, perform(&connecting, participants, NULL));
    return c->check->data;
}

static void tidy_up(struct client *c, const proc_list *participants)
{
    if (c->check->data == &connecting)
        SETUP(c, perform(&disconnecting, participants, NULL));
}

static struct upcall_count own_upcalls(struct client *c, const struct operation *operation,
                                       uint32_t at_least)
{
    return host_upcalls(c, (struct upcall_query){operation->name, c->node, NULL, at_least});
}

static void round_trip(struct client *c)
{
    const struct jobs jobs = meet_other_job(c);

    for (int round = 0; round < 2; round++) {
        EXPECT_STATUS(c, perform(&connecting, jobs.everyone, NULL), PMIX_SUCCESS);
        EXPECT_STATUS(c, perform(&disconnecting, jobs.everyone, NULL), PMIX_SUCCESS);
    }
}

/* Returns once all processes but child 1 are known to be waiting. Child 1 gets NULL. */
static struct call *enter_before_last_child(struct client *c, const struct operation *operation,
                                            const proc_list *participants)
{
    struct call *call = is_child(c, 1) ? NULL : start(c, operation, participants, NULL);

    flush_server();
    meet_all(c);
    return call;
}

static void waits_for_all(struct client *c)
{
    const struct jobs jobs = meet_other_job(c);
    const struct operation *operation = prepare(c, jobs.everyone);
    struct call *call = enter_before_last_child(c, operation, jobs.everyone);

    if (call)
        EXPECT_PENDING(c, client_text(c, "a %s that a child has yet to enter", operation->name),
                       call);
    meet_all(c);
    EXPECT_STATUS(c, call ? call_wait(call) : perform(operation, jobs.everyone, NULL),
                  PMIX_SUCCESS);
    flush_server();
    if (call)
        EXPECT_NUMBER(c, "callbacks for one call", call_callback_count(call), 1);
    tidy_up(c, jobs.everyone);
}

static void waits_for_host(struct client *c)
{
    const struct jobs jobs = meet_other_job(c);
    const struct operation *operation = prepare(c, jobs.everyone);
    struct call *call = start(c, operation, jobs.everyone, NULL);

    flush_server();
    meet_all(c);
    EXPECT_PENDING(c, client_text(c, "a %s that the host holds back", operation->name), call);
    meet_all(c);
    host_release(operation->name);
    EXPECT_STATUS(c, call_wait(call), PMIX_SUCCESS);
    tidy_up(c, jobs.everyone);
}

static void one_upcall_per_node(struct client *c)
{
    const struct jobs jobs = meet_other_job(c);
    const struct operation *operation = prepare(c, jobs.everyone);
    struct call *call = enter_before_last_child(c, operation, jobs.everyone);

    if (!call)
        EXPECT_NUMBER(c, "upcalls on the node of a rank that has yet to enter",
                      own_upcalls(c, operation, 0).count, 0);
    SETUP(c, call ? call_wait(call) : perform(operation, jobs.everyone, NULL));
    EXPECT_NUMBER(c, "upcalls on this node", own_upcalls(c, operation, 0).count, 1);
    tidy_up(c, jobs.everyone);
}

static void directives_reach_host(struct client *c)
{
    const struct jobs jobs = meet_other_job(c);
    const struct operation *operation = prepare(c, jobs.everyone);

    SETUP(c, perform(operation, jobs.everyone,
                     directive(c, NULL, "harness.colour", STRING_VALUE("teal"))));
    EXPECT_CONTAINS(c, "the upcall's arguments", own_upcalls(c, operation, 0).latest,
                    "harness.colour=\"teal\"");
    tidy_up(c, jobs.everyone);
}

static void required_directive(struct client *c)
{
    const struct jobs jobs = meet_other_job(c);

    EXPECT_STATUS(
        c, perform(&connecting, jobs.everyone, required(flag(c, "harness.no-such-directive"))),
        PMIX_ERR_NOT_SUPPORTED);
}

static void never_connected(struct client *c)
{
    const struct jobs jobs = meet_other_job(c);

    EXPECT_STATUS(c, perform(&disconnecting, jobs.everyone, NULL), PMIX_ERR_INVALID_OPERATION);
    SETUP(c, perform(&connecting, jobs.everyone, NULL));
    SETUP(c, perform(&disconnecting, jobs.everyone, NULL));
    EXPECT_STATUS(c, perform(&disconnecting, jobs.everyone, NULL), PMIX_ERR_INVALID_OPERATION);
}

/* Parent 0 and child 1, which share node 0. Any other rank gets NULL. */
static const proc_list *local_couple(struct client *c)
{
    const struct jobs jobs = meet_other_job(c);

    return is_parent(c, 0) || is_child(c, 1) ? couple(c, &jobs, 0, 1) : NULL;
}

static void never_connected_local(struct client *c)
{
    const proc_list *participants = local_couple(c);

    if (participants)
        EXPECT_STATUS(c, perform(&disconnecting, participants, NULL), PMIX_ERR_INVALID_OPERATION);
}

static void local_upcall(struct client *c)
{
    const proc_list *participants = local_couple(c);

    if (!participants)
        return;
    SETUP(c, perform(&connecting, participants, NULL));
    SETUP(c, perform(&disconnecting, participants, NULL));
    EXPECT_NUMBER(c, "upcalls for a connect and a disconnect within one node",
                  own_upcalls(c, &connecting, 0).count + own_upcalls(c, &disconnecting, 0).count,
                  2);
}

static uint32_t card_of(bool is_of_child, pmix_rank_t rank)
{
    return (is_of_child ? 2000 : 1000) + rank;
}

/* Runs `read` on each process of the other job, while the two are connected. */
static void read_other_job(struct client *c,
                           void (*read)(struct client *c, const pmix_proc_t *peer, uint32_t size))
{
    const struct jobs jobs = meet_other_job(c);
    const uint32_t size = c->role ? c->placement.size : CHILDREN;

    SETUP(c, perform(&connecting, jobs.everyone, NULL));
    for (pmix_rank_t rank = 0; rank < size; rank++) {
        const pmix_proc_t peer = proc_of(c->role ? jobs.parents : jobs.children, rank);

        read(c, &peer, size);
    }
    meet_all(c);
    SETUP(c, perform(&disconnecting, jobs.everyone, NULL));
}

static void read_job_data(struct client *c, const pmix_proc_t *peer, uint32_t size)
{
    const pmix_proc_t job = proc_of(peer->nspace, PMIX_RANK_WILDCARD);
    const uint32_t node = c->role ? placement_node_of(&c->placement, peer->rank)
                                  : (1 - peer->rank) % c->placement.nodes;

    EXPECT_VALUE(c, "the other job's size", get_of(c, &job, PMIX_JOB_SIZE, NULL), U32_VALUE(size));

    const struct reading host = get_of(c, peer, PMIX_HOSTNAME, NULL);
    const char *other = client_node_name(c, (node ? 0 : 1) % c->placement.nodes);
    /* A real host may put a child on either of the nodes that the spawn lists. */
    const bool is_moved =
        !on_our_host() && !c->role && host.string && strcmp(host.string, other) == 0;

    EXPECT_VALUE(c, "the host of a process of the other job", host,
                 STRING_VALUE(is_moved ? other : client_node_name(c, node)));
}

static void job_data(struct client *c)
{
    read_other_job(c, read_job_data);
}

static void read_card(struct client *c, const pmix_proc_t *peer, uint32_t size)
{
    (void)size;
    EXPECT_VALUE(c, "what a process of the other job has put",
                 get_of(c, peer, check_key(c, "card"), NULL),
                 U32_VALUE(card_of(!c->role, peer->rank)));
}

static void posted_data(struct client *c)
{
    SETUP(c, put_and_commit(check_key(c, "card"), U32_VALUE(card_of(c->role, c->rank))));
    read_other_job(c, read_card);
}

/* Child 0 is in two operations at once, and the one that it entered last ends first. */
static void overlap(struct client *c, const struct jobs *jobs, const struct operation *operation)
{
    const proc_list *inner = couple(c, jobs, 0, 0);
    struct call *outer = enter_before_last_child(c, operation, jobs->everyone);

    if (is_parent(c, 0) || is_child(c, 0)) {
        EXPECT_STATUS(c, call_wait(start(c, operation, inner, NULL)), PMIX_SUCCESS);
        EXPECT_PENDING(c, client_text(c, "the %s that was started first", operation->name), outer);
    }
    meet_all(c);
    EXPECT_STATUS(c, outer ? call_wait(outer) : perform(operation, jobs->everyone, NULL),
                  PMIX_SUCCESS);
}

static void concurrent(struct client *c)
{
    const struct jobs jobs = meet_other_job(c);

    overlap(c, &jobs, &connecting);
    overlap(c, &jobs, &disconnecting);
}

static void times_out(struct client *c)
{
    const struct jobs jobs = meet_other_job(c);
    const proc_list *participants = couple(c, &jobs, 0, 0);
    const bool takes_part = is_parent(c, 0) || is_child(c, 0);
    const struct operation *operation = c->check->data;

    if (takes_part)
        prepare(c, participants);
    if (is_parent(c, 0)) {
        struct call *call = start(c, operation, participants, timeout(c, HOUR));

        own_upcalls(c, operation, 1);
        host_advance_clock(HOUR / 2);
        EXPECT_PENDING(c, client_text(c, "a %s at half its time limit", operation->name), call);
        host_advance_clock(HOUR / 2);
        EXPECT_STATUS(c, call_wait(call), PMIX_ERR_TIMEOUT);
    }
    meet_all(c);
    if (!takes_part)
        return;
    /* The attempt has changed nothing. */
    EXPECT_STATUS(c, perform(operation, participants, NULL), PMIX_SUCCESS);
    tidy_up(c, participants);
}

/* The host gets no upcall until all local participants have entered, so the library enforces this
 * timeout, in real time. A get with the same timeout, begun later, shows when it has expired. A
 * library may ignore a timeout that is not required, and refuse one that is. */
static void times_out_locally(struct client *c)
{
    const proc_list *participants = local_couple(c);
    const struct operation *operation = c->check->data;

    if (participants)
        prepare(c, participants);
    if (is_child(c, 1))
        SETUP(c, put_and_commit(check_key(c, "present"), BOOL_VALUE(true)));
    meet_all(c);
    if (participants && is_parent(c, 0)) {
        struct call *call = start(c, operation, participants, required(timeout(c, 1)));

        flush_server();
        EXPECT_STATUS(
            c, get_of(c, &participants->procs[1], check_key(c, "absent"), timeout(c, 1)).status,
            PMIX_ERR_TIMEOUT);
        flush_server();
        EXPECT_TRUE(c, client_text(c, "the %s has ended at its time limit", operation->name),
                    call_has_completed(call));
        if (call_wait(call) != PMIX_ERR_NOT_SUPPORTED)
            EXPECT_STATUS(c, call_wait(call), PMIX_ERR_TIMEOUT);
    }
    meet_all(c);
}

static void lost_participant(struct client *c)
{
    const struct jobs jobs = meet_other_job(c);
    struct call *call =
        is_parent(c, 0) ? start(c, &connecting, couple(c, &jobs, 0, 0), NULL) : NULL;

    if (call)
        own_upcalls(c, &connecting, 1);
    meet_all(c);
    if (is_child(c, 0)) {
        host_announce(EXPECT_LEAVE);
        client_leave(c);
    }
    if (call)
        EXPECT_ERROR(c, call_wait(call));
}

/* Child 0 leaves while it is connected, and every other process must get the event. */
static void lose_member(struct client *c, void (*go)(struct client *c))
{
    const struct jobs jobs = meet_other_job(c);
    struct inbox *losses = listen_for(c, PMIX_ERR_PROC_TERM_WO_SYNC, NULL);

    SETUP(c, perform(&connecting, jobs.everyone, NULL));
    meet_all(c);
    if (is_child(c, 0)) {
        go(c);
    } else {
        EXPECT_NUMBER(c, "the child that the event is about",
                      inbox_take(losses, jobs.children)->source.rank, 0);
        meet(c, "told", c->placement.size + CHILDREN - 1);
    }
}

/* The child stays alive until the others have the event, so that its exit cannot be the cause. */
static void finalize_and_stay(struct client *c)
{
    SETUP(c, client_finalize(c));
    meet_all(c);
}

static void early_finalize(struct client *c)
{
    lose_member(c, finalize_and_stay);
    if (!is_child(c, 0))
        meet_all(c);
}

static void crash(struct client *c)
{
    (void)c;
    host_announce(EXPECT_DIE);
    raise(SIGKILL);
}

static void member_dies(struct client *c)
{
    lose_member(c, crash);
}

/* The parents stay connected to child 1. The event for its loss would follow any event about child
 * 0, and so shows that there was none. */
static void quiet_after_disconnect(struct client *c)
{
    const struct jobs jobs = meet_other_job(c);
    struct inbox *losses = listen_for(c, PMIX_ERR_PROC_TERM_WO_SYNC, NULL);
    const proc_list *both = jobs.everyone;
    const proc_list *later = couple(c, &jobs, PMIX_RANK_WILDCARD, 1);

    SETUP(c, perform(&connecting, both, NULL));
    SETUP(c, perform(&disconnecting, both, NULL));
    if (is_child(c, 0))
        SETUP(c, client_finalize(c));
    else
        SETUP(c, perform(&connecting, later, NULL));
    meet_all(c);
    if (!c->role)
        EXPECT_NUMBER(c, "the child that the first event is about",
                      inbox_take(losses, jobs.children)->source.rank, 1);
}

#define BOTH_RUN(function) .run = (function), .child = (function)

static const struct client_check checks[] = {
    {.name = "round-trip", .req = "CONN-01 CONN-02", BOTH_RUN(round_trip)},
    {.name = "waits-for-all", .req = "CONN-01", BOTH_RUN(waits_for_all), .data = &connecting},
    {.name = "disconnect-waits-for-all",
     .req = "CONN-02",
     BOTH_RUN(waits_for_all),
     .data = &disconnecting},
    {.name = "waits-for-host",
     .req = "CONN-01",
     BOTH_RUN(waits_for_host),
     .data = &connecting,
     .needs = NEEDS_REMOTE,
     .rules = "connect hold(connect)"},
    {.name = "disconnect-waits-for-host",
     .req = "CONN-02",
     BOTH_RUN(waits_for_host),
     .data = &disconnecting,
     .needs = NEEDS_REMOTE,
     .rules = "disconnect hold(disconnect)"},
    {.name = "one-upcall-per-node",
     .req = "CONN-03",
     BOTH_RUN(one_upcall_per_node),
     .data = &connecting,
     .needs = NEEDS_REMOTE},
    {.name = "disconnect-one-upcall-per-node",
     .req = "CONN-03",
     BOTH_RUN(one_upcall_per_node),
     .data = &disconnecting,
     .needs = NEEDS_REMOTE},
    {.name = "local-upcall", .req = "CONN-03", BOTH_RUN(local_upcall)},
    {.name = "never-connected", .req = "CONN-04", BOTH_RUN(never_connected), .needs = NEEDS_REMOTE},
    {.name = "never-connected-local", .req = "CONN-04", BOTH_RUN(never_connected_local)},
    {.name = "directives-reach-host",
     .req = "CONN-06",
     BOTH_RUN(directives_reach_host),
     .data = &connecting,
     .needs = NEEDS_REMOTE},
    {.name = "disconnect-directives-reach-host",
     .req = "CONN-06",
     BOTH_RUN(directives_reach_host),
     .data = &disconnecting,
     .needs = NEEDS_REMOTE},
    {.name = "required-directive",
     .req = "SRV-07",
     BOTH_RUN(required_directive),
     .needs = NEEDS_REMOTE},
    {.name = "job-data", .req = "JOB-08", BOTH_RUN(job_data)},
    {.name = "posted-data", .req = "KV-01", BOTH_RUN(posted_data)},
    {.name = "concurrent", .req = "CONN-07", BOTH_RUN(concurrent)},
    {.name = "timeout",
     .req = "CONN-09",
     BOTH_RUN(times_out),
     .data = &connecting,
     .needs = NEEDS_REMOTE},
    {.name = "disconnect-timeout",
     .req = "CONN-09",
     BOTH_RUN(times_out),
     .data = &disconnecting,
     .needs = NEEDS_REMOTE},
    {.name = "lost-participant",
     .req = "CONN-01",
     BOTH_RUN(lost_participant),
     .needs = NEEDS_REMOTE},
    {.name = "early-finalize", .req = "CONN-05", BOTH_RUN(early_finalize), .needs = NEEDS_REMOTE},
    {.name = "quiet-after-disconnect",
     .req = "CONN-02 CONN-05",
     BOTH_RUN(quiet_after_disconnect),
     .needs = NEEDS_REMOTE},
    {.name = "member-dies", .req = "CONN-05 CONN-08", BOTH_RUN(member_dies), .needs = NEEDS_REMOTE},
    {.name = "local-timeout", .req = "CONN-09", BOTH_RUN(times_out_locally), .data = &connecting},
    {.name = "disconnect-local-timeout",
     .req = "CONN-09",
     BOTH_RUN(times_out_locally),
     .data = &disconnecting},
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "connect", checks, COUNT_OF(checks));
}
