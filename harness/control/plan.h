/* Everything that a run needs to know, settled before it starts. */
#pragma once

#include "launcher/launcher.h"
#include "measure/growth.h"
#include "rule/rule.h"
#include "suite/defects.h"
#include "suite/requirements.h"
#include "util/placement.h"
#include "util/words.h"

enum verbosity { VERBOSITY_QUIET, VERBOSITY_NORMAL, VERBOSITY_OUTPUT };
enum abort_policy { ABORT_ENDS_RANKS, ABORT_NOTIFIES_RANKS };

/* A libpmix that the user asked for. All NULL if they left it to the loader. */
struct library_choice {
    const char *option; /* `--pmix` or `--client-pmix` */
    const char *name;   /* as the user gave it */
    char *prefix;       /* NULL for `system` */
    char *folder;
    char *path;    /* the file itself, without symbolic links */
    char *version; /* once it has been tried */
};

struct plan {
    struct placement placement;
    char *program;
    struct words argv;
    struct words exports; /* NAME=VALUE, for the ranks */
    struct words server_exports;
    uint32_t cycles;
    uint32_t lanes;     /* cycles that run side by side, each on servers of its own */
    int64_t pause;      /* microseconds between cycles */
    int64_t timeout;    /* of one cycle */
    int64_t grace;      /* from SIGTERM to SIGKILL */
    int64_t after_hang; /* how long a `hang` rule may hold a cycle up, or 0 */
    struct growth_limits max_growth;
    struct rule_list rules;
    uint64_t seed;
    enum abort_policy on_abort;
    bool arrays;
    bool net_test;
    bool model;
    bool local_fence_shortcut;
    bool takes_shortcuts;
    bool host_monitors;
    bool uses_syslog;
    struct launcher launcher;
    char *server_nspace;
    struct library_choice server_library;
    struct library_choice client_library;
    struct defect_list defects;
    int64_t known_hang_patience; /* of a defect that makes the whole case hang, or 0 */
    struct requirement_list requirements;
    bool strict;
    const char *case_name; /* of the suite's case that this job is, or NULL */
    bool expects_hang;

    char *node_program;
    char *probe; /* NULL with --no-probe */
    const char *out;
    const char *attach; /* the folder of --attach, or NULL */
    bool trace;
    enum verbosity verbosity;
    char *command; /* reruns this run */
};

void library_choice_free(struct library_choice *choice);
void plan_free(struct plan *plan);
