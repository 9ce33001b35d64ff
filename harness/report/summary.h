/* The closing summary, made from results.json alone. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* When quiet, a run that passed shows only its warnings. */
void summary_print(FILE *out, const json_t *record, bool quiet);
