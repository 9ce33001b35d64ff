#include "check_table.h"

#include <dlfcn.h>

static struct client_check *added;
static size_t added_count;
static size_t capacity;

void add_check(struct client_check check)
{
    if (added_count == capacity) {
        capacity = 2 * capacity + 64;
        added = xreallocarray(added, capacity, sizeof(*added));
    }
    added[added_count++] = check;
}

void add_checks(const struct client_check checks[], size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_check(checks[i]);
}

const char *joined_name(const char *first, const char *second)
{
    return client_text(client_current(), "%s-%s", first, second);
}

int run_added_checks(int argc, char **argv, const char *area)
{
    return client_main(argc, argv, area, added, added_count);
}

void (*newer_function(struct client *c, const char *name))(void)
{
    const union {
        void *address;
        void (*function)(void);
    } found = {dlsym(RTLD_DEFAULT, name)};

    if (!found.address)
        check_skip(c, client_text(c, "the client's library has no %s", name));
    return found.function;
}
