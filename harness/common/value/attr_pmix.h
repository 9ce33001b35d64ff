/* Converts between pmix_value_t or pmix_info_t and `struct attr`. Safe on any thread. */
#pragma once

#include "value/info.h"
#include "wire/attr.h"

void attrs_add_value(struct attrs *attrs, const char *key, const pmix_value_t *value);

/* Adds each entry, with its flags. `info` may be NULL. */
void attrs_add_all_info(struct attrs *attrs, const pmix_info_t info[], size_t count);

/* Adds the entries as one array. */
void attrs_add_info(struct attrs *attrs, const char *key, const pmix_info_t info[], size_t count);

/* Fills a value that PMIx_Value_destruct can free, even if this fails. */
pmix_status_t attr_to_value(const struct attr *attr, pmix_value_t *value);

pmix_proc_t attr_to_proc(const struct attr *attr);

void info_add_attrs(struct info_list *list, const struct attrs *attrs);
