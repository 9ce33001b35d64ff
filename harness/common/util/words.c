#include "util/words.h"

#include "util/alloc.h"

#include <stdlib.h>
#include <string.h>

static void adopt(struct words *words, char *word)
{
    words->items = xreallocarray(words->items, words->count + 2, sizeof(*words->items));
    words->items[words->count++] = word;
    words->items[words->count] = NULL;
}

void words_add(struct words *words, const char *word)
{
    adopt(words, xstrdup(word));
}

void words_add_all(struct words *words, char *const *list)
{
    for (; list && *list; list++)
        words_add(words, *list);
}

bool words_contain(const struct words *words, const char *word)
{
    for (size_t i = 0; i < words->count; i++) {
        if (strcmp(words->items[i], word) == 0)
            return true;
    }
    return false;
}

void words_free(struct words *words)
{
    for (size_t i = 0; i < words->count; i++)
        free(words->items[i]);
    free(words->items);
    *words = (struct words){0};
}

struct words words_split(const char *string, char separator)
{
    struct words words = {0};

    for (;;) {
        const char *end = strchrnul(string, separator);

        adopt(&words, must_have(strndup(string, (size_t)(end - string))));
        if (!*end)
            return words;
        string = end + 1;
    }
}

static char **find_variable(const struct words *env, const char *name)
{
    const size_t length = strlen(name);

    for (size_t i = 0; i < env->count; i++) {
        if (strncmp(env->items[i], name, length) == 0 && env->items[i][length] == '=')
            return &env->items[i];
    }
    return NULL;
}

const char *env_get(const struct words *env, const char *name)
{
    char **entry = find_variable(env, name);

    return entry ? *entry + strlen(name) + 1 : NULL;
}

void env_set(struct words *env, const char *name, const char *value)
{
    char **entry = find_variable(env, name);
    char *assignment = xasprintf("%s=%s", name, value);

    if (!entry) {
        adopt(env, assignment);
        return;
    }
    free(*entry);
    *entry = assignment;
}

void env_assign(struct words *env, const char *assignment)
{
    char *name = xstrdup(assignment);
    char *equals = strchr(name, '=');

    if (equals) {
        *equals = '\0';
        env_set(env, name, equals + 1);
    }
    free(name);
}

void env_set_number(struct words *env, const char *name, uint64_t number)
{
    char *value = xasprintf("%llu", (unsigned long long)number);

    env_set(env, name, value);
    free(value);
}

void env_unset(struct words *env, const char *name)
{
    char **entry = find_variable(env, name);

    if (!entry)
        return;
    free(*entry);
    *entry = env->items[--env->count];
    env->items[env->count] = NULL;
}

void env_prepend(struct words *env, const char *name, const char *value)
{
    const char *old = env_get(env, name);
    char *joined = old && *old ? xasprintf("%s:%s", value, old) : xstrdup(value);

    env_set(env, name, joined);
    free(joined);
}
