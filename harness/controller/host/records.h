/* Parses the records that ranks write on their channels, and dispatches each to its handler. */
#pragma once

#include "host/job.h"

struct record_kind {
    const char *name;
    size_t field_count; /* after the name */
    /* False if the fields are invalid. */
    bool (*handle)(void *state, struct rank *rank, char *const fields[]);
};

/* An invalid record fails the job tree. */
void records_handle(struct rank *rank, struct bytes line);

/* Writes a record, whose fields end with NULL, to a rank's channel. */
void records_reply(const struct rank *rank, const char *const fields[]);
