/* The readers. Each asks for one part of the job's data in one way. */
#include "abi/status.h"
#include "lib/query_answers.h"
#include "lib/value.h"
#include "shapes.h"

#define UNKNOWN_JOB "shapes.unknown"

/* How a reader picks the session, job, application, node or process. */
enum way {
    UNQUALIFIED,     /* the wildcard rank, and the realm that the key defaults to */
    BY_REALM,        /* the wildcard rank and the realm's flag */
    BY_NUMBER,       /* the flag, then the session's, application's or node's number */
    BY_NUMBER_FIRST, /* the same in the other order */
    BY_NUMBER_ALONE, /* as BY_NUMBER, with a NULL process */
    BY_NAME,
    BY_NAME_ALONE,
    BY_ALIAS,
    BY_RANK,
    BY_RANK_AND_REALM,
};

struct look {
    const struct model *model;
    const struct reader *reader;
    enum viewer viewer;
    struct finding finding;
};

struct reader {
    const char *name;
    const char *req;
    void (*read)(struct look *look);
    enum realm realm;
    enum way way;
    unsigned kinds;
};

static const char *const realm_names[] = {"session", "job", "application", "node", "rank"};
static const char *const realm_flags[] = {PMIX_SESSION_INFO, PMIX_JOB_INFO, PMIX_APP_INFO,
                                          PMIX_NODE_INFO};

static bool is_wrong(const struct look *look)
{
    return strcmp(look->finding.expected, look->finding.actual) != 0;
}

/* A library may give a host's name with or without its domain. */
static const char *without_domains(const struct look *look, const char *text)
{
    char *copy = client_adopt(look->model->c, must_have(strdup(text)));

    for (char *at; look->model->shape->has_domains && (at = strstr(copy, ".example"));)
        memmove(at, at + strlen(".example"), strlen(at + strlen(".example")) + 1);
    return copy;
}

static void note(struct look *look, const char *what, const char *expected, const char *actual)
{
    struct finding *finding = &look->finding;

    if (is_wrong(look))
        return;
    expected = without_domains(look, expected);
    actual = without_domains(look, actual);

    /* Long texts are cut, so that their first difference is kept. */
    size_t same = 0;

    while (expected[same] && expected[same] == actual[same])
        same++;

    const size_t skipped = same < LONGEST_FINDING / 2 ? 0 : same - LONGEST_FINDING / 2;

    finding->was_read = true;
    snprintf(finding->what, sizeof(finding->what), "%s", what);
    snprintf(finding->expected, sizeof(finding->expected), "%s", expected + skipped);
    snprintf(finding->actual, sizeof(finding->actual), "%s", actual + skipped);
}

static const char *status_text(struct client *c, pmix_status_t status)
{
    struct text text = {0};

    text_add_status(&text, status);
    return client_adopt(c, text_take(&text));
}

/* Of a long row, the first and last few and one in the middle stand for all. */
static uint32_t next_sample(uint32_t index, uint32_t count)
{
    enum { AT_EACH_END = 4 };

    if (count <= 3 * AT_EACH_END || index + 1 < AT_EACH_END || index >= count - AT_EACH_END)
        return index + 1;
    return index < count / 2 ? count / 2 : count - AT_EACH_END;
}

static struct directives *add_number(const struct look *look, struct directives *list,
                                     uint32_t index)
{
    struct client *c = look->model->c;
    const enum realm realm = look->reader->realm;

    if (realm == SESSION)
        return directive(c, list, PMIX_SESSION_ID, U32_VALUE(SESSION_ID));
    if (realm == APP)
        return directive(c, list, PMIX_APPNUM, U32_VALUE(index));
    return directive(c, list, PMIX_NODEID, U32_VALUE(model_node_id(look->model, index)));
}

static struct directives *qualifiers_for(const struct look *look, uint32_t index)
{
    const struct model *model = look->model;
    struct client *c = model->c;
    const enum way way = look->reader->way;

    if (way == UNQUALIFIED || way == BY_RANK)
        return NULL;

    const char *realm = realm_flags[look->reader->realm];

    if (way == BY_NUMBER || way == BY_NUMBER_ALONE)
        return add_number(look, flag(c, realm), index);
    if (way == BY_NUMBER_FIRST)
        return directive(c, add_number(look, NULL, index), realm, BOOL_VALUE(true));
    if (way == BY_REALM || way == BY_RANK_AND_REALM)
        return flag(c, realm);
    return directive(
        c, way == BY_NAME_ALONE ? NULL : flag(c, realm), PMIX_HOSTNAME,
        STRING_VALUE(way == BY_ALIAS ? model_alias(model, index) : model->hosts[index]));
}

static void read_facts(struct look *look, uint32_t index, pmix_rank_t rank)
{
    const struct model *model = look->model;
    struct client *c = model->c;
    const enum realm realm = look->reader->realm;
    const struct facts facts = model_facts(model, realm, index);
    const pmix_proc_t proc = proc_of(model->nspace, rank);
    /* Without PMIX_IMMEDIATE, a server that has lost a key may wait for a rank to put it. */
    const struct directives *qualifiers =
        directive(c, qualifiers_for(look, index), PMIX_IMMEDIATE, BOOL_VALUE(true));

    for (size_t i = 0; i < facts.count && !is_wrong(look); i++) {
        const struct fact *fact = &facts.items[i];
        struct text expected = {0};

        if (!(fact->kind & look->reader->kinds))
            continue;

        const struct reading reading =
            get_of(c, look->reader->way == BY_NUMBER_ALONE ? NULL : &proc, fact->key, qualifiers);

        text_add_value(&expected, &fact->value);
        note(look, client_text(c, "\"%s\" of %s %u", fact->key, realm_names[realm], index),
             text_string(&expected),
             reading.status == PMIX_SUCCESS ? reading.text : status_text(c, reading.status));
        text_free(&expected);
    }
    free(facts.items);
}

/* Whether the host has said enough for this way of asking to have an answer. */
static bool can_ask(const struct look *look)
{
    const struct shape *shape = look->model->shape;
    const enum realm realm = look->reader->realm;
    const enum way way = look->reader->way;

    if (realm == APP && (way == BY_RANK || way == BY_RANK_AND_REALM))
        return shape->described == PROCS_ALL || shape->described == PROCS_BARE ||
               shape->described == PROCS_SPLIT;
    if (realm != NODE)
        return true;
    if (way == BY_NUMBER || way == BY_NUMBER_ALONE)
        return shape->node_naming != NODE_NAME;
    if (shape->node_naming == NODE_ID)
        return false;
    if (way == BY_ALIAS)
        return shape->node_naming != NODE_NONE;
    return (way != UNQUALIFIED && way != BY_REALM) || !shape->is_remote;
}

static void read_realm(struct look *look)
{
    const struct model *model = look->model;
    const enum realm realm = look->reader->realm;
    const enum way way = look->reader->way;
    const uint32_t count = model_count(model, realm);
    const uint32_t own_app = look->viewer == MEMBER ? model_app_of(model, model->reader) : 0;

    if (!can_ask(look))
        return;
    if (way == UNQUALIFIED || way == BY_REALM) {
        read_facts(look,
                   realm == NODE  ? model->home
                   : realm == APP ? own_app
                                  : 0,
                   PMIX_RANK_WILDCARD);
    } else if (way == BY_RANK || way == BY_RANK_AND_REALM) {
        for (pmix_rank_t rank = 0; rank < model->size; rank = next_sample(rank, model->size))
            read_facts(look,
                       realm == NODE  ? model->node_of[rank]
                       : realm == APP ? model_app_of(model, rank)
                                      : rank,
                       rank);
    } else {
        for (uint32_t index = 0; index < count; index = next_sample(index, count))
            read_facts(look, index, PMIX_RANK_WILDCARD);
    }
}

static const char *list_procs(struct client *c, const pmix_proc_t procs[], size_t count)
{
    struct attrs *list = client_keep(c, sizeof(*list));

    attrs_add_procs(list, "", procs, count);
    return count ? sorted_procs(c, &list->items->items) : "none";
}

static void resolve_peers(struct look *look, uint32_t node, bool is_named, bool of_all_jobs)
{
    const struct model *model = look->model;
    struct client *c = model->c;
    const pmix_proc_t job = proc_of(model->nspace, 0);
    pmix_proc_t *expected = client_keep(c, (model->size + 1) * sizeof(*expected));
    size_t expected_count = 0;
    pmix_proc_t *procs = NULL;
    size_t count = 0;

    if (is_wrong(look))
        return;
    for (pmix_rank_t rank = 0; rank < model->size; rank++) {
        if (model->node_of[rank] == node)
            expected[expected_count++] = proc_of(model->nspace, rank);
    }
    if (of_all_jobs && node == model->home)
        expected[expected_count++] = proc_of(OTHER_JOB, 0);

    const pmix_status_t status = PMIx_Resolve_peers(
        is_named ? model->hosts[node] : NULL, of_all_jobs ? NULL : job.nspace, &procs, &count);

    note(look, client_text(c, "the peers on node %u", node),
         list_procs(c, expected, expected_count),
         status == PMIX_SUCCESS ? list_procs(c, procs, count) : status_text(c, status));
    if (status == PMIX_SUCCESS)
        free(procs);
}

static void read_peers(struct look *look)
{
    const uint32_t nodes = look->model->nodes;

    for (uint32_t node = 0; node < nodes; node = next_sample(node, nodes))
        resolve_peers(look, node, true, false);
}

static void read_peers_here(struct look *look)
{
    resolve_peers(look, look->model->home, false, false);
}

static void read_peers_of_all(struct look *look)
{
    resolve_peers(look, look->model->home, true, true);
}

static void read_no_peers(struct look *look)
{
    resolve_peers(look, look->model->nodes, true, false);
}

static const char *sorted_list(struct client *c, const char *list)
{
    return sorted_names(c, &(struct attr){.type = PMIX_STRING, .text = (char *)list});
}

static void resolve_nodes(struct look *look, const char *nspace, const char *expected)
{
    struct client *c = look->model->c;
    const pmix_proc_t job = proc_of(nspace, 0);
    char *list = NULL;
    const pmix_status_t status = PMIx_Resolve_nodes(job.nspace, &list);
    /* An error is one way to say that there are none. */
    const bool has_failed = status != PMIX_SUCCESS && *expected;

    note(look, "the nodes", sorted_list(c, expected),
         has_failed ? status_text(c, status) : sorted_list(c, list ? list : ""));
    free(list);
}

static void read_nodes(struct look *look)
{
    resolve_nodes(look, look->model->nspace, look->model->node_list);
}

/* The library's manual gives an empty namespace this meaning. */
static void read_nodes_of_all(struct look *look)
{
    const struct model *model = look->model;

    resolve_nodes(look, "",
                  model->shape->is_remote
                      ? client_text(model->c, "%s,%s", model->node_list, model->hosts[model->home])
                      : model->node_list);
}

/* No shape has a part in this, so it is asked of the plain one alone. */
static void read_unknown_nodes(struct look *look)
{
    if (look->model->shape == shapes)
        resolve_nodes(look, UNKNOWN_JOB, "");
}

static void read_unknown_peers(struct look *look)
{
    const pmix_proc_t job = proc_of(UNKNOWN_JOB, 0);
    pmix_proc_t *procs = NULL;
    size_t count = 0;

    if (PMIx_Resolve_peers(look->model->hosts[0], job.nspace, &procs, &count) != PMIX_SUCCESS)
        count = 0;
    note(look, "the peers of an unknown job", "none", list_procs(look->model->c, procs, count));
    free(procs);
}

#define QUALIFIED (NATIVE | SHARED)

static const struct reader readers[READER_COUNT] = {
    {"job", "JOB-01", read_realm, JOB, UNQUALIFIED, NATIVE},
    {"job-by-realm", "JOB-01", read_realm, JOB, BY_REALM, NATIVE},
    {"job-own-keys", "SHAPE-05", read_realm, JOB, UNQUALIFIED, OWN},
    {"proc", "JOB-02", read_realm, PROC, BY_RANK, NATIVE},
    {"proc-location", "JOB-02", read_realm, PROC, BY_RANK, LOCATION},
    {"proc-own-keys", "SHAPE-05", read_realm, PROC, BY_RANK, OWN},
    {"session", "JOB-04", read_realm, SESSION, UNQUALIFIED, NATIVE},
    {"session-by-realm", "JOB-04", read_realm, SESSION, BY_REALM, QUALIFIED},
    {"session-by-id", "JOB-04", read_realm, SESSION, BY_NUMBER, QUALIFIED},
    {"session-id-first", "JOB-04", read_realm, SESSION, BY_NUMBER_FIRST, QUALIFIED},
    {"session-own-keys", "SHAPE-05", read_realm, SESSION, BY_NUMBER, OWN},
    {"session-without-proc", "JOB-04", read_realm, SESSION, BY_NUMBER_ALONE, QUALIFIED},
    {"app", "JOB-05", read_realm, APP, UNQUALIFIED, NATIVE},
    {"app-by-number", "JOB-05", read_realm, APP, BY_NUMBER, QUALIFIED},
    {"app-of-rank", "JOB-05", read_realm, APP, BY_RANK, NATIVE},
    {"app-by-realm", "JOB-05", read_realm, APP, BY_RANK_AND_REALM, QUALIFIED},
    {"app-own-keys", "SHAPE-05", read_realm, APP, BY_NUMBER_FIRST, OWN},
    {"app-without-proc", "JOB-05", read_realm, APP, BY_NUMBER_ALONE, QUALIFIED},
    {"node", "JOB-03", read_realm, NODE, UNQUALIFIED, NATIVE},
    {"node-by-realm", "JOB-06", read_realm, NODE, BY_REALM, QUALIFIED},
    {"node-by-name", "JOB-06", read_realm, NODE, BY_NAME, QUALIFIED},
    {"node-name-alone", "JOB-06", read_realm, NODE, BY_NAME_ALONE, NATIVE},
    {"node-by-id", "JOB-06", read_realm, NODE, BY_NUMBER, QUALIFIED},
    {"node-by-alias", "JOB-06", read_realm, NODE, BY_ALIAS, NATIVE},
    {"node-of-rank", "JOB-06", read_realm, NODE, BY_RANK_AND_REALM, QUALIFIED},
    {"node-identity", "JOB-06", read_realm, NODE, BY_NUMBER, LOCATION},
    {"node-own-keys", "SHAPE-05", read_realm, NODE, BY_NAME, OWN},
    {"node-without-proc", "JOB-06", read_realm, NODE, BY_NUMBER_ALONE, QUALIFIED},
    {.name = "peers", .req = "QUERY-08", .read = read_peers},
    {.name = "peers-here", .req = "QUERY-08", .read = read_peers_here},
    {.name = "peers-of-all-jobs", .req = "QUERY-08", .read = read_peers_of_all},
    {.name = "peers-of-idle-node", .req = "QUERY-08", .read = read_no_peers},
    {.name = "peers-of-unknown-job", .req = "QUERY-08", .read = read_unknown_peers},
    {.name = "nodes", .req = "QUERY-09", .read = read_nodes},
    {.name = "nodes-of-all-jobs", .req = "QUERY-09", .read = read_nodes_of_all},
    {.name = "nodes-of-unknown-job", .req = "QUERY-09", .read = read_unknown_nodes},
};

const char *reader_name(size_t reader)
{
    return readers[reader].name;
}

const char *reader_requirement(size_t reader)
{
    return readers[reader].req;
}

bool reader_suits(size_t reader, enum viewer viewer)
{
    const struct reader *it = &readers[reader];

    if (it->way == BY_NUMBER_ALONE)
        return viewer == MEMBER;
    /* The host is in no session, so it has to name one. */
    return viewer != HOST || it->read != read_realm || it->realm != SESSION ||
           (it->way != UNQUALIFIED && it->way != BY_REALM);
}

struct finding read_model(const struct model *model, size_t reader, enum viewer viewer)
{
    struct look look = {.model = model, .reader = &readers[reader], .viewer = viewer};

    if (reader_suits(reader, viewer))
        look.reader->read(&look);
    return look.finding;
}
