/* Records which attributes a host gives, once for each realm and type. Of their values, it keeps
 * only those of booleans. */
#pragma once

#include "wire/profile.h"

#include <pmix_common.h>

/* `realm` is that of the entries outside any array. */
void keys_record(enum realm realm, const pmix_info_t info[], size_t count);
