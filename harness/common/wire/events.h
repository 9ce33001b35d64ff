/* Names that the events callbacks in the node, their service and the events client share. */
#pragma once

#define ARG_CODES "codes"   /* of register_events and deregister_events */
#define ARG_SOCKET "socket" /* of listener */

/* Keeps an event on its node. The headers have it from 6.0. */
#ifndef PMIX_EVENT_STAYS_LOCAL
#define PMIX_EVENT_STAYS_LOCAL "pmix.evlocal"
#endif

/* Marks an event that the host raised with the server itself as its source. */
#define KEY_FROM_HOST "harness.event.from-host"

/* The server's own handler got the event ARG_STATUS, under a host that ends the job then. */
#define NOTICE_SERVER_EVENT "server-event"

/* `raise CODE SOURCE RANKS TEXT`: the host raises an event at these ranks of the sender's job. */
#define RECORD_RAISE "raise"
#define RAISE_AS_HOST "host"
#define RAISE_AS_SERVER "server" /* the server of the sender's node */
