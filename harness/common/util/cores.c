#include "util/cores.h"

#include "util/number.h"

#include <ctype.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

uint32_t cores_usable(void)
{
    cpu_set_t usable;

    return sched_getaffinity(0, sizeof(usable), &usable) == 0
               ? (uint32_t)CPU_COUNT(&usable)
               : (uint32_t)sysconf(_SC_NPROCESSORS_ONLN);
}

/* A core's line is "cpuN user nice system idle ...". */
static int64_t idle_ticks_in(char *line, const cpu_set_t *usable)
{
    char *next = line + strlen("cpu");
    int64_t ticks = 0;

    if (!isdigit((unsigned char)*next))
        return 0;

    const size_t core = strtoul(next, &next, 10);

    for (int field = 0; field < 4; field++)
        ticks = strtoll(next, &next, 10);
    return CPU_ISSET(core, usable) ? ticks : 0;
}

int64_t cores_idle_time(void)
{
    cpu_set_t usable;
    FILE *file = sched_getaffinity(0, sizeof(usable), &usable) ? NULL : fopen("/proc/stat", "re");
    int64_t ticks = 0;
    char line[512];

    if (!file)
        return 0;
    while (fgets(line, sizeof(line), file) && strncmp(line, "cpu", strlen("cpu")) == 0)
        ticks += idle_ticks_in(line, &usable);
    fclose(file);
    return ticks * (MICROS_PER_SECOND / sysconf(_SC_CLK_TCK));
}
