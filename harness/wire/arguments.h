/* The names under which upcalls carry the arguments that several of them share. --trace shows
 * them. A name that only one callback uses is in its family's header. */
#pragma once

#define ARG_PROC "proc" /* the caller; for a direct modex, the owner of the data */
#define ARG_PROCS "procs"
#define ARG_STATUS "status"
#define ARG_MESSAGE "message"
#define ARG_DATA "data"
#define ARG_INFO "info"
#define ARG_KEY "key"
#define ARG_OPERATION "operation"
#define ARG_RANGE "range"

/* Orders that several families give; see control/order.h. */

/* Raises the event ARG_STATUS from ARG_PROC in ARG_RANGE, with ARG_INFO. */
#define ORDER_NOTIFY "notify"

/* Answers with the committed data of ARG_PROC, once that holds ARG_KEY or never will. */
#define ORDER_FETCH "fetch"

/* Drops the fetch whose order had the id ARG_OPERATION. */
#define ORDER_CANCEL_FETCH "cancel-fetch"

/* Each of spawn's ARG_APPS has these, and its directives as ARG_INFO. */
#define ARG_APPS "apps"
#define ARG_COMMAND "cmd"
#define ARG_ARGV "argv"
#define ARG_ENV "env"
#define ARG_FOLDER "cwd"
#define ARG_COUNT "maxprocs"
