/* PMIx_Query_info, its non-blocking form, PMIx_Resolve_peers and PMIx_Resolve_nodes. */
#include "lib/children.h"
#include "lib/expect.h"
#include "lib/host.h"
#include "lib/inbox.h"
#include "lib/query_answers.h"
#include "lib/stand_in.h"
#include "query_resolve.h"
#include "wire/record.h"

#include <errno.h>
#include <regex.h>
#include <unistd.h>

enum { EXIT_CODE = 7 };

#define UNKNOWN_KEY "harness.no-such-key"
#define TWO_KEYS PMIX_QUERY_NAMESPACES " " PMIX_QUERY_JOB_STATUS

typedef struct answers ask_fn(struct client *c, const char *keys,
                              const struct directives *qualifiers);

static ask_fn *const forms[] = {ask, ask_nb};

static struct directives *about_job(struct client *c, const char *nspace)
{
    return directive(c, NULL, PMIX_NSPACE, STRING_VALUE(nspace));
}

static struct directives *about_self(struct client *c)
{
    return directive(c, NULL, PMIX_PROCID, PROC_VALUE(&c->self));
}

static const struct attrs *results_of(struct client *c, const char *keys,
                                      const struct directives *qualifiers)
{
    const struct answers answers = ask(c, keys, qualifiers);

    expect_status(c, HERE, client_text(c, "querying %s", keys), answers.status, PMIX_SUCCESS);
    return answers.results;
}

static void expect_failure(struct client *c, const char *keys, const struct directives *qualifiers,
                           pmix_status_t status)
{
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const struct answers answers = forms[i](c, keys, qualifiers);

        expect_status(c, HERE, client_text(c, "querying %s", keys), answers.status, status);
        EXPECT_TRUE(c, "a failed query leaves no array", !answers.has_array);
    }
}

/* Statuses and replies */

static void two_keys(struct client *c)
{
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const struct answers answers = forms[i](c, TWO_KEYS, afresh(c, about_job(c, c->nspace)));

        EXPECT_STATUS(c, answers.status, PMIX_SUCCESS);
        EXPECT_NUMBER(c, "the number of results", (int64_t)answers.results->count, 2);
        EXPECT_ATTR(c, answers.results, PMIX_QUERY_NAMESPACES, STRING_VALUE(c->nspace));
        EXPECT_ATTR(c, answers.results, PMIX_QUERY_JOB_STATUS, STATUS_VALUE(PMIX_SUCCESS));
    }
}

static void partial(struct client *c)
{
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const struct answers answers = forms[i](c, UNKNOWN_KEY " " PMIX_QUERY_NAMESPACES, NULL);

        EXPECT_STATUS(c, answers.status, PMIX_ERR_PARTIAL_SUCCESS);
        EXPECT_NUMBER(c, "the number of results", (int64_t)answers.results->count, 1);
        EXPECT_ATTR(c, answers.results, PMIX_QUERY_NAMESPACES, STRING_VALUE(c->nspace));
    }
}

static void not_found(struct client *c)
{
    expect_failure(c, PMIX_QUERY_PROC_TABLE, about_job(c, "harness.no-such-job"),
                   PMIX_ERR_NOT_FOUND);
    expect_failure(c, UNKNOWN_KEY, NULL, PMIX_ERR_NOT_FOUND);
}

static void host_error(struct client *c)
{
    expect_failure(c, PMIX_QUERY_NAMESPACES, NULL, PMIX_ERR_NO_PERMISSIONS);
}

static void times_out(struct client *c)
{
    EXPECT_STATUS(c, ask(c, PMIX_QUERY_NAMESPACES, timeout(c, 1)).status, PMIX_ERR_TIMEOUT);
}

static void required_qualifier(struct client *c)
{
    expect_failure(c, PMIX_QUERY_NAMESPACES, required(flag(c, UNKNOWN_KEY)),
                   PMIX_ERR_NOT_SUPPORTED);
    EXPECT_STATUS(c, ask(c, PMIX_QUERY_NAMESPACES, flag(c, UNKNOWN_KEY)).status, PMIX_SUCCESS);
}

/* The Standard describes the reply both as one entry for each key and as one for each query. */
static void two_queries(struct client *c)
{
    pmix_query_t queries[] = {*query_of(c, TWO_KEYS, about_job(c, c->nspace)),
                              *query_of(c, PMIX_QUERY_NAMESPACES, NULL)};
    const struct answers answers = ask_all(c, queries, COUNT_OF(queries));
    const struct attrs *nested = attrs_items(answers.reply, PMIX_QUERY_RESULTS);
    struct text keys = {0};

    EXPECT_STATUS(c, answers.status, PMIX_SUCCESS);
    for (size_t i = 0; i < answers.results->count; i++)
        text_printf(&keys, "%s%s", i ? " " : "", answers.results->items[i].key);
    EXPECT_STRING(c, "the keys of the results", client_adopt(c, text_take(&keys)),
                  TWO_KEYS " " PMIX_QUERY_NAMESPACES);
    if (!nested->count)
        return;
    EXPECT_NUMBER(c, "the entries of a nested reply", (int64_t)answers.reply->count, 2);
    EXPECT_STRING(c, "the first entry of the first", nested->items->key, PMIX_QUERY_QUALIFIERS);
}

/* The library answers one key, and the host the other. */
static void mixed_sources(struct client *c)
{
    const struct attrs *results =
        results_of(c, PMIX_QUERY_STABLE_ABI_VERSION " " PMIX_QUERY_NAMESPACES, NULL);

    EXPECT_ATTR(c, results, PMIX_QUERY_NAMESPACES, STRING_VALUE(c->nspace));
    EXPECT_TRUE(c, "the ABI version is among the results",
                attrs_string(results, PMIX_QUERY_STABLE_ABI_VERSION));
}

/* Qualifiers */

static void expect_in_upcall(struct client *c, const char *part)
{
    if (c->rank != 0)
        return;
    SETUP(c, ask(c, PMIX_QUERY_NAMESPACES, flag(c, UNKNOWN_KEY)).status);
    EXPECT_CONTAINS(c, "the query upcall's arguments",
                    host_upcalls(c, (struct upcall_query){"query", c->node, NULL, 0}).latest, part);
}

static void upcall_arguments(struct client *c)
{
    expect_in_upcall(c, "keys=[\"" PMIX_QUERY_NAMESPACES "\"]");
    expect_in_upcall(c, UNKNOWN_KEY "=true");
}

static void upcall_requester(struct client *c)
{
    expect_in_upcall(c, client_text(c, "proc=%s:0 ", c->nspace));
}

static void upcall_ids(struct client *c)
{
    expect_in_upcall(c, client_text(c, PMIX_USERID "=%u", geteuid()));
    expect_in_upcall(c, client_text(c, PMIX_GRPID "=%u", getegid()));
}

static void procid_conflict(struct client *c)
{
    expect_failure(c, PMIX_PROC_STATE_STATUS,
                   directive(c, about_self(c), PMIX_NSPACE, STRING_VALUE(c->nspace)),
                   PMIX_ERR_BAD_PARAM);
    expect_failure(c, PMIX_PROC_STATE_STATUS,
                   directive(c, about_self(c), PMIX_RANK, RANK_VALUE(c->rank)), PMIX_ERR_BAD_PARAM);
}

/* The Standard wants a namespace with every rank, yet has a qualifier ignored where it does not
 * apply to the key. So the query may be refused or answered. */
static void rank_without_namespace(struct client *c)
{
    if (c->rank != 0)
        return;

    const struct answers answers =
        ask(c, PMIX_QUERY_NAMESPACES, directive(c, NULL, PMIX_RANK, RANK_VALUE(0)));

    if (answers.status == PMIX_ERR_BAD_PARAM)
        return;
    EXPECT_STATUS(c, answers.status, PMIX_SUCCESS);
    EXPECT_ATTR(c, answers.results, PMIX_QUERY_NAMESPACES, STRING_VALUE(c->nspace));
}

/* Jobs and processes */

static void expect_namespaces(struct client *c, const struct directives *qualifiers,
                              const char *expected)
{
    const struct attrs *results = results_of(c, PMIX_QUERY_NAMESPACES, qualifiers);

    EXPECT_STRING(c, "the active namespaces",
                  sorted_names(c, attrs_find(results, PMIX_QUERY_NAMESPACES)),
                  sorted_names(c, &(struct attr){.type = PMIX_STRING, .text = (char *)expected}));
}

static void namespaces(struct client *c)
{
    if (c->rank != 0)
        return;

    struct inbox *endings = listen_for(c, PMIX_EVENT_JOB_END, NULL);
    const char *child = spawn_children(c, 1, "", flag(c, PMIX_NOTIFY_COMPLETION));

    expect_namespaces(c, afresh(c, NULL), client_text(c, "%s,%s", c->nspace, child));
    stay(c);
    inbox_take(endings, child);
    expect_namespaces(c, afresh(c, NULL), c->nspace);
}

/* OpenPMIx 4.2 caches answers under the caller's own name. */
static void refresh(struct client *c)
{
    if (c->rank != 0)
        return;
    SETUP(c, ask(c, PMIX_QUERY_NAMESPACES, about_self(c)).status);

    const char *child = spawn_children(c, 1, "", NULL);

    expect_namespaces(c, afresh(c, about_self(c)), client_text(c, "%s,%s", c->nspace, child));
    stay(c);
}

static void namespace_info(struct client *c)
{
    const struct attrs *jobs =
        attrs_items(results_of(c, PMIX_QUERY_NAMESPACE_INFO, about_job(c, c->nspace)),
                    PMIX_QUERY_NAMESPACE_INFO);

    EXPECT_NUMBER(c, "the jobs described", (int64_t)jobs->count, 1);
    EXPECT_ATTR(c, &jobs->items->items, PMIX_NSPACE, STRING_VALUE(c->nspace));
    EXPECT_CONTAINS(c, "the command line", attrs_string(&jobs->items->items, PMIX_CMD_LINE),
                    program_invocation_short_name);
}

static void supported_keys(struct client *c)
{
    const struct attrs *results = results_of(c, PMIX_QUERY_SUPPORTED_KEYS, NULL);

    EXPECT_CONTAINS(c, "the supported keys", attrs_string(results, PMIX_QUERY_SUPPORTED_KEYS),
                    PMIX_QUERY_PROC_TABLE);
}

static void expect_table(struct client *c, const char *key, const struct directives *qualifiers,
                         pmix_rank_t first, uint32_t count)
{
    const struct attrs *table = attrs_items(results_of(c, key, qualifiers), key);

    EXPECT_NUMBER(c, "the rows of the table", (int64_t)table->count, count);
    for (pmix_rank_t rank = first; rank < first + count; rank++) {
        const struct attrs *row = &table->items[rank - first].items;
        const pmix_proc_t proc = client_proc(c, rank);

        EXPECT_ATTR(c, row, MEMBER_PROC, PROC_VALUE(&proc));
        EXPECT_ATTR(c, row, MEMBER_HOST,
                    STRING_VALUE(node_name(c, placement_node_of(&c->placement, rank))));
        /* Under a launcher the program is `env`, which starts the real one. */
        if (on_our_host())
            EXPECT_CONTAINS(c, "the program", attrs_string(row, MEMBER_PROGRAM),
                            program_invocation_short_name);
        if (rank != c->rank)
            continue;
        EXPECT_ATTR(c, row, MEMBER_PID, VALUE(PMIX_PID, pid, getpid()));
        EXPECT_TRUE(c, "the caller's state is a live one",
                    attrs_number(row, MEMBER_STATE, 0) == PMIX_PROC_STATE_RUNNING ||
                        attrs_number(row, MEMBER_STATE, 0) == PMIX_PROC_STATE_CONNECTED);
    }
}

static void proc_table(struct client *c)
{
    expect_table(c, PMIX_QUERY_PROC_TABLE, about_job(c, c->nspace), 0, c->size);
}

static void local_proc_table(struct client *c)
{
    const uint32_t next = (c->node + 1) % c->placement.nodes;

    expect_table(c, PMIX_QUERY_LOCAL_PROC_TABLE, about_job(c, c->nspace),
                 c->placement.first[c->node], placement_count(&c->placement, c->node));
    expect_table(
        c, PMIX_QUERY_LOCAL_PROC_TABLE,
        directive(c, about_job(c, c->nspace), PMIX_HOSTNAME, STRING_VALUE(node_name(c, next))),
        c->placement.first[next], placement_count(&c->placement, next));
}

static const char *run_failing_job(struct client *c)
{
    struct inbox *endings = listen_for(c, PMIX_EVENT_JOB_END, NULL);
    const char *child = spawn_children(c, 1, "", flag(c, PMIX_NOTIFY_COMPLETION));

    inbox_take(endings, child);
    return child;
}

static void fail_on_purpose(struct client *c)
{
    host_announce(EXPECT_DIE);
    SETUP(c, client_finalize(c));
    exit(EXIT_CODE);
}

static void ended_process(struct client *c)
{
    if (c->rank != 0)
        return;

    const struct attrs *results =
        results_of(c, PMIX_PROC_STATE_STATUS " " PMIX_EXIT_CODE " " PMIX_QUERY_JOB_STATUS,
                   directive(c, about_job(c, run_failing_job(c)), PMIX_RANK, RANK_VALUE(0)));

    EXPECT_ATTR(c, results, PMIX_PROC_STATE_STATUS,
                VALUE(PMIX_PROC_STATE, state, PMIX_PROC_STATE_TERM_NON_ZERO));
    EXPECT_ATTR(c, results, PMIX_EXIT_CODE, INT_VALUE(EXIT_CODE));
    EXPECT_ATTR(c, results, PMIX_QUERY_JOB_STATUS, STATUS_VALUE(PMIX_ERR_JOB_NON_ZERO_TERM));
}

static void ended_proc_table(struct client *c)
{
    if (c->rank != 0)
        return;

    const struct attrs *table =
        attrs_items(results_of(c, PMIX_QUERY_PROC_TABLE, about_job(c, run_failing_job(c))),
                    PMIX_QUERY_PROC_TABLE);

    EXPECT_NUMBER(c, "the rows of the table", (int64_t)table->count, 1);
    EXPECT_ATTR(c, &table->items->items, MEMBER_STATE,
                VALUE(PMIX_PROC_STATE, state, PMIX_PROC_STATE_TERM_NON_ZERO));
    EXPECT_ATTR(c, &table->items->items, MEMBER_EXIT_CODE, INT_VALUE(EXIT_CODE));
}

/* What the library knows of itself */

static bool lists_attribute(const pmix_value_t *value, const char *name)
{
    const pmix_data_array_t *array = value->type == PMIX_DATA_ARRAY ? value->data.darray : NULL;

    for (size_t i = 0; array && i < array->size; i++) {
        if (array->type == PMIX_INFO &&
            lists_attribute(&((const pmix_info_t *)array->array)[i].value, name))
            return true;
        if (array->type == PMIX_REGATTR &&
            strcmp(((const pmix_regattr_t *)array->array)[i].name, name) == 0)
            return true;
    }
    return false;
}

static void expect_support(struct client *c, const char *function, const char *level,
                           const char *attribute)
{
    const char *keys = client_text(c, PMIX_QUERY_ATTRIBUTE_SUPPORT " %s", function);
    pmix_info_t *info = NULL;
    size_t count = 0;
    bool is_listed = false;

    if (c->rank != 0)
        return;
    expect_status(c, HERE, "querying attribute support",
                  PMIx_Query_info(query_of(c, keys, flag(c, level)), 1, &info, &count),
                  PMIX_SUCCESS);
    for (size_t i = 0; i < count; i++)
        is_listed |=
            strcmp(info[i].key, function) == 0 && lists_attribute(&info[i].value, attribute);
    keep_results(c, info, count);
    EXPECT_TRUE(c, client_text(c, "%s is listed for %s", attribute, function), is_listed);
}

static void client_attributes(struct client *c)
{
    expect_support(c, "PMIx_Get", PMIX_CLIENT_ATTRIBUTES, "PMIX_OPTIONAL");
}

static void server_attributes(struct client *c)
{
    expect_support(c, "PMIx_server_init", PMIX_SERVER_ATTRIBUTES, "PMIX_SERVER_TMPDIR");
}

static void tool_attributes(struct client *c)
{
    expect_support(c, "PMIx_tool_init", PMIX_TOOL_ATTRIBUTES, "PMIX_TOOL_NSPACE");
}

static void host_attributes(struct client *c)
{
    expect_support(c, "PMIx_Lookup", PMIX_HOST_ATTRIBUTES, "PMIX_WAIT");
}

static void abi_versions(struct client *c)
{
    static const char *const keys[] = {PMIX_QUERY_STABLE_ABI_VERSION,
                                       PMIX_QUERY_PROVISIONAL_ABI_VERSION};

    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *versions = attrs_string(results_of(c, keys[i], NULL), keys[i]);
        regex_t form;

        regcomp(&form, "^[0-9]+\\.[0-9]+(,[0-9]+\\.[0-9]+)*$", REG_EXTENDED | REG_NOSUB);

        const bool is_well_formed = versions && regexec(&form, versions, 0, NULL, 0) == 0;

        regfree(&form);
        EXPECT_TRUE(c, client_text(c, "\"%s\" is MAJOR.MINOR", versions ? versions : ""),
                    is_well_formed);
    }
    EXPECT_NUMBER(c, "query upcalls",
                  host_upcalls(c, (struct upcall_query){"query", ALL_NODES, NULL, 0}).count, 0);
}

static void before_init(struct client *c)
{
    if (c->rank == 0)
        run_stand_in(c, "");
}

static const struct client_check checks[] = {
    {.name = "two-keys", .req = "QUERY-01", .run = two_keys},
    {.name = "partial", .req = "QUERY-01 QUERY-07", .run = partial},
    {.name = "not-found", .req = "QUERY-02 QUERY-07", .run = not_found},
    {.name = "host-error",
     .req = "QUERY-02",
     .run = host_error,
     .rules = "query error(PMIX_ERR_NO_PERMISSIONS)"},
    {.name = "timeout", .req = "QUERY-02", .run = times_out, .rules = "query hold(never)"},
    {.name = "required-qualifier", .req = "QUERY-04", .run = required_qualifier},
    {.name = "two-queries", .req = "QUERY-03", .run = two_queries},
    {.name = "mixed-sources", .req = "QUERY-01", .run = mixed_sources},
    {.name = "upcall-arguments", .req = "QUERY-04", .run = upcall_arguments},
    {.name = "upcall-requester", .req = "QUERY-04", .run = upcall_requester},
    {.name = "upcall-ids", .req = "QUERY-04", .run = upcall_ids},
    {.name = "procid-conflict", .req = "QUERY-06", .run = procid_conflict},
    {.name = "namespace-info", .req = "QUERY-10", .run = namespace_info},
    {.name = "supported-keys", .req = "QUERY-01", .run = supported_keys},
    {.name = "proc-table", .req = "QUERY-11", .run = proc_table},
    {.name = "local-proc-table", .req = "QUERY-11", .run = local_proc_table},
    {.name = "resolve-peers", .req = "QUERY-08", .run = resolve_peers},
    {.name = "resolve-peers-unaided",
     .req = "QUERY-08",
     .run = resolve_peers,
     .rules = "query absent"},
    {.name = "resolve-own-node", .req = "QUERY-08", .run = resolve_own_node},
    {.name = "resolve-all-peers", .req = "QUERY-08", .run = resolve_all_peers, .child = stay},
    {.name = "resolve-empty-node",
     .req = "QUERY-08",
     .run = resolve_empty_node,
     .child = stay,
     .needs = NEEDS_REMOTE},
    {.name = "resolve-nodes", .req = "QUERY-09", .run = resolve_nodes, .child = stay},
    {.name = "resolve-nodes-unaided",
     .req = "QUERY-09",
     .run = resolve_nodes,
     .child = stay,
     .rules = "query absent"},
    {.name = "namespaces", .req = "QUERY-10", .run = namespaces, .child = stay},
    {.name = "refresh", .req = "QUERY-05", .run = refresh, .child = stay},
    {.name = "ended-process", .req = "QUERY-11", .run = ended_process, .child = fail_on_purpose},
    {.name = "ended-proc-table",
     .req = "QUERY-11",
     .run = ended_proc_table,
     .child = fail_on_purpose},
    {.name = "abi-versions", .req = "QUERY-13", .run = abi_versions},
    {.name = "abi-versions-before-init",
     .req = "QUERY-13",
     .run = before_init,
     .stand_in = abi_versions},
    {.name = "client-attributes", .req = "QUERY-12", .run = client_attributes},
    {.name = "host-attributes", .req = "QUERY-12", .run = host_attributes},
    {.name = "server-attributes", .req = "QUERY-12", .run = server_attributes},
    {.name = "tool-attributes", .req = "QUERY-12", .run = tool_attributes},
    {.name = "rank-without-namespace", .req = "QUERY-06", .run = rank_without_namespace},
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "query", checks, COUNT_OF(checks));
}
