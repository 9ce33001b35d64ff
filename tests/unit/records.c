#include "unit.h"

#include "wire/codec.h"
#include "wire/record.h"

#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct {
    const char *fields[5];
    const char *line;
} records[] = {
    {{"barrier"}, "barrier\n"},
    {{"end", "", "x", ""}, "end\t\tx\t\n"},
    {{"a\tb", "c\nd", "e\\f"}, "a\\tb\tc\\nd\te\\\\f\n"},
    {{"\\n", "\\"}, "\\\\n\t\\\\\n"},
    {{"\r\xff \"'"}, "\r\xff \"'\n"},
};

START_TEST(encodes_and_decodes)
{
    struct text line = {0};
    struct words fields = {0};

    record_encode(&line, records[_i].fields);
    ASSERT_TEXT(&line, records[_i].line);
    ck_assert(record_decode(records[_i].line, strlen(records[_i].line) - 1, &fields));
    ck_assert_uint_lt(fields.count, COUNT_OF(records[_i].fields));
    for (size_t i = 0; i <= fields.count; i++)
        ck_assert_pstr_eq(fields.items[i], records[_i].fields[i]);
    words_free(&fields);
}
END_TEST

static const struct bytes bad_lines[] = {{"a\\x", 3}, {"a\\", 2}, {"a\\\tb", 4}, {"a\0b", 3}};

START_TEST(refuses_a_bad_line)
{
    struct words fields = {0};

    ck_assert(!record_decode(bad_lines[_i].data, bad_lines[_i].size, &fields));
    words_free(&fields);
}
END_TEST

static void export_number(const char *name, unsigned long long number)
{
    char text[24];

    snprintf(text, sizeof(text), "%llu", number);
    setenv(name, text, 1);
}

START_TEST(finds_the_channel_until_its_number_is_reused)
{
    int ends[2];
    struct stat status;

    unsetenv(ENV_CHANNEL_FD);
    ck_assert_int_eq(channel_find(), -1);
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    ck_assert_int_eq(fstat(ends[0], &status), 0);
    export_number(ENV_CHANNEL_FD, (unsigned)ends[0]);
    export_number(ENV_CHANNEL_INODE, status.st_ino);
    ck_assert_int_eq(channel_find(), ends[0]);
    ck_assert_int_eq(dup2(ends[1], ends[0]), ends[0]);
    ck_assert_int_eq(channel_find(), -1);
}
END_TEST

START_TEST(sends_until_the_reader_is_gone)
{
    static const char *const fields[] = {RECORD_RELEASE, "gate", NULL};
    char received[32] = "";
    int ends[2];

    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    ck_assert(channel_send(ends[0], fields));
    ck_assert_int_gt(read(ends[1], received, sizeof(received) - 1), 0);
    ck_assert_str_eq(received, "release\tgate\n");
    close(ends[1]);
    ck_assert(!channel_send(ends[0], fields));
}
END_TEST

SUITE(records)
{
    ADD_TABLE_TEST(encodes_and_decodes, records);
    ADD_TABLE_TEST(refuses_a_bad_line, bad_lines);
    tcase_add_test(tests, finds_the_channel_until_its_number_is_reused);
    tcase_add_test(tests, sends_until_the_reader_is_gone);
}
