/* A server must not keep what it has finished with. Each check sends it many large requests of one
 * kind, and compares its memory before and after. The Standard does not speak of this. */
#include "lib/expect.h"
#include "lib/host.h"
#include "util/number.h"
#include "util/random.h"
#include "wire/record.h"

enum {
    PAYLOAD = 64 * 1024,
    WARM_UP = 20,
    REQUESTS = 300,
    /* A leak of every payload is twice this, and an allocator's slack far less. */
    ALLOWED_KIBIBYTES = REQUESTS * PAYLOAD / 1024 / 2,
};

#define BALLAST_KEY "harness.ballast"

/* `make` sends one request that carries `ballast`, and removes whatever the server is meant to keep
 * of it. */
struct request_kind {
    pmix_status_t (*make)(struct client *c, const char *ballast);
};

static uint32_t server_memory(struct client *c)
{
    uint32_t kibibytes = 0;

    flush_server();

    char *const *reply = host_ask(c, (const char *const[]){RECORD_SERVER_MEMORY, NULL});

    if (!reply[0] || !parse_u32(reply[0], UINT32_MAX, &kibibytes))
        check_skip(c, "the harness cannot see the server's memory");
    return kibibytes;
}

static void stays_flat(struct client *c)
{
    const struct request_kind *kind = c->check->data;
    char *ballast = client_keep(c, PAYLOAD + 1);
    uint64_t noise = 0; /* random bytes, so that compression cannot shrink the data */
    uint32_t before = 0;

    if (c->rank != 0)
        return;
    for (size_t i = 0; i < PAYLOAD; i++)
        ballast[i] = (char)('!' + random_next(&noise) % ('~' - '!'));
    for (uint32_t i = 0; i < WARM_UP + REQUESTS; i++) {
        if (i == WARM_UP)
            before = server_memory(c);
        SETUP(c, kind->make(c, ballast));
    }

    const int64_t growth = (int64_t)server_memory(c) - before;

    if (growth > ALLOWED_KIBIBYTES)
        check_stop(c, OUTCOME_FAIL, HERE,
                   client_text(c, "the server's memory after %d requests of 64 KiB", REQUESTS),
                   "flat", client_text(c, "growth of %d MiB", (int)(growth / 1024)));
    check_count_assertion(c);
}

static struct directives *carrying(struct client *c, const char *key, const char *ballast)
{
    return directive(c, NULL, key, STRING_VALUE(ballast));
}

static pmix_status_t make_log(struct client *c, const char *ballast)
{
    return PMIx_Log(carrying(c, BALLAST_KEY, ballast)->items, 1,
                    flag(c, PMIX_LOG_JOB_RECORD)->items, 1);
}

static pmix_status_t make_publish(struct client *c, const char *ballast)
{
    const pmix_status_t status = PMIx_Publish(carrying(c, BALLAST_KEY, ballast)->items, 1);

    return status == PMIX_SUCCESS ? PMIx_Unpublish(NULL, NULL, 0) : status;
}

static pmix_status_t make_lookup(struct client *c, const char *ballast)
{
    static bool is_published;
    pmix_pdata_t found = {.key = BALLAST_KEY ".kept"};
    pmix_status_t status =
        is_published ? PMIX_SUCCESS : PMIx_Publish(carrying(c, found.key, ballast)->items, 1);

    is_published = true;
    if (status == PMIX_SUCCESS)
        status = PMIx_Lookup(&found, 1, NULL, 0);
    PMIx_Value_destruct(&found.value);
    return status;
}

static pmix_status_t make_fence(struct client *c, const char *ballast)
{
    return fence(proc_list_of(c, 0, 1, 1), carrying(c, BALLAST_KEY, ballast));
}

static pmix_status_t make_query(struct client *c, const char *ballast)
{
    struct directives *qualifiers =
        directive(c, carrying(c, BALLAST_KEY, ballast), PMIX_QUERY_REFRESH_CACHE, BOOL_VALUE(true));
    pmix_query_t query = {.keys = (char *[]){PMIX_QUERY_NAMESPACES, NULL},
                          .qualifiers = qualifiers->items,
                          .nqual = qualifiers->count};
    pmix_info_t *results = NULL;
    size_t count = 0;
    const pmix_status_t status = PMIx_Query_info(&query, 1, &results, &count);

    keep_results(c, results, count);
    return status;
}

#define LEAK_CHECK(check_name, function)                                               \
    {                                                                                  \
        .name = (check_name), .req = "", .run = stays_flat, .needs = NEEDS_PLAIN_HEAP, \
        .data = &(const struct request_kind)                                           \
        {                                                                              \
            function                                                                   \
        }                                                                              \
    }

static const struct client_check checks[] = {
    LEAK_CHECK("log", make_log),       LEAK_CHECK("publish", make_publish),
    LEAK_CHECK("lookup", make_lookup), LEAK_CHECK("fence", make_fence),
    LEAK_CHECK("query", make_query),
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "leaks", checks, COUNT_OF(checks));
}
