/* What the two halves of job control share. */
#pragma once

#define ARG_SIGNAL "signal"

/* Sends ARG_SIGNAL to those of ARG_PROCS that run on the node. */
#define ORDER_SIGNAL "signal"

/* The library acts on these itself, and passes them on only in the company of others. */
#define CLEANUP_DIRECTIVES                                                                         \
    PMIX_REGISTER_CLEANUP, PMIX_REGISTER_CLEANUP_DIR, PMIX_CLEANUP_RECURSIVE, PMIX_CLEANUP_IGNORE, \
        PMIX_CLEANUP_LEAVE_TOPDIR
