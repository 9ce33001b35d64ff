#include "unit.h"

#include "wire/frame.h"

#include <event2/buffer.h>

enum { HEADER = sizeof(uint32_t), RECORD = 0, ENDED = 2, LOADED, TROUBLE };

static const struct message samples[] = {
    [RECORD] =
        {.type = MSG_RANK_RECORD, .job = 1, .rank = 2, .id = UINT64_MAX, .line = {"a\0\xff\n", 4}},
    {.type = MSG_RANK_RECORD, .job = UINT32_MAX, .line = {"", 0}},
    [ENDED] = {.type = MSG_RANK_ENDED,
               .rank = UINT32_MAX,
               .ended = {.wait_status = INT32_MIN, .stopped = true}},
    [LOADED] = {.type = MSG_LOADED, .loaded = {.version = "6.1.0", .path = "/a b/libpmix.so.2"}},
    [TROUBLE] = {.type = MSG_TROUBLE, .trouble = {.blame = BLAME_HARNESS, .text = "no room"}},
};

static struct evbuffer *stream;
static size_t deliveries;

static void open_stream(void)
{
    stream = evbuffer_new();
    deliveries = 0;
}

static void close_stream(void)
{
    evbuffer_free(stream);
}

static void compare(void *context, const struct message *message)
{
    const struct message *sent = context;

    deliveries++;
    ck_assert_msg(sent != NULL, "a message was delivered");
    ck_assert_int_eq(message->type, sent->type);
    ck_assert_uint_eq(message->job, sent->job);
    ck_assert_uint_eq(message->rank, sent->rank);
    ck_assert_uint_eq(message->id, sent->id);
    if (sent->type == MSG_RANK_RECORD) {
        ck_assert_uint_eq(message->line.size, sent->line.size);
        ck_assert(memcmp(message->line.data, sent->line.data, sent->line.size) == 0);
    } else if (sent->type == MSG_RANK_ENDED) {
        ck_assert_int_eq(message->ended.wait_status, sent->ended.wait_status);
        ck_assert_int_eq(message->ended.stopped, sent->ended.stopped);
    } else if (sent->type == MSG_LOADED) {
        ck_assert_str_eq(message->loaded.version, sent->loaded.version);
        ck_assert_str_eq(message->loaded.path, sent->loaded.path);
    } else {
        ck_assert_int_eq(message->trouble.blame, sent->trouble.blame);
        ck_assert_str_eq(message->trouble.text, sent->trouble.text);
    }
}

static void assert_delivers(const struct message *expected)
{
    const size_t before = deliveries;

    ck_assert_int_eq(frame_read(stream, compare, (void *)expected), FRAME_DELIVERED);
    ck_assert_uint_eq(deliveries, before + 1);
}

static enum frame_result read_nothing(void)
{
    return frame_read(stream, compare, NULL);
}

/* A message's fields, without the length. */
struct body {
    char bytes[256];
    uint32_t size;
};

static struct body body_of(const struct message *message)
{
    struct body body = {0};

    ck_assert(frame_write(stream, message));
    evbuffer_remove(stream, &body.size, HEADER);
    ck_assert_int_eq(evbuffer_remove(stream, body.bytes, sizeof(body.bytes)), body.size);
    return body;
}

static void assert_malformed(const struct body *body, uint32_t size)
{
    evbuffer_add(stream, &size, HEADER);
    evbuffer_add(stream, body->bytes, size);
    ck_assert_int_eq(read_nothing(), FRAME_MALFORMED);
    evbuffer_drain(stream, evbuffer_get_length(stream));
}

START_TEST(messages_come_back_in_order)
{
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        ck_assert(frame_write(stream, &samples[i]));
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        assert_delivers(&samples[i]);
    ck_assert_uint_eq(evbuffer_get_length(stream), 0);
    ck_assert_int_eq(read_nothing(), FRAME_INCOMPLETE);
}
END_TEST

START_TEST(a_null_string_comes_back_empty)
{
    ck_assert(frame_write(stream, &(struct message){.type = MSG_LOADED}));
    assert_delivers(&(struct message){.type = MSG_LOADED, .loaded = {.version = "", .path = ""}});
}
END_TEST

START_TEST(a_large_payload_comes_back)
{
    const size_t size = (size_t)17 << 20;
    char *bytes = xcalloc(size, 1);
    const struct message message = {.type = MSG_RANK_RECORD, .line = {bytes, size}};

    for (size_t i = 0; i < size; i++)
        bytes[i] = (char)(i % 251);
    ck_assert(frame_write(stream, &message));
    assert_delivers(&message);
    free(bytes);
}
END_TEST

START_TEST(a_split_frame_waits_for_its_last_byte)
{
    struct evbuffer *whole = evbuffer_new();

    ck_assert(frame_write(whole, &samples[_i]));
    while (evbuffer_get_length(whole)) {
        ck_assert_int_eq(read_nothing(), FRAME_INCOMPLETE);
        evbuffer_remove_buffer(whole, stream, 1);
    }
    assert_delivers(&samples[_i]);
    evbuffer_free(whole);
}
END_TEST

START_TEST(missing_or_spare_bytes_are_malformed)
{
    const struct body body = body_of(&samples[_i]);

    for (uint32_t size = 0; size < body.size; size++)
        assert_malformed(&body, size);
    assert_malformed(&body, body.size + 1);
}
END_TEST

/* Overwrites the first place that holds `old`. */
static void assert_malformed_with(size_t sample, const void *old, const void *new, size_t size)
{
    struct body body = body_of(&samples[sample]);
    char *place = memmem(body.bytes, body.size, old, size);

    ck_assert_ptr_nonnull(place);
    memcpy(must_have(place), new, size);
    assert_malformed(&body, body.size);
}

START_TEST(values_out_of_range_are_malformed)
{
    assert_malformed_with(LOADED, &(uint32_t){MSG_LOADED}, &(uint32_t){MSG_TYPE_COUNT}, 4);
    assert_malformed_with(TROUBLE, &(uint32_t){BLAME_HARNESS}, &(uint32_t){BLAME_COUNT}, 4);
    assert_malformed_with(ENDED, &(uint32_t){true}, &(uint32_t){2}, 4);
    assert_malformed_with(RECORD, &(uint64_t){4}, &(uint64_t){UINT64_MAX}, 8);
}
END_TEST

START_TEST(a_string_without_its_nul_is_malformed)
{
    assert_malformed_with(LOADED, "6.1.0", "6.1.0x", sizeof("6.1.0"));
}
END_TEST

START_TEST(an_oversized_length_is_malformed_at_once)
{
    evbuffer_add(stream, &(uint32_t){MAX_FRAME_SIZE}, HEADER);
    ck_assert_int_eq(read_nothing(), FRAME_INCOMPLETE);
    evbuffer_drain(stream, HEADER);
    evbuffer_add(stream, &(uint32_t){MAX_FRAME_SIZE + 1}, HEADER);
    ck_assert_int_eq(read_nothing(), FRAME_MALFORMED);
}
END_TEST

SUITE(framing)
{
    tcase_add_checked_fixture(tests, open_stream, close_stream);
    tcase_add_test(tests, messages_come_back_in_order);
    tcase_add_test(tests, a_null_string_comes_back_empty);
    tcase_add_test(tests, a_large_payload_comes_back);
    ADD_TABLE_TEST(a_split_frame_waits_for_its_last_byte, samples);
    ADD_TABLE_TEST(missing_or_spare_bytes_are_malformed, samples);
    tcase_add_test(tests, values_out_of_range_are_malformed);
    tcase_add_test(tests, a_string_without_its_nul_is_malformed);
    tcase_add_test(tests, an_oversized_length_is_malformed_at_once);
}
