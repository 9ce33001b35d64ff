#include "rule/engine.h"

#include "util/random.h"

#include <stdlib.h>

/* How far a rule has come on this node. */
struct progress {
    uint32_t *taken; /* per step */
    uint64_t random;
};

struct rule_engine {
    const struct rule_list *list;
    uint32_t node;
    struct progress *progress; /* per rule */
};

static const struct step serve_normally = {.action = ACTION_OK};

struct rule_engine *rule_engine_create(const struct rule_list *list, uint32_t node, uint64_t seed)
{
    struct rule_engine *engine = xcalloc(1, sizeof(*engine));

    engine->list = list;
    engine->node = node;
    engine->progress = xcalloc(list->count, sizeof(*engine->progress));
    for (uint32_t i = 0; i < list->count; i++) {
        /* A stream per node and rule: the order of other upcalls does not change a draw. */
        uint64_t stream = (uint64_t)node << 32 | i;

        engine->progress[i].random = seed ^ random_next(&stream);
        engine->progress[i].taken = xcalloc(list->rules[i].step_count, sizeof(uint32_t));
    }
    return engine;
}

void rule_engine_destroy(struct rule_engine *engine)
{
    for (uint32_t i = 0; i < engine->list->count; i++)
        free(engine->progress[i].taken);
    free(engine->progress);
    free(engine);
}

static bool concerns(const struct rule *rule, uint32_t node, enum callback callback)
{
    return rule->callback == callback && (rule->node == RULE_ANY || rule->node == node);
}

static bool take_step(const struct step *step, struct progress *progress, uint32_t index)
{
    if (step->chance > 0)
        return random_fraction(&progress->random) < step->chance;
    if (step->count == STEP_FOREVER)
        return true;
    if (progress->taken[index] == step->count)
        return false;
    progress->taken[index]++;
    return true;
}

struct decision rule_engine_decide(struct rule_engine *engine, enum callback callback,
                                   const struct rank_set *ranks)
{
    for (uint32_t i = 0; i < engine->list->count; i++) {
        const struct rule *rule = &engine->list->rules[i];
        struct progress *progress = &engine->progress[i];

        if (!concerns(rule, engine->node, callback) || rule_is_absent(rule) ||
            (rule->rank != RULE_ANY && ranks && !rank_set_has(ranks, rule->rank)))
            continue;
        for (uint32_t step = 0; step < rule->step_count; step++) {
            if (take_step(&rule->steps[step], progress, step))
                return (struct decision){i, step, &rule->steps[step],
                                         random_next(&progress->random)};
        }
        break;
    }
    return (struct decision){.rule = NO_RULE, .step = &serve_normally};
}

const struct rule *rules_first(const struct rule_list *list, uint32_t node, enum callback callback)
{
    for (uint32_t i = 0; i < list->count; i++) {
        if (concerns(&list->rules[i], node, callback))
            return &list->rules[i];
    }
    return NULL;
}

bool rules_fill_slot(const struct rule_list *list, const struct host_profile *profile,
                     uint32_t node, enum callback callback)
{
    const struct rule *rule = rules_first(list, node, callback);

    /* libpmix prefers the newer form of a slot, so a rule on the older form leaves the newer
     * NULL. */
    if (rule || rules_first(list, node, callback_older_form(callback)))
        return rule && !rule_is_absent(rule);
    return !profile || !profile_is_set(profile) || profile->slots[callback].use != SLOT_EMPTY;
}

size_t damage_payload(enum damage damage, uint64_t noise, char *bytes, size_t size)
{
    if (damage == DAMAGE_EMPTY || !size)
        return 0;
    if (damage == DAMAGE_TRUNCATE)
        return size / 2;
    bytes[noise % size] = (char)~bytes[noise % size];
    return size;
}
