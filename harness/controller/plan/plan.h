/* Everything that a run needs to know, settled before it starts. */
#pragma once

#include "abi/layout.h"
#include "catalog/defects.h"
#include "catalog/requirements.h"
#include "measure/growth.h"
#include "plan/imitation.h"
#include "plan/launcher.h"
#include "rule/rule.h"
#include "util/placement.h"
#include "util/rank_set.h"
#include "util/words.h"

enum verbosity { VERBOSITY_QUIET, VERBOSITY_NORMAL, VERBOSITY_OUTPUT };

/* In place of a library for clients: whichever the program finds by itself. */
#define OWN_LIBRARY "own"

#define SYSTEM_LIBRARY PMIX_LIBDIR_AT_BUILD "/libpmix.so.2"

/* A libpmix that the user asked for. All NULL if they left it to the loader. */
struct library_choice {
    const char *option; /* `--pmix` or `--client-pmix` */
    const char *name;   /* as the user gave it */
    char *prefix;       /* NULL for `system` */
    char *folder;
    char *path;           /* the file itself, without symbolic links */
    char *version;        /* once it has been tried */
    struct layout layout; /* likewise */
    bool is_unusable;     /* it was sought or tried in vain */
};

/* A further program of the main job. Its ranks follow those of the one before. */
struct later_program {
    char *path;
    struct words argv;
    uint32_t size;
};

/* What runs, and how often. Each case of a suite has its own. */
struct job_plan {
    struct placement placement;
    struct absent_part absent;
    char *program;
    struct words argv;
    struct later_program *later;
    uint32_t later_count;
    bool is_simptest; /* ranks may leave as they may there, and the output is as it is there */
    struct rank_set may_die;
    struct words exports; /* NAME=VALUE, for the ranks */
    struct words omitted; /* checks that an earlier job of the case has run */
    bool uses_probe;
    uint32_t cycles;
    uint32_t lanes;            /* cycles that run side by side, each on servers of its own */
    int64_t pause;             /* microseconds between cycles */
    int64_t timeout;           /* of one cycle */
    int64_t grace;             /* from SIGTERM to SIGKILL */
    int64_t after_hang;        /* how long a `hang` rule may hold a cycle up, or 0 */
    int64_t after_fault;       /* how long a cycle may stand still once a rule has fired, or 0 */
    int64_t standstill;        /* how long it may stand still at any time, or 0 */
    int64_t least_server_time; /* for servers to start or finalize, however short the timeout is */
    bool expects_hang;
    bool counts_sources;   /* of its upcalls, for a sweep */
    const char *case_name; /* of the suite's case that this job is, or NULL */
};

/* How our own host behaves. Each case of a suite has its own. */
struct host_plan {
    struct imitation imitation;
    struct host_profile profile; /* of that, once the library is known */
    char *release;               /* of that host, or NULL */
    char *refusal;               /* why that host cannot run on the library, or NULL */
    struct rule_list rules;
    uint32_t own_rules; /* the first this many are those of the suite's case */
    struct words server_exports;
    struct growth_limits max_growth;
    char *server_nspace;
    const char *attach; /* the folder of --attach, or NULL */
    bool abort_only_notifies;
    bool monitors; /* the host serves monitors, in place of the library */
    bool arrays;
    bool net_test;
    bool model;
    bool local_fence_shortcut;
    bool takes_shortcuts;
    bool uses_syslog;
};

/* What all the cases of a run share. */
struct shared_plan {
    struct library_choice server_library;
    struct library_choice client_library;
    struct launcher launcher;
    struct defect_list defects;
    struct requirement_list requirements;
    const char *own_requirements; /* a file */
    char *node_program;
    char *probe;
    char *watch; /* only for --trace under a launcher */
    bool checks_memory;
    char *memcheck_hooks;
    char *sanitizer; /* the runtime, as LD_PRELOAD names it */
    uint64_t seed;
    bool strict;
    bool fails_fast;
    bool excuses_nothing;
    bool is_bisecting;
    bool trace;
    enum verbosity verbosity;
    const char *out;
    char *command; /* reruns this run */
};

struct plan {
    struct job_plan job;
    struct host_plan host;
    struct shared_plan shared; /* must be last: options_inherit tells the parts apart by offset */
};

void library_choice_free(struct library_choice *choice);
void plan_free(struct plan *plan);

/* Call it once the server's library has been identified. */
void plan_settle_host(struct plan *plan);

/* The slots whose upcalls a check can count on under an imitated host, as in wire/check_needs.h.
 * The rules from `first_rule` on fill theirs. */
uint64_t plan_slots_served(const struct host_plan *host, uint32_t first_rule);

/* Whether the cost of the job's launch is measured. */
bool plan_measures_launch(const struct plan *plan);
char *plan_host_name(const struct plan *plan, uint32_t node);
bool plan_case_has_rule(const struct plan *plan, const char *text);

/* False if --max-growth has too few cycles to measure. */
bool plan_can_judge_growth(const struct plan *plan, struct error *error);
