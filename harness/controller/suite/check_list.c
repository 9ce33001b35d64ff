#include "suite/check_list.h"

#include "util/process.h"
#include "wire/check_needs.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A line is `NAME  ID ID; NEED NEED`. */
static void read_lines(struct check_list *list, const char *output)
{
    struct words lines = words_split(output, '\n');

    list->needs = xcalloc(lines.count, sizeof(*list->needs));
    list->slots = xcalloc(lines.count, sizeof(*list->slots));
    for (size_t i = 0; i < lines.count; i++) {
        char *name = lines.items[i];
        char *rest = strchrnul(name, ' ');

        if (!*name)
            continue;
        if (*rest)
            *rest++ = '\0';
        list->needs[list->names.count] = needs_from_names(strchrnul(rest, ';'));
        list->slots[list->names.count] = slots_from_names(strchrnul(rest, ';'));
        *strchrnul(rest, ';') = '\0';
        words_add(&list->names, name);
        words_add(&list->requirements, rest + strspn(rest, " "));
    }
    words_free(&lines);
}

const struct check_list *check_lists_get(struct check_lists *lists, const char *program,
                                         struct error *error)
{
    struct text output = {0};
    int status = 0;

    for (size_t i = 0; i < lists->count; i++) {
        if (strcmp(lists->lists[i].program, program) == 0)
            return &lists->lists[i];
    }

    struct check_list *list = NULL;
    struct words env = {0};

    words_add_all(&env, environ);
    env_set(&env, ENV_LIST_NEED_NAMES, "1");
    if (process_capture((char *const[]){(char *)program, "--list", NULL}, env.items, &output,
                        &status, error) &&
        ((status == 0 && output.length) ||
         FAIL(error, "%s does not list its checks with --list; run it with 'program' instead",
              program))) {
        lists->lists = xreallocarray(lists->lists, lists->count + 1, sizeof(*lists->lists));
        list = &lists->lists[lists->count++];
        *list = (struct check_list){.program = xstrdup(program)};
        read_lines(list, text_string(&output));
    }
    words_free(&env);
    text_free(&output);
    return list;
}

void check_lists_free(struct check_lists *lists)
{
    for (size_t i = 0; i < lists->count; i++) {
        free(lists->lists[i].program);
        words_free(&lists->lists[i].names);
        free(lists->lists[i].needs);
        free(lists->lists[i].slots);
        words_free(&lists->lists[i].requirements);
    }
    free(lists->lists);
}
