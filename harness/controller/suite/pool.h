/* Runs cases side by side, each in a process of its own. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

enum pool_course {
    POOL_GOES_ON,
    POOL_HAS_ENOUGH,  /* the other cases are dropped */
    POOL_LOST_READER, /* the same, and the run ends as by SIGPIPE */
};

/* The cases are known by their indexes. */
struct pool_work {
    size_t first; /* the earlier cases have run already */
    size_t end;
    /* The entry of a case that is not to run, or NULL. The function may be NULL too. */
    json_t *(*excuse)(void *context, size_t index);
    /* For work that arises on the way: settles what that index is to run. False if there is nothing
     * for now, and then the run ends once no worker is busy. The function may be NULL. */
    bool (*assign)(void *context, size_t index);
    uint32_t workers;
    uint32_t spares; /* of those, how many start only while the others leave the cores idle */
    int64_t (*idle_time)(void); /* of the cores so far; only spares need it */
    int signals;                /* delivers the signals that end the run early */

    /* Called in the case's process. Returns the case's entry, or NULL if a signal ended the
     * case. */
    json_t *(*run)(void *context, size_t index);
    /* The entry of a case whose process gave none. */
    json_t *(*give_up)(void *context, size_t index, const char *cause);
    /* Called in the pool's process, and takes ownership of the entry. */
    enum pool_course (*finished)(void *context, size_t index, json_t *entry);
    void *context;
};

/* Returns the signal that ended the run, or 0. No process of the run is left. */
int pool_run(const struct pool_work *work);
