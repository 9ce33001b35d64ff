/* How process sets are defined and deleted. */
#pragma once

/* Node commands, with PMIX_PSET_NAME and, to define, PMIX_PSET_MEMBERS. */
#define COMMAND_DEFINE_PSET "define-pset"
#define COMMAND_DELETE_PSET "delete-pset"

/* Records from a rank, with the set's name and, to define it, ranks of the sender's job as in
 * `0-2,5`. Once every node has carried the request out, the reply gives the status as a number. */
#define RECORD_DEFINE_PSET "define-pset"
#define RECORD_DELETE_PSET "delete-pset"
