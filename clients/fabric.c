/* PMIx_Fabric_register, PMIx_Fabric_update and PMIx_Fabric_deregister, against the simulated
 * fabric of wire/alloc.h. */
#include "lib/allocation.h"
#include "lib/expect.h"
#include "lib/host.h"
#include "lib/own_upcall.h"
#include "lib/reply.h"
#include "wire/alloc.h"

static pmix_fabric_t *new_fabric(struct client *c)
{
    return client_keep(c, sizeof(pmix_fabric_t));
}

static pmix_status_t register_fabric(struct client *c, pmix_fabric_t *fabric,
                                     const struct directives *directives)
{
    struct call *call = call_create(c);

    if (!is_non_blocking(c))
        return PMIx_Fabric_register(fabric, items_of(directives), count_of(directives));
    return call_wait(
        call_started(call, PMIx_Fabric_register_nb(fabric, items_of(directives),
                                                   count_of(directives), call_on_status, call)));
}

static pmix_status_t update_fabric(struct client *c, pmix_fabric_t *fabric)
{
    struct call *call = call_create(c);

    if (!is_non_blocking(c))
        return PMIx_Fabric_update(fabric);
    return call_wait(call_started(call, PMIx_Fabric_update_nb(fabric, call_on_status, call)));
}

static void expect_fabric(struct client *c, const pmix_fabric_t *fabric, size_t spare_nodes)
{
    struct attrs *info = client_keep(c, sizeof(*info));

    need_our_host(c, "the fabric that it invents");
    attrs_add_all_info(info, fabric->info, fabric->ninfo);
    EXPECT_ATTR(c, info, PMIX_FABRIC_VENDOR, STRING_VALUE(FABRIC_VENDOR));
    EXPECT_ATTR(c, info, PMIX_FABRIC_IDENTIFIER, STRING_VALUE(FABRIC_IDENTIFIER));
    EXPECT_ATTR(c, info, PMIX_FABRIC_NUM_DEVICES,
                VALUE(PMIX_SIZE, size, c->placement.nodes + spare_nodes));
}

static void registers(struct client *c)
{
    pmix_fabric_t *fabric = new_fabric(c);

    EXPECT_STATUS(c, register_fabric(c, fabric, NULL), PMIX_SUCCESS);
    expect_fabric(c, fabric, 0);
    EXPECT_CONTAINS(c, "the upcall's arguments", own_upcall(c, "fabric"),
                    client_text(c, "operation=%d", PMIX_FABRIC_REQUEST_INFO));
    EXPECT_STATUS(c, PMIx_Fabric_deregister(fabric), PMIX_SUCCESS);
}

static void updates(struct client *c)
{
    pmix_fabric_t *fabric = new_fabric(c);
    struct directives *allocation = NULL;

    SETUP(c, register_fabric(c, fabric, NULL));
    barrier(c);
    if (c->rank == 0)
        allocation =
            allocation_of(c, NULL, request_allocation(c, PMIX_ALLOC_NEW, node_count(c, NULL, 3)));
    barrier(c);
    EXPECT_STATUS(c, update_fabric(c, fabric), PMIX_SUCCESS);
    expect_fabric(c, fabric, 3);
    EXPECT_CONTAINS(c, "the upcall's arguments", own_upcall(c, "fabric"),
                    client_text(c, "operation=%d " PMIX_FABRIC_INDEX "=%zu",
                                PMIX_FABRIC_UPDATE_INFO, fabric->index));
    barrier(c);
    if (c->rank == 0)
        SETUP(c, request_allocation(c, PMIX_ALLOC_RELEASE, allocation).status);
}

static void host_error(struct client *c)
{
    EXPECT_STATUS(c, register_fabric(c, new_fabric(c), NULL), PMIX_ERR_NOT_AVAILABLE);
}

static void update_error(struct client *c)
{
    pmix_fabric_t *fabric = new_fabric(c);

    if (c->rank != 0)
        return;
    SETUP(c, register_fabric(c, fabric, NULL));
    EXPECT_STATUS(c, update_fabric(c, fabric), PMIX_ERR_NOT_AVAILABLE);
}

static void by_name(struct client *c)
{
    pmix_fabric_t *fabric = new_fabric(c);

    if (c->rank != 0)
        return;

    struct directives *names = directive(c, NULL, PMIX_FABRIC_VENDOR, STRING_VALUE(FABRIC_VENDOR));

    directive(c, names, PMIX_FABRIC_IDENTIFIER, STRING_VALUE(FABRIC_IDENTIFIER));
    directive(c, names, PMIX_FABRIC_PLANE, STRING_VALUE(FABRIC_PLANE));
    EXPECT_STATUS(c, register_fabric(c, fabric, names), PMIX_SUCCESS);
    expect_fabric(c, fabric, 0);
    EXPECT_STATUS(c,
                  register_fabric(c, new_fabric(c),
                                  directive(c, NULL, PMIX_FABRIC_VENDOR, STRING_VALUE("other"))),
                  PMIX_ERR_NOT_FOUND);
}

#define FAILS "fabric error(PMIX_ERR_NOT_AVAILABLE)"
#define SECOND_FAILS "fabric 1*ok -> error(PMIX_ERR_NOT_AVAILABLE)"

static const struct client_check checks[] = {
    {.name = "registers", .req = "FAB-01", .run = registers},
    {.name = "registers-nb", .req = "FAB-01", .run = registers, .data = &non_blocking},
    {.name = "updates", .req = "FAB-02", .run = updates},
    {.name = "updates-nb", .req = "FAB-02", .run = updates, .data = &non_blocking},
    {.name = "register-error", .req = "FAB-01", .run = host_error, .rules = FAILS},
    {.name = "update-error", .req = "FAB-02", .run = update_error, .rules = SECOND_FAILS},
    {.name = "by-name", .req = "FAB-01", .run = by_name},
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "fabric", checks, COUNT_OF(checks));
}
