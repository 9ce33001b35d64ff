#include "watch/keys.h"

#include "util/alloc.h"
#include "watch/journal.h"
#include "wire/recording.h"

#include <string.h>

struct seen_key {
    enum realm realm;
    const pmix_info_t *first;
    size_t count;
};

struct survey {
    struct seen_key *keys;
    size_t key_count;
    size_t arrays[REALM_COUNT];
};

static void note_key(struct survey *survey, enum realm realm, const pmix_info_t *entry)
{
    for (struct seen_key *seen = survey->keys; seen < survey->keys + survey->key_count; seen++) {
        if (seen->realm == realm && seen->first->value.type == entry->value.type &&
            strcmp(seen->first->key, entry->key) == 0) {
            seen->count++;
            return;
        }
    }
    survey->keys = xreallocarray(survey->keys, survey->key_count + 1, sizeof(*survey->keys));
    survey->keys[survey->key_count++] = (struct seen_key){realm, entry, 1};
}

/* REALM_COUNT for an entry that is no realm's array. */
static enum realm realm_of_array(const pmix_info_t *entry)
{
    static const char *const keys[REALM_COUNT] = {[REALM_SESSION] = PMIX_SESSION_INFO_ARRAY,
                                                  [REALM_JOB] = PMIX_JOB_INFO_ARRAY,
                                                  [REALM_APPLICATION] = PMIX_APP_INFO_ARRAY,
                                                  [REALM_NODE] = PMIX_NODE_INFO_ARRAY,
                                                  [REALM_PROCESS] = PMIX_PROC_INFO_ARRAY};
    enum realm realm = REALM_SESSION;

    if (entry->value.type != PMIX_DATA_ARRAY || !entry->value.data.darray ||
        entry->value.data.darray->type != PMIX_INFO)
        return REALM_COUNT;
    while (realm < REALM_COUNT && strcmp(entry->key, keys[realm]) != 0)
        realm++;
    return realm;
}

static void walk(struct survey *survey, enum realm realm, const pmix_info_t info[], size_t count)
{
    for (size_t i = 0; info && i < count; i++) {
        const enum realm inner = realm_of_array(&info[i]);

        if (inner == REALM_COUNT) {
            note_key(survey, realm, &info[i]);
            continue;
        }
        if (inner == REALM_JOB)
            JOURNAL(RECORDED_HABIT, "uses-job-array");
        else
            survey->arrays[inner]++;
        walk(survey, inner, info[i].value.data.darray->array, info[i].value.data.darray->size);
    }
}

void keys_record(enum realm realm, const pmix_info_t info[], size_t count)
{
    struct survey survey = {0};

    walk(&survey, realm, info, count);
    for (const struct seen_key *seen = survey.keys; seen < survey.keys + survey.key_count; seen++) {
        const pmix_value_t *value = &seen->first->value;
        /* PMIx takes a key without a value for a true flag. */
        const bool is_flag = value->type == PMIX_BOOL || value->type == PMIX_UNDEF;
        const bool is_true = value->type == PMIX_UNDEF || (is_flag && value->data.flag);

        JOURNAL(RECORDED_KEY, realm_name(seen->realm), seen->first->key,
                DECIMAL(is_flag ? PMIX_BOOL : value->type),
                seen->count < survey.arrays[seen->realm] ? REACH_SOME : REACH_ALL,
                !is_flag  ? ""
                : is_true ? "true"
                          : "false");
    }
    free(survey.keys);
}
