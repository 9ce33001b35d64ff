/* Names that the job_control callback in the node and its service share. */
#pragma once

#define ARG_SIGNAL "signal"

/* Sends ARG_SIGNAL to those of ARG_PROCS that run on the node. */
#define COMMAND_SIGNAL "signal"

/* libpmix acts on these directives itself, and passes them to the host only if the request has
 * other directives too. */
#define CLEANUP_DIRECTIVES                                                                         \
    PMIX_REGISTER_CLEANUP, PMIX_REGISTER_CLEANUP_DIR, PMIX_CLEANUP_RECURSIVE, PMIX_CLEANUP_IGNORE, \
        PMIX_CLEANUP_LEAVE_TOPDIR
