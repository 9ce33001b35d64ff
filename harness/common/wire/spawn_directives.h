/* The directives of a spawn that this host honours. */
#pragma once

#include <pmix_common.h>

/* These go into the job's data, where the library or a debugger's daemon reads them. */
#define SPAWN_DEBUG_DATA \
    PMIX_DEBUG_STOP_IN_INIT, PMIX_DEBUG_STOP_IN_APP, PMIX_DEBUGGER_DAEMONS, PMIX_DEBUG_TARGET

#define SPAWN_DEBUG_DIRECTIVES \
    SPAWN_DEBUG_DATA, PMIX_DEBUG_DAEMONS_PER_NODE, PMIX_DEBUG_DAEMONS_PER_PROC

/* For the whole job, or for one application */
#define SPAWN_APP_DIRECTIVES                                                                     \
    PMIX_WDIR, PMIX_SET_SESSION_CWD, PMIX_PREFIX, PMIX_HOST, PMIX_HOSTFILE, PMIX_PSET_NAME,      \
        PMIX_SET_ENVAR, PMIX_ADD_ENVAR, PMIX_UNSET_ENVAR, PMIX_PREPEND_ENVAR, PMIX_APPEND_ENVAR, \
        PMIX_FIRST_ENVAR

#define SPAWN_JOB_DIRECTIVES                                                                     \
    PMIX_TIMEOUT, PMIX_SPAWN_TIMEOUT, PMIX_JOB_TIMEOUT, PMIX_NOTIFY_COMPLETION,                  \
        PMIX_NOTIFY_JOB_EVENTS, PMIX_NOTIFY_PROC_TERMINATION,                                    \
        PMIX_NOTIFY_PROC_ABNORMAL_TERMINATION, PMIX_FWD_STDIN, PMIX_FWD_STDOUT, PMIX_FWD_STDERR, \
        SPAWN_DEBUG_DIRECTIVES
