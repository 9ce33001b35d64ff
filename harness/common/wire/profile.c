#include "wire/profile.h"

#include "wire/attr.h"

#include <stdlib.h>
#include <string.h>

#include "util/alloc.h"
#include "util/number.h"

bool profile_is_set(const struct host_profile *profile)
{
    return profile->title && *profile->title;
}

bool profile_serves(const struct host_profile *profile, enum callback callback)
{
    for (enum callback form = 0; form < CALLBACK_COUNT; form++) {
        if (callback_older_form(form) == callback_older_form(callback) &&
            profile->slots[form].use == SLOT_SERVES)
            return true;
    }
    return !profile_is_set(profile);
}

static void replace(char **text, const char *with)
{
    if (!with)
        return;
    free(*text);
    *text = xstrdup(with);
}

void profile_set_key(struct host_profile *profile, const struct profile_key *key)
{
    uint32_t at = 0;

    while (at < profile->key_count &&
           (profile->keys[at].realm != key->realm || strcmp(profile->keys[at].key, key->key) != 0))
        at++;
    if (at == profile->key_count) {
        profile->keys = xreallocarray(profile->keys, ++profile->key_count, sizeof(*key));
    } else {
        free(profile->keys[at].key);
        free(profile->keys[at].value);
    }
    profile->keys[at] = *key;
    profile->keys[at].key = xstrdup(key->key);
    profile->keys[at].value = xstrdup(key->value ? key->value : "");
}

bool profile_parse_number(const char *text, int64_t *number)
{
    uint64_t parsed = strcasecmp(text, "true") == 0;
    const bool is_valid =
        parsed || strcasecmp(text, "false") == 0 || parse_u64(text, INT64_MAX, &parsed);

    *number = (int64_t)parsed;
    return is_valid;
}

void profile_overlay(struct host_profile *profile, const struct host_profile *change)
{
    replace(&profile->title, change->title);
    replace(&profile->host_names, change->host_names);
    for (enum callback callback = 0; callback < CALLBACK_COUNT; callback++) {
        if (change->slots[callback].rule)
            profile->slots[callback].use = change->slots[callback].use;
        replace(&profile->slots[callback].rule, change->slots[callback].rule);
    }
    for (uint32_t i = 0; i < change->key_count; i++)
        profile_set_key(profile, &change->keys[i]);
}

void profile_free(struct host_profile *profile)
{
    for (enum callback callback = 0; callback < CALLBACK_COUNT; callback++)
        free(profile->slots[callback].rule);
    for (uint32_t i = 0; i < profile->key_count; i++) {
        free(profile->keys[i].key);
        free(profile->keys[i].value);
    }
    free(profile->keys);
    free(profile->host_names);
    free(profile->title);
    *profile = (struct host_profile){0};
}

static void codec_key(struct codec *codec, struct profile_key *key)
{
    key->realm = codec_bounded(codec, key->realm, REALM_COUNT);
    codec_owned_string(codec, &key->key);
    codec_u32(codec, &key->type);
    key->source = codec_bounded(codec, key->source, HOST_KEY_COUNT + 1);
    codec_owned_string(codec, &key->value);
    codec_bool(codec, &key->is_local);
}

void codec_profile(struct codec *codec, struct host_profile *profile)
{
    codec_owned_string(codec, &profile->title);
    codec_owned_string(codec, &profile->host_names);
    codec_u32(codec, &profile->habits);
    for (enum callback callback = 0; callback < CALLBACK_COUNT; callback++) {
        struct profile_slot *slot = &profile->slots[callback];

        slot->use = codec_bounded(codec, slot->use, SLOT_USE_COUNT);
        codec_owned_string(codec, &slot->rule);
    }
    profile->key_count = codec_count(codec, profile->key_count);
    profile->keys = codec_array(codec, profile->keys, profile->key_count, sizeof(*profile->keys));
    for (uint32_t i = 0; i < profile->key_count; i++)
        codec_key(codec, &profile->keys[i]);
}

const char *realm_name(enum realm realm)
{
    static const char *const names[REALM_COUNT] = {
        [REALM_SERVER] = "server", [REALM_SESSION] = "session",
        [REALM_JOB] = "job",       [REALM_APPLICATION] = "application",
        [REALM_NODE] = "node",     [REALM_PROCESS] = "process"};

    return names[realm];
}

bool host_key_takes_type(enum host_key key, uint32_t type)
{
    const uint32_t own = host_keys[key].type;

    return own == type || (own == PMIX_REGEX && type == PMIX_STRING) ||
           (integer_type(own) && integer_type(type));
}
