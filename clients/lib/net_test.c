#include "lib/net_test.h"

#include "lib/expect.h"
#include "lib/host.h"
#include "wire/record.h"

static void skip_without_component(struct client *c)
{
    const char *fabric = getenv(ENV_NET_TEST);

    if (!fabric || strcmp(fabric, NET_TEST_GRANTED) != 0)
        check_skip(c, NET_TEST_SKIP_REASON);
}

/* Every rank's value under `name` equals this rank's, or with `distinct` differs from it. */
static void compare_across_ranks(struct client *c, const char *name, const char *mine,
                                 bool distinct)
{
    const char *key = check_key(c, "seen");

    SETUP(c, put_and_commit(key, STRING_VALUE(mine)));
    SETUP(c, fence_collecting(c));
    for (pmix_rank_t peer = 0; peer < c->size; peer++) {
        const struct reading theirs = get(c, peer, key, NULL);

        SETUP(c, theirs.status);
        if (!distinct || peer == c->rank)
            EXPECT_STRING(c, client_text(c, "the %s of rank %u", name, peer), theirs.string, mine);
        else
            EXPECT_TRUE(c, client_text(c, "the %s of rank %u differs from this rank's", name, peer),
                        theirs.string && strcmp(theirs.string, mine) != 0);
    }
}

static void security_key(struct client *c)
{
    const char *held_by_server = getenv(ENV_NET_KEY);

    skip_without_component(c);
    if (!held_by_server)
        check_skip(c, "the server's fabric component issues no security key");
    EXPECT_GET(c, PMIX_RANK_WILDCARD, PMIX_CREDENTIAL, NULL, STRING_VALUE(held_by_server));
    compare_across_ranks(c, "security key", held_by_server, false);
}

static void endpoints(struct client *c)
{
    skip_without_component(c);

    const struct reading own = get(c, c->rank, PMIX_FABRIC_ENDPT, flag(c, PMIX_OPTIONAL));

    /* The host cannot tell whether a component assigns endpoints, so rank 0's own result
     * decides. */
    if (c->rank == 0 && own.status == PMIX_ERR_NOT_FOUND)
        check_skip(c, "the server's fabric component assigns no endpoints");
    barrier(c);
    EXPECT_STATUS(c, own.status, PMIX_SUCCESS);
    EXPECT_CONTAINS(c, "this rank's PMIX_FABRIC_ENDPT", own.text, "PMIX_ENDPOINT");
    compare_across_ranks(c, "endpoint", own.text, true);
}

const struct client_check net_test_checks[NET_TEST_CHECK_COUNT] = {
    {.name = "security-key", .req = "SRV-14", .run = security_key},
    {.name = "endpoints", .req = "SRV-15", .run = endpoints},
};
