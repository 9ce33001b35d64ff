/* direct_modex: forwards each request to the node of the rank that owns the data. */
#include "host/node_command.h"
#include "host/proc_lookup.h"
#include "host/services.h"

#include <stdlib.h>

struct relay {
    TAILQ_ENTRY(relay) link;
    struct relays *list;
    struct request *request;
    const struct rank *owner;
    uint64_t command;
};

TAILQ_HEAD(relays, relay);

static void *create(struct job_tree *tree)
{
    struct relays *relays = xcalloc(1, sizeof(*relays));

    (void)tree;
    TAILQ_INIT(relays);
    return relays;
}

static void destroy(void *relays)
{
    struct relay *relay;
    struct relay *next;

    TAILQ_FOREACH_SAFE(relay, (struct relays *)relays, link, next)
        free(relay);
    free(relays);
}

static void finish(void *context, const struct answer *answer)
{
    struct relay *relay = context;

    TAILQ_REMOVE(relay->list, relay, link);
    request_answer(relay->request, answer);
    free(relay);
}

static void serve(void *relays, struct request *request)
{
    const struct rank *owner = find_rank(request->tree, attrs_find(&request->arguments, ARG_PROC));

    /* Every job is registered in full on every node, so nobody else knows more about it. */
    if (!owner || owner->job->kind == JOB_TOOL) {
        request_answer_status(request, PMIX_ERR_NOT_FOUND);
        return;
    }

    struct relay *relay = xcalloc(1, sizeof(*relay));
    struct node_command fetch = {.name = COMMAND_FETCH, .done = finish, .context = relay};

    attrs_add_rank(&fetch.arguments, ARG_PROC, owner);
    attrs_add_string(&fetch.arguments, ARG_KEY,
                     attrs_string(&request->directives, PMIX_REQUIRED_KEY));
    *relay = (struct relay){.list = relays,
                            .request = request,
                            .owner = owner,
                            .command = command_node(request->tree, owner->node, fetch)};
    TAILQ_INSERT_TAIL(relay->list, relay, link);
}

static void time_out(void *relays, struct request *request)
{
    struct node_command cancel = {.name = COMMAND_CANCEL_FETCH};
    struct relay *relay = TAILQ_FIRST((struct relays *)relays);

    while (relay->request != request)
        relay = TAILQ_NEXT(relay, link);
    attrs_add_number(&cancel.arguments, ARG_OPERATION, PMIX_UINT64, (int64_t)relay->command);
    command_node(request->tree, relay->owner->node, cancel);
    node_commands_forget(request->tree, relay);
    finish(relay, &(struct answer){.status = PMIX_ERR_TIMEOUT});
}

static void describe(void *relays, struct text *lines)
{
    const struct relay *relay;

    TAILQ_FOREACH(relay, (struct relays *)relays, link) {
        uint32_t owner = relay->owner->index;

        text_printf(lines, "direct modex: node %u waits for ", relay->request->node);
        text_add_ranks(lines, relay->request->tree, &(struct rank_set){&owner, 1});
        text_add(lines, " to commit the data\n");
    }
}

const struct service dmodex_service = {.serves = {[CALLBACK_DMODEX] = true},
                                       .create = create,
                                       .destroy = destroy,
                                       .serve = serve,
                                       .time_out = time_out,
                                       .describe = describe};
