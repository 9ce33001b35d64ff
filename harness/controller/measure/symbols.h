/* The names of the functions in a program or a library, as binutils gives them. Each file is read
 * once, and forked processes inherit what has been read. */
#pragma once

#include "util/words.h"

struct symbol {
    uint64_t start;
    uint64_t size;
    char *name; /* without a compiler's suffix, such as `.part.0` */
    bool is_exported;
};

struct symbols;

const struct symbols *symbols_of(const char *path);

/* NULL if the function has no name, as a static one in a stripped file. */
const struct symbol *symbols_find(const struct symbols *symbols, uint64_t offset);
bool symbols_have(const struct symbols *symbols, const char *name);

/* `file.c:12`, or NULL if the file has no debugging information. The caller frees it. */
char *symbols_line(const char *path, uint64_t offset);

/* Whether binutils is installed. */
bool symbols_can_be_read(void);
