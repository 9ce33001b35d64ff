/* The credentials that the host issues. They are test data and no security mechanism: a token
 * holds no secret, so anyone can forge one. Its checksum only shows damage. */
#pragma once

#include "util/text.h"
#include "wire/codec.h"

#include <pmix_common.h>

#define TOKEN_TYPE "harness-test"

/* The token of a process. It holds NULs. The caller frees it. */
struct text token_make(const char *nspace, uint32_t rank);

/* False unless these are exactly the bytes of some process's token. */
bool token_read(struct bytes token, pmix_proc_t *owner);
