/* An imitated host that ends a job on any event in its server, as Slurm does. The job fails only at
 * its end, since the event may merely follow from a rank's own failure. */
#include <stdlib.h>
#include <string.h>

#include "abi/status.h"
#include "host/ending.h"
#include "host/services.h"
#include "util/alloc.h"
#include "wire/arguments.h"
#include "wire/events.h"

struct fatal_event {
    struct job_tree *tree;
    bool has_come;
    int32_t code;
    uint32_t node;
};

static void *create(struct job_tree *tree)
{
    return xmemdup(&(struct fatal_event){.tree = tree}, sizeof(struct fatal_event));
}

static void on_notice(void *state, uint32_t node, const char *name, const struct attrs *arguments)
{
    struct fatal_event *event = state;

    if (!event->has_come && strcmp(name, NOTICE_SERVER_EVENT) == 0)
        *event = (struct fatal_event){event->tree, true,
                                      (int32_t)attrs_number(arguments, ARG_STATUS, 0), node};
}

static void conclude(void *state)
{
    const struct fatal_event *event = state;
    struct job_tree *tree = event->tree;
    bool is_explained = tree->is_stopping;
    struct text code = {0};

    for (uint32_t index = 0; index < tree->rank_count; index++)
        is_explained |= tree->ranks[index]->was_aborted || ending_is_intended(tree->ranks[index]);
    if (!event->has_come || is_explained)
        return;
    text_add_status(&code, event->code);
    job_tree_fail(tree, OUTCOME_FAIL, NULL,
                  "the server of node %u got the event %s, and %s ends a job on any event",
                  event->node, text_string(&code), tree->context.plan->host.profile.title);
    text_free(&code);
}

const struct service habits_service = {
    .create = create, .destroy = free, .on_notice = on_notice, .conclude = conclude};
