#include "plan/library_choice.h"

#include "plan/environment.h"
#include "util/files.h"
#include "util/number.h"
#include "util/process.h"
#include "wire/message.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool try_folder(struct library_choice *choice, const char *folder)
{
    char *file = xasprintf("%s/" SONAME, folder);
    const bool found = is_regular_file(file);

    if (found) {
        choice->folder = real_path(folder);
        choice->path = real_path(file);
    }
    free(file);
    return found;
}

static bool search_prefix(struct library_choice *choice)
{
    static const char *const folders[] = {"lib", "lib64", ("lib/" MULTIARCH), ".",
                                          BUILD_TREE_LIBRARIES};
    bool found = false;

    for (size_t i = 0; !found && i < COUNT_OF(folders); i++) {
        char *folder = xasprintf("%s/%s", choice->prefix, folders[i]);

        found = try_folder(choice, folder);
        free(folder);
    }
    return found;
}

static bool locate(struct library_choice *choice, struct error *error)
{
    if (strcmp(choice->name, "system") == 0)
        return try_folder(choice, PMIX_LIBDIR_AT_BUILD) ||
               FAIL(error, "the build's " SYSTEM_LIBRARY " is gone");
    choice->prefix = realpath(choice->name, NULL);
    if (!choice->prefix)
        return FAIL(error, "%s", strerror(errno));
    if (!search_prefix(choice))
        return FAIL(error, "there is no " SONAME " in its lib or lib64 folder");
    if (strpbrk(choice->folder, ":;"))
        return FAIL(error, "LD_LIBRARY_PATH cannot hold a path with ':' or ';'");
    return true;
}

/* The loader refuses an old library before it can tell its version. */
static bool refuse_unloadable(const struct library_choice *choice, const char *complaint,
                              struct error *error)
{
    const char *file = choice->path ? choice->path : SONAME;
    const char *missing = strstr(complaint, "undefined symbol: PMIx_");

    if (missing && strstr(complaint, "harness-node: undefined"))
        return FAIL(error,
                    "%s lacks %s, so it is older than PMIx 4.2; the harness needs 4.2 or newer",
                    file, strstr(missing, "PMIx_"));
    return FAIL(error, "%s does not load: %s", file,
                *complaint ? complaint : "the process crashed or hung");
}

static bool judge_trial(struct library_choice *choice, const char *output, struct error *error)
{
    const char *identity = strstr(output, IDENTITY_MARK);
    struct words lines = words_split(identity ? identity + strlen(IDENTITY_MARK) : output, '\n');
    char *space = strchr(lines.items[0], ' ');
    bool is_usable = identity && space && lines.count > 1;

    if (is_usable) {
        *space = '\0';
        choice->version = xstrdup(lines.items[0]);
        choice->layout = layout_parse(lines.items[1]);
        is_usable = library_choice_is_met(choice, choice->version, space + 1, error);
    } else {
        refuse_unloadable(choice, lines.items[0], error);
    }
    words_free(&lines);
    return is_usable;
}

bool library_choice_identify(struct library_choice *choice, const char *node_program,
                             struct error *error)
{
    if (choice->version)
        return true;

    struct words env = environment_for_node(choice);
    struct text output = {0};
    int status = 0;
    /* The output holds the loader's complaints too. */
    const bool tried = process_capture((char *const[]){(char *)node_program, IDENTIFY_OPTION, NULL},
                                       env.items, &output, &status, error);
    char *printed = text_take(&output);
    const bool usable = tried && judge_trial(choice, printed, error);

    free(printed);
    words_free(&env);
    choice->is_unusable = !usable;
    return usable;
}

bool library_choice_is_own(const struct library_choice *choice)
{
    return choice->name && strcmp(choice->name, OWN_LIBRARY) == 0 &&
           strstr(choice->option, "client");
}

bool library_choice_settle(struct library_choice *choice, const char *node_program,
                           struct error *error)
{
    if (!choice->name || library_choice_is_own(choice) ||
        (locate(choice, error) && library_choice_identify(choice, node_program, error)))
        return true;
    choice->is_unusable = true;
    return FAIL(error, "%s %s: no usable libpmix: %s", choice->option, choice->name, error->text);
}

bool library_choice_is_met(const struct library_choice *choice, const char *version,
                           const char *path, struct error *error)
{
    if (choice->path && strcmp(choice->path, path) != 0)
        return FAIL(error, "the loader took %s instead of %s", path, choice->path);
    if (scan_version(version, NULL) < VERSION_NUMBER(4, 2, 0))
        return FAIL(error, "%s is PMIx %s; the harness needs 4.2 or newer", path, version);
    return true;
}
