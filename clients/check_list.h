/* A client's table of checks, built at run time by crossing smaller tables. */
#pragma once

#include "lib/client.h"

/* Adds a check whose name is the formatted text. Unless `data` is NULL, the check gets a copy. */
void check_list_add(struct client_check check, const void *data, size_t size, const char *format,
                    ...) PRINTF_LIKE(4);

/* client_main, with the checks that were added. */
int check_list_main(int argc, char **argv, const char *area);

/* A positive event code that follows from the text, so that every rank arrives at the same one. The
 * CODES_A_TEXT codes from it on belong to that text. */
enum { CODES_A_TEXT = 512 };
pmix_status_t event_code_of(const char *text);
