/* Keys, namespaces and process names. From 5.0 on, libpmix's macros for these call functions that
 * 4.2 lacks, so a build that used them could not load it. */
#pragma once

#include <pmix.h>

/* Each cuts a name that is too long, and fills the rest with zeros. */
void key_load(pmix_key_t key, const char *name);
void nspace_load(pmix_nspace_t nspace, const char *name);
pmix_proc_t proc_of(const char *nspace, pmix_rank_t rank);

bool key_is_reserved(const char *key);
