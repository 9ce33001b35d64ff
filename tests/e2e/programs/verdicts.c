/* A client whose checks go wrong on purpose, to show that every assertion can fail and that the
 * harness reports it. The tests name one or two checks at a time. */
#include "lib/expect.h"
#include "lib/host.h"

#include <sys/stat.h>

static bool is_last_rank(const struct client *c)
{
    return c->rank == c->size - 1;
}

static void passes(struct client *c)
{
    EXPECT_NUMBER(c, "the rank", c->self.rank, c->rank);
}

static void skips(struct client *c)
{
    check_skip(c, "there is no tea");
}

static void asserts_nothing(struct client *c)
{
    barrier(c);
}

static void broken_setup(struct client *c)
{
    SETUP(c, PMIX_ERR_NOMEM);
    passes(c);
}

static void wrong_number(struct client *c)
{
    EXPECT_NUMBER(c, "counting cups", is_last_rank(c) ? 2 : 3, 3);
    barrier(c);
}

static void wrong_status(struct client *c)
{
    EXPECT_STATUS(c, fence(NULL, NULL), PMIX_ERR_TIMEOUT);
}

static void no_error(struct client *c)
{
    EXPECT_ERROR(c, fence(NULL, NULL));
}

static void untrue(struct client *c)
{
    EXPECT_TRUE(c, "the job is empty", c->size == 0);
}

static void wrong_string(struct client *c)
{
    EXPECT_STRING(c, "the drink", "tea", "teapot");
}

static void null_string(struct client *c)
{
    EXPECT_STRING(c, "the drink", NULL, "tea");
}

static void missing_part(struct client *c)
{
    EXPECT_CONTAINS(c, "the drink", "tea", "milk");
}

/* Stores a uint32 1, and expects the check's own value. */
static void wrong_reading(struct client *c)
{
    const pmix_value_t *expected = c->check->data;

    SETUP(c, put_and_commit("cups", VALUE(PMIX_UINT32, uint32, 1)));
    EXPECT_GET(c, c->rank, "cups", NULL, *expected);
}

static void not_pending(struct client *c)
{
    struct call *call = start_fence(c, NULL, NULL);

    SETUP(c, call_wait(call));
    EXPECT_PENDING(c, "a finished fence", call);
}

static void skip_and_failure(struct client *c)
{
    if (is_last_rank(c))
        untrue(c);
    skips(c);
}

static void fails_second_time(struct client *c)
{
    if (c->rank == 0)
        EXPECT_TRUE(c, "this is the first cycle", mkdir("first-cycle", 0777) == 0);
}

static void lopsided_barrier(struct client *c)
{
    passes(c);
    if (is_last_rank(c))
        barrier(c);
}

static void leaves(struct client *c)
{
    passes(c);
    if (is_last_rank(c))
        client_leave(c);
}

static void hangs(struct client *c)
{
    while (is_last_rank(c))
        pause();
    barrier(c);
}

static void strands_peers(struct client *c)
{
    if (is_last_rank(c))
        untrue(c);
    EXPECT_STATUS(c, fence(NULL, NULL), PMIX_SUCCESS);
}

static const pmix_value_t other_value = {PMIX_UINT32, {.uint32 = 2}};
static const pmix_value_t other_type = {PMIX_INT32, {.int32 = 1}};

#define CHECK(check_name, ...)                            \
    {                                                     \
        .name = check_name, .req = "INIT-01", __VA_ARGS__ \
    }

static const struct client_check checks[] = {
    CHECK("passes", .run = passes),
    CHECK("skips", .run = skips),
    CHECK("needs-nodes", .run = passes, .needs = NEEDS_REMOTE),
    CHECK("asserts-nothing", .run = asserts_nothing),
    CHECK("broken-setup", .run = broken_setup),
    CHECK("wrong-number", .run = wrong_number),
    CHECK("wrong-status", .run = wrong_status),
    CHECK("no-error", .run = no_error),
    CHECK("untrue", .run = untrue),
    CHECK("wrong-string", .run = wrong_string),
    CHECK("null-string", .run = null_string),
    CHECK("missing-part", .run = missing_part),
    CHECK("wrong-value", .run = wrong_reading, .data = &other_value),
    CHECK("wrong-type", .run = wrong_reading, .data = &other_type),
    CHECK("not-pending", .run = not_pending),
    CHECK("skip-and-failure", .run = skip_and_failure),
    CHECK("fails-second-time", .run = fails_second_time),
    CHECK("lopsided-barrier", .run = lopsided_barrier),
    CHECK("leaves", .run = leaves),
    CHECK("hangs", .run = hangs),
    CHECK("strands-peers", .run = strands_peers),
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "verdicts", checks, COUNT_OF(checks));
}
