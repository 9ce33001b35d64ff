/* The servers' resource usage from cycle to cycle, and how fast it grows. docs/measuring.md
 * explains the method. */
#pragma once

#include "util/error.h"
#include "util/text.h"

#include <stdint.h>

enum figure {
    FIGURE_MEMORY, /* in KiB */
    FIGURE_DESCRIPTORS,
    FIGURE_THREADS,
    FIGURE_SCRATCH_FILES,
    FIGURE_COUNT,
};

enum { MOST_SAMPLES = 200, LEAST_GROWTH_CYCLES = 10 };

/* As --max-growth names it, and as results.json does. */
const char *figure_name(enum figure figure);
const char *figure_key(enum figure figure);

/* `12.5 KiB`, `0.33` */
void text_add_amount(struct text *text, enum figure figure, double amount);

struct usage {
    uint64_t of[FIGURE_COUNT];
};

struct sample {
    uint32_t cycle;
    uint32_t restarts; /* how often the servers were restarted before this sample */
    double seconds;
    struct usage *nodes;
};

/* Evenly spaced samples of a run of any length. Start with `{.node_count = N}`. */
struct series {
    uint32_t node_count;
    uint32_t restarts;  /* incremented by the code that restarts the servers */
    uint32_t thinnings; /* each doubles the spacing */
    uint32_t count;
    struct sample samples[MOST_SAMPLES];
};

/* Whether to measure after this cycle, counted from 1. Makes room for the sample. */
bool series_wants(struct series *series, uint32_t cycle);

/* Takes ownership of `nodes`, which has an entry for each node. */
void series_add(struct series *series, uint32_t cycle, double seconds, struct usage *nodes);
void series_free(struct series *series);

struct rate {
    uint32_t node; /* on which the figure grows fastest */
    double per_cycle;
    double noise;
};

struct growth {
    uint32_t first_cycle; /* of the cycles that the rates cover */
    uint32_t last_cycle;
    struct rate of[FIGURE_COUNT];
};

/* False if no set of servers lasted LEAST_GROWTH_CYCLES. */
bool series_growth(const struct series *series, struct growth *growth);

struct growth_limits {
    bool has_any;
    bool has[FIGURE_COUNT];
    double per_cycle[FIGURE_COUNT];
};

/* Adds the limits in a text such as `memory=64K,descriptors=0`. */
bool growth_limits_parse(struct growth_limits *limits, const char *text, struct error *error);
