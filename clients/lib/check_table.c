#include "lib/check_table.h"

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

void add_named_check(struct client_check check, const void *data, size_t size, const char *format,
                     ...)
{
    struct text name = {0};
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(&name, format, arguments);
    va_end(arguments);
    check.name = text_take(&name);
    if (data)
        check.data = xmemdup(data, size);
    add_check(check);
}

const char *joined_name(const char *first, const char *second)
{
    return client_text(client_current(), "%s-%s", first, second);
}

int run_added_checks(int argc, char **argv, const char *area)
{
    return client_main(argc, argv, area, added, added_count);
}
