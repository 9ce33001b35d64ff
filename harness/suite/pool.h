/* Runs cases side by side, each in a process of its own. */
#pragma once

#include "suite/selection.h"

#include <jansson.h>

struct pool_work {
    const struct selection *selection;
    uint32_t workers;
    int signals; /* delivers those that end the run early */

    /* In the case's process. NULL if a signal ended it. */
    json_t *(*run)(void *context, const struct suite_case *suite_case);
    /* In ours. Takes the entry. False ends the run as SIGPIPE would. */
    bool (*finished)(void *context, size_t index, json_t *entry);
    void *context;
};

/* Returns the signal that ended the run, or 0. No process of it is left. */
int pool_run(const struct pool_work *work);
