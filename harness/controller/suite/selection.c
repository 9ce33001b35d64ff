#include "suite/selection.h"

#include "plan/installation.h"
#include "util/files.h"

#include <dirent.h>
#include <fnmatch.h>

struct words bundled_suites(void)
{
    return installation_list_data(".");
}

/* NULL on failure; otherwise valid until the next call. */
static const struct suite *open_suite(struct selection *selection, const char *path,
                                      const char *selector, struct error *error)
{
    char *real = real_path(path);
    size_t at = 0;

    while (at < selection->suite_count && strcmp(selection->suites[at].path, real) != 0)
        at++;
    free(real);
    if (at < selection->suite_count)
        return &selection->suites[at];
    selection->suites = xreallocarray(selection->suites, at + 1, sizeof(*selection->suites));

    struct suite *suite = &selection->suites[selection->suite_count++];
    bool valid = suite_load(suite, path, selector, &selection->context, error);

    for (size_t i = 0; valid && i < at; i++) {
        if (strcmp(selection->suites[i].name, suite->name) == 0)
            valid = FAIL(error, "%s and %s are both named '%s'; rename one, or run them apart",
                         selection->suites[i].path, suite->path, suite->name);
    }
    return valid ? suite : NULL;
}

static void select_case(struct selection *selection, struct suite_case *chosen)
{
    if (chosen->is_selected)
        return;
    chosen->is_selected = true;
    selection->cases =
        xreallocarray(selection->cases, selection->count + 1, sizeof(struct suite_case *));
    selection->cases[selection->count++] = chosen;
}

/* What a selector has found so far. */
struct search {
    const char *pattern; /* for a case's name without its suite */
    struct words seen;   /* the case names tried */
    struct words *names; /* for the cases that match, or NULL */
    bool has_matched;
};

static bool search_suite(struct selection *selection, const struct suite *suite,
                         struct search *search)
{
    for (size_t i = 0; suite && i < suite->count; i++) {
        const char *name = base_name(suite->cases[i]->name);

        words_add(&search->seen, name);
        if (fnmatch(search->pattern, name, 0) == 0) {
            select_case(selection, suite->cases[i]);
            search->has_matched = true;
            if (search->names && !words_contain(search->names, suite->cases[i]->name))
                words_add(search->names, suite->cases[i]->name);
        }
    }
    return suite != NULL;
}

static bool search_bundled(struct selection *selection, const char *pattern, struct search *search,
                           struct error *error)
{
    char *folder = installation_suites();
    struct words names = bundled_suites();
    bool valid = true;

    for (size_t i = 0; valid && i < names.count; i++) {
        char *path = xasprintf("%s/%s.yaml", folder, names.items[i]);

        if (fnmatch(pattern, names.items[i], 0) == 0)
            valid =
                search_suite(selection, open_suite(selection, path, names.items[i], error), search);
        free(path);
    }
    if (valid && !search->seen.count)
        valid =
            FAIL(error, "there is no suite '%s' (a file of yours must end in .yaml)", pattern) ||
            error_suggest_word(error, pattern, &names);
    words_free(&names);
    free(folder);
    return valid;
}

static bool names_a_file(const char *text)
{
    return fnmatch("*.yaml", text, FNM_CASEFOLD) == 0 || fnmatch("*.yml", text, FNM_CASEFOLD) == 0;
}

bool selection_add(struct selection *selection, const char *selector, struct words *names,
                   struct error *error)
{
    char *suite = xstrdup(selector);
    char *slash = names_a_file(suite) ? NULL : strrchr(suite, '/');
    struct search search = {.pattern = slash && slash[1] ? slash + 1 : "*", .names = names};

    if (slash)
        *slash = '\0';

    bool valid = names_a_file(suite)
                     ? search_suite(selection, open_suite(selection, suite, suite, error), &search)
                     : search_bundled(selection, suite, &search, error);

    if (valid && !search.has_matched)
        valid = FAIL(error, "there is no case '%s' in %s", search.pattern, suite) ||
                error_suggest_word(error, search.pattern, &search.seen);
    words_free(&search.seen);
    free(suite);
    return valid;
}

bool selection_make(struct selection *selection, const struct words *selectors,
                    const struct plan *run, struct error *error)
{
    *selection =
        (struct selection){.is_whole = !selectors->count,
                           .context = {.run = run, .requirements = &run->shared.requirements}};
    if (run->host.imitation.file && !selection_add(selection, LAUNCH_SUITE, NULL, error))
        return false;
    for (size_t i = 0; i < selectors->count; i++) {
        if (!selection_add(selection, selectors->items[i], NULL, error))
            return false;
    }
    return !selection->is_whole || selection_add(selection, "*", NULL, error);
}

void selection_free(struct selection *selection)
{
    for (size_t i = 0; i < selection->suite_count; i++)
        suite_free(&selection->suites[i]);
    check_lists_free(&selection->context.check_lists);
    free(selection->suites);
    free(selection->cases);
}
