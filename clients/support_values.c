/* Every operation on a value, tried on every sample of kv_samples.h and on structures whose
 * pointers are all NULL. Each pair is a check of its own. */
#include "calls/tracker.h"
#include "kv_samples.h"
#include "lib/newer.h"
#include "support.h"

#define KEY "key"

struct operation {
    const char *name;
    const char *req;
    void (*apply)(struct client *c, const pmix_value_t *sample);
    bool (*fits)(const pmix_value_t *sample); /* NULL for all */
};

struct pair {
    const struct operation *operation;
    const struct samples *samples;
};

/* Runs a statement as a visit to that function, so that a crash is reported with its name. */
#define INSIDE(function, statement)                                \
    do {                                                           \
        const struct visit visit_ = tracker_enter(API_##function); \
                                                                   \
        statement;                                                 \
        tracker_leave(visit_, true);                               \
    } while (0)

struct reading reading_of_value(struct client *c, const pmix_value_t *value)
{
    struct text text = {0};

    text_add_value(&text, value);
    return (struct reading){.text = client_adopt(c, text_take(&text))};
}

static bool is_pointed_to(pmix_data_type_t type)
{
    static const pmix_data_type_t types[] = {
        PMIX_STRING, PMIX_PROC_NSPACE, PMIX_PROC,        PMIX_PROC_INFO, PMIX_DATA_ARRAY,
        PMIX_COORD,  PMIX_GEOMETRY,    PMIX_DEVICE_DIST, PMIX_ENDPOINT,  PMIX_REGATTR};

    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (types[i] == type)
            return true;
    }
    return false;
}

/* The data as PMIx_Value_load takes it. */
static void *data_of(const pmix_value_t *value)
{
    return value->type == PMIX_REGEX    ? value->data.bo.bytes
           : is_pointed_to(value->type) ? value->data.ptr
                                        : (void *)&value->data;
}

/* The samples are static, so the library crashes here if the copy shares memory with one. */
static void expect_copy(struct client *c, const char *function, pmix_status_t status,
                        pmix_value_t *copy, const pmix_value_t *sample)
{
    expect_status(c, HERE, function, status, PMIX_SUCCESS);

    const struct reading reading = reading_of_value(c, copy);

    INSIDE(Value_destruct, PMIx_Value_destruct(copy));
    EXPECT_VALUE(c, client_text(c, "the result of %s", function), reading, *sample);
}

static void expect_list(struct client *c, const char *function, void *list,
                        const pmix_value_t *sample)
{
    pmix_data_array_t array = {0};
    const pmix_status_t status = PMIx_Info_list_convert(list, &array);

    PMIx_Info_list_release(list);
    EXPECT_STATUS(c, status, PMIX_SUCCESS);

    pmix_info_t *info = client_adopt(c, array.array);

    EXPECT_NUMBER(c, "the length of the list", (int64_t)array.size, 1);
    expect_copy(c, function, status, &info->value, sample);
}

static void load(struct client *c, const pmix_value_t *sample)
{
    pmix_info_t info = {0};
    pmix_value_t value = {0};
    pmix_status_t status;

    INSIDE(Value_load, status = PMIx_Value_load(&value, data_of(sample), sample->type));
    expect_copy(c, "PMIx_Value_load", status, &value, sample);
    expect_copy(c, "PMIx_Info_load", PMIx_Info_load(&info, KEY, data_of(sample), sample->type),
                &info.value, sample);
    EXPECT_STRING(c, "the key", info.key, KEY);

    void *list = PMIx_Info_list_start();

    EXPECT_STATUS(c, PMIx_Info_list_add(list, KEY, data_of(sample), sample->type), PMIX_SUCCESS);
    expect_list(c, "PMIx_Info_list_add", list, sample);
}

static void transfer(struct client *c, const pmix_value_t *sample)
{
    const pmix_info_t source = {.key = KEY, .flags = PMIX_INFO_REQD, .value = *sample};
    pmix_info_t info = {0};
    pmix_value_t value = {0};
    pmix_status_t status;

    INSIDE(Value_xfer, status = PMIx_Value_xfer(&value, sample));
    expect_copy(c, "PMIx_Value_xfer", status, &value, sample);
    expect_copy(c, "PMIx_Info_xfer", PMIx_Info_xfer(&info, &source), &info.value, sample);
    EXPECT_STRING(c, "the key", info.key, KEY);
    EXPECT_NUMBER(c, "the directives", info.flags, PMIX_INFO_REQD);

    void *list = PMIx_Info_list_start();

    EXPECT_STATUS(c, PMIx_Info_list_xfer(list, &source), PMIX_SUCCESS);
    expect_list(c, "PMIx_Info_list_xfer", list, sample);
}

static bool is_array(const pmix_value_t *sample)
{
    return sample->type == PMIX_DATA_ARRAY;
}

static bool has_items(const pmix_value_t *sample)
{
    return is_array(sample) && sample->data.darray->size;
}

static bool is_single(const pmix_value_t *sample)
{
    return !is_array(sample) && sample->type != PMIX_UNDEF && sample->type != PMIX_REGEX &&
           data_of(sample);
}

static pmix_value_t *array_of_one(struct client *c, pmix_data_type_t type, void *item)
{
    pmix_value_t *value = client_keep(c, sizeof(*value));
    const pmix_data_array_t array = {type, 1, item};

    *value = VALUE(PMIX_DATA_ARRAY, darray, client_adopt(c, xmemdup(&array, sizeof(array))));
    return value;
}

/* The first item of an array, as PMIx_Data_copy and PMIx_Data_print take it. */
static void *first_item(const pmix_data_array_t *array)
{
    return array->type == PMIX_STRING ? *(char **)array->array : array->array;
}

static void copy_item(struct client *c, const pmix_value_t *sample)
{
    const pmix_data_array_t *array = sample->data.darray;
    void *item = NULL;

    EXPECT_STATUS(c, PMIx_Data_copy(&item, first_item(array), array->type), PMIX_SUCCESS);
    EXPECT_TRUE(c, "there is a copy", item && item != first_item(array));

    pmix_value_t *copy = array_of_one(
        c, array->type, array->type == PMIX_STRING ? xmemdup(&item, sizeof(item)) : item);
    const struct reading reading = reading_of_value(c, copy);

    INSIDE(Value_destruct, PMIx_Data_array_destruct(copy->data.darray));
    EXPECT_VALUE(c, "the result of PMIx_Data_copy", reading,
                 *array_of_one(c, array->type, array->array));
}

/* The Standard has the library allocate the result. libpmix wants the caller's storage for simple
 * types, which `unload-allocates` is about, so these checks offer some. */
static void unload(struct client *c, const pmix_value_t *sample)
{
    pmix_value_t source = *sample;
    pmix_value_t result = {.type = sample->type};
    void *storage = client_keep(c, sizeof(pmix_proc_t));
    void *data = storage;
    size_t size = 0;
    pmix_status_t status;

    INSIDE(Value_unload, status = PMIx_Value_unload(&source, &data, &size));
    expect_status(c, HERE, "PMIx_Value_unload", status, PMIX_SUCCESS);
    if (sample->type == PMIX_BYTE_OBJECT) {
        /* The bytes or their object: the Standard does not say which is "the data". */
        const bool is_object = data && size != sample->data.bo.size;

        EXPECT_TRUE(c, "the bytes unloaded are a copy", !data || data != sample->data.bo.bytes);
        result.data.bo = is_object ? *(pmix_byte_object_t *)client_adopt(c, data)
                                   : (pmix_byte_object_t){data, size};
    } else if (is_pointed_to(sample->type)) {
        result.data.ptr = data == storage ? xmemdup(storage, sizeof(pmix_proc_t)) : data;
    } else {
        EXPECT_TRUE(c, "the size unloaded fits the type",
                    data && size && size <= sizeof(result.data));
        memcpy(&result.data, data == storage ? data : client_adopt(c, data), size);
    }
    expect_copy(c, "PMIx_Value_unload", status, &result, sample);
}

static void unload_allocates(struct client *c)
{
    void *data = NULL;
    size_t size = 0;

    EXPECT_STATUS(c, PMIx_Value_unload(&U32_VALUE(7), &data, &size), PMIX_SUCCESS);
    EXPECT_NUMBER(c, "the size", (int64_t)size, sizeof(uint32_t));
    EXPECT_NUMBER(c, "the number", *(uint32_t *)client_adopt(c, data), 7);
}

static void expect_printed(struct client *c, void *data, pmix_data_type_t type)
{
    char *text = NULL;

    expect_status(c, HERE, "PMIx_Data_print", PMIx_Data_print(&text, "prefix", data, type),
                  PMIX_SUCCESS);
    EXPECT_CONTAINS(c, "the printout", client_adopt(c, text), "prefix");
}

static void print(struct client *c, const pmix_value_t *sample)
{
    const pmix_info_t info = {.key = "the.key", .value = *sample};

    expect_printed(c, (void *)sample, PMIX_VALUE);
    if (has_items(sample))
        expect_printed(c, first_item(sample->data.darray), sample->data.darray->type);
    EXPECT_TRUE(c, "PMIx_Value_string gives a string",
                client_adopt(c, PMIx_Value_string(sample)) != NULL);
    EXPECT_CONTAINS(c, "the result of PMIx_Info_string", client_adopt(c, PMIx_Info_string(&info)),
                    info.key);
}

static void expect_comparison(struct client *c, pmix_value_t first, pmix_value_t second)
{
    const char *texts[] = {reading_of_value(c, &first).text, reading_of_value(c, &second).text};
    pmix_value_cmp_t result;

    INSIDE(Value_compare, result = PMIx_Value_compare(&first, &second));
    if (result == PMIX_VALUE_COMPARISON_NOT_AVAIL)
        check_skip(c, "the library does not compare this type");
    EXPECT_STRING(c, client_text(c, "comparing %s with %s", texts[0], texts[1]),
                  result == PMIX_EQUAL ? "equal" : "different",
                  strcmp(texts[0], texts[1]) == 0 ? "equal" : "different");
}

static void compare(struct client *c, const pmix_value_t *sample)
{
    const struct samples *samples = ((const struct pair *)c->check->data)->samples;

    for (size_t i = 0; i < samples->count; i++)
        expect_comparison(c, *sample, samples->values[i]);
    if (has_items(sample) && sample->data.darray->size > 1)
        expect_comparison(c, *sample,
                          *array_of_one(c, sample->data.darray->type, sample->data.darray->array));
    expect_comparison(c, *sample, VALUE(PMIX_POINTER, ptr, NULL));
}

static void measure(struct client *c, const pmix_value_t *sample)
{
    pmix_status_t (*const size_of_value)(const pmix_value_t *, size_t *) =
        NEWER(c, PMIx_Value_get_size, pmix_status_t, const pmix_value_t *, size_t *);
    const pmix_info_t info = {.key = KEY, .value = *sample};
    const size_t least = is_array(sample)                   ? sample->data.darray->size
                         : sample->type == PMIX_BYTE_OBJECT ? sample->data.bo.size
                                                            : (size_t)is_single(sample);
    size_t size = SIZE_MAX / 2; /* the library must set it, and not add to it */
    size_t info_size = 0;
    pmix_status_t status;

    INSIDE(Value_get_size, status = size_of_value(sample, &size));
    if (status == PMIX_ERR_UNKNOWN_DATA_TYPE)
        check_skip(c, "the library does not measure this type");
    expect_status(c, HERE, "PMIx_Value_get_size", status, PMIX_SUCCESS);
    EXPECT_TRUE(c, "the size covers the data, and is under 1 MiB", size >= least && size < 1 << 20);
    EXPECT_STATUS(c,
                  NEWER(c, PMIx_Info_get_size, pmix_status_t, const pmix_info_t *,
                        size_t *)(&info, &info_size),
                  PMIX_SUCCESS);
    EXPECT_TRUE(c, "an info's size covers its value's", info_size >= size);
}

/* The `data` client packs the other samples. */
static void pack(struct client *c, const pmix_value_t *sample)
{
    pmix_data_buffer_t buffer = {0};
    pmix_value_t value = {0};
    int32_t count = 1;
    const pmix_status_t status = PMIx_Data_pack(NULL, &buffer, (void *)sample, 1, PMIX_VALUE);

    client_adopt(c, buffer.base_ptr);
    expect_status(c, HERE, "PMIx_Data_pack", status, PMIX_SUCCESS);
    expect_copy(c, "PMIx_Data_unpack", PMIx_Data_unpack(NULL, &buffer, &value, &count, PMIX_VALUE),
                &value, sample);
}

/* Room for two of any structure */
static pmix_pdata_t zeros[2];

#define BLANK(name, kind)                                                         \
    {                                                                             \
        "blank-" name,                                                            \
            &(pmix_value_t){.type = PMIX_DATA_ARRAY,                              \
                            .data.darray = &(pmix_data_array_t){kind, 2, zeros}}, \
            1                                                                     \
    }

static const struct samples blanks[] = {
    BLANK("bytes", PMIX_BYTE_OBJECT),
    BLANK("value", PMIX_VALUE),
    BLANK("info", PMIX_INFO),
    BLANK("pdata", PMIX_PDATA),
    BLANK("app", PMIX_APP),
    BLANK("query", PMIX_QUERY),
    BLANK("proc-info", PMIX_PROC_INFO),
    BLANK("envar", PMIX_ENVAR),
    BLANK("coord", PMIX_COORD),
    BLANK("geometry", PMIX_GEOMETRY),
    BLANK("device-distance", PMIX_DEVICE_DIST),
    BLANK("endpoint", PMIX_ENDPOINT),
    BLANK("regattr", PMIX_REGATTR),
};

static bool is_blank(const pmix_value_t *sample)
{
    return is_array(sample) && sample->data.darray->array == zeros;
}

static void apply(struct client *c)
{
    const struct pair *pair = c->check->data;

    for (size_t i = 0; c->rank == 0 && i < pair->samples->count; i++)
        pair->operation->apply(c, &pair->samples->values[i]);
}

static void add_pairs(const struct operation *operation, const struct samples samples[],
                      size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct pair pair = {operation, &samples[i]};

        if (!operation->fits || operation->fits(samples[i].values))
            add_check((struct client_check){
                .name = joined_name(operation->name, samples[i].name),
                .req = operation->req,
                .run = apply,
                .data = client_adopt(client_current(), xmemdup(&pair, sizeof(pair)))});
    }
}

void add_value_checks(void)
{
    static const struct operation operations[] = {
        {"load", "SUP-03 SUP-04", load, NULL},   {"xfer", "SUP-03 SUP-04", transfer, NULL},
        {"unload", "SUP-03", unload, is_single}, {"copy", "SUP-05", copy_item, has_items},
        {"print", "SUP-05", print, NULL},        {"compare", "SUP-13", compare, NULL},
        {"size", "SUP-13", measure, NULL},       {"pack", "DATA-01", pack, is_blank},
    };

    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        add_pairs(&operations[i], kv_samples, kv_sample_count);
        add_pairs(&operations[i], blanks, COUNT_OF(blanks));
    }
    add_check((struct client_check){
        .name = "unload-allocates", .req = "SUP-03", .run = unload_allocates});
}
