#include "compare/scatter.h"

#include "results/document.h"

#include <math.h>

/* A fault that strikes one run in twenty escapes LEAST_REPEATS once in 470 comparisons. */
enum { LEAST_REPEATS = 120, MOST_REPEATS = 1000, MOST_SECONDS = 600 };

/* Nine failures against none are less likely than the first. It is low because the pool is judged
 * again after every round. */
static const double beyond_chance = 0.002;
static const double within_chance = 0.05;

static struct scatter_side side_of(const struct subject *subject, enum pairing pairing)
{
    const json_t *entries = subject_entries(subject, pairing);
    struct scatter_side side = {.runs = json_array_size(entries)};

    for (size_t i = 0; i < side.runs; i++)
        side.failures += case_has_failed(json_array_get(entries, i));
    return side;
}

static bool varies(struct scatter_side side)
{
    return side.failures && side.failures < side.runs;
}

bool scatter_includes(const struct subject *subject)
{
    return (varies(side_of(subject, PAIRING_OLD)) || varies(side_of(subject, subject->pairing))) &&
           subject_entries(subject, subject->pairing) && !subject_acceptance(subject, NULL);
}

static void add_side(struct scatter_side *total, struct scatter_side side)
{
    total->runs += side.runs;
    total->failures += side.failures;
}

struct scatter scatter_of(const struct evidence *evidence, enum pairing pairing, json_t *names)
{
    struct subject subject = {.evidence = evidence, .pairing = pairing};
    struct scatter scatter = {0};
    const json_t *entries;

    json_object_foreach(evidence->of[pairing].entries, subject.name, entries) {
        if (!scatter_includes(&subject))
            continue;
        scatter.cases++;
        add_side(&scatter.before, side_of(&subject, PAIRING_OLD));
        add_side(&scatter.after, side_of(&subject, pairing));
        for (size_t i = 0; i < json_array_size(entries); i++)
            scatter.seconds += real_at(json_array_get(entries, i), "seconds");
        json_object_set_new(names, subject.name, json_true());
    }
    return scatter;
}

/* The chance that NEW gets this many of the failures or more, if each is as likely in any run. */
static double chance_of(const struct scatter *scatter)
{
    const size_t total = scatter->before.failures + scatter->after.failures;
    const double runs = (double)(scatter->before.runs + scatter->after.runs);
    /* Saved results have one run of a case, which must not excuse any number of failures. */
    const double share = scatter->before.failures ? (double)scatter->after.runs / runs : 0.5;
    double chance = 0;

    for (size_t on_new = scatter->after.failures; on_new <= total; on_new++) {
        const double hits = (double)on_new;
        const double misses = (double)(total - on_new);

        chance += exp(lgamma(hits + misses + 1) - lgamma(hits + 1) - lgamma(misses + 1) +
                      hits * log(share) + misses * log1p(-share));
    }
    return chance;
}

enum scatter_verdict scatter_judge(const struct scatter *scatter)
{
    const struct scatter_side before = scatter->before;
    const struct scatter_side after = scatter->after;
    const size_t repeats = after.runs - scatter->cases;

    if (!after.failures ||
        (before.failures && after.failures * before.runs <= before.failures * after.runs))
        return SCATTER_CHANCE;

    const double chance = chance_of(scatter);

    if (chance < beyond_chance)
        return SCATTER_REGRESSION;
    if (repeats >= LEAST_REPEATS &&
        (before.failures ? chance > within_chance : after.failures == 1))
        return SCATTER_CHANCE;
    if (repeats < MOST_REPEATS && scatter->seconds < MOST_SECONDS)
        return SCATTER_OPEN;
    return before.failures ? SCATTER_CHANCE : SCATTER_UNDECIDED;
}
