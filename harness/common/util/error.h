/* A message for the user, written into the caller's buffer. */
#pragma once

#include "util/alloc.h"

#include <stdbool.h>

struct error {
    char text[2048];
};

void error_format(struct error *error, const char *format, ...) PRINTF_LIKE(2);

/* Fills the error and is false, so that a function can `return FAIL(error, ...)`. */
#define FAIL(error, ...) (error_format((error), __VA_ARGS__), false)
