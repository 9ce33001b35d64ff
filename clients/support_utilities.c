/* The small functions on names, argv arrays, flags, lists and buffers. Most of them replace
 * macros of the Standard from 5.0 on. */
#include "lib/newer.h"
#include "support.h"

#define STATUS_OF(c, name, ...) NEWER(c, name, pmix_status_t, __VA_ARGS__)

static const char *repeated(struct client *c, char letter, size_t count)
{
    return memset(client_keep(c, count + 1), letter, count);
}

static void keys(struct client *c)
{
    void (*const load)(char *, const char *) = NEWER(c, PMIx_Load_key, void, char *, const char *);
    bool (*const same)(const char *, const char *) =
        NEWER(c, PMIx_Check_key, bool, const char *, const char *);
    bool (*const is_reserved)(const char *) = NEWER(c, PMIx_Check_reserved_key, bool, const char *);
    char *key = client_keep(c, sizeof(pmix_key_t));

    load(key, repeated(c, 'k', PMIX_MAX_KEYLEN + 9));
    EXPECT_STRING(c, "a key that was too long", key, repeated(c, 'k', PMIX_MAX_KEYLEN));
    load(key, "key");
    EXPECT_TRUE(c, "a key matches only itself",
                same(key, "key") && !same(key, "ke") && !same(key, "keys"));
    EXPECT_TRUE(c, "only keys that start with pmix are reserved",
                is_reserved(PMIX_RANK) && !is_reserved("pmi") && !is_reserved("a.pmix"));
}

static void process_names(struct client *c)
{
    void (*const load)(pmix_proc_t *, const char *, pmix_rank_t) =
        NEWER(c, PMIx_Load_procid, void, pmix_proc_t *, const char *, pmix_rank_t);
    bool (*const same)(const pmix_proc_t *, const pmix_proc_t *) =
        NEWER(c, PMIx_Check_procid, bool, const pmix_proc_t *, const pmix_proc_t *);
    bool (*const is_invalid)(const pmix_proc_t *) =
        NEWER(c, PMIx_Procid_invalid, bool, const pmix_proc_t *);
    const pmix_proc_t procs[] = {proc_of("job", 1),  proc_of("job", 2),
                                 proc_of("job2", 1), proc_of("job", PMIX_RANK_WILDCARD),
                                 proc_of("", 0),     proc_of("job", PMIX_RANK_INVALID)};
    pmix_proc_t proc;

    load(&proc, repeated(c, 'n', PMIX_MAX_NSLEN + 9), 1);
    EXPECT_STRING(c, "a namespace that was too long", proc.nspace,
                  repeated(c, 'n', PMIX_MAX_NSLEN));
    NEWER(c, PMIx_Xfer_procid, void, pmix_proc_t *, const pmix_proc_t *)(&proc, &procs[2]);
    EXPECT_VALUE(c, "the name transferred", reading_of_value(c, &PROC_VALUE(&proc)),
                 PROC_VALUE(&procs[2]));
    NEWER(c, PMIx_Proc_load, void, pmix_proc_t *, const char *, pmix_rank_t)(&proc, "job", 1);
    EXPECT_TRUE(c, "a name matches itself and its wildcard",
                same(&proc, &procs[0]) && same(&proc, &procs[3]) && same(&procs[3], &proc));
    EXPECT_TRUE(c, "a name matches no other rank or job",
                !same(&proc, &procs[1]) && !same(&proc, &procs[2]));
    EXPECT_TRUE(c, "only an empty namespace or an invalid rank is invalid",
                !is_invalid(&proc) && is_invalid(&procs[4]) && is_invalid(&procs[5]));
}

static void namespaces(struct client *c)
{
    bool (*const same)(const char *, const char *) =
        NEWER(c, PMIx_Check_nspace, bool, const char *, const char *);
    bool (*const same_rank)(pmix_rank_t, pmix_rank_t) =
        NEWER(c, PMIx_Check_rank, bool, pmix_rank_t, pmix_rank_t);
    bool (*const is_invalid)(const char *) = NEWER(c, PMIx_Nspace_invalid, bool, const char *);
    pmix_nspace_t nspace;

    NEWER(c, PMIx_Load_nspace, void, char *, const char *)(nspace, "job");
    EXPECT_TRUE(c, "a namespace matches only itself", same(nspace, "job") && !same(nspace, "job2"));
    EXPECT_TRUE(c, "only an empty namespace is invalid",
                is_invalid(NULL) && is_invalid("") && !is_invalid(nspace));
    EXPECT_TRUE(c, "a rank matches itself and the wildcard",
                same_rank(1, 1) && same_rank(1, PMIX_RANK_WILDCARD) && !same_rank(1, 2));
}

static void valid_ranks(struct client *c)
{
    bool (*const is_valid)(pmix_rank_t) = NEWER(c, PMIx_Rank_valid, bool, pmix_rank_t);

    EXPECT_TRUE(c, "ordinary ranks are valid", is_valid(0) && is_valid(PMIX_RANK_VALID - 1));
    EXPECT_TRUE(c, "special ranks are not",
                !is_valid(PMIX_RANK_WILDCARD) && !is_valid(PMIX_RANK_UNDEF));
}

static void multicluster(struct client *c)
{
    pmix_nspace_t whole = "";
    pmix_nspace_t cluster = "";
    pmix_nspace_t job = "";

    NEWER(c, PMIx_Multicluster_nspace_construct, void, char *, char *, char *)
    (whole, (pmix_nspace_t){"cluster"}, (pmix_nspace_t){"job"});
    NEWER(c, PMIx_Multicluster_nspace_parse, void, char *, char *, char *)(whole, cluster, job);
    EXPECT_STRING(c, "the cluster", cluster, "cluster");
    EXPECT_STRING(c, "the namespace", job, "job");
}

/* Frees the array. */
static void expect_argv(struct client *c, const char *what, char **argv, const char *expected)
{
    struct text text = {0};
    int count = 0;

    for (; argv && argv[count]; count++)
        text_printf(&text, "<%s>", argv[count]);
    EXPECT_NUMBER(c, "PMIx_Argv_count", NEWER(c, PMIx_Argv_count, int, char **)(argv), count);
    NEWER(c, PMIx_Argv_free, void, char **)(argv);
    EXPECT_STRING(c, what, text.length ? client_adopt(c, text_take(&text)) : "", expected);
}

static void argv_grows(struct client *c)
{
    char **argv = NULL;

    SETUP(c, STATUS_OF(c, PMIx_Argv_prepend_nosize, char ***, const char *)(&argv, "b"));
    SETUP(c, STATUS_OF(c, PMIx_Argv_append_nosize, char ***, const char *)(&argv, ""));
    SETUP(c, STATUS_OF(c, PMIx_Argv_prepend_nosize, char ***, const char *)(&argv, "a"));
    for (const char *const *word = (const char *const[]){"b", "bb", "bb", NULL}; *word; word++)
        SETUP(c,
              STATUS_OF(c, PMIx_Argv_append_unique_nosize, char ***, const char *)(&argv, *word));
    EXPECT_STRING(c, "the words joined",
                  client_adopt(c, NEWER(c, PMIx_Argv_join, char *, char **, int)(argv, ',')),
                  "a,b,,bb");
    expect_argv(c, "the copy", NEWER(c, PMIx_Argv_copy, char **, char **)(argv), "<a><b><><bb>");
    expect_argv(c, "the array", argv, "<a><b><><bb>");
}

static void argv_splits(struct client *c)
{
    char **(*const split)(const char *, int) =
        NEWER(c, PMIx_Argv_split, char **, const char *, int);

    expect_argv(c, "splitting an empty string", split("", ','), "");
    expect_argv(c, "splitting without empty words", split(",a,,b,", ','), "<a><b>");
    expect_argv(c, "splitting with empty words",
                NEWER(c, PMIx_Argv_split_with_empty, char **, const char *, int)(",a,,b", ','),
                "<><a><><b>");
    for (size_t length = 120; length < 520; length++) {
        const char *word = repeated(c, 'w', length);

        expect_argv(c, "splitting long words", split(client_text(c, "%s,%s", word, word), ','),
                    client_text(c, "<%s><%s>", word, word));
    }
}

static void sets_variables(struct client *c)
{
    pmix_status_t (*const set)(const char *, const char *, bool, char ***) =
        STATUS_OF(c, PMIx_Setenv, const char *, const char *, bool, char ***);
    char **env = NULL;

    EXPECT_STATUS(c, set("AB", "1", false, &env), PMIX_SUCCESS);
    EXPECT_STATUS(c, set("A", "2", false, &env), PMIX_SUCCESS);
    EXPECT_STATUS(c, set("A", "x=y", true, &env), PMIX_SUCCESS);
    set("AB", "3", false, &env);
    expect_argv(c, "the environment", env, "<AB=1><A=x=y>");
}

static void info_flags(struct client *c)
{
    static const char *const pairs[][2] = {{"required", "is_required"},
                                           {"processed", "was_processed"},
                                           {"set_end", "is_end"},
                                           {"qualifier", "is_qualifier"},
                                           {"persistent", "is_persistent"}};
    pmix_info_t info = {0};

    for (size_t marked = 0; marked < COUNT_OF(pairs); marked++) {
        ((void (*)(pmix_info_t *))newer_function(
            c, client_text(c, "PMIx_Info_%s", pairs[marked][0])))(&info);
        for (size_t i = 0; i < COUNT_OF(pairs); i++) {
            const char *test = client_text(c, "PMIx_Info_%s", pairs[i][1]);

            EXPECT_NUMBER(c, client_text(c, "%s after PMIx_Info_%s", test, pairs[marked][0]),
                          ((bool (*)(const pmix_info_t *))newer_function(c, test))(&info),
                          i <= marked);
        }
    }
    NEWER(c, PMIx_Info_optional, void, pmix_info_t *)(&info);
    EXPECT_TRUE(c, "the info is optional again",
                NEWER(c, PMIx_Info_is_optional, bool, const pmix_info_t *)(&info));
}

static void truth(struct client *c)
{
    const struct {
        pmix_value_t value;
        pmix_boolean_t expected;
    } rows[] = {{{.type = PMIX_UNDEF}, PMIX_BOOL_TRUE},   {BOOL_VALUE(true), PMIX_BOOL_TRUE},
                {BOOL_VALUE(false), PMIX_BOOL_FALSE},     {STRING_VALUE("true"), PMIX_BOOL_TRUE},
                {STRING_VALUE("false"), PMIX_BOOL_FALSE}, {STRING_VALUE("t"), PMIX_BOOL_TRUE},
                {STRING_VALUE("f"), PMIX_BOOL_FALSE},     {STRING_VALUE("maybe"), PMIX_NON_BOOL}};

    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *what =
            client_text(c, "the truth of %s", reading_of_value(c, &rows[i].value).text);

        EXPECT_NUMBER(
            c, what,
            NEWER(c, PMIx_Value_true, pmix_boolean_t, const pmix_value_t *)(&rows[i].value),
            rows[i].expected);
        EXPECT_NUMBER(c, what,
                      NEWER(c, PMIx_Info_true, pmix_boolean_t,
                            const pmix_info_t *)(&(pmix_info_t){.value = rows[i].value}),
                      rows[i].expected);
    }
}

/* Releases the list, whose values are strings. */
static void expect_entries(struct client *c, void *list, const char *expected)
{
    pmix_data_array_t array = {0};
    struct text text = {0};

    EXPECT_STATUS(c, PMIx_Info_list_convert(list, &array), PMIX_SUCCESS);
    PMIx_Info_list_release(list);
    for (const pmix_info_t *info = array.array; info < (pmix_info_t *)array.array + array.size;
         info++)
        text_printf(&text, "<%s=%s>", info->key, info->value.data.string);
    PMIx_Data_array_destruct(&array);
    EXPECT_STRING(c, "the list", client_adopt(c, text_take(&text)), expected);
}

static void list_keeps_order(struct client *c)
{
    void *list = PMIx_Info_list_start();
    char text[] = "1";

    SETUP(c, PMIx_Info_list_add(list, "b", text, PMIX_STRING));
    text[0] = '2';
    SETUP(c, PMIx_Info_list_xfer(list, directive(c, NULL, "a", STRING_VALUE(text))->items));
    text[0] = '3';
    SETUP(c, PMIx_Info_list_add(list, "b", text, PMIX_STRING));
    expect_entries(c, list, "<b=1><a=2><b=3>");
}

static void list_inserts(struct client *c)
{
    void *list = PMIx_Info_list_start();

    SETUP(c, PMIx_Info_list_insert(list, directive(c, NULL, "a", STRING_VALUE("1"))->items));
    expect_entries(c, list, "<a=1>");
}

static void list_is_walked(struct client *c)
{
    pmix_info_t *(*const next_of)(void *, void *, void **) =
        NEWER(c, PMIx_Info_list_get_info, pmix_info_t *, void *, void *, void **);
    void *list = PMIx_Info_list_start();
    void *next = NULL;

    SETUP(c, PMIx_Info_list_add(list, "b", "2", PMIX_STRING));
    SETUP(c, STATUS_OF(c, PMIx_Info_list_prepend, void *, const char *, const void *,
                       pmix_data_type_t)(list, "a", "1", PMIX_STRING));
    EXPECT_STRING(c, "the first key", next_of(list, NULL, &next)->key, "a");
    EXPECT_STRING(c, "the second key", next_of(list, next, &next)->key, "b");
    EXPECT_TRUE(c, "the list ends there", !next);
    expect_entries(c, list, "<a=1><b=2>");
}

static void list_stays_unique(struct client *c)
{
    pmix_status_t (*const add)(void *, const char *, const void *, pmix_data_type_t, bool) =
        STATUS_OF(c, PMIx_Info_list_add_unique, void *, const char *, const void *,
                  pmix_data_type_t, bool);
    void *list = PMIx_Info_list_start();

    SETUP(c, STATUS_OF(c, PMIx_Info_list_add_value, void *, const char *,
                       const pmix_value_t *)(list, "a", &STRING_VALUE("0")));
    for (int round = 1; round <= 3; round++) {
        const char *text = client_text(c, "%d", round);
        const bool overwrites = round == 2;

        add(list, "b", text, PMIX_STRING, overwrites);
        STATUS_OF(c, PMIx_Info_list_add_value_unique, void *, const char *, const pmix_value_t *,
                  bool)
        (list, "c", &STRING_VALUE(text), overwrites);
        STATUS_OF(c, PMIx_Info_list_xfer_unique, void *, const pmix_info_t *, bool)
        (list, directive(c, NULL, "d", STRING_VALUE(text))->items, overwrites);
    }
    EXPECT_NUMBER(c, "the list's size",
                  (int64_t)NEWER(c, PMIx_Info_list_get_size, size_t, void *)(list), 4);
    expect_entries(c, list, "<a=0><b=2><c=2><d=2>");
}

static void expect_item(struct client *c, const char *what, pmix_data_type_t type, void *item,
                        void *expected)
{
    pmix_data_array_t arrays[] = {{type, 1, item}, {type, 1, expected}};

    EXPECT_VALUE(c, what, reading_of_value(c, &VALUE(PMIX_DATA_ARRAY, darray, &arrays[0])),
                 VALUE(PMIX_DATA_ARRAY, darray, &arrays[1]));
}

static void loads_envar(struct client *c)
{
    pmix_envar_t envar = {0};

    NEWER(c, PMIx_Envar_load, void, pmix_envar_t *, char *, char *, char)(&envar, "A", "1", ':');
    expect_item(c, "the variable", PMIX_ENVAR, &envar, &(pmix_envar_t){"A", "1", ':'});
    NEWER(c, PMIx_Envar_destruct, void, pmix_envar_t *)(&envar);
}

static void loads_regattr(struct client *c)
{
    pmix_regattr_t expected = {"NAME", "key", PMIX_BOOL, (char *[]){"text", NULL}};
    pmix_regattr_t items[2] = {0};

    NEWER(c, PMIx_Regattr_load, void, pmix_regattr_t *, const char *, const char *,
          pmix_data_type_t, const char *)
    (items, "NAME", "key", PMIX_BOOL, "text");
    NEWER(c, PMIx_Regattr_xfer, void, pmix_regattr_t *, const pmix_regattr_t *)(&items[1], items);
    for (size_t i = 0; i < COUNT_OF(items); i++) {
        expect_item(c, i ? "the copy" : "the attribute", PMIX_REGATTR, &items[i], &expected);
        NEWER(c, PMIx_Regattr_destruct, void, pmix_regattr_t *)(&items[i]);
    }
}

static void loads_pdata(struct client *c)
{
    pmix_pdata_t expected = {proc_of("job", 1), "key", STRING_VALUE("text")};
    pmix_pdata_t items[2] = {0};

    NEWER(c, PMIx_Pdata_load, void, pmix_pdata_t *, const pmix_proc_t *, const char *, const void *,
          pmix_data_type_t)
    (items, &expected.proc, "key", "text", PMIX_STRING);
    NEWER(c, PMIx_Pdata_xfer, void, pmix_pdata_t *, pmix_pdata_t *)(&items[1], items);
    for (size_t i = 0; i < COUNT_OF(items); i++) {
        expect_item(c, i ? "the copy" : "the data", PMIX_PDATA, &items[i], &expected);
        PMIx_Value_destruct(&items[i].value);
    }
}

static void loads_bytes(struct client *c)
{
    pmix_byte_object_t object;
    pmix_fabric_t fabric;

    NEWER(c, PMIx_Byte_object_load, void, pmix_byte_object_t *, char *, size_t)(&object, "ab", 2);
    expect_item(c, "the bytes", PMIX_BYTE_OBJECT, &object, &(pmix_byte_object_t){"ab", 2});
    NEWER(c, PMIx_Fabric_construct, void, pmix_fabric_t *)(memset(&fabric, 1, sizeof(fabric)));
    EXPECT_TRUE(c, "a new fabric is empty", !fabric.name && !fabric.info && !fabric.ninfo);
}

static void constructs_array(struct client *c)
{
    pmix_data_array_t array;

    NEWER(c, PMIx_Data_array_init, void, pmix_data_array_t *, pmix_data_type_t)
    (memset(&array, 1, sizeof(array)), PMIX_INT);
    EXPECT_TRUE(c, "an initialized array is empty",
                array.type == PMIX_INT && !array.size && !array.array);
    NEWER(c, PMIx_Data_array_construct, void, pmix_data_array_t *, size_t, pmix_data_type_t)
    (&array, 1, PMIX_STRING);
    expect_item(c, "a new array", array.type, array.array, &(char *){NULL});
    PMIx_Data_array_destruct(&array);
}

static void nested_arrays(struct client *c)
{
    pmix_app_t *app = NEWER(c, PMIx_App_create, pmix_app_t *, size_t)(1);
    pmix_query_t *query = NEWER(c, PMIx_Query_create, pmix_query_t *, size_t)(1);

    NEWER(c, PMIx_App_info_create, void, pmix_app_t *, size_t)(app, 2);
    NEWER(c, PMIx_Query_qualifiers_create, void, pmix_query_t *, size_t)(query, 2);
    EXPECT_TRUE(c, "both have two entries", app->ninfo == 2 && query->nqual == 2);

    SETUP(c, PMIx_Info_load(app->info, "key", "text", PMIX_STRING));
    SETUP(c, PMIx_Info_load(query->qualifiers, "key", "text", PMIX_STRING));
    NEWER(c, PMIx_App_release, void, pmix_app_t *)(app);
    NEWER(c, PMIx_Query_release, void, pmix_query_t *)(query);
}

static void buffers(struct client *c)
{
    pmix_data_buffer_t *first = NEWER(c, PMIx_Data_buffer_create, pmix_data_buffer_t *, void)();
    pmix_data_buffer_t second;
    uint32_t number = 7;
    int32_t count = 1;
    char *bytes = NULL;
    size_t size = 0;

    SETUP(c, PMIx_Data_pack(NULL, first, &number, 1, PMIX_UINT32));
    NEWER(c, PMIx_Data_buffer_unload, void, pmix_data_buffer_t *, char **, size_t *)
    (first, &bytes, &size);
    NEWER(c, PMIx_Data_buffer_release, void, pmix_data_buffer_t *)(first);
    NEWER(c, PMIx_Data_buffer_construct, void, pmix_data_buffer_t *)(&second);
    NEWER(c, PMIx_Data_buffer_load, void, pmix_data_buffer_t *, char *, size_t)
    (&second, bytes, size);
    number = 0;
    EXPECT_STATUS(c, PMIx_Data_unpack(NULL, &second, &number, &count, PMIX_UINT32), PMIX_SUCCESS);
    EXPECT_NUMBER(c, "the number", number, 7);
    NEWER(c, PMIx_Data_buffer_destruct, void, pmix_data_buffer_t *)(&second);
}

#define UTILITY(name_, function)                                     \
    {                                                                \
        .name = "utility-" name_, .req = "SUP-13", .run = (function) \
    }

void add_utility_checks(void)
{
    static const struct client_check checks[] = {
        UTILITY("keys", keys),
        UTILITY("process-names", process_names),
        UTILITY("valid-ranks", valid_ranks),
        UTILITY("multicluster", multicluster),
        UTILITY("argv-grows", argv_grows),
        UTILITY("argv-splits", argv_splits),
        UTILITY("setenv", sets_variables),
        UTILITY("info-flags", info_flags),
        UTILITY("truth", truth),
        {.name = "utility-list-order", .req = "SUP-04", .run = list_keeps_order},
        UTILITY("list-insert", list_inserts),
        UTILITY("list-walk", list_is_walked),
        UTILITY("list-unique", list_stays_unique),
        UTILITY("load-envar", loads_envar),
        UTILITY("load-regattr", loads_regattr),
        UTILITY("load-pdata", loads_pdata),
        UTILITY("nested-arrays", nested_arrays),
        UTILITY("buffers", buffers),
        UTILITY("namespaces", namespaces),
        UTILITY("load-bytes", loads_bytes),
        UTILITY("data-array", constructs_array),
    };

    add_checks(checks, COUNT_OF(checks));
}
