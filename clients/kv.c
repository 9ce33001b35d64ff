/* PMIx_Put, PMIx_Commit and PMIx_Get: scopes and directives, every data type, and large values. */
#include "kv_samples.h"
#include "lib/expect.h"
#include "lib/host.h"
#include "util/random.h"

#include <pmix_server.h>

enum { KIB = 1024, MIB = KIB * KIB };

enum filling { RANDOM_BYTES, RANDOM_TEXT, ONE_LETTER };

struct sizes {
    enum filling filling;
    pmix_scope_t scope;
    size_t sizes[8]; /* ascending; a zero after the first ends the list */
};

static pmix_value_t card_of(pmix_rank_t rank)
{
    return U32_VALUE(1000 + rank);
}

static const char *numbered_key(struct client *c, size_t number)
{
    return check_key(c, client_text(c, "%zu", number));
}

static void share(struct client *c)
{
    EXPECT_STATUS(c, PMIx_Commit(), PMIX_SUCCESS);
    EXPECT_STATUS(c, fence_collecting(c), PMIX_SUCCESS);
}

/* How to read a value that a fence has collected. Whether a real host's fence brings it from
 * another node is for fence/collect-data, and must not hide what these checks are about. */
static const struct directives *collected_from(struct client *c, pmix_rank_t owner)
{
    return on_our_host() || client_is_local(c, owner) ? flag(c, PMIX_IMMEDIATE) : NULL;
}

/* Every rank puts the values, and reads back its own, a neighbour's and a remote rank's. */
static void send_round(struct client *c, const pmix_value_t values[], size_t count)
{
    const pmix_rank_t owners[] = {c->rank, client_local_peer(c), client_remote_peer(c)};

    for (size_t i = 0; i < count; i++)
        EXPECT_STATUS(c, put(PMIX_GLOBAL, numbered_key(c, i), values[i]), PMIX_SUCCESS);
    /* A rank whose put failed must not leave the others in the fence. */
    barrier(c);
    share(c);
    for (size_t owner = 0; owner < COUNT_OF(owners); owner++) {
        for (size_t i = 0; i < count; i++)
            EXPECT_GET(c, owners[owner], numbered_key(c, i), collected_from(c, owners[owner]),
                       values[i]);
    }
}

static void round_trip(struct client *c)
{
    const struct samples *samples = c->check->data;

    send_round(c, samples->values, samples->count);
}

static void cpuset(struct client *c)
{
    pmix_cpuset_t *set = client_keep(c, sizeof(*set));

    char list[] = "hwloc:0,2-5,1023"; /* the library writes to it, const or not */

    SETUP(c, PMIx_Parse_cpuset_string(list, set));
    send_round(c, &VALUE(PMIX_PROC_CPUSET, cpuset, set), 1);
    PMIx_Cpuset_destruct(set);
}

static void topology(struct client *c)
{
    pmix_topology_t *machine = client_keep(c, sizeof(*machine));

    if (c->placement.nodes > 1)
        need_our_host(c, "nodes that share one topology");
    SETUP(c, PMIx_Load_topology(machine));
    /* Twice, as later checks would cause anyway: a server compares a value with its old copy. */
    for (int round = 0; round < 2; round++)
        send_round(c, &VALUE(PMIX_TOPO, topo, machine), 1);
}

static void compressed_bytes(struct client *c)
{
    enum { SIZE = 64 * KIB };
    pmix_value_t value = {.type = PMIX_COMPRESSED_BYTE_OBJECT};
    uint8_t *packed = NULL;

    if (!PMIx_Data_compress(client_keep(c, SIZE), SIZE, &packed, &value.data.bo.size))
        check_skip(c, "PMIx_Data_compress declines to compress");
    value.data.bo.bytes = client_adopt(c, packed);
    send_round(c, &value, 1);
}

/* The scope is PMIX_INTERNAL, since a pointer means nothing in another process. */
static void pointer(struct client *c)
{
    const char *key = check_key(c, "address");

    EXPECT_STATUS(c, put(PMIX_INTERNAL, key, VALUE(PMIX_POINTER, ptr, c)), PMIX_SUCCESS);
    EXPECT_GET(c, c->rank, key, NULL, VALUE(PMIX_POINTER, ptr, c));
}

static pmix_value_t filled(char *bytes, size_t size, enum filling filling)
{
    uint64_t noise = size;

    for (size_t i = 0; i < size; i++) {
        const uint64_t random = random_next(&noise);

        bytes[i] = (char)(filling == ONE_LETTER    ? 'x'
                          : filling == RANDOM_TEXT ? ' ' + random % 95
                                                   : random);
    }
    bytes[size] = '\0';
    return filling == RANDOM_BYTES ? BYTES_VALUE(size ? bytes : NULL, size) : STRING_VALUE(bytes);
}

/* Only rank 0 puts, and only it, a neighbour and one remote rank read: these values are big. */
static void sized(struct client *c)
{
    const struct sizes *plan = c->check->data;
    const bool reads =
        (c->rank <= 1 || c->rank == c->size - 1) && (plan->scope == PMIX_GLOBAL || c->node == 0);
    pmix_value_t values[COUNT_OF(plan->sizes)];
    size_t count = 0;

    for (; reads && count < COUNT_OF(values) && (!count || plan->sizes[count]); count++) {
        const size_t size = plan->sizes[count];

        values[count] = filled(client_keep(c, size + 1), size, plan->filling);
        if (c->rank == 0)
            EXPECT_STATUS(c, put(plan->scope, numbered_key(c, size), values[count]), PMIX_SUCCESS);
    }
    if (c->rank == 0)
        EXPECT_STATUS(c, PMIx_Commit(), PMIX_SUCCESS);
    barrier(c);
    EXPECT_STATUS(c, fence_collecting(c), PMIX_SUCCESS);
    for (size_t i = 0; i < count; i++)
        EXPECT_GET(c, 0, numbered_key(c, plan->sizes[i]), collected_from(c, 0), values[i]);
}

static void global_scope(struct client *c)
{
    const char *key = check_key(c, "card");

    EXPECT_STATUS(c, put(PMIX_GLOBAL, key, card_of(c->rank)), PMIX_SUCCESS);
    share(c);
    for (pmix_rank_t peer = 0; peer < c->size; peer++)
        EXPECT_GET(c, peer, key, NULL, card_of(peer));
}

/* The Standard allows several statuses for data out of scope, but never the value. */
static void narrow_scope(struct client *c)
{
    const pmix_scope_t scope = *(const pmix_scope_t *)c->check->data;
    const char *key = check_key(c, "card");
    const pmix_status_t status = put(scope, key, card_of(c->rank));

    if (status == PMIX_ERR_NOT_SUPPORTED)
        check_skip(c, "the library does not support this scope");
    EXPECT_STATUS(c, status, PMIX_SUCCESS);
    share(c);
    for (pmix_rank_t peer = 0; peer < c->size; peer++) {
        const bool is_visible = scope == (client_is_local(c, peer) ? PMIX_LOCAL : PMIX_REMOTE);

        if (peer == c->rank && scope == PMIX_REMOTE)
            continue;
        if (is_visible || peer == c->rank)
            EXPECT_GET(c, peer, key, NULL, card_of(peer));
        else
            expect_error(c, HERE,
                         client_text(c, "reading the card of %s rank %u, which is out of scope",
                                     client_is_local(c, peer) ? "local" : "remote", peer),
                         get(c, peer, key, flag(c, PMIX_IMMEDIATE)).status);
    }
}

static void reserved_key(struct client *c)
{
    EXPECT_STATUS(c, put(PMIX_GLOBAL, "pmix.invented", U32_VALUE(1)), PMIX_ERR_BAD_PARAM);
}

static void put_copies(struct client *c)
{
    const char *key = check_key(c, "text");
    char text[] = "as it was put";

    SETUP(c, put(PMIX_GLOBAL, key, STRING_VALUE(text)));
    memset(text, '!', strlen(text));
    share(c);
    EXPECT_GET(c, (c->rank + 1) % c->size, key, NULL, STRING_VALUE("as it was put"));
}

static void waits_for_neighbour(struct client *c)
{
    /* Without a PMIX_TIMEOUT, a get for a local rank gives up after two seconds. */
    const char *key = check_key(c, "card");
    struct call *call = c->rank == 0 ? start_get(c, 1, key, timeout(c, 3600)) : NULL;

    if (call)
        EXPECT_PENDING(c, "a get for a key that is not committed", call);
    barrier(c);
    if (c->rank == 1)
        SETUP(c, put_and_commit(key, card_of(1)));
    if (call)
        EXPECT_VALUE(c, "the get, once the key is committed", call_wait_for_value(c, call),
                     card_of(1));
}

/* `data` is the directive that keeps a miss from going any further. */
static void misses_at_once(struct client *c)
{
    EXPECT_STATUS(
        c, get(c, client_remote_peer(c), check_key(c, "never"), flag(c, c->check->data)).status,
        PMIX_ERR_NOT_FOUND);
    EXPECT_NUMBER(c, "direct modex upcalls",
                  host_upcalls(c, (struct upcall_query){"direct_modex", c->node, NULL, 0}).count,
                  0);
}

static void store_internal(struct client *c)
{
    pmix_key_t key;

    key_load(key, check_key(c, "card"));
    EXPECT_STATUS(c, PMIx_Store_internal(&c->self, key, &U32_VALUE(c->rank)), PMIX_SUCCESS);
    share(c);
    EXPECT_GET(c, c->rank, key, NULL, U32_VALUE(c->rank));
    EXPECT_ERROR(c, get(c, (c->rank + 1) % c->size, key, flag(c, PMIX_IMMEDIATE)).status);
}

static void overwrite(struct client *c)
{
    const char *key = check_key(c, "card");

    for (uint32_t round = 1; round <= 2; round++) {
        SETUP(c, put(PMIX_GLOBAL, key, U32_VALUE(round)));
        share(c);
    }
    EXPECT_GET(c, c->rank, key, NULL, U32_VALUE(2));
    EXPECT_GET(c, client_local_peer(c), key, NULL, U32_VALUE(2));
}

/* Rank 1 puts its test value (its "card") in this scope, and all ranks fence. Returns the key. */
static const char *share_scoped_card(struct client *c, pmix_scope_t scope)
{
    const char *key = check_key(c, "card");

    if (c->rank == 1)
        SETUP(c, put(scope, key, card_of(1)));
    share(c);
    return key;
}

static void outside_scope(struct client *c)
{
    const char *key = share_scoped_card(c, PMIX_REMOTE);

    if (c->rank == 0)
        EXPECT_STATUS(c, get(c, 1, key, timeout(c, 1)).status, PMIX_ERR_EXISTS_OUTSIDE_SCOPE);
}

static struct directives *only_in_scope(struct client *c, pmix_scope_t scope)
{
    return directive(c, flag(c, PMIX_IMMEDIATE), PMIX_DATA_SCOPE, VALUE(PMIX_SCOPE, scope, scope));
}

static void matching_data_scope(struct client *c)
{
    const char *key = share_scoped_card(c, PMIX_LOCAL);

    if (c->rank == 0)
        EXPECT_GET(c, 1, key, only_in_scope(c, PMIX_LOCAL), card_of(1));
}

static void other_data_scope(struct client *c)
{
    const char *key = share_scoped_card(c, PMIX_LOCAL);

    if (c->rank == 0)
        EXPECT_ERROR(c, get(c, 1, key, only_in_scope(c, PMIX_REMOTE)).status);
}

static void needs_commit(struct client *c)
{
    const char *key = check_key(c, "card");
    const pmix_rank_t peer = (c->rank + 1) % c->size;

    SETUP(c, put(PMIX_GLOBAL, key, card_of(c->rank)));
    SETUP(c, fence_collecting(c));

    const struct reading early = get(c, peer, key, flag(c, PMIX_IMMEDIATE));

    /* The Standard also lets a library do without commits. */
    if (early.status == PMIX_SUCCESS)
        EXPECT_VALUE(c, "a value that is visible before its commit", early, card_of(peer));
    else
        EXPECT_STATUS(c, early.status, PMIX_ERR_NOT_FOUND);
    barrier(c);
    share(c);
    EXPECT_GET(c, peer, key, collected_from(c, peer), card_of(peer));
}

/* The library enforces this timeout in real time, and accepts none below a second. */
static void times_out(struct client *c)
{
    const pmix_rank_t *owner = c->check->data;

    if (c->rank == 0)
        EXPECT_STATUS(c, get(c, *owner, check_key(c, "never"), timeout(c, 1)).status,
                      PMIX_ERR_TIMEOUT);
}

static void undefined_rank(struct client *c)
{
    const pmix_proc_t anyone = client_proc(c, PMIX_RANK_UNDEF);

    SETUP(c, put(PMIX_GLOBAL, numbered_key(c, c->rank), card_of(c->rank)));
    share(c);
    for (pmix_rank_t peer = 0; peer < c->size; peer++)
        EXPECT_VALUE(c, client_text(c, "the unique key of rank %u, without naming it", peer),
                     get_of(c, &anyone, numbered_key(c, peer), timeout(c, 1)), card_of(peer));
}

/* Reads this rank's own card, with a directive on where the value is to be stored. */
static pmix_status_t get_in_mode(struct client *c, const char *mode, pmix_value_t **value)
{
    const char *key = check_key(c, "card");

    SETUP(c, put_and_commit(key, STRING_VALUE("a card")));
    return PMIx_Get(&c->self, key, flag(c, mode)->items, 1, value);
}

static void expect_card(struct client *c, const pmix_value_t *value)
{
    EXPECT_STRING(c, "the value", value && value->type == PMIX_STRING ? value->data.string : NULL,
                  "a card");
}

static void static_value(struct client *c)
{
    pmix_value_t storage = {0};
    pmix_value_t *value = &storage;
    const pmix_status_t status = get_in_mode(c, PMIX_GET_STATIC_VALUES, &value);

    if (status == PMIX_ERR_NOT_SUPPORTED)
        check_skip(c, "the library does not support PMIX_GET_STATIC_VALUES");
    EXPECT_STATUS(c, status, PMIX_SUCCESS);
    EXPECT_TRUE(c, "the value is in the caller's storage", value == &storage);
    expect_card(c, &storage);
    PMIx_Value_destruct(&storage);
}

static void static_value_without_storage(struct client *c)
{
    pmix_value_t *value = NULL;

    EXPECT_STATUS(c, get_in_mode(c, PMIX_GET_STATIC_VALUES, &value), PMIX_ERR_BAD_PARAM);
}

/* The caller must not free a PMIX_GET_POINTER_VALUES result, so a copy for each get would leak. */
static void pointer_value(struct client *c)
{
    pmix_value_t *first = NULL;
    pmix_value_t *second = NULL;

    EXPECT_STATUS(c, get_in_mode(c, PMIX_GET_POINTER_VALUES, &first), PMIX_SUCCESS);
    expect_card(c, first);
    SETUP(c, PMIx_Get(&c->self, check_key(c, "card"), flag(c, PMIX_GET_POINTER_VALUES)->items, 1,
                      &second));
    expect_card(c, second);
    EXPECT_TRUE(c, "two gets point to one string in the library's store",
                first && second && first->data.string == second->data.string);
}

/* Each fence carries several times the keys and bytes of the one before. */
static void growing(struct client *c)
{
    enum { GROWTH = 8, MOST_KEYS = 512, SIZE = 500 };
    const pmix_rank_t owner = client_remote_peer(c);
    const pmix_value_t value = filled(client_keep(c, SIZE + 1), SIZE, RANDOM_BYTES);

    for (size_t keys = 1, known = 0; keys <= MOST_KEYS; keys *= GROWTH) {
        for (; known < keys; known++)
            SETUP(c, put(PMIX_GLOBAL, numbered_key(c, known), value));
        share(c);
        EXPECT_GET(c, owner, numbered_key(c, 0), collected_from(c, owner), value);
        EXPECT_GET(c, owner, numbered_key(c, keys - 1), collected_from(c, owner), value);
    }
}

static void read_during_fences(struct client *c)
{
    enum { FENCES = 20, MOST_READS = 200 };
    const pmix_rank_t owner = client_remote_peer(c);
    const char *key = check_key(c, "card");

    SETUP(c, put(PMIX_GLOBAL, key, card_of(c->rank)));
    share(c);
    for (size_t round = 0; round < FENCES; round++) {
        SETUP(c, put_and_commit(numbered_key(c, round), card_of(c->rank)));

        struct call *call = start_fence(c, NULL, flag(c, PMIX_COLLECT_DATA));

        for (int reads = 0; reads < MOST_READS && !call_has_completed(call); reads++)
            EXPECT_GET(c, owner, key, NULL, card_of(owner));
        SETUP(c, call_wait(call));
    }
}

static struct directives *with_qualifier(struct client *c, struct directives *list, uint32_t number)
{
    list = directive(c, list, "qualifier", U32_VALUE(number));
    list->items[list->count - 1].flags = PMIX_INFO_QUALIFIER;
    return list;
}

/* libpmix keeps a value of one key for each set of qualifiers. The second has an entry that is no
 * qualifier before its own. */
static void qualified(struct client *c)
{
    const pmix_rank_t owners[] = {c->rank, client_local_peer(c), client_remote_peer(c)};
    const char *key = check_key(c, "card");

    for (uint32_t i = 0; i < 2; i++) {
        struct directives *list = directive(c, NULL, key, card_of(2 * c->rank + i));

        with_qualifier(c, i ? directive(c, list, "remark", BOOL_VALUE(true)) : list, i);
        SETUP(c, put(PMIX_GLOBAL, PMIX_QUALIFIED_VALUE,
                     VALUE(PMIX_DATA_ARRAY, darray,
                           &(pmix_data_array_t){PMIX_INFO, list->count, list->items})));
    }
    share(c);
    for (uint32_t i = 0; i < 2; i++) {
        for (size_t at = 0; at < COUNT_OF(owners); at++)
            expect_value(c, HERE, i ? "the value put with a remark" : "the qualified value",
                         get(c, owners[at], key, with_qualifier(c, flag(c, PMIX_IMMEDIATE), i)),
                         card_of(2 * owners[at] + i));
    }
}

static const struct client_check behaviour[] = {
    {.name = "global-scope", .req = "KV-01", .run = global_scope},
    {.name = "local-scope",
     .req = "KV-02",
     .run = narrow_scope,
     .needs = NEEDS_PEER,
     .data = &(pmix_scope_t){PMIX_LOCAL}},
    {.name = "remote-scope",
     .req = "KV-03",
     .run = narrow_scope,
     .needs = NEEDS_PEER,
     .data = &(pmix_scope_t){PMIX_REMOTE}},
    {.name = "internal-scope",
     .req = "KV-04",
     .run = narrow_scope,
     .needs = NEEDS_PEER,
     .data = &(pmix_scope_t){PMIX_INTERNAL}},
    {.name = "reserved-key", .req = "KV-06", .run = reserved_key},
    {.name = "put-copies", .req = "KV-07", .run = put_copies},
    {.name = "waits-for-neighbour",
     .req = "KV-09",
     .run = waits_for_neighbour,
     .needs = NEEDS_NEIGHBOUR},
    {.name = "optional", .req = "KV-10", .run = misses_at_once, .data = PMIX_OPTIONAL},
    {.name = "immediate",
     .req = "KV-11",
     .run = misses_at_once,
     .needs = NEEDS_REMOTE,
     .data = PMIX_IMMEDIATE},
    {.name = "store-internal", .req = "KV-14", .run = store_internal, .needs = NEEDS_PEER},
    {.name = "overwrite", .req = "KV-15", .run = overwrite},
    {.name = "outside-scope", .req = "KV-05", .run = outside_scope, .needs = NEEDS_NEIGHBOUR},
    {.name = "data-scope", .req = "KV-17", .run = matching_data_scope, .needs = NEEDS_NEIGHBOUR},
    {.name = "other-data-scope", .req = "KV-17", .run = other_data_scope, .needs = NEEDS_NEIGHBOUR},
    {.name = "needs-commit", .req = "KV-08", .run = needs_commit, .needs = NEEDS_PEER},
    {.name = "timeout",
     .req = "KV-12",
     .run = times_out,
     .needs = NEEDS_NEIGHBOUR,
     .data = &(pmix_rank_t){1}},
    {.name = "undefined-rank", .req = "KV-13", .run = undefined_rank},
    {.name = "undefined-rank-timeout",
     .req = "KV-13",
     .run = times_out,
     .data = &(pmix_rank_t){PMIX_RANK_UNDEF}},
    {.name = "static-value", .req = "KV-16", .run = static_value},
    {.name = "static-value-no-storage", .req = "KV-16", .run = static_value_without_storage},
    {.name = "pointer-value", .req = "KV-16", .run = pointer_value},
};

/* The large values come last, because every later fence would carry them again. */
static const struct client_check made_at_run_time[] = {
    {.name = "qualified", .req = "KV-18", .run = qualified, .needs = NEEDS_OUR_HOST},
    {.name = "read-during-fences", .req = "KV-01", .run = read_during_fences},
    {.name = "growing", .req = "KV-01", .run = growing},
    {.name = "pointer", .req = "KV-04", .run = pointer},
    {.name = "cpuset", .req = "KV-01", .run = cpuset},
    {.name = "topology", .req = "KV-01", .run = topology},
    {.name = "compressed-bytes", .req = "KV-01", .run = compressed_bytes},
    {.name = "bytes-sizes",
     .req = "KV-01",
     .run = sized,
     .data = &(struct sizes){RANDOM_BYTES, PMIX_GLOBAL, {0, 1, 255, 4095, 4096, 4097, 65536, MIB}}},
    {.name = "string-sizes",
     .req = "KV-01",
     .run = sized,
     .data = &(struct sizes){RANDOM_TEXT, PMIX_GLOBAL, {0, 1, 255, 4095, 4096, 4097, 65536, MIB}}},
    {.name = "string-compressible",
     .req = "KV-01",
     .run = sized,
     .data = &(struct sizes){ONE_LETTER, PMIX_GLOBAL, {16384, MIB}}},
    {.name = "string-16mib",
     .req = "KV-01",
     .run = sized,
     .data = &(struct sizes){ONE_LETTER, PMIX_GLOBAL, {(size_t)16 * MIB}}},
    {.name = "bytes-16mib-local",
     .req = "KV-02",
     .run = sized,
     .data = &(struct sizes){RANDOM_BYTES, PMIX_LOCAL, {(size_t)16 * MIB}}},
    {.name = "bytes-16mib",
     .req = "KV-01",
     .run = sized,
     .data = &(struct sizes){RANDOM_BYTES, PMIX_GLOBAL, {(size_t)16 * MIB}}},
};

int main(int argc, char **argv)
{
    const size_t count = COUNT_OF(behaviour) + kv_sample_count + COUNT_OF(made_at_run_time);
    struct client_check *checks = xcalloc(count, sizeof(*checks));
    struct client_check *next = mempcpy(checks, behaviour, sizeof(behaviour));

    for (size_t i = 0; i < kv_sample_count; i++)
        *next++ = (struct client_check){
            .name = kv_samples[i].name, .req = "KV-01", .run = round_trip, .data = &kv_samples[i]};
    memcpy(next, made_at_run_time, sizeof(made_at_run_time));

    const int code = client_main(argc, argv, "kv", checks, count);

    free(checks);
    return code;
}
