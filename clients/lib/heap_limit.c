#include "lib/heap_limit.h"

#include "util/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LARGEST_GROWTH = 256 << 20 };

void limit_heap(void)
{
    FILE *sizes = must_have(fopen("/proc/self/statm", "re"));
    char pages[32] = "";

    /* Counted from the present size, since a sanitizer's shadow memory alone is terabytes. */
    if (fscanf(sizes, "%*s %*s %*s %*s %*s %31s", pages) == 1) {
        const rlim_t limit = strtoul(pages, NULL, 10) * (rlim_t)getpagesize() + LARGEST_GROWTH;

        setrlimit(RLIMIT_DATA, &(struct rlimit){limit, limit});
    }
    fclose(sizes);
}
