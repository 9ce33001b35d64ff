/* Reading a results.json. Every function accepts NULL, and a key that is missing or of another
 * type. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* "" or 0 if there is none. */
const char *text_at(const json_t *object, const char *key);
long long number_at(const json_t *object, const char *key);
double real_at(const json_t *object, const char *key);
const char *text_of(const json_t *value);

bool is(const json_t *object, const char *key, const char *value);
bool list_has(const json_t *list, const char *text);

/* The list under `key`, which is added if there is none. */
json_t *list_at(json_t *object, const char *key);

/* In a way that no known defect accounts for. */
bool case_has_failed(const json_t *test_case);

/* That, or a known defect that did not show in a strict run. */
bool case_fails_run(const json_t *record, const json_t *test_case);

/* NULL if the record does not describe that requirement. */
const json_t *record_requirement(const json_t *record, const char *id);

struct tally {
    size_t passed;
    size_t failed;
    size_t skipped;
    size_t known;
};

void tally_case(struct tally *tally, const json_t *record, const json_t *test_case);
struct tally tally_cases(const json_t *record);
