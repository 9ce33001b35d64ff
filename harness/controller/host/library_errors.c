#include "host/library_errors.h"

#include "host/timeline.h"
#include "measure/stacks.h"
#include "util/alloc.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_LINES = 20, LONGEST_LINE = 400 };

static void scan_file(const char *path, struct words *lines)
{
    FILE *file = fopen(path, "re");
    char line[LONGEST_LINE];

    while (file && lines->count < MOST_LINES && fgets(line, sizeof(line), file)) {
        char *start = strstr(line, "PMIX ERROR");

        line[strcspn(line, "\n")] = '\0';
        if (start && !words_contain(lines, start))
            words_add(lines, start);
    }
    if (file)
        fclose(file);
}

/* Excludes stacks and the timeline, which may quote `PMIX ERROR` although the library never printed
 * it. */
static bool is_log(const char *name)
{
    return *name != '.' && strcmp(name, STACKS_FOLDER) != 0 && strcmp(name, TIMELINE_FILE) != 0;
}

void library_errors_collect(const char *folder, struct words *lines)
{
    DIR *entries = opendir(folder);

    if (!entries)
        return;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        char *path = xasprintf("%s/%s", folder, entry->d_name);
        struct stat status;
        const bool exists = is_log(entry->d_name) && lstat(path, &status) == 0;

        if (exists && S_ISDIR(status.st_mode))
            library_errors_collect(path, lines);
        else if (exists && S_ISREG(status.st_mode) && status.st_size)
            scan_file(path, lines);
        free(path);
    }
    closedir(entries);
}
