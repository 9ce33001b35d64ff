#include "publish_reach.h"

#include "lib/children.h"
#include "lib/host.h"
#include "lib/inbox.h"
#include "publish_calls.h"

#include <unistd.h>

static const pmix_value_t first = {.type = PMIX_STRING, .data.string = "first"};
static const pmix_value_t second = {.type = PMIX_STRING, .data.string = "second"};

static struct directives *range(struct client *c, pmix_data_range_t which)
{
    return in_range(c, NULL, which);
}

/* Ranges */

static void several_ranges(struct client *c)
{
    const char *key = check_key(c, client_text(c, "%u", c->rank));

    SETUP(c, publish(c, key, first, range(c, PMIX_RANGE_NAMESPACE)));
    EXPECT_STATUS(c, publish(c, key, second, range(c, PMIX_RANGE_SESSION)), PMIX_SUCCESS);
    EXPECT_STATUS(c, unpublish(KEYS(key), range(c, PMIX_RANGE_NAMESPACE)), PMIX_SUCCESS);
    EXPECT_LOOKUP(c, key, NULL, second);
    SETUP(c, publish(c, key, first, range(c, PMIX_RANGE_NAMESPACE)));
    EXPECT_STATUS(c, unpublish(KEYS(key), NULL), PMIX_SUCCESS);
    EXPECT_LOOKUP(c, key, NULL, first);
}

static void process_range(struct client *c)
{
    const char *key = check_key(c, "key");

    if (c->rank == 0)
        SETUP(c, publish(c, key, first, range(c, PMIX_RANGE_PROC_LOCAL)));
    barrier(c);
    if (c->rank == 0)
        EXPECT_LOOKUP(c, key, NULL, first);
    else
        EXPECT_MISS(c, key, NULL);
}

static void node_range(struct client *c)
{
    const char *local = check_key(c, "local");
    const char *wide = check_key(c, "wide");

    if (c->rank == 0) {
        SETUP(c, publish(c, local, first, range(c, PMIX_RANGE_LOCAL)));
        SETUP(c, publish(c, wide, second, NULL));
    }
    barrier(c);
    if (client_is_local(c, 0)) {
        EXPECT_LOOKUP(c, local, NULL, first);
        EXPECT_LOOKUP(c, wide, range(c, PMIX_RANGE_LOCAL), second);
    } else {
        EXPECT_MISS(c, local, NULL);
        EXPECT_MISS(c, wide, range(c, PMIX_RANGE_LOCAL));
    }
}

static void namespace_range(struct client *c)
{
    const char *key = check_key(c, "private");

    if (c->rank == 0) {
        SETUP(c, publish(c, key, first, range(c, PMIX_RANGE_NAMESPACE)));
        SETUP(c, publish(c, check_key(c, "shared"), second, NULL));
        spawn_children(c, 1, "", NULL);
    }
    meet(c, "published", c->size + 1);
    EXPECT_LOOKUP(c, key, NULL, first);
    meet(c, "read", c->size + 1);
}

static void namespace_range_child(struct client *c)
{
    const char *key = check_key(c, "private");

    EXPECT_LOOKUP(c, check_key(c, "shared"), NULL, second);
    EXPECT_MISS(c, key, NULL);
    /* Each namespace is a range of its own. */
    EXPECT_STATUS(c, publish(c, key, second, range(c, PMIX_RANGE_NAMESPACE)), PMIX_SUCCESS);
    meet(c, "published", c->placement.size + 1);
    EXPECT_LOOKUP(c, key, NULL, second);
    meet(c, "read", c->placement.size + 1);
}

static void lookup_range(struct client *c)
{
    const char *key = check_key(c, "key");

    if (c->rank != 0)
        return;
    spawn_children(c, 1, "", NULL);
    meet(c, "published", 2);
    EXPECT_MISS(c, key, range(c, PMIX_RANGE_NAMESPACE));
    EXPECT_LOOKUP(c, key, range(c, PMIX_RANGE_GLOBAL), first);
    meet(c, "read", 2);
}

static void publish_globally(struct client *c)
{
    SETUP(c, publish(c, check_key(c, "key"), first, range(c, PMIX_RANGE_GLOBAL)));
    meet(c, "published", 2);
    meet(c, "read", 2);
}

static void default_range(struct client *c)
{
    const char *key = check_key(c, "key");

    if (c->rank != 0)
        return;
    SETUP(c, publish(c, key, first, NULL));
    spawn_children(c, 1, "", NULL);
    meet(c, "read", 2);
    EXPECT_STATUS(c, unpublish(KEYS(key), range(c, PMIX_RANGE_SESSION)), PMIX_SUCCESS);
    EXPECT_MISS(c, key, NULL);
}

static void default_range_child(struct client *c)
{
    const char *key = check_key(c, "key");

    EXPECT_LOOKUP(c, key, NULL, first);
    EXPECT_LOOKUP(c, key, range(c, PMIX_RANGE_SESSION), first);
    EXPECT_STATUS(c, publish(c, key, second, range(c, PMIX_RANGE_SESSION)), PMIX_ERR_DUPLICATE_KEY);
    meet(c, "read", 2);
}

/* Persistence */

static void first_read(struct client *c)
{
    const char *key = check_key(c, "key");

    if (c->rank == 0)
        SETUP(c, publish(c, key, first, lasting(c, NULL, PMIX_PERSIST_FIRST_READ)));
    barrier(c);
    if (c->rank == c->size - 1)
        EXPECT_LOOKUP(c, key, NULL, first);
    barrier(c);
    EXPECT_MISS(c, key, NULL);
}

static const struct {
    const char *name;
    pmix_persistence_t policy;
} lifetimes[] = {{"process", PMIX_PERSIST_PROC},
                 {"application", PMIX_PERSIST_APP},
                 {"session", PMIX_PERSIST_SESSION},
                 {"indefinite", PMIX_PERSIST_INDEF}};

static void expect_expired(struct client *c, size_t count)
{
    for (size_t i = 0; i < COUNT_OF(lifetimes); i++) {
        if (i < count)
            EXPECT_MISS(c, check_key(c, lifetimes[i].name), NULL);
        else
            EXPECT_LOOKUP(c, check_key(c, lifetimes[i].name), NULL, first);
    }
}

/* Ranks 0 and 1 of the child job are one application, and rank 2 is another. They end in turn. */
static void persistence(struct client *c)
{
    static const size_t expired_after[] = {1, 2, 2};

    if (c->rank != 0)
        return;

    struct inbox *endings = listen_for(c, PMIX_EVENT_PROC_TERMINATED, NULL);
    const pmix_app_t apps[] = {*child_app(c, 2, ""), *child_app(c, 1, "")};
    const struct spawned job =
        spawn_apps(c, apps, COUNT_OF(apps), flag(c, PMIX_NOTIFY_PROC_TERMINATION));

    SETUP(c, job.status);
    meet(c, "published", 2);
    expect_expired(c, 0);
    for (uint32_t rank = 0; rank < COUNT_OF(expired_after); rank++) {
        meet(c, client_text(c, "end %u", rank), 2);
        inbox_take(endings, job.nspace);
        expect_expired(c, expired_after[rank]);
    }
}

static void persistence_child(struct client *c)
{
    for (size_t i = 0; c->rank == 0 && i < COUNT_OF(lifetimes); i++)
        SETUP(c, publish(c, check_key(c, lifetimes[i].name), first,
                         lasting(c, NULL, lifetimes[i].policy)));
    if (c->rank == 0)
        meet(c, "published", 2);
    meet(c, client_text(c, "end %u", c->rank), 2);
}

/* The lookup of a process that has gone must not use up data that can be read once. */
static void reader_leaves(struct client *c)
{
    const char *key = check_key(c, "key");

    if (c->rank != 0)
        return;

    struct inbox *endings = listen_for(c, PMIX_EVENT_JOB_END, NULL);

    inbox_take(endings, spawn_children(c, 1, "", flag(c, PMIX_NOTIFY_COMPLETION)));
    SETUP(c, publish(c, key, first, lasting(c, NULL, PMIX_PERSIST_FIRST_READ)));
    EXPECT_LOOKUP(c, key, NULL, first);
}

static void leave_while_waiting(struct client *c)
{
    start_lookup(c, KEYS(check_key(c, "key")), waiting_for(c, NULL, 0));
    host_upcalls(c, (struct upcall_query){"lookup", c->node, NULL, 1});
}

/* Permissions */

static pmix_status_t publish_for(struct client *c, const char *key, const char *list, uint32_t id)
{
    pmix_data_array_t ids = {PMIX_UINT32, 1, &id};
    pmix_data_array_t permissions = {
        PMIX_INFO, 1, directive(c, NULL, list, VALUE(PMIX_DATA_ARRAY, darray, &ids))->items};

    return publish(c, key, first,
                   required(directive(c, NULL, PMIX_ACCESS_PERMISSIONS,
                                      VALUE(PMIX_DATA_ARRAY, darray, &permissions))));
}

static void permissions(struct client *c)
{
    const char *list = c->check->data;
    const uint32_t own = strcmp(list, PMIX_ACCESS_USERIDS) == 0 ? geteuid() : getegid();
    const char *open = check_key(c, "open");
    const char *barred = check_key(c, "barred");

    if (c->rank == 0) {
        SETUP(c, publish_for(c, open, list, own));
        SETUP(c, publish_for(c, barred, list, own + 1));
    }
    barrier(c);
    if (c->rank == 0)
        return;
    EXPECT_LOOKUP(c, open, NULL, first);
    EXPECT_STATUS(c, lookup(c, barred, NULL).status, PMIX_ERR_NO_PERMISSIONS);
}

const struct client_check reach_checks[] = {
    {.name = "several-ranges", .req = "PUB-09 PUB-16 PUB-17", .run = several_ranges},
    {.name = "process-range", .req = "PUB-14", .run = process_range, .needs = NEEDS_PEER},
    {.name = "node-range", .req = "PUB-14 PUB-15", .run = node_range, .needs = NEEDS_REMOTE},
    {.name = "namespace-range",
     .req = "PUB-01 PUB-13",
     .run = namespace_range,
     .child = namespace_range_child},
    {.name = "lookup-range", .req = "PUB-15", .run = lookup_range, .child = publish_globally},
    {.name = "default-range", .req = "PUB-16", .run = default_range, .child = default_range_child},
    {.name = "first-read", .req = "PUB-18", .run = first_read},
    {.name = "persistence", .req = "PUB-19 PUB-20", .run = persistence, .child = persistence_child},
    {.name = "reader-leaves", .req = "PUB-18", .run = reader_leaves, .child = leave_while_waiting},
    {.name = "user-permissions",
     .req = "PUB-21",
     .run = permissions,
     .data = PMIX_ACCESS_USERIDS,
     .needs = NEEDS_PEER},
    {.name = "group-permissions",
     .req = "PUB-21",
     .run = permissions,
     .data = PMIX_ACCESS_GRPIDS,
     .needs = NEEDS_PEER},
};

const size_t reach_check_count = COUNT_OF(reach_checks);
