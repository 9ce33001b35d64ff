/* A private folder under TMPDIR that is removed however the harness ends. */
#pragma once

#include "util/error.h"

#include <sys/types.h>

/* The process that removes the folder if we are killed outright. */
struct sweeper {
    pid_t pid; /* 0 if there is none */
    int socket;
};

/* TMPDIR or /tmp, as an absolute path. The caller frees it. */
char *scratch_parent(void);

/* A folder `NAME.XXXXXX` under TMPDIR that nothing removes, or NULL. */
char *scratch_create_lasting(const char *name, struct error *error);

/* Creates the scratch folder and returns its path, or NULL. Call it before
 * process_become_supervisor, which then spares the sweeper. Until this folder is removed, later
 * scratch folders of this process and its forks lie inside it, and need no sweeper of their own. */
char *scratch_create(struct sweeper *sweeper, struct error *error);

/* `folder` may be NULL. */
void scratch_remove(const char *folder, struct sweeper *sweeper);
