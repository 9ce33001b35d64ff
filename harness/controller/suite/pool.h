/* Runs cases side by side, each in a process of its own. */
#pragma once

#include "suite/selection.h"

#include <jansson.h>

enum pool_course {
    POOL_GOES_ON,
    POOL_HAS_ENOUGH,  /* the other cases are dropped */
    POOL_LOST_READER, /* the same, and the run ends as by SIGPIPE */
};

struct pool_work {
    const struct selection *selection;
    size_t first; /* the earlier cases have run already */
    size_t end;
    /* The entry of a case that is not to run, or NULL. */
    json_t *(*excuse)(void *context, const struct suite_case *suite_case);
    uint32_t workers;
    int signals; /* delivers the signals that end the run early */

    /* Called in the case's process. Returns the case's entry, or NULL if a signal ended the
     * case. */
    json_t *(*run)(void *context, const struct suite_case *suite_case);
    /* Called in the pool's process, and takes ownership of the entry. */
    enum pool_course (*finished)(void *context, size_t index, json_t *entry);
    void *context;
};

/* Returns the signal that ended the run, or 0. No process of the run is left. */
int pool_run(const struct pool_work *work);
