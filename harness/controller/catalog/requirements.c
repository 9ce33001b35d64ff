#include "catalog/requirements.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool add_row(struct requirement_list *list, const char *line)
{
    struct words row = words_split(line, '\t');

    if (row.count == REQUIREMENT_UNTESTED)
        words_add(&row, "");
    list->rows = xreallocarray(list->rows, list->ids.count + 1, sizeof(*list->rows));
    list->rows[list->ids.count] = row;
    words_add(&list->ids, row.items[REQUIREMENT_ID]);
    return row.count == REQUIREMENT_FIELDS;
}

/* Spreadsheets write one. */
static const char *after_byte_order_mark(const char *line)
{
    return strncmp(line, "\xef\xbb\xbf", 3) == 0 ? line + 3 : line;
}

static bool is_header(const char *line)
{
    return strncasecmp(after_byte_order_mark(line), "id\t", 3) == 0;
}

bool requirements_load(struct requirement_list *list, const char *path, struct error *error)
{
    FILE *file = fopen(path, "re");
    char *line = NULL;
    size_t room = 0;
    bool valid = file || FAIL(error, "cannot read %s: %s", path, strerror(errno));

    for (size_t number = 1; valid && getline(&line, &room, file) >= 0; number++) {
        line[strcspn(line, "\r\n")] = '\0';
        if (!line[strspn(line, " \t")] || (number == 1 && is_header(line)))
            continue;

        const size_t earlier = list->ids.count;

        if (!add_row(list, number == 1 ? after_byte_order_mark(line) : line))
            valid = FAIL(error, "%s:%zu: expected %d or %d columns, separated by tabs", path,
                         number, REQUIREMENT_UNTESTED, REQUIREMENT_FIELDS);
        else if (words_contain(&(struct words){list->ids.items, earlier}, list->ids.items[earlier]))
            valid = FAIL(error, "%s:%zu: there is a requirement %s already", path, number,
                         list->ids.items[earlier]);
    }
    free(line);
    if (file)
        fclose(file);
    return valid;
}

void requirements_free(struct requirement_list *list)
{
    for (size_t i = 0; i < list->ids.count; i++)
        words_free(&list->rows[i]);
    free(list->rows);
    words_free(&list->ids);
}
