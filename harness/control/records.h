/* Reads the lines that ranks write on their channels, and passes each to whom it concerns. */
#pragma once

#include "control/job.h"

struct record_kind {
    const char *name;
    size_t field_count; /* after the name */
    /* False if the fields make no sense. */
    bool (*handle)(void *state, struct rank *rank, char *const fields[]);
};

/* A line that makes no sense fails the session. */
void records_handle(struct rank *rank, struct bytes line);

/* Writes a record, whose fields end with NULL, to a rank's channel. */
void records_reply(const struct rank *rank, const char *const fields[]);
