/* Numbers, durations and versions as users write them. */
#pragma once

#include "util/error.h"

#include <stdbool.h>
#include <stdint.h>

enum { MICROS_PER_MILLI = 1000, MICROS_PER_SECOND = 1000000 };

/* Decimal digits only, with a value of at most `max`. */
bool parse_u64(const char *text, uint64_t max, uint64_t *value);
bool parse_u32(const char *text, uint32_t max, uint32_t *value);
bool parse_i32(const char *text, int32_t *value);

/* Reads digits with an optional fraction. Returns what follows them, or NULL if there are none. */
const char *scan_decimal(const char *text, double *value);

enum bare_number { BARE_IS_REFUSED, BARE_IS_SECONDS };

/* `250ms`, `1.5s`, `2m`; also `us` and `h`. */
bool parse_duration(const char *text, enum bare_number bare, int64_t *micros, struct error *error);

#define VERSION_NUMBER(major, minor, patch) ((major)*1000000U + (minor)*1000U + (patch))

/* `5.0.8`, or with two `minor_digits`, `22.05.8`. The caller frees it. */
char *version_text(uint32_t number, int minor_digits);

/* The VERSION_NUMBER of a text that starts with `X.Y.Z`, or 0. `rest` may be NULL. */
uint32_t scan_version(const char *text, const char **rest);
