/* The resource usage that PMIx_Process_monitor reports from 6.1 on, judged by libpmix's header. */
#include "hosting.h"
#include "lib/inbox.h"
#include "lib/reply.h"

#include <glob.h>

#define OF_PROCS "pmix.monitor.presuse"
#define OF_NODE "pmix.monitor.ndresuse"
#define OF_NETWORKS "pmix.monitor.netresuse"
#define OF_DISKS "pmix.monitor.dkresuse"
#define PROC_USAGE "pmix.proc.res"
#define NODE_USAGE "pmix.node.res"
#define REMOTE_NODE "there"

enum { NODE_PID_TYPE = 73, SAMPLE_EVENT = PMIX_EXTERNAL_ERR_BASE - 61 };

/* Ranks 0 and 1 are clients of the server, and rank 2 is on another node. */
struct usage {
    const char *name;
    void (*judge)(struct client *c);
    const char *parameter;                                  /* that is set to 1 */
    enum { STAYS, LEAVES_DURING, ENDS_BEFORE } second_rank; /* and the monitor */
};

static pid_t second_pid;

static pmix_value_t array_of(struct client *c, pmix_data_type_t type, const void *items,
                             size_t count, size_t size)
{
    const pmix_data_array_t array = {type, count,
                                     count ? client_adopt(c, xmemdup(items, count * size)) : NULL};

    return VALUE(PMIX_DATA_ARRAY, darray, client_adopt(c, xmemdup(&array, sizeof(array))));
}

/* With no `resource`, it asks for all. */
static struct reply measure(struct client *c, const char *kind, const char *resource,
                            const struct directives *directives)
{
    const pmix_value_t wanted = array_of(c, PMIX_INFO, resource ? flag(c, resource)->items : NULL,
                                         resource != NULL, sizeof(pmix_info_t));
    pmix_info_t *results = NULL;
    size_t count = 0;
    const pmix_status_t status =
        PMIx_Process_monitor(directive(c, NULL, kind, wanted)->items, SAMPLE_EVENT,
                             items_of(directives), count_of(directives), &results, &count);

    expect_status(c, HERE, "PMIx_Process_monitor", status, PMIX_SUCCESS);
    return reply_of_results(c, status, results, count);
}

static void expect_ranks(struct client *c, const struct directives *directives,
                         const char *expected)
{
    const struct attrs *results = measure(c, OF_PROCS, NULL, directives).results;
    struct text ranks = {0};

    for (int64_t rank = 0; rank < 3; rank++) {
        for (const struct attr *it = results->items; it < results->items + results->count; it++) {
            const struct attr *proc = attrs_find(&it->items, PMIX_PROCID);

            if (strcmp(it->key, PROC_USAGE) == 0 && proc && proc->number == rank)
                text_printf(&ranks, "<%d>", (int)rank);
        }
    }
    EXPECT_STRING(c, "the ranks reported",
                  ranks.length ? client_adopt(c, text_take(&ranks)) : "none", expected);
}

static struct directives *local_only(struct client *c, struct directives *list)
{
    return directive(c, list, "pmix.monitor.local", BOOL_VALUE(true));
}

static struct directives *targeting(struct client *c, pmix_rank_t rank)
{
    const pmix_proc_t proc = proc_of(JOB, rank);

    return directive(c, NULL, "pmix.monitor.tgtproc",
                     array_of(c, PMIX_PROC, &proc, 1, sizeof(proc)));
}

static void all_local(struct client *c)
{
    expect_ranks(c, local_only(c, NULL), "<0><1>");
}

/* The host has yet to deregister rank 1, whose process is gone. */
static void after_an_end(struct client *c)
{
    expect_ranks(c, local_only(c, NULL), "<0>");
}

static void by_proc(struct client *c)
{
    expect_ranks(c, targeting(c, 1), "<1>");
}

static void by_wildcard(struct client *c)
{
    expect_ranks(c, local_only(c, targeting(c, PMIX_RANK_WILDCARD)), "<0><1>");
}

static void by_pid(struct client *c)
{
    const struct {
        char *hostname;
        uint32_t nodeid;
        pid_t pid;
    } target = {PRIVATE_HOSTNAME, 0, second_pid};

    expect_ranks(c,
                 directive(c, NULL, "pmix.monitor.tgtpid",
                           array_of(c, NODE_PID_TYPE, &target, 1, sizeof(target))),
                 "<1>");
}

static struct directives *on_nodes(struct client *c, size_t first, size_t count)
{
    static const char *const names[] = {PRIVATE_HOSTNAME, REMOTE_NODE};

    return directive(c, NULL, "pmix.monitor.tgtnode",
                     array_of(c, PMIX_STRING, names + first, count, sizeof(*names)));
}

static void by_node(struct client *c)
{
    expect_ranks(c, on_nodes(c, 0, 1), "<0><1>");
}

static void by_node_id(struct client *c)
{
    expect_ranks(c,
                 directive(c, NULL, "pmix.monitor.tgtndids",
                           array_of(c, PMIX_UINT32, &(uint32_t){0}, 1, sizeof(uint32_t))),
                 "<0><1>");
}

static void remote_node(struct client *c)
{
    expect_ranks(c, on_nodes(c, 1, 1), "<2>");
}

static void both_nodes(struct client *c)
{
    expect_ranks(c, on_nodes(c, 0, 2), "<0><1><2>");
}

static const struct attrs *entry_of(struct client *c, struct reply reply, const char *key,
                                    const char *sample_time)
{
    const struct attr *entry = attrs_find(reply.results, key);

    EXPECT_TRUE(c, client_text(c, "the results have %s", key), entry != NULL);
    EXPECT_TRUE(c, "the sample has its time", attrs_find(&entry->items, sample_time) != NULL);
    return &entry->items;
}

static void one_resource(struct client *c)
{
    const struct attrs *entry =
        entry_of(c, measure(c, OF_PROCS, "pmix.proc.osstate", local_only(c, NULL)), PROC_USAGE,
                 "pmix.proc.samptime");

    EXPECT_STRING(c, "the first key", entry->items[0].key, PMIX_PROCID);
    EXPECT_TRUE(c, "the state is given, and the size is not",
                attrs_string(entry, "pmix.proc.osstate") && !attrs_find(entry, "pmix.proc.vsize"));
}

/* libpmix nests the sample in an entry of the same name, beside the node's own name. */
static void node(struct client *c)
{
    const struct attrs *outer =
        attrs_items(measure(c, OF_NODE, NULL, local_only(c, NULL)).results, NODE_USAGE);
    const struct attrs *sample =
        attrs_find(outer, NODE_USAGE) ? attrs_items(outer, NODE_USAGE) : outer;

    EXPECT_ATTR(c, outer, PMIX_HOSTNAME, STRING_VALUE(PRIVATE_HOSTNAME));
    EXPECT_TRUE(c, "the sample has its time and the node's memory",
                attrs_find(sample, "pmix.node.samptime") && attrs_find(sample, "pmix.node.mtot"));
}

/* A machine may have no such devices. */
static void expect_devices(struct client *c, const char *kind, const char *id, const char *files)
{
    const struct attrs *results = measure(c, kind, NULL, local_only(c, NULL)).results;
    glob_t present;
    const bool has_some = glob(files, GLOB_BRACE, NULL, &present) == 0;

    globfree(&present);
    if (!has_some)
        check_skip(c, client_text(c, "needs a device in %s", files));
    EXPECT_TRUE(c, "a device is reported", results->count > 0);
    for (const struct attr *it = results->items; it < results->items + results->count; it++)
        EXPECT_STRING(c, "a device's first key", it->items.count ? it->items.items[0].key : NULL,
                      id);
}

static void disks(struct client *c)
{
    expect_devices(c, OF_DISKS, "pmix.disk.id", "/sys/block/{sd,vd,nvme}*");
}

static void networks(struct client *c)
{
    expect_devices(c, OF_NETWORKS, "pmix.net.id", "/sys/class/net/*");
}

static void devices(struct client *c)
{
    static const char *const kinds[] = {OF_DISKS, OF_NETWORKS};

    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        measure(c, kinds[i], NULL, local_only(c, NULL));
}

static struct inbox *samples;

static pmix_status_t start_sampling(struct client *c, const void *unused)
{
    struct directives *directives =
        directive(c, directive(c, local_only(c, NULL), "pmix.monitor.resrate", U32_VALUE(1)),
                  PMIX_MONITOR_ID, STRING_VALUE("usage"));

    (void)unused;
    samples = listen_for(c, SAMPLE_EVENT, NULL);
    return measure(c, OF_PROCS, NULL, directives).status;
}

static void periodic(struct client *c)
{
    pmix_info_t *results = NULL;
    size_t count = 0;

    if (!samples)
        start_sampling(c, NULL);
    EXPECT_TRUE(c, "the event has a sample",
                attrs_find(&inbox_take(samples, NULL)->info, PROC_USAGE) != NULL);
    EXPECT_STATUS(
        c,
        PMIx_Process_monitor(directive(c, NULL, PMIX_MONITOR_CANCEL, STRING_VALUE("usage"))->items,
                             SAMPLE_EVENT, NULL, 0, &results, &count),
        PMIX_SUCCESS);
    keep_results(c, results, count);
}

/* The host knows of rank 2 alone, and reports it if its node is among the targets. */
static pmix_status_t on_monitor(const pmix_proc_t *requester, const pmix_info_t *monitor,
                                pmix_status_t code, const pmix_info_t directives[], size_t count,
                                pmix_info_cbfunc_t done, void *context)
{
    static pmix_proc_t remote = {JOB, 2};
    static pmix_info_t id = {.key = PMIX_PROCID,
                             .value = {.type = PMIX_PROC, .data.proc = &remote}};
    static pmix_data_array_t entry = {PMIX_INFO, 1, &id};
    static pmix_info_t usage = {.key = PROC_USAGE,
                                .value = {.type = PMIX_DATA_ARRAY, .data.darray = &entry}};
    bool is_target = false;

    (void)requester, (void)monitor, (void)code;
    for (size_t i = 0; i < count; i++)
        is_target |= strcmp(directives[i].key, "pmix.monitor.tgtnode") == 0;
    done(PMIX_SUCCESS, is_target ? &usage : NULL, is_target, context, NULL, NULL);
    return PMIX_SUCCESS;
}

static pmix_status_t judge(struct client *c, const void *pid)
{
    second_pid = *(const pid_t *)pid;
    ((const struct usage *)c->check->data)->judge(c);
    return PMIX_SUCCESS;
}

static void dismiss(struct client *c, struct guest *guest)
{
    SETUP(c, guest_do(guest, DO_FINALIZE));
    guest_dismiss(guest);
}

static void reports_usage(struct client *c, bool to_host)
{
    const struct usage *usage = c->check->data;
    struct guest *guests[2];
    size_t living = COUNT_OF(guests);

    if (!library_is_at_least(6, 1, 0))
        check_skip(c, "the library reports resource usage from 6.1.0 on");

    struct info_list settings = private_server_settings(c);

    if (usage->parameter)
        setenv(usage->parameter, "1", 1);
    info_add_u32(&settings, PMIX_NODEID, 0);
    info_add_bool(&settings, PMIX_SERVER_ENABLE_MONITORING, true);
    private_module()->monitor = on_monitor;
    SETUP(c, private_server_init(c, private_module(), settings));
    private_register_job(c, JOB, 2, 1);
    for (pmix_rank_t rank = 0; rank < COUNT_OF(guests); rank++)
        guests[rank] = guest_connect(c, proc_of(JOB, rank));

    const pid_t pid = guest_pid(guests[1]);

    if (usage->second_rank == LEAVES_DURING) {
        SETUP(c, guest_run(guests[0], start_sampling, NULL, 0));
        dismiss(c, guests[--living]);
        PMIx_server_deregister_client(&(pmix_proc_t){JOB, 1}, NULL, NULL);
    }
    if (usage->second_rank == ENDS_BEFORE)
        dismiss(c, guests[--living]);
    SETUP(c, to_host ? judge(c, &pid) : guest_run(guests[0], judge, &pid, sizeof(pid)));
    for (size_t i = 0; i < living; i++)
        dismiss(c, guests[i]);
    finish_server(c, NULL);
}

static void reports_to_host(struct client *c)
{
    reports_usage(c, true);
}

static void reports_to_client(struct client *c)
{
    reports_usage(c, false);
}

void add_usage_checks(void)
{
    static const struct usage rows[] = {
        {"local", .judge = all_local},
        {"remote-node", .judge = remote_node},
        {"both-nodes", .judge = both_nodes},
        {"by-proc", .judge = by_proc},
        {"by-wildcard", .judge = by_wildcard},
        {"by-pid", .judge = by_pid},
        {"by-node", .judge = by_node},
        {"by-node-id", .judge = by_node_id},
        {"one-resource", .judge = one_resource},
        {"node", .judge = node},
        {"devices", .judge = devices},
        {"disks", .judge = disks},
        {"networks", .judge = networks},
        {"periodic", .judge = periodic},
        {"periodic-on-own-thread", periodic,
         .parameter = "PMIX_MCA_pstat_base_use_separate_thread"},
        {"periodic-after-an-end", periodic, .second_rank = LEAVES_DURING},
        {"after-an-end", after_an_end, .second_rank = ENDS_BEFORE},
    };
    /* The first rows take each of the library's three routes, so a host asks these too. */
    enum { ROUTES = 3 };

    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        add_check((struct client_check)PRIVATE(joined_name("usage", rows[i].name), "HOST-09",
                                               reports_to_client, &rows[i]));
        if (i < ROUTES)
            add_check((struct client_check)PRIVATE(joined_name("usage-host", rows[i].name),
                                                   "HOST-09", reports_to_host, &rows[i]));
    }
}
