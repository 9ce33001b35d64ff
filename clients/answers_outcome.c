#include "answers_outcome.h"

#include "calls/tracker.h"
#include "lib/calls.h"
#include "lib/value.h"

#include <errno.h>
#include <semaphore.h>

static struct call_outcome outcome;
static struct text results;
static sem_t completed;
static enum crossing pending;
static const pmix_fabric_t *filled;

void outcome_begin(const pmix_fabric_t *fabric)
{
    outcome = (struct call_outcome){0};
    filled = fabric;
    sem_init(&completed, 0, 0);
}

pmix_status_t outcome_end(pmix_status_t status)
{
    if (filled)
        note_info(filled->info, filled->ninfo);
    snprintf(outcome.results, sizeof(outcome.results), "%s", text_string(&results));
    text_free(&results);
    return status;
}

void outcome_expect_callback(void)
{
    pending = tracker_latest_call();
}

pmix_status_t outcome_await(void)
{
    const struct visit visit = tracker_enter(pending);

    TEMP_FAILURE_RETRY(sem_wait(&completed));
    tracker_leave(visit, true);
    return outcome_end(outcome.status);
}

const struct call_outcome *latest_outcome(void)
{
    return &outcome;
}

struct text *outcome_text(void)
{
    return &results;
}

void note_value(pmix_status_t status, const pmix_value_t *value)
{
    if (status == PMIX_SUCCESS && value)
        text_add_value(&results, value);
}

void note_credential(pmix_status_t status, const pmix_byte_object_t *credential)
{
    if (status == PMIX_SUCCESS && credential && credential->bytes)
        text_add_printable(&results, credential->bytes, credential->size);
}

void on_status(pmix_status_t status, void *unused)
{
    (void)unused;
    outcome.status = status;
    outcome.callbacks++;
    sem_post(&completed);
}

void note_info(const pmix_info_t info[], size_t count)
{
    outcome.has_info = true;
    text_add_info(&results, info, count);
    if (count && !info)
        text_printf(&results, "%zu entries at NULL;", count);
}

void on_verdict(pmix_status_t status, pmix_info_t info[], size_t count, void *unused)
{
    note_info(info, count);
    on_status(status, unused);
}

void on_info(pmix_status_t status, pmix_info_t info[], size_t count, void *unused,
             pmix_release_cbfunc_t release, void *release_context)
{
    note_info(info, count);
    if (release)
        release(release_context);
    on_status(status, unused);
}

void on_value(pmix_status_t status, pmix_value_t *value, void *unused)
{
    keep_value(value);
    note_value(status, value);
    on_status(status, unused);
}

void note_found(const pmix_pdata_t found[], size_t count)
{
    outcome.has_info = true;
    for (size_t i = 0; found && i < count; i++) {
        pmix_info_t entry = {.value = found[i].value};

        key_load(entry.key, found[i].key);
        text_add_info(&results, &entry, 1);
    }
    if (found && count)
        text_add_procs(&results, "publisher", &found->proc, 1);
}

void on_found(pmix_status_t status, pmix_pdata_t found[], size_t count, void *unused)
{
    note_found(found, count);
    on_status(status, unused);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the library sets the type
void on_spawned(pmix_status_t status, pmix_nspace_t nspace, void *unused)
{
    text_add(&results, status == PMIX_SUCCESS && nspace ? nspace : "");
    on_status(status, unused);
}

void on_credential(pmix_status_t status, pmix_byte_object_t *credential, pmix_info_t info[],
                   size_t count, void *unused)
{
    note_credential(status, credential);
    on_verdict(status, info, count, unused);
}
