/* Checks of the upcalls with which a client or a tool comes and goes. */
#pragma once

#include "answers_host.h"

/* A check's `data`. */
struct greeting {
    enum callback slot;
    enum way way;
};

/* The host admits a client, and lets it go, in each way that serves. */
void admits_in_every_way(struct client *c);
void admits_tool(struct client *c);

/* The host turns a process away and, after registering its job afresh, admits the next. */
void refuses_then_serves(struct client *c);

/* A process dies while the host holds its upcall, and the host then admits the next. */
void outlives_newcomer(struct client *c);

/* The same, with the process's job deregistered before the reply. */
void outlives_newcomer_and_job(struct client *c);

/* As outlives_newcomer, in a host that does not ignore SIGPIPE. */
void outlives_newcomer_unguarded(struct client *c);

/* A client dies before the server has read its request to connect, and the host admits the next. */
void outlives_unheard_newcomer(struct client *c);

/* The host denies a client's finalize, and goes on to serve another. */
void denies_farewell(struct client *c);

/* The host stores and reads data through the client API. */
void host_keeps_data(struct client *c);
