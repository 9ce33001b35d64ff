#include "lib/newer.h"

#include <dlfcn.h>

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
