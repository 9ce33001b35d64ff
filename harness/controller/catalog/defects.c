#include "catalog/defects.h"

#include "calls/place.h"
#include "catalog/pattern.h"
#include "catalog/yaml_file.h"
#include "util/number.h"
#include "wire/laws.h"

#include <fnmatch.h>

static const char *key_at(size_t index)
{
    static const char *const keys[] = {
        "id",           "summary",   "cases",    "side",          "versions",
        "outcome",      "signature", "evidence", "only-when",     "spoils-job",
        "intermittent", "patience",  "launcher", "peer-versions", "severity",
        "kind",         "fixed-by",  "upstream", "unrelated-to",  "leaks-in",
        "errors-in",    "memcheck",  "shown-in", "explored",      NULL};

    return keys[index];
}

static bool read_side(struct yaml_file *file, const yaml_node_t *entry, struct defect *defect)
{
    static const char *const names[] = {
        [SIDE_SERVER] = "server", [SIDE_CLIENT] = "client", [SIDE_EITHER] = "either"};
    const bool has_launcher = yaml_find(file, entry, "launcher") != NULL;
    const char *side = yaml_text(file, entry, has_launcher ? "launcher" : "side");

    if (side && has_launcher) {
        defect->side = SIDE_LAUNCHER;
        defect->launcher = xstrdup(side);
        return !yaml_find(file, entry, "side") ||
               yaml_fail(file, entry, "a defect has a side or a launcher, not both");
    }
    for (size_t i = 0; side && i < COUNT_OF(names); i++) {
        if (strcmp(names[i], side) == 0) {
            defect->side = (enum defect_side)i;
            return true;
        }
    }
    return side && yaml_fail(file, yaml_find(file, entry, "side"),
                             "side is server, client or either, not '%s'", side);
}

static bool read_outcomes(struct yaml_file *file, const yaml_node_t *entry, struct defect *defect)
{
    struct words names = {0};
    bool valid = yaml_texts(file, entry, "outcome", &names);

    for (size_t i = 0; valid && i < names.count; i++) {
        enum outcome outcome = OUTCOME_PASS;

        if (outcome_from_name(names.items[i], &outcome) && outcome_is_failure(outcome))
            defect->outcomes[outcome] = true;
        else
            valid = yaml_fail(file, yaml_find(file, entry, "outcome"),
                              "outcome is fail, timeout, crash or error, not '%s'", names.items[i]);
    }
    words_free(&names);
    return valid;
}

static bool read_text(struct yaml_file *file, const yaml_node_t *entry, const char *key,
                      char **copy)
{
    const char *text = yaml_text(file, entry, key);

    *copy = text ? xstrdup(text) : NULL;
    return text != NULL;
}

/* Reads a key that takes effect by being present, and so refuses `false` and `no` as its value. */
static bool read_reason(struct yaml_file *file, const yaml_node_t *entry, const char *key,
                        bool *is_given)
{
    const yaml_node_t *node = yaml_find(file, entry, key);
    const char *reason = node ? yaml_text(file, entry, key) : NULL;

    *is_given = node != NULL;
    if (reason && (strcasecmp(reason, "false") == 0 || strcasecmp(reason, "no") == 0))
        return yaml_fail(file, node, "'%s' takes a reason; leave it out if it does not apply", key);
    return !node || reason;
}

static bool read_intermittent(struct yaml_file *file, const yaml_node_t *entry,
                              struct defect *defect)
{
    const bool valid = !yaml_find(file, entry, "intermittent") ||
                       yaml_flag(file, entry, "intermittent", &defect->is_intermittent);

    defect->is_conditional |= defect->is_intermittent;
    return valid;
}

static bool read_patience(struct yaml_file *file, const yaml_node_t *entry, struct defect *defect)
{
    const yaml_node_t *node = yaml_find(file, entry, "patience");
    const char *text = node ? yaml_text(file, entry, "patience") : "1s";
    struct error cause;

    return text && (parse_duration(text, BARE_IS_SECONDS, &defect->patience, &cause) ||
                    yaml_fail(file, node, "patience: %s", cause.text));
}

static bool read_weight(struct yaml_file *file, const yaml_node_t *entry, struct defect *defect)
{
    const yaml_node_t *severity_node = yaml_find(file, entry, "severity");
    const yaml_node_t *kind_node = yaml_find(file, entry, "kind");
    const char *severity = severity_node ? yaml_text(file, entry, "severity") : "";
    const char *kind = kind_node ? yaml_text(file, entry, "kind") : "";

    if (!severity || !kind)
        return false;
    defect->severity = severity_from_name(severity);
    defect->kind = defect_kind_from_name(kind);
    if (severity_node && defect->severity == SEVERITY_UNRATED)
        return yaml_fail(file, severity_node, "severity is critical, major or minor, not '%s'",
                         severity);
    return !kind_node || defect->kind != DEFECT_UNCLASSED ||
           yaml_fail(file, kind_node, "kind is bug, deliberate or change, not '%s'", kind);
}

static bool read_optional_texts(struct yaml_file *file, const yaml_node_t *entry, const char *key,
                                struct words *texts)
{
    return yaml_is_empty(yaml_find(file, entry, key)) || yaml_texts(file, entry, key, texts);
}

static bool read_peer_versions(struct yaml_file *file, const yaml_node_t *entry,
                               struct defect *defect)
{
    static const char key[] = "peer-versions";
    const yaml_node_t *node = yaml_find(file, entry, key);

    if (node && defect->side != SIDE_SERVER && defect->side != SIDE_CLIENT)
        return yaml_fail(file, node, "'%s' needs a side of server or client", key);
    return !node || versions_read(file, entry, key, &defect->peer_versions);
}

static bool id_is_new(struct yaml_file *file, const yaml_node_t *entry,
                      const struct defect_list *list, const struct defect *defect)
{
    for (const struct defect *other = list->defects; other != defect; other++) {
        if (strcmp(other->id, defect->id) == 0)
            return yaml_fail(file, entry, "the id '%s' is taken", defect->id);
    }
    return true;
}

static bool read_sites(struct yaml_file *file, const yaml_node_t *entry, const char *key,
                       struct words *sites)
{
    static const char form[] = "^[A-Za-z0-9_]+( < [A-Za-z0-9_]+)*$";
    bool valid = read_optional_texts(file, entry, key, sites);

    for (size_t i = 0; valid && i < sites->count; i++)
        valid = pattern_matches(form, sites->items[i]) ||
                yaml_fail(file, yaml_find(file, entry, key),
                          "a site is a function's name, or 'FUNCTION < CALLER', not '%s'",
                          sites->items[i]);
    return valid;
}

/* How the defect shows: by its sites under --memcheck, or else as a failure of some cases. */
static bool read_symptom(struct yaml_file *file, const yaml_node_t *entry, struct defect *defect)
{
    static const char *const not_for_sites[] = {"cases",    "side",          "outcome",
                                                "launcher", "peer-versions", "signature"};

    if (!read_sites(file, entry, "leaks-in", &defect->leaks) ||
        !read_sites(file, entry, "errors-in", &defect->errors))
        return false;
    if (!defect->leaks.count && !defect->errors.count)
        return (!yaml_find(file, entry, "memcheck") ||
                yaml_flag(file, entry, "memcheck", &defect->needs_memcheck)) &&
               yaml_texts(file, entry, "cases", &defect->cases) && read_side(file, entry, defect) &&
               read_peer_versions(file, entry, defect) && read_outcomes(file, entry, defect) &&
               yaml_pattern(file, entry, "signature", &defect->signature);
    for (size_t i = 0; i < COUNT_OF(not_for_sites); i++) {
        if (yaml_find(file, entry, not_for_sites[i]))
            return yaml_fail(file, entry, "a defect with sites matches by them alone; drop '%s'",
                             not_for_sites[i]);
    }
    defect->needs_memcheck = true;
    return true;
}

static bool only_laws_are_hidden(struct yaml_file *file, const yaml_node_t *entry,
                                 const struct defect *defect)
{
    bool is_of_laws = defect->cases.count > 0;

    for (size_t i = 0; i < defect->cases.count; i++)
        is_of_laws &= strncmp(defect->cases.items[i], LAW_AREA, strlen(LAW_AREA)) == 0;
    return is_of_laws || !defect->shown_in.count ||
           yaml_fail(file, entry,
                     "'shown-in' is for a defect whose cases all start with " LAW_AREA);
}

static bool read_defect(struct yaml_file *file, const yaml_node_t *entry,
                        const struct defect_list *list, struct defect *defect)
{
    return yaml_check_keys(file, entry, key_at) && read_text(file, entry, "id", &defect->id) &&
           id_is_new(file, entry, list, defect) &&
           read_reason(file, entry, "only-when", &defect->is_conditional) &&
           read_intermittent(file, entry, defect) && read_patience(file, entry, defect) &&
           read_reason(file, entry, "spoils-job", &defect->spoils_job) &&
           read_text(file, entry, "summary", &defect->summary) &&
           read_text(file, entry, "evidence", &defect->evidence) &&
           versions_read(file, entry, "versions", &defect->versions) &&
           read_weight(file, entry, defect) &&
           read_optional_texts(file, entry, "fixed-by", &defect->fixed_by) &&
           read_optional_texts(file, entry, "upstream", &defect->upstream) &&
           read_optional_texts(file, entry, "unrelated-to", &defect->unrelated_to) &&
           read_optional_texts(file, entry, "shown-in", &defect->shown_in) &&
           sightings_read(file, entry, &defect->sightings) && read_symptom(file, entry, defect) &&
           only_laws_are_hidden(file, entry, defect);
}

static bool read_defects(struct yaml_file *file, const yaml_node_t *root, struct defect_list *list)
{
    if (root->type != YAML_SEQUENCE_NODE)
        return yaml_fail(file, root, "expected a list of defects, each starting with '- '");
    for (const yaml_node_item_t *item = root->data.sequence.items.start;
         item < root->data.sequence.items.top; item++) {
        list->defects = xreallocarray(list->defects, list->count + 1, sizeof(*list->defects));

        struct defect *defect = &list->defects[list->count++];

        *defect = (struct defect){0};
        if (!read_defect(file, yaml_document_get_node(&file->document, *item), list, defect))
            return false;
    }
    return true;
}

static bool load(struct defect_list *list, const char *path, bool is_bundled, struct error *error)
{
    struct yaml_file file;

    if (!yaml_file_open(&file, path, error))
        return false;
    file.trusts_patterns = is_bundled;

    const yaml_node_t *root = yaml_document_get_root_node(&file.document);
    const bool valid = !root || read_defects(&file, root, list);

    yaml_file_close(&file);
    return valid;
}

bool defects_load(struct defect_list *list, const char *path, struct error *error)
{
    return load(list, path, false, error);
}

bool defects_load_bundled(struct defect_list *list, const char *path, struct error *error)
{
    return load(list, path, true, error);
}

static void defect_free(struct defect *defect)
{
    free(defect->signature);
    words_free(&defect->cases);
    words_free(&defect->shown_in);
    sightings_free(&defect->sightings);
    words_free(&defect->leaks);
    words_free(&defect->errors);
    words_free(&defect->fixed_by);
    words_free(&defect->upstream);
    words_free(&defect->unrelated_to);
    versions_free(&defect->versions);
    versions_free(&defect->peer_versions);
    free(defect->launcher);
    free(defect->evidence);
    free(defect->summary);
    free(defect->id);
}

void defects_free(struct defect_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        defect_free(&list->defects[i]);
    free(list->defects);
    *list = (struct defect_list){0};
}

void defects_drop_excuses(struct defect_list *list)
{
    size_t kept = 0;

    for (size_t i = 0; i < list->count; i++) {
        if (!list->defects[i].shown_in.count)
            words_free(&list->defects[i].cases);
        if (list->defects[i].shown_in.count || list->defects[i].sightings.count)
            list->defects[kept++] = list->defects[i];
        else
            defect_free(&list->defects[i]);
    }
    list->count = kept;
}

const struct defect *defects_find(const struct defect_list *list, const char *id)
{
    for (size_t i = 0; list && i < list->count; i++) {
        if (strcmp(list->defects[i].id, id) == 0)
            return &list->defects[i];
    }
    return NULL;
}

bool defects_affect(const struct defect_list *list, const struct defect *defect,
                    struct defect_query query)
{
    if (defect->side == SIDE_LAUNCHER)
        return list->launcher && strcmp(list->launcher, defect->launcher) == 0 &&
               versions_contain(&defect->versions, list->launcher_version);
    if (defect->peer_versions.count &&
        !versions_contain(&defect->peer_versions, defect->side == SIDE_SERVER
                                                      ? query.client_version
                                                      : query.server_version))
        return false;
    return (defect->side != SIDE_CLIENT &&
            versions_contain(&defect->versions, query.server_version)) ||
           (defect->side != SIDE_SERVER &&
            versions_contain(&defect->versions, query.client_version));
}

static bool applies(const struct defect_list *list, const struct defect *defect,
                    struct defect_query query)
{
    const bool affected =
        defects_affect(list, defect, query) && (list->checks_memory || !defect->needs_memcheck);

    for (size_t i = 0; affected && i < defect->cases.count; i++) {
        if (fnmatch(defect->cases.items[i], query.case_name, 0) == 0)
            return true;
    }
    return false;
}

bool signature_matches(const char *signature, const char *failure)
{
    if (pattern_matches(signature, failure))
        return true;

    char *shorter = without_call_places(failure);
    const bool matches = pattern_matches(signature, shorter);

    free(shorter);
    return matches;
}

const struct defect *defects_explain(const struct defect_list *list, struct defect_query query,
                                     enum outcome outcome, const char *failure)
{
    for (size_t i = 0; i < list->count; i++) {
        const struct defect *defect = &list->defects[i];

        if (applies(list, defect, query) && defect->outcomes[outcome] &&
            signature_matches(defect->signature, failure))
            return defect;
    }
    return NULL;
}

const struct defect *defects_predict(const struct defect_list *list, struct defect_query query)
{
    for (size_t i = 0; i < list->count; i++) {
        /* Whether a library's defect shows depends on the host, so under a launcher only the
         * launcher's own defects are certain, and under an imitation none. The sanitizer's
         * allocator hides some. */
        const bool is_certain = !list->defects[i].is_conditional && !list->is_imitated &&
                                !list->checks_memory &&
                                (!list->launcher || list->defects[i].launcher);

        if (is_certain && applies(list, &list->defects[i], query))
            return &list->defects[i];
    }
    return NULL;
}

int64_t defects_predict_hang(const struct defect_list *list, struct defect_query query)
{
    int64_t longest = 0;

    for (size_t i = 0; i < list->count; i++) {
        const struct defect *defect = &list->defects[i];

        if (defect->outcomes[OUTCOME_TIMEOUT] && defect->patience > longest &&
            applies(list, defect, query))
            longest = defect->patience;
    }
    return longest;
}
