/* "usage" and "timings" in results.json. */
#pragma once

#include "results/results.h"

#include <jansson.h>

/* Adds whichever of the two keys the run has data for. */
void document_put_measurements(json_t *document, const struct results *results);
