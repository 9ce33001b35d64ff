#include "launcher/recorded_profile.h"

#include "abi/status.h"
#include "rule/rule.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* A JSON string is a YAML one too, and has no line ends. */
static void add_quoted(struct text *text, const char *string)
{
    struct text printable = {0};

    text_add_printable(&printable, string, strlen(string));

    json_t *value = json_string(text_string(&printable));
    char *quoted = must_have(json_dumps(value, JSON_ENCODE_ANY | JSON_ENSURE_ASCII));

    text_add(text, quoted);
    free(quoted);
    json_decref(value);
    text_free(&printable);
}

/* The action that the host took at every upcall, or else `ok`. */
static char *usual_action(enum callback callback, const struct slot_conduct *slot)
{
    struct text action = {0};

    if (slot->refused == slot->upcalls) {
        text_add(&action, "refuse(");
        text_add_status(&action, slot->refusal);
        text_add(&action, ")");
        return text_take(&action);
    }
    if (slot->done == slot->upcalls)
        return xstrdup("done");
    if (slot->unanswered == slot->upcalls && callback != CALLBACK_ABORT)
        return xstrdup("hang");
    return xstrdup(slot->replied_inline == slot->upcalls ? "inline" : "ok");
}

static void add_slot(struct text *text, enum callback callback, const struct slot_conduct *slot)
{
    char *action = slot->upcalls ? usual_action(callback, slot) : xstrdup("ok");
    char *rule = xasprintf("%s %s", callback_name(callback), action);
    struct rule_list parsed = {0};
    struct error error;

    text_printf(text, "  %s: %s  # %llu upcall%s\n", callback_name(callback),
                rule_list_add(&parsed, rule, &error) ? action : "ok",
                (unsigned long long)slot->upcalls, plural(slot->upcalls));
    rule_list_free(&parsed);
    free(rule);
    free(action);
}

static bool can_imitate(const struct profile_key *key)
{
    return key->source != HOST_KEY_COUNT &&
           (key->type == host_keys[key->source].type ||
            (host_type_name(key->type) && host_key_takes_type(key->source, key->type)));
}

static void add_key(struct text *text, const struct profile_key *key)
{
    struct text options = {0};

    if (!can_imitate(key)) {
        text_add(text, "  # not imitated: ");
        add_quoted(text, key->key);
        text_add(text, "\n");
        return;
    }

    const struct host_key_facts *facts = &host_keys[key->source];

    if (key->type != facts->type)
        text_printf(&options, "type: %s", host_type_name(key->type));
    if (key->value && facts->value && strcmp(key->value, facts->value) != 0) {
        text_separate(&options, ", ");
        text_printf(&options, "value: %s", strcmp(key->value, "true") == 0 ? "true" : "false");
    }
    if (key->is_local) {
        text_separate(&options, ", ");
        text_add(&options, "only: local");
    }
    text_printf(text, options.length ? "  %s: {%s}\n" : "  %s:%s\n", facts->name,
                text_string(&options));
    text_free(&options);
}

/* The library depends on the order of the realms, so it is kept. */
static void add_realms(struct text *text, const struct recording *recording)
{
    bool is_written[REALM_COUNT] = {false};

    for (size_t first = 0; first < recording->key_count; first++) {
        const enum realm realm = recording->keys[first].realm;

        if (is_written[realm])
            continue;
        is_written[realm] = true;
        text_printf(text, "\n%s:\n", realm_name(realm));
        for (size_t i = first; i < recording->key_count; i++) {
            if (recording->keys[i].realm == realm)
                add_key(text, &recording->keys[i]);
        }
    }
}

void text_add_recorded_profile(struct text *text, const struct recording *recording)
{
    char *name = xasprintf("%s, as recorded", recording->program);
    char *source = xasprintf("a recording of %u server%s on PMIx %s", recording->servers,
                             plural(recording->servers), recording->library);

    text_add(text, "# For harness --imitate. A slot that had no upcall is taken to work.\nname: ");
    add_quoted(text, name);
    text_add(text, "\nsources: ");
    add_quoted(text, source);
    text_add(text, "\nhabits:\n");
    for (size_t i = 0; i < recording->habits.count; i++) {
        text_add(text, "  - ");
        add_quoted(text, recording->habits.items[i]);
        text_add(text, "\n");
    }
    text_add(text, "\nslots:\n");
    for (enum callback callback = 0; callback < CALLBACK_COUNT; callback++) {
        if (recording->slots[callback].is_filled)
            add_slot(text, callback, &recording->slots[callback]);
    }
    add_realms(text, recording);
    free(source);
    free(name);
}
