/* Suites: YAML files of cases. docs/suites.md gives the format. */
#pragma once

#include "abi/callback.h"
#include "catalog/requirements.h"
#include "catalog/versions.h"
#include "plan/plan.h"
#include "suite/check_list.h"
#include "util/outcome.h"

/* The bundled suite of launch checks, and the one of them that shows whether any job starts. */
#define LAUNCH_SUITE "hosts"
#define START_CASE LAUNCH_SUITE "/start"

enum { MAX_CASES_PER_SUITE = 10000 };

struct upcall_expectation {
    enum callback callback;
    uint32_t count; /* in each cycle */
    bool or_more;
};

/* What a trial changes of a case, whatever the run's options say. */
struct variation {
    struct imitation imitation; /* or all zero */
    uint32_t job_ranks;         /* or 0 */
    const char *setting;        /* NAME=VALUE, for servers and ranks; or NULL */
};

struct suite_case {
    char *name;     /* SUITE/CASE */
    char *selector; /* what names it on the command line */
    char *about;    /* or NULL */
    char *program;
    struct words arguments; /* for options_parse_case */
    struct words env;       /* NAME=VALUE, for servers and ranks */
    struct words requirements;
    struct words checks;                  /* by the names that their client lists */
    uint32_t needs;                       /* of its checks: enum check_need */
    size_t own_server_checks;             /* how many have NEEDS_OWN_SERVER */
    uint64_t slots;                       /* that its checks need the host to serve */
    struct library_choice client_library; /* all zero unless it has its own */
    struct variation variation;
    bool is_bundled;
    bool is_scored;
    bool is_selected;
    struct versions servers; /* the server versions that it applies to; empty for all */

    /* What the case expects */
    bool endings[OUTCOME_COUNT];
    char *message_pattern; /* of a failure that it expects, or NULL */
    struct upcall_expectation *upcalls;
    size_t upcall_count;
    bool forbids_library_errors;
};

struct suite {
    char *name;
    char *path;
    struct suite_case **cases;
    size_t count;
};

/* What cases are checked against as they are read. */
struct suite_context {
    const struct plan *run;
    const struct requirement_list *requirements;
    struct check_lists check_lists;
};

/* `selector` is how the user would name the suite. Free the suite even if this fails. */
bool suite_load(struct suite *suite, const char *path, const char *selector,
                struct suite_context *context, struct error *error);
void suite_free(struct suite *suite);

/* `fence` for `suites/fence.yaml`. The caller frees it. */
char *suite_name_of(const char *path);

bool case_expects_failure(const struct suite_case *suite_case);
