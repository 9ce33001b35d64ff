/* The command line. */
#pragma once

#include "control/plan.h"
#include "report/report.h"

enum command {
    COMMAND_JOB,
    COMMAND_RUN,
    COMMAND_LIST,
    COMMAND_REPORT,
    COMMAND_COMPARE,
    COMMAND_MATRIX,
    COMMAND_HELP,
    COMMAND_VERSION
};

struct options {
    enum command command;
    const char *program; /* as -e gave it, or the default */
    bool wants_probe;
    struct plan plan; /* all but what depends on files: see installation.h */

    /* For the other commands */
    struct words operands;
    struct words suites;   /* --suite */
    struct words accepted; /* --accept */
    char *rerun_prefix;    /* a command that runs cases again with the same settings */
    uint32_t workers;      /* 0 unless -j gave it */
    enum format format;
    bool has_reps;
    bool has_timeout;
    bool has_grace;
};

/* Free the options even if this fails. */
bool options_parse(struct options *options, int argc, char *const argv[], struct error *error);

/* The same, for the arguments that describe a suite's case: only options of the job itself. */
bool options_parse_case(struct options *options, const struct words *arguments,
                        struct error *error);

void options_free(struct options *options);

extern const char options_help[];
