#include "check_list.h"

static struct client_check *checks;
static size_t count;

void check_list_add(struct client_check check, const void *data, size_t size, const char *format,
                    ...)
{
    enum { GROWTH = 256 };
    struct text name = {0};
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(&name, format, arguments);
    va_end(arguments);
    check.name = text_take(&name);
    if (data)
        check.data = xmemdup(data, size);
    if (count % GROWTH == 0)
        checks = xreallocarray(checks, count + GROWTH, sizeof(*checks));
    checks[count++] = check;
}

int check_list_main(int argc, char **argv, const char *area)
{
    return client_main(argc, argv, area, checks, count);
}

pmix_status_t event_code_of(const char *text)
{
    enum { PRIME = 4194301, FACTOR = 131 };
    uint32_t hash = 0;

    for (; *text; text++)
        hash = (hash * FACTOR + (uint8_t)*text) % PRIME;
    return (pmix_status_t)((hash + 1) * CODES_A_TEXT);
}
