/* The command line. */
#pragma once

#include "catalog/acceptances.h"
#include "cli/command.h"
#include "cli/formats.h"
#include "plan/plan.h"

struct given_option {
    const struct option_spec *spec;
    const char *value;  /* NULL for a flag */
    char *const *words; /* its place in the command line */
    int word_count;
};

struct options {
    const struct command *command; /* NULL for a case */
    struct plan plan;              /* all but what depends on files: see plan/installation.h */
    struct given_option *given;    /* in their order */
    size_t given_count;
    struct words translated; /* from simptest's form; the options point into it */
    bool wants_help;
    bool wants_version;

    /* What the plan's job is made from */
    const char *program;
    struct placement_request shape;
    struct placement_request whole; /* with what does not run */

    /* For the commands that run suites, or read results */
    struct words operands;
    struct words suites;         /* --suite */
    struct acceptances accepted; /* --accept and --accept-file */
    struct words sites;          /* --for */
    char *rerun_prefix;          /* a command that runs cases again with the same settings */
    char *rerun_suffix;          /* for a sweep: what follows that, and the options of one run */
    uint32_t workers;            /* 0 unless -j gave it */
    const struct format *format;

    /* For an exploration */
    int64_t duration;  /* --time, or 0 */
    uint32_t programs; /* or 0 */
    const char *baseline;
    const char *features;
};

/* Free the options even if this fails. */
bool options_parse(struct options *options, const struct command commands[], int argc,
                   char *const argv[], struct error *error);

/* As options_parse, for the arguments of a suite's case, which may hold only options IN_CASE. */
bool options_parse_case(struct options *options, const struct words *arguments,
                        struct error *error);

/* Gives a case what its run shares, and applies the run's options of the job and the host after the
 * case's own. The case then borrows from the run, and must not be freed. */
void options_inherit(struct options *of_case, const struct options *of_run);

bool options_have(const struct options *options, const char *spelling);

/* An option that only our own host can honour, or NULL. */
const char *options_need_own_host(const struct options *options);

void options_free(struct options *options);
