#include "explore/experiment.h"

#include "results/document.h"
#include "results/results_file.h"

#define HOST(name) name, FEATURE_IMITATION, TRAIT_IS_HOST, .text = name
#define RULE(callback, way, feature, action, user) \
    callback "-" way, feature, TRAIT_IS_RULE, callback " " action, .matters_to = BIT(FEATURE_##user)
#define SLOW(callback, user) RULE(callback, "slow", FEATURE_REPLIES, "50%delay(10ms)", user)
#define INLINE(callback, user) RULE(callback, "inline", FEATURE_REPLIES, "inline", user)
#define DONE(callback, user) RULE(callback, "done", FEATURE_REPLIES, "done", user)
#define FAILS(callback, user) \
    RULE(callback, "fails", FEATURE_ERRORS, "error(PMIX_ERR_OUT_OF_RESOURCE)", user)
#define REFUSED(callback, user) \
    RULE(callback, "refused", FEATURE_ERRORS, "refuse(PMIX_ERR_OUT_OF_RESOURCE)", user)

/* A collective that is answered inside its upcall keeps the server from serving other nodes. */
const struct setting_trait setting_traits[] = {
    {"hash", FEATURE_HASH, TRAIT_IS_VARIABLE, .text = "PMIX_MCA_gds=hash"},
    {HOST("slurm")},
    {HOST("prrte")},
    {HOST("flux")},
    {HOST("minimal")},
    {"job-array", FEATURE_REPLIES, TRAIT_IS_OPTION, "-arrays", .matters_to = BIT(FEATURE_QUERIES)},
    {"shortcut", FEATURE_REPLIES, TRAIT_IS_OPTION, "--local-fence-shortcut",
     .matters_to = BIT(FEATURE_FENCES)},
    {SLOW("fence", FENCES)},
    {INLINE("fence", FENCES), .needs_one_node = true},
    {DONE("fence", FENCES), .needs_one_node = true},
    {FAILS("fence", FENCES)},
    {REFUSED("fence", FENCES)},
    {SLOW("dmodex", DATA)},
    {FAILS("dmodex", DATA)},
    {REFUSED("dmodex", DATA)},
    {SLOW("publish", PUBLISHING)},
    {INLINE("publish", PUBLISHING)},
    {FAILS("publish", PUBLISHING)},
    {SLOW("lookup", PUBLISHING)},
    {FAILS("lookup", PUBLISHING)},
    {REFUSED("lookup", PUBLISHING)},
    {SLOW("unpublish", PUBLISHING)},
    {INLINE("unpublish", PUBLISHING)},
    {SLOW("notify_event", EVENTS)},
    {DONE("notify_event", EVENTS)},
    {SLOW("register_events", EVENTS)},
    {DONE("register_events", EVENTS)},
    {INLINE("register_events", EVENTS)},
    {SLOW("group", GROUPS)},
    {INLINE("group", GROUPS), .needs_one_node = true},
    {FAILS("group", GROUPS)},
    {SLOW("connect", CONNECTS)},
    {FAILS("connect", CONNECTS)},
    {SLOW("disconnect", CONNECTS)},
    {FAILS("disconnect", CONNECTS)},
    {SLOW("spawn", SPAWNS)},
    {SLOW("query", QUERIES)},
    {INLINE("query", QUERIES)},
    {FAILS("query", QUERIES)},
    {SLOW("client_finalized", REINIT)},
    {DONE("client_finalized", REINIT)},
    {SLOW("client_connected", REINIT)},
    {0},
};

uint32_t setting_nodes(const struct setting *setting)
{
    uint32_t nodes = 0;

    while (nodes < MOST_EXPERIMENT_NODES && setting->ranks_on[nodes])
        nodes++;
    return nodes;
}

uint32_t setting_ranks(const struct setting *setting)
{
    uint32_t ranks = 0;

    for (uint32_t node = 0; node < MOST_EXPERIMENT_NODES; node++)
        ranks += setting->ranks_on[node];
    return ranks;
}

void text_add_shape(struct text *text, const struct setting *setting)
{
    for (uint32_t node = 0; node < setting_nodes(setting); node++)
        text_printf(text, "%s%u", node ? "," : "", setting->ranks_on[node]);
}

void text_add_traits(struct text *text, const struct setting *setting)
{
    EACH_MEMBER(trait, setting->traits)
        text_printf(text, " %s", setting_traits[trait].word);
}

uint32_t experiment_victim(const struct experiment *experiment)
{
    const uint32_t death = program_find(&experiment->program, STEP_DIE);

    return death == NO_STEP ? SET_END : set_next(experiment->program.steps[death].actors, 0);
}

void experiment_put(json_t *object, const struct experiment *experiment)
{
    const struct setting *setting = &experiment->setting;
    struct words steps = program_words(&experiment->program);

    put_at(object, "ranks_per_node", json_array());
    put_at(object, "setting", json_array());
    for (uint32_t node = 0; node < setting_nodes(setting); node++)
        json_array_append_new(list_at(object, "ranks_per_node"),
                              json_integer(setting->ranks_on[node]));
    EACH_MEMBER(trait, setting->traits)
        json_array_append_new(list_at(object, "setting"), json_string(setting_traits[trait].word));
    put_at(object, "steps", json_texts(steps.items, steps.count));
    words_free(&steps);
}

void experiment_from_json(struct experiment *experiment, const json_t *object)
{
    struct words steps = {0};
    struct error impossible;
    const json_t *item;
    size_t index;

    experiment->setting = (struct setting){0};
    json_array_foreach(json_object_get(object, "ranks_per_node"), index, item)
        experiment->setting.ranks_on[index] = (uint32_t)json_integer_value(item);
    for (uint32_t trait = 0; setting_traits[trait].word; trait++) {
        if (list_has(json_object_get(object, "setting"), setting_traits[trait].word))
            experiment->setting.traits |= BIT(trait);
    }
    json_array_foreach(json_object_get(object, "steps"), index, item)
        words_add(&steps, text_of(item));
    program_parse(&experiment->program, steps.items, &impossible);
    words_free(&steps);
}
