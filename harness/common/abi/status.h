/* PMIx status codes by name, without loading libpmix. */
#pragma once

#include "util/text.h"

#include <stdbool.h>
#include <stdint.h>

bool status_from_name(const char *name, int32_t *status);

/* Every known name in turn; NULL past the last. */
const char *status_name_at(size_t index);

/* `PMIX_ERR_TIMEOUT`, or `status -999` for a code that the build's headers do not name. */
void text_add_status(struct text *text, int32_t status);
