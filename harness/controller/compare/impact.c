#include "compare/impact.h"

#include <stdlib.h>
#include <string.h>

#include "compare/overlap.h"
#include "compare/subject.h"
#include "results/change.h"
#include "results/document.h"
#include "results/results_file.h"
#include "suite/suite.h"
#include "util/alloc.h"

static void add_uses(struct uses *uses, const struct evidence *evidence, enum pairing pairing,
                     const char *name)
{
    const json_t *entry;
    size_t index;

    json_array_foreach(json_object_get(evidence->of[pairing].entries, name), index, entry)
        uses_add_json(uses, json_object_get(entry, "uses"));
}

static bool was_recorded(const struct evidence *evidence, const char *name)
{
    return json_object_get(observations_first(&evidence->of[PAIRING_OLD], name), "uses") ||
           json_object_get(observations_first(&evidence->of[PAIRING_NEW], name), "uses");
}

/* All that the site's programs use. False if one of them showed the probe nothing. */
static bool site_uses(const struct evidence *evidence, struct uses *uses)
{
    const struct words *programs = &evidence->site.programs;
    json_t *recorded = uses_to_json(&evidence->site.recorded);
    bool is_complete = evidence->site.operands != NULL;

    uses_add_json(uses, recorded);
    json_decref(recorded);
    for (size_t i = 0; i < programs->count; i++) {
        for (enum pairing pairing = 0; pairing < PAIRING_COUNT; pairing++)
            add_uses(uses, evidence, pairing, programs->items[i]);
        is_complete &= was_recorded(evidence, programs->items[i]);
    }
    return is_complete;
}

/* The caller frees the name. A run that fails ends there, so its own record is the one that counts:
 * what the case would have gone on to use has no part in the failure. */
static char *name_beyond_site(const struct evidence *evidence, const struct uses *of_site,
                              enum pairing pairing, const char *name)
{
    const json_t *before = observations_first(&evidence->of[PAIRING_OLD], name);
    const json_t *after = observations_first(&evidence->of[pairing], name);
    struct uses uses = {0};

    uses_add_json(&uses,
                  json_object_get(json_object_get(after, "checks") ? after : before, "uses"));

    const char *beyond =
        use_beyond_site(&uses, of_site, json_array_size(json_object_get(before, "checks")) > 1);
    char *copy = beyond ? xstrdup(beyond) : NULL;

    uses_free(&uses);
    return copy;
}

bool is_of_the_site(const struct evidence *evidence, const char *name)
{
    return is_launch_case(name) || words_contain(&evidence->site.programs, name);
}

/* `of_site` is NULL if what the site uses is not known. */
static void rank_finding(json_t *finding, const struct evidence *evidence,
                         const struct uses *of_site)
{
    enum impact impact = evidence->site.operands ? IMPACT_ELSEWHERE : IMPACT_UNRANKED;
    const json_t *item;
    size_t index;

    json_array_foreach(json_object_get(finding, "cases"), index, item) {
        const char *name = text_at(item, "name");
        const enum pairing pairing =
            json_object_get(item, "new") ? PAIRING_NEW : PAIRING_OLD_CLIENTS;
        char *beyond = of_site ? name_beyond_site(evidence, of_site, pairing, name) : NULL;

        if (is_of_the_site(evidence, name))
            impact = IMPACT_STOPS_JOBS;
        else if (!beyond && impact == IMPACT_ELSEWHERE)
            impact = IMPACT_TOUCHES;
        else if (beyond && !index)
            put_at(finding, "unused", json_string(beyond));
        free(beyond);
    }
    if (impact != IMPACT_ELSEWHERE)
        json_object_del(finding, "unused");
    if (impact_name(impact))
        put_at(finding, "impact", json_string(impact_name(impact)));
}

/* What stops every job comes before what stops some, and that before its effect on a program. */
static size_t order_of(const json_t *finding)
{
    const json_t *item;
    size_t index;
    size_t order = 2 + impact_of_finding(finding);

    json_array_foreach(json_object_get(finding, "cases"), index, item) {

        if (is_launch_case(text_at(item, "name")))
            order = 1;
    }
    return finding_stops_every_job(finding) ? 0 : order;
}

json_t *impact_rank(json_t *findings, const struct evidence *evidence)
{
    json_t *shelves[CHANGE_NONE][2 + IMPACT_COUNT] = {0};
    struct uses uses = {0};
    const bool is_known = site_uses(evidence, &uses);
    json_t *finding;
    size_t index;

    json_array_foreach(findings, index, finding) {
        const enum change change = change_of_finding(finding);
        const bool is_ranked = change == CHANGE_REGRESSION || change == CHANGE_UNJUDGED;

        if (is_ranked)
            rank_finding(finding, evidence, is_known ? &uses : NULL);

        json_t **shelf = &shelves[change][is_ranked ? order_of(finding) : 0];

        *shelf = *shelf ? *shelf : json_array();
        json_array_append(*shelf, finding);
    }
    json_array_clear(findings);
    for (enum change change = 0; change < CHANGE_NONE; change++) {
        for (size_t order = 0; order < COUNT_OF(shelves[change]); order++) {
            json_array_extend(findings, shelves[change][order]);
            json_decref(shelves[change][order]);
        }
    }
    uses_free(&uses);
    return findings;
}

static json_t *program_to_json(const struct evidence *evidence, const char *name)
{
    const struct subject subject = {.evidence = evidence, .pairing = PAIRING_NEW, .name = name};

    return json_pack("{so so so sO* sb}", "name", json_text(name), "old",
                     subject_outcomes(&subject, PAIRING_OLD), "new",
                     subject_outcomes(&subject, PAIRING_NEW), "client_pmix",
                     json_object_get(subject_first_entry(&subject, PAIRING_NEW), "client_pmix"),
                     "recorded", was_recorded(evidence, name));
}

json_t *site_to_json(const struct evidence *evidence)
{
    const struct site *site = &evidence->site;
    struct uses uses = {0};

    if (!site->operands)
        return NULL;
    site_uses(evidence, &uses);

    json_t *object =
        json_pack("{so s[] so*}", "for", json_texts(site->operands->items, site->operands->count),
                  "programs", "uses", uses_to_json(&uses));

    for (size_t i = 0; i < site->programs.count; i++)
        json_array_append_new(list_at(object, "programs"),
                              program_to_json(evidence, site->programs.items[i]));
    uses_free(&uses);
    return object;
}
