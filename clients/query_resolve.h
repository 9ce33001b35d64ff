/* The query client's checks of PMIx_Resolve_peers and PMIx_Resolve_nodes. */
#pragma once

#include "lib/client.h"

const char *node_name(struct client *c, uint32_t node);

/* For a child and its parent: keeps the child alive until the parent has asked about it. */
void stay(struct client *c);

void resolve_peers(struct client *c);
void resolve_own_node(struct client *c);
void resolve_all_peers(struct client *c);
void resolve_empty_node(struct client *c);
void resolve_nodes(struct client *c);
