/* What PMIx_Query_info says of groups. */
#include "group.h"

/* Accepts the answer anywhere in the reply: the query client checks the reply's layout. */
static const struct attrs *ask(struct client *c, const char *key, const char *group,
                               pmix_status_t expected)
{
    struct directives *qualifiers = flag(c, PMIX_QUERY_REFRESH_CACHE);
    char *keys[] = {(char *)key, NULL};
    pmix_info_t *results = NULL;
    size_t count = 0;

    if (group)
        directive(c, qualifiers, PMIX_GROUP_ID, STRING_VALUE(group));

    pmix_query_t query = {keys, qualifiers->items, qualifiers->count};

    expect_status(c, HERE, client_text(c, "a query for \"%s\"", key),
                  PMIx_Query_info(&query, 1, &results, &count), expected);

    const struct attrs *reply = keep_results(c, results, count);

    return attrs_find(reply, PMIX_QUERY_RESULTS) ? attrs_items(reply, PMIX_QUERY_RESULTS) : reply;
}

static int64_t count_groups(struct client *c)
{
    return attrs_number(ask(c, PMIX_QUERY_NUM_GROUPS, NULL, PMIX_SUCCESS), PMIX_QUERY_NUM_GROUPS,
                        -1);
}

static uint32_t times_listed(struct client *c, const char *name)
{
    const struct attrs *names =
        attrs_items(ask(c, PMIX_QUERY_GROUP_NAMES, NULL, PMIX_SUCCESS), PMIX_QUERY_GROUP_NAMES);
    uint32_t times = 0;

    for (size_t i = 0; i < names->count; i++)
        times += names->items[i].text && strcmp(names->items[i].text, name) == 0;
    return times;
}

/* Earlier checks may have left groups, so only changes in the count are checked. */
void queries_follow_groups(struct client *c)
{
    const char *kept = group_name(c, "kept");
    const char *brief = group_name(c, "brief");
    const proc_list *pair = remote_pair(c);

    SETUP(c, construct(c, kept, all_ranks(c), NULL).status);

    const int64_t before = count_groups(c);

    barrier(c);
    if (is_member(c, pair))
        SETUP(c, construct(c, brief, pair, NULL).status);
    barrier(c);
    EXPECT_NUMBER(c, "groups after a construct", count_groups(c), before + 1);
    EXPECT_NUMBER(c, "times that a live group is listed", times_listed(c, brief), 1);
    EXPECT_MEMBERS(c, ask(c, PMIX_QUERY_GROUP_MEMBERSHIP, brief, PMIX_SUCCESS),
                   PMIX_QUERY_GROUP_MEMBERSHIP, pair);
    EXPECT_MEMBERS(c, ask(c, PMIX_QUERY_GROUP_MEMBERSHIP, kept, PMIX_SUCCESS),
                   PMIX_QUERY_GROUP_MEMBERSHIP, all_ranks(c));
    barrier(c);
    if (is_member(c, pair))
        SETUP(c, destruct(brief));
    barrier(c);
    EXPECT_NUMBER(c, "groups after a destruct", count_groups(c), before);
    EXPECT_NUMBER(c, "times that a destructed group is listed", times_listed(c, brief), 0);
    ask(c, PMIX_QUERY_GROUP_MEMBERSHIP, brief, PMIX_ERR_NOT_FOUND);
    barrier(c);
}
