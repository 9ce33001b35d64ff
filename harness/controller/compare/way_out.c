#include "compare/way_out.h"

#include <stdlib.h>

#include "results/change.h"
#include "results/document.h"
#include "results/results_file.h"
#include "util/alloc.h"
#include "util/number.h"

enum { MOST_RELEASES = 64, MOST_CASES_TRIED = 3 };

static void add_sentence(json_t *finding, struct text *sentence)
{
    if (sentence->length)
        json_array_append_new(list_at(finding, "way_out"), json_text(text_string(sentence)));
    text_free(sentence);
}

static bool has_passed(const json_t *entries, size_t index)
{
    return is(json_array_get(entries, index), "outcome", "pass");
}

/* A site can rely only on a release from which its whole series works. The first of those is named,
 * and so is that of any later series which starts out broken again. */
static void describe_releases(struct text *sentence, const struct trial list[],
                              const json_t *entries)
{
    const size_t count = json_array_size(entries);

    for (size_t first = 0, end = 0; first < count; first = end) {
        const struct imitation *series = &list[first].variation.imitation;
        size_t good = first;

        for (; end < count &&
               releases_share_series(list[end].variation.imitation.release, series->release);
             end++)
            good = has_passed(entries, end) ? good : end + 1;
        if (good == end || (good == first && sentence->length))
            continue;

        char *release =
            profile_file_release_text(series->file, list[good].variation.imitation.release);

        if (sentence->length)
            text_printf(sentence, "; so does %s, in its series", release);
        else
            text_printf(sentence, "%s %s mends it", series->file->name, release);
        free(release);
    }
    if (sentence->length)
        text_add(
            sentence,
            ". That was tried as an imitation: compare again with --imitate and that release.");
}

void way_out_try_hosts(json_t *finding, struct trials *trials)
{
    struct trial list[MOST_RELEASES];
    struct text sentence = {0};
    const json_t *item;
    size_t index;
    size_t count = 0;

    json_array_foreach(json_object_get(finding, "cases"), index, item) {
        struct imitation later = trials_setting_of(trials, item).imitation;

        later.release = later.file ? imitation_release(&later, trials->new->version) : 0;
        while (later.release && count < MOST_RELEASES &&
               (later.release = profile_file_next_change(later.file, later.release)))
            list[count++] = (struct trial){item, {.imitation = later}};
        if (count)
            break;
    }

    if (!count)
        return;

    json_t *entries = trials_run(trials, list, count);

    describe_releases(&sentence, list, entries);
    add_sentence(finding, &sentence);
    json_decref(entries);
}

void way_out_try_settings(json_t *finding, struct trials *trials)
{
    static const char *const settings[] = {"PMIX_MCA_gds=hash",
                                           "PMIX_MCA_pcompress_base_limit=1073741824"};
    const json_t *items = json_object_get(finding, "cases");
    const size_t all = json_array_size(items);
    const size_t tried = all < MOST_CASES_TRIED ? all : MOST_CASES_TRIED;
    struct trial list[COUNT_OF(settings) * MOST_CASES_TRIED];

    /* From the last case back, since a suite's largest job comes last. */
    for (size_t i = 0; i < COUNT_OF(settings) * tried; i++)
        list[i] = (struct trial){json_array_get(items, all - 1 - i % tried),
                                 {.setting = settings[i / tried]}};

    json_t *entries = trials_run(trials, list, COUNT_OF(settings) * tried);

    for (size_t s = 0; s < COUNT_OF(settings); s++) {
        struct text sentence = {0};
        bool helps = true;

        for (size_t i = 0; i < tried; i++)
            helps &= has_passed(entries, s * tried + i);
        if (helps)
            text_printf(&sentence, "Setting %s for servers and programs mended %s.", settings[s],
                        tried == all ? "it" : "the cases that were tried");
        add_sentence(finding, &sentence);
    }
    json_decref(entries);
}

static void add_release(struct text *sentence, const char *before, uint32_t release)
{
    char *number = version_text(release, 1);

    if (release)
        text_printf(sentence, "%s%s%s.", sentence->length ? " " : "", before, number);
    free(number);
}

void way_out_name_libraries(json_t *finding, const struct evidence *evidence)
{
    const struct defect *defect =
        defects_find(evidence->defects, text_at(json_object_get(finding, "known_defect"), "id"));
    const char *version = server_version_of(evidence->of[PAIRING_NEW].document);
    struct text sentence = {0};

    if (defect && !defect->launcher && !defect->peer_versions.count &&
        versions_contain(&defect->versions, version)) {
        add_release(&sentence, "The last PMIx without it is ",
                    versions_last_before(&defect->versions, version));
        add_release(&sentence, "It is gone in PMIx ",
                    versions_first_after(&defect->versions, version));
    }
    add_sentence(finding, &sentence);
}
