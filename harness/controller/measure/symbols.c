#include "measure/symbols.h"

#include "util/files.h"
#include "util/process.h"

#include <inttypes.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct symbols {
    struct symbols *next;
    char *path;
    struct symbol *items; /* by address */
    size_t count;
    void *names; /* a search tree */
};

/* `command` gets the other two as $0 and $1. The caller frees the output. */
static char *output_of(const char *command, const char *path, const char *argument)
{
    char *const argv[] = {"/bin/sh", "-c", (char *)command, (char *)path, (char *)argument, NULL};
    struct text output = {0};
    struct error error;
    int status = 0;

    process_capture(argv, environ, &output, &status, &error);
    return text_take(&output);
}

static void add_functions(struct symbols *symbols, bool is_exported)
{
    char *listing = output_of("exec nm --defined-only --portability $1 -- \"$0\" 2>/dev/null",
                              symbols->path, is_exported ? "--dynamic" : "");
    char *rest = listing;

    /* `name T start size` */
    for (char *line; (line = strsep(&rest, "\n"));) {
        char *type = strchr(line, ' ');
        char *size = NULL;

        if (!type || !type[1] || !strchr("TtWwi", type[1]))
            continue;

        const uint64_t start = strtoull(type + 2, &size, 16);

        line[strcspn(line, " .@")] = '\0';
        symbols->items = xreallocarray(symbols->items, symbols->count + 1, sizeof(struct symbol));
        symbols->items[symbols->count++] =
            (struct symbol){start, strtoull(size, NULL, 16), xstrdup(line), is_exported};
    }
    free(listing);
}

/* Of several names for one address, an exported one comes last, where the search ends. */
static int by_address(const void *left, const void *right)
{
    const struct symbol *a = left;
    const struct symbol *b = right;

    return a->start != b->start ? (a->start > b->start) - (a->start < b->start)
                                : a->is_exported - b->is_exported;
}

static int by_name(const void *left, const void *right)
{
    return strcmp(left, right);
}

const struct symbols *symbols_of(const char *path)
{
    static struct symbols *known;
    struct symbols *symbols = known;

    while (symbols && strcmp(symbols->path, path) != 0)
        symbols = symbols->next;
    if (symbols)
        return symbols;

    char *file = real_path(path);

    symbols = xcalloc(1, sizeof(*symbols));
    symbols->path = file;
    if (strcmp(file, path) != 0) {
        *symbols = *symbols_of(file);
        symbols->path = xstrdup(path);
        free(file);
    } else {
        add_functions(symbols, false);
        add_functions(symbols, true);
        if (symbols->count)
            qsort(symbols->items, symbols->count, sizeof(struct symbol), by_address);
        for (size_t i = 0; i < symbols->count; i++)
            tsearch(symbols->items[i].name, &symbols->names, by_name);
    }
    symbols->next = known;
    return known = symbols;
}

const struct symbol *symbols_find(const struct symbols *symbols, uint64_t offset)
{
    size_t low = 0;
    size_t high = symbols->count;

    while (low < high) {
        const size_t middle = low + (high - low) / 2;

        if (symbols->items[middle].start <= offset)
            low = middle + 1;
        else
            high = middle;
    }

    const struct symbol *last = low ? &symbols->items[low - 1] : NULL;

    return last && offset - last->start < last->size ? last : NULL;
}

bool symbols_have(const struct symbols *symbols, const char *name)
{
    return tfind(name, &symbols->names, by_name) != NULL;
}

char *symbols_line(const char *path, uint64_t offset)
{
    char address[24];

    snprintf(address, sizeof(address), "%#" PRIx64, offset);

    char *line = output_of("exec addr2line --basenames -e \"$0\" $1 2>/dev/null", path, address);

    line[strcspn(line, " \n")] = '\0';
    if (*line && !strchr(line, '?'))
        return line;
    free(line);
    return NULL;
}

bool symbols_can_be_read(void)
{
    char *found = output_of("command -v nm", "sh", "");
    const bool is_installed = *found;

    free(found);
    return is_installed;
}
