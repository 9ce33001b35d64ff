#include "catalog/profile_file.h"

#include <stdlib.h>
#include <string.h>

#include "catalog/pattern.h"
#include "catalog/profile_keys.h"
#include "rule/rule.h"
#include "util/alloc.h"
#include "util/number.h"

#define PART_KEYS                                                                          \
    "releases", "needs-pmix", "slots", "habits", "host-names", "server", "session", "job", \
        "application", "node", "process"

enum { MOST_CHANGES = 1000, LONGEST_HOST_NAME = 200 };

static const char *top_key_at(size_t index)
{
    static const char *const keys[] = {"name", "launcher", "sources", "changes", PART_KEYS, NULL};

    return keys[index];
}

static const char *change_key_at(size_t index)
{
    static const char *const keys[] = {"built-with", "source", PART_KEYS, NULL};

    return keys[index];
}

static enum slot_use use_of(enum action action)
{
    if (action == ACTION_ABSENT)
        return SLOT_EMPTY;
    if (action == ACTION_HANG)
        return SLOT_SILENT;
    return action == ACTION_REFUSE || action == ACTION_ERROR ? SLOT_REFUSES : SLOT_SERVES;
}

/* What only a test of faults would do stays with --rule. */
static bool is_plain_answer(const struct rule *rule)
{
    const struct step *step = rule->steps;

    return rule->step_count == 1 && rule->node == RULE_ANY && rule->rank == RULE_ANY &&
           step->count == STEP_FOREVER && step->chance == 0 && step->action != ACTION_HOLD &&
           step->action != ACTION_CORRUPT && !action_is_loss(step->action);
}

static bool read_slot(struct yaml_file *file, const yaml_node_t *slots, const char *name,
                      struct host_profile *change)
{
    const yaml_node_t *node = yaml_find(file, slots, name);
    const char *answer = yaml_is_null(node) ? "ok" : yaml_text(file, slots, name);
    struct rule_list parsed = {0};
    struct error cause;

    if (!answer)
        return false;

    char *rule = xasprintf("%s %s", name, answer);
    const bool valid =
        (rule_list_add(&parsed, rule, &cause) || yaml_fail(file, node, "%s", cause.text)) &&
        (is_plain_answer(parsed.rules) ||
         yaml_fail(file, node,
                   "a slot has one answer: ok, inline, done, hang, absent, delay(TIME), "
                   "refuse(STATUS) or error(STATUS)"));

    if (valid) {
        struct profile_slot *slot = &change->slots[parsed.rules->callback];

        free(slot->rule);
        *slot = (struct profile_slot){use_of(parsed.rules->steps->action), xstrdup(rule)};
    }
    rule_list_free(&parsed);
    free(rule);
    return valid;
}

static bool read_slots(struct yaml_file *file, const yaml_node_t *part, struct host_profile *change)
{
    const yaml_node_t *slots = yaml_find(file, part, "slots");
    struct words names = {0};
    bool valid = yaml_is_empty(slots) || yaml_keys(file, slots, &names);

    for (size_t i = 0; valid && i < names.count; i++)
        valid = read_slot(file, slots, names.items[i], change);
    words_free(&names);
    return valid;
}

/* In the order of the bits of enum habit. */
static const char *habit_at(size_t index)
{
    static const char *const names[] = {"sets-up-application",
                                        "uses-job-array",
                                        "ends-job-on-event",
                                        "hangs-in-listed-fence",
                                        "awaits-unknown-job",
                                        "skips-local-groups",
                                        NULL};

    return names[index];
}

static bool read_habits(struct yaml_file *file, const yaml_node_t *node, struct profile_part *part)
{
    const yaml_node_t *habits = yaml_find(file, node, "habits");
    struct words names = {0};
    bool valid = yaml_is_empty(habits) || yaml_texts(file, node, "habits", &names);

    part->has_habits = habits != NULL;
    for (size_t i = 0; valid && i < names.count; i++) {
        size_t bit = 0;

        while (habit_at(bit) && strcmp(habit_at(bit), names.items[i]) != 0)
            bit++;
        part->change.habits |= 1U << bit;
        if (!habit_at(bit))
            valid =
                yaml_fail(file, yaml_item(file, habits, i), "unknown habit '%s'", names.items[i]) ||
                error_suggest(file->error, names.items[i], habit_at);
    }
    words_free(&names);
    return valid;
}

static bool read_host_names(struct yaml_file *file, const yaml_node_t *part,
                            struct host_profile *change)
{
    const yaml_node_t *node = yaml_find(file, part, "host-names");
    const char *pattern = node ? yaml_text(file, part, "host-names") : NULL;
    static const char form[] = "^[-A-Za-z0-9_.]*\\{n{1,9}\\}[-A-Za-z0-9_.]*$";

    if (!pattern)
        return !node;

    const bool valid = strlen(pattern) <= LONGEST_HOST_NAME && pattern_matches(form, pattern);

    change->host_names = xstrdup(pattern);
    return valid || yaml_fail(file, node,
                              "host-names is up to %d letters, digits, '-', '_' and '.', "
                              "with one number, as in nid{nnnn}.example",
                              LONGEST_HOST_NAME);
}

static bool read_versions(struct yaml_file *file, const yaml_node_t *node, const char *key,
                          struct versions *versions)
{
    return !yaml_find(file, node, key) || versions_read(file, node, key, versions);
}

static struct profile_part *add_part(struct profile_file *profile)
{
    profile->parts =
        xreallocarray(profile->parts, profile->part_count + 1, sizeof(*profile->parts));
    return memset(&profile->parts[profile->part_count++], 0, sizeof(*profile->parts));
}

static bool read_part(struct yaml_file *file, const yaml_node_t *node, struct profile_part *part)
{
    return read_versions(file, node, "needs-pmix", &part->needs_pmix) &&
           read_slots(file, node, &part->change) && read_habits(file, node, part) &&
           read_host_names(file, node, &part->change) &&
           profile_keys_read(file, node, &part->change);
}

static bool read_changes(struct yaml_file *file, const yaml_node_t *root,
                         struct profile_file *profile)
{
    const yaml_node_t *changes = yaml_find(file, root, "changes");
    const yaml_node_t *node;

    for (size_t i = 0; !yaml_is_empty(changes) && (node = yaml_item(file, changes, i)); i++) {
        if (i == MOST_CHANGES)
            return yaml_fail(file, node, "a profile has at most %d changes", MOST_CHANGES);

        struct profile_part *part = add_part(profile);

        if (!yaml_check_keys(file, node, change_key_at) ||
            !read_versions(file, node, "releases", &part->releases) ||
            !read_versions(file, node, "built-with", &part->libraries) ||
            !read_part(file, node, part))
            return false;
        if (part->releases.count && !profile->releases.count)
            return yaml_fail(file, node,
                             "a change for some releases needs the profile's own 'releases'");
    }
    return true;
}

bool releases_share_series(uint32_t a, uint32_t b)
{
    return a / VERSION_NUMBER(0, 1, 0) == b / VERSION_NUMBER(0, 1, 0);
}

static bool read_releases(struct yaml_file *file, const yaml_node_t *root,
                          struct versions *releases)
{
    bool valid = read_versions(file, root, "releases", releases);

    for (size_t i = 0; valid && i < releases->count; i++) {
        const struct version_range *range = &releases->ranges[i];

        if (!releases_share_series(range->first, range->last) ||
            (i && range[-1].last >= range->first))
            valid = yaml_fail(file, yaml_item(file, yaml_find(file, root, "releases"), i),
                              "releases has one range for each series, the oldest first");
    }
    return valid;
}

static bool read_root(struct yaml_file *file, const yaml_node_t *root, struct profile_file *profile)
{
    if (!yaml_check_keys(file, root, top_key_at))
        return false;

    const bool has_launcher = yaml_find(file, root, "launcher") != NULL;
    const char *name = yaml_text(file, root, "name");
    const char *launcher = name && has_launcher ? yaml_text(file, root, "launcher") : NULL;

    if (!name || (has_launcher && !launcher))
        return false;
    profile->name = xstrdup(name);
    profile->launcher = launcher ? xstrdup(launcher) : NULL;
    return (yaml_is_empty(yaml_find(file, root, "sources")) ||
            yaml_texts(file, root, "sources", &profile->sources)) &&
           read_releases(file, root, &profile->releases) &&
           read_part(file, root, add_part(profile)) && read_changes(file, root, profile);
}

bool profile_file_load(struct profile_file *profile, const char *path, struct error *error)
{
    struct yaml_file file;

    *profile = (struct profile_file){.path = xstrdup(path)};
    if (!yaml_file_open(&file, path, error))
        return false;

    const yaml_node_t *root = yaml_document_get_root_node(&file.document);
    const bool valid =
        root ? read_root(&file, root, profile) : FAIL(error, "%s:1: it is empty", path);

    yaml_file_close(&file);
    return valid;
}

void profile_file_free(struct profile_file *profile)
{
    for (size_t i = 0; i < profile->part_count; i++) {
        versions_free(&profile->parts[i].releases);
        versions_free(&profile->parts[i].libraries);
        versions_free(&profile->parts[i].needs_pmix);
        profile_free(&profile->parts[i].change);
    }
    versions_free(&profile->releases);
    words_free(&profile->sources);
    free(profile->parts);
    free(profile->launcher);
    free(profile->name);
    free(profile->path);
}

char *profile_file_release_text(const struct profile_file *profile, uint32_t release)
{
    /* Slurm's releases are a year and a month. */
    const char *dot = strchr(profile->releases.text, '.');

    return version_text(release, (int)strcspn(dot + 1, "."));
}

const struct versions *profile_file_resolve(const struct profile_file *profile, uint32_t release,
                                            const char *library, struct host_profile *resolved)
{
    const struct versions *needs = NULL;
    char *number = release ? profile_file_release_text(profile, release) : NULL;

    *resolved = (struct host_profile){.title = number ? xasprintf("%s %s", profile->name, number)
                                                      : xstrdup(profile->name)};
    free(number);
    for (size_t i = 0; i < profile->part_count; i++) {
        const struct profile_part *part = &profile->parts[i];

        if ((part->releases.count && !versions_contain_number(&part->releases, release)) ||
            (part->libraries.count && !versions_contain(&part->libraries, library)))
            continue;
        profile_overlay(resolved, &part->change);
        if (part->has_habits)
            resolved->habits = part->change.habits;
        if (part->needs_pmix.count)
            needs = &part->needs_pmix;
    }
    return needs;
}

static bool behaves_otherwise(const struct profile_file *profile, uint32_t a, uint32_t b)
{
    for (size_t i = 0; i < profile->part_count; i++) {
        const struct versions *releases = &profile->parts[i].releases;

        if (versions_contain_number(releases, a) != versions_contain_number(releases, b))
            return true;
    }
    return false;
}

uint32_t profile_file_next_change(const struct profile_file *profile, uint32_t release)
{
    for (size_t i = 0; i < profile->releases.count; i++) {
        const struct version_range series = profile->releases.ranges[i];

        for (uint32_t next = series.first; next <= series.last; next++) {
            if (next > release &&
                (next == series.first || behaves_otherwise(profile, release, next)))
                return next;
        }
    }
    return 0;
}
