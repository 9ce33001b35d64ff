#include "compare/trials.h"

#include <stdlib.h>
#include <string.h>

#include "results/document.h"
#include "util/alloc.h"

static const struct suite_case *case_of(const struct trials *trials, const json_t *item)
{
    const struct selection *selection = &trials->campaign->selection;

    for (size_t i = 0; i < selection->count; i++) {
        if (is(item, "name", selection->cases[i]->name))
            return selection->cases[i];
    }
    return NULL;
}

struct case_setting trials_setting_of(const struct trials *trials, const json_t *item)
{
    const struct imitation *of_run = &trials->campaign->options->plan.host.imitation;
    const struct suite_case *found = case_of(trials, item);
    struct case_setting setting = {0};
    struct options own;
    struct error error;

    if (!found)
        return setting;
    if (options_parse_case(&own, &found->arguments, &error))
        setting = (struct case_setting){of_run->file ? *of_run : own.plan.host.imitation,
                                        own.plan.job.placement.size,
                                        own.plan.job.placement.size + own.plan.job.absent.ranks};
    options_free(&own);
    return setting;
}

json_t *trials_run(struct trials *trials, const struct trial list[], size_t count)
{
    /* Copies that borrow all but their names */
    struct suite_case *copies = xcalloc(count, sizeof(*copies));
    struct selection selection = {.cases = xcalloc(count, sizeof(struct suite_case *))};
    char *folder = xasprintf("trial-%u", ++trials->rounds);
    json_t *known = json_object();
    const struct stage stage = {
        .folder = folder,
        .title = folder,
        .server = trials->new,
        .client = count && !json_object_get(list->item, "new") ? trials->old : trials->new,
        .cases = &selection,
        .known = known,
        .is_repeat = true,
        .is_quiet = true};

    for (const struct suite_case *original;
         selection.count < count && (original = case_of(trials, list[selection.count].item));
         selection.count++) {
        struct suite_case *copy = &copies[selection.count];

        *copy = *original;
        copy->name = xasprintf("%s-trial-%zu", original->name, selection.count + 1);
        copy->selector = "";
        copy->variation = list[selection.count].variation;
        json_object_set(known, copy->name, json_object_get(trials->known, original->name));
        selection.cases[selection.count] = copy;
    }

    json_t *document = selection.count == count && stage.client->name
                           ? campaign_run(trials->campaign, &stage)
                           : NULL;
    json_t *entries = json_object_get(document, "cases");

    entries = entries && json_array_size(entries) == count ? json_incref(entries) : json_array();
    for (size_t i = 0; i < selection.count; i++)
        free(copies[i].name);
    json_decref(document);
    json_decref(known);
    free(folder);
    free(selection.cases);
    free(copies);
    return entries;
}
