#include "host/state/inventory.h"

#include "unit.h"
#include "util/number.h"
#include "wire/alloc.h"

static struct inventory *inventory;
static struct attrs demand;
static struct attrs results;

static void set_up(void)
{
    inventory = inventory_create();
}

static void tear_down(void)
{
    inventory_destroy(inventory);
    attrs_free(&demand);
    attrs_free(&results);
}

/* Starts a new request. `key` may be NULL. */
static const struct attrs *ask(const char *key, int64_t amount)
{
    attrs_free(&demand);
    attrs_free(&results);
    if (key)
        attrs_add_number(&demand, key, PMIX_UINT64, amount);
    return &demand;
}

static const struct attrs *nodes(int64_t count)
{
    return ask(PMIX_ALLOC_NUM_NODES, count);
}

static struct allocation *grant(const struct attrs *wanted)
{
    ck_assert_int_eq(inventory_allocate(inventory, NO_SESSION, wanted, &results), PMIX_SUCCESS);
    return inventory_find(inventory, attrs_string(&results, PMIX_ALLOC_ID));
}

static int32_t change_block(int64_t operation, int64_t type, int64_t count)
{
    struct attrs units = {0};
    struct attrs *unit = attrs_add_array(&units, "", PMIX_INFO);

    attrs_add_number(unit, ARG_UNIT_TYPE, PMIX_UINT64, type);
    attrs_add_number(unit, ARG_UNIT_COUNT, PMIX_SIZE, count);

    const int32_t status = inventory_change_block(inventory, operation, "block", &units);

    attrs_free(&units);
    return status;
}

static const struct {
    const char *key;
    int64_t amount;
    int32_t status;
    uint32_t nodes;
} demands[] = {
    {PMIX_ALLOC_NUM_NODES, SPARE_NODES, PMIX_SUCCESS, SPARE_NODES},
    {PMIX_ALLOC_NUM_NODES, SPARE_NODES + 1, PMIX_ERR_OUT_OF_RESOURCE, 0},
    {PMIX_ALLOC_NUM_NODES, 0, PMIX_ERR_BAD_PARAM, 0},
    {PMIX_ALLOC_NUM_NODES, -1, PMIX_ERR_BAD_PARAM, 0},
    {PMIX_ALLOC_NUM_CPUS, SPARE_CPUS, PMIX_SUCCESS, 1},
    {PMIX_ALLOC_NUM_CPUS, SPARE_CPUS + 1, PMIX_SUCCESS, 2},
    {PMIX_ALLOC_NUM_CPUS, INT64_MAX, PMIX_ERR_BAD_PARAM, 0},
    {PMIX_ALLOC_RES_BLOCK, 1, PMIX_ERR_NOT_FOUND, 0},
};

START_TEST(a_demand_comes_to_whole_nodes)
{
    ck_assert_int_eq(inventory_allocate(inventory, NO_SESSION,
                                        ask(demands[_i].key, demands[_i].amount), &results),
                     demands[_i].status);
    ck_assert_uint_eq(inventory_nodes_in_use(inventory), demands[_i].nodes);
}

START_TEST(lent_nodes_may_go_to_another)
{
    struct allocation *lender = grant(nodes(SPARE_NODES));

    ck_assert_int_eq(inventory_release(inventory, lender, nodes(2), &results), PMIX_SUCCESS);

    struct allocation *borrower = grant(nodes(1));

    ck_assert_str_eq(attrs_string(&results, PMIX_ALLOC_NODE_LIST), "spare6");
    ck_assert_int_eq(inventory_reacquire(inventory, lender, ask(NULL, 0), &results),
                     PMIX_ERR_OUT_OF_RESOURCE);
    ck_assert_int_eq(inventory_release(inventory, borrower, ask(NULL, 0), &results), PMIX_SUCCESS);
    ck_assert_int_eq(inventory_reacquire(inventory, lender, ask(NULL, 0), &results), PMIX_SUCCESS);
    ck_assert_uint_eq(inventory_nodes_in_use(inventory), SPARE_NODES);
}

START_TEST(an_allocation_ends_on_time)
{
    nodes(1);
    attrs_add_number(&demand, PMIX_ALLOC_TIME, PMIX_UINT32, 2);
    inventory_set_time(inventory, MICROS_PER_SECOND);
    grant(&demand);
    inventory_set_time(inventory, INT64_C(3) * MICROS_PER_SECOND - 1);
    ck_assert_uint_eq(inventory_nodes_in_use(inventory), 1);
    inventory_set_time(inventory, INT64_C(3) * MICROS_PER_SECOND);
    ck_assert_uint_eq(inventory_nodes_in_use(inventory), 0);
}

START_TEST(the_own_allocation_never_ends)
{
    struct allocation *own = inventory_own(inventory);

    nodes(1);
    attrs_add_number(&demand, PMIX_ALLOC_TIME, PMIX_UINT32, 1);
    ck_assert_int_eq(inventory_extend(inventory, own, &demand, &results), PMIX_SUCCESS);
    inventory_set_time(inventory, INT64_MAX);
    ck_assert_uint_eq(inventory_nodes_in_use(inventory), 1);
    ck_assert_int_eq(inventory_release(inventory, own, ask(NULL, 0), &results), PMIX_SUCCESS);
    ck_assert_uint_eq(inventory_nodes_in_use(inventory), 0);
    ck_assert_ptr_eq(inventory_own(inventory), own);
}

START_TEST(a_session_has_one_allocation)
{
    ck_assert_int_eq(inventory_allocate(inventory, 0, nodes(1), &results), PMIX_SUCCESS);
    ck_assert_ptr_nonnull(inventory_find_session(inventory, 0));
    ck_assert_ptr_null(inventory_find_session(inventory, NO_SESSION));
    ck_assert_int_eq(inventory_allocate(inventory, 0, nodes(1), &results), PMIX_ERR_EXISTS);
}

START_TEST(a_refused_change_leaves_the_block)
{
    ck_assert_int_eq(change_block(PMIX_RESOURCE_BLOCK_DEFINE, PMIX_DEVTYPE_DMA, 1),
                     PMIX_ERR_NOT_SUPPORTED);
    ck_assert_int_eq(change_block(PMIX_RESOURCE_BLOCK_EXTEND, PMIX_DEVTYPE_GPU, 1),
                     PMIX_ERR_NOT_FOUND);
    ck_assert_int_eq(change_block(PMIX_RESOURCE_BLOCK_DEFINE, PMIX_DEVTYPE_GPU, SPARE_GPUS + 1),
                     PMIX_SUCCESS);
    ck_assert_int_eq(change_block(PMIX_RESOURCE_BLOCK_REMOVE, PMIX_DEVTYPE_GPU, SPARE_GPUS + 2),
                     PMIX_ERR_BAD_PARAM);
    attrs_add_string(&demand, PMIX_ALLOC_RES_BLOCK, "block");
    grant(&demand);
    ck_assert_uint_eq(inventory_nodes_in_use(inventory), 2);
}

SUITE(inventory)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    ADD_TABLE_TEST(a_demand_comes_to_whole_nodes, demands);
    tcase_add_test(tests, lent_nodes_may_go_to_another);
    tcase_add_test(tests, an_allocation_ends_on_time);
    tcase_add_test(tests, the_own_allocation_never_ends);
    tcase_add_test(tests, a_session_has_one_allocation);
    tcase_add_test(tests, a_refused_change_leaves_the_block);
}
