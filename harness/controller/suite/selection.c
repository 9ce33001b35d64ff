#include "suite/selection.h"

#include "plan/installation.h"
#include "util/files.h"

#include <dirent.h>
#include <fnmatch.h>

static int is_suite_file(const struct dirent *entry)
{
    return fnmatch("*.yaml", entry->d_name, FNM_PERIOD) == 0 &&
           strcmp(entry->d_name, DEFECTS_FILE) != 0 &&
           strcmp(entry->d_name, LAUNCHER_DEFECTS_FILE) != 0;
}

struct words bundled_suites(void)
{
    char *folder = installation_suites();
    struct dirent **entries = NULL;
    struct words names = {0};
    const int count = scandir(folder, &entries, is_suite_file, alphasort);

    for (int i = 0; i < count; i++) {
        char *name = suite_name_of(entries[i]->d_name);

        words_add(&names, name);
        free(name);
        free(entries[i]);
    }
    free(entries);
    free(folder);
    return names;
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

static bool apply(struct selection *selection, const char *selector, struct error *error)
{
    char *suite = xstrdup(selector);
    char *slash = names_a_file(suite) ? NULL : strrchr(suite, '/');
    struct search search = {.pattern = slash && slash[1] ? slash + 1 : "*"};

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
                    const struct requirement_list *requirements, struct error *error)
{
    *selection = (struct selection){.is_whole = !selectors->count,
                                    .context = {.requirements = requirements}};
    for (size_t i = 0; i < selectors->count; i++) {
        if (!apply(selection, selectors->items[i], error))
            return false;
    }
    return !selection->is_whole || apply(selection, "*", error);
}

void selection_free(struct selection *selection)
{
    for (size_t i = 0; i < selection->suite_count; i++)
        suite_free(&selection->suites[i]);
    check_lists_free(&selection->context.check_lists);
    free(selection->suites);
    free(selection->cases);
}
