# Event handlers

- id: first-handler-skips-categories
  summary: after a first handler that is not single-code, the more specific handlers do not run
  cases: events/first-and-last
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'expected asdz; got adz$'
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c:cycle_events resumes in the category of the first
    handler; fixed by 49f5396a2

- id: handler-before-after-refused
  summary: a handler cannot be placed before or after another of its category
  cases: events/before-and-after
  side: client
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^registering handler a;.*got PMIX_ERR_EVENT_REGISTRATION$'
  evidence: >-
    v4.2.2 src/event/pmix_event_registration.c:reg_event_hdlr looks for the new handler's own name
    instead of the one in the directive; fixed by 899a77625

- id: first-in-category-displaced
  summary: a handler with no placement goes ahead of the one that is first in its category
  cases: events/ends-of-category
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'expected sammmz; got smammz$'
  evidence: >-
    v4.2.2 src/event/pmix_event_registration.c:reg_event_hdlr prepends for PMIX_EVENT_ORDER_NONE
    without looking at the head of the list

- id: handler-status-not-passed-on
  summary: later handlers see the event's code in place of each earlier handler's status
  cases: events/statuses-pass-on
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^the statuses of the earlier handlers;.*got [0-9]+ [0-9]+$'
  evidence: >-
    v4.2.2 src/event/pmix_event_notification.c:cycle_events stores chain->status in the results,
    where the handler's is chain->interim_status

- id: unknown-handler-deregisters
  summary: deregistering an unknown handler succeeds
  cases: events/deregister-unknown
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'expected PMIX_ERR_BAD_PARAM; got PMIX_SUCCESS$'
  evidence: >-
    v4.2.2 src/event/pmix_event_registration.c:dereg_event_hdlr ignores the result of
    pmix_deregister_event_hdlr

- id: namespace-source-range-matches-nothing
  summary: a handler that is limited to sources in its namespace never runs
  cases: events/namespace-sources
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'expected 0 1; got $'
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c:pmix_notify_check_range compares the source with the
    handler's list of processes, which only PMIX_EVENT_CUSTOM_RANGE fills

- id: local-source-range-matches-all
  summary: a handler that is limited to sources on its node runs for remote ones too
  cases: events/local-sources
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: 'own node;.*got 0 1$'
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c:pmix_notify_check_range accepts every source for
    PMIX_RANGE_LOCAL, and the range of a handler is never sent to the server or the host

# Event delivery

- id: events-replayed-out-of-order
  summary: cached events are not replayed in the order of their arrival
  cases: events/replay
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: 'expected 1 2 3; got (3 2 1|3 1 2|2 3 1|2 1 3|1 3 2)$'
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:_check_cached_events walks the cache from its lowest slot,
    and src/class/pmix_hotel.h:pmix_hotel_checkin fills it from the highest

- id: early-event-doubled
  summary: an event from before a client started arrives a second time, with the client as its source
  cases: events/replay-to-newcomer
  side: client
  versions: 4.2.0 to 4.2.2
  outcome: fail
  signature: '^copies of it from another source; expected 0; got 1$'
  evidence: >-
    v4.2.2 src/client/pmix_client.c:_notify_complete keeps what the server sends at connection, and
    src/event/pmix_event_registration.c:check_cached_events replays that under the client's name,
    besides the server's own replay; fixed by 454473e3e

- id: namespace-event-leaks
  summary: an event in namespace range reaches other jobs on the same server
  cases: events/namespace-same-node
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: '^the events from another job; expected ; got 1$'
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c:_notify_client_event checks the range only of an event
    that lists its targets, and delivers before the host is called

- id: host-range-event-lost
  summary: an event in PMIX_RANGE_RM never reaches the host, and its callback never comes
  cases: events/host-range
  side: server
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'upcalls in the host.s range; expected 1; got 0$'
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c:_notify_client_event leaves holdcd set for that range,
    and so skips the completion that makes the upcall; fixed by 1c51fe559

- id: host-range-event-reaches-sender
  summary: an event in PMIX_RANGE_RM runs the handlers of its sender
  cases: events/host-range-only
  side: client
  versions: 4.2.0 on
  outcome: fail
  signature: '^the events at their sender; expected ; got 1$'
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c:pmix_notify_server_of_event invokes the local handlers
    whatever the range

- id: default-handler-unregistered
  summary: a default handler misses other processes' events unless another handler names their code
  cases: events/default-only
  side: server
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: '^the events at the default handler; expected 2; got $'
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:pmix_server_register_events adds the client to a list of
    default handlers that nothing creates; fixed by 2f8e074f8

- id: host-event-echoed
  summary: an event that the host raises in its server's name comes back through notify_event
  cases: events/from-server
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: 'own event; expected 0; got 1$'
  evidence: >-
    v6.1.0 src/event/pmix_event_notification.c:_notify_client_event passes up every event whose source
    is the server, whoever raised it

- id: system-code-registered-again
  summary: the host is asked for a system code once for each client
  cases: events/registered-once
  side: server
  versions: 4.2.0 to 6.1.1
  outcome: fail
  signature: 'at most once; expected true; got false$'
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:pmix_server_register_events makes the upcall even for codes
    that it has found in its list; fixed by ba3f18d42

- id: register-events-without-ids
  summary: the register_events upcall lacks the caller's user and group ids
  cases: events/registration-ids
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: '^the upcall; expected \.\.\. pmix\.euid='
  evidence: >-
    v4.2.2 src/server/pmix_server_ops.c:pmix_server_register_events passes on the client's info and
    adds nothing

# Logging

- id: log-without-ids
  summary: the log upcall lacks the caller's user and group ids
  cases: log/carries-ids
  side: server
  versions: 4.2.0 on
  outcome: fail
  signature: '^the upcall; expected \.\.\. pmix\.euid='
  evidence: >-
    v6.1.0 src/server/pmix_server_ops.c:pmix_server_log adds only PMIX_LOG_SOURCE and
    PMIX_LOG_TIMESTAMP to the directives
