/* The checks of the `server` client on what a host registers. Each runs in a private server. */
#pragma once

#include "lib/client.h"

struct node_map {
    const char *names; /* the first is the private server's own */
    const char *ranks;
    const char *const *host_of_rank; /* ends with NULL */
};

void serves_without_callbacks(struct client *c); /* with `data`, the module is NULL */
void refuses_other_identity(struct client *c);   /* with `data`, the group differs, not the user */
void maps_name_their_method(struct client *c);
void maps_keep_order(struct client *c); /* `data` is a node_map */
void long_maps_keep_order(struct client *c);
void forgets_deregistered_job(struct client *c);
void shares_resources(struct client *c);
void job_overrides_resource(struct client *c);
void fence_waits_for_unstarted(struct client *c);
void fetches_unknown_job(struct client *c);
void answers_for_deregistered_client(struct client *c);
void admits_client_after_deregistration(struct client *c);
