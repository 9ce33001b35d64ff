/* Values of every data type, at their extremes, for the kv client to put and get. */
#pragma once

#include <pmix.h>

struct samples {
    const char *name; /* of the check */
    const pmix_value_t *values;
    size_t count;
};

extern const struct samples kv_samples[];
extern const size_t kv_sample_count;
