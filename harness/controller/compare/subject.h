/* A case or one of its checks, under OLD and under one other pairing. */
#pragma once

#include "compare/evidence.h"
#include "compare/ruling.h"

struct subject {
    const struct evidence *evidence;
    enum pairing pairing;
    const char *name;
    const char *check; /* or NULL */
};

/* The entries of the subject's case, one for each run; NULL if there is none. */
json_t *subject_entries(const struct subject *subject, enum pairing pairing);
json_t *subject_first_entry(const struct subject *subject, enum pairing pairing);

/* The subject's own result in an entry, or NULL. */
json_t *subject_result(const struct subject *subject, json_t *entry);

/* The known defect that the subject met in that run, or NULL. */
json_t *subject_defect(const struct subject *subject, json_t *entry);

/* A NULL entry is a run that lacks the case. */
struct attempt subject_attempt(const struct subject *subject, enum pairing pairing, json_t *entry);
struct ruling subject_ruling(const struct subject *subject);

/* The outcome of each run. */
json_t *subject_outcomes(const struct subject *subject, enum pairing pairing);

/* If the site accepts it or that defect, which may be NULL, the reason or "". Otherwise NULL. */
const char *subject_acceptance(const struct subject *subject, const json_t *defect);
bool pattern_covers(const char *pattern, const char *name, const char *check, const json_t *defect);
