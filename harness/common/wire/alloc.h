/* The simulated inventory, as the host and its clients know it. */
#pragma once

#include <pmix_common.h>

/* Spare nodes can be allocated, but nothing runs on them. */
enum { SPARE_NODES = 8, SPARE_CPUS = 4, SPARE_GPUS = 2, SPARE_NICS = 1 };

#define SPARE_NAME_FORMAT "spare%u"

/* The one fabric has a device on each of the run's nodes, and on each allocated spare. */
#define FABRIC_VENDOR "harness"
#define FABRIC_IDENTIFIER "harness.simulated"
#define FABRIC_PLANE "plane0"

#define ARG_SESSION "session"
#define ARG_IS_OWN "own" /* the session is that of the run */
#define ARG_BLOCK "block"
#define ARG_UNITS "units" /* each has ARG_UNIT_TYPE and ARG_UNIT_COUNT */
#define ARG_UNIT_TYPE "type"
#define ARG_UNIT_COUNT "count"

/* Definitions that older PMIx headers lack */

#ifndef PMIX_SESSION_CTRL_ID
#define PMIX_SESSION_CTRL_ID "pmix.ssnctrl.id"
#define PMIX_SESSION_PAUSE "pmix.ssn.pause"
#define PMIX_SESSION_RESUME "pmix.ssn.resume"
#define PMIX_SESSION_TERMINATE "pmix.ssn.terminate"
#define PMIX_SESSION_SIGNAL "pmix.ssn.sig"
#endif

#ifndef PMIX_SESSION_INSTANTIATE
#define PMIX_SESSION_INSTANTIATE "pmix.ssn.inst"
#endif

#ifndef PMIX_SESSION_EXTEND
#define PMIX_SESSION_EXTEND "pmix.ssn.xtend"
#endif

#ifndef PMIX_ALLOC_RES_BLOCK
#define PMIX_ALLOC_RES_BLOCK "pmix.alloc.blk"
#define PMIX_ALLOC_NUM_BLOCKS "pmix.alloc.nblks"
#endif

#ifndef PMIX_RESOURCE_BLOCK_DEFINE
#define PMIX_RESOURCE_BLOCK_DEFINE 1
#define PMIX_RESOURCE_BLOCK_EXTEND 2
#define PMIX_RESOURCE_BLOCK_REMOVE 3
#define PMIX_RESOURCE_BLOCK_DELETE 4
#endif

/* Laid out as pmix_resource_unit_t. */
struct resource_unit {
    pmix_device_type_t type;
    size_t count;
};
