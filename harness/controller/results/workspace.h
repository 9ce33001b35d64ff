/* The folders of a run: scratch space, which is always removed, and results, which may stay. */
#pragma once

#include "results/scratch.h"
#include "util/error.h"
#include "util/exit_code.h"

#include <dirent.h>
#include <stdint.h>

struct workspace {
    char *scratch; /* private, under TMPDIR */
    char *results; /* where results.json goes; NULL while there is no such place */
    char *logs;    /* under `results` with --out, otherwise under `scratch` */
    char *earlier; /* where a previous run in --out was moved, or NULL */
    DIR *lock;     /* keeps other runs from --out, or NULL */
    struct sweeper sweeper;
};

/* `out` may be NULL. Close the workspace even if this fails. */
enum exit_code workspace_open(struct workspace *workspace, const char *out, struct error *error);

/* For a run of suites: results and logs, and no scratch. Without `out`, a new folder is named after
 * the time. */
enum exit_code workspace_open_for_suites(struct workspace *workspace, const char *out,
                                         struct error *error);

/* Gives a run of suites a scratch folder, inside which its cases then create theirs. */
bool workspace_add_scratch(struct workspace *workspace, struct error *error);

/* For one case of a suite: a scratch folder, and logs in the given folder. */
bool workspace_open_for_case(struct workspace *workspace, const char *logs, struct error *error);

/* A warning about `earlier`, or NULL. The caller frees it. */
char *workspace_describe_move(const struct workspace *workspace);

/* Removes the scratch space. */
void workspace_close(struct workspace *workspace);

/* Gives a run without --out a lasting results folder, and moves its logs there. */
bool workspace_keep(struct workspace *workspace, struct error *error);

/* The caller frees these. The main job, for which `spawned_job` is 0, has the cycle's own folder.
 */
char *workspace_job_logs(const struct workspace *workspace, uint32_t cycle, uint32_t spawned_job);
char *workspace_node_log(const struct workspace *workspace, uint32_t node);
