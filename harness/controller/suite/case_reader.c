#include "suite/case_reader.h"

#include "cli/options.h"
#include "plan/installation.h"
#include "plan/library_choice.h"
#include "util/files.h"
#include "wire/check_needs.h"

#include <fnmatch.h>

const char *case_key_at(size_t index)
{
    static const char *const keys[] = {
        "name",    "about",     "check",     "client",         "checks",  "program",
        "args",    "nodes",     "ranks",     "ranks-per-node", "env",     "datastores",
        "rules",   "reps",      "timeout",   "after-hang",     "options", "requirements",
        "scored",  "servers",   "upcalls",   "ending",         "message", "library-errors",
        "imitate", "job-ranks", "job-nodes", "client-pmix",    "may-die", NULL};

    return keys[index];
}

const yaml_node_t *case_holder(const struct case_source *source, const char *key)
{
    if (yaml_find(source->file, source->entry, key))
        return source->entry;
    return source->defaults && yaml_find(source->file, source->defaults, key) ? source->defaults
                                                                              : NULL;
}

static const yaml_node_t *value_of(const struct case_source *source, const char *key)
{
    const yaml_node_t *holder = case_holder(source, key);

    return holder ? yaml_find(source->file, holder, key) : NULL;
}

/* The key may be missing. */
static bool read_texts(const struct case_source *source, const char *key, struct words *texts)
{
    const yaml_node_t *holder = case_holder(source, key);

    return !holder || yaml_texts(source->file, holder, key, texts);
}

/* The key may also be empty, which overrides the defaults with nothing. */
static bool read_any_texts(const struct case_source *source, const char *key, struct words *texts)
{
    return yaml_is_empty(value_of(source, key)) || read_texts(source, key, texts);
}

/* Blames `node` if the command line that the case stands for has become a bad one. */
static bool is_still_valid(const struct case_source *source, const yaml_node_t *node,
                           const char *key, const struct words *arguments)
{
    struct options options;
    struct error error;
    const bool valid = options_parse_case(&options, arguments, &error);
    const char *cause = valid ? "" : error.text + strcspn(error.text, " :");

    options_free(&options);
    /* Strips the option's name from the message, since the suite file does not use it. */
    return valid ||
           yaml_fail(source->file, node, "%s: %s", key,
                     *cause == ':' && strcmp(key, "options") != 0 ? cause + 2 : error.text);
}

static bool read_option(const struct case_source *source, const char *key, const char *option,
                        struct words *arguments)
{
    const yaml_node_t *holder = case_holder(source, key);
    const char *value = holder ? yaml_text(source->file, holder, key) : NULL;

    if (!value)
        return !holder;
    words_add(arguments, option);
    words_add(arguments, value);
    return is_still_valid(source, value_of(source, key), key, arguments);
}

static bool read_placement(const struct case_source *source, struct words *arguments)
{
    static const char key[] = "ranks-per-node";
    struct words counts = {0};
    struct text list = {0};
    bool valid = read_option(source, "ranks", "-n", arguments) &&
                 read_option(source, "nodes", "-N", arguments) && read_texts(source, key, &counts);

    for (size_t i = 0; i < counts.count; i++)
        text_printf(&list, "%s%s", i ? "," : "", counts.items[i]);
    if (valid && counts.count) {
        words_add(arguments, "--ppn");
        words_add(arguments, text_string(&list));
        valid = is_still_valid(source, value_of(source, key), key, arguments);
    }
    text_free(&list);
    words_free(&counts);
    return valid;
}

static bool read_repeated(const struct case_source *source, const char *key, const char *option,
                          struct words *arguments)
{
    struct words values = {0};
    bool valid = read_any_texts(source, key, &values);

    for (size_t i = 0; valid && i < values.count; i++) {
        words_add(arguments, option);
        words_add(arguments, values.items[i]);
        valid = is_still_valid(source, yaml_item(source->file, value_of(source, key), i), key,
                               arguments);
    }
    words_free(&values);
    return valid;
}

/* `--on-abort notify` may be one text. */
static bool read_other_options(const struct case_source *source, struct words *arguments)
{
    struct words texts = {0};
    const bool valid = read_any_texts(source, "options", &texts);

    for (size_t i = 0; i < texts.count; i++) {
        struct words words = words_split(texts.items[i], ' ');

        for (size_t w = 0; w < words.count; w++) {
            if (*words.items[w])
                words_add(arguments, words.items[w]);
        }
        words_free(&words);
    }
    words_free(&texts);
    return valid && (!arguments->count || yaml_is_empty(value_of(source, "options")) ||
                     is_still_valid(source, value_of(source, "options"), "options", arguments));
}

static bool read_env(struct yaml_file *file, const yaml_node_t *holder, struct words *env)
{
    const yaml_node_t *mapping = holder ? yaml_find(file, holder, "env") : NULL;
    struct words names = {0};
    bool valid = yaml_is_empty(mapping) || yaml_keys(file, mapping, &names);

    for (size_t i = 0; valid && i < names.count; i++) {
        const yaml_node_t *node = yaml_find(file, mapping, names.items[i]);
        const char *value = yaml_scalar(node);

        if (!value || strchr(names.items[i], '='))
            valid = yaml_fail(file, node, "env takes lines of the form 'NAME: value'");
        else
            env_set(env, names.items[i], value);
    }
    words_free(&names);
    return valid;
}

static void add_requirement(struct words *requirements, const char *id)
{
    if (*id && !words_contain(requirements, id))
        words_add(requirements, id);
}

static bool read_requirements(const struct case_source *source, struct words *requirements)
{
    const struct words *known = &source->context->requirements->ids;
    struct words ids = {0};
    bool valid = read_any_texts(source, "requirements", &ids);

    for (size_t i = 0; valid && i < ids.count; i++) {
        add_requirement(requirements, ids.items[i]);
        if (!words_contain(known, ids.items[i]))
            valid = yaml_fail(source->file, value_of(source, "requirements"),
                              "unknown requirement '%s'", ids.items[i]) ||
                    error_suggest_word(source->file->error, ids.items[i], known);
    }
    words_free(&ids);
    return valid;
}

/* A relative path starts at the suite's own folder, so that a suite runs from anywhere. The caller
 * frees the path. */
static char *beside_suite(const struct case_source *source, const char *name)
{
    char *path = real_path(source->file->path);
    char *folder = parent_folder(path);
    char *beside = *name == '/'
                       ? xstrdup(name)
                       : xasprintf("%s/%s", folder, strncmp(name, "./", 2) == 0 ? name + 2 : name);

    free(folder);
    free(path);
    return beside;
}

static bool read_host(const struct case_source *source, struct words *arguments)
{
    if (!source->host)
        return true;

    char *host = imitation_names_file(source->host) ? beside_suite(source, source->host)
                                                    : xstrdup(source->host);

    words_add(arguments, "--imitate");
    words_add(arguments, host);
    free(host);
    return is_still_valid(source, value_of(source, "imitate"), "imitate", arguments);
}

static bool read_client_library(const struct case_source *source, struct library_choice *choice)
{
    static const char key[] = "client-pmix";
    struct error error;

    if (yaml_is_empty(value_of(source, key)))
        return true;

    const char *name = yaml_text(source->file, case_holder(source, key), key);

    if (!name)
        return false;

    const bool is_word = strcmp(name, OWN_LIBRARY) == 0 || strcmp(name, "system") == 0;

    *choice = (struct library_choice){.option = key,
                                      .name = is_word ? xstrdup(name) : beside_suite(source, name)};
    return !source->context->run ||
           library_choice_settle(choice, source->context->run->shared.node_program, &error) ||
           yaml_fail(source->file, value_of(source, key), "%s", error.text);
}

static bool find_program(const struct case_source *source, const char *key, const char *name,
                         struct suite_case *result)
{
    char *beside = beside_suite(source, name);
    struct error error;

    result->program = installation_find_program(strchr(name, '/') ? beside : name, &error);
    if (!result->program && !strchr(name, '/') && path_exists(beside))
        result->program = installation_find_program(beside, &error);
    free(beside);
    return result->program || yaml_fail(source->file, value_of(source, key), "%s", error.text);
}

static bool find_named_program(const struct case_source *source, const char *key,
                               struct suite_case *result)
{
    const char *name = yaml_text(source->file, case_holder(source, key), key);

    return name && find_program(source, key, name, result);
}

static void add_check(struct suite_case *result, const struct check_list *list, size_t index)
{
    struct words ids = words_split(list->requirements.items[index], ' ');

    words_add(&result->arguments, list->names.items[index]);
    words_add(&result->checks, list->names.items[index]);
    result->needs |= list->needs[index];
    result->own_server_checks += (list->needs[index] & NEEDS_OWN_SERVER) != 0;
    result->slots |= list->slots[index];
    for (size_t i = 0; i < ids.count; i++)
        add_requirement(&result->requirements, ids.items[i]);
    words_free(&ids);
}

static bool select_checks(const struct case_source *source, const char *key,
                          const struct words *patterns, struct suite_case *result)
{
    struct error error;
    const struct check_list *list =
        check_lists_get(&source->context->check_lists, result->program, &error);

    if (!list)
        return yaml_fail(source->file, source->entry, "%s", error.text);
    for (size_t p = 0; p < patterns->count; p++) {
        const size_t before = result->arguments.count;

        for (size_t i = 0; i < list->names.count; i++) {
            if (fnmatch(patterns->items[p], list->names.items[i], 0) == 0)
                add_check(result, list, i);
        }
        if (result->arguments.count == before)
            return yaml_fail(source->file, yaml_item(source->file, value_of(source, key), p),
                             "the %s client has no check '%s'", base_name(result->program),
                             patterns->items[p]) ||
                   error_suggest_word(source->file->error, patterns->items[p], &list->names);
    }
    return true;
}

/* `check: fence/subset`, or `check: subset` beside a `client`. It also gives the case a name. */
static bool read_single_check(const struct case_source *source, struct suite_case *result)
{
    const char *text = yaml_text(source->file, source->entry, "check");

    if (!text)
        return false;

    char *check = (char *)base_name(text);
    bool found = false;

    if (check != text) {
        char *client = must_have(strndup(text, (size_t)(check - text) - 1));

        found = find_program(source, "check", client, result);
        free(client);
    } else if (case_holder(source, "client")) {
        found = find_named_program(source, "client", result);
    } else {
        yaml_fail(source->file, value_of(source, "check"),
                  "write the check as CLIENT/%s, or give a 'client'", text);
    }
    if (!result->name)
        result->name = xstrdup(check);
    return found && select_checks(source, "check", &(struct words){&check, 1}, result);
}

static bool read_client(const struct case_source *source, struct suite_case *result)
{

    struct words patterns = {0};
    bool valid =
        find_named_program(source, "client", result) && read_texts(source, "checks", &patterns);

    if (!patterns.count)
        words_add(&patterns, "*");
    valid = valid && select_checks(source, "checks", &patterns, result);
    words_free(&patterns);
    return valid;
}

static bool read_plain_program(const struct case_source *source, struct suite_case *result)
{

    const yaml_node_t *args = value_of(source, "args");
    const yaml_node_t *item;

    for (size_t i = 0; args && (item = yaml_item(source->file, args, i)); i++) {
        if (!yaml_scalar(item))
            return yaml_fail(source->file, item, "'args' is a list of texts");
        if (!yaml_is_null(item))
            words_add(&result->arguments, yaml_scalar(item));
    }
    return find_named_program(source, "program", result);
}

static bool has(const struct case_source *source, const char *key)
{
    return yaml_find(source->file, source->entry, key) != NULL;
}

/* What the entry itself says outranks the defaults. */
static bool read_what_runs(const struct case_source *source, struct suite_case *result)
{
    const bool names_checks =
        has(source, "check") || has(source, "checks") || has(source, "client");

    words_add(&result->arguments, "--");
    if ((names_checks && (has(source, "program") || has(source, "args"))) ||
        (has(source, "check") && has(source, "checks")))
        return yaml_fail(source->file, source->entry,
                         "a case has one 'check', or a 'client' with 'checks', or a 'program' "
                         "with 'args'");
    if (has(source, "check"))
        return read_single_check(source, result);
    if (!names_checks && case_holder(source, "program"))
        return read_plain_program(source, result);
    if (case_holder(source, "client"))
        return read_client(source, result);
    return yaml_fail(source->file, source->entry,
                     "a case needs a 'check', a 'client' or a 'program'");
}

static bool read_optional_text(const struct case_source *source, const char *key, char **copy)
{
    const char *text = has(source, key) ? yaml_text(source->file, source->entry, key) : NULL;

    *copy = text ? xstrdup(text) : NULL;
    return text || !has(source, key);
}

bool case_read(const struct case_source *source, struct suite_case *result)
{

    struct words *arguments = &result->arguments;
    const yaml_node_t *scored = case_holder(source, "scored");
    const yaml_node_t *servers = case_holder(source, "servers");

    result->is_scored = true;
    return read_optional_text(source, "name", &result->name) &&
           read_optional_text(source, "about", &result->about) &&
           read_placement(source, arguments) &&
           read_option(source, "job-ranks", "--job-ranks", arguments) &&
           read_option(source, "job-nodes", "--job-nodes", arguments) &&
           read_host(source, arguments) && read_client_library(source, &result->client_library) &&
           read_repeated(source, "may-die", "--may-die", arguments) &&
           read_option(source, "reps", "-reps", arguments) &&
           read_option(source, "timeout", "--timeout", arguments) &&
           read_option(source, "after-hang", "--after-hang", arguments) &&
           read_repeated(source, "rules", "--rule", arguments) &&
           read_other_options(source, arguments) && read_what_runs(source, result) &&
           read_requirements(source, &result->requirements) &&
           read_env(source->file, source->defaults, &result->env) &&
           read_env(source->file, source->entry, &result->env) &&
           (!scored || yaml_flag(source->file, scored, "scored", &result->is_scored)) &&
           (!servers || versions_read(source->file, servers, "servers", &result->servers)) &&
           case_read_expectations(source, result) &&
           (result->name || yaml_fail(source->file, source->entry, "'name' is missing"));
}
