/* A host profile's file: one host over all its releases. docs/hosts.md gives the format. */
#pragma once

#include "catalog/versions.h"
#include "wire/profile.h"

/* The file's top level, or one of its `changes`. */
struct profile_part {
    struct versions releases;  /* that it is for; empty for all */
    struct versions libraries; /* likewise */
    struct versions needs_pmix;
    bool has_habits;
    struct host_profile change;
};

struct profile_file {
    char *path;
    char *name;               /* `Slurm` */
    char *launcher;           /* its program, or NULL */
    struct versions releases; /* a range for each series, the oldest first; may be empty */
    struct words sources;
    struct profile_part *parts;
    size_t part_count;
};

/* Free the profile even if this fails. */
bool profile_file_load(struct profile_file *profile, const char *path, struct error *error);
void profile_file_free(struct profile_file *profile);

/* One release of the host, built with one library. Returns the libraries that this release can run
 * on, or NULL for any. */
const struct versions *profile_file_resolve(const struct profile_file *profile, uint32_t release,
                                            const char *library, struct host_profile *resolved);

/* In the host's own spelling. The caller frees it. */
char *profile_file_release_text(const struct profile_file *profile, uint32_t release);

/* The first known release after this one that starts a series or behaves otherwise, or 0. */
uint32_t profile_file_next_change(const struct profile_file *profile, uint32_t release);
bool releases_share_series(uint32_t a, uint32_t b);
