/* The law that a call leaves its inputs as they were. */
#pragma once

#include "calls/api.h"

#include <pmix_common.h>

enum input_kind {
    INPUT_NONE,
    INPUT_INFO,
    INPUT_PROCS,
    INPUT_STRING,
    INPUT_KEYS,
    INPUT_QUERIES,
    INPUT_APPS,
    INPUT_VALUE,
    INPUT_BYTES,
    INPUT_CODES,
};

enum { MOST_INPUTS = 7 };

struct inputs {
    struct input {
        enum input_kind kind;
        const void *items;
        size_t count;
        uint64_t fingerprint;
    } items[MOST_INPUTS];
    size_t count;
};

/* After `count` comes the argument, which is read only if it is of some kind. */
void inputs_note(struct inputs *inputs, enum input_kind kind, size_t count, ...);

/* Call it while the caller still holds the inputs. */
void inputs_verify(const struct inputs *inputs, enum crossing function);
