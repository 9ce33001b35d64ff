/* Where each callback lies in a library's pmix_server_module_t. The slots that came after 4.2 move
 * between commits, so they are learnt from the library, and never from its version. */
#pragma once

#include "abi/callback.h"

#define NO_SLOT UINT32_MAX

enum { MOST_SLOTS = 255 };

/* All zero for a layout that is not known, which gets only the slots of 4.2. */
struct layout {
    bool is_known;
    uint8_t numbers[CALLBACK_COUNT]; /* each slot's, from 1; 0 for a callback that has none */
};

/* The module's fields in order, separated by spaces, for the libpmix at `path` that this process
 * has loaded. "" if they cannot be told. The caller frees the text. */
char *layout_learn(const char *path);

/* The same, for a library whose module has `slots` slots, or an unknown number if that is 0. */
char *layout_fields(const char *path, size_t slots);

struct layout layout_parse(const char *fields);
uint32_t layout_slot(const struct layout *layout, enum callback callback);

/* Why the callback has no slot: the library's doing, or ours. The caller frees the text. */
char *layout_explain_gap(const struct layout *layout, enum callback callback);
