/* What the clients of job control, allocations, monitoring, credentials and fabrics share. */
#pragma once

#include "lib/expect.h"

/* A check's `data`, if it has the same steps as another but for the form of its calls. */
extern const bool non_blocking;

bool is_non_blocking(const struct client *c);

struct reply {
    pmix_status_t status;
    const struct attrs *results;
};

struct reply reply_of_call(struct call *call);
struct reply reply_of_results(struct client *c, pmix_status_t status, pmix_info_t *results,
                              size_t count);

#define U64_VALUE(number) VALUE(PMIX_UINT64, uint64, (number))

/* `directives` may be NULL. */
struct reply request_allocation(struct client *c, pmix_alloc_directive_t operation,
                                const struct directives *directives);
struct directives *node_count(struct client *c, struct directives *list, uint64_t count);

/* Adds the PMIX_ALLOC_ID that the reply holds. */
struct directives *allocation_of(struct client *c, struct directives *list, struct reply granted);

/* Adds a required directive that no host knows. */
struct directives *unknown_requirement(struct client *c, struct directives *list);

/* The arguments of this rank's last upcall of this kind in the check, or "". */
const char *own_upcall(struct client *c, const char *callback);

/* That upcall holds the caller's user and group ids. */
void expect_user_ids(struct client *c, const char *callback);

/* A path for this check in the rank's own PMIX_PROCDIR, which the host removes. */
const char *scratch_path(struct client *c, const char *name);

/* Appends to a file, which it creates if need be. */
void append_to_file(struct client *c, const char *path, const char *text);

/* From now on, SIGUSR1 is counted. */
void catch_user_signal(struct client *c);

/* For every rank, once the signal has been asked for: a target gets one, and the others none. */
void expect_user_signal(struct client *c, bool is_target);
