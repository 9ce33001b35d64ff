#include "wire/stdout_channel.h"
#include "unit.h"

#include <sys/mman.h>
#include <unistd.h>

#define NONCE "0123456789ab"

static struct text heard;
static struct stdout_reader reader;
static struct words written[3]; /* by rank */
static char *made;

static void free_all(void)
{
    for (size_t rank = 0; rank < COUNT_OF(written); rank++)
        words_free(&written[rank]);
    stdout_reader_free(&reader);
    free(made);
}

static void note(void *context, struct stdout_source *source, const struct words *fields)
{
    (void)context;
    text_printf(&heard, "%u", source->rank);
    for (size_t i = 0; i < fields->count; i++)
        text_printf(&heard, "|%s", fields->items[i]);
    text_add(&heard, ";");
}

/* The lines that a rank writes for one record, each piece twice. */
static struct words lines_of(uint32_t rank, const char *field)
{
    struct stdout_writer writer = {memfd_create("output", 0), NONCE, rank, .id = rank};
    char bytes[8192] = "";

    stdout_channel_send(&writer, (const char *const[]){"end", "", field, NULL});
    ck_assert_int_gt(pread(writer.fd, bytes, sizeof(bytes) - 1, 0), 0);
    close(writer.fd);
    reader = (struct stdout_reader){.nonce = NONCE, .on_record = note};
    written[rank] = words_split(bytes, '\n');
    return written[rank];
}

static bool feed(const char *line)
{
    return stdout_channel_read(&reader, line, strlen(line));
}

static const char *long_field(void)
{
    static char field[400];

    return memset(field, 'x', sizeof(field) - 1);
}

START_TEST(any_bytes_survive_tags_and_a_lost_newline)
{
    const struct words one = lines_of(1, "a,b~c%41\t\n<\xff");
    const struct words two = lines_of(2, "");

    made = xasprintf("[job,1]<stdout>: %stext 2: %s\r", one.items[0], two.items[0]);
    ck_assert(feed(made));
    ck_assert(feed(one.items[1]));
    ASSERT_TEXT(&heard, "1|end||a,b~c%41\t\n<\xff;2|end||;");
}

START_TEST(long_records_of_two_ranks_interleave_and_survive_a_cut)
{
    const struct words one = lines_of(1, long_field());
    const struct words two = lines_of(2, long_field());

    one.items[2][40] = '\0';
    for (size_t i = 0; i < one.count; i++) {
        feed(one.items[i]);
        feed(two.items[i]);
    }
    ck_assert(!reader.has_lost_records);
    made = xasprintf("1|end||%s;2|end||%s;", long_field(), long_field());
    ck_assert_str_eq(text_string(&heard), made);
}

START_TEST(a_lost_piece_is_noticed)
{
    const struct words lines = lines_of(1, long_field());

    for (size_t i = 2; i < lines.count; i++)
        feed(lines.items[i]);
    ck_assert(reader.has_lost_records);
    ASSERT_TEXT(&heard, "");
}

START_TEST(a_changed_byte_or_another_nonce_is_no_record)
{
    char *line = lines_of(1, "pass").items[0];

    for (char *at = line; *at; at++) {
        *at ^= 1;
        ck_assert(!feed(line));
        *at ^= 1;
    }
    reader.nonce = "ba9876543210";
    ck_assert(!feed(line));
    ASSERT_TEXT(&heard, "");
}

SUITE(stdout_channel)
{
    tcase_add_checked_fixture(tests, NULL, free_all);
    tcase_add_test(tests, any_bytes_survive_tags_and_a_lost_newline);
    tcase_add_test(tests, long_records_of_two_ranks_interleave_and_survive_a_cut);
    tcase_add_test(tests, a_lost_piece_is_noticed);
    tcase_add_test(tests, a_changed_byte_or_another_nonce_is_no_record);
}
