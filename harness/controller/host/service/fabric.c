/* fabric: describes the one simulated fabric, which grows and shrinks with the allocations. */
#include "host/services.h"
#include "host/state/inventory.h"
#include "wire/alloc.h"

#include <string.h>

static const struct {
    const char *key;
    const char *value;
} names[] = {{PMIX_FABRIC_VENDOR, FABRIC_VENDOR},
             {PMIX_FABRIC_IDENTIFIER, FABRIC_IDENTIFIER},
             {PMIX_FABRIC_PLANE, FABRIC_PLANE}};

static bool is_ours(const struct attrs *directives)
{
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *wanted = attrs_string(directives, names[i].key);

        if (wanted && strcmp(wanted, names[i].value) != 0)
            return false;
    }
    return attrs_number(directives, PMIX_FABRIC_INDEX, 0) == 0;
}

static void serve(void *state, struct request *request)
{
    const struct job_tree *tree = state;
    struct inventory *inventory = service_state(tree, &alloc_service);
    struct attrs results = {0};

    if (!is_ours(&request->directives)) {
        request_answer_status(request, PMIX_ERR_NOT_FOUND);
        return;
    }
    inventory_set_time(inventory, host_clock_now(tree->clock));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        attrs_add_string(&results, names[i].key, names[i].value);
    attrs_add_number(&results, PMIX_FABRIC_NUM_DEVICES, PMIX_SIZE,
                     tree->context.plan->job.placement.nodes + inventory_nodes_in_use(inventory));
    request_answer_results(request, PMIX_SUCCESS, &results);
}

const struct service fabric_service = {.serves = {[CALLBACK_FABRIC] = true}, .serve = serve};
