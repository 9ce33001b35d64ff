#include "compare/library_warnings.h"

#include "results/document.h"
#include "util/alloc.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A PMIX ERROR line without what depends on the build: the folder, and the line number. */
static char *library_error_essence(const char *line)
{
    static const char file_mark[] = " in file ";
    static const char line_mark[] = " at line ";
    const char *file = strstr(line, file_mark);
    const char *end = file ? strstr(file + 1, line_mark) : NULL;

    if (!end)
        return xstrdup(line);

    const char *name = end;
    const char *rest = end + strlen(line_mark);

    while (name > file && name[-1] != '/' && name[-1] != ' ')
        name--;
    while (isdigit((unsigned char)*rest))
        rest++;
    return xasprintf("%.*s in %.*s%s", (int)(file - line), line, (int)(end - name), name, rest);
}

static size_t runs_that_print(const struct subject *subject, enum pairing pairing,
                              const char *warning)
{
    const json_t *entry;
    size_t index;
    size_t runs = 0;

    json_array_foreach(subject_entries(subject, pairing), index, entry) {
        const json_t *lines = json_object_get(entry, "library_errors");
        bool found = false;

        for (size_t i = 0; !found && i < json_array_size(lines); i++) {
            char *essence = library_error_essence(text_of(json_array_get(lines, i)));

            found = strcmp(essence, warning) == 0;
            free(essence);
        }
        runs += found;
    }
    return runs;
}

static void note_warning(struct groups *groups, const struct subject *subject, const char *warning)
{
    const size_t runs = json_array_size(subject_entries(subject, subject->pairing));

    if (runs_that_print(subject, PAIRING_OLD, warning))
        return;

    /* A warning that needs old clients gets its own group, even if some other case prints it
     * without them. */
    json_t *group = groups_find(
        groups, (struct cause){.change = CHANGE_WARNING,
                               .title = warning,
                               .stands_apart = !runs_that_print(subject, PAIRING_NEW, warning)});
    const bool is_example = json_array_size(json_object_get(group, "cases")) < EXAMPLES_PER_WARNING;

    groups_add(groups, group, subject,
               is_example ? subject_first_entry(subject, subject->pairing) : NULL);
    /* The warning recurs if any one case prints it in every run. */
    if (runs > 1 && !json_is_true(json_object_get(group, "recurs")))
        put_at(group, "recurs",
               json_boolean(runs_that_print(subject, subject->pairing, warning) == runs));
}

void library_warnings_compare(struct groups *groups, const struct subject *subject)
{
    const json_t *before = subject_first_entry(subject, PAIRING_OLD);
    const json_t *after = subject_first_entry(subject, subject->pairing);
    const json_t *line;
    size_t index;

    if (!before || is(before, "outcome", "skip"))
        return;
    json_array_foreach(json_object_get(after, "library_errors"), index, line) {
        char *warning = library_error_essence(text_of(line));

        note_warning(groups, subject, warning);
        free(warning);
    }
}

void library_warnings_settle(struct groups *groups)
{
    const char *key;
    json_t *group;

    json_object_foreach(groups->by_cause, key, group) {
        if (json_is_false(json_object_get(group, "recurs")))
            put_at(group, "kind", json_string(change_name(CHANGE_UNSTABLE)));
    }
}
