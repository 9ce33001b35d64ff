/* Applies rules to one node's upcalls. Not thread-safe. */
#pragma once

#include "rule/rule.h"
#include "util/rank_set.h"
#include "wire/profile.h"

#define NO_RULE UINT32_MAX

struct rule_engine;

struct decision {
    uint32_t rule; /* index in the list, or NO_RULE */
    uint32_t step_index;
    const struct step *step; /* never NULL: `ok` when there is no rule */
    uint64_t noise;          /* seeded randomness for the action's own use */
};

/* The list must outlive the engine. */
struct rule_engine *rule_engine_create(const struct rule_list *list, uint32_t node, uint64_t seed);
void rule_engine_destroy(struct rule_engine *engine);

/* `ranks` are those that the upcall is about, for rank= to match; NULL is a whole job. */
struct decision rule_engine_decide(struct rule_engine *engine, enum callback callback,
                                   const struct rank_set *ranks);

/* The first rule for a callback on a node, or NULL. */
const struct rule *rules_first(const struct rule_list *list, uint32_t node, enum callback callback);

/* Whether the node puts a function in this slot. A rule outranks the profile, which may be NULL. */
bool rules_fill_slot(const struct rule_list *list, const struct host_profile *profile,
                     uint32_t node, enum callback callback);

/* Damages a payload in place and returns its new size. */
size_t damage_payload(enum damage damage, uint64_t noise, char *bytes, size_t size);
