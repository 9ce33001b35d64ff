/* Makes experiments at random. It proposes steps blindly, and keeps those that the model allows. */
#pragma once

#include "explore/lab.h"

struct generator {
    const struct lab *lab;
    uint64_t features; /* that it may use */
    uint64_t traits;   /* likewise */
    uint32_t most_nodes;
    /* Whether to leave out a step with that description, besides those of known defects. */
    bool (*avoids)(const void *context, const char *words);
    const void *context;
};

/* The same seed gives the same experiment, as long as the same steps are avoided. */
void generate(const struct generator *generator, uint64_t seed, struct experiment *experiment);

uint64_t experiment_features(const struct experiment *experiment);
