/* Reading a results.json. Every function accepts NULL, and a key that is missing or of another
 * type. */
#pragma once

#include "wire/laws.h"

#include <jansson.h>
#include <stdbool.h>

/* How the name of a finding of --memcheck starts. */
#define MEMORY_AREA "memory/"

/* "" or 0 if there is none. */
const char *text_at(const json_t *object, const char *key);
long long number_at(const json_t *object, const char *key);
double real_at(const json_t *object, const char *key);
const char *text_of(const json_t *value);

bool is(const json_t *object, const char *key, const char *value);
bool list_has(const json_t *list, const char *text);

/* Takes ownership of `value`. */
void put_at(json_t *object, const char *key, json_t *value);

/* The list under `key`, which is added if there is none. */
json_t *list_at(json_t *object, const char *key);

/* Whether the case failed in a way that no known defect accounts for. */
bool case_has_failed(const json_t *test_case);

bool case_is_in(const json_t *test_case, const char *area);

/* Its outcome, verdict and known defect, apart from its faults. */
const json_t *case_without_faults(const json_t *test_case);

/* Whether the case was left out because no job starts under the imitated host. */
bool case_could_not_start(const json_t *test_case);

/* Whether the case has failed or, in a strict run, passed although a known defect says it fails. */
bool case_fails_run(const json_t *document, const json_t *test_case);

/* A `known_defect`'s place in the order of reports; see defect_rank. */
size_t rank_of_defect(const json_t *defect);

/* NULL if the document does not describe that requirement. */
const json_t *document_requirement(const json_t *document, const char *id);

struct tally {
    size_t passed;
    size_t failed;
    size_t skipped;
    size_t known;
};

void tally_case(struct tally *tally, const json_t *document, const json_t *test_case);
struct tally tally_cases(const json_t *document);
