/* pmix_server_module_t, laid out for the library that is loaded and not for our headers. */
#pragma once

#include "node/upcall.h"

/* Puts a function in its slot, unless a rule wants that empty or this library has no such slot. */
#define OFFER(field, callback, function) \
    module_offer(callback, (any_fn *)(pmix_server_module_t){.field = (function)}.field)

/* As OFFER, without checking the function's type: for slots that our headers may lack. */
void module_offer(enum callback callback, any_fn *function);

pmix_server_module_t *module_get(void);
