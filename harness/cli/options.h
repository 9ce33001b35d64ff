/* The command line. */
#pragma once

#include "control/plan.h"

enum request { REQUEST_RUN, REQUEST_HELP, REQUEST_VERSION };

struct options {
    enum request request;
    const char *program; /* as -e gave it, or the default */
    bool wants_probe;
    struct plan plan; /* all but what depends on files: see installation.h */
};

/* Free the plan even if this fails. */
bool options_parse(struct options *options, int argc, char *const argv[], struct error *error);

extern const char options_help[];
