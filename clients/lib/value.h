/* PMIx values as exact text. Checks compare these texts, so that their verdict does not rest on
 * the library's own comparison or printing. */
#pragma once

#include "util/text.h"

#include <pmix.h>

/* `PMIX_UINT32 7`. Long strings and blobs show as their start, size and a 64-bit hash. */
void text_add_value(struct text *text, const pmix_value_t *value);

#define VALUE(kind, member, ...) ((pmix_value_t){.type = (kind), .data.member = __VA_ARGS__})
#define BOOL_VALUE(flag_) VALUE(PMIX_BOOL, flag, (flag_))
#define U16_VALUE(number) VALUE(PMIX_UINT16, uint16, (uint16_t)(number))
#define U32_VALUE(number) VALUE(PMIX_UINT32, uint32, (number))
#define U64_VALUE(number) VALUE(PMIX_UINT64, uint64, (number))
#define RANK_VALUE(number) VALUE(PMIX_PROC_RANK, rank, (number))
#define STRING_VALUE(text) VALUE(PMIX_STRING, string, (char *)(text))
#define INT_VALUE(number) VALUE(PMIX_INT, integer, (number))
#define STATUS_VALUE(code) VALUE(PMIX_STATUS, status, (code))
#define PROC_VALUE(pointer) VALUE(PMIX_PROC, proc, (pmix_proc_t *)(pointer))
#define BYTES_VALUE(start, count) VALUE(PMIX_BYTE_OBJECT, bo, {(char *)(start), (count)})
