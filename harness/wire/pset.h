/* How process sets are defined and deleted. */
#pragma once

/* Orders, with PMIX_PSET_NAME and, to define, PMIX_PSET_MEMBERS. */
#define ORDER_DEFINE_PSET "define-pset"
#define ORDER_DELETE_PSET "delete-pset"

/* Records: a name and, to define, ranks of the sender's job as in `0-2,5`. Once every node has done
 * it, the reply gives the status as a number. */
#define RECORD_DEFINE_PSET "define-pset"
#define RECORD_DELETE_PSET "delete-pset"
