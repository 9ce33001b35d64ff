/* Tells users and checks how a tool can reach each node's server. The nodes admit the tools. */
#include "wire/tool.h"

#include "control/attach.h"
#include "control/order.h"
#include "control/service/services.h"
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

/* A node answers in order, so all have done so by the time that the main job is registered. */
static void *create(struct session *session)
{
    struct contacts *contacts = xcalloc(1, sizeof(*contacts));

    contacts->plan = session->context.plan;
    for (uint32_t node = 0; node < contacts->plan->placement.nodes; node++)
        order_node(session, node,
                   (struct order){.name = ORDER_GIVE_CONTACT,
                                  .done = keep_contact,
                                  .context = &contacts->of_node[node]});
    return contacts;
}

static void destroy(void *state)
{
    struct contacts *contacts = state;

    for (uint32_t node = 0; node < contacts->plan->placement.nodes; node++)
        attrs_free(&contacts->of_node[node]);
    free(contacts);
}

/* For every main job, because a known defect may have restarted the servers. */
static void job_registered(void *state, struct job *job)
{
    const struct contacts *contacts = state;
    const struct plan *plan = contacts->plan;
    struct error error;

    for (uint32_t node = 0; plan->attach && job->kind == JOB_MAIN && node < plan->placement.nodes;
         node++) {
        if (!attach_write(plan->attach, node, &contacts->of_node[node], &error))
            results_warn(job->session->context.results, "%s", error.text);
    }
}

static bool on_contact(void *state, struct rank *rank, char *const fields[])
{
    const struct contacts *contacts = state;
    uint32_t node = 0;

    if (!parse_u32(fields[0], contacts->plan->placement.nodes - 1, &node))
        return false;

    const struct attrs *contact = &contacts->of_node[node];

    records_reply(rank, (const char *const[]){REPLY_GO, attrs_string(contact, CONTACT_PID),
                                              attrs_string(contact, CONTACT_URI),
                                              attrs_string(contact, CONTACT_FILE),
                                              attrs_string(contact, CONTACT_FOLDER),
                                              contacts->plan->server_nspace, NULL});
    return true;
}

static const struct record_kind records[] = {{RECORD_CONTACT, 1, on_contact}, {0}};

const struct service tool_service = {
    .create = create, .destroy = destroy, .job_registered = job_registered, .records = records};
