/* PMIx_Publish, PMIx_Lookup and PMIx_Unpublish, and their non-blocking forms. */
#include "kv_samples.h"
#include "lib/host.h"
#include "publish_calls.h"
#include "publish_reach.h"

#include <unistd.h>

enum { LONG_WAIT = 1000, LARGE_SIZE = 1024 * 1024 };

#define CUSTOM_DIRECTIVE "pmix.harness.custom"

static pmix_value_t card_of(pmix_rank_t rank)
{
    return U32_VALUE(1000 + rank);
}

static const char *key_of(struct client *c, pmix_rank_t rank)
{
    return check_key(c, client_text(c, "%u", rank));
}

static const char *publish_card(struct client *c)
{
    SETUP(c, publish(c, key_of(c, c->rank), card_of(c->rank), NULL));
    return key_of(c, c->rank);
}

static void exchange(struct client *c)
{
    const char **keys = client_keep(c, (c->size + 1) * sizeof(*keys));

    EXPECT_STATUS(c, publish(c, key_of(c, c->rank), card_of(c->rank), NULL), PMIX_SUCCESS);
    barrier(c);
    for (pmix_rank_t rank = 0; rank < c->size; rank++)
        keys[rank] = key_of(c, rank);

    const struct found found = lookup_all(c, keys, NULL);

    EXPECT_STATUS(c, found.status, PMIX_SUCCESS);
    for (pmix_rank_t rank = 0; rank < c->size; rank++) {
        EXPECT_VALUE(c, "the value found", value_found(c, &found.items[rank]), card_of(rank));
        EXPECT_STRING(c, "the publisher's namespace", found.items[rank].proc.nspace, c->nspace);
        EXPECT_NUMBER(c, "the publisher's rank", found.items[rank].proc.rank, rank);
    }
}

static void exchange_nb(struct client *c)
{
    const pmix_rank_t peer = (c->rank + 1) % c->size;
    const char *own = key_of(c, c->rank);

    EXPECT_STATUS(c, call_wait(start_publish(c, own, card_of(c->rank), NULL)), PMIX_SUCCESS);
    barrier(c);

    struct call *both = start_lookup(c, KEYS(own, key_of(c, peer)), NULL);

    EXPECT_STATUS(c, call_wait(both), PMIX_SUCCESS);
    EXPECT_ATTR(c, call_results(both), own, card_of(c->rank));
    EXPECT_ATTR(c, call_results(both), key_of(c, peer), card_of(peer));
    barrier(c);
    EXPECT_STATUS(c, call_wait(start_unpublish(c, KEYS(own), NULL)), PMIX_SUCCESS);
    EXPECT_MISS(c, own, NULL);
}

static void not_found(struct client *c)
{
    const char **keys = KEYS(check_key(c, "one"), check_key(c, "two"));
    struct call *call = start_lookup(c, keys, NULL);

    EXPECT_STATUS(c, call_wait(call), PMIX_ERR_NOT_FOUND);
    EXPECT_NUMBER(c, "the items that the callback received", (int64_t)call_results(call)->count, 0);
    EXPECT_STATUS(c, lookup_all(c, keys, NULL).status, PMIX_ERR_NOT_FOUND);
}

static void partial(struct client *c)
{
    const struct found found = lookup_all(c, KEYS(check_key(c, "none"), publish_card(c)), NULL);

    EXPECT_STATUS(c, found.status, PMIX_ERR_PARTIAL_SUCCESS);
    EXPECT_NUMBER(c, "the type of the missing item", found.items[0].value.type, PMIX_UNDEF);
    EXPECT_VALUE(c, "the item found", value_found(c, &found.items[1]), card_of(c->rank));
}

static void partial_nb(struct client *c)
{
    const char *key = publish_card(c);
    struct call *call = start_lookup(c, KEYS(check_key(c, "none"), key), NULL);

    EXPECT_STATUS(c, call_wait(call), PMIX_ERR_PARTIAL_SUCCESS);
    EXPECT_NUMBER(c, "the items that the callback received", (int64_t)call_results(call)->count, 1);
    EXPECT_ATTR(c, call_results(call), key, card_of(c->rank));
}

/* The host answers lookups in order, so after a later lookup it has seen `call` and is holding
 * it. */
static void expect_held(struct client *c, const char *what, struct call *call)
{
    EXPECT_MISS(c, check_key(c, "none"), NULL);
    EXPECT_PENDING(c, what, call);
}

static void publish_from_last_rank(struct client *c, uint32_t number)
{
    barrier(c);
    if (c->rank == c->size - 1)
        SETUP(c, publish(c, key_of(c, number), card_of(number), NULL));
    barrier(c);
}

static void wait_for_all(struct client *c)
{
    struct call *call = start_lookup(c, KEYS(key_of(c, 0), key_of(c, 1)), waiting_for(c, NULL, 0));

    for (uint32_t number = 0; number < 2; number++) {
        expect_held(c, "a lookup that waits for two keys", call);
        publish_from_last_rank(c, number);
    }
    EXPECT_STATUS(c, call_wait(call), PMIX_SUCCESS);
    for (uint32_t number = 0; number < 2; number++)
        EXPECT_ATTR(c, call_results(call), key_of(c, number), card_of(number));
}

static void wait_for_one(struct client *c)
{
    struct call *call = start_lookup(c, KEYS(key_of(c, 0), key_of(c, 1)), waiting_for(c, NULL, 1));

    expect_held(c, "a lookup that waits for one key of two", call);
    publish_from_last_rank(c, 1);
    EXPECT_STATUS(c, call_wait(call), PMIX_ERR_PARTIAL_SUCCESS);
}

/* A rendezvous as in MPI libraries: the lookup may come before or after the publish. */
static void wait_blocking(struct client *c)
{
    if (c->rank == 0)
        SETUP(c, publish(c, key_of(c, 0), card_of(0), NULL));
    EXPECT_LOOKUP(c, key_of(c, c->rank ? c->rank - 1 : 0), waiting_for(c, NULL, 0),
                  card_of(c->rank ? c->rank - 1 : 0));
    if (c->rank != 0)
        publish_card(c);
    EXPECT_LOOKUP(c, key_of(c, c->size - 1), waiting_for(c, NULL, 0), card_of(c->size - 1));
}

static void wait_times_out(struct client *c)
{
    struct call *call =
        start_lookup(c, KEYS(key_of(c, 0)), waiting_for(c, timeout(c, LONG_WAIT), 0));

    for (int half = 0; half < 2; half++) {
        expect_held(c, "a lookup within its time limit", call);
        barrier(c);
        if (c->rank == 0)
            host_advance_clock(LONG_WAIT / 2);
        barrier(c);
    }
    EXPECT_STATUS(c, call_wait(call), PMIX_ERR_TIMEOUT);
}

static void duplicate(struct client *c)
{
    const char *key = key_of(c, 0);

    if (c->rank == 0)
        publish_card(c);
    barrier(c);
    if (c->rank != 0) {
        EXPECT_STATUS(c, publish(c, key, card_of(c->rank), NULL), PMIX_ERR_DUPLICATE_KEY);
        EXPECT_STATUS(c, call_wait(start_publish(c, key, card_of(c->rank), NULL)),
                      PMIX_ERR_DUPLICATE_KEY);
    }
    EXPECT_LOOKUP(c, key, NULL, card_of(0));
}

static void unpublish_key(struct client *c)
{
    const char *key = publish_card(c);
    const char *kept = check_key(c, client_text(c, "kept.%u", c->rank));

    SETUP(c, publish(c, kept, card_of(0), NULL));
    EXPECT_STATUS(c, unpublish(KEYS(key), NULL), PMIX_SUCCESS);
    EXPECT_MISS(c, key, NULL);
    EXPECT_LOOKUP(c, kept, NULL, card_of(0));
    EXPECT_STATUS(c, publish(c, key, STRING_VALUE("afresh"), NULL), PMIX_SUCCESS);
    EXPECT_LOOKUP(c, key, NULL, STRING_VALUE("afresh"));
}

static void unpublish_all(struct client *c)
{
    const char *extra = check_key(c, "extra");

    publish_card(c);
    barrier(c);
    if (c->rank == 0) {
        SETUP(c, publish(c, extra, card_of(0), NULL));
        /* The Standard gives no status for unpublishing another process's key. */
        unpublish(KEYS(key_of(c, 1)), NULL);
        EXPECT_STATUS(c, unpublish(NULL, NULL), PMIX_SUCCESS);
    }
    barrier(c);
    EXPECT_MISS(c, key_of(c, 0), NULL);
    EXPECT_MISS(c, extra, NULL);
    EXPECT_LOOKUP(c, key_of(c, 1), NULL, card_of(1));
}

static void required_directive(struct client *c)
{
    const struct directives *unknown = required(flag(c, CUSTOM_DIRECTIVE));
    const char *key = key_of(c, c->rank);

    EXPECT_STATUS(c, publish(c, key, card_of(0), unknown), PMIX_ERR_NOT_SUPPORTED);
    EXPECT_MISS(c, key, NULL);
    publish_card(c);
    EXPECT_STATUS(c, lookup(c, key, unknown).status, PMIX_ERR_NOT_SUPPORTED);
    EXPECT_STATUS(c, unpublish(KEYS(key), unknown), PMIX_ERR_NOT_SUPPORTED);
    EXPECT_LOOKUP(c, key, NULL, card_of(c->rank));
}

/* Makes each of the six calls, and expects `part` in what the host received. */
static void expect_in_upcalls(struct client *c, const char *part)
{
    static const char *const callbacks[] = {"publish", "lookup", "unpublish"};
    const struct directives *custom = flag(c, CUSTOM_DIRECTIVE);
    const char *key = check_key(c, "key");

    for (int blocks = 0; c->rank == 0 && blocks < 2; blocks++) {
        SETUP(c, blocks ? publish(c, key, card_of(0), custom)
                        : call_wait(start_publish(c, key, card_of(0), custom)));
        SETUP(c, blocks ? lookup(c, key, custom).status
                        : call_wait(start_lookup(c, KEYS(key), custom)));
        SETUP(c, blocks ? unpublish(KEYS(key), custom)
                        : call_wait(start_unpublish(c, KEYS(key), custom)));
        for (size_t i = 0; i < COUNT_OF(callbacks); i++)
            EXPECT_CONTAINS(
                c, client_text(c, "the %s upcall's arguments", callbacks[i]),
                host_upcalls(c, (struct upcall_query){callbacks[i], c->node, NULL, 0}).latest,
                part);
    }
}

static void upcall_arguments(struct client *c)
{
    expect_in_upcalls(c, client_text(c, "proc=%s:0 ", c->nspace));
    expect_in_upcalls(c, CUSTOM_DIRECTIVE "=true");
    expect_in_upcalls(c, client_text(c, PMIX_USERID "=%u", geteuid()));
}

static void upcall_group_id(struct client *c)
{
    expect_in_upcalls(c, client_text(c, PMIX_GRPID "=%u", getegid()));
}

static void send_across(struct client *c, const char *name, const pmix_value_t values[],
                        size_t count)
{
    for (size_t i = 0; c->rank == 0 && i < count; i++)
        EXPECT_STATUS(c,
                      publish(c, check_key(c, client_text(c, "%s.%zu", name, i)), values[i], NULL),
                      PMIX_SUCCESS);
    barrier(c);
    for (size_t i = 0; c->rank == c->size - 1 && i < count; i++)
        EXPECT_LOOKUP(c, check_key(c, client_text(c, "%s.%zu", name, i)), NULL, values[i]);
}

/* The data client packs every type. The samples named in `data` cover each way in which a host must
 * carry a value. */
static void value_types(struct client *c)
{
    for (const char *const *name = c->check->data; *name; name++) {
        size_t i = 0;

        while (i < kv_sample_count && strcmp(kv_samples[i].name, *name) != 0)
            i++;
        SETUP(c, i < kv_sample_count ? PMIX_SUCCESS : PMIX_ERR_NOT_FOUND);
        send_across(c, *name, kv_samples[i].values, kv_samples[i].count);
    }
}

static void large_values(struct client *c)
{
    char *text = client_keep(c, LARGE_SIZE + 1);

    for (size_t i = 0; i < LARGE_SIZE; i++)
        text[i] = (char)('a' + i % 23);
    send_across(c, "large", (pmix_value_t[]){BYTES_VALUE(text, LARGE_SIZE), STRING_VALUE(text)}, 2);
}

static const char *const scalars[] = {"bool",   "int8",  "int64",       "uint64", "size",
                                      "double", "time",  "timeval",     "status", "rank",
                                      "string", "bytes", "string-null", NULL};
static const char *const structures[] = {"proc", "envar", "coord", "endpoint", NULL};
static const char *const arrays[] = {"uint16-array", "double-array", "string-array", "bytes-array",
                                     "proc-array",   "info-array",   "nested-array", NULL};
static const char *const empty_arrays[] = {"empty-array", NULL};

static const struct client_check basic_checks[] = {
    {.name = "exchange", .req = "PUB-01 PUB-02", .run = exchange},
    {.name = "exchange-nb", .req = "PUB-01 PUB-05 PUB-10", .run = exchange_nb},
    {.name = "not-found", .req = "PUB-03 PUB-05", .run = not_found},
    {.name = "partial", .req = "PUB-04", .run = partial},
    {.name = "partial-nb", .req = "PUB-05", .run = partial_nb},
    {.name = "wait-for-all", .req = "PUB-06", .run = wait_for_all},
    {.name = "wait-for-one", .req = "PUB-06", .run = wait_for_one},
    {.name = "wait-blocking", .req = "PUB-06", .run = wait_blocking},
    {.name = "wait-times-out", .req = "PUB-07", .run = wait_times_out},
    {.name = "duplicate", .req = "PUB-08", .run = duplicate, .needs = NEEDS_PEER},
    {.name = "unpublish", .req = "PUB-10", .run = unpublish_key},
    {.name = "unpublish-all", .req = "PUB-11", .run = unpublish_all, .needs = NEEDS_PEER},
    {.name = "required-directive", .req = "PUB-12", .run = required_directive},
    {.name = "upcall-arguments", .req = "PUB-12", .run = upcall_arguments},
    {.name = "upcall-group-id", .req = "PUB-12", .run = upcall_group_id},
    {.name = "scalars", .req = "PUB-01", .run = value_types, .data = scalars},
    {.name = "structures", .req = "PUB-01", .run = value_types, .data = structures},
    {.name = "arrays", .req = "PUB-01", .run = value_types, .data = arrays},
    {.name = "empty-arrays", .req = "PUB-01", .run = value_types, .data = empty_arrays},
    {.name = "large-values", .req = "PUB-01", .run = large_values},
};

int main(int argc, char **argv)
{
    const size_t count = COUNT_OF(basic_checks) + reach_check_count;
    struct client_check *checks = xcalloc(count, sizeof(*checks));

    memcpy(mempcpy(checks, basic_checks, sizeof(basic_checks)), reach_checks,
           reach_check_count * sizeof(*checks));

    const int code = client_main(argc, argv, "publish", checks, count);

    free(checks);
    return code;
}
