/* A command of the harness. ../commands.c has the table. */
#pragma once

struct options;

/* Where an option may stand: in a command, or in a case of a suite. */
enum scope {
    IN_JOB = 1 << 0,
    IN_RUN = 1 << 1,
    IN_LIST = 1 << 2,
    IN_REPORT = 1 << 3,
    IN_COMPARE = 1 << 4,
    IN_MATRIX = 1 << 5,
    IN_DEFECTS = 1 << 6,
    IN_SWEEP = 1 << 7,
    IN_EXPLORE = 1 << 8,
    IN_CASE = 1 << 30,
    IN_COMMANDS = IN_CASE - 1,
    IN_SUITES = IN_RUN | IN_COMPARE | IN_MATRIX,
    IN_PROGRAM = IN_JOB | IN_SWEEP, /* the commands that are given a program */
};

enum command_need { READS_RESULTS_ONLY, NEEDS_INSTALLATION };

/* A table of commands starts with the first form, whose name is "", and ends with a NULL name. */
struct command {
    const char *name;
    enum scope scope;
    enum command_need need;
    int (*execute)(struct options *options); /* returns the exit code */
    const char *usage;                       /* what follows its name */
    const char *summary;                     /* a sentence for --help, or NULL */
    const char *about;                       /* for the manual, in Markdown */
};
