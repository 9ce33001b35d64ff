#include "measure/timings.h"

#include "util/number.h"
#include "util/quantile.h"
#include "util/random.h"
#include "util/words.h"

#include <stdlib.h>
#include <string.h>

static const char *const calls[TIMED_CALL_COUNT] = {"init",    "fence",  "get",
                                                    "publish", "lookup", "spawn"};

/* Reservoir sampling */
static void add_duration(struct durations *durations, double seconds, uint64_t *chance)
{
    const uint64_t earlier = durations->count++;
    const uint64_t slot =
        earlier < MOST_DURATIONS ? earlier : random_next(chance) % durations->count;

    if (!durations->kept)
        durations->kept = xcalloc(MOST_DURATIONS, sizeof(double));
    if (slot < MOST_DURATIONS)
        durations->kept[slot] = seconds;
}

bool timings_add(struct timings *timings, const char *call, const char *nanoseconds)
{
    struct words numbers = words_split(nanoseconds, ' ');
    size_t index = 0;

    while (index < TIMED_CALL_COUNT && strcmp(calls[index], call) != 0)
        index++;

    bool valid = index < TIMED_CALL_COUNT;

    for (size_t i = 0; valid && i < numbers.count; i++) {
        uint64_t number = 0;

        valid = parse_u64(numbers.items[i], INT64_MAX, &number);
        if (valid)
            add_duration(&timings->calls[index], (double)number / 1e9, &timings->chance);
    }
    words_free(&numbers);
    return valid;
}

struct timing timings_at(const struct timings *timings, size_t index)
{
    const struct durations *durations = &timings->calls[index];
    const size_t count = durations->count < MOST_DURATIONS ? durations->count : MOST_DURATIONS;
    struct timing timing = {.call = calls[index], .count = durations->count};

    if (!count)
        return timing;

    double *sorted = xmemdup(durations->kept, count * sizeof(double));

    sort_reals(sorted, count);
    timing.median = quantile(sorted, count, 50);
    timing.p99 = quantile(sorted, count, 99);
    free(sorted);
    return timing;
}

void timings_free(struct timings *timings)
{
    for (size_t index = 0; index < TIMED_CALL_COUNT; index++)
        free(timings->calls[index].kept);
    *timings = (struct timings){0};
}
