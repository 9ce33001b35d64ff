/* Sorts regressions by what they mean for a site. */
#pragma once

#include "compare/evidence.h"

/* Gives the regressions and the unjudged findings their "impact". Takes the list, and returns it
 * in that order within each kind. Without --for, only launch checks have one. */
json_t *impact_rank(json_t *findings, const struct evidence *evidence);

/* The "site" of results.json, or NULL without --for. */
json_t *site_to_json(const struct evidence *evidence);

/* Whether the case may bear on the site, by what it used on OLD. */
bool site_may_need(const struct evidence *evidence, const struct uses *of_site, const char *name);

/* All that the site's programs use. False if one of them showed the probe nothing. */
bool site_uses(const struct evidence *evidence, struct uses *uses);
