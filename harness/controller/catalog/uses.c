#include "catalog/uses.h"

#include <stdlib.h>
#include <string.h>

#include "catalog/yaml_file.h"
#include "util/text.h"
#include "wire/record.h"

/* More than PMIx has of any kind. */
enum { MOST_NAMES = 2048 };

static const char *kind_at(size_t index)
{
    static const char *const kinds[USE_KIND_COUNT + 1] = {
        [USE_CALL] = USED_CALLS, [USE_ATTRIBUTE] = USED_ATTRIBUTES, [USE_TYPE] = USED_TYPES};

    return kinds[index];
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void add_name(struct words *names, const char *name)
{
    struct text clean = {0};

    text_add_printable(&clean, name, strlen(name));
    if (names->count < MOST_NAMES && !words_contain(names, text_string(&clean))) {
        words_add(names, text_string(&clean));
        qsort(names->items, names->count, sizeof(char *), compare_names);
    }
    text_free(&clean);
}

bool uses_add(struct uses *uses, const char *kind, const char *name)
{
    for (size_t i = 0; kind_at(i); i++) {
        if (strcmp(kind_at(i), kind) == 0) {
            add_name(&uses->of[i], name);
            return true;
        }
    }
    return false;
}

static bool read_lists(struct yaml_file *file, const yaml_node_t *root, struct uses *uses)
{
    bool valid = yaml_check_keys(file, root, kind_at);

    for (size_t kind = 0; valid && kind_at(kind); kind++) {
        struct words names = {0};

        valid = yaml_texts(file, root, kind_at(kind), &names);
        for (size_t i = 0; i < names.count; i++)
            add_name(&uses->of[kind], names.items[i]);
        words_free(&names);
    }
    return valid;
}

bool uses_load(struct uses *uses, const char *path, struct error *error)
{
    struct yaml_file file;

    if (!yaml_file_open(&file, path, error))
        return false;

    const yaml_node_t *root = yaml_document_get_root_node(&file.document);
    const bool valid =
        root ? read_lists(&file, root, uses) : FAIL(error, "%s:1: it is empty", path);

    yaml_file_close(&file);
    return valid;
}

void uses_add_json(struct uses *uses, const json_t *lists)
{
    const json_t *name;
    size_t index;

    for (size_t kind = 0; kind_at(kind); kind++) {
        json_array_foreach(json_object_get(lists, kind_at(kind)), index, name) {
            if (json_is_string(name))
                add_name(&uses->of[kind], json_string_value(name));
        }
    }
}

json_t *uses_to_json(const struct uses *uses)
{
    json_t *lists = uses->of[USE_CALL].count ? json_object() : NULL;

    for (size_t kind = 0; lists && kind_at(kind); kind++) {
        json_t *names = json_array();

        for (size_t i = 0; i < uses->of[kind].count; i++)
            json_array_append_new(names, json_string(uses->of[kind].items[i]));
        json_object_set_new(lists, kind_at(kind), names);
    }
    return lists;
}

void uses_free(struct uses *uses)
{
    for (size_t kind = 0; kind < USE_KIND_COUNT; kind++)
        words_free(&uses->of[kind]);
}
