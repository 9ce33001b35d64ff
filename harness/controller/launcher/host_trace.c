#include "launcher/host_trace.h"

#include "catalog/profile_file.h"
#include "launcher/contract.h"
#include "launcher/recorded_profile.h"
#include "plan/installation.h"
#include "util/files.h"
#include "wire/recording.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#define PROFILE_FILE "host-profile.yaml"

static struct words list_recordings(const char *path)
{
    struct words names = {0};
    DIR *folder = opendir(path);

    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        if (strncmp(entry->d_name, "host.", strlen("host.")) == 0)
            words_add(&names, entry->d_name);
    }
    if (folder)
        closedir(folder);
    return names;
}

bool host_trace_begin(struct host_trace *trace, const struct plan *plan, const char *scratch,
                      struct error *error)
{
    const char *chosen = getenv(ENV_WATCH_FOLDER);

    *trace = (struct host_trace){0};
    if (!plan->shared.watch)
        return true;
    trace->folder = chosen && *chosen ? xstrdup(chosen) : xasprintf("%s/watch", scratch);
    trace->is_ours = !path_exists(trace->folder);
    trace->earlier = list_recordings(trace->folder);
    setenv(ENV_WATCH_FOLDER, trace->folder, 1);
    return make_folders(trace->folder, error);
}

/* Closes the file, which may be -1. Returns whether all was written. */
static bool finish_file(int file, bool is_written)
{
    return file >= 0 && close(file) == 0 && is_written;
}

static int create_in(const char *folder, const char *name)
{
    char *path = xasprintf("%s/%s", folder, name);
    const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, DEFFILEMODE);

    free(path);
    return file;
}

static bool append_file(int to, const char *path)
{
    const int from = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t sent = 1;

    while (from >= 0 && sent > 0)
        sent = sendfile(to, from, NULL, INT32_MAX);
    return finish_file(from, sent == 0);
}

/* Reads the run's recordings, and moves them into one file of the results. */
static bool gather(const struct host_trace *trace, const char *results, struct recording *recording)
{
    struct words names = list_recordings(trace->folder);
    const int kept = create_in(results, "host-trace.tsv");
    bool is_kept = kept >= 0;

    for (size_t i = 0; i < names.count; i++) {
        char *path = xasprintf("%s/%s", trace->folder, names.items[i]);

        if (!words_contain(&trace->earlier, names.items[i])) {
            recording_read(recording, path);
            is_kept = is_kept && append_file(kept, path);
            if (is_kept && trace->is_ours)
                unlink(path);
        }
        free(path);
    }
    if (trace->is_ours)
        rmdir(trace->folder);
    words_free(&names);
    return finish_file(kept, is_kept);
}

static void add_breaches(const struct recording *recording, bool has_passed, struct words *warnings)
{
    struct error error;
    char *path = installation_find_data("profiles", "minimal", "profile", &error);
    struct profile_file minimal = {0};
    struct host_profile required = {0};

    if (path && profile_file_load(&minimal, path, &error))
        profile_file_resolve(&minimal, 0, recording->library, &required);
    else
        words_add(warnings, error.text);
    contract_judge(recording, &required, has_passed, warnings);
    profile_free(&required);
    profile_file_free(&minimal);
    free(path);
}

static bool write_profile(const struct recording *recording, const char *results)
{
    const int file = create_in(results, PROFILE_FILE);
    struct text profile = {0};

    text_add_recorded_profile(&profile, recording);

    const bool is_written = file >= 0 && write_all(file, profile.data, profile.length);

    text_free(&profile);
    return finish_file(file, is_written);
}

bool host_trace_end(struct host_trace *trace, const char *results, bool has_passed,
                    struct words *warnings)
{
    struct recording recording = {0};
    char *note = NULL;

    if (!trace->folder)
        return true;

    bool is_whole = gather(trace, results, &recording);

    if (recording.servers)
        add_breaches(&recording, has_passed, warnings);
    if (!is_whole || (recording.servers && !write_profile(&recording, results))) {
        is_whole = false;
        note = xasprintf("cannot write the host's trace to %s: %s", results, strerror(errno));
    } else if (recording.servers) {
        note = xasprintf("the host's profile, for --imitate, is %s/" PROFILE_FILE, results);
    } else {
        is_whole = false;
        note =
            xstrdup("--trace saw no PMIx server. A host that the command does not start, such as "
                    "slurmd, needs " WATCH_LIBRARY " preloaded, and the same " ENV_WATCH_FOLDER
                    " as the harness; see docs/clusters.md");
    }
    words_add(warnings, note);
    free(note);
    recording_free(&recording);
    words_free(&trace->earlier);
    free(trace->folder);
    return is_whole;
}
