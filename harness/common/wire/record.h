/* The lines on a rank's channel: fields separated by tabs. docs/clients.md lists them. */
#pragma once

#include "util/text.h"
#include "util/words.h"

enum { CHANNEL_FD = 3, MAX_RECORD_SIZE = 128 * 1024 };

/* Variables in a rank's environment. A client checks libpmix's answers against them. */
#define ENV_CHANNEL_FD "HARNESS_FD"
#define ENV_CHANNEL_INODE "HARNESS_FD_INODE"
#define ENV_NSPACE "HARNESS_NSPACE"
#define ENV_RANK "HARNESS_RANK"
#define ENV_PLACEMENT "HARNESS_PPN"
#define ENV_SIZE "HARNESS_SIZE"
#define ENV_NODE "HARNESS_NODE"
#define ENV_PARENT_NSPACE "HARNESS_PARENT_NSPACE" /* empty unless the job was spawned */
#define ENV_PARENT_RANK "HARNESS_PARENT_RANK"
#define ENV_RULES "HARNESS_RULES" /* the run's rules, each followed by a semicolon */
#define ENV_MONITOR "HARNESS_MONITOR"
#define ENV_SESSION "HARNESS_SESSION"
#define ENV_CYCLE "HARNESS_CYCLE"
#define ENV_ON_ABORT "HARNESS_ON_ABORT"
#define ENV_OMIT "HARNESS_OMIT"                     /* checks not to run, separated by spaces */
#define ENV_NET_TEST "HARNESS_NET_TEST"             /* only with -net-test */
#define ENV_UNKNOWN_LAYOUT "HARNESS_UNKNOWN_LAYOUT" /* only if the newer slots are left empty */
#define ENV_NET_KEY "HARNESS_NET_KEY"               /* the security key, if the server holds one */

/* Only if the host is an imitation. The lists are separated by spaces. */
#define ENV_HOST "HARNESS_HOST"             /* its title */
#define ENV_HOST_SLOTS "HARNESS_HOST_SLOTS" /* that it serves */
#define ENV_HOST_KEYS "HARNESS_HOST_KEYS"   /* that it gives as the Standard says */
#define ENV_HOST_NAMES "HARNESS_HOST_NAMES" /* for node_host_name */

/* The size of the main job with what does not run; only if that was given, or under an imitation.
 */
#define ENV_JOB_RANKS "HARNESS_JOB_RANKS"
#define ENV_JOB_NODES "HARNESS_JOB_NODES"

#define ON_ABORT_END "end"
#define ON_ABORT_NOTIFY "notify"

#define MAIN_PSET "harness.main" /* the process set of the main job */

#define MONITOR_LIBRARY "library"
#define MONITOR_HOST "host"

#define NET_TEST_NO_COMPONENT "no-component"
#define NET_TEST_GRANTED "granted"
#define NET_TEST_FABRIC_ID "harness.fabric"
#define NET_TEST_SKIP_REASON "the server's library has no active fabric (pnet) component"

/* From a rank */
#define RECORD_LIBRARY "library"
#define RECORD_FENCE_ENTER "fence-enter"
#define RECORD_FENCE_LEAVE "fence-leave"
#define RECORD_USES "uses"
#define RECORD_INIT_COST "init-cost"
#define RECORD_USAGE "usage"
#define RECORD_BEGIN "begin"
#define RECORD_RULES "rules"
#define RECORD_JOIN "join"
#define RECORD_END "end"
#define RECORD_ANOTHER_JOB "another-job"
#define RECORD_LAST_CHECK "last-check"
#define RECORD_SERVER_MEMORY "server-memory"
#define RECORD_TIMING "timing"
#define RECORD_MEET "meet"
#define RECORD_BARRIER "barrier"
#define RECORD_RELEASE "release"
#define RECORD_EXPECT "expect"
#define RECORD_UPCALLS "upcalls"
#define RECORD_ADVANCE_CLOCK "advance-clock"

/* The kinds in a `uses` record, which are also the keys of "uses" in results.json */
#define USED_CALLS "calls"
#define USED_ATTRIBUTES "attributes"
#define USED_TYPES "types"

/* What an `expect` record announces */
#define EXPECT_CALL_ABORT "call-abort"
#define EXPECT_BE_ABORTED "be-aborted"
#define EXPECT_LEAVE "leave"
#define EXPECT_DIE "die"

/* The outcome of a rank that had nothing to assert in a check */
#define OUTCOME_NAME_IDLE "idle"

/* To a rank */
#define REPLY_GO "go"
#define REPLY_ABANDON "abandon"

/* Appends a record and its newline. `fields` ends with NULL. */
void record_encode(struct text *line, const char *const fields[]);

/* Splits a line without its newline. False if it holds a NUL or an unknown escape. */
bool record_decode(const char *line, size_t size, struct words *fields);

/* This rank's channel, or -1 if there is none or the program has reused its number. */
int channel_find(void);

/* Writes one record. Never raises SIGPIPE. */
bool channel_send(int fd, const char *const fields[]);
