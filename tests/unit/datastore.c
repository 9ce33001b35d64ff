#include "host/state/datastore.h"
#include "unit.h"
#include "wire/publish.h"

static const struct party publisher = {.nspace = "a", .user = 10, .group = 20};
static const struct party neighbour = {.nspace = "a", .rank = 1, .user = 10, .group = 20};
static const struct party remote = {.nspace = "a", .rank = 2, .app = 1, .node = 1, .user = 11};
static const struct party stranger = {.nspace = "b", .user = 12, .group = 20};

static struct datastore *store;
static struct attrs directives; /* each call takes and empties them */
static struct text found;       /* by the last lookup, as `key=value@nspace:rank` */

static void open_store(void)
{
    store = datastore_create();
}

static void close_store(void)
{
    datastore_destroy(store);
    text_free(&found);
}

static void with(const char *key, int64_t number)
{
    attrs_add_number(&directives, key, PMIX_INT, number);
}

/* Each letter of `keys` is a key. */
static int32_t publish(struct party party, const char *keys, int64_t value)
{
    struct attrs data = {0};

    for (; *keys; keys++)
        attrs_add_number(&data, (char[]){*keys, '\0'}, PMIX_INT, value);

    const int32_t status = datastore_publish(store, party, &data, &directives);

    attrs_free(&data);
    attrs_free(&directives);
    return status;
}

static struct attrs key_list(const char *keys)
{
    struct attrs list = {0};

    for (; *keys; keys++)
        attrs_add_string(&list, "", (char[]){*keys, '\0'});
    return list;
}

static int32_t lookup(struct party party, const char *keys)
{
    struct attrs list = key_list(keys);
    struct attrs results = {0};
    const int32_t status = datastore_lookup(store, party, &list, &directives, &results);

    text_free(&found);
    for (size_t i = 0; i < results.count; i++) {
        const struct attr *entry = &results.items[i];
        const struct attr *proc = attrs_find(&entry->items, FOUND_PUBLISHER);

        text_printf(&found, "%s%s=%d@%s:%d", i ? " " : "", entry->key,
                    (int)attrs_number(&entry->items, FOUND_VALUE, -1), proc->text,
                    (int)proc->number);
    }
    attrs_free(&results);
    attrs_free(&list);
    attrs_free(&directives);
    return status;
}

static int32_t unpublish(struct party party, const char *keys)
{
    struct attrs list = key_list(keys);
    const int32_t status = datastore_unpublish(store, party, &list, &directives);

    attrs_free(&list);
    attrs_free(&directives);
    return status;
}

/* Whether each of the four parties lies in the publisher's range. */
static const struct {
    pmix_data_range_t range;
    const char *inside;
} reaches[] = {
    {PMIX_RANGE_RM, "nnnn"},        {PMIX_RANGE_PROC_LOCAL, "ynnn"}, {PMIX_RANGE_LOCAL, "yyny"},
    {PMIX_RANGE_NAMESPACE, "yyyn"}, {PMIX_RANGE_SESSION, "yyyy"},    {PMIX_RANGE_GLOBAL, "yyyy"},
    {PMIX_RANGE_UNDEF, "yyyy"},
};

START_TEST(a_range_limits_readers_and_publishers)
{
    const struct party parties[] = {publisher, neighbour, remote, stranger};

    with(PMIX_RANGE, reaches[_i].range);
    ck_assert_int_eq(publish(publisher, "k", 1), PMIX_SUCCESS);
    ck_assert_int_eq(publish(publisher, "w", 1), PMIX_SUCCESS);
    for (size_t i = 0; i < COUNT_OF(parties); i++) {
        const int32_t expected = reaches[_i].inside[i] == 'y' ? PMIX_SUCCESS : PMIX_ERR_NOT_FOUND;

        ck_assert_int_eq(lookup(parties[i], "k"), expected);
        with(PMIX_RANGE, reaches[_i].range);
        ck_assert_int_eq(lookup(parties[i], "w"), expected);
    }
}
END_TEST

START_TEST(a_custom_range_names_its_processes)
{
    with(PMIX_RANGE, PMIX_RANGE_CUSTOM);
    attrs_add_procs(&directives, PMIX_EVENT_CUSTOM_RANGE,
                    (pmix_proc_t[]){{"a", 2}, {"b", PMIX_RANK_WILDCARD}}, 2);
    ck_assert_int_eq(publish(publisher, "k", 1), PMIX_SUCCESS);
    ck_assert_int_eq(lookup(remote, "k"), PMIX_SUCCESS);
    ck_assert_int_eq(lookup(stranger, "k"), PMIX_SUCCESS);
    ck_assert_int_eq(lookup(neighbour, "k"), PMIX_ERR_NOT_FOUND);
}
END_TEST

START_TEST(a_duplicate_stores_nothing)
{
    ck_assert_int_eq(publish(publisher, "k", 1), PMIX_SUCCESS);
    ck_assert_int_eq(publish(stranger, "jk", 2), PMIX_ERR_DUPLICATE_KEY);
    ck_assert_int_eq(publish(stranger, "jj", 2), PMIX_ERR_DUPLICATE_KEY);
    ck_assert_int_eq(lookup(stranger, "jk"), PMIX_ERR_PARTIAL_SUCCESS);
    ASSERT_TEXT(&found, "k=1@a:0");
}
END_TEST

START_TEST(the_narrowest_range_wins)
{
    ck_assert_int_eq(publish(stranger, "k", 1), PMIX_SUCCESS);
    with(PMIX_RANGE, PMIX_RANGE_LOCAL);
    ck_assert_int_eq(publish(remote, "k", 2), PMIX_SUCCESS);
    lookup(neighbour, "k");
    ASSERT_TEXT(&found, "k=1@b:0");
    with(PMIX_RANGE, PMIX_RANGE_LOCAL);
    ck_assert_int_eq(publish(publisher, "k", 3), PMIX_SUCCESS);
    lookup(neighbour, "k");
    ASSERT_TEXT(&found, "k=3@a:0");
}
END_TEST

/* With one key of two published. */
static const struct {
    uint32_t type;
    int number;
    int32_t status;
} waits[] = {
    {PMIX_INT, 0, LOOKUP_MUST_WAIT},   {PMIX_INT, 1, PMIX_ERR_PARTIAL_SUCCESS},
    {PMIX_INT, 2, LOOKUP_MUST_WAIT},   {PMIX_BOOL, 1, LOOKUP_MUST_WAIT},
    {PMIX_UNDEF, 0, LOOKUP_MUST_WAIT}, {PMIX_BOOL, 0, PMIX_ERR_PARTIAL_SUCCESS},
};

START_TEST(a_lookup_consumes_nothing_while_it_waits)
{
    with(PMIX_PERSISTENCE, PMIX_PERSIST_FIRST_READ);
    publish(publisher, "k", 1);
    attrs_add_number(&directives, PMIX_WAIT, waits[_i].type, waits[_i].number);
    ck_assert_int_eq(lookup(remote, "jk"), waits[_i].status);
    ck_assert_int_eq(lookup(remote, "k"),
                     waits[_i].status == LOOKUP_MUST_WAIT ? PMIX_SUCCESS : PMIX_ERR_NOT_FOUND);
}
END_TEST

START_TEST(a_wait_for_too_many_ends_with_all)
{
    publish(publisher, "k", 1);
    with(PMIX_WAIT, 5);
    ck_assert_int_eq(lookup(remote, "k"), PMIX_SUCCESS);
}
END_TEST

START_TEST(either_list_admits)
{
    struct attrs *lists = attrs_add_array(&directives, PMIX_ACCESS_PERMISSIONS, PMIX_INFO);

    attrs_add_number(attrs_add_array(lists, PMIX_ACCESS_USERIDS, PMIX_UINT32), "", PMIX_UINT32, 11);
    attrs_add_number(attrs_add_array(lists, PMIX_ACCESS_GRPIDS, PMIX_UINT32), "", PMIX_UINT32, 20);
    publish(publisher, "k", 1);
    ck_assert_int_eq(lookup(remote, "k"), PMIX_SUCCESS);
    ck_assert_int_eq(lookup(stranger, "k"), PMIX_SUCCESS);
    with(PMIX_WAIT, 0);
    ck_assert_int_eq(lookup((struct party){.nspace = "c"}, "k"), PMIX_ERR_NO_PERMISSIONS);
    ck_assert_int_eq(lookup((struct party){.nspace = "c"}, "jk"), PMIX_ERR_NOT_FOUND);
}
END_TEST

START_TEST(unpublish_takes_only_the_callers_data)
{
    publish(publisher, "j", 1);
    publish(neighbour, "k", 2);
    with(PMIX_RANGE, PMIX_RANGE_NAMESPACE);
    publish(publisher, "n", 3);
    ck_assert_int_eq(unpublish(publisher, "kn"), PMIX_ERR_NOT_FOUND);
    with(PMIX_RANGE, PMIX_RANGE_SESSION);
    ck_assert_int_eq(unpublish(publisher, ""), PMIX_SUCCESS);
    lookup(publisher, "jkn");
    ASSERT_TEXT(&found, "k=2@a:1 n=3@a:0");
    ck_assert_int_eq(unpublish(publisher, ""), PMIX_SUCCESS);
    lookup(publisher, "jkn");
    ASSERT_TEXT(&found, "k=2@a:1");
}
END_TEST

START_TEST(data_ends_with_its_own_process_or_application)
{
    with(PMIX_PERSISTENCE, PMIX_PERSIST_PROC);
    publish(publisher, "p", 1);
    publish(publisher, "a", 1);
    with(PMIX_PERSISTENCE, PMIX_PERSIST_SESSION);
    publish(publisher, "s", 1);
    datastore_expire(store, remote, true);
    datastore_expire(store, stranger, true);
    ck_assert_int_eq(lookup(stranger, "pas"), PMIX_SUCCESS);
    datastore_expire(store, publisher, false);
    lookup(stranger, "pas");
    ASSERT_TEXT(&found, "a=1@a:0 s=1@a:0");
    datastore_expire(store, neighbour, true);
    lookup(stranger, "pas");
    ASSERT_TEXT(&found, "s=1@a:0");
}
END_TEST

START_TEST(nonsense_is_refused)
{
    ck_assert_int_eq(publish(publisher, "", 1), PMIX_ERR_BAD_PARAM);
    ck_assert_int_eq(lookup(publisher, ""), PMIX_ERR_BAD_PARAM);
    with(PMIX_PERSISTENCE, PMIX_PERSIST_INVALID);
    ck_assert_int_eq(publish(publisher, "k", 1), PMIX_ERR_BAD_PARAM);
    attrs_add_string(&directives, PMIX_RANGE, "global");
    ck_assert_int_eq(publish(publisher, "k", 1), PMIX_ERR_BAD_PARAM);
    with(PMIX_RANGE, PMIX_RANGE_CUSTOM);
    ck_assert_int_eq(lookup(publisher, "k"), PMIX_ERR_BAD_PARAM);
    with(PMIX_RANGE, PMIX_RANGE_INVALID);
    ck_assert_int_eq(unpublish(publisher, "k"), PMIX_ERR_BAD_PARAM);
}
END_TEST

SUITE(datastore)
{
    tcase_add_checked_fixture(tests, open_store, close_store);
    ADD_TABLE_TEST(a_range_limits_readers_and_publishers, reaches);
    tcase_add_test(tests, a_custom_range_names_its_processes);
    tcase_add_test(tests, a_duplicate_stores_nothing);
    tcase_add_test(tests, the_narrowest_range_wins);
    ADD_TABLE_TEST(a_lookup_consumes_nothing_while_it_waits, waits);
    tcase_add_test(tests, a_wait_for_too_many_ends_with_all);
    tcase_add_test(tests, either_list_admits);
    tcase_add_test(tests, unpublish_takes_only_the_callers_data);
    tcase_add_test(tests, data_ends_with_its_own_process_or_application);
    tcase_add_test(tests, nonsense_is_refused);
}
