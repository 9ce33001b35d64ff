/* Whether a case is about something that a site's programs use. docs/upgrades.md states the rule.
 */
#pragma once

#include "catalog/uses.h"

/* Something that sets the case apart from all that the site does, or NULL if there is any doubt.
 * With several checks, no one family of calls need be the one that failed. */
const char *use_beyond_site(const struct uses *of_case, const struct uses *of_site,
                            bool has_several_checks);
