/* The calls of the client, tool and server API as one table. Every call takes its arguments from
 * one structure, so that a client can cross the table with odd arguments or with the states of a
 * process. */
#pragma once

#include "calls/tracker.h"
#include "lib/expect.h"
#include "lib/newer.h"

#include <stdatomic.h>

enum trait {
    /* The members of `struct arguments` that the call passes on */
    TAKES_INFO = 1 << 0,
    TAKES_KEY = 1 << 1,  /* `name`, of up to PMIX_MAX_KEYLEN */
    TAKES_NAME = 1 << 2, /* `name`, of up to PMIX_MAX_NSLEN */
    TAKES_VALUE = 1 << 3,
    TAKES_PROCS = 1 << 4,
    TAKES_KEYS = 1 << 5,
    TAKES_CODES = 1 << 6,
    TAKES_APP = 1 << 7,

    /* Its forms */
    BLOCKS = 1 << 8,
    CALLS_BACK = 1 << 9,
    BOTH_FORMS = BLOCKS | CALLS_BACK,

    /* Who makes it; a client if none is set */
    BY_TOOL = 1 << 10,
    BY_SERVER = 1 << 11,
    STARTS_LIBRARY = 1 << 12,

    BY_ALL_RANKS = 1 << 13,
    ONE_AT_A_TIME = 1 << 14,  /* two at once, with the same participants, cannot be told apart */
    ASKS_HOST = 1 << 15,      /* so it must fail without a server */
    SERVED_ONLY = 1 << 16,    /* it changes the state of the process, or hangs in every state */
    UNSERVED_ONLY = 1 << 17,  /* with a server it ends the job, or needs more than a row can give */
    MAY_DECLINE = 1 << 18,    /* success depends on the machine or the release */
    LEAVES_TRACE = 1 << 19,   /* `confirm` must follow a success, or later calls would be upset */
    PREPARES_ALONE = 1 << 20, /* `prepare` needs no server */
    HAS_NO_STATUS = 1 << 21,  /* the function returns void */
    CHANGES_ROLE = 1 << 22,   /* so it is tried only where the library does not run */
};

/* An argument that is to be NULL, and that has no member of its own to say so. */
enum omission { OMITS_NOTHING, OMITS_VALUE, OMITS_RESULTS, OMITS_CALLBACK, OMITS_APPS };

struct arguments {
    struct client *c;
    const struct api_call *api;
    bool blocks;
    enum omission omission;

    const char *name;
    pmix_value_t value;
    pmix_proc_t *peer;  /* whose data to read */
    pmix_proc_t server; /* of a tool */
    pmix_proc_t *procs;
    size_t proc_count;
    pmix_info_t *info;
    size_t info_count;
    char **keys;
    pmix_status_t *codes;
    size_t code_count;
    pmix_app_t app;
    pmix_scope_t scope;

    /* What must last until the call completes, and what it gives */
    struct call *call;
    pmix_info_t *entries;
    pmix_query_t query;
    pmix_fabric_t fabric;
    pmix_topology_t topology;
    pmix_byte_object_t bytes;
    size_t handler;
    struct inbox *inbox;
    atomic_uint events;
    struct attrs results;
};

struct api_call {
    const char *name;
    uint32_t traits;
    /* Makes the call. It is safe on any thread, and asserts nothing. */
    pmix_status_t (*make)(struct arguments *a);
    /* The rest is optional. `prepare` brings about what the call works on. `confirm` asserts what a
     * successful call has done, and undoes it. */
    pmix_status_t (*prepare)(struct arguments *a);
    void (*confirm)(struct arguments *a);
    const char *symbol;   /* of a function that 4.2 lacks */
    const char *flags;    /* its boolean directives, separated by spaces; the first does no harm */
    const char *strings;  /* its string directives, likewise */
    const char *pointers; /* its other directives whose value is a pointer */
};

/* Each part ends with a row that has no name. */
extern const struct api_call data_calls[], service_calls[], role_calls[];

/* One form of a call: `fence` or `fence-nb`. */
struct call_form {
    const struct api_call *api;
    bool blocks;
};

/* Steps through every form of every call, from `= {0}`. False after the last. */
bool call_form_next(struct call_form *form);
bool call_form_is_first(struct call_form form);
const char *call_form_suffix(struct call_form form);

/* Ordinary arguments, with names that no other check or `instance` uses. The participants are the
 * whole job for a call of all ranks, and otherwise the caller. Skips the check if the library lacks
 * the function. */
struct arguments *arguments_create(struct client *c, struct call_form form, uint32_t instance);

/* The value's pointers are borrowed. */
pmix_info_t *arguments_add(struct arguments *a, const char *key, pmix_value_t value);

pmix_status_t arguments_prepare(struct arguments *a);
void arguments_start(struct arguments *a);
pmix_status_t arguments_wait(struct arguments *a);

/* Asserts that the status is a success, and that the call had its effect. */
void expect_effect(struct arguments *a, pmix_status_t status);

/* Asserts that the status is an error, or that it is any status at all. */
void expect_refusal(struct arguments *a, pmix_status_t status);
void expect_any_status(struct arguments *a, pmix_status_t status);

/* For the rows: callbacks whose context is the arguments, and steps that several rows share. */

#define INFO(a) (a)->info, (a)->info_count
#define PROCS(a) (a)->procs, (a)->proc_count

#define UNLESS(a, omission_, argument) ((a)->omission == (omission_) ? NULL : (argument))
#define DONE(a, callback) UNLESS(a, OMITS_CALLBACK, callback), (a)

/* Calls the row's `symbol`, which has no wrapper to note the call. `statement` names it `newer`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `result` is a type, and `parameters` bring their own. */
#define CALL_NEWER(a, function, result, parameters, statement)              \
    do {                                                                    \
        result(*const newer) parameters =                                   \
            (result(*) parameters)newer_function((a)->c, (a)->api->symbol); \
        const struct visit visit_ = tracker_enter(API_##function);          \
                                                                            \
        statement;                                                          \
        tracker_leave(visit_, true);                                        \
    } while (0)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The last two arguments of a function that blocks when it is given no callback. */
#define OR_BLOCK(a, callback) (a)->blocks ? NULL : (callback), (a)

void on_status(pmix_status_t status, void *arguments);
void on_registered(pmix_status_t status, size_t handler, void *arguments);
void on_results(pmix_status_t status, pmix_info_t *results, size_t count, void *arguments,
                pmix_release_cbfunc_t release, void *release_context);

/* What a blocking call returns through its last two parameters. */
struct results {
    pmix_info_t *items;
    size_t count;
};

#define INTO(a, results) \
    UNLESS(a, OMITS_RESULTS, &(results).items), UNLESS(a, OMITS_RESULTS, &(results).count)

/* Moves the results into `a->results`, and returns `status`. */
pmix_status_t take_results(struct arguments *a, pmix_status_t status, struct results *results);

/* Notes the id that a blocking registration returned, and gives a plain status. */
pmix_status_t take_handler(struct arguments *a, pmix_status_t returned);

/* This entry and then the directives, as one array of `a->info_count + 1`. */
pmix_info_t *entry_and_info(struct arguments *a, const char *key, pmix_value_t value);

/* Runs another row's `make` with these arguments but no directives, and waits for it. */
pmix_status_t make_plainly(const struct arguments *a, pmix_status_t (*make)(struct arguments *a));
