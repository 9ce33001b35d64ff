#include "catalog/profile_keys.h"

#include <pmix_common.h>
#include <string.h>

#include "util/alloc.h"
#include "wire/attr.h"

/* A key as it is read. */
struct entry {
    struct yaml_file *file;
    const yaml_node_t *node; /* what follows its name */
    const char *name;
    struct profile_key key;
};

static const char *option_at(size_t index)
{
    static const char *const options[] = {"type", "value", "like", "only", NULL};

    return options[index];
}

static bool has(const struct entry *entry, const char *option)
{
    return entry->node->type == YAML_MAPPING_NODE && yaml_find(entry->file, entry->node, option);
}

static bool refuse_unknown(const struct entry *entry, const char *name)
{
    return yaml_fail(entry->file, entry->node, "unknown key '%s'", name) ||
           error_suggest(entry->file->error, name, host_key_name_at);
}

/* Any other key is written as libpmix has it. The server gets none, since one could take it off
 * loopback or give it a folder of the user's. */
static bool read_name(struct entry *entry)
{
    const enum host_key known = host_key_find(entry->name);

    entry->key.source = known;
    entry->key.key = (char *)(known == HOST_KEY_COUNT ? entry->name : host_keys[known].key);
    entry->key.type = known == HOST_KEY_COUNT ? PMIX_STRING : host_keys[known].type;
    if (known != HOST_KEY_COUNT)
        return true;
    if (entry->key.realm == REALM_SERVER || !strchr(entry->name, '.') ||
        !(has(entry, "value") || has(entry, "like")))
        return refuse_unknown(entry, entry->name);
    return strlen(entry->name) <= PMIX_MAX_KEYLEN ||
           yaml_fail(entry->file, entry->node, "a key has at most %d characters", PMIX_MAX_KEYLEN);
}

/* libpmix and MPI delete these folders, with all that they hold. */
static bool is_scratch_folder(enum host_key key)
{
    return key == HOST_TMPDIR || key == HOST_NSDIR || key == HOST_PROCDIR;
}

static bool read_source(struct entry *entry)
{
    const bool is_like = has(entry, "like");

    if (!is_like && !has(entry, "value"))
        return true;
    if (is_like && has(entry, "value"))
        return yaml_fail(entry->file, entry->node, "a key has a 'value' or a 'like', not both");
    if (is_scratch_folder(entry->key.source))
        return yaml_fail(entry->file, entry->node, "the harness chooses the folder of %s",
                         entry->name);

    const char *text = yaml_text(entry->file, entry->node, is_like ? "like" : "value");

    if (!text)
        return false;
    entry->key.source = is_like ? host_key_find(text) : HOST_KEY_COUNT;
    entry->key.value = is_like ? NULL : (char *)text;
    return !is_like || entry->key.source != HOST_KEY_COUNT || refuse_unknown(entry, text);
}

static bool read_type(struct entry *entry)
{
    const char *name = has(entry, "type") ? yaml_text(entry->file, entry->node, "type") : NULL;

    if (!name)
        return !has(entry, "type");
    return host_type_from_name(name, &entry->key.type) ||
           yaml_fail(entry->file, entry->node, "unknown type '%s'", name) ||
           error_suggest(entry->file->error, name, host_type_name_at);
}

static bool read_reach(struct entry *entry)
{
    const char *only = has(entry, "only") ? yaml_text(entry->file, entry->node, "only") : NULL;

    entry->key.is_local = only != NULL;
    if (!only)
        return !has(entry, "only");
    return strcmp(only, "local") == 0 ||
           yaml_fail(entry->file, entry->node, "'only' takes local, not '%s'", only);
}

static bool value_fits_type(const struct profile_key *key)
{
    int64_t number = 0;

    if (key->source == HOST_KEY_COUNT)
        return key->type == PMIX_STRING ||
               (integer_type(key->type) && profile_parse_number(key->value, &number));
    return host_key_takes_type(key->source, key->type);
}

static bool read_key(struct entry *entry)
{
    const char *word = yaml_scalar(entry->node);

    if (word && strcmp(word, "absent") == 0) {
        const enum host_key known = host_key_find(entry->name);

        entry->key.key = (char *)(known == HOST_KEY_COUNT ? entry->name : host_keys[known].key);
        return strchr(entry->key.key, '.') || refuse_unknown(entry, entry->name);
    }
    if (!read_name(entry))
        return false;
    if (yaml_is_null(entry->node))
        return true;
    if (entry->node->type != YAML_MAPPING_NODE)
        return yaml_fail(entry->file, entry->node,
                         "%s takes nothing, absent, or options as in {value: 1}", entry->name);
    return yaml_check_keys(entry->file, entry->node, option_at) && read_source(entry) &&
           read_type(entry) && read_reach(entry) &&
           (value_fits_type(&entry->key) ||
            yaml_fail(entry->file, entry->node, "the value of %s does not fit its type",
                      entry->name));
}

static bool read_realm(struct yaml_file *file, const yaml_node_t *keys, enum realm realm,
                       struct host_profile *change)
{
    struct words names = {0};
    bool valid = yaml_is_empty(keys) || yaml_keys(file, keys, &names);

    for (size_t i = 0; valid && i < names.count; i++) {
        struct entry entry = {
            file, yaml_find(file, keys, names.items[i]), names.items[i], {.realm = realm}};

        valid = read_key(&entry);
        if (valid)
            profile_set_key(change, &entry.key);
    }
    words_free(&names);
    return valid;
}

bool profile_keys_read(struct yaml_file *file, const yaml_node_t *part, struct host_profile *change)
{
    struct words sections = {0};
    bool valid = yaml_keys(file, part, &sections);

    /* The file's order is the order of registration. */
    for (size_t i = 0; valid && i < sections.count; i++) {
        for (enum realm realm = 0; valid && realm < REALM_COUNT; realm++) {
            if (strcmp(sections.items[i], realm_name(realm)) == 0)
                valid = read_realm(file, yaml_find(file, part, realm_name(realm)), realm, change);
        }
    }
    words_free(&sections);
    return valid;
}
