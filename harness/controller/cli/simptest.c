#include "cli/simptest.h"

#include "plan/library_choice.h"
#include "util/files.h"
#include "wire/record.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_CLIENT "./simpclient"

static bool is_option(const char *word, const char *name)
{
    return word && word[0] == '-' && strcmp(word + (word[1] == '-' ? 2 : 1), name) == 0;
}

/* Whether the option comes before the program, with or without `=VALUE`. */
static bool is_given(char *const argv[], const char *name)
{
    bool found = false;

    while (*++argv && !found && !is_option(*argv, "e") && strcmp(*argv, "--") != 0) {
        char *option = must_have(strndup(*argv, strcspn(*argv, "=")));

        found = is_option(option, name);
        free(option);
    }
    return found;
}

static bool is_stability(char *const argv[])
{
    return strcmp(base_name(argv[0]), "stability") == 0;
}

bool simptest_is_meant(char *const argv[])
{
    return argv[0] && (strcmp(base_name(argv[0]), "simptest") == 0 || is_stability(argv) ||
                       is_given(argv, "simptest"));
}

/* A link that replaces the program in a build tree of libpmix tests that tree, as the program did.
 * The client's library is its own affair: upstream's cross-version tests rely on that. */
static void add_libraries(struct words *words, char *const argv[])
{
    char *folder = must_have(strndup(argv[0], (size_t)(base_name(argv[0]) - argv[0])));
    char *tree = xasprintf("%s../..", folder);
    char *library = xasprintf("%s/" BUILD_TREE_LIBRARIES "/" SONAME, tree);

    if (!is_given(argv, "pmix") && *folder && is_regular_file(library))
        words_add_all(words, (char *const[]){"--pmix", tree, "--client-pmix", OWN_LIBRARY, NULL});
    free(library);
    free(tree);
    free(folder);
}

/* `-x` alone is short for -xversion there, and `-u` is documented but does nothing. */
static bool has_no_effect(char *const word[])
{
    return is_option(*word, "u") || (is_option(*word, "x") && (!word[1] || *word[1] == '-'));
}

struct words simptest_translate(char *const argv[])
{
    char *const *word = argv + 1;
    struct words words = {0};

    words_add_all(&words, (char *const[]){SIMPTEST_OPTION, "-v", "--local-fence-shortcut", NULL});
    if (is_stability(argv))
        words_add_all(&words, (char *const[]){"--on-abort", ON_ABORT_NOTIFY, NULL});
    add_libraries(&words, argv);
    for (; *word && !is_option(*word, "e"); word++) {
        if (!has_no_effect(word))
            words_add(&words, *word);
    }
    words_add(&words, "-e");
    if (*word && !word[1])
        return words;
    words_add(&words, *word ? word[1] : DEFAULT_CLIENT);
    words_add(&words, "--");
    if (*word)
        words_add_all(&words, word + 2);
    return words;
}
