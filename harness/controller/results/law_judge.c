#include "results/law_judge.h"

#include "wire/laws.h"
#include "wire/record.h"

#include <stdio.h>
#include <stdlib.h>

enum { LAW, FUNCTION, WHAT, FIELD_COUNT };

static bool is_hidden(const struct defect *defect, const char *case_name)
{
    return defect && defect->shown_in.count &&
           !(case_name && words_contain(&defect->shown_in, case_name));
}

static void add_breach(struct results *results, char *const fields[])
{
    char *name = xasprintf(LAW_AREA "%s/%s", fields[LAW], fields[FUNCTION]);
    char *message = xasprintf("%s %s", fields[FUNCTION], fields[WHAT]);
    char *text = xasprintf("%s; expected ; got ", message);
    const struct plan *plan = results->plan;
    const struct defect *defect = defects_explain(
        &plan->shared.defects,
        (struct defect_query){name, results->server.version, results->client.version}, OUTCOME_FAIL,
        text);

    if (!is_hidden(defect, plan->job.case_name))
        results_add_judged(
            results, results_case(results, name, ""),
            &(struct failure){
                .outcome = OUTCOME_FAIL, .rank = NOBODY, .node = NOBODY, .message = message},
            plan->shared.excuses_nothing ? NULL : defect);
    free(text);
    free(message);
    free(name);
}

void law_judge(struct results *results, const char *scratch)
{
    char *path = xasprintf("%s/" BREACHES_FILE, scratch);
    FILE *file = fopen(path, "re");
    struct words seen = {0};
    char *line = NULL;
    size_t capacity = 0;

    for (ssize_t size; file && (size = getline(&line, &capacity, file)) > 0;) {
        struct words fields = {0};

        if (!words_contain(&seen, line) && record_decode(line, (size_t)size - 1, &fields) &&
            fields.count == FIELD_COUNT) {
            words_add(&seen, line);
            add_breach(results, fields.items);
        }
        words_free(&fields);
    }
    if (file)
        fclose(file);
    words_free(&seen);
    free(line);
    free(path);
}
