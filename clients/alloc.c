/* PMIx_Allocation_request, PMIx_Session_control and PMIx_Resource_block, against the inventory of
 * wire/alloc.h. Each check gives back what it takes. */
#include "wire/alloc.h"

#include "calls/tracker.h"
#include "lib/allocation.h"
#include "lib/expect.h"
#include "lib/host.h"
#include "lib/newer.h"
#include "lib/own_stack.h"
#include "lib/own_upcall.h"
#include "lib/reply.h"
#include "lib/user_signal.h"
#include "util/number.h"
#include "util/skip_cause.h"
#include "wire/record.h"

#include <signal.h>

enum { HOUR = 3600 };

typedef pmix_status_t session_control_fn(uint32_t, const pmix_info_t[], size_t, pmix_info_cbfunc_t,
                                         void *);
typedef pmix_status_t resource_block_fn(uint8_t, const char *, const struct resource_unit[], size_t,
                                        const pmix_info_t[], size_t);
typedef pmix_status_t resource_block_nb_fn(uint8_t, const char *, const struct resource_unit[],
                                           size_t, const pmix_info_t[], size_t, pmix_op_cbfunc_t,
                                           void *);

/* The last rank makes the requests, since it is the furthest from node 0. */
static bool is_asker(const struct client *c)
{
    return c->rank == c->size - 1;
}

static struct reply allocate(struct client *c, const struct directives *demand)
{
    return request_allocation(c, PMIX_ALLOC_NEW, demand);
}

static struct reply release(struct client *c, struct reply granted)
{
    return request_allocation(c, PMIX_ALLOC_RELEASE, allocation_of(c, NULL, granted));
}

static struct directives *hours(struct client *c, struct directives *list, uint32_t count)
{
    return directive(c, list, PMIX_ALLOC_TIME, U32_VALUE(count * HOUR));
}

#define EXPECT_NODES(c, call, count) expect_nodes(c, HERE, #call, call, count)

static struct reply expect_nodes(struct client *c, struct place place, const char *what,
                                 struct reply reply, uint64_t count)
{
    expect_status(c, place, what, reply.status, PMIX_SUCCESS);
    expect_value(c, place, "the nodes that the allocation holds",
                 reading_of(c, reply.results, PMIX_ALLOC_NUM_NODES), U64_VALUE(count));
    return reply;
}

static void expect_all_free(struct client *c)
{
    SETUP(c, release(c, EXPECT_NODES(c, allocate(c, node_count(c, NULL, SPARE_NODES)), SPARE_NODES))
                 .status);
}

static void arguments(struct client *c)
{
    static const pmix_alloc_directive_t operations[] = {PMIX_ALLOC_NEW, PMIX_ALLOC_EXTEND,
                                                        PMIX_ALLOC_RELEASE, PMIX_ALLOC_REAQUIRE,
                                                        PMIX_ALLOC_EXTERNAL + 1};

    /* The host grants none of these. */
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        EXPECT_ERROR(
            c, request_allocation(c, operations[i], hours(c, node_count(c, NULL, 99), 1)).status);
        EXPECT_CONTAINS(
            c, "the upcall's arguments", own_upcall(c, "allocate"),
            client_text(c, "operation=%u " PMIX_ALLOC_NUM_NODES "=99 " PMIX_ALLOC_TIME "=%d",
                        operations[i], HOUR));
    }
}

static void user_ids(struct client *c)
{
    allocate(c, node_count(c, NULL, SPARE_NODES + 1));
    expect_user_ids(c, "allocate");
}

static void grants_nodes(struct client *c)
{
    if (!is_asker(c))
        return;

    const struct reply first = EXPECT_NODES(c, allocate(c, node_count(c, NULL, 2)), 2);
    const struct reply second = EXPECT_NODES(c, allocate(c, node_count(c, NULL, 1)), 1);

    EXPECT_ATTR(c, first.results, PMIX_ALLOC_NODE_LIST, STRING_VALUE("spare0,spare1"));
    EXPECT_ATTR(c, second.results, PMIX_ALLOC_NODE_LIST, STRING_VALUE("spare2"));
    EXPECT_NODES(c, release(c, first), 0);
    EXPECT_NODES(c, release(c, second), 0);
    EXPECT_STATUS(c, release(c, first).status, PMIX_ERR_NOT_FOUND);
}

static void required_attributes(struct client *c)
{
    if (!is_asker(c))
        return;

    struct directives *demand = required(node_count(c, NULL, 1));

    required(directive(c, demand, PMIX_ALLOC_NUM_CPUS, U64_VALUE(SPARE_CPUS + 1)));
    required(directive(c, demand, PMIX_ALLOC_REQ_ID, STRING_VALUE("my request")));

    const struct reply granted = EXPECT_NODES(c, allocate(c, required(hours(c, demand, 1))), 2);

    EXPECT_ATTR(c, granted.results, PMIX_ALLOC_NUM_CPUS, U64_VALUE(UINT64_C(2) * SPARE_CPUS));
    EXPECT_ATTR(c, granted.results, PMIX_ALLOC_REQ_ID, STRING_VALUE("my request"));
    EXPECT_ATTR(c, granted.results, PMIX_ALLOC_TIME, U32_VALUE(HOUR));
    SETUP(c, release(c, granted).status);
    EXPECT_STATUS(c, allocate(c, unknown_requirement(c, demand)).status, PMIX_ERR_NOT_SUPPORTED);
}

static void shared_by_nodes(struct client *c)
{
    struct reply all = {0};

    if (c->rank == 0)
        all = EXPECT_NODES(c, allocate(c, node_count(c, NULL, SPARE_NODES)), SPARE_NODES);
    barrier(c);
    EXPECT_STATUS(c, allocate(c, node_count(c, NULL, 1)).status, PMIX_ERR_OUT_OF_RESOURCE);
    barrier(c);
    if (c->rank == 0)
        SETUP(c, release(c, all).status);
    barrier(c);
    if (is_asker(c))
        expect_all_free(c);
}

static void lends_and_reacquires(struct client *c)
{
    if (!is_asker(c))
        return;

    const struct reply granted = allocate(c, node_count(c, NULL, 1));
    const struct directives *two = node_count(c, allocation_of(c, NULL, granted), 2);

    EXPECT_NODES(c, request_allocation(c, PMIX_ALLOC_EXTEND, two), 3);
    EXPECT_NODES(c, request_allocation(c, PMIX_ALLOC_RELEASE, two), 1);
    EXPECT_NODES(c, request_allocation(c, PMIX_ALLOC_REAQUIRE, two), 3);
    EXPECT_STATUS(c, request_allocation(c, PMIX_ALLOC_REAQUIRE, two).status, PMIX_ERR_BAD_PARAM);
    SETUP(c, release(c, granted).status);
}

static void time_limit(struct client *c)
{
    if (!is_asker(c))
        return;

    const struct reply granted = allocate(c, hours(c, node_count(c, NULL, SPARE_NODES), 1));
    const struct reply extended =
        request_allocation(c, PMIX_ALLOC_EXTEND, hours(c, allocation_of(c, NULL, granted), 1));

    EXPECT_ATTR(c, extended.results, PMIX_ALLOC_TIME, U32_VALUE(2 * HOUR));
    host_advance_clock(HOUR);
    EXPECT_STATUS(c, allocate(c, node_count(c, NULL, 1)).status, PMIX_ERR_OUT_OF_RESOURCE);
    host_advance_clock(HOUR);
    expect_all_free(c);
}

/* Blocks if there is no `call` to complete. */
static pmix_status_t request_session_control(struct client *c, uint32_t session,
                                             const struct directives *directives, struct call *call)
{
    session_control_fn *function = (session_control_fn *)newer_function(c, "PMIx_Session_control");
    const struct visit visit = tracker_enter(API_Session_control);
    const pmix_status_t status = function(session, items_of(directives), count_of(directives),
                                          call ? call_on_results : NULL, call);

    tracker_leave(visit, status == PMIX_SUCCESS);
    return status;
}

static struct reply control_session(struct client *c, uint32_t session,
                                    const struct directives *directives)
{
    struct call *call = call_create(c);

    return reply_of_call(call_started(call, request_session_control(c, session, directives, call)));
}

static uint32_t own_session(struct client *c)
{
    const char *text = getenv(ENV_SESSION);
    uint32_t id = 0;

    need_our_host(c, "the id of its session");
    SETUP(c, text && parse_u32(text, UINT32_MAX, &id) ? PMIX_SUCCESS : PMIX_ERR_NOT_FOUND);
    return id;
}

/* Neither PMIx_Session_control nor PMIx_Resource_block is in the Standard, and a library may
 * declare one without passing it to the host. */
static void skip_unless_served(struct client *c, pmix_status_t status, const char *callback)
{
    if (status == PMIX_ERR_NOT_SUPPORTED && getenv(ENV_UNKNOWN_LAYOUT))
        check_skip(c, client_text(c, UNKNOWN_SLOT_REASON, callback));
    if (status == PMIX_ERR_NOT_SUPPORTED && !*own_upcall(c, callback))
        check_skip(c, client_text(c, "the library does not pass %s on to the host", callback));
}

static void need_session_control(struct client *c)
{
    skip_unless_served(c, control_session(c, own_session(c) + 1, NULL).status, "session_control");
}

static void session_life(struct client *c)
{
    const uint32_t id = own_session(c) + 1;
    const struct directives *start = node_count(c, flag(c, PMIX_SESSION_INSTANTIATE), 2);

    need_session_control(c);
    barrier(c);
    if (!is_asker(c))
        return;
    EXPECT_NODES(c, control_session(c, id, start), 2);
    EXPECT_CONTAINS(c, "the upcall's arguments", own_upcall(c, "session_control"),
                    client_text(c, "session=%u " PMIX_SESSION_INSTANTIATE "=true", id));
    EXPECT_STATUS(c, control_session(c, id, start).status, PMIX_ERR_EXISTS);
    EXPECT_NODES(c, control_session(c, id, node_count(c, flag(c, PMIX_SESSION_EXTEND), 1)), 3);
    EXPECT_NODES(c, control_session(c, id, flag(c, PMIX_SESSION_TERMINATE)), 0);
    EXPECT_STATUS(c, control_session(c, id, flag(c, PMIX_SESSION_TERMINATE)).status,
                  PMIX_ERR_NOT_FOUND);
    expect_all_free(c);
}

/* Uses the blocking form of PMIx_Session_control, which is the call without a callback. */
static void session_signal(struct client *c)
{
    const struct directives *send = directive(c, NULL, PMIX_SESSION_SIGNAL, INT_VALUE(SIGUSR1));

    need_session_control(c);
    catch_user_signal(c);
    if (is_asker(c)) {
        const pmix_status_t status = request_session_control(c, own_session(c), send, NULL);

        EXPECT_STATUS(c, status == PMIX_OPERATION_SUCCEEDED ? PMIX_SUCCESS : status, PMIX_SUCCESS);
    }
    expect_user_signal(c, true);
}

struct block_change {
    resource_block_fn *function;
    uint8_t operation;
    const char *name;
    const struct resource_unit *units;
    size_t count;
    pmix_status_t status;
};

static void await_block_change(void *context)
{
    struct block_change *change = context;
    const struct visit visit = tracker_enter(API_Resource_block);

    change->status =
        change->function(change->operation, change->name, change->units, change->count, NULL, 0);
    tracker_leave(visit, change->status == PMIX_SUCCESS);
}

static pmix_status_t change_block_blocking(struct client *c, struct block_change change)
{
    change.function = (resource_block_fn *)newer_function(c, "PMIx_Resource_block");

    const struct used_stack stack = call_on_own_stack(c, await_block_change, &change);

    if (on_our_host()) {
        /* The wait for the host lets the library's thread finish. */
        own_upcall(c, "resource_block");
        EXPECT_TRUE(
            c, "the library leaves the stack of PMIx_Resource_block alone once that has returned",
            stack_is_untouched(stack));
    }
    return change.status;
}

static pmix_status_t change_block(struct client *c, uint8_t operation,
                                  const struct resource_unit units[], size_t count)
{
    const char *name = c->check->name;

    if (!is_non_blocking(c))
        return change_block_blocking(
            c, (struct block_change){
                   .operation = operation, .name = name, .units = units, .count = count});

    resource_block_nb_fn *start =
        (resource_block_nb_fn *)newer_function(c, "PMIx_Resource_block_nb");
    struct call *call = call_create(c);
    const struct visit visit = tracker_enter(API_Resource_block_nb);
    const pmix_status_t status =
        start(operation, name, units, count, NULL, 0, call_on_status, call);

    tracker_leave(visit, status == PMIX_SUCCESS);
    return call_wait(call_started(call, status));
}

static struct reply allocate_two_blocks(struct client *c)
{
    struct directives *demand =
        directive(c, NULL, PMIX_ALLOC_RES_BLOCK, STRING_VALUE(c->check->name));
    const struct reply reply =
        allocate(c, directive(c, demand, PMIX_ALLOC_NUM_BLOCKS, U64_VALUE(2)));

    if (reply.status == PMIX_SUCCESS)
        SETUP(c, release(c, reply).status);
    return reply;
}

static void need_resource_block(struct client *c)
{
    skip_unless_served(c, change_block(c, PMIX_RESOURCE_BLOCK_DELETE, NULL, 0), "resource_block");
    barrier(c);
}

static void block_names(struct client *c)
{
    need_resource_block(c);
    if (!is_asker(c))
        return;
    EXPECT_STATUS(c, change_block(c, PMIX_RESOURCE_BLOCK_DEFINE, NULL, 0), PMIX_SUCCESS);
    EXPECT_CONTAINS(c, "the upcall's arguments", own_upcall(c, "resource_block"),
                    client_text(c, "operation=1 block=\"%s\" units=[]", c->check->name));
    EXPECT_STATUS(c, change_block(c, PMIX_RESOURCE_BLOCK_DEFINE, NULL, 0), PMIX_ERR_EXISTS);
    EXPECT_STATUS(c, change_block(c, PMIX_RESOURCE_BLOCK_DELETE, NULL, 0), PMIX_SUCCESS);
    EXPECT_STATUS(c, allocate_two_blocks(c).status, PMIX_ERR_NOT_FOUND);
}

static void block_units(struct client *c)
{
    static const struct resource_unit units[] = {{PMIX_DEVTYPE_GPU, 3}, {PMIX_DEVTYPE_NETWORK, 1}};

    need_resource_block(c);
    if (!is_asker(c))
        return;
    EXPECT_STATUS(c, change_block(c, PMIX_RESOURCE_BLOCK_DEFINE, units, 2), PMIX_SUCCESS);
    EXPECT_CONTAINS(c, "the upcall's arguments", own_upcall(c, "resource_block"),
                    "units=[{type=2 count=3},{type=4 count=1}]");
    EXPECT_NODES(c, allocate_two_blocks(c), 2 * 3 / SPARE_GPUS);
    EXPECT_STATUS(c, change_block(c, PMIX_RESOURCE_BLOCK_EXTEND, &units[1], 1), PMIX_SUCCESS);
    EXPECT_NODES(c, allocate_two_blocks(c), 2 * 2 / SPARE_NICS);
    EXPECT_STATUS(c, change_block(c, PMIX_RESOURCE_BLOCK_REMOVE, units, 2), PMIX_SUCCESS);
    EXPECT_NODES(c, allocate_two_blocks(c), 2 / SPARE_NICS);
}

static const struct client_check checks[] = {
    {.name = "arguments", .req = "ALLOC-01", .run = arguments},
    {.name = "arguments-nb", .req = "ALLOC-01", .run = arguments, .data = &non_blocking},
    {.name = "user-ids", .req = "ALLOC-01", .run = user_ids},
    {.name = "grants-nodes", .req = "ALLOC-02", .run = grants_nodes},
    {.name = "grants-nodes-nb", .req = "ALLOC-02", .run = grants_nodes, .data = &non_blocking},
    {.name = "required-attributes", .req = "ALLOC-03", .run = required_attributes},
    {.name = "shared-by-nodes", .req = "ALLOC-02", .run = shared_by_nodes},
    {.name = "lends-and-reacquires", .req = "ALLOC-02", .run = lends_and_reacquires},
    {.name = "time-limit", .req = "ALLOC-03", .run = time_limit},
    {.name = "session-life", .req = "", .run = session_life},
    {.name = "session-signal", .req = "", .run = session_signal},
    {.name = "block-names", .req = "", .run = block_names},
    {.name = "block-names-nb", .req = "", .run = block_names, .data = &non_blocking},
    {.name = "block-units", .req = "", .run = block_units, .data = &non_blocking},
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "alloc", checks, COUNT_OF(checks));
}
