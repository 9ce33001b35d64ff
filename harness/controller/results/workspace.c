#include "results/workspace.h"

#include "results/results_file.h"
#include "util/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>

#define LOGS "logs"

static bool folder_has(const char *folder, const char *name, bool (*test)(const char *path))
{
    char *path = xasprintf("%s/%s", folder, name);
    const bool exists = test(path);

    free(path);
    return exists;
}

static bool move_entry(const char *from, const char *to, const char *name, struct error *error)
{
    char *source = xasprintf("%s/%s", from, name);
    char *target = xasprintf("%s/%s", to, name);
    const bool moved = rename(source, target) == 0 || errno == ENOENT ||
                       FAIL(error, "cannot move %s to %s: %s", source, target, strerror(errno));

    free(source);
    free(target);
    return moved;
}

static bool move_earlier_run(struct workspace *workspace, struct error *error)
{
    for (uint32_t number = 1;; number++) {
        free(workspace->earlier);
        workspace->earlier = xasprintf("%s/earlier-%u", workspace->results, number);
        if (mkdir(workspace->earlier, 0777) == 0)
            break;
        if (errno != EEXIST)
            return FAIL(error, "cannot create %s: %s", workspace->earlier, strerror(errno));
    }
    return move_entry(workspace->results, workspace->earlier, LOGS, error) &&
           move_entry(workspace->results, workspace->earlier, RESULTS_FILE, error);
}

/* Where the file system has no locks, the run goes without. */
static bool lock_out(struct workspace *workspace, struct error *error)
{
    workspace->lock = opendir(workspace->results);
    return !workspace->lock || flock(dirfd(workspace->lock), LOCK_EX | LOCK_NB) == 0 ||
           errno != EWOULDBLOCK ||
           FAIL(error, "another harness is writing there; wait for it, or choose another folder");
}

static bool claim_out(struct workspace *workspace, const char *out, struct error *error)
{
    if (!make_folders(out, error))
        return false;
    workspace->results = real_path(out);
    if (!lock_out(workspace, error))
        return false;
    /* Reading a FIFO of that name would never end. */
    if (folder_has(out, RESULTS_FILE, is_regular_file) && results_file_is_ours(workspace->results))
        return move_earlier_run(workspace, error);
    /* A run that could not write its first document leaves an empty folder for logs. */
    if (folder_has(out, RESULTS_FILE, path_exists) ||
        (folder_has(out, LOGS, path_exists) && !folder_has(out, LOGS, is_empty_folder)))
        return FAIL(error, "it holds a " RESULTS_FILE " or " LOGS " that the harness did not "
                           "write; choose another folder");
    return true;
}

static bool make_logs_folder(struct workspace *workspace, const char *parent, struct error *error)
{
    workspace->logs = xasprintf("%s/" LOGS, parent);
    return make_folders(workspace->logs, error);
}

static enum exit_code open_out(struct workspace *workspace, const char *out, struct error *error)
{
    if (claim_out(workspace, out, error) && make_logs_folder(workspace, workspace->results, error))
        return EXIT_AS_EXPECTED;

    const bool is_full = errno == ENOSPC || errno == EDQUOT;

    error_format(error, "--out %s: %s", out, error->text);
    return is_full ? EXIT_HARNESS : EXIT_USAGE;
}

bool workspace_add_scratch(struct workspace *workspace, struct error *error)
{
    workspace->scratch = scratch_create(&workspace->sweeper, error);
    return workspace->scratch != NULL;
}

enum exit_code workspace_open(struct workspace *workspace, const char *out, struct error *error)
{
    *workspace = (struct workspace){0};
    if (!workspace_add_scratch(workspace, error))
        return EXIT_HARNESS;
    if (out)
        return open_out(workspace, out, error);
    return make_logs_folder(workspace, workspace->scratch, error) ? EXIT_AS_EXPECTED : EXIT_HARNESS;
}

/* Runs that start in the same second get a number after the time. */
static bool make_stamped_folder(struct workspace *workspace, struct error *error)
{
    const time_t now = time(NULL);
    struct tm local;
    char stamp[64];

    strftime(stamp, sizeof(stamp), "harness-results-%Y%m%d-%H%M%S", localtime_r(&now, &local));
    for (uint32_t number = 1; !workspace->results; number++) {
        char *name = number == 1 ? xstrdup(stamp) : xasprintf("%s-%u", stamp, number);
        const int cause = mkdir(name, 0777) == 0 ? 0 : errno;

        if (!cause)
            workspace->results = real_path(name);
        free(name);
        if (cause && cause != EEXIST)
            return FAIL(error, "cannot create %s here: %s; name a folder with --out", stamp,
                        strerror(cause));
    }
    return true;
}

enum exit_code workspace_open_for_suites(struct workspace *workspace, const char *out,
                                         struct error *error)
{
    *workspace = (struct workspace){0};
    if (out)
        return open_out(workspace, out, error);
    return make_stamped_folder(workspace, error) &&
                   make_logs_folder(workspace, workspace->results, error)
               ? EXIT_AS_EXPECTED
               : EXIT_HARNESS;
}

bool workspace_open_for_case(struct workspace *workspace, const char *logs, struct error *error)
{
    *workspace = (struct workspace){.logs = xstrdup(logs)};
    return workspace_add_scratch(workspace, error) && make_folders(logs, error);
}

char *workspace_describe_move(const struct workspace *workspace)
{
    return workspace->earlier ? xasprintf("the run that was in %s is now in %s", workspace->results,
                                          workspace->earlier)
                              : NULL;
}

void workspace_close(struct workspace *workspace)
{
    scratch_remove(workspace->scratch, &workspace->sweeper);
    if (workspace->lock)
        closedir(workspace->lock);
    free(workspace->scratch);
    free(workspace->results);
    free(workspace->logs);
    free(workspace->earlier);
    *workspace = (struct workspace){0};
}

bool workspace_keep(struct workspace *workspace, struct error *error)
{
    if (workspace->results)
        return true;
    workspace->results = scratch_create_lasting("harness-results", error);
    if (!workspace->results || !move_entry(workspace->scratch, workspace->results, LOGS, error))
        return false;
    free(workspace->logs);
    return make_logs_folder(workspace, workspace->results, error);
}

char *workspace_job_logs(const struct workspace *workspace, uint32_t cycle, uint32_t spawned_job)
{
    return spawned_job ? xasprintf("%s/cycle-%u/job-%u", workspace->logs, cycle, spawned_job)
                       : xasprintf("%s/cycle-%u", workspace->logs, cycle);
}

char *workspace_node_log(const struct workspace *workspace, uint32_t node)
{
    return xasprintf("%s/node-%u.log", workspace->logs, node);
}
