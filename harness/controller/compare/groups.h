/* Findings as they are gathered: groups of cases, by kind and cause. */
#pragma once

#include "compare/subject.h"

struct groups {
    json_t *by_cause;
    json_t *items; /* of all groups, by group and subject */
};

struct cause {
    enum change change;
    const char *title;
    json_t *defect;    /* or NULL */
    bool stands_apart; /* from a group with the same cause */
};

struct groups groups_create(void);

/* Finds or adds the group. */
json_t *groups_find(struct groups *groups, struct cause cause);

/* Returns the subject's item, which the other pairing may have added already. `entry` is the run
 * to show, or NULL. */
json_t *groups_add(struct groups *groups, json_t *group, const struct subject *subject,
                   const json_t *entry);

/* Frees the groups, and returns them as "findings": by kind, and then the gravest first. Those
 * without cases are left out. */
json_t *groups_finish(struct groups *groups);
