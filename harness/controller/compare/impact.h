/* Sorts regressions by what they mean for a site. */
#pragma once

#include "compare/evidence.h"

/* Gives the regressions and the unjudged findings their "impact". Takes the list, and returns it
 * in that order within each kind. Without --for, only launch checks have one. */
json_t *impact_rank(json_t *findings, const struct evidence *evidence);

/* The "site" of results.json, or NULL without --for. */
json_t *site_to_json(const struct evidence *evidence);

/* Whether the case is one of the site's programs, or a launch check. */
bool is_of_the_site(const struct evidence *evidence, const char *name);
