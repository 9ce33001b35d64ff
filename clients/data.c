/* PMIx_Data_pack and its relatives. They need no host, so rank 0 runs them alone. */
#include "kv_samples.h"
#include "lib/expect.h"

enum { UNKNOWN_TYPE = 499, LARGE_SIZE = 4 * 1024 * 1024 };

static pmix_data_buffer_t *new_buffer(struct client *c)
{
    return client_keep(c, sizeof(pmix_data_buffer_t));
}

/* Each number is packed by a call of its own. */
static pmix_data_buffer_t *buffer_of(struct client *c, uint32_t first, uint32_t count)
{
    pmix_data_buffer_t *buffer = new_buffer(c);

    for (uint32_t number = first; number < first + count; number++)
        SETUP(c, PMIx_Data_pack(NULL, buffer, &number, 1, PMIX_UINT32));
    return buffer;
}

static pmix_status_t unpack_one(pmix_data_buffer_t *buffer, void *item, pmix_data_type_t type)
{
    int32_t count = 1;

    return PMIx_Data_unpack(NULL, buffer, item, &count, type);
}

static void expect_next(struct client *c, pmix_data_buffer_t *buffer, uint32_t expected)
{
    uint32_t number = 0;

    EXPECT_STATUS(c, unpack_one(buffer, &number, PMIX_UINT32), PMIX_SUCCESS);
    EXPECT_NUMBER(c, "the next number in the buffer", number, expected);
}

/* Asserts that exactly these numbers are left in the buffer, and frees its contents. */
static void expect_rest(struct client *c, pmix_data_buffer_t *buffer, uint32_t first,
                        uint32_t count)
{
    uint32_t beyond = 0;

    for (uint32_t number = first; number < first + count; number++)
        expect_next(c, buffer, number);
    EXPECT_ERROR(c, unpack_one(buffer, &beyond, PMIX_UINT32));
    free(buffer->base_ptr);
}

static void expect_same(struct client *c, const char *what, const pmix_value_t *actual,
                        pmix_value_t expected)
{
    struct text text = {0};

    text_add_value(&text, actual);
    EXPECT_VALUE(c, what, (struct reading){.text = client_adopt(c, text_take(&text))}, expected);
}

static void round_trip(struct client *c, const pmix_value_t values[], size_t count)
{
    pmix_data_buffer_t *buffer = new_buffer(c);

    for (size_t i = 0; i < count; i++)
        expect_status(c, HERE, "packing",
                      PMIx_Data_pack(NULL, buffer, (void *)&values[i], 1, PMIX_VALUE),
                      PMIX_SUCCESS);
    for (size_t i = 0; i < count; i++) {
        pmix_value_t *value = held_values(c, 1);

        expect_status(c, HERE, "unpacking", unpack_one(buffer, value, PMIX_VALUE), PMIX_SUCCESS);
        expect_same(c, "the value unpacked", value, values[i]);
        release_values(value, 1);
    }
    expect_rest(c, buffer, 0, 0);
}

static void sample(struct client *c)
{
    const struct samples *samples = c->check->data;

    if (c->rank == 0)
        round_trip(c, samples->values, samples->count);
}

static void large_values(struct client *c)
{
    char *text = client_keep(c, LARGE_SIZE + 1);

    memset(text, 'x', LARGE_SIZE);
    round_trip(c, (pmix_value_t[]){STRING_VALUE(text), BYTES_VALUE(text, LARGE_SIZE)}, 2);
}

static void several_at_once(struct client *c)
{
    int64_t numbers[] = {INT64_MIN, 0, INT64_MAX};
    char *strings[] = {"one", ""};
    int64_t numbers_read[COUNT_OF(numbers) + 1] = {0};
    char *strings_read[COUNT_OF(strings)] = {0};
    pmix_data_buffer_t *buffer = new_buffer(c);
    int32_t count = COUNT_OF(numbers_read);

    SETUP(c, PMIx_Data_pack(&c->self, buffer, numbers, COUNT_OF(numbers), PMIX_INT64));
    SETUP(c, PMIx_Data_pack(&c->self, buffer, strings, COUNT_OF(strings), PMIX_STRING));
    EXPECT_STATUS(c, PMIx_Data_unpack(&c->self, buffer, numbers_read, &count, PMIX_INT64),
                  PMIX_SUCCESS);
    EXPECT_NUMBER(c, "the count of numbers unpacked", count, COUNT_OF(numbers));
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        EXPECT_NUMBER(c, "a number unpacked", numbers_read[i], numbers[i]);
    count = COUNT_OF(strings_read);
    EXPECT_STATUS(c, PMIx_Data_unpack(&c->self, buffer, strings_read, &count, PMIX_STRING),
                  PMIX_SUCCESS);
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        EXPECT_STRING(c, "a string unpacked", client_adopt(c, strings_read[i]), strings[i]);
    expect_rest(c, buffer, 0, 0);
}

static void copy(struct client *c)
{
    const pmix_value_t original = STRING_VALUE("original");
    void *duplicate = NULL;

    EXPECT_STATUS(c, PMIx_Data_copy(&duplicate, (void *)&original, PMIX_VALUE), PMIX_SUCCESS);
    expect_same(c, "the copy", duplicate, original);
    EXPECT_TRUE(c, "the copy has a string of its own",
                ((pmix_value_t *)duplicate)->data.string != original.data.string);
    value_free(duplicate);
}

static void wrong_type(struct client *c)
{
    int16_t number = 0;

    EXPECT_ERROR(c, unpack_one(buffer_of(c, 1, 1), &number, PMIX_INT16));
}

static void past_the_end(struct client *c)
{
    expect_rest(c, buffer_of(c, 1, 2), 1, 2);
    expect_rest(c, new_buffer(c), 0, 0);
}

static void too_few_slots(struct client *c)
{
    uint32_t numbers[] = {1, 2, 3};
    uint32_t slots[COUNT_OF(numbers)] = {0};
    pmix_data_buffer_t *buffer = new_buffer(c);
    int32_t count = 2;

    SETUP(c, PMIx_Data_pack(NULL, buffer, numbers, COUNT_OF(numbers), PMIX_UINT32));
    EXPECT_ERROR(c, PMIx_Data_unpack(NULL, buffer, slots, &count, PMIX_UINT32));
    EXPECT_NUMBER(c, "the last slot that was offered", slots[1], 2);
    EXPECT_NUMBER(c, "the slot beyond", slots[2], 0);
    free(buffer->base_ptr);
}

static void pack_null_buffer(struct client *c)
{
    EXPECT_STATUS(c, PMIx_Data_pack(NULL, NULL, &c->size, 1, PMIX_UINT32), PMIX_ERR_BAD_PARAM);
}

static void unpack_null_buffer(struct client *c)
{
    uint32_t number = 0;

    EXPECT_STATUS(c, unpack_one(NULL, &number, PMIX_UINT32), PMIX_ERR_BAD_PARAM);
}

static void null_data(struct client *c)
{
    pmix_data_buffer_t *buffer = buffer_of(c, 1, 1);
    void *duplicate = NULL;

    EXPECT_STATUS(c, PMIx_Data_pack(NULL, buffer, NULL, 1, PMIX_UINT32), PMIX_ERR_BAD_PARAM);
    EXPECT_STATUS(c, unpack_one(buffer, NULL, PMIX_UINT32), PMIX_ERR_BAD_PARAM);
    EXPECT_STATUS(c, PMIx_Data_copy(&duplicate, NULL, PMIX_UINT32), PMIX_ERR_BAD_PARAM);
    EXPECT_STATUS(c, PMIx_Data_copy(NULL, &c->size, PMIX_UINT32), PMIX_ERR_BAD_PARAM);
    expect_rest(c, buffer, 1, 1);
}

static void pack_unknown_type(struct client *c)
{
    EXPECT_STATUS(c, PMIx_Data_pack(NULL, new_buffer(c), &c->size, 1, UNKNOWN_TYPE),
                  PMIX_ERR_UNKNOWN_DATA_TYPE);
}

static void unpack_unknown_type(struct client *c)
{
    uint32_t number = 0;

    EXPECT_STATUS(c, unpack_one(buffer_of(c, 1, 1), &number, UNKNOWN_TYPE),
                  PMIX_ERR_UNKNOWN_DATA_TYPE);
}

static void copy_unknown_type(struct client *c)
{
    void *duplicate = NULL;

    EXPECT_STATUS(c, PMIx_Data_copy(&duplicate, &c->size, UNKNOWN_TYPE),
                  PMIX_ERR_UNKNOWN_DATA_TYPE);
}

static void copy_payload(struct client *c)
{
    pmix_data_buffer_t *destination = buffer_of(c, 1, 2);
    pmix_data_buffer_t *source = buffer_of(c, 3, 2);

    EXPECT_STATUS(c, PMIx_Data_copy_payload(destination, source), PMIX_SUCCESS);
    expect_rest(c, destination, 1, 4);
    expect_rest(c, source, 3, 2);
}

static void unload_and_load(struct client *c)
{
    pmix_data_buffer_t *source = buffer_of(c, 1, 2);
    pmix_data_buffer_t *used = buffer_of(c, 10, 3);
    pmix_byte_object_t payload = {0};

    expect_next(c, source, 1);
    EXPECT_STATUS(c, PMIx_Data_unload(source, &payload), PMIX_SUCCESS);
    EXPECT_TRUE(c, "the unloaded buffer is empty", !source->base_ptr && !source->bytes_used);
    EXPECT_STATUS(c, PMIx_Data_load(used, &payload), PMIX_SUCCESS);
    expect_rest(c, used, 2, 1);
    EXPECT_STATUS(c, PMIx_Data_unload(NULL, &payload), PMIX_ERR_BAD_PARAM);
    EXPECT_STATUS(c, PMIx_Data_unload(source, NULL), PMIX_ERR_BAD_PARAM);
    EXPECT_STATUS(c, PMIx_Data_load(NULL, &payload), PMIX_ERR_BAD_PARAM);
}

static void embed(struct client *c)
{
    pmix_data_buffer_t *used = buffer_of(c, 10, 3);
    pmix_byte_object_t payload = {0};

    SETUP(c, PMIx_Data_unload(buffer_of(c, 1, 2), &payload));
    EXPECT_STATUS(c, PMIx_Data_embed(used, &payload), PMIX_SUCCESS);
    EXPECT_TRUE(c, "the payload is still the caller's", payload.bytes && payload.size);
    expect_rest(c, used, 1, 2);
    free(payload.bytes);
}

static void on_first_rank(struct client *c)
{
    void (*const *run)(struct client * c) = c->check->data;

    if (c->rank == 0)
        (*run)(c);
}

#define CHECK(name_, req_, function)                          \
    {                                                         \
        .name = (name_), .req = (req_), .run = on_first_rank, \
        .data = &(void (*const)(struct client *))             \
        {                                                     \
            function                                          \
        }                                                     \
    }

static const struct client_check behaviour[] = {
    CHECK("several-at-once", "DATA-01", several_at_once),
    CHECK("large-values", "DATA-01", large_values),
    CHECK("copy", "DATA-01", copy),
    CHECK("wrong-type", "DATA-02", wrong_type),
    CHECK("past-the-end", "DATA-02", past_the_end),
    CHECK("too-few-slots", "DATA-02", too_few_slots),
    CHECK("pack-null-buffer", "DATA-03", pack_null_buffer),
    CHECK("unpack-null-buffer", "DATA-03", unpack_null_buffer),
    CHECK("null-data", "DATA-03", null_data),
    CHECK("pack-unknown-type", "DATA-03", pack_unknown_type),
    CHECK("unpack-unknown-type", "DATA-03", unpack_unknown_type),
    CHECK("copy-unknown-type", "DATA-03", copy_unknown_type),
    CHECK("copy-payload", "DATA-04", copy_payload),
    CHECK("unload-and-load", "DATA-05", unload_and_load),
    CHECK("embed", "DATA-05", embed),
};

int main(int argc, char **argv)
{
    const size_t count = COUNT_OF(behaviour) + kv_sample_count;
    struct client_check *checks = xcalloc(count, sizeof(*checks));
    struct client_check *next = mempcpy(checks, behaviour, sizeof(behaviour));

    for (size_t i = 0; i < kv_sample_count; i++)
        next[i] = (struct client_check){
            .name = kv_samples[i].name, .req = "DATA-01", .run = sample, .data = &kv_samples[i]};

    const int code = client_main(argc, argv, "data", checks, count);

    free(checks);
    return code;
}
