#include "util/number.h"

#include <ctype.h>
#include <string.h>

#include "util/alloc.h"

enum { MAX_DURATION_HOURS = 1000, MAX_VERSION_PART = 999 };

/* Returns what follows the digits, or NULL if there are none or they exceed `max`. */
static const char *scan_u64(const char *text, uint64_t max, uint64_t *value)
{
    if (!isdigit((unsigned char)*text))
        return NULL;
    for (*value = 0; isdigit((unsigned char)*text); text++) {
        const uint64_t digit = (uint64_t)(*text - '0');

        if (digit > max || *value > (max - digit) / 10)
            return NULL;
        *value = *value * 10 + digit;
    }
    return text;
}

bool parse_u64(const char *text, uint64_t max, uint64_t *value)
{
    const char *rest = scan_u64(text, max, value);

    return rest && !*rest;
}

bool parse_u32(const char *text, uint32_t max, uint32_t *value)
{
    uint64_t wide = 0;

    if (!parse_u64(text, max, &wide))
        return false;
    *value = (uint32_t)wide;
    return true;
}

bool parse_i32(const char *text, int32_t *value)
{
    const bool negative = *text == '-';
    uint64_t magnitude = 0;

    if (!parse_u64(text + negative, (uint64_t)INT32_MAX + negative, &magnitude))
        return false;
    *value = (int32_t)(negative ? -(int64_t)magnitude : (int64_t)magnitude);
    return true;
}

/* Not strtod, which also takes signs, exponents, hexadecimal, `inf` and `nan`. */
const char *scan_decimal(const char *text, double *value)
{
    double divisor = 1;
    bool any_digit = false;

    for (*value = 0; isdigit((unsigned char)*text); text++, any_digit = true)
        *value = *value * 10 + (*text - '0');
    if (*text == '.') {
        for (text++; isdigit((unsigned char)*text); text++, any_digit = true) {
            divisor *= 10;
            *value += (*text - '0') / divisor;
        }
    }
    return any_digit ? text : NULL;
}

bool parse_duration(const char *text, enum bare_number bare, int64_t *micros, struct error *error)
{
    static const struct {
        const char *name;
        double micros;
    } units[] = {{"us", 1}, {"ms", 1e3}, {"s", 1e6}, {"m", 60e6}, {"h", 3600e6}};
    double amount = 0;
    const char *unit = scan_decimal(text, &amount);

    if (!unit)
        return FAIL(error, "'%s' is not a duration; write it like 250ms or 5s", text);
    if (!*unit && bare == BARE_IS_REFUSED)
        return FAIL(error, "'%s' needs a unit: us, ms, s, m or h", text);
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (strcmp(*unit ? unit : "s", units[i].name) != 0)
            continue;
        if (amount * units[i].micros > MAX_DURATION_HOURS * 3600e6)
            return FAIL(error, "'%s' is longer than the limit of %dh", text, MAX_DURATION_HOURS);
        *micros = (int64_t)(amount * units[i].micros + 0.5);
        return true;
    }
    return FAIL(error, "'%s' has an unknown unit; use us, ms, s, m or h", text);
}

uint32_t scan_version(const char *text, const char **rest)
{
    uint64_t parts[3] = {0};

    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (i > 0 && *text++ != '.')
            return 0;
        text = scan_u64(text, MAX_VERSION_PART, &parts[i]);
        if (!text)
            return 0;
    }
    if (rest)
        *rest = text;
    return (uint32_t)VERSION_NUMBER(parts[0], parts[1], parts[2]);
}

char *version_text(uint32_t number, int minor_digits)
{
    return xasprintf("%u.%0*u.%u", number / VERSION_NUMBER(1, 0, 0), minor_digits,
                     number / VERSION_NUMBER(0, 1, 0) % 1000, number % 1000);
}
