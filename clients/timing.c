/* Times the calls that a job's start depends on. A call has to work for its time to count, but no
 * time is too long: the harness only reports them. */
#include "lib/children.h"
#include "lib/expect.h"
#include "lib/host.h"
#include "lib/latency.h"
#include "util/clock.h"
#include "wire/record.h"

enum { ROUNDS = 20, SPAWNS = 2 };

struct stopwatch {
    int64_t start;
    struct text laps;
};

static void start(struct stopwatch *watch)
{
    latency_acknowledge();
    watch->start = clock_nanos();
}

/* Stores the time since `start`, and returns the timed call's status. */
static pmix_status_t lap(struct stopwatch *watch, pmix_status_t status)
{
    const int64_t nanos = clock_nanos() - watch->start;

    text_separate(&watch->laps, " ");
    text_printf(&watch->laps, "%lld", (long long)nanos);
    return status;
}

/* Call it after the last lap, so that no lap includes the harness's own work. */
static void report(struct stopwatch *watch, const char *call)
{
    host_tell((const char *const[]){RECORD_TIMING, call, text_string(&watch->laps), NULL});
    text_free(&watch->laps);
}

static const char *key_of(struct client *c, pmix_rank_t rank, uint32_t round)
{
    return check_key(c, client_text(c, "%u.%u", rank, round));
}

static void time_init(struct client *c)
{
    EXPECT_STRING(c, "the namespace from PMIx_Init", c->self.nspace, c->nspace);
    EXPECT_NUMBER(c, "the rank from PMIx_Init", c->self.rank, c->rank);
    host_tell((const char *const[]){RECORD_TIMING, "init",
                                    client_text(c, "%lld", (long long)c->init_nanos), NULL});
}

static void time_fence(struct client *c)
{
    struct stopwatch watch = {0};

    /* The first fence is not timed, since it waits for ranks that are still starting. */
    SETUP(c, fence(NULL, NULL));
    for (uint32_t round = 0; round < ROUNDS; round++) {
        start(&watch);
        EXPECT_STATUS(c, lap(&watch, PMIx_Fence(NULL, 0, NULL, 0)), PMIX_SUCCESS);
    }
    report(&watch, "fence");
}

static void expect_round(struct client *c, const pmix_value_t *value, uint32_t round)
{
    EXPECT_NUMBER(c, "the value's type", value->type, PMIX_UINT32);
    EXPECT_NUMBER(c, "the value", value->data.uint32, round);
}

static void time_get(struct client *c)
{
    const pmix_proc_t peer =
        client_proc(c, c->placement.nodes > 1 ? client_remote_peer(c) : client_local_peer(c));
    struct stopwatch watch = {0};

    for (uint32_t round = 0; round < ROUNDS; round++)
        SETUP(c, put(PMIX_GLOBAL, key_of(c, c->rank, round), U32_VALUE(round)));
    SETUP(c, PMIx_Commit());
    SETUP(c, fence_collecting(c));
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const char *key = key_of(c, peer.rank, round);
        pmix_value_t *value = NULL;

        start(&watch);
        EXPECT_STATUS(c, lap(&watch, PMIx_Get(&peer, key, NULL, 0, &value)), PMIX_SUCCESS);
        expect_round(c, client_adopt(c, value), round);
    }
    report(&watch, "get");
}

static void publish_rounds(struct client *c, struct stopwatch *watch)
{
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const pmix_info_t *item =
            directive(c, NULL, key_of(c, c->rank, round), U32_VALUE(round))->items;

        start(watch);
        EXPECT_STATUS(c, lap(watch, PMIx_Publish(item, 1)), PMIX_SUCCESS);
    }
}

static void look_rounds_up(struct client *c, struct stopwatch *watch)
{
    for (uint32_t round = 0; round < ROUNDS; round++) {
        pmix_pdata_t found = {0};

        key_load(found.key, key_of(c, c->rank, round));
        start(watch);
        EXPECT_STATUS(c, lap(watch, PMIx_Lookup(&found, 1, NULL, 0)), PMIX_SUCCESS);
        expect_round(c, &found.value, round);
    }
}

/* Only one rank makes calls, here and for the spawn, so that no call waits behind another. */
static void time_publish_and_lookup(struct client *c)
{
    struct stopwatch publish = {0};
    struct stopwatch lookup = {0};

    if (c->rank != 0)
        return;
    publish_rounds(c, &publish);
    look_rounds_up(c, &lookup);
    report(&publish, "publish");
    report(&lookup, "lookup");
}

static void time_spawn(struct client *c)
{
    struct stopwatch watch = {0};

    if (c->rank != 0)
        return;
    for (uint32_t round = 0; round < SPAWNS; round++) {
        const pmix_app_t *app = child_app(c, 1, "");
        pmix_nspace_t nspace = "";

        start(&watch);
        EXPECT_STATUS(c, lap(&watch, PMIx_Spawn(NULL, 0, app, 1, nspace)), PMIX_SUCCESS);
        meet(c, nspace, 2);
    }
    report(&watch, "spawn");
}

static void meet_parent(struct client *c)
{
    meet(c, c->self.nspace, 2);
}

static const struct client_check checks[] = {
    {.name = "init", .req = "", .run = time_init},
    {.name = "fence", .req = "", .run = time_fence},
    {.name = "get", .req = "", .run = time_get},
    {.name = "publish-lookup", .req = "", .run = time_publish_and_lookup},
    {.name = "spawn", .req = "", .run = time_spawn, .child = meet_parent},
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "timing", checks, COUNT_OF(checks));
}
