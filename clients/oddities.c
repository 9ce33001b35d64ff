#include "oddities.h"

#include <limits.h>

enum { MANY = 300, LARGE = 100000, HOUR = 3600 };

#define UNKNOWN "harness.unknown"

/* A publish takes any entry without the reserved prefix for data. */
static const char *unknown_key(const struct arguments *a)
{
    return strcmp(a->api->name, "publish") == 0 ? "pmix." UNKNOWN : UNKNOWN;
}

static char *padded(struct client *c, const char *start, size_t length)
{
    char *text = client_keep(c, length + 1);

    memset(text, 'x', length);
    memcpy(text, start, strnlen(start, length));
    return text;
}

/* Directives */

/* Given a count of zero, the library may look for the end mark. */
static pmix_info_t *empty_info(struct client *c)
{
    pmix_info_t *info = client_keep(c, sizeof(*info));

    info->flags = PMIX_INFO_ARRAY_END;
    return info;
}

static void no_directives(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    a->info = empty_info(a->c);
}

static void one_directive(struct arguments *a, const struct oddity *oddity)
{
    arguments_add(a, oddity->key ? oddity->key : unknown_key(a), oddity->value);
}

static void directive_twice(struct arguments *a, const struct oddity *oddity)
{
    one_directive(a, oddity);
    one_directive(a, oddity);
}

/* Only one rank of a node gives it. A second one's can wreck the server without a sign until it
 * finalizes; the `timed` checks of the combined client are for that. */
static void time_limit(struct arguments *a, const struct oddity *oddity)
{
    if (a->c->rank == a->c->placement.first[a->c->node])
        arguments_add(a, PMIX_TIMEOUT, oddity->value);
}

static void time_limit_twice(struct arguments *a, const struct oddity *oddity)
{
    time_limit(a, oddity);
    time_limit(a, oddity);
}

static void marked_last(struct arguments *a, const struct oddity *oddity)
{
    arguments_add(a, unknown_key(a), oddity->value)->flags = PMIX_INFO_ARRAY_END;
}

static void longest_directive(struct arguments *a, const struct oddity *oddity)
{
    arguments_add(a, padded(a->c, unknown_key(a), PMIX_MAX_KEYLEN), oddity->value);
}

static void many_directives(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    for (uint32_t i = 0; i < MANY; i++)
        arguments_add(a, client_text(a->c, "%s.%u", unknown_key(a), i), U32_VALUE(i));
}

static void add_each(struct arguments *a, const char *keys, size_t most, pmix_value_t value)
{
    struct words each = words_split(keys, ' ');

    for (size_t i = 0; i < each.count && i < most; i++)
        arguments_add(a, each.items[i], value);
    words_free(&each);
}

static void first_flag(struct arguments *a, const struct oddity *oddity)
{
    add_each(a, a->api->flags, 1, oddity->value);
}

static void first_flag_twice(struct arguments *a, const struct oddity *oddity)
{
    first_flag(a, oddity);
    first_flag(a, oddity);
}

static void all_flags(struct arguments *a, const struct oddity *oddity)
{
    add_each(a, a->api->flags, SIZE_MAX, oddity->value);
}

static void flags_in_conflict(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    add_each(a, a->api->flags, SIZE_MAX, BOOL_VALUE(true));
}

static void all_strings(struct arguments *a, const struct oddity *oddity)
{
    add_each(a, a->api->strings, SIZE_MAX, oddity->value);
}

static void all_strings_long(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    add_each(a, a->api->strings, SIZE_MAX,
             STRING_VALUE(padded(a->c, "", (size_t)4 * PMIX_MAX_KEYLEN)));
}

/* Names and values */

static void rename_to(struct arguments *a, const char *name)
{
    a->name = a->keys[0] = (char *)name;
}

static void longest_name(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    rename_to(a,
              padded(a->c, a->name, a->api->traits & TAKES_KEY ? PMIX_MAX_KEYLEN : PMIX_MAX_NSLEN));
}

static void longer_name(struct arguments *a, const struct oddity *oddity)
{
    rename_to(a, client_text(a->c, "%s%s", a->name, oddity->key));
}

static void other_value(struct arguments *a, const struct oddity *oddity)
{
    a->value = oddity->value;
}

static void large_value(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    a->value = BYTES_VALUE(padded(a->c, "", LARGE), LARGE);
}

static void other_scope(struct arguments *a, const struct oddity *oddity)
{
    a->scope = oddity->value.data.scope;
}

/* Processes */

static void no_procs(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    a->procs = NULL;
    a->proc_count = 0;
}

static void empty_procs(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    a->proc_count = 0;
}

static void no_peer(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    a->peer = NULL;
}

/* `key` has a letter for each entry: `w` is the wildcard, `s` the caller and `a` all ranks; `r` is
 * all ranks in reverse. */
static void listed_procs(struct arguments *a, const struct oddity *oddity)
{
    const struct client *c = a->c;

    a->procs = client_keep(a->c, strlen(oddity->key) * c->size * sizeof(*a->procs));
    a->proc_count = 0;
    for (const char *letter = oddity->key; *letter; letter++) {
        if (*letter == 'w' || *letter == 's')
            a->procs[a->proc_count++] =
                client_proc(c, *letter == 'w' ? PMIX_RANK_WILDCARD : c->rank);
        for (pmix_rank_t i = 0; strchr("ar", *letter) && i < c->size; i++)
            a->procs[a->proc_count++] = client_proc(c, *letter == 'a' ? i : c->size - 1 - i);
    }
    if (strcmp(oddity->key, "s") == 0)
        rename_to(a, client_text(a->c, "%s.%u", a->name, c->rank));
}

static void many_procs(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    a->procs = client_keep(a->c, MANY * sizeof(*a->procs));
    for (a->proc_count = 0; a->proc_count < MANY; a->proc_count++)
        a->procs[a->proc_count] = client_proc(a->c, (pmix_rank_t)(a->proc_count % a->c->size));
}

/* Lists of keys and of codes */

static void no_keys(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    a->keys = NULL;
}

static void empty_keys(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    a->keys[0] = NULL;
}

static char **list_of(struct client *c, const char *start, size_t count, bool is_numbered)
{
    char **list = client_keep(c, (count + 1) * sizeof(char *));

    for (size_t i = 0; i < count; i++)
        list[i] = (char *)(is_numbered ? client_text(c, "%s%zu", start, count - i) : start);
    return list;
}

static void key_twice(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    a->keys = list_of(a->c, a->name, 2, false);
    a->query.keys = list_of(a->c, PMIX_QUERY_NAMESPACES, 2, false);
}

static void many_keys(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    a->keys = list_of(a->c, a->name, MANY, true);
    a->query.keys = list_of(a->c, PMIX_QUERY_NAMESPACES, MANY / 10, false);
}

static void no_codes(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    a->codes = NULL;
    a->code_count = 0;
}

static void empty_codes(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    a->code_count = 0;
}

static void set_codes(struct arguments *a, size_t count, int step)
{
    const pmix_status_t first = a->codes[0];

    a->codes = client_keep(a->c, count * sizeof(*a->codes));
    for (a->code_count = 0; a->code_count < count; a->code_count++)
        a->codes[a->code_count] = first + step * (int)(count - a->code_count);
}

static void code_twice(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    set_codes(a, 2, 0);
}

static void many_codes(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    set_codes(a, MANY, 1);
}

static void other_code(struct arguments *a, const struct oddity *oddity)
{
    a->codes[0] = oddity->value.data.status;
}

/* Applications */

static void no_argv(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    a->app.argv = NULL;
}

static void no_command(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    a->app.cmd = NULL;
}

static void empty_lists(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    a->app.env = list_of(a->c, "", 0, false);
    a->app.info = empty_info(a->c);
}

static void long_lists(struct arguments *a, const struct oddity *oddity)
{
    many_directives(a, oddity);
    a->app.info = a->info;
    a->app.ninfo = a->info_count;
    a->app.env = list_of(a->c, "HARNESS_ODD=", MANY, true);
    a->app.argv = list_of(a->c, "", MANY, false);
    a->app.argv[0] = a->app.cmd;
}

/* Arguments that are missing */

static void omit(struct arguments *a, const struct oddity *oddity)
{
    a->omission = oddity->omission;
}

static void no_name(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    a->name = NULL;
}

static void counted_null_procs(struct arguments *a, const struct oddity *oddity)
{
    (void)oddity;
    a->procs = NULL;
}

static void no_program(struct arguments *a, const struct oddity *oddity)
{
    no_command(a, oddity);
    a->app.argv = list_of(a->c, "", 0, false);
}

struct oddity oddity_of_directive(const char *name, const char *key, pmix_value_t value)
{
    return (struct oddity){.name = name,
                           .expectation = IS_INCORRECT,
                           .alter = one_directive,
                           .key = key,
                           .value = value};
}

bool oddity_fits(const struct oddity *oddity, struct call_form form)
{
    const struct api_call *api = form.api;
    void (*const alter)(struct arguments *, const struct oddity *) = oddity->alter;
    const char *named = oddity->calls ? strstr(oddity->calls, api->name) : NULL;

    if (api->traits & UNSERVED_ONLY || (oddity->in_one_form && !call_form_is_first(form)) ||
        (oddity->omission == OMITS_CALLBACK && form.blocks))
        return false;
    if (alter == first_flag || alter == first_flag_twice || alter == all_flags)
        return api->flags != NULL;
    if (alter == all_strings || alter == all_strings_long)
        return api->strings != NULL;
    for (; named; named = strstr(named + 1, api->name)) {
        if ((named == oddity->calls || named[-1] == ' ') && strchr(" ", named[strlen(api->name)]))
            return true;
    }
    return api->traits & oddity->traits;
}

static pmix_data_array_t empty_array = {.type = PMIX_UINT32};
static pmix_info_t inner[] = {{.key = UNKNOWN, .value = {PMIX_STRING, .data.string = "inner"}}};
static pmix_data_array_t inner_array = {PMIX_INFO, COUNT_OF(inner), inner};
static pmix_info_t outer[] = {
    {.key = UNKNOWN, .value = {PMIX_DATA_ARRAY, .data.darray = &inner_array}}};
static pmix_data_array_t nested_array = {PMIX_INFO, COUNT_OF(outer), outer};

static pmix_info_t mistyped_ids[] = {
    {.key = "pmix.disk.id", .value = {PMIX_UINT64, .data.uint64 = 1}},
    {.key = "pmix.net.id", .value = {PMIX_UINT64, .data.uint64 = 1}}};
static pmix_data_array_t mistyped_id_array = {PMIX_INFO, COUNT_OF(mistyped_ids), mistyped_ids};

#define WITH(kind, member, ...) .value = {.type = (kind), .data.member = __VA_ARGS__}
#define DIRECTIVE(name, alter, ...)                           \
    {                                                         \
        (name), WORKS, TAKES_INFO, NULL, (alter), __VA_ARGS__ \
    }
#define ROW(name_, expectation_, traits_, calls_, ...)                                          \
    {                                                                                           \
        .name = (name_), .expectation = (expectation_), .traits = (traits_), .calls = (calls_), \
        .alter = __VA_ARGS__                                                                    \
    }

#define LACKING(name, calls, ...) \
    ROW(name, IS_INCORRECT, 0, calls, __VA_ARGS__, .skips_preparation = true, .in_one_form = true)

/* All but disconnect, which needs a connect with the same list. */
#define LIST_TAKERS "fence connect construct job-control tool-pull server-define-set"

const struct oddity oddities[] = {
    ROW("ordinary", WORKS, BOTH_FORMS, NULL, NULL),

    ROW("info-empty", WORKS, TAKES_INFO, NULL, no_directives),
    ROW("info-many", WORKS, TAKES_INFO, NULL, many_directives),
    DIRECTIVE("info-twice", directive_twice, WITH(PMIX_BOOL, flag, true), .in_one_form = true),
    DIRECTIVE("info-marked-last", marked_last, WITH(PMIX_BOOL, flag, true), .in_one_form = true),
    DIRECTIVE("info-longest-key", longest_directive, WITH(PMIX_BOOL, flag, true),
              .in_one_form = true),
    DIRECTIVE("info-undefined", one_directive, WITH(PMIX_UNDEF, flag, false), .in_one_form = true),
    DIRECTIVE("info-null-string", one_directive, WITH(PMIX_STRING, string, NULL),
              .in_one_form = true),
    DIRECTIVE("info-empty-bytes", one_directive, WITH(PMIX_BYTE_OBJECT, bo, {NULL, 0}),
              .in_one_form = true),
    DIRECTIVE("info-empty-array", one_directive, WITH(PMIX_DATA_ARRAY, darray, &empty_array),
              .in_one_form = true),
    DIRECTIVE("info-nested", one_directive, WITH(PMIX_DATA_ARRAY, darray, &nested_array),
              .in_one_form = true),
    DIRECTIVE("timeout-zero", time_limit, WITH(PMIX_INT, integer, 0)),
    DIRECTIVE("timeout-largest", time_limit, WITH(PMIX_INT, integer, INT_MAX), .in_one_form = true),
    DIRECTIVE("timeout-twice", time_limit_twice, WITH(PMIX_INT, integer, HOUR),
              .in_one_form = true),
    ROW("timeout-wide", RETURNS, TAKES_INFO, NULL, time_limit, WITH(PMIX_UINT64, uint64, HOUR)),
    ROW("flag-undefined", WORKS, 0, NULL, first_flag, WITH(PMIX_UNDEF, flag, false)),
    ROW("flag-twice", WORKS, 0, NULL, first_flag_twice, WITH(PMIX_BOOL, flag, true)),
    ROW("flags-false", WORKS, 0, NULL, all_flags, WITH(PMIX_BOOL, flag, false)),
    ROW("static-false", WORKS, 0, "get", one_directive, PMIX_GET_STATIC_VALUES,
        WITH(PMIX_BOOL, flag, false)),
    ROW("pointer-false", WORKS, 0, "get", one_directive, PMIX_GET_POINTER_VALUES,
        WITH(PMIX_BOOL, flag, false)),
    ROW("strings-empty", RETURNS, 0, NULL, all_strings, WITH(PMIX_STRING, string, "")),
    ROW("strings-null", RETURNS, 0, NULL, all_strings, WITH(PMIX_STRING, string, NULL)),
    ROW("strings-garbled", RETURNS, 0, NULL, all_strings, WITH(PMIX_STRING, string, ",:[x")),
    ROW("strings-long", RETURNS, 0, NULL, all_strings_long),

    ROW("info-null-array", IS_INCORRECT, 0, "fence publish notify spawn log server-register-job",
        one_directive, WITH(PMIX_DATA_ARRAY, darray, NULL), .in_one_form = true),
    ROW("value-null-array", IS_INCORRECT, 0, "put store pack", other_value,
        WITH(PMIX_DATA_ARRAY, darray, NULL)),
    ROW("scope-mistyped", IS_INCORRECT, 0, "get", one_directive, PMIX_DATA_SCOPE,
        WITH(PMIX_STRING, string, "global")),
    ROW("node-mistyped", IS_INCORRECT, 0, "get-reserved query", one_directive, PMIX_NODEID,
        WITH(PMIX_STRING, string, "one")),
    ROW("disk-mistyped", IS_INCORRECT, 0, "monitor-kind", one_directive, "pmix.monitor.dkresuse",
        WITH(PMIX_DATA_ARRAY, darray, &mistyped_id_array)),
    ROW("network-mistyped", IS_INCORRECT, 0, "monitor-kind", one_directive,
        "pmix.monitor.netresuse", WITH(PMIX_DATA_ARRAY, darray, &mistyped_id_array)),
    ROW("flags-conflict", IS_INCORRECT, 0, "get-reserved query log tool-pull", flags_in_conflict),
    ROW("first-and-last", IS_INCORRECT, 0, "register", flags_in_conflict, .uses_up_job = true,
        .in_one_form = true),
    LACKING("no-name", "put store server-define-set server-delete-set", no_name),
    LACKING("no-name", "construct destruct", no_name, .tests_recovery = true),
    LACKING("no-value", "put store", omit, .omission = OMITS_VALUE),
    LACKING("no-results",
            "get-reserved construct resolve-peers resolve-nodes query allocate job-control monitor "
            "validate server-collect-job load-topology",
            omit, .omission = OMITS_RESULTS),
    LACKING("no-procs",
            "fence connect disconnect construct tool-pull server-define-set server-collect-job",
            counted_null_procs),
    LACKING("no-keys", "query", no_keys),
    LACKING("no-apps", "spawn", omit, .omission = OMITS_APPS),
    LACKING("no-program", "spawn", no_program),
    ROW("no-callback", IS_INCORRECT, 0,
        "get-reserved publish lookup unpublish query log allocate job-control monitor credential "
        "validate",
        omit, .omission = OMITS_CALLBACK),

    ROW("name-longest", WORKS, TAKES_KEY | TAKES_NAME, NULL, longest_name),
    ROW("name-punctuated", WORKS, TAKES_KEY | TAKES_NAME, NULL, longer_name,
        " %s%n=@:;*\"'\\\xc3\xa9"),
    ROW("name-unknown", IS_REFUSED, 0, "lookup destruct disconnect validate", NULL,
        .skips_preparation = true, .tests_recovery = true),
    ROW("name-unregistered", RETURNS, 0,
        "unpublish fabric-update fabric-deregister server-deregister-job server-deregister-client "
        "server-register-client server-setup-fork server-deregister-resource server-delete-set",
        NULL, .skips_preparation = true),

    ROW("value-empty-string", WORKS, TAKES_VALUE, "log", other_value,
        WITH(PMIX_STRING, string, "")),
    ROW("value-null-string", RETURNS, TAKES_VALUE, "log", other_value,
        WITH(PMIX_STRING, string, NULL)),
    ROW("value-empty-bytes", WORKS, TAKES_VALUE, "server-deliver", other_value,
        WITH(PMIX_BYTE_OBJECT, bo, {NULL, 0})),
    ROW("value-empty-array", RETURNS, TAKES_VALUE, NULL, other_value,
        WITH(PMIX_DATA_ARRAY, darray, &empty_array)),
    ROW("value-nested", WORKS, TAKES_VALUE, NULL, other_value,
        WITH(PMIX_DATA_ARRAY, darray, &nested_array)),
    ROW("value-large", WORKS, TAKES_VALUE, NULL, large_value),
    ROW("scope-unknown", IS_REFUSED, 0, "put", other_scope, WITH(PMIX_SCOPE, scope, 200)),

    ROW("proc-null", RETURNS, 0, "get notify", no_peer),
    ROW("procs-null", WORKS, 0, "fence job-control", no_procs),
    /* A construct with no list is that of an added member, which waits for its leaders. */
    ROW("procs-empty", RETURNS, 0,
        "fence connect disconnect job-control tool-pull server-define-set", empty_procs),
    ROW("procs-self", WORKS, TAKES_PROCS, NULL, listed_procs, "s"),
    ROW("procs-wildcard", WORKS, TAKES_PROCS, NULL, listed_procs, "w"),
    ROW("procs-reversed", WORKS, TAKES_PROCS, NULL, listed_procs, "r"),
    ROW("procs-twice", RETURNS, 0, LIST_TAKERS, listed_procs, "aa", .in_one_form = true),
    ROW("procs-wildcard-twice", RETURNS, 0, LIST_TAKERS, listed_procs, "ww", .in_one_form = true),
    ROW("procs-wildcard-and-ranks", RETURNS, 0, LIST_TAKERS, listed_procs, "aw",
        .in_one_form = true),
    ROW("procs-many", WORKS, 0, "job-control tool-pull server-define-set", many_procs),

    ROW("keys-null", WORKS, 0, "unpublish", no_keys),
    ROW("keys-empty", RETURNS, TAKES_KEYS, NULL, empty_keys),
    ROW("keys-twice", RETURNS, TAKES_KEYS, "query", key_twice),
    ROW("keys-many", WORKS, TAKES_KEYS, "query", many_keys),

    ROW("codes-null", WORKS, TAKES_CODES, NULL, no_codes),
    ROW("codes-empty", WORKS, TAKES_CODES, NULL, empty_codes),
    ROW("codes-twice", WORKS, TAKES_CODES, NULL, code_twice),
    ROW("codes-many", WORKS, TAKES_CODES, NULL, many_codes),
    ROW("code-zero", WORKS, TAKES_CODES, "notify", other_code, WITH(PMIX_STATUS, status, 0)),
    ROW("code-largest", WORKS, TAKES_CODES, "notify", other_code,
        WITH(PMIX_STATUS, status, INT_MAX)),
    ROW("code-smallest", WORKS, TAKES_CODES, "notify", other_code,
        WITH(PMIX_STATUS, status, INT_MIN)),

    ROW("argv-null", RETURNS, TAKES_APP, NULL, no_argv),
    ROW("command-null", RETURNS, TAKES_APP, NULL, no_command),
    ROW("lists-empty", WORKS, TAKES_APP, NULL, empty_lists),
    ROW("lists-long", WORKS, TAKES_APP, NULL, long_lists),
    {0},
};
