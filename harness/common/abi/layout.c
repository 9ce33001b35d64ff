#include "abi/layout.h"

#include "util/files.h"
#include "util/skip_cause.h"
#include "util/text.h"
#include "util/words.h"

#include <dlfcn.h>
#include <link.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIXED_SLOTS = CALLBACK_CLIENT_CONNECTED2 + 1 };

/* What has followed the slots of 4.2, by the number of those that follow. In OpenPMIx's history,
 * each length has had one order. */
static const char *const tails[] = {
    [0] = "",
    [1] = " session_control",
    [2] = " session_control resource_block",
    [4] = " tool_connected2 log2 session_control resource_block",
};

/* The header has one field to a line. */
static struct words read_fields(FILE *header)
{
    struct words fields = {0};
    regmatch_t match[2];
    regex_t field;
    char *line = NULL;
    size_t capacity = 0;
    bool is_inside = false;

    if (regcomp(&field, "^\\s*\\w+\\s+(\\w+)\\s*;", REG_EXTENDED) != 0)
        must_have(NULL);
    while (getline(&line, &capacity, header) > 0 && !(is_inside && *line == '}')) {
        if (is_inside && regexec(&field, line, COUNT_OF(match), match, 0) == 0) {
            line[match[1].rm_eo] = '\0';
            words_add(&fields, line + match[1].rm_so);
        }
        is_inside |= strstr(line, "struct pmix_server_module") != NULL;
    }
    free(line);
    regfree(&field);
    return fields;
}

/* A header whose module has another size belongs to another installation. */
static void add_fields_of_header(struct text *text, const char *path, size_t slots)
{
    FILE *header = fopen(path, "re");

    if (!header)
        return;

    struct words fields = read_fields(header);
    const bool fits = slots ? fields.count == slots : fields.count >= FIXED_SLOTS;

    for (size_t i = 0; fits && i < fields.count; i++) {
        text_separate(text, " ");
        text_add(text, fields.items[i]);
    }
    words_free(&fields);
    fclose(header);
}

static void add_fields_of_size(struct text *text, size_t slots)
{
    const size_t extra = slots - FIXED_SLOTS;

    if (slots < FIXED_SLOTS || extra >= COUNT_OF(tails) || !tails[extra])
        return;
    for (uint32_t slot = 0; slot < FIXED_SLOTS; slot++) {
        text_separate(text, " ");
        text_add(text, callback_name((enum callback)slot));
    }
    text_add(text, tails[extra]);
}

char *layout_fields(const char *path, size_t slots)
{
    static const char *const includes[] = {"../include", "../../include"};
    char *folder = parent_folder(path);
    struct text fields = {0};

    for (size_t i = 0; !fields.length && i < COUNT_OF(includes); i++) {
        char *header = xasprintf("%s/%s/pmix_server.h", folder, includes[i]);

        add_fields_of_header(&fields, header, slots);
        free(header);
    }
    if (!fields.length)
        add_fields_of_size(&fields, slots);
    free(folder);
    return text_take(&fields);
}

char *layout_learn(const char *path)
{
    /* The library exports its copy of the host's module, and the symbol has a size. */
    const void *module = dlsym(RTLD_DEFAULT, "pmix_host_server");
    void *symbol = NULL;
    Dl_info object;

    if (module)
        dladdr1(module, &object, &symbol, RTLD_DL_SYMENT);
    return layout_fields(path, symbol ? ((const ElfW(Sym) *)symbol)->st_size / sizeof(void *) : 0);
}

struct layout layout_parse(const char *fields)
{
    struct words names = words_split(fields, ' ');
    struct layout layout = {.is_known = *fields && names.count <= MOST_SLOTS};
    enum callback callback;

    for (size_t i = 0; layout.is_known && i < names.count; i++) {
        if (callback_from_name(names.items[i], &callback))
            layout.numbers[callback] = (uint8_t)(i + 1);
    }
    words_free(&names);
    return layout;
}

uint32_t layout_slot(const struct layout *layout, enum callback callback)
{
    if (!layout->is_known)
        return (uint32_t)callback < FIXED_SLOTS ? (uint32_t)callback : NO_SLOT;
    return layout->numbers[callback] ? layout->numbers[callback] - 1U : NO_SLOT;
}

char *layout_explain_gap(const struct layout *layout, enum callback callback)
{
    return xasprintf(layout->is_known ? "the library has no slot for %s" : UNKNOWN_SLOT_REASON,
                     callback_name(callback));
}
