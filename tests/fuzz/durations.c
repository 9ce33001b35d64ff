/* parse_duration agrees with a reading of the same text by the C library. */
#include "target.h"

#include "util/number.h"

#include <stdlib.h>
#include <string.h>

/* Microseconds, or a negative number for a text that is no duration. */
static long double expected_of(const char *text, enum bare_number bare)
{
    const size_t length = strspn(text, "0123456789.");
    char *number = must_have(strndup(text, length));
    const char *unit = text[length] || bare == BARE_IS_REFUSED ? text + length : "s";
    char *end = NULL;
    const long double amount = strtold(number, &end);
    const bool is_number = length && !*end;

    free(number);
    return !is_number                ? -1
           : strcmp(unit, "us") == 0 ? amount
           : strcmp(unit, "ms") == 0 ? amount * 1000
           : strcmp(unit, "s") == 0  ? amount * 1000000
           : strcmp(unit, "m") == 0  ? amount * 1000000 * 60
           : strcmp(unit, "h") == 0  ? amount * 1000000 * 60 * 60
                                     : -1;
}

static bool agrees_and_accepts(const char *text, enum bare_number bare)
{
    const long double limit = expected_of("1000h", bare);
    const long double rounding = 0.51L;
    const long double expected = expected_of(text, bare);
    struct error error;
    int64_t micros = -1;

    if (!parse_duration(text, bare, &micros, &error)) {
        PROMISE(expected < 0 || expected > limit - rounding);
        PROMISE(micros == -1 && *error.text);
        return false;
    }
    PROMISE(expected >= 0 && micros <= limit);
    PROMISE(micros >= expected - rounding && micros <= expected + rounding);
    return true;
}

static bool read_duration(const struct text *input)
{
    agrees_and_accepts(text_string(input), BARE_IS_REFUSED);
    return agrees_and_accepts(text_string(input), BARE_IS_SECONDS);
}

static void add_samples(struct samples *samples)
{
    static const char *const durations[] = {"250ms", "1.5s", ".25m", "999.9999h", "17us", "60"};

    samples_add_strings(samples, durations, COUNT_OF(durations));
}

const struct target durations_target = {"durations", read_duration, add_samples, mutate_bytes};
