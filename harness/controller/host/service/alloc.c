/* allocate, session_control and resource_block, on the inventory, which is this service's state.
 * A session other than the run's is an allocation that its creator has numbered. */
#include "wire/alloc.h"

#include "host/proc_lookup.h"
#include "host/rank_control.h"
#include "host/services.h"
#include "host/state/inventory.h"

static void *create(struct job_tree *tree)
{
    (void)tree;
    return inventory_create();
}

static void destroy(void *inventory)
{
    inventory_destroy(inventory);
}

static void answer(struct request *request, int32_t status, struct attrs *results)
{
    static const char *const echoed[] = {PMIX_ALLOC_REQ_ID, PMIX_SESSION_CTRL_ID};

    for (size_t i = 0; i < COUNT_OF(echoed); i++) {
        const char *id = attrs_string(&request->directives, echoed[i]);

        if (id)
            attrs_add_string(results, echoed[i], id);
    }
    request_answer_results(request, status, results);
}

static int32_t allocate(struct inventory *inventory, const struct request *request,
                        struct attrs *results)
{
    const struct attrs *demand = &request->directives;
    const int64_t operation = attrs_number(&request->arguments, ARG_OPERATION, 0);
    struct allocation *allocation =
        attrs_find(demand, PMIX_ALLOC_ID)
            ? inventory_find(inventory, attrs_string(demand, PMIX_ALLOC_ID))
            : inventory_own(inventory);

    if (operation == PMIX_ALLOC_NEW)
        return inventory_allocate(inventory, NO_SESSION, demand, results);
    if (!allocation)
        return PMIX_ERR_NOT_FOUND;
    switch (operation) {
    case PMIX_ALLOC_EXTEND:
        return inventory_extend(inventory, allocation, demand, results);
    case PMIX_ALLOC_RELEASE:
        return inventory_release(inventory, allocation, demand, results);
    case PMIX_ALLOC_REAQUIRE:
        return inventory_reacquire(inventory, allocation, demand, results);
    default:
        return PMIX_ERR_NOT_SUPPORTED;
    }
}

static void on_signalled(void *request, const struct answer *outcome)
{
    answer(request, outcome->status, &(struct attrs){0});
}

static void act_on_all_ranks(struct request *request, struct rank_action action)
{
    struct job_tree *tree = request->tree;
    struct rank_set ranks = {0};

    for (uint32_t index = 0; index < tree->rank_count; index++) {
        if (tree->ranks[index]->job->kind != JOB_TOOL)
            rank_set_add(&ranks, index);
    }
    rank_action_apply(tree, action, &ranks, on_signalled, request);
    rank_set_free(&ranks);
}

static void control_session(struct inventory *inventory, struct request *request)
{
    static const struct action_keys keys = {.signal = PMIX_SESSION_SIGNAL,
                                            .terminate = PMIX_SESSION_TERMINATE,
                                            .pause = PMIX_SESSION_PAUSE,
                                            .resume = PMIX_SESSION_RESUME};
    const struct attrs *directives = &request->directives;
    const int64_t id = attrs_number(&request->arguments, ARG_SESSION, NO_SESSION);
    const bool is_own = attrs_flag(&request->arguments, ARG_IS_OWN);
    struct allocation *allocation =
        is_own ? inventory_own(inventory) : inventory_find_session(inventory, id);
    struct attrs results = {0};
    struct rank_action action = {0};
    int32_t status = rank_action_read(directives, &keys, &action);

    if (attrs_flag(directives, PMIX_SESSION_INSTANTIATE)) {
        status = is_own ? PMIX_ERR_EXISTS : inventory_allocate(inventory, id, directives, &results);
    } else if (!allocation) {
        status = PMIX_ERR_NOT_FOUND;
    } else if (attrs_flag(directives, PMIX_SESSION_EXTEND)) {
        status = inventory_extend(inventory, allocation, directives, &results);
    } else if (status == PMIX_SUCCESS && is_own) {
        act_on_all_ranks(request, action);
        return;
    } else if (status == PMIX_SUCCESS && action.ends_ranks) {
        status = inventory_release(inventory, allocation, &(struct attrs){0}, &results);
    }
    answer(request, status, &results);
}

static void serve(void *inventory, struct request *request)
{
    const struct attrs *arguments = &request->arguments;
    struct attrs results = {0};

    inventory_set_time(inventory, host_clock_now(request->tree->clock));
    if (request->callback == CALLBACK_ALLOCATE)
        answer(request, allocate(inventory, request, &results), &results);
    else if (request->callback == CALLBACK_SESSION_CONTROL)
        control_session(inventory, request);
    else
        request_answer_status(
            request, inventory_change_block(inventory, attrs_number(arguments, ARG_OPERATION, 0),
                                            attrs_string(arguments, ARG_BLOCK),
                                            attrs_items(arguments, ARG_UNITS)));
}

const struct service alloc_service = {.serves = {[CALLBACK_ALLOCATE] = true,
                                                 [CALLBACK_SESSION_CONTROL] = true,
                                                 [CALLBACK_RESOURCE_BLOCK] = true},
                                      .create = create,
                                      .destroy = destroy,
                                      .serve = serve};
