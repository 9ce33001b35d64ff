/* Cpusets, localities and distances, on a private server whose hwloc reads an invented machine: two
 * packages of two cores of two threads. Package 0 has a network card, and package 1 a fabric
 * adapter. */
#include "lib/newer.h"
#include "lib/private_server.h"
#include "lib/scratch_file.h"
#include "support.h"

#include <sched.h>

#define JOB "private.job"

static void open_object(struct text *xml, const char *type, unsigned index, unsigned cpus,
                        unsigned nodes, const char *more)
{
    text_printf(xml,
                "<object type=\"%s\" os_index=\"%u\" cpuset=\"0x%x\" complete_cpuset=\"0x%x\" "
                "nodeset=\"0x%x\" complete_nodeset=\"0x%x\"%s>\n",
                type, index, cpus, cpus, nodes, nodes, more);
}

static void close_objects(struct text *xml, int count)
{
    while (count-- > 0)
        text_add(xml, "</object>\n");
}

static void add_package(struct text *xml, unsigned package)
{
    static const char *const devices[] = {
        "<object type=\"OSDev\" name=\"eth0\" osdev_type=\"2\">\n<info name=\"Address\" "
        "value=\"02:00:00:00:00:01\"/>\n</object>\n",
        "<object type=\"OSDev\" name=\"fab0\" osdev_type=\"3\">\n<info name=\"NodeGUID\" "
        "value=\"1\"/>\n<info name=\"SysImageGUID\" value=\"2\"/>\n</object>\n"};
    const unsigned cpus = 0xfU << 4 * package;
    const unsigned node = 1U << package;

    open_object(xml, "Package", package, cpus, node, "");
    open_object(xml, "NUMANode", package, cpus, node, "");
    close_objects(xml, 1);
    open_object(xml, "L3Cache", package, cpus, node,
                " cache_size=\"4096\" depth=\"3\" cache_type=\"0\"");
    for (unsigned core = 2 * package; core < 2 * package + 2; core++) {
        open_object(xml, "L2Cache", core, 3U << 2 * core, node,
                    " cache_size=\"2048\" depth=\"2\" cache_type=\"0\"");
        open_object(xml, "L1Cache", core, 3U << 2 * core, node,
                    " cache_size=\"1024\" depth=\"1\" cache_type=\"1\"");
        open_object(xml, "Core", core, 3U << 2 * core, node, "");
        for (unsigned thread = 2 * core; thread < 2 * core + 2; thread++) {
            open_object(xml, "PU", thread, 1U << thread, node, "");
            close_objects(xml, 1);
        }
        close_objects(xml, 3);
    }
    close_objects(xml, 1);
    text_add(xml, devices[package]);
    close_objects(xml, 1);
}

static void invent_machine(struct client *c)
{
    const char *path = client_text(c, "%s.xml", c->role);
    struct text xml = {0};

    text_add(&xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<topology version=\"2.0\">\n");
    open_object(&xml, "Machine", 0, 0xff, 3, " allowed_cpuset=\"0xff\" allowed_nodeset=\"0x3\"");
    add_package(&xml, 0);
    add_package(&xml, 1);
    text_add(&xml, "</object>\n</topology>\n");
    append_to_file(c, path, client_adopt(c, text_take(&xml)));
    unsetenv("HWLOC_COMPONENTS");
    setenv("HWLOC_XMLFILE", path, 1);
}

/* Up to 6.1 the library writes to the string, so it gets a copy; see `cpuset-constant`. */
static pmix_cpuset_t *cpuset_of(struct client *c, const char *list)
{
    pmix_cpuset_t *cpuset = client_keep(c, sizeof(*cpuset));

    SETUP(c, PMIx_Parse_cpuset_string(client_text(c, "hwloc:%s", list), cpuset));
    return cpuset;
}

/* Destructs the cpuset. */
static void expect_cpuset(struct client *c, pmix_cpuset_t *cpuset, const char *list)
{
    char *text = NULL;

    EXPECT_STATUS(c, PMIx_server_generate_cpuset_string(cpuset, &text), PMIX_SUCCESS);
    PMIx_Cpuset_destruct(cpuset);
    EXPECT_STRING(c, "the cpuset's string", client_adopt(c, text),
                  client_text(c, "hwloc:%s", list));
}

static void cpuset_strings(struct client *c)
{
    static const char *const lists[] = {"0", "7", "0-7", "0,2,4-6", "63-64", "1000"};

    for (size_t i = 0; i < COUNT_OF(lists); i++)
        expect_cpuset(c, cpuset_of(c, lists[i]), lists[i]);
    EXPECT_ERROR(c, PMIx_Parse_cpuset_string(client_text(c, "no colon"), &(pmix_cpuset_t){0}));
    EXPECT_ERROR(c, PMIx_Parse_cpuset_string(client_text(c, "other:1"), &(pmix_cpuset_t){0}));
}

static void cpuset_constant(struct client *c)
{
    pmix_cpuset_t cpuset = {0};

    EXPECT_STATUS(c, PMIx_Parse_cpuset_string("hwloc:1-2", &cpuset), PMIX_SUCCESS);
    expect_cpuset(c, &cpuset, "1-2");
}

static void cpuset_generated(struct client *c)
{
    pmix_cpuset_t cpuset = {0};

    EXPECT_STATUS(c,
                  NEWER(c, PMIx_server_generate_cpuset, pmix_status_t, const char *,
                        pmix_cpuset_t *)(client_text(c, "hwloc:1,3"), &cpuset),
                  PMIX_SUCCESS);
    expect_cpuset(c, &cpuset, "1,3");
}

/* Printouts of copies differ in what hwloc says of binding, so this looks for the last thread. */
static void expect_invented(struct client *c, const pmix_value_t *topology)
{
    EXPECT_CONTAINS(c, "a copy's printout", client_adopt(c, PMIx_Value_string(topology)),
                    "0x00000080");
}

static void expect_travels(struct client *c, void *data, pmix_data_type_t type)
{
    const pmix_value_t original = {.type = type, .data.ptr = data};
    pmix_value_t values[3] = {0};
    pmix_data_buffer_t buffer = {0};
    int32_t count = 1;

    EXPECT_STATUS(c, PMIx_Value_load(&values[0], data, type), PMIX_SUCCESS);
    EXPECT_STATUS(c, PMIx_Value_xfer(&values[1], &values[0]), PMIX_SUCCESS);
    EXPECT_STATUS(c, PMIx_Data_pack(NULL, &buffer, &values[1], 1, PMIX_VALUE), PMIX_SUCCESS);
    client_adopt(c, buffer.base_ptr);
    EXPECT_STATUS(c, PMIx_Data_unpack(NULL, &buffer, &values[2], &count, PMIX_VALUE), PMIX_SUCCESS);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (type == PMIX_TOPO)
            expect_invented(c, &values[i]);
        else
            EXPECT_VALUE(c, "a copy", reading_of_value(c, &values[i]), original);
        if (type == PMIX_TOPO && i == 0)
            PMIx_Topology_destruct(client_adopt(c, values[i].data.topo));
        else
            PMIx_Value_destruct(&values[i]);
    }
}

static void cpuset_travels(struct client *c)
{
    pmix_cpuset_t *cpuset = cpuset_of(c, "1,4-5");

    expect_travels(c, cpuset, PMIX_PROC_CPUSET);
    expect_cpuset(c, cpuset, "1,4-5");
}

static pmix_topology_t *topology(struct client *c)
{
    pmix_topology_t *loaded = client_keep(c, sizeof(*loaded));

    SETUP(c, PMIx_Load_topology(loaded));
    return loaded;
}

static void topology_travels(struct client *c)
{
    expect_travels(c, topology(c), PMIX_TOPO);
}

static void topology_of_other_source(struct client *c)
{
    EXPECT_STATUS(c, PMIx_Load_topology(&(pmix_topology_t){.source = "other"}),
                  PMIX_ERR_NOT_SUPPORTED);
}

static const char *locality_of(struct client *c, const char *list)
{
    pmix_cpuset_t *cpuset = cpuset_of(c, list);
    char *text = NULL;

    EXPECT_STATUS(c, PMIx_server_generate_locality_string(cpuset, &text), PMIX_SUCCESS);
    PMIx_Cpuset_destruct(cpuset);
    EXPECT_TRUE(c, "there is a locality string", client_adopt(c, text) != NULL);
    return text;
}

static void locality_names_source(struct client *c)
{
    EXPECT_STRING(c, "the start of the locality string",
                  client_text(c, "%.6s", locality_of(c, "0")), "hwloc:");
}

/* If `adds_source`, the strings get the prefix that the Standard asks for, should they lack it. */
static void expect_localities(struct client *c, bool adds_source)
{
    enum {
        SAME_NODE = PMIX_LOCALITY_SHARE_NODE,
        SAME_PACKAGE = SAME_NODE | PMIX_LOCALITY_SHARE_NUMA | PMIX_LOCALITY_SHARE_PACKAGE |
                       PMIX_LOCALITY_SHARE_L3CACHE,
        SAME_CORE = SAME_PACKAGE | PMIX_LOCALITY_SHARE_L2CACHE | PMIX_LOCALITY_SHARE_L1CACHE |
                    PMIX_LOCALITY_SHARE_CORE,
        SAME_THREAD = SAME_CORE | PMIX_LOCALITY_SHARE_HWTHREAD,
    };
    static const struct {
        const char *lists[2];
        int shared;
    } rows[] = {{{"0", "0"}, SAME_THREAD},     {{"0", "1"}, SAME_CORE},
                {{"0", "2"}, SAME_PACKAGE},    {{"0", "4"}, SAME_NODE},
                {{"3-4", "4-7"}, SAME_THREAD}, {{"0,7", "5"}, SAME_PACKAGE}};

    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *texts[2];
        pmix_locality_t shared = 0;

        for (size_t j = 0; j < COUNT_OF(texts); j++) {
            texts[j] = locality_of(c, rows[i].lists[j]);
            if (adds_source && !strstr(texts[j], "hwloc:"))
                texts[j] = client_text(c, "hwloc:%s", texts[j]);
        }

        const pmix_status_t status = PMIx_Get_relative_locality(texts[0], texts[1], &shared);

        if (!adds_source)
            expect_status(c, HERE, "PMIx_Get_relative_locality", status, PMIX_SUCCESS);
        EXPECT_NUMBER(
            c, client_text(c, "what threads %s and %s share", rows[i].lists[0], rows[i].lists[1]),
            shared, rows[i].shared);
    }
}

static void locality_relative(struct client *c)
{
    expect_localities(c, false);
}

static void locality_bits(struct client *c)
{
    expect_localities(c, true);
}

static void add_distances(struct attrs *found, const pmix_device_distance_t distances[],
                          size_t count)
{
    for (size_t i = 0; i < count; i++)
        attrs_add_number(found, distances[i].osname, PMIX_INT,
                         distances[i].mindist <= distances[i].maxdist ? distances[i].mindist : -1);
}

static void on_distances(pmix_status_t status, pmix_device_distance_t *distances, size_t count,
                         void *call, pmix_release_cbfunc_t release, void *release_context)
{
    struct attrs found = {0};

    add_distances(&found, distances, count);
    if (release)
        release(release_context);
    call_complete(call, status, found);
}

/* Each device's name, with its least distance. */
static const struct attrs *distances_from(struct client *c, const char *list,
                                          struct directives *directives, bool blocks,
                                          pmix_status_t *status)
{
    pmix_cpuset_t *cpuset = cpuset_of(c, list);
    pmix_info_t *info = directives ? directives->items : NULL;
    struct call *call = call_create(c);

    if (blocks) {
        pmix_device_distance_t *distances = NULL;
        size_t count = 0;

        *status = PMIx_Compute_distances(topology(c), cpuset, info, count_of(directives),
                                         &distances, &count);
        on_distances(*status, distances, count, call, NULL, NULL);
        PMIx_Data_array_destruct(&(pmix_data_array_t){PMIX_DEVICE_DIST, count, distances});
    } else {
        *status = call_wait(call_started(call, PMIx_Compute_distances_nb(topology(c), cpuset, info,
                                                                         count_of(directives),
                                                                         on_distances, call)));
    }
    PMIx_Cpuset_destruct(cpuset);
    return call_results(call);
}

static void expect_nearer(struct client *c, bool blocks)
{
    pmix_status_t status;

    for (int package = 0; package < 2; package++) {
        const struct attrs *found = distances_from(c, package ? "6-7" : "0", NULL, blocks, &status);

        expect_status(c, HERE, "computing distances", status, PMIX_SUCCESS);

        const int64_t near = attrs_number(found, package ? "fab0" : "eth0", -1);
        const int64_t far = attrs_number(found, package ? "eth0" : "fab0", -1);

        EXPECT_TRUE(c, "the device on the cpuset's package is the nearer", near >= 0 && near < far);
    }
}

static void distances(struct client *c)
{
    expect_nearer(c, true);
}

static void distances_nb(struct client *c)
{
    expect_nearer(c, false);
}

static void expect_only(struct client *c, struct directives *directives, const char *device)
{
    pmix_status_t status;
    const struct attrs *found = distances_from(c, "0", directives, true, &status);

    if (device)
        expect_status(c, HERE, "computing distances", status, PMIX_SUCCESS);
    EXPECT_NUMBER(c, "the number of devices", (int64_t)found->count, device != NULL);
    if (device)
        EXPECT_STRING(c, "the device", found->items[0].key, device);
}

static struct directives *of_type(struct client *c, pmix_device_type_t type)
{
    return directive(c, NULL, PMIX_DEVICE_TYPE, VALUE(PMIX_DEVTYPE, devtype, type));
}

static void distances_by_type(struct client *c)
{
    expect_only(c, of_type(c, PMIX_DEVTYPE_NETWORK), "eth0");

    expect_only(c, of_type(c, PMIX_DEVTYPE_OPENFABRICS), "fab0");
}

static void distances_by_id(struct client *c)
{
    expect_only(c, directive(c, NULL, PMIX_DEVICE_ID, STRING_VALUE("fab0")), "fab0");
}

/* A client that finds nothing asks its server. */
static void distances_to_nothing(struct client *c)
{
    expect_only(c, of_type(c, PMIX_DEVTYPE_DMA), NULL);
    expect_nearer(c, true);
}

struct topology_check {
    const char *name;
    const char *req;
    void (*part)(struct client *c);
    bool suits_client;
};

static pmix_status_t client_part(struct client *c, const void *unused)
{
    (void)unused;
    ((const struct topology_check *)c->check->data)->part(c);
    return PMIx_Finalize(NULL, 0);
}

static void start_on_invented_machine(struct client *c)
{
    struct info_list settings = private_server_settings(c);

    invent_machine(c);
    info_add_bool(&settings, PMIX_SERVER_SHARE_TOPOLOGY, true);
    SETUP(c, private_server_init(c, private_module(), settings));
    /* A client must learn of the machine from its server. */
    unsetenv("HWLOC_XMLFILE");
}

static void in_server(struct client *c)
{
    start_on_invented_machine(c);
    ((const struct topology_check *)c->check->data)->part(c);
    EXPECT_STATUS(c, PMIx_server_finalize(), PMIX_SUCCESS);
}

static void in_client(struct client *c)
{
    start_on_invented_machine(c);
    private_register_job(c, JOB, 1, 0);

    struct guest *guest = guest_connect(c, proc_of(JOB, 0));

    EXPECT_STATUS(c, guest_run(guest, client_part, NULL, 0), PMIX_SUCCESS);
    guest_dismiss(guest);
    EXPECT_STATUS(c, PMIx_server_finalize(), PMIX_SUCCESS);
}

/* On the real machine, since an invented one has no bindings. */
static void own_binding(struct client *c)
{
    const int cpu = sched_getcpu();
    pmix_cpuset_t cpuset = {0};
    cpu_set_t only;

    CPU_ZERO(&only);
    CPU_SET((size_t)cpu, &only);
    SETUP(c, sched_setaffinity(0, sizeof(only), &only) == 0 ? PMIX_SUCCESS : PMIX_ERROR);
    private_server_start(c);
    EXPECT_STATUS(c, PMIx_Get_cpuset(&cpuset, PMIX_CPUBIND_THREAD), PMIX_SUCCESS);
    expect_cpuset(c, &cpuset, client_text(c, "%d", cpu));
    cpuset = (pmix_cpuset_t){0};
    EXPECT_STATUS(c, PMIx_Get_cpuset(&cpuset, PMIX_CPUBIND_PROCESS), PMIX_SUCCESS);
    expect_cpuset(c, &cpuset, client_text(c, "%d", cpu));
    EXPECT_STATUS(c, PMIx_server_finalize(), PMIX_SUCCESS);
}

/* A client's library has loaded no topology at this point. */
static void binding_without_topology(struct client *c)
{
    pmix_cpuset_t cpuset = {0};

    EXPECT_STATUS(c, PMIx_Get_cpuset(&cpuset, PMIX_CPUBIND_PROCESS), PMIX_SUCCESS);
    EXPECT_TRUE(c, "the cpuset has a source and a bitmap", cpuset.source && cpuset.bitmap);
    PMIx_Cpuset_destruct(&cpuset);
}

void add_topology_checks(void)
{
    static const struct topology_check rows[] = {
        {"cpuset-strings", "SUP-07", cpuset_strings, false},
        {"cpuset-constant", "SUP-07", cpuset_constant, false},
        {"cpuset-generated", "SUP-13", cpuset_generated, false},
        {"cpuset-travels", "SUP-03", cpuset_travels, false},
        {"cpuset", "SUP-07", binding_without_topology, true},
        {"topology-travels", "SUP-03 SUP-10", topology_travels, true},
        {"topology-other-source", "SUP-10", topology_of_other_source, false},
        {"locality-source", "SUP-08", locality_names_source, false},
        {"locality-relative", "SUP-08", locality_relative, false},
        {"locality-bits", "SUP-08", locality_bits, false},
        {"distances", "SUP-09", distances, true},
        {"distances-nb", "SUP-09", distances_nb, true},
        {"distances-by-type", "SUP-09", distances_by_type, false},
        {"distances-by-id", "SUP-09", distances_by_id, false},
        {"distances-to-nothing", "SUP-09", distances_to_nothing, true},
    };

    for (const struct topology_check *row = rows; row < rows + COUNT_OF(rows); row++) {
        add_check(
            (struct client_check)PRIVATE(joined_name("host", row->name), row->req, in_server, row));
        if (row->suits_client)
            add_check((struct client_check)PRIVATE(joined_name("client", row->name), row->req,
                                                   in_client, row));
    }
    add_check((struct client_check)PRIVATE("host-binding", "SUP-07", own_binding, NULL));
}
