#include "util/alloc.h"

#include "util/exit_code.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void *must_have(void *pointer)
{
    if (!pointer) {
        fputs("harness: out of memory\n", stderr);
        _exit(EXIT_HARNESS);
    }
    return pointer;
}

void *xcalloc(size_t count, size_t size)
{
    return must_have(calloc(count ? count : 1, size));
}

void *xreallocarray(void *array, size_t count, size_t size)
{
    return must_have(reallocarray(array, count ? count : 1, size));
}

void *xmemdup(const void *bytes, size_t size)
{
    void *copy = must_have(malloc(size ? size : 1));

    if (size)
        memcpy(copy, bytes, size);
    return copy;
}

char *xstrdup(const char *string)
{
    return must_have(strdup(string));
}

char *xasprintf(const char *format, ...)
{
    char *string = NULL;
    va_list arguments;

    va_start(arguments, format);
    const int length = vasprintf(&string, format, arguments);
    va_end(arguments);
    return must_have(length < 0 ? NULL : string);
}
