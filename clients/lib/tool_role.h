/* Helpers for a stand-in that acts as a PMIx tool. The tool can find no server but the one that it
 * is given. */
#pragma once

#include "lib/calls.h"

#include <pmix_tool.h>

struct contact {
    uint32_t node;
    pid_t pid;
    const char *uri;
    const char *file;
    const char *folder;
    pmix_proc_t server;
};

struct contact contact_of(struct client *c, uint32_t node);

/* Directives that name the server by its rendezvous file. */
struct directives *by_file(struct client *c, const struct contact *contact);

/* Calls PMIx_tool_init as if on the contact's node, searching only that server's folder. Sets
 * `c->self`. */
pmix_status_t tool_init(struct client *c, const struct contact *contact,
                        const struct directives *directives);

/* For a check that needs a tool but is not about connecting. */
void become_tool(struct client *c, uint32_t node);

/* A check's `run`, if rank 0 has only to start the stand-in. */
void run_tool(struct client *c);

/* Maps each success value of a blocking PMIx_IOF_ call to PMIX_SUCCESS. */
pmix_status_t plain_status(pmix_status_t returned);
