/* A user's client, written for this release's check API. */
#include "lib/control.h"
#include "lib/expect.h"
#include "lib/host.h"

static void reads_neighbour(struct client *c)
{
    const char *key = check_key(c, "card");
    const pmix_rank_t peer = (c->rank + 1) % c->size;

    SETUP(c, put_and_commit(key, U64_VALUE(c->rank)));
    EXPECT_STATUS(c, fence_collecting(c), PMIX_SUCCESS);
    EXPECT_GET(c, peer, key, NULL, U64_VALUE(peer));
}

static void fences_over_lists(struct client *c)
{
    const struct group *all = group_of(c, 0, c->size, 1);

    EXPECT_STATUS(c, fence(&(struct group){all->procs, all->count}, NULL), PMIX_SUCCESS);
    EXPECT_STATUS(c, call_wait(start_fence(c, wildcard_group(c), NULL)), PMIX_SUCCESS);
    barrier(c);
}

static void is_refused(struct client *c)
{
    const struct reply reply =
        request_allocation(c, PMIX_ALLOC_NEW, unknown_requirement(c, node_count(c, NULL, 1)));

    EXPECT_TRUE(c, "the call is non-blocking", is_non_blocking(c));
    EXPECT_STATUS(c, reply.status, PMIX_ERR_NOT_SUPPORTED);
    EXPECT_TRUE(c, "the request reached the host", *own_upcall(c, "allocate"));
    append_to_file(c, scratch_path(c, "note"), "refused");
    catch_user_signal(c);
    expect_user_signal(c, false);
}

static const struct client_check checks[] = {
    {.name = "reads-neighbour", .req = "FENCE-02", .run = reads_neighbour, .needs = NEEDS_PEER},
    {.name = "fences-over-lists", .req = "FENCE-06", .run = fences_over_lists},
    {.name = "is-refused", .req = "", .run = is_refused, .data = &non_blocking},
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "site", checks, COUNT_OF(checks));
}
