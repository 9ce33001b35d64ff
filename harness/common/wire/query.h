/* The arguments of the query upcall. */
#pragma once

#include "wire/publish.h"

#include <pmix_common.h>

/* Each of ARG_QUERIES has ARG_KEYS and ARG_QUALIFIERS. */
#define ARG_QUERIES "queries"
#define ARG_QUALIFIERS "qualifiers"

/* Has a node tell its server which directives the host honours, unless it has already. */
#define COMMAND_REGISTER_ATTRIBUTES "register-attributes"

/* From 5.0.8, PMIx_Resolve_peers and PMIx_Resolve_nodes reach the host as these. */
#ifndef PMIX_QUERY_RESOLVE_PEERS
#define PMIX_QUERY_RESOLVE_PEERS "pmix.qry.peers"
#endif
#ifndef PMIX_QUERY_RESOLVE_NODE
#define PMIX_QUERY_RESOLVE_NODE "pmix.qry.node"
#endif
