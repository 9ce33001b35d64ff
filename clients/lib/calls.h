/* Short forms of the PMIx calls that most checks make. */
#pragma once

#include "lib/client.h"
#include "value/attr_pmix.h"

enum { MOST_DIRECTIVES = 8 };

struct directives {
    pmix_info_t items[MOST_DIRECTIVES];
    size_t count;
};

/* Adds to `list`, or starts a new one if it is NULL. The value's pointers are borrowed. */
struct directives *directive(struct client *c, struct directives *list, const char *key,
                             pmix_value_t value);
struct directives *flag(struct client *c, const char *key);
struct directives *timeout(struct client *c, int seconds);

/* Marks the list's last directive as required. */
struct directives *required(struct directives *list);

/* Adds a required directive that no host knows. */
struct directives *unknown_requirement(struct client *c, struct directives *list);

/* For passing a list, which may be NULL, to the library. */
const pmix_info_t *items_of(const struct directives *directives);
size_t count_of(const struct directives *directives);

/* The result of reading a value, as from PMIx_Get. */
struct reading {
    pmix_status_t status;
    const char *text;   /* see text_add_value */
    const char *string; /* the contents of a PMIX_STRING */
    pid_t pid;          /* of a PMIX_PID */
};

/* PMIX_ERR_NOT_FOUND if there is no such key. */
struct reading reading_of(struct client *c, const struct attrs *attrs, const char *key);

/* Takes over an array that the library allocated for the caller. */
const struct attrs *keep_results(struct client *c, pmix_info_t *results, size_t count);

/* Values for the library to fill. If a check stops before it releases them, they are no leak. */
pmix_value_t *held_values(struct client *c, size_t count);
void release_values(pmix_value_t values[], size_t count);

/* For the value that PMIx_Get_nb gives its callback, on any thread. The Standard does not say
 * clearly who releases that, so it is neither freed nor lost. */
void keep_value(const pmix_value_t *value);

/* A non-blocking call. It stays valid until the client ends.
 *
 *     struct call *call = call_create(c);
 *     call_started(call, PMIx_Publish_nb(info, count, call_on_status, call)); */
struct call;

struct call *call_create(struct client *c);
struct call *call_started(struct call *call, pmix_status_t returned);
void call_on_status(pmix_status_t status, void *call);
void call_on_setup(pmix_status_t status, pmix_info_t info[], size_t count, void *call,
                   pmix_op_cbfunc_t release, void *release_context);
void call_on_results(pmix_status_t status, pmix_info_t *results, size_t count, void *call,
                     pmix_release_cbfunc_t release, void *release_context);

/* Completes the call, from a callback with another signature. Takes ownership of the results. */
void call_complete(struct call *call, pmix_status_t status, struct attrs results);

pmix_status_t put(pmix_scope_t scope, const char *key, pmix_value_t value);
pmix_status_t put_and_commit(const char *key, pmix_value_t value);

/* In all of these, `directives` may be NULL; so may `proc`, as in PMIx_Get. */
struct reading get(struct client *c, pmix_rank_t rank, const char *key,
                   const struct directives *directives);
struct reading get_of(struct client *c, const pmix_proc_t *proc, const char *key,
                      const struct directives *directives);
struct call *start_get(struct client *c, pmix_rank_t rank, const char *key,
                       const struct directives *directives);

/* A collective's participants; NULL stands for PMIx's own NULL, the caller's whole job. The tag
 * `group` keeps checks that were written for the first release compiling. */
typedef struct group {
    pmix_proc_t *procs;
    size_t count;
} proc_list;

/* The ranks `first`, `first + stride`, ... below `end`. */
const proc_list *proc_list_of(struct client *c, pmix_rank_t first, pmix_rank_t end,
                              uint32_t stride);
const proc_list *wildcard_proc_list(struct client *c);

/* The names of these two functions in the first release */
#define group_of proc_list_of
#define wildcard_group wildcard_proc_list

pmix_status_t fence(const proc_list *participants, const struct directives *directives);
pmix_status_t fence_collecting(struct client *c);
struct call *start_fence(struct client *c, const proc_list *participants,
                         const struct directives *directives);

/* The call's final status, whether its return value or its callback gave it. */
pmix_status_t call_wait(struct call *call);
struct reading call_wait_for_value(struct client *c, struct call *call);
const struct attrs *call_results(struct call *call); /* waits too */
bool call_has_completed(struct call *call);
pmix_status_t call_return_value(const struct call *call);
uint32_t call_callback_count(struct call *call);

/* Whether the loaded library is at least this release. */
bool library_is_at_least(uint32_t major, uint32_t minor, uint32_t patch);

/* Makes a round trip to the server, which has then seen all that this rank sent, and whose earlier
 * replies have arrived. */
void flush_server(void);
