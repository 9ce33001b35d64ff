/* Calls to functions that the oldest supported library lacks. */
#pragma once

#include "lib/client.h"

/* Skips the check if the loaded library lacks the function. */
void (*newer_function(struct client *c, const char *name))(void);

/* NEWER(c, PMIx_Rank_valid, bool, pmix_rank_t)(0) */
#define NEWER(c, name, result, ...) ((result(*)(__VA_ARGS__))newer_function(c, #name))
