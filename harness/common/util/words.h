/* A list of owned strings, usable as an argv or as an environment. Start with `= {0}`. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct words {
    char **items; /* NULL-terminated once a word has been added */
    size_t count;
};

void words_add(struct words *words, const char *word);
void words_add_all(struct words *words, char *const *list);
bool words_contain(const struct words *words, const char *word);
void words_free(struct words *words);

/* The pieces of `string` between separators, empty ones included. */
struct words words_split(const char *string, char separator);

const char *env_get(const struct words *env, const char *name);
void env_set(struct words *env, const char *name, const char *value);

/* `NAME=VALUE`; anything without '=' is ignored. */
void env_assign(struct words *env, const char *assignment);
void env_set_number(struct words *env, const char *name, uint64_t number);
void env_unset(struct words *env, const char *name);

/* Puts `value` first in a colon-separated variable. */
void env_prepend(struct words *env, const char *name, const char *value);
