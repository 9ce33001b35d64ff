/* Building and reading arrays of pmix_info_t. */
#pragma once

#include <pmix.h>

/* Start with `= {0}`. Values are copied. */
struct info_list {
    pmix_info_t *items;
    size_t count;
    pmix_status_t status; /* the first error that the library gave */
};

/* Adds a zeroed entry, for the caller to fill. */
pmix_info_t *info_append(struct info_list *list);
void info_keep_error(struct info_list *list, pmix_status_t status);

void info_add(struct info_list *list, const char *key, const void *value, pmix_data_type_t type);
void info_add_bool(struct info_list *list, const char *key, bool value);
void info_add_u16(struct info_list *list, const char *key, uint32_t value);
void info_add_u32(struct info_list *list, const char *key, uint32_t value);
void info_add_rank(struct info_list *list, const char *key, pmix_rank_t value);
void info_add_string(struct info_list *list, const char *key, const char *value);

/* Adds `nested` as a data array, and frees it. */
void info_add_list(struct info_list *list, const char *key, struct info_list *nested);

void info_list_free(struct info_list *list);
void info_array_free(pmix_info_t *items, size_t count);

/* Accepts NULL. */
void value_free(pmix_value_t *value);
