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

/* Node commands that several services send; see controller/host/node_command.h. */

/* Raises the event ARG_STATUS from ARG_PROC in ARG_RANGE, with ARG_INFO. */
#define COMMAND_NOTIFY "notify"

/* Answers with the committed data of ARG_PROC, once it holds ARG_KEY or can no longer get that
 * key. */
#define COMMAND_FETCH "fetch"

/* Drops the fetch whose command had the id ARG_OPERATION. */
#define COMMAND_CANCEL_FETCH "cancel-fetch"

/* Each item of a spawn's ARG_APPS has the members below, and its directives as ARG_INFO. */
#define ARG_APPS "apps"
#define ARG_COMMAND "cmd"
#define ARG_ARGV "argv"
#define ARG_ENV "env"
#define ARG_FOLDER "cwd"
#define ARG_COUNT "maxprocs"
