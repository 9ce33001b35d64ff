#include "abi/library.h"

#include "util/files.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

struct library library_identify(get_version_fn *get_version)
{
    /* `OpenPMIx 6.1.0 (PMIx Standard: ...)`, or `OpenPMIx 6.1.0, repo rev: ...` if built from git.
     * The text is static, so it locates the library even where the function's own address is a stub
     * in the program. */
    const char *banner = get_version();
    const char *version = banner + strcspn(banner, "0123456789");
    Dl_info object = {0};

    if (!dladdr(banner, &object))
        object.dli_fname = "unknown";
    return (struct library){.version = must_have(strndup(version, strcspn(version, " ,"))),
                            .path = real_path(object.dli_fname)};
}

void library_free(struct library *library)
{
    free(library->version);
    free(library->path);
    *library = (struct library){0};
}
