/* Direct modex: reading a remote rank's data without a collecting fence. */
#include "lib/expect.h"
#include "lib/host.h"
#include "wire/record.h"

/* A timeout that expires only when a check advances the host's clock. */
enum { HOUR = 3600 };

static pmix_value_t card_of(struct client *c, pmix_rank_t rank)
{
    return STRING_VALUE(client_text(c, "the card of rank %u", rank));
}

static struct upcall_count requests_for(struct client *c, const char *key, uint32_t at_least)
{
    return host_upcalls(
        c, (struct upcall_query){"direct_modex", c->node, client_text(c, "\"%s\"", key), at_least});
}

/* Rank 0 starts a get of the last rank's key, and waits until the host has the upcall. */
static struct call *ask_last_rank(struct client *c, const char *key,
                                  const struct directives *directives)
{
    if (c->rank != 0)
        return NULL;

    struct call *call = start_get(c, c->size - 1, key, directives);

    flush_server();
    EXPECT_PENDING(c, "a get for a key that is not committed", call);
    requests_for(c, key, 1);
    return call;
}

static void answer_comes_after_commit(struct client *c)
{
    const pmix_rank_t owner = c->size - 1;
    const char *key = check_key(c, "card");
    struct call *call = ask_last_rank(c, key, NULL);

    barrier(c);
    if (c->rank == owner && c->check->data) {
        SETUP(c, put_and_commit(check_key(c, "other"), U32_VALUE(1)));
        flush_server();
    }
    barrier(c);
    if (call)
        EXPECT_PENDING(c, "a get for a key that is still not committed", call);
    barrier(c);
    if (c->rank == owner)
        SETUP(c, put_and_commit(key, card_of(c, owner)));
    if (call)
        EXPECT_VALUE(c, "the get, once the key is committed", call_wait_for_value(c, call),
                     card_of(c, owner));
}

static void every_peer(struct client *c)
{
    const char *key = check_key(c, "card");

    SETUP(c, put_and_commit(key, card_of(c, c->rank)));
    barrier(c);
    for (uint32_t step = 1; step <= c->size; step++) {
        const pmix_rank_t peer = (c->rank + step) % c->size;

        EXPECT_GET(c, peer, key, NULL, card_of(c, peer));
    }
    barrier(c);
    if (on_our_host())
        EXPECT_TRUE(c, "the host was asked for the remote ranks' data if and only if there are any",
                    (requests_for(c, key, 0).count > 0) == (c->placement.nodes > 1));
}

static void all_at_once(struct client *c)
{
    const char *key = check_key(c, "card");
    struct call **calls = client_keep(c, c->size * sizeof(struct call *));

    SETUP(c, put_and_commit(key, card_of(c, c->rank)));
    barrier(c);
    for (pmix_rank_t peer = 0; peer < c->size; peer++)
        calls[peer] = start_get(c, peer, key, NULL);
    for (pmix_rank_t peer = 0; peer < c->size; peer++)
        EXPECT_VALUE(c, client_text(c, "PMIx_Get_nb of rank %u's card", peer),
                     call_wait_for_value(c, calls[peer]), card_of(c, peer));
}

static void directives_reach_host(struct client *c)
{
    const char *key = check_key(c, "card");

    SETUP(c, put_and_commit(key, card_of(c, c->rank)));
    barrier(c);
    if (c->rank != 0)
        return;
    SETUP(c, get(c, c->size - 1, key,
                 directive(c, timeout(c, HOUR), "harness.colour", STRING_VALUE("teal")))
                 .status);

    const char *arguments = requests_for(c, key, 0).latest;

    EXPECT_CONTAINS(c, "the upcall's arguments", arguments, "harness.colour=\"teal\"");
    EXPECT_CONTAINS(c, "the upcall's arguments", arguments,
                    client_text(c, PMIX_TIMEOUT "=%d", HOUR));
}

static void times_out(struct client *c)
{
    struct call *call = ask_last_rank(c, check_key(c, "never"), timeout(c, HOUR));

    if (!call)
        return;
    host_advance_clock(HOUR / 2);
    EXPECT_PENDING(c, "a get at half its time limit", call);
    host_advance_clock(HOUR / 2);
    EXPECT_STATUS(c, call_wait(call), PMIX_ERR_TIMEOUT);
}

/* With `data` set, the check is of a second request, after the host has denied the first. */
static void unknown_namespace(struct client *c)
{
    pmix_proc_t invented;

    if (c->rank != c->placement.first[c->node])
        return;
    invented = proc_of(client_text(c, "%s.%s", c->check->name, c->nspace), PMIX_RANK_WILDCARD);
    if (c->check->data)
        get_of(c, &invented, PMIX_JOB_SIZE, NULL);
    EXPECT_STATUS(c, get_of(c, &invented, PMIX_JOB_SIZE, flag(c, PMIX_IMMEDIATE)).status,
                  PMIX_ERR_NOT_FOUND);
    EXPECT_STATUS(c, get_of(c, &invented, PMIX_JOB_SIZE, NULL).status, PMIX_ERR_NOT_FOUND);
}

/* With `data`, a collecting fence has brought the new value to the reader's server already.
 * Without it, the server must ask the host. The Standard lets a library do nothing, so the
 * requirement is optional, but a program that relies on it must learn when it is lost. */
static void refresh_cache(struct client *c)
{
    const pmix_rank_t owner = c->size - 1;
    const char *key = check_key(c, "edition");
    struct reading seen[2] = {0};

    for (uint32_t edition = 1; edition <= 2; edition++) {
        if (c->rank == owner) {
            SETUP(c, put_and_commit(key, U32_VALUE(edition)));
            flush_server();
        }
        barrier(c);
        if (c->check->data)
            SETUP(c, fence_collecting(c));
        if (c->rank == 0)
            seen[edition - 1] =
                get(c, owner, key, edition == 1 ? NULL : flag(c, PMIX_GET_REFRESH_CACHE));
        barrier(c);
    }
    if (c->rank != 0)
        return;
    EXPECT_VALUE(c, "the first value", seen[0], U32_VALUE(1));

    EXPECT_VALUE(c, "the refreshed value", seen[1], U32_VALUE(2));
}

/* The nodes keep a rank registered for as long as its job, and so its data too. */
static void owner_has_finalized(struct client *c)
{
    const pmix_rank_t owner = c->size - 1;
    const char *key = check_key(c, "card");

    if (c->rank == owner) {
        SETUP(c, put_and_commit(key, card_of(c, owner)));
        SETUP(c, client_finalize(c));
        host_announce(EXPECT_LEAVE);
        client_leave(c);
    }
    barrier(c);
    if (c->rank != 0)
        return;
    EXPECT_GET(c, owner, key, NULL, card_of(c, owner));
    EXPECT_STATUS(c, get(c, owner, check_key(c, "never"), NULL).status, PMIX_ERR_NOT_FOUND);
}

static void owner_ends_without_key(struct client *c)
{
    struct call *call = ask_last_rank(c, check_key(c, "never"), NULL);

    barrier(c);
    if (c->rank == c->size - 1) {
        host_announce(EXPECT_LEAVE);
        client_leave(c);
    }
    if (call)
        EXPECT_STATUS(c, call_wait(call), PMIX_ERR_NOT_FOUND);
}

/* A get with no rank goes to the host, but a local commit may satisfy it first. The server must
 * then survive the host's answer. */
static void late_answer(struct client *c)
{
    const char *key = check_key(c, "card");
    struct call *call = c->rank == 0 ? start_get(c, PMIX_RANK_UNDEF, key, NULL) : NULL;

    if (call)
        flush_server();
    barrier(c);
    if (c->rank == 1)
        SETUP(c, put_and_commit(key, card_of(c, 1)));
    barrier(c);
    if (!call)
        return;
    host_release("late");
    call_wait(call);
    /* The first round trip takes the release to the node, and so the upcall to the host. */
    requests_for(c, key, 0);
    if (!requests_for(c, key, 0).count)
        check_skip(c, "the library does not ask the host for a key of no rank");
    /* The server queues the answer once more before it reads it. */
    flush_server();
    flush_server();
    EXPECT_STATUS(c, put_and_commit(check_key(c, "after"), card_of(c, 0)), PMIX_SUCCESS);
}

/* The first check must stay first: it needs an owner that has never committed. */
static const struct client_check checks[] = {
    {.name = "waits-for-commit",
     .req = "DMODEX-02",
     .run = answer_comes_after_commit,
     .needs = NEEDS_REMOTE},
    {.name = "waits-for-key",
     .req = "DMODEX-04",
     .run = answer_comes_after_commit,
     .needs = NEEDS_REMOTE,
     .data = "another key is committed first"},
    {.name = "every-peer", .req = "DMODEX-01", .run = every_peer},
    {.name = "all-at-once", .req = "DMODEX-01", .run = all_at_once},
    {.name = "directives-reach-host",
     .req = "DMODEX-07",
     .run = directives_reach_host,
     .needs = NEEDS_REMOTE},
    {.name = "timeout", .req = "DMODEX-05", .run = times_out, .needs = NEEDS_REMOTE},
    {.name = "unknown-namespace", .req = "DMODEX-09", .run = unknown_namespace},
    {.name = "unknown-namespace-again",
     .req = "DMODEX-09",
     .run = unknown_namespace,
     .data = "again"},
    {.name = "refresh-cache", .req = "DMODEX-10", .run = refresh_cache, .needs = NEEDS_REMOTE},
    {.name = "refresh-after-fence",
     .req = "DMODEX-10",
     .run = refresh_cache,
     .needs = NEEDS_REMOTE,
     .data = "with fences"},
    {.name = "late-answer",
     .req = "KV-13",
     .run = late_answer,
     .needs = NEEDS_REMOTE | NEEDS_NEIGHBOUR,
     .rules = "direct_modex hold(late)"},
    {.name = "owner-has-finalized",
     .req = "DMODEX-01 DMODEX-06",
     .run = owner_has_finalized,
     .uses_up_job = true,
     .needs = NEEDS_REMOTE},
    {.name = "owner-ends",
     .req = "DMODEX-06",
     .run = owner_ends_without_key,
     .uses_up_job = true,
     .needs = NEEDS_REMOTE},
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "dmodex", checks, COUNT_OF(checks));
}
