/* Process sets: the events that announce them, and what queries and gets say of them. */
#include "wire/pset.h"
#include "lib/children.h"
#include "lib/expect.h"
#include "lib/host.h"
#include "lib/inbox.h"
#include "lib/query_answers.h"
#include "wire/record.h"

/* Servers replay the events of earlier jobs, so the name is this job's own. */
static const char *set_name(struct client *c, const char *name)
{
    return client_text(c, "%s.%s", c->nspace, check_key(c, name));
}

static void ask_host(struct client *c, const char *record, const char *name, const char *ranks)
{
    const char *status = host_ask(c, (const char *const[]){record, name, ranks, NULL})[0];

    expect_setup(c, HERE, record, (pmix_status_t)strtol(status, NULL, 10));
}

/* Rank 0 sends the record to the host; every rank returns once the host has carried it out. */
static void have_host(struct client *c, const char *record, const char *name, const char *ranks)
{
    barrier(c);
    if (c->rank == 0)
        ask_host(c, record, name, ranks);
    barrier(c);
}

static void define_set(struct client *c, const char *name, pmix_rank_t first, pmix_rank_t last)
{
    have_host(c, RECORD_DEFINE_PSET, name, client_text(c, "%u-%u", first, last));
}

static void delete_set(struct client *c, const char *name)
{
    have_host(c, RECORD_DELETE_PSET, name, NULL);
}

static const char *ranks_text(struct client *c, const char *nspace, pmix_rank_t first,
                              pmix_rank_t last)
{
    struct text list = {0};

    for (pmix_rank_t rank = first; rank <= last; rank++)
        text_printf(&list, "%s%s:%u", rank == first ? "" : ",", nspace, rank);
    return client_adopt(c, text_take(&list));
}

static const struct attrs *event_about(struct inbox *inbox, const char *name)
{
    for (;;) {
        const struct attrs *info = &inbox_take(inbox, NULL)->info;
        const char *named = attrs_string(info, PMIX_PSET_NAME);

        if (!named || strcmp(named, name) == 0)
            return info;
    }
}

static void define_event(struct client *c)
{
    struct inbox *definitions = listen_for(c, PMIX_PROCESS_SET_DEFINE, NULL);
    const char *name = set_name(c, "set");

    define_set(c, name, c->size / 2, c->size - 1);

    const struct attrs *info = event_about(definitions, name);

    EXPECT_ATTR(c, info, PMIX_PSET_NAME, STRING_VALUE(name));
    EXPECT_STRING(c, "the members in the event",
                  sorted_procs(c, attrs_items(info, PMIX_PSET_MEMBERS)),
                  ranks_text(c, c->nspace, c->size / 2, c->size - 1));
    delete_set(c, name);
}

static void delete_event(struct client *c)
{
    struct inbox *deletions = listen_for(c, PMIX_PROCESS_SET_DELETE, NULL);
    const char *name = set_name(c, "set");

    define_set(c, name, 0, c->size - 1);
    delete_set(c, name);
    EXPECT_ATTR(c, event_about(deletions, name), PMIX_PSET_NAME, STRING_VALUE(name));
    EXPECT_STATUS(c, fence(NULL, NULL), PMIX_SUCCESS);
}

static const char *sorted_list(struct client *c, const char *names)
{
    return sorted_names(c, &(struct attr){.type = PMIX_STRING, .text = (char *)names});
}

static void expect_sets(struct client *c, size_t count, const char *names)
{
    const struct answers answers =
        ask(c, PMIX_QUERY_NUM_PSETS " " PMIX_QUERY_PSET_NAMES, afresh(c, NULL));

    EXPECT_STATUS(c, answers.status, PMIX_SUCCESS);
    EXPECT_ATTR(c, answers.results, PMIX_QUERY_NUM_PSETS, VALUE(PMIX_SIZE, size, count));
    EXPECT_STRING(c, "the names of the sets",
                  sorted_names(c, attrs_find(answers.results, PMIX_QUERY_PSET_NAMES)),
                  sorted_list(c, names));
}

static struct answers ask_for_members(struct client *c, const char *name)
{
    return ask_nb(c, PMIX_QUERY_PSET_MEMBERSHIP,
                  afresh(c, directive(c, NULL, PMIX_PSET_NAME, STRING_VALUE(name))));
}

static void expect_members(struct client *c, const char *name, const char *members)
{
    const struct answers answers = ask_for_members(c, name);

    EXPECT_STATUS(c, answers.status, PMIX_SUCCESS);
    EXPECT_STRING(c, client_text(c, "the members of %s", name),
                  sorted_procs(c, attrs_items(answers.results, PMIX_QUERY_PSET_MEMBERSHIP)),
                  members);
}

static void queries(struct client *c)
{
    const char *low = set_name(c, "low");
    const char *high = set_name(c, "high");

    define_set(c, low, 0, c->size / 2);
    define_set(c, high, c->size / 2, c->size - 1);
    expect_sets(c, 3, client_text(c, MAIN_PSET ",%s,%s", low, high));
    expect_members(c, MAIN_PSET, ranks_text(c, c->nspace, 0, c->size - 1));
    expect_members(c, low, ranks_text(c, c->nspace, 0, c->size / 2));
    expect_members(c, high, ranks_text(c, c->nspace, c->size / 2, c->size - 1));
    delete_set(c, low);
    expect_sets(c, 2, client_text(c, MAIN_PSET ",%s", high));
    EXPECT_STATUS(c, ask_for_members(c, low).status, PMIX_ERR_NOT_FOUND);
    delete_set(c, high);
}

static void expect_member_of(struct client *c, const pmix_proc_t *proc, const char *names)
{
    pmix_value_t *value = NULL;
    struct attrs *kept = client_keep(c, sizeof(*kept));

    expect_status(c, HERE, "getting PMIX_PSET_NAMES",
                  PMIx_Get(proc, PMIX_PSET_NAMES, NULL, 0, &value), PMIX_SUCCESS);
    attrs_add_value(kept, "", value);
    value_free(value);
    EXPECT_STRING(c, client_text(c, "the sets of rank %u", proc->rank),
                  sorted_names(c, kept->items), sorted_list(c, names));
}

static const char *const launched[] = {"ocean", "ice"};

static void launched_sets(struct client *c)
{
    pmix_app_t apps[COUNT_OF(launched)];

    need_our_host(c, "the set that it names after the main job");
    if (c->rank != 0)
        return;
    for (size_t i = 0; i < COUNT_OF(apps); i++) {
        apps[i] = *child_app(c, 2, launched[i]);
        apps[i].info = directive(c, NULL, PMIX_PSET_NAME, STRING_VALUE(launched[i]))->items;
        apps[i].ninfo = 1;
    }

    struct inbox *endings = listen_for(c, PMIX_EVENT_JOB_END, NULL);
    const struct spawned job = spawn_apps(c, apps, COUNT_OF(apps), flag(c, PMIX_NOTIFY_COMPLETION));

    SETUP(c, job.status);
    expect_sets(c, 3, MAIN_PSET ",ocean,ice");
    expect_members(c, "ocean", ranks_text(c, job.nspace, 0, 1));
    expect_members(c, "ice", ranks_text(c, job.nspace, 2, 3));
    meet(c, "asked", 5);
    inbox_take(endings, job.nspace);
    expect_sets(c, 1, MAIN_PSET);
}

static void launched_child(struct client *c)
{
    expect_member_of(c, &c->self, c->role);
    meet(c, "asked", 5);
}

static void names_at_launch(struct client *c)
{
    need_our_host(c, "the set that it names after the main job");
    for (pmix_rank_t rank = 0; rank < c->size; rank++) {
        const pmix_proc_t proc = client_proc(c, rank);

        expect_member_of(c, &proc, MAIN_PSET);
    }
}

/* Queries from a spawned job, which has no earlier answer cached. */
static void in_second_job(struct client *c)
{
    if (c->rank != 0)
        return;

    struct inbox *endings = listen_for(c, PMIX_EVENT_JOB_END, NULL);

    inbox_take(endings, spawn_children(c, 1, "",
                                       directive(c, flag(c, PMIX_NOTIFY_COMPLETION), PMIX_PSET_NAME,
                                                 STRING_VALUE("ocean"))));
}

static void names_overlap(struct client *c)
{
    ask_host(c, RECORD_DEFINE_PSET, "ice", "0");
    expect_member_of(c, &c->self, "ice,ocean");
}

static const struct client_check checks[] = {
    {.name = "define-event", .req = "PSET-01", .run = define_event},
    {.name = "delete-event", .req = "PSET-02", .run = delete_event},
    {.name = "queries", .req = "PSET-03", .run = queries},
    {.name = "launched-sets",
     .req = "PSET-03 PSET-04",
     .run = launched_sets,
     .child = launched_child},
    {.name = "names-at-launch", .req = "PSET-04", .run = names_at_launch},
    {.name = "names-overlap", .req = "PSET-04", .run = in_second_job, .child = names_overlap},
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "pset", checks, COUNT_OF(checks));
}
