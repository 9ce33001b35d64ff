/* Where a process was, in terms of libpmix, when it crashed or hung. */
#pragma once

#include "calls/api.h"

struct call_place {
    enum crossing crossing; /* NO_CROSSING before the first */
    bool is_inside;
};

/* `in`, `after` or `before`. It allocates nothing. */
const char *call_place_preposition(struct call_place place);

/* `in PMIx_Fence`, `after the fence_nb reply` or `before any PMIx call` */
void text_add_call_place(struct text *text, struct call_place place);

/* A copy of a failure's text without its places, as release 0.1.0 worded it. Signatures and
 * messages in users' files may rely on those words. */
char *without_call_places(const char *failure);
