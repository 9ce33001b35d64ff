/* A program together with its setting: the job's shape, and how the host behaves. */
#pragma once

#include "abi/callback.h"
#include "explore/feature.h"
#include "program/program.h"

#include <jansson.h>

enum { MOST_EXPERIMENT_NODES = 3 };

enum trait_use { TRAIT_IS_VARIABLE, TRAIT_IS_HOST, TRAIT_IS_OPTION, TRAIT_IS_RULE };

/* One way in which a setting differs from the default. */
struct setting_trait {
    const char *word;
    enum feature feature;
    enum trait_use use;
    const char *text;
    uint64_t matters_to; /* the features that a rule bears on */
    bool needs_one_node;
};

/* The last has no word. */
extern const struct setting_trait setting_traits[];

struct setting {
    uint32_t ranks_on[MOST_EXPERIMENT_NODES]; /* the nodes that are not used come last */
    uint64_t traits;
};

struct experiment {
    struct setting setting;
    struct program program;
};

uint32_t setting_nodes(const struct setting *setting);
uint32_t setting_ranks(const struct setting *setting);

/* `2,1` */
void text_add_shape(struct text *text, const struct setting *setting);

/* Adds the words of its traits, each after a space. */
void text_add_traits(struct text *text, const struct setting *setting);

/* The rank that dies, or SET_END. */
uint32_t experiment_victim(const struct experiment *experiment);

/* Adds the keys `ranks_per_node`, `setting` and `steps` to the object. */
void experiment_put(json_t *object, const struct experiment *experiment);

/* Reads what experiment_put wrote. */
void experiment_from_json(struct experiment *experiment, const json_t *object);
