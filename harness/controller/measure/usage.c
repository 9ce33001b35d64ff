#include "measure/usage.h"

#include "util/alloc.h"
#include "util/process.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Counts the entries in a folder; 0 for anything else. */
static uint64_t count_entries(int parent, const char *name, bool at_any_depth)
{
    const int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = fd < 0 ? NULL : must_have(fdopendir(fd));
    uint64_t count = 0;

    if (!folder)
        return 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            count += 1 + (at_any_depth ? count_entries(fd, entry->d_name, true) : 0);
    }
    closedir(folder);
    return count;
}

static uint64_t count_in_proc(int32_t pid, const char *name)
{
    char *path = xasprintf("/proc/%d/%s", pid, name);
    const uint64_t count = count_entries(AT_FDCWD, path, false);

    free(path);
    return count;
}

bool usage_measure(int32_t pid, const char *scratch, struct usage *usage)
{
    usage->of[FIGURE_DESCRIPTORS] = count_in_proc(pid, "fd");
    usage->of[FIGURE_THREADS] = count_in_proc(pid, "task");
    usage->of[FIGURE_SCRATCH_FILES] = count_entries(AT_FDCWD, scratch, true);
    return process_memory(pid, &usage->of[FIGURE_MEMORY]) && usage->of[FIGURE_DESCRIPTORS] &&
           usage->of[FIGURE_THREADS];
}
