/* What this process's latest request gave it. Unlike a `struct call`, it keeps no memory, so that
 * the heap can be measured across many requests. */
#pragma once

#include "answers_host.h"

struct call_outcome {
    _Atomic pmix_status_t status; /* as the callback got it */
    _Atomic uint32_t callbacks;
    bool has_info; /* this form of the call gives an array of results */
    char results[LONGEST_ACCOUNT];
};

/* `fabric` is where the call leaves its results, or NULL. */
void outcome_begin(const pmix_fabric_t *fabric);

/* A request ends with outcome_end if no callback will come, and otherwise with the other two. */
pmix_status_t outcome_end(pmix_status_t status);
void outcome_expect_callback(void);
pmix_status_t outcome_await(void);

const struct call_outcome *latest_outcome(void);

/* These add to the results. */
struct text *outcome_text(void);
void note_info(const pmix_info_t info[], size_t count);
void note_found(const pmix_pdata_t found[], size_t count);
void note_value(pmix_status_t status, const pmix_value_t *value);
void note_credential(pmix_status_t status, const pmix_byte_object_t *credential);

/* Callbacks, which note their results and complete the request. */
void on_status(pmix_status_t status, void *unused);
void on_verdict(pmix_status_t status, pmix_info_t info[], size_t count, void *unused);
void on_info(pmix_status_t status, pmix_info_t info[], size_t count, void *unused,
             pmix_release_cbfunc_t release, void *release_context);
void on_value(pmix_status_t status, pmix_value_t *value, void *unused);
void on_found(pmix_status_t status, pmix_pdata_t found[], size_t count, void *unused);
void on_spawned(pmix_status_t status, pmix_nspace_t nspace, void *unused);
void on_credential(pmix_status_t status, pmix_byte_object_t *credential, pmix_info_t info[],
                   size_t count, void *unused);
