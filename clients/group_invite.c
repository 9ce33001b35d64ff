/* PMIx_Group_invite, PMIx_Group_join and PMIx_Group_leave. Rank 0 invites the whole job. */
#include "group.h"

#include "lib/inbox.h"

/* What a caller hands the library as its callback's context. */
struct invitation {
    char untouched[256]; /* stays zero, and is larger than the header of the library's objects */
    struct call *call;
};

static void on_assembled(pmix_status_t status, pmix_info_t *results, size_t count, void *context,
                         pmix_release_cbfunc_t release, void *release_context)
{
    const struct invitation *invitation = context;

    call_on_results(status, results, count, invitation->call, release, release_context);
}

static const struct invitation *start_invite(struct client *c)
{
    const proc_list *members = all_ranks(c);
    struct invitation *invitation = client_keep(c, sizeof(*invitation));

    invitation->call = call_create(c);

    const pmix_status_t status = PMIx_Group_invite_nb(
        group_name(c, "a"), members->procs, members->count, NULL, 0, on_assembled, invitation);

    EXPECT_STATUS(c, status, PMIX_SUCCESS);
    call_started(invitation->call, status);
    return invitation;
}

static void invite(struct client *c)
{
    const proc_list *members = all_ranks(c);
    pmix_info_t *results = NULL;
    size_t count = 0;

    EXPECT_STATUS(c,
                  PMIx_Group_invite(group_name(c, "a"), members->procs, members->count, NULL, 0,
                                    &results, &count),
                  PMIX_SUCCESS);
    keep_results(c, results, count);
}

static void expect_invitation(struct client *c, struct inbox *inbox)
{
    const struct received *event = inbox_take(inbox, NULL);

    EXPECT_STRING(c, "the inviter's namespace", event->source.nspace, c->nspace);
    EXPECT_NUMBER(c, "the inviter's rank", event->source.rank, 0);
    EXPECT_ATTR(c, &event->info, PMIX_GROUP_ID, STRING_VALUE(group_name(c, "a")));
}

/* Rank 0 returns once the others have registered a handler; they return once they are invited. */
static void await_invitation(struct client *c)
{
    struct inbox *inbox = c->rank ? listen_for(c, PMIX_GROUP_INVITED, NULL) : NULL;

    barrier(c);
    if (inbox)
        expect_invitation(c, inbox);
}

static const struct attrs *join(struct client *c)
{
    const pmix_proc_t leader = client_proc(c, 0);
    pmix_info_t *results = NULL;
    size_t count = 0;

    EXPECT_STATUS(
        c,
        PMIx_Group_join(group_name(c, "a"), &leader, PMIX_GROUP_ACCEPT, NULL, 0, &results, &count),
        PMIX_SUCCESS);
    return keep_results(c, results, count);
}

static struct call *start_join(struct client *c, pmix_group_opt_t answer)
{
    const pmix_proc_t leader = client_proc(c, 0);
    struct call *call = call_create(c);

    return call_started(call, PMIx_Group_join_nb(group_name(c, "a"), &leader, answer, NULL, 0,
                                                 call_on_results, call));
}

void invitation_arrives(struct client *c)
{
    await_invitation(c);
    if (c->rank == 0)
        start_invite(c);
    barrier(c);
}

void invitation_awaits_handler(struct client *c)
{
    if (c->rank == 0)
        start_invite(c);
    barrier(c);
    if (c->rank != 0)
        expect_invitation(c, listen_for(c, PMIX_GROUP_INVITED, NULL));
    barrier(c);
}

/* Gives a joiner's results, and NULL to rank 0. */
static const struct attrs *assemble(struct client *c)
{
    const struct attrs *results = NULL;

    await_invitation(c);
    if (c->rank == 0)
        invite(c);
    else
        results = join(c);
    barrier(c);
    return results;
}

static void end_chain(size_t handler, pmix_status_t code, const pmix_proc_t *source,
                      pmix_info_t info[], size_t count, pmix_info_t results[], size_t result_count,
                      pmix_event_notification_cbfunc_fn_t done, void *context)
{
    (void)handler, (void)code, (void)source, (void)info, (void)count;
    (void)results, (void)result_count;
    done(PMIX_EVENT_ACTION_COMPLETE, NULL, 0, NULL, NULL, context);
}

/* The leader has a handler of its own for the acceptances, as the Standard invites it to. */
void invite_with_handler(struct client *c)
{
    pmix_status_t code = PMIX_GROUP_INVITE_ACCEPTED;

    if (c->rank == 0)
        EXPECT_TRUE(c, "the handler is registered",
                    PMIx_Register_event_handler(&code, 1, NULL, 0, end_chain, NULL, NULL) >= 0);
    assemble(c);
}

void invite_and_join(struct client *c)
{
    struct inbox *completions = listen_for(c, PMIX_GROUP_CONSTRUCT_COMPLETE, NULL);

    if (assemble(c))
        EXPECT_ATTR(c, &inbox_take(completions, NULL)->info, PMIX_GROUP_ID,
                    STRING_VALUE(group_name(c, "a")));
    barrier(c);
}

void join_gives_membership(struct client *c)
{
    const struct attrs *results = assemble(c);

    if (results)
        EXPECT_MEMBERS(c, results, PMIX_GROUP_MEMBERSHIP, all_ranks(c));
}

/* All but the last rank accept. Returns the invitation on rank 0, and sets `*joining` to the join
 * call on the ranks that accept. */
static const struct invitation *accept_but_one(struct client *c, struct call **joining)
{
    await_invitation(c);

    const struct invitation *invitation = c->rank == 0 ? start_invite(c) : NULL;

    *joining = c->rank != 0 && c->rank != c->size - 1 ? start_join(c, PMIX_GROUP_ACCEPT) : NULL;
    flush_server();
    barrier(c);
    return invitation;
}

static void accept_last(struct client *c, const struct invitation *invitation)
{
    barrier(c);
    if (c->rank == c->size - 1)
        start_join(c, PMIX_GROUP_ACCEPT);
    if (invitation)
        EXPECT_STATUS(c, call_wait(invitation->call), PMIX_SUCCESS);
    barrier(c);
}

void invite_waits_for_all(struct client *c)
{
    struct call *joining = NULL;
    const struct invitation *invitation = accept_but_one(c, &joining);

    if (invitation)
        EXPECT_PENDING(c, "an invitation that the last rank has yet to answer", invitation->call);
    accept_last(c, invitation);
}

void invite_releases_own_data(struct client *c)
{
    static const struct invitation fresh;
    struct call *joining = NULL;
    const struct invitation *invitation = accept_but_one(c, &joining);

    accept_last(c, invitation);
    if (invitation)
        EXPECT_TRUE(c, "the release function leaves the caller's own context as it was",
                    memcmp(invitation->untouched, fresh.untouched, sizeof(fresh.untouched)) == 0);
}

void join_waits_for_all(struct client *c)
{
    struct call *joining = NULL;

    if (c->size < 3)
        check_skip(c, "needs 3 ranks");

    const struct invitation *invitation = accept_but_one(c, &joining);

    if (joining)
        EXPECT_PENDING(c, "a join while the last rank has yet to answer", joining);
    accept_last(c, invitation);
    if (joining)
        EXPECT_STATUS(c, call_wait(joining), PMIX_SUCCESS);
}

void invitation_declined(struct client *c)
{
    const pmix_rank_t decliner = c->size - 1;
    struct inbox *refusals = c->rank == 0 ? listen_for(c, PMIX_GROUP_INVITE_DECLINED, NULL) : NULL;
    struct call *joining = NULL;

    accept_but_one(c, &joining);
    if (c->rank == decliner)
        start_join(c, PMIX_GROUP_DECLINE);
    if (refusals)
        EXPECT_NUMBER(c, "the rank that declined", inbox_take(refusals, NULL)->source.rank,
                      decliner);
    barrier(c);
}

void leave_is_announced(struct client *c)
{
    const pmix_proc_t leaver = client_proc(c, c->size - 1);
    const char *name = group_name(c, "a");
    struct inbox *departures = listen_for(c, PMIX_GROUP_LEFT, NULL);

    SETUP(c, construct(c, name, all_ranks(c), NULL).status);
    barrier(c);
    if (c->rank == leaver.rank)
        EXPECT_STATUS(c, PMIx_Group_leave(name, NULL, 0), PMIX_SUCCESS);
    barrier(c);
    if (c->rank != leaver.rank)
        EXPECT_ATTR(c, &inbox_take(departures, NULL)->info, PMIX_EVENT_AFFECTED_PROC,
                    PROC_VALUE(&leaver));
    barrier(c);
}
