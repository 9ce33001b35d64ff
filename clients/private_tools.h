/* Tools of a private server. Each is a guest that calls PMIx_tool_init. */
#pragma once

#include "lib/expect.h"
#include "lib/private_server.h"

#include <pmix_tool.h>

#define TOOL_NSPACE "private-tool"

/* The job that the server's host claims to have started for any spawn. */
#define SPAWNED_JOB "job"

/* A module whose host admits tools, and grants every pull and spawn. */
pmix_server_module_t *module_for_tools(void);

/* The settings of a private server that tools can find in its folder. */
struct info_list settings_for_tools(struct client *c);

/* A guest that has yet to initialize, and whose parts can call init_as_tool. */
struct guest *start_outsider(struct client *c);

/* Calls PMIx_tool_init in a guest or a stand-in, which then listens on loopback only, and looks for
 * servers only in the private server's folder. `directives` may be NULL. Sets `c->self`. */
pmix_status_t init_as_tool(struct client *c, const struct directives *directives);

/* Adds PMIX_TOOL_DO_NOT_CONNECT and PMIX_LAUNCHER to `list`, which may be NULL. */
struct directives *as_lone_launcher(struct client *c, struct directives *list);

/* Parts for a guest */
guest_part connect_tool;
guest_part finalize_tool;

/* Dismisses the guest, which may be NULL, and finalizes the server. */
void finish_server(struct client *c, struct guest *guest);
