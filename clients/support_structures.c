/* The functions that construct, destruct, create and free each structure, which came with 5.0. */
#include "lib/newer.h"
#include "support.h"

enum { ITEMS = 3, MOST_POINTERS = 4 };

/* `strings` and `lists` give the members that own a string or an argv, as offsets plus one. */
struct structure {
    const char *name;
    const char *prefix;
    pmix_data_type_t type;
    size_t size;
    size_t strings[MOST_POINTERS];
    size_t lists[MOST_POINTERS];
};

#define AT(type, member) (offsetof(type, member) + 1)
#define NONE \
    {        \
        0    \
    }

static const struct structure structures[] = {
    {"app",
     "App",
     PMIX_APP,
     sizeof(pmix_app_t),
     {AT(pmix_app_t, cmd), AT(pmix_app_t, cwd)},
     {AT(pmix_app_t, argv), AT(pmix_app_t, env)}},
    {"bytes",
     "Byte_object",
     PMIX_BYTE_OBJECT,
     sizeof(pmix_byte_object_t),
     {AT(pmix_byte_object_t, bytes)},
     NONE},
    {"coord", "Coord", PMIX_COORD, sizeof(pmix_coord_t), {AT(pmix_coord_t, coord)}, NONE},
    {"cpuset", "Cpuset", PMIX_PROC_CPUSET, sizeof(pmix_cpuset_t), NONE, NONE},
    {"device",
     "Device",
     DEVICE_TYPE,
     sizeof(struct device),
     {AT(struct device, uuid), AT(struct device, osname)},
     NONE},
    {"device-distance",
     "Device_distance",
     PMIX_DEVICE_DIST,
     sizeof(pmix_device_distance_t),
     {AT(pmix_device_distance_t, uuid), AT(pmix_device_distance_t, osname)},
     NONE},
    {"endpoint",
     "Endpoint",
     PMIX_ENDPOINT,
     sizeof(pmix_endpoint_t),
     {AT(pmix_endpoint_t, uuid), AT(pmix_endpoint_t, osname)},
     NONE},
    {"envar",
     "Envar",
     PMIX_ENVAR,
     sizeof(pmix_envar_t),
     {AT(pmix_envar_t, envar), AT(pmix_envar_t, value)},
     NONE},
    {"geometry",
     "Geometry",
     PMIX_GEOMETRY,
     sizeof(pmix_geometry_t),
     {AT(pmix_geometry_t, uuid), AT(pmix_geometry_t, osname)},
     NONE},
    {"info", "Info", PMIX_INFO, sizeof(pmix_info_t), NONE, NONE},
    {"node-pid",
     "Node_pid",
     NODE_PID_TYPE,
     sizeof(struct node_pid),
     {AT(struct node_pid, hostname)},
     NONE},
    {"pdata", "Pdata", PMIX_PDATA, sizeof(pmix_pdata_t), NONE, NONE},
    {"proc", "Proc", PMIX_PROC, sizeof(pmix_proc_t), NONE, NONE},
    {"proc-info",
     "Proc_info",
     PMIX_PROC_INFO,
     sizeof(pmix_proc_info_t),
     {AT(pmix_proc_info_t, hostname), AT(pmix_proc_info_t, executable_name)},
     NONE},
    {"query", "Query", PMIX_QUERY, sizeof(pmix_query_t), NONE, {AT(pmix_query_t, keys)}},
    {"regattr",
     "Regattr",
     PMIX_REGATTR,
     sizeof(pmix_regattr_t),
     {AT(pmix_regattr_t, name)},
     {AT(pmix_regattr_t, description)}},
    {"resource-unit", "Resource_unit", RESOURCE_UNIT_TYPE, sizeof(struct resource_unit), NONE,
     NONE},
    {"topology", "Topology", PMIX_TOPO, sizeof(pmix_topology_t), NONE, NONE},
    {"value", "Value", PMIX_VALUE, sizeof(pmix_value_t), NONE, NONE},
};

static void (*member_function(struct client *c, const char *suffix))(void)
{
    const struct structure *structure = c->check->data;

    return newer_function(c, client_text(c, "PMIx_%s_%s", structure->prefix, suffix));
}

static void **pointer_at(void *item, size_t place)
{
    return (void **)(void *)((char *)item + place - 1);
}

/* Asserts that the item owns nothing yet, and gives it memory for the library to free. */
static void fill(struct client *c, void *item)
{
    const struct structure *structure = c->check->data;

    for (size_t i = 0; i < MOST_POINTERS; i++) {
        struct words list = {0};

        if (structure->strings[i]) {
            EXPECT_TRUE(c, "a new structure's pointer is NULL",
                        !*pointer_at(item, structure->strings[i]));
            *pointer_at(item, structure->strings[i]) = xstrdup("text");
        }
        if (structure->lists[i]) {
            EXPECT_TRUE(c, "a new structure's list is NULL",
                        !*pointer_at(item, structure->lists[i]));
            words_add(&list, "word");
            *pointer_at(item, structure->lists[i]) = list.items;
        }
    }
}

/* Padding may keep the pattern, but is shorter than a pointer. */
static void expect_initialized(struct client *c, const void *item, int pattern)
{
    const struct structure *structure = c->check->data;
    char untouched[sizeof(void *)];

    memset(untouched, pattern, sizeof(untouched));
    EXPECT_TRUE(c, "every member is initialized",
                item && !memmem(item, structure->size, untouched, sizeof(untouched)));
}

static void constructs(struct client *c)
{
    enum { PATTERN = 0x5a };
    const struct structure *structure = c->check->data;
    void (*const construct)(void *) = (void (*)(void *))member_function(c, "construct");
    char *item = memset(client_keep(c, structure->size + 1), PATTERN, structure->size + 1);

    construct(item);
    expect_initialized(c, item, PATTERN);
    fill(c, item);
    ((void (*)(void *))member_function(c, "destruct"))(item);
    EXPECT_NUMBER(c, "the byte after the structure", item[structure->size], PATTERN);
}

/* Leaves a pattern in the block that the allocator will most likely hand out next. */
static int soil_heap(size_t size)
{
    enum { PATTERN = 0x5a };
    void *(*volatile const set)(void *, int, size_t) = memset;

    free(set(xcalloc(1, size), PATTERN, size));
    return PATTERN;
}

static void fill_all(struct client *c, char *items, int pattern)
{
    const struct structure *structure = c->check->data;

    EXPECT_TRUE(c, "there is an array", items != NULL);
    for (size_t i = 0; i < ITEMS; i++) {
        expect_initialized(c, items + i * structure->size, pattern);
        fill(c, items + i * structure->size);
    }
}

static void creates(struct client *c)
{
    const struct structure *structure = c->check->data;
    void (*const create)(void) = member_function(c, "create");
    const int pattern = soil_heap(ITEMS * structure->size);
    char *items = structure->type == PMIX_COORD ? ((void *(*)(size_t, size_t))create)(0, ITEMS)
                                                : ((void *(*)(size_t))create)(ITEMS);

    void **held = client_keep(c, sizeof(*held));

    *held = items;
    fill_all(c, items, pattern);
    ((void (*)(void *, size_t))member_function(c, "free"))(items, ITEMS);
    *held = NULL;
}

static void creates_data_array(struct client *c)
{
    const struct structure *structure = c->check->data;
    pmix_data_array_t *(*const create)(size_t, pmix_data_type_t) =
        NEWER(c, PMIx_Data_array_create, pmix_data_array_t *, size_t, pmix_data_type_t);

    member_function(c, "create");

    const int pattern = soil_heap(ITEMS * structure->size);
    pmix_data_array_t *array = create(ITEMS, structure->type);
    void **held = client_keep(c, sizeof(*held));

    *held = array;
    EXPECT_NUMBER(c, "the array's type", array->type, structure->type);
    EXPECT_NUMBER(c, "the array's size", (int64_t)array->size, ITEMS);
    if (structure->type != PMIX_COORD)
        fill_all(c, array->array, pattern);
    NEWER(c, PMIx_Data_array_free, void, pmix_data_array_t *)(array);
    *held = NULL;
}

/* The types that came after 4.2, which the samples lack */

struct newer_sample {
    const char *name;
    const char *witness; /* a function that came with the type */
    pmix_data_type_t type;
    const void *items; /* two */
    size_t size;
    const char *(*describe)(struct client *c, const void *item);
};

static const char *describe_device(struct client *c, const void *item)
{
    const struct device *it = item;

    return client_text(c, "%s %s %llu", it->uuid, it->osname, (unsigned long long)it->type);
}

static const char *describe_unit(struct client *c, const void *item)
{
    const struct resource_unit *it = item;

    return client_text(c, "%zu of %llu", it->count, (unsigned long long)it->type);
}

static const char *describe_node_pid(struct client *c, const void *item)
{
    const struct node_pid *it = item;

    return client_text(c, "%s %u %d", it->hostname, it->nodeid, it->pid);
}

static const struct newer_sample newer_samples[] = {
    {"device", "PMIx_Device_create", DEVICE_TYPE,
     (const struct device[]){{"uuid", "gpu0", PMIX_DEVTYPE_GPU}, {"u", "o", UINT64_MAX}},
     sizeof(struct device), describe_device},
    {"resource-unit", "PMIx_Resource_unit_create", RESOURCE_UNIT_TYPE,
     (const struct resource_unit[]){{PMIX_DEVTYPE_GPU, 1}, {UINT64_MAX, SIZE_MAX}},
     sizeof(struct resource_unit), describe_unit},
    {"node-pid", "PMIx_Node_pid_create", NODE_PID_TYPE,
     (const struct node_pid[]){{"node", 1, 2}, {"n", UINT32_MAX, -1}}, sizeof(struct node_pid),
     describe_node_pid},
};

static void expect_newer(struct client *c, const char *function, const pmix_value_t *value,
                         bool is_array)
{
    const struct newer_sample *sample = c->check->data;
    const char *items =
        is_array && value->data.darray ? value->data.darray->array : value->data.ptr;

    EXPECT_TRUE(c, client_text(c, "%s gives data", function), items != NULL);
    for (size_t i = 0; i < (is_array ? 2U : 1U); i++)
        EXPECT_STRING(c, client_text(c, "the result of %s", function),
                      sample->describe(c, items + i * sample->size),
                      sample->describe(c, (const char *)sample->items + i * sample->size));
}

static void handle_newer(struct client *c, bool is_array)
{
    const struct newer_sample *sample = c->check->data;
    const pmix_data_array_t array = {sample->type, 2, (void *)sample->items};
    pmix_value_t *values = held_values(c, 3);
    pmix_data_buffer_t buffer = {0};
    int32_t count = 1;

    newer_function(c, sample->witness);
    EXPECT_STATUS(c,
                  is_array ? PMIx_Value_load(values, &array, PMIX_DATA_ARRAY)
                           : PMIx_Value_load(values, sample->items, sample->type),
                  PMIX_SUCCESS);
    expect_newer(c, "PMIx_Value_load", &values[0], is_array);
    EXPECT_STATUS(c, PMIx_Value_xfer(&values[1], &values[0]), PMIX_SUCCESS);
    expect_newer(c, "PMIx_Value_xfer", &values[1], is_array);
    EXPECT_STATUS(c, PMIx_Data_pack(NULL, &buffer, &values[0], 1, PMIX_VALUE), PMIX_SUCCESS);
    client_adopt(c, buffer.base_ptr);
    EXPECT_STATUS(c, PMIx_Data_unpack(NULL, &buffer, &values[2], &count, PMIX_VALUE), PMIX_SUCCESS);
    expect_newer(c, "PMIx_Data_unpack", &values[2], is_array);
    EXPECT_TRUE(c, "PMIx_Value_string gives a string",
                client_adopt(c, PMIx_Value_string(values)) != NULL);
    release_values(values, 3);
}

static void handles_newer_value(struct client *c)
{
    handle_newer(c, false);
}

static void handles_newer_array(struct client *c)
{
    handle_newer(c, true);
}

static void add(const char *verb, const char *name, void (*run)(struct client *c), const void *data)
{
    add_check((struct client_check){
        .name = joined_name(verb, name), .req = "SUP-13", .run = run, .data = data});
}

void add_structure_checks(void)
{
    for (const struct structure *it = structures; it < structures + COUNT_OF(structures); it++) {
        add("construct", it->name, constructs, it);
        add("create", it->name, creates, it);
        add("create-array-of", it->name, creates_data_array, it);
    }
    for (size_t i = 0; i < COUNT_OF(newer_samples); i++) {
        add("newer", newer_samples[i].name, handles_newer_value, &newer_samples[i]);
        add("newer-array-of", newer_samples[i].name, handles_newer_array, &newer_samples[i]);
    }
}
