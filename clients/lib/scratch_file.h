/* Files that a check makes. */
#pragma once

#include "lib/client.h"

/* The rank's PMIX_PROCDIR, or else a folder in its job's PMIX_NSDIR. The host removes it. */
const char *own_folder(struct client *c);

/* A path for this check in that folder. */
const char *scratch_path(struct client *c, const char *name);

void make_scratch_folder(struct client *c, const char *path);

/* Appends to a file, which it creates if need be. */
void append_to_file(struct client *c, const char *path, const char *text);
