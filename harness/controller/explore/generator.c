#include "explore/generator.h"

#include "util/random.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_RANKS_ON_NODE = 3, MOST_RANKS_DRAWN = 6, FEWEST_STEPS = 6, MOST_STEPS_DRAWN = 40 };
enum { ATTEMPTS_PER_STEP = 24, TURNS_PER_STEP = 4, MOST_AWAITS = 16 };

#define NO_KIND STEP_KIND_COUNT

struct habit_of_kind {
    enum feature feature;
    uint32_t weight;
    enum step_kind echoes;      /* it tends to share arguments and actors with such a step */
    enum step_kind leads_to[3]; /* one of which tends to come next */
};

#define THEN(a, b, c) .leads_to = {STEP_##a, STEP_##b, STEP_##c}

/* Steps without a weight are only ever implied. */
static const struct habit_of_kind habits[STEP_KIND_COUNT] = {
    [STEP_REINIT] = {FEATURE_REINIT, 2, NO_KIND, THEN(FENCE, GET, PUT)},
    [STEP_NEST] = {FEATURE_REINIT, 1, NO_KIND, THEN(FENCE, GET, NOTIFY)},
    [STEP_DIE] = {FEATURE_DEATHS, 2, NO_KIND, THEN(FENCE, GET, NOTIFY)},
    [STEP_WAIT] = {FEATURE_OVERLAP, 5, NO_KIND, THEN(GET, LOOKUP, NOTIFY)},
    [STEP_SPAWN] = {FEATURE_SPAWNS, 6, NO_KIND, THEN(CONNECT, PUT, GET_RESERVED)},
    [STEP_ATTACH] = {FEATURE_TOOLS, 6, NO_KIND, THEN(QUERY, REGISTER, LOOKUP)},
    [STEP_DETACH] = {FEATURE_TOOLS, 1, STEP_ATTACH, THEN(FENCE, LOOKUP, NOTIFY)},
    [STEP_PUT] = {FEATURE_DATA, 8, STEP_PUT, THEN(COMMIT, COMMIT, PUT)},
    [STEP_COMMIT] = {FEATURE_DATA, 2, STEP_PUT, THEN(FENCE, FENCE, GET)},
    [STEP_GET] = {FEATURE_DATA, 10, STEP_PUT, THEN(GET, GET, PUT)},
    [STEP_GET_RESERVED] = {FEATURE_QUERIES, 3, NO_KIND, THEN(GET_RESERVED, GET, QUERY)},
    [STEP_FENCE] = {FEATURE_FENCES, 8, STEP_CONSTRUCT, THEN(GET, LOOKUP, NOTIFY)},
    [STEP_CONNECT] = {FEATURE_CONNECTS, 5, NO_KIND, THEN(GET, GET_RESERVED, DISCONNECT)},
    [STEP_DISCONNECT] = {FEATURE_CONNECTS, 4, STEP_CONNECT, THEN(CONNECT, GET, FENCE)},
    [STEP_CONSTRUCT] = {FEATURE_GROUPS, 5, NO_KIND, THEN(GET, FENCE, DESTRUCT)},
    [STEP_DESTRUCT] = {FEATURE_GROUPS, 3, STEP_CONSTRUCT, THEN(CONSTRUCT, GET, FENCE)},
    [STEP_LEAVE] = {FEATURE_GROUPS, 1, STEP_CONSTRUCT, THEN(CONSTRUCT, GET, FENCE)},
    [STEP_PUBLISH] = {FEATURE_PUBLISHING, 5, NO_KIND, THEN(FENCE, LOOKUP, PUBLISH)},
    [STEP_LOOKUP] = {FEATURE_PUBLISHING, 6, STEP_PUBLISH, THEN(LOOKUP, UNPUBLISH, FENCE)},
    [STEP_UNPUBLISH] = {FEATURE_PUBLISHING, 3, STEP_PUBLISH, THEN(FENCE, LOOKUP, PUBLISH)},
    [STEP_REGISTER] = {FEATURE_EVENTS, 8, STEP_REGISTER, THEN(REGISTER, FENCE, NOTIFY)},
    [STEP_DEREGISTER] = {FEATURE_EVENTS, 2, STEP_REGISTER, THEN(FENCE, REGISTER, NOTIFY)},
    [STEP_NOTIFY] = {FEATURE_EVENTS, 8, STEP_REGISTER, THEN(AWAIT, NOTIFY, REGISTER)},
    [STEP_AWAIT] = {FEATURE_EVENTS, 3, STEP_NOTIFY, THEN(AWAIT, DEREGISTER, NOTIFY)},
    [STEP_QUERY] = {FEATURE_QUERIES, 4, STEP_QUERY, THEN(QUERY, RESOLVE, FENCE)},
    [STEP_RESOLVE] = {FEATURE_QUERIES, 1, NO_KIND, THEN(QUERY, GET, FENCE)},
};

struct draft {
    const struct generator *generator;
    uint64_t random;
    uint64_t features;
    uint64_t options; /* that this program uses */
    uint64_t arguments;
    struct bench bench;
    struct model model;
};

static uint32_t below(struct draft *draft, uint32_t end)
{
    return (uint32_t)(random_next(&draft->random) % end);
}

static bool by_chance(struct draft *draft, uint32_t percent)
{
    return below(draft, 100) < percent;
}

/* A set with one of the members, or none if there are none. */
static uint64_t one_of(struct draft *draft, uint64_t set)
{
    uint32_t skipped = set ? below(draft, set_size(set)) : 0;

    EACH_MEMBER(member, set) {
        if (!skipped--)
            return BIT(member);
    }
    return 0;
}

static uint64_t some_of(struct draft *draft, uint64_t set, uint32_t percent)
{
    uint64_t some = 0;

    EACH_MEMBER(member, set)
        some |= by_chance(draft, percent) ? BIT(member) : 0;
    return some;
}

static bool uses(const struct draft *draft, enum feature feature)
{
    return draft->features & BIT(feature);
}

static void draw_shape(struct draft *draft, struct setting *setting)
{
    const uint32_t most = draft->generator->most_nodes;
    const uint32_t nodes =
        uses(draft, FEATURE_NODES) && most > 1 ? (most > 2 && by_chance(draft, 25) ? 3U : 2U) : 1U;
    /* A launcher spreads ranks evenly. */
    const bool is_even = draft->generator->lab->options->plan.shared.launcher.command;

    do {
        for (uint32_t node = 0; node < nodes; node++)
            setting->ranks_on[node] =
                is_even && node ? setting->ranks_on[0] : 1 + below(draft, MOST_RANKS_ON_NODE);
    } while (setting_ranks(setting) > MOST_RANKS_DRAWN);
}

/* A callback takes one rule. */
static bool clashes(const struct setting *setting, const struct setting_trait *trait)
{
    const size_t length = strcspn(trait->text, " ") + 1;

    EACH_MEMBER(other, setting->traits) {
        if (setting_traits[other].use == TRAIT_IS_HOST ||
            strncmp(setting_traits[other].text, trait->text, length) == 0)
            return true;
    }
    return trait->needs_one_node && setting_nodes(setting) > 1;
}

static void draw_trait(struct draft *draft, struct setting *setting, enum feature feature)
{
    uint64_t fitting = 0;

    EACH_MEMBER(index, draft->generator->traits) {
        const struct setting_trait *trait = &setting_traits[index];

        if (uses(draft, feature) && trait->feature == feature && !clashes(setting, trait) &&
            (!trait->matters_to || trait->matters_to & draft->features))
            fitting |= BIT(index);
    }
    setting->traits |= one_of(draft, fitting);
}

/* Leaving features out lets the others meet more often, and in longer sequences. */
static void draw_features(struct draft *draft)
{
    static const uint32_t percents[FEATURE_COUNT] = {
        [FEATURE_DATA] = 55,    [FEATURE_FENCES] = 85,  [FEATURE_PUBLISHING] = 30,
        [FEATURE_EVENTS] = 40,  [FEATURE_GROUPS] = 35,  [FEATURE_CONNECTS] = 25,
        [FEATURE_SPAWNS] = 25,  [FEATURE_QUERIES] = 25, [FEATURE_TOOLS] = 15,
        [FEATURE_REINIT] = 20,  [FEATURE_OVERLAP] = 55, [FEATURE_DEATHS] = 8,
        [FEATURE_NODES] = 60,   [FEATURE_HASH] = 35,    [FEATURE_IMITATION] = 15,
        [FEATURE_REPLIES] = 35, [FEATURE_ERRORS] = 8};
    const uint64_t allowed = draft->generator->features;
    /* Those who name a few features want them together. */
    const uint32_t least = set_size(allowed) < FEATURE_COUNT / 2 ? 80 : 0;

    draft->features = 0;
    EACH_MEMBER(feature, allowed) {
        if (by_chance(draft, percents[feature] > least ? percents[feature] : least))
            draft->features |= BIT(feature);
    }
    draft->options = some_of(draft, BIT(OPTION_COUNT) - 1, 20 + below(draft, 60)) & ~BIT(OPT_NB);
    draft->options |= BIT(OPT_COLLECT) | one_of(draft, RESERVED_KEY_OPTIONS) |
                      one_of(draft, QUERY_KEY_OPTIONS) |
                      (uses(draft, FEATURE_OVERLAP) ? BIT(OPT_NB) : 0);
    draft->arguments =
        some_of(draft, BIT(ARGUMENT_COUNT) - 1, 50) | BIT(ARGUMENT_CODE) | BIT(ARGUMENT_KEY);
}

static void draw_setting(struct draft *draft, struct setting *setting)
{
    *setting = (struct setting){0};
    draw_shape(draft, setting);
    draw_trait(draft, setting, FEATURE_HASH);
    draw_trait(draft, setting, FEATURE_IMITATION);
    draw_trait(draft, setting, FEATURE_ERRORS);
    for (uint32_t count = 1 + below(draft, 3); count > 0; count--)
        draw_trait(draft, setting, FEATURE_REPLIES);
}

static uint32_t labels_used(const struct program *program, enum step_argument label)
{
    uint32_t used = 0;

    while (program_definition(program, label, used + 1) != NO_STEP)
        used++;
    return used;
}

static uint32_t draw_argument(struct draft *draft, enum step_kind kind, enum step_argument argument)
{
    const struct program *program = &draft->model.program;
    const struct argument_form *form = &argument_forms[argument];
    const uint64_t named = program->present & ~BIT(TOOL_ACTOR);

    if (form->sort != SORT_NUMBER)
        return (uint32_t)(one_of(draft, named) |
                          (form->sort == SORT_ACTORS ? some_of(draft, named, 40) : 0));
    if (form->most == MOST_KEYS)
        return 1 + below(draft, 1 + below(draft, form->most));

    const uint32_t used = labels_used(
        program,
        argument == ARGUMENT_BEFORE || argument == ARGUMENT_AFTER ? ARGUMENT_HANDLER : argument);

    if (step_forms[kind].defined == BIT(argument))
        return used + 1;
    return used ? used - below(draft, 1 + below(draft, used)) : 0;
}

static uint64_t draw_actors(struct draft *draft, enum step_cast cast)
{
    const struct program *program = &draft->model.program;
    const uint32_t spawn = program_find(program, STEP_SPAWN);
    const uint64_t present = program->present;

    if (cast == CAST_ONE || (cast == CAST_SOME && by_chance(draft, 25)))
        return one_of(draft, present);
    if (cast == CAST_SOME)
        return by_chance(draft, 60) ? present : some_of(draft, present, 60);

    /* Only the parent knows its children's namespace. */
    const uint64_t circle = spawn != NO_STEP && by_chance(draft, 50)
                                ? (present & CHILD_ACTORS) | program->steps[spawn].actors
                                : present & RANK_ACTORS;

    return by_chance(draft, 60) ? circle : some_of(draft, circle, 65);
}

/* One of the latest steps of that kind, or NULL. */
static const struct program_step *draw_earlier(struct draft *draft, enum step_kind kind)
{
    const struct program *program = &draft->model.program;
    const struct program_step *found = NULL;

    for (uint32_t index = program->count; index-- > 0 && (!found || by_chance(draft, 60));) {
        while (index > 0 && program->steps[index].kind != kind)
            index--;
        found = program->steps[index].kind == kind ? &program->steps[index] : found;
    }
    return found;
}

static void echo(struct draft *draft, struct program_step *step, const struct program_step *source)
{
    const struct step_form *form = &step_forms[step->kind];
    const uint64_t shared = (RANGE_OPTIONS | BIT(OPT_WILDCARD)) & form->options;

    EACH_MEMBER(argument, (form->required | form->optional) & ~form->defined) {
        if (source->arguments[argument] && by_chance(draft, 80))
            step->arguments[argument] = source->arguments[argument];
    }
    if (source->kind == STEP_PUBLISH || source->kind == STEP_CONNECT)
        step->options =
            (step->options & ~(RANGE_OPTIONS | NAMING_OPTIONS)) | (source->options & shared);
    if (step->arguments[ARGUMENT_OF])
        step->arguments[ARGUMENT_OF] = (uint32_t)one_of(draft, source->actors);
    else if (form->cast == CAST_ONE && step->kind != STEP_NOTIFY)
        step->actors = one_of(draft, source->actors);
    else if (form->cast == CAST_COLLECTIVE || source->kind == STEP_PUT ||
             source->kind == STEP_REGISTER)
        step->actors = form->cast == CAST_ONE ? step->actors : source->actors;
}

static struct program_step draw_step(struct draft *draft, enum step_kind kind)
{
    const struct step_form *form = &step_forms[kind];
    struct program_step step = {.kind = kind, .actors = draw_actors(draft, form->cast)};
    const struct program_step *source = by_chance(draft, kind == STEP_FENCE ? 25 : 75)
                                            ? draw_earlier(draft, habits[kind].echoes)
                                            : NULL;

    for (uint64_t left = form->options & draft->options; left;) {
        const uint64_t family = option_family(set_next(left, 0)) & left;

        step.options |= by_chance(draft, 45) ? one_of(draft, family) : 0;
        left &= ~family;
    }
    EACH_MEMBER(argument, form->required | (form->optional & draft->arguments)) {
        if (form->required & BIT(argument) || by_chance(draft, argument == ARGUMENT_CODE ? 70 : 25))
            step.arguments[argument] = draw_argument(draft, kind, argument);
    }
    if (source)
        echo(draft, &step, source);
    step.actors &= draft->model.program.present;
    return step;
}

static bool is_avoided(const struct draft *draft, uint32_t index, uint32_t actor)
{
    const struct generator *generator = draft->generator;
    char *words = bench_describe(&draft->bench, &draft->model, index, actor);
    const bool avoids =
        bench_avoids(&draft->bench, words) || generator->avoids(generator->context, words);

    free(words);
    return avoids;
}

/* Implied steps, and what comes after a step, can bring an avoided defect in after all. */
static bool meets_avoided(const struct draft *draft)
{
    for (uint32_t index = 0; index < draft->model.program.count; index++) {
        EACH_MEMBER(actor, draft->model.program.steps[index].actors) {
            if (is_avoided(draft, index, actor))
                return true;
        }
    }
    return false;
}

/* These steps change the closing fences. */
static bool spoils_closing(struct draft *draft, const struct program_step *step)
{
    if (step->kind != STEP_REINIT && step->kind != STEP_DIE && step->kind != STEP_SPAWN)
        return false;

    struct model *before = xmemdup(&draft->model, sizeof(*before));

    model_append(&draft->model, step);
    model_close(&draft->model);

    const bool spoils = meets_avoided(draft);

    draft->model = *before;
    free(before);
    return spoils;
}

/* Appends the step for those of its actors that can take it. False if none can. */
static bool try_step(struct draft *draft, struct program_step step)
{
    struct model *model = &draft->model;

    step.actors = model_consider(model, &step);
    EACH_MEMBER(actor, step.actors) {
        if (is_avoided(draft, model->program.count, actor))
            step.actors &= step_forms[step.kind].cast == CAST_SOME ? ~BIT(actor) : 0;
    }
    if (!step.actors || spoils_closing(draft, &step))
        return false;
    model_append(model, &step);
    return true;
}

static bool is_enabled(const struct draft *draft, enum step_kind kind)
{
    return kind != NO_KIND && habits[kind].weight && uses(draft, habits[kind].feature);
}

/* NO_KIND if no feature has steps. */
static enum step_kind draw_kind(struct draft *draft, enum step_kind previous)
{
    enum step_kind drawn = NO_KIND;
    uint32_t total = 0;

    if (previous != NO_KIND && by_chance(draft, 60))
        drawn = habits[previous].leads_to[below(draft, COUNT_OF(habits[0].leads_to))];
    if (is_enabled(draft, drawn))
        return drawn;
    drawn = NO_KIND;
    for (enum step_kind kind = 0; kind < STEP_KIND_COUNT; kind++) {
        total += is_enabled(draft, kind) ? habits[kind].weight : 0;
        if (is_enabled(draft, kind) && below(draft, total) < habits[kind].weight)
            drawn = kind;
    }
    return drawn;
}

static void draw_steps(struct draft *draft)
{
    const uint32_t wanted = FEWEST_STEPS + below(draft, MOST_STEPS_DRAWN - FEWEST_STEPS);
    enum step_kind previous = NO_KIND;

    for (uint32_t turn = 0; turn < wanted * TURNS_PER_STEP && draft->model.program.written < wanted;
         turn++) {
        const enum step_kind kind = draw_kind(draft, previous);

        previous = NO_KIND;
        for (uint32_t attempt = 0;
             kind != NO_KIND && previous == NO_KIND && attempt < ATTEMPTS_PER_STEP; attempt++)
            previous = try_step(draft, draw_step(draft, kind)) ? kind : NO_KIND;
    }
}

/* An event that does not arrive shows only if somebody waits for it. */
static void await_events(struct draft *draft)
{
    const struct program *program = &draft->model.program;
    uint32_t added = 0;

    for (uint32_t event = labels_used(program, ARGUMENT_EVENT); event > 0; event--) {
        for (uint32_t handler = labels_used(program, ARGUMENT_HANDLER); handler > 0; handler--) {
            const struct program_step await = {
                STEP_AWAIT, .actors = program->present,
                .arguments = {[ARGUMENT_EVENT] = event, [ARGUMENT_HANDLER] = handler}};

            added += added < MOST_AWAITS && try_step(draft, await);
        }
    }
}

static void draw_experiment(struct draft *draft, struct experiment *experiment)
{
    const struct host_plan *host = &draft->bench.options.plan.host;

    draw_features(draft);
    draw_setting(draft, &experiment->setting);
    bench_open(&draft->bench, draft->generator->lab, &experiment->setting, NULL, false);
    if (profile_is_set(&host->profile))
        draft->features &= features_served(plan_slots_served(host, 0));
    model_start(&draft->model, &draft->bench.world, setting_ranks(&experiment->setting));
    draw_steps(draft);
    await_events(draft);
    model_close(&draft->model);
    experiment->program = draft->model.program;
}

void generate(const struct generator *generator, uint64_t seed, struct experiment *experiment)
{
    enum { MOST_DRAFTS = 20 };
    struct draft *draft = xcalloc(1, sizeof(*draft));
    bool is_good = false;

    draft->generator = generator;
    draft->random = seed;
    for (uint32_t count = 0; !is_good && count < MOST_DRAFTS; count++) {
        draw_experiment(draft, experiment);
        is_good = experiment->program.written > 2 && !meets_avoided(draft);
        bench_close(&draft->bench);
    }
    free(draft);
}

uint64_t experiment_features(const struct experiment *experiment)
{
    const struct program *program = &experiment->program;
    uint64_t features = setting_nodes(&experiment->setting) > 1 ? BIT(FEATURE_NODES) : 0;

    for (const struct program_step *step = program->steps; step < program->steps + program->count;
         step++) {
        if (!step->is_implied && habits[step->kind].weight)
            features |= BIT(habits[step->kind].feature);
        features |= step_has(step, OPT_NB) ? BIT(FEATURE_OVERLAP) : 0;
    }
    EACH_MEMBER(trait, experiment->setting.traits)
        features |= BIT(setting_traits[trait].feature);
    return features;
}
