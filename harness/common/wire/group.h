/* The group upcall: ARG_OPERATION, ARG_GROUP and ARG_PROCS. */
#pragma once

#include <pmix_common.h>

#define ARG_GROUP "grp"

/* Of a destruct: the local processes that are exiting or have, reported or not */
#define ARG_EXITING "exiting"

#define OPERATION_CONSTRUCT "construct"
#define OPERATION_DESTRUCT "destruct"
#define OPERATION_CANCEL "cancel"

#ifndef PMIX_GROUP_INFO
#define PMIX_GROUP_INFO "pmix.grp.info"
#endif
#ifndef PMIX_GROUP_ADD_MEMBERS
#define PMIX_GROUP_ADD_MEMBERS "pmix.grp.add"
#endif
#ifndef PMIX_GROUP_BOOTSTRAP
#define PMIX_GROUP_BOOTSTRAP "pmix.grp.btstrp"
#endif
#ifndef PMIX_GROUP_FINAL_MEMBERSHIP_ORDER
#define PMIX_GROUP_FINAL_MEMBERSHIP_ORDER "pmix.grp.finord"
#endif
