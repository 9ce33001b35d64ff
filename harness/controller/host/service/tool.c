/* Tells users and checks how a tool can reach each node's server. The nodes admit the tools. */
#include "wire/tool.h"

#include "host/attach.h"
#include "host/node_command.h"
#include "host/services.h"
#include "util/number.h"
#include "wire/record.h"

#include <stdlib.h>

struct contacts {
    const struct plan *plan;
    struct attrs of_node[MAX_NODES];
};

static void keep_contact(void *contact, const struct answer *answer)
{
    *(struct attrs *)contact = attrs_copy(&answer->results);
}

/* Asks each node for its contact details. A node answers in order, so all have answered by the time
 * that the main job is registered. */
static void *create(struct job_tree *tree)
{
    struct contacts *contacts = xcalloc(1, sizeof(*contacts));

    contacts->plan = tree->context.plan;
    for (uint32_t node = 0; node < contacts->plan->job.placement.nodes; node++)
        command_node(tree, node,
                     (struct node_command){.name = COMMAND_GIVE_CONTACT,
                                           .done = keep_contact,
                                           .context = &contacts->of_node[node]});
    return contacts;
}

static void destroy(void *state)
{
    struct contacts *contacts = state;

    for (uint32_t node = 0; node < contacts->plan->job.placement.nodes; node++)
        attrs_free(&contacts->of_node[node]);
    free(contacts);
}

/* Rewrites the --attach files for every main job, because a known defect may have restarted the
 * servers. */
static void job_registered(void *state, struct job *job)
{
    const struct contacts *contacts = state;
    const struct plan *plan = contacts->plan;
    struct error error;

    for (uint32_t node = 0;
         plan->host.attach && job->kind == JOB_MAIN && node < plan->job.placement.nodes; node++) {
        if (!attach_write(plan->host.attach, node, &contacts->of_node[node], &error))
            results_warn(job->tree->context.results, "%s", error.text);
    }
}

static bool on_contact(void *state, struct rank *rank, char *const fields[])
{
    const struct contacts *contacts = state;
    uint32_t node = 0;

    if (!parse_u32(fields[0], contacts->plan->job.placement.nodes - 1, &node))
        return false;

    const struct attrs *contact = &contacts->of_node[node];

    records_reply(rank, (const char *const[]){REPLY_GO, attrs_string(contact, CONTACT_PID),
                                              attrs_string(contact, CONTACT_URI),
                                              attrs_string(contact, CONTACT_FILE),
                                              attrs_string(contact, CONTACT_FOLDER),
                                              contacts->plan->host.server_nspace, NULL});
    return true;
}

static const struct record_kind records[] = {{RECORD_CONTACT, 1, on_contact}, {0}};

const struct service tool_service = {
    .create = create, .destroy = destroy, .job_registered = job_registered, .records = records};
