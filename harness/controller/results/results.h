/* What a run has found so far. results_file.h turns it into results.json. */
#pragma once

#include "abi/library.h"
#include "catalog/uses.h"
#include "measure/fault_trail.h"
#include "measure/timings.h"
#include "model/model.h"
#include "plan/plan.h"
#include "util/exit_code.h"
#include "util/outcome.h"
#include "util/rank_set.h"
#include "wire/message.h"

/* In place of a rank or a node. */
#define NOBODY UINT32_MAX

enum rank_state { RANK_NOT_STARTED, RANK_RUNNING, RANK_COMPLETED, RANK_FAILED };

struct test_case {
    char *name;
    struct words requirements;
    double seconds;
    uint32_t first_passed_cycle; /* or 0 */
    uint32_t *latest_cycles;     /* by lane: the latest cycle in which the case began */
    bool spoils_jobs;            /* a known defect of it ruins the job, so it runs only once */
    char *skip_reason;
};

/* A rank of a spawned job whose log is worth quoting. Job 0 is none. */
struct child_witness {
    uint32_t job;
    uint32_t rank;
};

/* A failure as its reporter passes it in; the results copy what they keep. All strings but the
 * message may be NULL. */
struct failure {
    enum outcome outcome;
    uint32_t cycle;       /* or 0, outside any */
    uint32_t spawned_job; /* that the rank belongs to, or 0 */
    uint32_t rank;
    uint32_t node;
    const struct rank_set *witnesses; /* whose logs are worth quoting, besides the rank's */
    struct child_witness child;
    const char *message; /* follows the name of the rank or node */
    const char *location;
    const char *expected;
    const char *actual;
    const char *detail; /* further lines of text */
    const char *rule;   /* of the plan, if it may have caused the failure */
};

/* A failure as the results store it. Ranks that fail alike share one. */
struct kept_failure {
    const struct test_case *test_case;
    const struct defect *defect; /* that accounts for it, or NULL */
    enum outcome outcome;
    uint32_t cycle;
    uint32_t spawned_job;
    uint32_t rank; /* the first that failed */
    uint32_t node;
    struct rank_set ranks;
    struct rank_set witnesses;
    struct child_witness child;
    char *message;
    char *location;
    char *expected;
    char *actual;
    char *detail;
    const char *rule;
    struct words quote_sources;
    struct words quotes;
};

struct rank_result {
    enum rank_state state;
    char *ending;
};

struct results {
    const struct plan *plan;
    struct library server;
    struct library client;
    struct layout layout; /* the server's */
    uint32_t cycles_run;
    uint32_t cycles_passed;
    uint32_t cycles_empty; /* ended well, but every check was skipped or left out */
    uint32_t *busy_cycles; /* by lane: the latest cycle in which something was judged */
    double seconds;
    uint64_t upcalls[CALLBACK_COUNT];
    uint64_t *rule_firings;
    bool has_fabric_component;
    bool has_checks; /* the program reports cases of its own */
    struct test_case **cases;
    size_t case_count;
    struct kept_failure *failures;
    size_t failure_count;
    struct rank_result *ranks; /* of the latest cycle */
    struct words warnings;
    struct words library_errors; /* libpmix's PMIX ERROR lines */
    struct series usage;
    struct timings timings;
    struct cost registration; /* the least of any node and cycle; all zero until one is known */
    struct cost init;         /* likewise, of any rank's PMIx_Init */
    struct uses uses;
    struct fault_trail trail;
    struct history history;       /* of a generated program, in the cycles that are under way */
    struct violations violations; /* of its latest cycle */

    uint32_t failed_cycle;       /* of the first failure, or 0 */
    bool has_failed;             /* in a way that no known defect accounts for */
    enum exit_code cannot_judge; /* EXIT_USAGE or EXIT_HARNESS, or 0 */
    int signal;                  /* that ended the run, or 0 */
    bool is_final;
};

void results_init(struct results *results, const struct plan *plan);
void results_free(struct results *results);

/* Finds or adds the case. `requirements` are ids separated by spaces. */
struct test_case *results_case(struct results *results, const char *name, const char *requirements);

/* The case that stands for the program as a whole. */
struct test_case *results_program_case(struct results *results);

void results_begin_case(const struct results *results, struct test_case *test_case, uint32_t cycle);
bool results_case_has_begun(const struct results *results, const struct test_case *test_case,
                            uint32_t cycle);

/* Whether the run's failure is that of a cycle in another lane. */
bool results_failed_elsewhere(const struct results *results, uint32_t cycle);

/* Whether the run has a timeout that no known defect accounts for. */
bool results_have_timeout(const struct results *results);

/* Counts the cycle as passed or as empty, unless the run has failed or was interrupted. */
void results_end_cycle(struct results *results, uint32_t cycle);
bool results_cycle_is_empty(const struct results *results, uint32_t cycle);

void results_add_pass(struct results *results, struct test_case *test_case, uint32_t cycle);
void results_add_skip(struct test_case *test_case, const char *reason);

/* A NULL case stands for the program as a whole. */
void results_add_failure(struct results *results, const struct test_case *test_case,
                         const struct failure *failure);

/* For a failure whose known defect, or the lack of one, is settled. */
void results_add_judged(struct results *results, const struct test_case *test_case,
                        const struct failure *failure, const struct defect *defect);

/* Marks the run as not judged, with EXIT_USAGE or EXIT_HARNESS. Does nothing once the run has
 * failed, so that later trouble cannot hide the failure. */
void results_cannot_judge(struct results *results, enum exit_code code);

/* If a known defect accounts for the failure, stores it as such and returns the defect. */
const struct defect *results_excuse(struct results *results, const struct test_case *test_case,
                                    const struct failure *failure);

/* Whether a known defect would account for the failure: one of that check, which may be NULL, or
 * one of the suite's case, which is applied only once the job is over. */
bool results_know_failure(const struct results *results, const struct test_case *test_case,
                          const struct failure *failure);

void kept_failure_quote(struct kept_failure *kept, const char *source, const char *tail);
void results_set_rank(struct results *results, uint32_t rank, enum rank_state state,
                      const char *ending);

/* Keeps the less of each figure, since other work on the machine only adds to them. */
void cost_lower(struct cost *least, struct cost cost);

/* The same warning is kept once. */
void results_warn(struct results *results, const char *format, ...) PRINTF_LIKE(2);

/* The case's name with the versions that it ran on, to look up its known defects. */
struct defect_query results_defect_query(const struct results *results,
                                         const struct test_case *test_case);

/* The checks that the next job leaves out: those that this cycle or the plan's earlier jobs have
 * run, and those with `spoils_jobs`. */
char *results_checks_to_omit(const struct results *results, uint32_t cycle);
