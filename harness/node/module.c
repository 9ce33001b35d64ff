#include "node/module.h"

#include "abi/layout.h"

/* The library copies as many slots as its own release has, which may be more than we know of. The
 * spare ones are zero. */
static union {
    pmix_server_module_t module;
    any_fn *slots[MOST_SLOTS];
} table;

void module_offer(enum callback callback, any_fn *function)
{
    const uint32_t slot = layout_slot(&node.layout, callback);

    if (slot != NO_SLOT && rules_fill_slot(&node.rules, &node.profile, node.index, callback))
        table.slots[slot] = function;
}

pmix_server_module_t *module_get(void)
{
    return &table.module;
}
