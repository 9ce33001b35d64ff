#include "suite/suite.h"

#include "suite/case_reader.h"
#include "util/files.h"

#include <ctype.h>
#include <jansson.h>

#define DEFAULT_DATASTORE "default"

enum { LONGEST_NAME = 120 };

struct loader {
    struct suite *suite;
    const char *selector;
    struct case_source source;
    json_t *names;   /* of the cases so far, as keys */
    bool names_host; /* the entry has several, so each case's name ends with its own */
};

char *suite_name_of(const char *path)
{
    const char *name = base_name(path);
    const char *dot = strrchr(name, '.');

    return must_have(strndup(name, dot && dot != name ? (size_t)(dot - name) : strlen(name)));
}

/* A name must also work as a folder name and as a command-line argument. */
static bool is_valid_name(const char *name)
{
    bool valid = *name && !strchr(".-", *name) && strlen(name) <= LONGEST_NAME;

    for (; valid && *name; name++)
        valid =
            (unsigned char)*name > 0x7f || isalnum((unsigned char)*name) || strchr("_-.+", *name);
    return valid;
}

/* `-slurm-22.05` for slurm@22.05, or "". */
static char *host_suffix(const struct loader *loader)
{
    if (!loader->names_host)
        return xstrdup("");

    char *suffix = xasprintf("-%s", base_name(loader->source.host));

    for (char *at = suffix; (at = strchr(at, '@'));)
        *at = '-';
    return suffix;
}

static bool give_name(const struct loader *loader, struct suite_case *added, const char *datastore)
{
    const struct suite *suite = loader->suite;
    const bool is_variant = strcmp(datastore, DEFAULT_DATASTORE) != 0;
    char *host = host_suffix(loader);
    char *own = xasprintf("%s%s%s%s", added->name, host, is_variant ? "-" : "",
                          is_variant ? datastore : "");
    bool valid = is_valid_name(own) ||
                 yaml_fail(loader->source.file, loader->source.entry,
                           "the name '%s' is not up to %d letters, digits, '_', '-', '.' and '+', "
                           "starting with none of '-' and '.'",
                           own, LONGEST_NAME);

    free(added->name);
    added->name = xasprintf("%s/%s", suite->name, own);
    added->selector = xasprintf("%s/%s", loader->selector, own);
    if (is_variant)
        env_set(&added->env, "PMIX_MCA_gds", datastore);
    if (valid && json_object_get(loader->names, own))
        valid = yaml_fail(loader->source.file, loader->source.entry,
                          "there is a case named '%s' already", own);
    json_object_set_new(loader->names, own, json_true());
    free(own);
    free(host);
    return valid;
}

static bool add_case(const struct loader *loader, const char *datastore)
{
    struct suite *suite = loader->suite;

    if (suite->count == MAX_CASES_PER_SUITE)
        return yaml_fail(loader->source.file, loader->source.entry, "a suite has at most %d cases",
                         MAX_CASES_PER_SUITE);

    struct suite_case *added = xcalloc(1, sizeof(*added));

    suite->cases = xreallocarray(suite->cases, suite->count + 1, sizeof(struct suite_case *));
    suite->cases[suite->count++] = added;
    added->is_bundled = strcmp(loader->selector, suite->name) == 0;
    return case_read(&loader->source, added) && give_name(loader, added, datastore);
}

/* Adds one case for each of the entry's datastores. */
static bool read_datastores(const struct loader *loader)
{
    struct yaml_file *file = loader->source.file;
    struct words datastores = {0};

    const yaml_node_t *holder = case_holder(&loader->source, "datastores");
    bool valid = !holder || yaml_texts(file, holder, "datastores", &datastores);

    if (!holder)
        words_add(&datastores, DEFAULT_DATASTORE);
    for (size_t i = 0; valid && i < datastores.count; i++) {
        const char *name = datastores.items[i];

        /* The library would ignore a datastore that it does not know, and the case would test
         * nothing new. */
        valid = strcmp(name, DEFAULT_DATASTORE) == 0 || strcmp(name, "hash") == 0
                    ? add_case(loader, name)
                    : yaml_fail(file, yaml_find(file, holder, "datastores"),
                                "a datastore is " DEFAULT_DATASTORE " or hash, not '%s'", name);
    }
    words_free(&datastores);
    return valid;
}

/* Adds the entry's cases for each of its hosts. A run that imitates a host has only that one. */
static bool read_entry(struct loader *loader)
{
    struct yaml_file *file = loader->source.file;
    const struct plan *run = loader->source.context->run;
    struct words hosts = {0};

    if (!yaml_check_keys(file, loader->source.entry, case_key_at))
        return false;

    const yaml_node_t *holder = case_holder(&loader->source, "imitate");
    bool valid = !holder || yaml_is_empty(yaml_find(file, holder, "imitate")) ||
                 yaml_texts(file, holder, "imitate", &hosts);

    if (hosts.count > 1 && run && run->host.imitation.file)
        words_free(&hosts);
    loader->names_host = hosts.count > 1;
    for (size_t i = 0; valid && (i < hosts.count || i == 0); i++) {
        loader->source.host = hosts.count ? hosts.items[i] : NULL;
        valid = read_datastores(loader);
    }
    words_free(&hosts);
    return valid;
}

static const char *suite_key_at(size_t index)
{
    static const char *const keys[] = {"defaults", "cases", NULL};

    return keys[index];
}

static bool read_defaults(struct loader *loader, const yaml_node_t *root)
{
    static const char *const own_keys[] = {"name", "about", "check"};
    struct yaml_file *file = loader->source.file;
    const yaml_node_t *defaults = yaml_find(file, root, "defaults");
    bool valid = !defaults || yaml_check_keys(file, defaults, case_key_at);

    for (size_t i = 0; valid && defaults && i < COUNT_OF(own_keys); i++) {
        if (yaml_find(file, defaults, own_keys[i]))
            valid = yaml_fail(file, yaml_find(file, defaults, own_keys[i]),
                              "'%s' belongs in a case, not in the defaults", own_keys[i]);
    }
    loader->source.defaults = defaults;
    return valid;
}

static bool read_cases(struct loader *loader, const yaml_node_t *root)
{
    struct yaml_file *file = loader->source.file;
    const yaml_node_t *cases = root;

    if (root->type == YAML_MAPPING_NODE) {
        if (!yaml_check_keys(file, root, suite_key_at) || !read_defaults(loader, root))
            return false;
        cases = yaml_find(file, root, "cases");
    }
    if (!cases || cases->type != YAML_SEQUENCE_NODE || !yaml_item(file, cases, 0))
        return yaml_fail(file, cases ? cases : root,
                         "expected a list of cases, each starting with '- '");
    for (size_t i = 0; (loader->source.entry = yaml_item(file, cases, i)); i++) {
        if (!read_entry(loader))
            return false;
    }
    return true;
}

bool suite_load(struct suite *suite, const char *path, const char *selector,
                struct suite_context *context, struct error *error)
{
    struct yaml_file file;
    struct loader loader = {
        .suite = suite, .selector = selector, .source = {.file = &file, .context = context}};

    *suite = (struct suite){.name = suite_name_of(path), .path = real_path(path)};
    if (*suite->name == '.')
        return FAIL(error, "%s: the name of a suite cannot start with '.'", path);
    if (!yaml_file_open(&file, path, error))
        return false;
    loader.names = json_object();

    const yaml_node_t *root = yaml_document_get_root_node(&file.document);
    const bool valid =
        root ? read_cases(&loader, root) : FAIL(error, "%s:1: it has no cases", path);

    json_decref(loader.names);
    yaml_file_close(&file);
    return valid;
}

static void case_free(struct suite_case *suite_case)
{
    free(suite_case->message_pattern);
    free(suite_case->name);
    free(suite_case->selector);
    free(suite_case->about);
    free(suite_case->program);
    free(suite_case->upcalls);
    words_free(&suite_case->arguments);
    words_free(&suite_case->env);
    words_free(&suite_case->requirements);
    words_free(&suite_case->checks);
    versions_free(&suite_case->servers);
    free((char *)suite_case->client_library.name);
    library_choice_free(&suite_case->client_library);
    free(suite_case);
}

void suite_free(struct suite *suite)
{
    for (size_t i = 0; i < suite->count; i++)
        case_free(suite->cases[i]);
    free(suite->cases);
    free(suite->name);
    free(suite->path);
}
