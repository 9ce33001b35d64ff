/* The nearest valid name, for a message about a misspelt one. */
#pragma once

#include "util/error.h"
#include "util/words.h"

#include <stddef.h>

/* Gives the valid names in turn, then NULL. */
typedef const char *name_at_fn(size_t index);

/* Appends `; did you mean 'NAME'?` if a name is close to `word`. Always false, like FAIL. */
bool error_suggest(struct error *error, const char *word, name_at_fn *name_at);
bool error_suggest_word(struct error *error, const char *word, const struct words *names);
