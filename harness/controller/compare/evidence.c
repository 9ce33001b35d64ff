#include "compare/evidence.h"

#include "results/document.h"
#include "suite/case_faults.h"
#include "suite/suite.h"

#include <fnmatch.h>
#include <string.h>

const char *pairing_key(enum pairing pairing)
{
    static const char *const keys[] = {
        [PAIRING_OLD] = "old", [PAIRING_NEW] = "new", [PAIRING_OLD_CLIENTS] = "old_clients"};

    return keys[pairing];
}

void entries_add(json_t **entries, const json_t *document)
{
    json_t *entry;
    size_t index;

    if (!*entries)
        *entries = json_object();
    json_array_foreach(json_object_get(document, "cases"), index, entry) {
        /* A known leak on both sides must not hide that the case's checks have changed. */
        case_faults_set_apart(entry);
        json_array_append(list_at(*entries, text_at(entry, "name")), entry);
    }
}

void observations_add(struct observations *observations, json_t *document)
{
    entries_add(&observations->entries, document);
    if (observations->document)
        json_decref(document);
    else
        observations->document = document;
}

json_t *observations_first(const struct observations *observations, const char *name)
{
    return json_array_get(json_object_get(observations->entries, name), 0);
}

bool observations_are_whole(const struct observations *observations)
{
    const json_t *document = observations->document;
    /* As with --fail-fast, or a launcher that started no job */
    const bool has_stopped_early = !is(document, "status", "pass") &&
                                   (long long)json_array_size(json_object_get(document, "cases")) <
                                       number_at(document, "selected");

    return document && !has_stopped_early && !is(document, "status", "interrupted") &&
           !is(document, "status", "running");
}

bool is_launch_case(const char *name)
{
    return fnmatch(LAUNCH_SUITE "/*", name, 0) == 0;
}

bool finding_stops_every_job(const json_t *finding)
{
    const json_t *item;
    size_t index;

    json_array_foreach(json_object_get(finding, "cases"), index, item) {
        if (strncmp(text_at(item, "name"), START_CASE, strlen(START_CASE)) == 0)
            return true;
    }
    return false;
}

bool entry_has_a_pass(const json_t *entry)
{
    const json_t *check;
    size_t index;

    json_array_foreach(json_object_get(entry, "checks"), index, check) {
        if (is(check, "outcome", "pass") && !is(check, "name", text_at(entry, "name")))
            return true;
    }
    return is(entry, "outcome", "pass");
}

bool entry_is_all_passes(const json_t *entry)
{
    const json_t *check;
    size_t index;

    json_array_foreach(json_object_get(entry, "checks"), index, check) {
        if (is(check, "outcome", "skip"))
            return false;
    }
    return is(entry, "outcome", "pass");
}

json_t *evidence_case_names(const struct evidence *evidence)
{
    json_t *names = json_object();

    json_object_update(names, evidence->of[PAIRING_OLD].entries);
    json_object_update_missing(names, evidence->of[PAIRING_NEW].entries);
    return names;
}

void evidence_free(struct evidence *evidence)
{
    words_free(&evidence->bundled_suites);
    words_free(&evidence->selectors);
    words_free(&evidence->site.programs);
    uses_free(&evidence->site.recorded);
    for (enum pairing pairing = 0; pairing < PAIRING_COUNT; pairing++) {
        json_decref(evidence->of[pairing].document);
        json_decref(evidence->of[pairing].entries);
        json_decref(evidence->of[pairing].timed);
    }
}
