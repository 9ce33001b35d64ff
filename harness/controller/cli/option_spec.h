/* What describes an option. option_table.c has a row for each. */
#pragma once

#include "cli/options.h"

enum option_section { SECTION_JOB, SECTION_HOST, SECTION_RESULTS, SECTION_COUNT };

enum option_trait {
    OWN_HOST_ONLY = 1 << 0, /* refused with --launcher, and a case that has it is skipped there */
    ONE_LANE_ONLY = 1 << 1, /* refused with -j in the job's own command */
    NOT_FOR_RERUN = 1 << 2, /* left out of the command that reruns a case */
};

struct option_use {
    const struct option_spec *spec;
    void *field;
    const char *text; /* NULL for a flag; it outlives the field */
    struct error *error;
};

typedef bool option_reader(struct option_use use);

struct option_spec {
    const char *spelling; /* as in the manual; each works with one dash or two */
    const char *value;    /* its name in the manual; NULL for a flag */
    enum option_section section;
    uint32_t scopes; /* of enum scope */

    /* From one of the macros of option_readers.h */
    option_reader *read;
    size_t offset;          /* of its field in struct options */
    const char *completion; /* a kind of value in packaging/completion.bash, or NULL */
    uint32_t number;        /* the largest count, or what a flag sets */

    uint32_t traits;
    const char *summary; /* for --help; NULL leaves it to the manual */
    const char *about;   /* for the manual, in Markdown */
};

/* The last entry has no spelling. The parser, --help, the man page, completion and docs/usage.md
 * all follow this table. */
extern const struct option_spec option_specs[];

extern const char *const option_section_titles[SECTION_COUNT];
