#include "explore/findings.h"

#include "results/document.h"

#include <stdlib.h>

enum { MOST_MERGES_COUNTED = 10 };

static json_t *symptom_of(const struct finding *finding)
{
    return json_object_get(finding->entry, "symptom");
}

static const char *defect_of(const json_t *symptom)
{
    return text_at(json_object_get(symptom, "defect"), "id");
}

static bool is_shrunk(const struct finding *finding)
{
    return finding->state == FINDING_SETTLED || finding->state == FINDING_OF_BASELINE;
}

bool finding_stands(const struct finding *finding)
{
    return finding->state <= FINDING_SETTLED;
}

static bool is_at_suspect(const struct words *conditions, const json_t *symptom)
{
    const json_t *words;
    size_t index;

    json_array_foreach(json_object_get(symptom, "suspects"), index, words) {
        if (conditions_hold(conditions, text_of(words)))
            return true;
    }
    return false;
}

static bool covers(const struct finding *finding, const json_t *symptom)
{
    if (!is_shrunk(finding) && !finding_stands(finding))
        return false;
    if (*defect_of(symptom))
        return is(json_object_get(symptom_of(finding), "defect"), "id", defect_of(symptom));
    /* Until a finding is shrunk, nothing says which of its words matter. */
    return symptoms_are_alike(symptom_of(finding), symptom) &&
           is_at_suspect(&finding->conditions, symptom);
}

/* Each time that a symptom like a finding's has turned out to be that finding, half as many such
 * symptoms are shrunk. */
static bool absorbs(const struct finding *finding, const json_t *symptom)
{
    return is_shrunk(finding) && symptoms_are_alike(symptom_of(finding), symptom) &&
           (finding->programs + 1) % (1U << finding->merges) != 0;
}

static struct finding *find_owner(const struct findings *findings, const json_t *symptom,
                                  bool (*owns)(const struct finding *, const json_t *))
{
    for (size_t i = 0; i < findings->count; i++) {
        if (owns(findings->items[i], symptom))
            return findings->items[i];
    }
    return NULL;
}

static struct finding *add_finding(struct findings *findings, const json_t *result, json_t *symptom)
{
    static const char *const of_experiment[] = {"ranks_per_node", "setting", "steps"};
    struct finding *finding = xcalloc(1, sizeof(*finding));

    *finding = (struct finding){.number = (uint32_t)findings->count + 1,
                                .entry = must_have(json_pack("{sO}", "symptom", symptom))};
    for (size_t i = 0; i < COUNT_OF(of_experiment); i++)
        json_object_set(finding->entry, of_experiment[i],
                        json_object_get(result, of_experiment[i]));
    findings->items = xreallocarray(findings->items, findings->count + 1, sizeof(struct finding *));
    return findings->items[findings->count++] = finding;
}

static void count_known(struct findings *findings, json_t *symptom)
{
    if (!findings->known)
        findings->known = json_object();

    const json_t *tally = json_object_get(findings->known, defect_of(symptom));

    put_at(findings->known, defect_of(symptom),
           json_pack("{sO sI}", "known_defect", json_object_get(symptom, "defect"), "programs",
                     (json_int_t)number_at(tally, "programs") + 1));
}

static bool repeats_earlier(const json_t *symptoms, size_t index)
{
    for (size_t earlier = 0; earlier < index; earlier++) {
        if (symptoms_are_alike(json_array_get(symptoms, earlier), json_array_get(symptoms, index)))
            return true;
    }
    return false;
}

void findings_take(struct findings *findings, const json_t *result,
                   void (*on_new)(void *context, struct finding *finding), void *context)
{
    const json_t *symptoms = json_object_get(result, "symptoms");
    json_t *symptom;
    size_t index;

    json_array_foreach(symptoms, index, symptom) {
        if (repeats_earlier(symptoms, index))
            continue;
        if (json_is_true(json_object_get(symptom, "is_known"))) {
            count_known(findings, symptom);
            continue;
        }

        struct finding *owner = find_owner(findings, symptom, covers);

        owner = owner ? owner : find_owner(findings, symptom, absorbs);
        if (!owner) {
            owner = add_finding(findings, result, symptom);
            on_new(context, owner);
        }
        owner->programs++;
    }
}

/* The words that `general` has are all among those of `special`. */
static bool includes(const struct finding *general, const struct finding *special)
{
    return symptoms_are_alike(symptom_of(general), symptom_of(special)) &&
           is_at_suspect(&general->conditions, symptom_of(special));
}

static void merge(struct finding *from, struct finding *into)
{
    from->state = FINDING_MERGED;
    into->programs += from->programs;
    into->merges += into->merges < MOST_MERGES_COUNTED;
}

void findings_settle(struct findings *findings, struct finding *finding, json_t *entry)
{
    const json_t *recurrence = json_object_get(entry, "recurrence");

    json_decref(finding->entry);
    finding->entry = entry;
    finding->conditions = words_split(text_at(symptom_of(finding), "words"), ' ');
    finding->state = json_object_get(entry, "is_unconfirmed")   ? FINDING_UNCONFIRMED
                     : json_object_get(entry, "is_of_baseline") ? FINDING_OF_BASELINE
                                                                : FINDING_SETTLED;
    /* What could not be shrunk has words that do not matter, and may be any finding like it. */
    const bool is_vague = !json_is_true(json_object_get(entry, "is_minimal")) ||
                          number_at(recurrence, "shown") < number_at(recurrence, "runs");

    for (size_t i = 0; is_shrunk(finding) && i < findings->count; i++) {
        struct finding *other = findings->items[i];

        if (other == finding || other->state != finding->state)
            continue;
        if (includes(other, finding) ||
            (is_vague && symptoms_are_alike(symptom_of(other), symptom_of(finding))))
            merge(finding, other);
        else if (includes(finding, other))
            merge(other, finding);
    }
}

struct finding *findings_first(const struct findings *findings, enum finding_state state)
{
    for (size_t i = 0; i < findings->count; i++) {
        if (findings->items[i]->state == state)
            return findings->items[i];
    }
    return NULL;
}

size_t findings_count(const struct findings *findings, enum finding_state state)
{
    size_t count = 0;

    for (size_t i = 0; i < findings->count; i++)
        count += findings->items[i]->state == state;
    return count;
}

bool findings_avoid(const struct findings *findings, const char *words)
{
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *finding = findings->items[i];
        const json_t *symptom = symptom_of(finding);
        const json_t *recurrence = json_object_get(finding->entry, "recurrence");

        /* A bare step, such as every fence, is too much to do without. */
        if (is_shrunk(finding) && !is(symptom, "outcome", "fail") &&
            finding->conditions.count > 1 &&
            number_at(recurrence, "shown") == number_at(recurrence, "runs") &&
            conditions_hold(&finding->conditions, words))
            return true;
    }
    return false;
}

void findings_free(struct findings *findings)
{
    for (size_t i = 0; i < findings->count; i++) {
        json_decref(findings->items[i]->entry);
        words_free(&findings->items[i]->conditions);
        free(findings->items[i]);
    }
    free(findings->items);
    json_decref(findings->known);
}
