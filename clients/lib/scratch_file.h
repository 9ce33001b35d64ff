/* Files that a check makes. */
#pragma once

#include "lib/client.h"

/* A path for this check in the rank's own PMIX_PROCDIR, which the host removes. */
const char *scratch_path(struct client *c, const char *name);

void make_scratch_folder(struct client *c, const char *path);

/* Appends to a file, which it creates if need be. */
void append_to_file(struct client *c, const char *path, const char *text);
