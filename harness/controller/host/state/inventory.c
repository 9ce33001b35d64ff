#include "host/state/inventory.h"

#include "util/alloc.h"
#include "util/number.h"
#include "util/queue.h"
#include "util/text.h"
#include "wire/alloc.h"

#include <stdlib.h>
#include <string.h>

/* Small enough that no product of two amounts overflows. */
enum { LARGEST_AMOUNT = INT32_MAX };

struct allocation {
    TAILQ_ENTRY(allocation) link;
    char *id;
    int64_t session;
    int64_t start;
    int64_t seconds; /* 0 for no limit */
    int64_t lent;
};

struct devices {
    int64_t gpus;
    int64_t nics;
};

struct block {
    TAILQ_ENTRY(block) link;
    char *name;
    struct devices devices;
};

struct inventory {
    TAILQ_HEAD(, allocation) allocations; /* the run's own first */
    TAILQ_HEAD(, block) blocks;
    const struct allocation *holders[SPARE_NODES];
    uint32_t next_id;
    int64_t now;
};

struct demand {
    int64_t nodes;
    int64_t seconds;
};

static struct allocation *add_allocation(struct inventory *inventory, int64_t session)
{
    struct allocation *allocation = xcalloc(1, sizeof(*allocation));

    allocation->id = xasprintf("alloc%u", inventory->next_id++);
    allocation->session = session;
    allocation->start = inventory->now;
    TAILQ_INSERT_TAIL(&inventory->allocations, allocation, link);
    return allocation;
}

/* A NULL holder counts the free nodes. */
static uint32_t count_held(const struct inventory *inventory, const struct allocation *holder)
{
    uint32_t count = 0;

    for (uint32_t node = 0; node < SPARE_NODES; node++)
        count += inventory->holders[node] == holder;
    return count;
}

/* The lowest nodes are taken first, and the highest are given up first. */
static void transfer(struct inventory *inventory, const struct allocation *from,
                     const struct allocation *to, int64_t count)
{
    for (uint32_t i = 0; count && i < SPARE_NODES; i++) {
        const uint32_t node = to ? i : SPARE_NODES - 1 - i;

        if (inventory->holders[node] == from) {
            inventory->holders[node] = to;
            count--;
        }
    }
}

static void end_allocation(struct inventory *inventory, struct allocation *allocation)
{
    transfer(inventory, allocation, NULL, SPARE_NODES);
    TAILQ_REMOVE(&inventory->allocations, allocation, link);
    free(allocation->id);
    free(allocation);
}

static void delete_block(struct inventory *inventory, struct block *block)
{
    TAILQ_REMOVE(&inventory->blocks, block, link);
    free(block->name);
    free(block);
}

struct inventory *inventory_create(void)
{
    struct inventory *inventory = xcalloc(1, sizeof(*inventory));

    TAILQ_INIT(&inventory->allocations);
    TAILQ_INIT(&inventory->blocks);
    add_allocation(inventory, NO_SESSION);
    return inventory;
}

void inventory_destroy(struct inventory *inventory)
{
    struct allocation *allocation;
    struct allocation *next_allocation;
    struct block *block;
    struct block *next_block;

    TAILQ_FOREACH_SAFE(allocation, &inventory->allocations, link, next_allocation)
        end_allocation(inventory, allocation);
    TAILQ_FOREACH_SAFE(block, &inventory->blocks, link, next_block)
        delete_block(inventory, block);
    free(inventory);
}

void inventory_set_time(struct inventory *inventory, int64_t now)
{
    struct allocation *allocation;
    struct allocation *next;

    inventory->now = now;
    TAILQ_FOREACH_SAFE(allocation, &inventory->allocations, link, next) {
        if (allocation->seconds &&
            now - allocation->start >= allocation->seconds * MICROS_PER_SECOND)
            end_allocation(inventory, allocation);
    }
}

uint32_t inventory_nodes_in_use(const struct inventory *inventory)
{
    return SPARE_NODES - count_held(inventory, NULL);
}

struct allocation *inventory_own(const struct inventory *inventory)
{
    return TAILQ_FIRST(&inventory->allocations);
}

struct allocation *inventory_find(const struct inventory *inventory, const char *id)
{
    struct allocation *allocation;

    TAILQ_FOREACH(allocation, &inventory->allocations, link) {
        if (id && strcmp(allocation->id, id) == 0)
            break;
    }
    return allocation;
}

struct allocation *inventory_find_session(const struct inventory *inventory, int64_t session)
{
    struct allocation *allocation;

    TAILQ_FOREACH(allocation, &inventory->allocations, link) {
        if (session != NO_SESSION && allocation->session == session)
            break;
    }
    return allocation;
}

static struct block *find_block(const struct inventory *inventory, const char *name)
{
    struct block *block;

    TAILQ_FOREACH(block, &inventory->blocks, link) {
        if (name && strcmp(block->name, name) == 0)
            break;
    }
    return block;
}

/* Leaves `amount` as it is if the key is missing. */
static bool read_amount(const struct attrs *attrs, const char *key, int64_t *amount)
{
    if (attrs_find(attrs, key))
        *amount = attrs_number(attrs, key, -1);
    return *amount >= 0 && *amount <= LARGEST_AMOUNT;
}

static void cover(struct demand *demand, int64_t amount, int64_t per_node)
{
    const int64_t nodes = (amount + per_node - 1) / per_node;

    if (nodes > demand->nodes)
        demand->nodes = nodes;
}

static int32_t read_demand(const struct inventory *inventory, const struct attrs *attrs,
                           struct demand *demand)
{
    const struct block *block = find_block(inventory, attrs_string(attrs, PMIX_ALLOC_RES_BLOCK));
    int64_t cpus = 0;
    int64_t blocks = 1;

    *demand = (struct demand){0};
    if (!read_amount(attrs, PMIX_ALLOC_NUM_NODES, &demand->nodes) ||
        !read_amount(attrs, PMIX_ALLOC_NUM_CPUS, &cpus) ||
        !read_amount(attrs, PMIX_ALLOC_NUM_BLOCKS, &blocks) ||
        !read_amount(attrs, PMIX_ALLOC_TIME, &demand->seconds))
        return PMIX_ERR_BAD_PARAM;
    cover(demand, cpus, SPARE_CPUS);
    if (!block)
        return attrs_find(attrs, PMIX_ALLOC_RES_BLOCK) ? PMIX_ERR_NOT_FOUND : PMIX_SUCCESS;
    cover(demand, blocks * block->devices.gpus, SPARE_GPUS);
    cover(demand, blocks * block->devices.nics, SPARE_NICS);
    return PMIX_SUCCESS;
}

static int32_t describe(const struct inventory *inventory, const struct allocation *allocation,
                        struct attrs *results)
{
    const int64_t nodes = count_held(inventory, allocation);
    struct text names = {0};

    for (uint32_t node = 0; node < SPARE_NODES; node++) {
        if (inventory->holders[node] == allocation) {
            text_separate(&names, ",");
            text_printf(&names, SPARE_NAME_FORMAT, node);
        }
    }
    attrs_add_string(results, PMIX_ALLOC_ID, allocation->id);
    attrs_add_number(results, PMIX_ALLOC_NUM_NODES, PMIX_UINT64, nodes);
    attrs_add_number(results, PMIX_ALLOC_NUM_CPUS, PMIX_UINT64, nodes * SPARE_CPUS);
    if (nodes)
        attrs_add_string(results, PMIX_ALLOC_NODE_LIST, text_string(&names));
    if (allocation->seconds)
        attrs_add_number(results, PMIX_ALLOC_TIME, PMIX_UINT32, allocation->seconds);
    text_free(&names);
    return PMIX_SUCCESS;
}

int32_t inventory_allocate(struct inventory *inventory, int64_t session, const struct attrs *demand,
                           struct attrs *results)
{
    struct demand wanted;
    const int32_t status = read_demand(inventory, demand, &wanted);

    if (status != PMIX_SUCCESS)
        return status;
    if (inventory_find_session(inventory, session))
        return PMIX_ERR_EXISTS;
    if (!wanted.nodes)
        return PMIX_ERR_BAD_PARAM;
    if (wanted.nodes > count_held(inventory, NULL))
        return PMIX_ERR_OUT_OF_RESOURCE;

    struct allocation *allocation = add_allocation(inventory, session);

    allocation->seconds = wanted.seconds;
    transfer(inventory, NULL, allocation, wanted.nodes);
    return describe(inventory, allocation, results);
}

int32_t inventory_extend(struct inventory *inventory, struct allocation *allocation,
                         const struct attrs *demand, struct attrs *results)
{
    struct demand wanted;
    const int32_t status = read_demand(inventory, demand, &wanted);

    if (status != PMIX_SUCCESS)
        return status;
    if ((!wanted.nodes && !wanted.seconds) || allocation->seconds + wanted.seconds > LARGEST_AMOUNT)
        return PMIX_ERR_BAD_PARAM;
    if (wanted.nodes > count_held(inventory, NULL))
        return PMIX_ERR_OUT_OF_RESOURCE;
    if (allocation->seconds)
        allocation->seconds += wanted.seconds;
    transfer(inventory, NULL, allocation, wanted.nodes);
    return describe(inventory, allocation, results);
}

int32_t inventory_release(struct inventory *inventory, struct allocation *allocation,
                          const struct attrs *demand, struct attrs *results)
{
    struct demand given;
    const int32_t status = read_demand(inventory, demand, &given);

    if (status != PMIX_SUCCESS)
        return status;
    if (given.nodes > count_held(inventory, allocation))
        return PMIX_ERR_BAD_PARAM;
    transfer(inventory, allocation, NULL, given.nodes ? given.nodes : SPARE_NODES);
    allocation->lent = given.nodes ? allocation->lent + given.nodes : 0;
    describe(inventory, allocation, results);
    if (!given.nodes && allocation != inventory_own(inventory))
        end_allocation(inventory, allocation);
    return PMIX_SUCCESS;
}

int32_t inventory_reacquire(struct inventory *inventory, struct allocation *allocation,
                            const struct attrs *demand, struct attrs *results)
{
    struct demand wanted;
    const int32_t status = read_demand(inventory, demand, &wanted);
    const int64_t nodes = wanted.nodes ? wanted.nodes : allocation->lent;

    if (status != PMIX_SUCCESS)
        return status;
    if (!nodes || nodes > allocation->lent)
        return PMIX_ERR_BAD_PARAM;
    if (nodes > count_held(inventory, NULL))
        return PMIX_ERR_OUT_OF_RESOURCE;
    allocation->lent -= nodes;
    transfer(inventory, NULL, allocation, nodes);
    return describe(inventory, allocation, results);
}

/* `sign` is 1 or -1. */
static int32_t add_units(struct devices *devices, const struct attrs *units, int64_t sign)
{
    for (size_t i = 0; i < units->count; i++) {
        const struct attrs *unit = &units->items[i].items;
        const int64_t type = attrs_number(unit, ARG_UNIT_TYPE, PMIX_DEVTYPE_UNKNOWN);
        int64_t *total = type == PMIX_DEVTYPE_GPU ? &devices->gpus : &devices->nics;
        int64_t count = 0;

        if (type != PMIX_DEVTYPE_GPU && type != PMIX_DEVTYPE_NETWORK)
            return PMIX_ERR_NOT_SUPPORTED;
        if (!read_amount(unit, ARG_UNIT_COUNT, &count))
            return PMIX_ERR_BAD_PARAM;
        *total += sign * count;
        if (*total < 0 || *total > LARGEST_AMOUNT)
            return PMIX_ERR_BAD_PARAM;
    }
    return PMIX_SUCCESS;
}

int32_t inventory_change_block(struct inventory *inventory, int64_t operation, const char *name,
                               const struct attrs *units)
{
    struct block *block = find_block(inventory, name);
    struct devices devices = block ? block->devices : (struct devices){0};

    if (operation < PMIX_RESOURCE_BLOCK_DEFINE || operation > PMIX_RESOURCE_BLOCK_DELETE)
        return PMIX_ERR_NOT_SUPPORTED;
    if (!name || !*name)
        return PMIX_ERR_BAD_PARAM;
    if (block && operation == PMIX_RESOURCE_BLOCK_DEFINE)
        return PMIX_ERR_EXISTS;
    if (!block && operation != PMIX_RESOURCE_BLOCK_DEFINE)
        return PMIX_ERR_NOT_FOUND;
    if (operation == PMIX_RESOURCE_BLOCK_DELETE) {
        delete_block(inventory, block);
        return PMIX_SUCCESS;
    }

    const int32_t status =
        add_units(&devices, units, operation == PMIX_RESOURCE_BLOCK_REMOVE ? -1 : 1);

    if (status != PMIX_SUCCESS)
        return status;
    if (!block) {
        block = xcalloc(1, sizeof(*block));
        block->name = xstrdup(name);
        TAILQ_INSERT_TAIL(&inventory->blocks, block, link);
    }
    block->devices = devices;
    return PMIX_SUCCESS;
}
