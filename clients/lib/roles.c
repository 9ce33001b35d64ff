#include "lib/roles.h"

#include "util/files.h"

char **role_command(struct client *c, const char *option, const char *role)
{
    char *const words[] = {client_adopt(c, real_path("/proc/self/exe")), (char *)option,
                           (char *)c->check->name, (char *)role, NULL};

    return client_adopt(c, xmemdup(words, sizeof(words)));
}
