/* The ticket of a comparison or a matrix. */
#pragma once

#include <jansson.h>

json_t *ticket_of_comparison(const json_t *document, const char *title);
json_t *ticket_of_matrix(const json_t *document, const char *title);

/* A line on how the site's programs fared, for each kind that has any. */
json_t *site_lines(const json_t *document);
