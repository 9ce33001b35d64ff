/* What the parts of the events client share. */
#pragma once

#include "lib/expect.h"
#include "lib/host.h"
#include "lib/inbox.h"

#define KEY_NUMBER "number"

/* An event code that is unique to this check and main job, since servers replay earlier events to
 * new handlers. `which` is below 3. */
pmix_status_t own_code(const struct client *c, uint32_t which);

struct directives *numbered(struct client *c, uint32_t number);
struct directives *procs_directive(struct client *c, struct directives *list, const char *key,
                                   const proc_list *participants);

/* PMIx_Notify_event, waiting for its callback. `info` may be NULL. */
pmix_status_t notify(struct client *c, pmix_status_t code, pmix_data_range_t range,
                     const struct directives *info);

/* A marker event shows that no other event is still in flight: each process registers for it before
 * the sender begins, and it follows the sender's other events along the same path. */
struct inbox *expect_marker(struct client *c);
void send_marker(struct client *c);

/* Collective over the main job. Returns once every event that `sender` has sent has arrived
 * here. */
void settle(struct client *c, struct inbox *marker, pmix_rank_t sender);

/* Takes the events from `nspace` that have arrived, and lists their KEY_NUMBER: `1 2 3`. */
const char *numbers_in(struct client *c, struct inbox *inbox, const char *nspace);

/* events_chain.c */
void category_order(struct client *c);
void first_and_last(struct client *c);
void second_claim(struct client *c);
void before_and_after(struct client *c);
void ends_of_category(struct client *c);
void prepend_and_append(struct client *c);
void action_complete(struct client *c);
void results_pass_on(struct client *c);
void statuses_pass_on(struct client *c);
void deregistered_is_silent(struct client *c);
void deregister_unknown(struct client *c);
void return_object(struct client *c);
void registration_comes_first(struct client *c);

/* events_host.c */
void relayed_to_host(struct client *c);
void host_range(struct client *c);
void relay_waits_for_host(struct client *c);
void from_host(struct client *c);
void from_server(struct client *c);
void system_event(struct client *c);
void only_system_codes(struct client *c);
void registered_once(struct client *c);
void registration_ids(struct client *c);
void deregistration_upcall(struct client *c);
void peer_ended(struct client *c);
void with_tool(struct client *c);
void be_tool(struct client *c);
void job_end_at_tool(struct client *c);
void watch_job_end(struct client *c);
void exit_with_failure(struct client *c);
