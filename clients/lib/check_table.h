/* A client's table of checks, built at run time from the rows of other tables. */
#pragma once

#include "lib/client.h"

void add_check(struct client_check check);
void add_checks(const struct client_check checks[], size_t count);

/* Adds a check whose name is the formatted text. Unless `data` is NULL, the check gets a copy. */
void add_named_check(struct client_check check, const void *data, size_t size, const char *format,
                     ...) PRINTF_LIKE(4);

/* `FIRST-SECOND`, which lasts until the client ends. */
const char *joined_name(const char *first, const char *second);

/* Calls client_main with the checks that were added. */
int run_added_checks(int argc, char **argv, const char *area);
