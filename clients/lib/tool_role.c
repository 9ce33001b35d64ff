#include "lib/tool_role.h"

#include "lib/expect.h"
#include "lib/host.h"
#include "lib/imitation.h"
#include "lib/latency.h"
#include "lib/stand_in.h"
#include "wire/tool.h"

struct contact contact_of(struct client *c, uint32_t node)
{
    need_slots(c, SLOT_BIT(CALLBACK_TOOL_CONNECTED));

    char *const *reply =
        host_ask(c, (const char *const[]){RECORD_CONTACT, client_text(c, "%u", node), NULL});

    return (struct contact){.node = node,
                            .pid = (pid_t)strtol(reply[0], NULL, 10),
                            .uri = reply[1],
                            .file = reply[2],
                            .folder = reply[3],
                            .server = proc_of(reply[4], node)};
}

struct directives *by_file(struct client *c, const struct contact *contact)
{
    return directive(c, NULL, PMIX_TOOL_ATTACHMENT_FILE, STRING_VALUE(contact->file));
}

pmix_status_t tool_init(struct client *c, const struct contact *contact,
                        const struct directives *directives)
{
    setenv("TMPDIR", contact->folder, 1);
    setenv("PMIX_HOSTNAME", client_node_name(c, contact->node), 1);

    const pmix_status_t status =
        PMIx_tool_init(&c->self, (pmix_info_t *)items_of(directives), count_of(directives));

    latency_send_at_once();
    return status;
}

void become_tool(struct client *c, uint32_t node)
{
    const struct contact contact = contact_of(c, node);

    SETUP(c, tool_init(c, &contact, by_file(c, &contact)));
}

void run_tool(struct client *c)
{
    if (c->rank == 0)
        run_stand_in(c, "");
}

pmix_status_t plain_status(pmix_status_t returned)
{
    return returned > 0 || returned == PMIX_OPERATION_SUCCEEDED ? PMIX_SUCCESS : returned;
}
