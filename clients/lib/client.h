/* A client is a table of named checks that all ranks of a job run together.
 * docs/clients.md explains how to write one. */
#pragma once

#include "util/alloc.h"
#include "util/outcome.h"
#include "util/placement.h"
#include "util/words.h"
#include "value/names.h"
#include "wire/check_needs.h"

#include <pmix.h>

/* The job's shape comes from the harness, not from PMIx, so that checks can judge PMIx by it. Under
 * a launcher it comes from PMIx, and the harness verifies it. */
struct client {
    pmix_proc_t self;   /* as PMIx_Init gave it */
    int64_t init_nanos; /* how long PMIx_Init took */
    const char *nspace;
    pmix_rank_t rank;
    uint32_t size;
    uint32_t node;
    struct placement placement; /* of the main job */
    const struct client_check *check;
    const char *role;   /* of a child or a stand-in; otherwise NULL */
    pmix_proc_t parent; /* of a child */
};

struct client_check {
    const char *name;
    const char *req; /* ids from suites/requirements.tsv, separated by spaces */
    void (*run)(struct client *c);
    uint32_t needs;
    bool uses_up_job;  /* it ends ranks or finalizes, so later checks get a fresh job */
    const char *rules; /* --rule texts that the run must have, verbatim, separated by semicolons */
    const void *data;  /* for checks that share a function */
    void (*child)(struct client *c);    /* see children.h */
    void (*stand_in)(struct client *c); /* see stand_in.h */
};

/* Runs the checks that the arguments name, or all, in the table's order. */
int client_main(int argc, char **argv, const char *area, const struct client_check checks[],
                size_t count);

/* The client that client_main passes to the checks. */
struct client *client_current(void);

struct place {
    const char *file;
    int line;
};

#define HERE ((struct place){__FILE__, __LINE__})

/* Each of these ends this rank's part in the check. `expected` and `actual` may be NULL. */
_Noreturn void check_stop(struct client *c, enum outcome outcome, struct place place,
                          const char *what, const char *expected, const char *actual);
_Noreturn void check_skip(struct client *c, const char *reason);
_Noreturn void check_abandon(struct client *c);

/* False under --launcher. */
bool on_our_host(void);

/* Under a launcher, skips the check. `what` completes "needs the harness's own host, for". */
void need_our_host(struct client *c, const char *what);

/* Leaves the check without reporting, when this rank's result has been reported already. */
_Noreturn void check_unwind(struct client *c);

/* A check passes only if some rank counts an assertion. */
void check_count_assertion(struct client *c);
bool check_has_asserted(const struct client *c);

/* These return memory that lasts until the client ends, so the library may still use it after a
 * check has stopped. */
void *client_keep(struct client *c, size_t size);
void *client_adopt(struct client *c, void *memory);
char **client_adopt_words(struct client *c, struct words words);
const char *client_text(struct client *c, const char *format, ...) PRINTF_LIKE(2);

/* A key that no other check uses. */
const char *check_key(struct client *c, const char *name);

pmix_proc_t client_proc(const struct client *c, pmix_rank_t rank);

/* The PMIX_HOSTNAME of one of the main job's nodes. */
const char *client_node_name(struct client *c, uint32_t node);

/* These three are for the main job. */
bool client_is_local(const struct client *c, pmix_rank_t rank);

/* The lowest rank of the node after this one, in a ring. */
pmix_rank_t client_remote_peer(const struct client *c);

/* The next rank on this node, in a ring; this rank if it is alone. */
pmix_rank_t client_local_peer(const struct client *c);

/* For a check that finalizes by itself. */
pmix_status_t client_finalize(struct client *c);
pmix_status_t client_finalize_with(struct client *c, const pmix_info_t info[], size_t count);

/* Blocks for ever, in a rank that has announced that it will be killed. */
_Noreturn void await_death(void);

/* Finalizes and exits in the middle of a check, which must have announced it. What this rank has
 * asserted is then not counted. */
_Noreturn void client_leave(struct client *c);
