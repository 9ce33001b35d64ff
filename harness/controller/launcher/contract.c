#include "launcher/contract.h"

#include "util/alloc.h"
#include "util/text.h"

#include <pmix_common.h>
#include <stdlib.h>
#include <string.h>

/* Frees `what`. */
static void add_breach(struct words *breaches, const char *section, char *what)
{
    char *sentence =
        xasprintf("the host breaks its contract (Standard 5.0, %s): %s", section, what);

    words_add(breaches, sentence);
    free(sentence);
    free(what);
}

static const char *section_of(enum callback callback)
{
    static const char *const sections[CALLBACK_COUNT] = {
        [CALLBACK_CLIENT_CONNECTED] = "17.3.2",
        [CALLBACK_CLIENT_CONNECTED2] = "17.3.3",
        [CALLBACK_CLIENT_FINALIZED] = "17.3.4",
        [CALLBACK_ABORT] = "17.3.5",
        [CALLBACK_FENCE] = "17.3.6",
        [CALLBACK_DMODEX] = "17.3.7",
        [CALLBACK_PUBLISH] = "17.3.8",
        [CALLBACK_LOOKUP] = "17.3.9",
        [CALLBACK_UNPUBLISH] = "17.3.10",
        [CALLBACK_SPAWN] = "17.3.11",
        [CALLBACK_CONNECT] = "17.3.12",
        [CALLBACK_DISCONNECT] = "17.3.13",
        [CALLBACK_REGISTER_EVENTS] = "17.3.14",
        [CALLBACK_DEREGISTER_EVENTS] = "17.3.15",
        [CALLBACK_NOTIFY_EVENT] = "17.3.16",
        [CALLBACK_QUERY] = "17.3.18",
        [CALLBACK_TOOL_CONNECTED] = "17.3.19",
        [CALLBACK_LOG] = "17.3.20",
        [CALLBACK_ALLOCATE] = "17.3.21",
        [CALLBACK_JOB_CONTROL] = "17.3.22",
        [CALLBACK_MONITOR] = "17.3.23",
        [CALLBACK_GET_CREDENTIAL] = "17.3.24",
        [CALLBACK_VALIDATE_CREDENTIAL] = "17.3.25",
        [CALLBACK_IOF_PULL] = "17.3.27",
        [CALLBACK_PUSH_STDIN] = "17.3.28",
        [CALLBACK_GROUP] = "17.3.29",
        [CALLBACK_FABRIC] = "17.3.30",
    };

    return sections[callback] ? sections[callback] : "17.3";
}

/* The answer depends on other processes, which a failed job may have lacked. */
static bool may_wait(enum callback callback)
{
    return callback == CALLBACK_FENCE || callback == CALLBACK_DMODEX ||
           callback == CALLBACK_LOOKUP || callback == CALLBACK_CONNECT ||
           callback == CALLBACK_DISCONNECT || callback == CALLBACK_GROUP ||
           callback == CALLBACK_SPAWN;
}

static bool owes_replies(enum callback callback, const struct slot_conduct *slot, bool has_passed)
{
    /* A host may end the caller of an abort instead. */
    if (callback == CALLBACK_ABORT || !slot->unanswered)
        return false;
    return may_wait(callback) ? has_passed && !slot->replied : !slot->replied || slot->abandoned;
}

static void judge_slot(enum callback callback, const struct slot_conduct *slot, bool has_passed,
                       struct words *breaches)
{
    const struct {
        uint64_t count;
        const char *conduct;
    } faults[] = {
        {owes_replies(callback, slot, has_passed) ? slot->unanswered : 0,
         "returned success and never replied"},
        {slot->replied_twice, "replied more than once"},
        {slot->replied_unasked, "replied although its return value had answered"},
    };

    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        if (faults[i].count)
            add_breach(breaches, section_of(callback),
                       xasprintf("%s %s, in %llu of %llu upcall%s", callback_name(callback),
                                 faults[i].conduct, (unsigned long long)faults[i].count,
                                 (unsigned long long)slot->upcalls, plural(slot->upcalls)));
    }
}

static bool gives(const struct recording *recording, enum host_key key)
{
    for (size_t i = 0; i < recording->key_count; i++) {
        /* The library passes the server's own name on to each job. */
        const bool counts = recording->keys[i].realm != REALM_SERVER || key == HOST_SERVER_NSPACE ||
                            key == HOST_SERVER_RANK;

        if (counts && recording->keys[i].source == key)
            return true;
    }
    return false;
}

static void judge_missing_keys(const struct recording *recording,
                               const struct host_profile *required, struct words *breaches)
{
    struct words missing = {0};
    struct text list = {0};

    for (const struct profile_key *key = required->keys; key < required->keys + required->key_count;
         key++) {
        const char *name = host_keys[key->source].name;
        /* These are required only of a job that has several applications. */
        const bool is_of_application = key->realm == REALM_APPLICATION ||
                                       key->source == HOST_APPNUM || key->source == HOST_APP_RANK;

        if (is_of_application || gives(recording, key->source) || words_contain(&missing, name))
            continue;
        words_add(&missing, name);
        text_separate(&list, ", ");
        text_add(&list, name);
    }
    if (missing.count)
        add_breach(breaches, "17.2.3", xasprintf("its jobs lack %s", text_string(&list)));
    text_free(&list);
    words_free(&missing);
}

static void judge_type(const struct profile_key *key, struct words *breaches)
{
    const struct host_key_facts *facts = &host_keys[key->source];
    const char *given = host_type_name(key->type);

    if (facts->type == PMIX_REGEX && key->type == PMIX_STRING)
        add_breach(
            breaches, "17.2.1",
            xasprintf("%s is a PMIX_STRING and not a PMIX_REGEX, which cuts a compressed map "
                      "short",
                      facts->name));
    else if (facts->type != key->type && facts->type != PMIX_REGEX && given)
        add_breach(breaches, "17.2.3",
                   xasprintf("%s of the %s is a %s and not a %s", facts->name,
                             realm_name(key->realm), given, host_type_name(facts->type)));
}

void contract_judge(const struct recording *recording, const struct host_profile *required,
                    bool has_passed, struct words *breaches)
{
    for (enum callback callback = 0; callback < CALLBACK_COUNT; callback++)
        judge_slot(callback, &recording->slots[callback], has_passed, breaches);
    if (recording->jobs)
        judge_missing_keys(recording, required, breaches);
    for (size_t i = 0; i < recording->key_count; i++) {
        if (recording->keys[i].source != HOST_KEY_COUNT)
            judge_type(&recording->keys[i], breaches);
    }
}
