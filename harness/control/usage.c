#include "control/usage.h"

#include "util/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool usage_memory(int32_t pid, uint64_t *kibibytes)
{
    static const char *const fields[] = {"RssAnon:", "RssShmem:", "VmSwap:"};
    char *path = xasprintf("/proc/%d/status", pid);
    FILE *status = fopen(path, "re");
    char line[256];

    *kibibytes = 0;
    while (status && fgets(line, sizeof(line), status)) {
        for (size_t i = 0; i < COUNT_OF(fields); i++) {
            if (strncmp(line, fields[i], strlen(fields[i])) == 0)
                *kibibytes += strtoull(line + strlen(fields[i]), NULL, 10);
        }
    }
    if (status)
        fclose(status);
    free(path);
    return *kibibytes > 0;
}
