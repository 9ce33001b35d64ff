/* A client's table of checks, built at run time from the rows of other tables. */
#pragma once

#include "lib/client.h"

void add_check(struct client_check check);
void add_checks(const struct client_check checks[], size_t count);

/* `FIRST-SECOND`, which lasts until the client ends. */
const char *joined_name(const char *first, const char *second);

/* Calls client_main with the checks that were added. */
int run_added_checks(int argc, char **argv, const char *area);

/* A function that 4.2 lacks. Skips the check if the loaded library lacks it too. */
void (*newer_function(struct client *c, const char *name))(void);

/* NEWER(c, PMIx_Rank_valid, bool, pmix_rank_t)(0) */
#define NEWER(c, name, result, ...) ((result(*)(__VA_ARGS__))newer_function(c, #name))
