/* The host that --imitate names: a profile, and one of its releases. */
#pragma once

#include "catalog/profile_file.h"

#define PROFILES_FOLDER "profiles"

/* All zero for the harness's own host. It owns nothing: profiles stay loaded until the process
 * ends. */
struct imitation {
    const struct profile_file *file;
    uint32_t release; /* 0 for the newest that runs on the library */
};

/* `text` is NAME[@VERSION], FILE[@VERSION] or `auto`. */
bool imitation_choose(struct imitation *imitation, const char *text, struct error *error);

/* Whether that text is the path of a file, and no name. */
bool imitation_names_file(const char *text);

/* The release that goes with this version of libpmix; 0 for a profile that has none. */
uint32_t imitation_release(const struct imitation *imitation, const char *library);

/* Returns why the host cannot run on that library, which the caller frees, or NULL. */
char *imitation_resolve(const struct imitation *imitation, const char *library,
                        struct host_profile *profile);
