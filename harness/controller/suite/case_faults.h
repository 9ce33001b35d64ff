/* The faults that any case may meet: breaches of laws, and what --memcheck finds. They are judged
 * last and apart, so that a leak is neither the failure that a case expects, nor hidden by one. */
#pragma once

#include <jansson.h>

/* Moves the findings from a job's document to the list, which keeps one of each name. */
void case_faults_gather(json_t *findings, json_t *document);

/* Fails the entry for them, or marks it with a known defect. */
void case_faults_apply(json_t *entry, const json_t *findings);

/* Undoes that. Each finding in the entry's "faults" gets its failures back. */
void case_faults_set_apart(json_t *entry);
