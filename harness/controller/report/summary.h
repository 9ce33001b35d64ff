/* The report for a terminal, made from results.json alone. */
#pragma once

#include "report/failure_text.h"

#include <stdio.h>

enum summary_length {
    SUMMARY_QUIET, /* a run that passed shows only its warnings */
    SUMMARY_RECAP, /* each case's line has been shown already */
    SUMMARY_WHOLE,
};

void summary_print(FILE *out, const json_t *document, enum summary_length length);
