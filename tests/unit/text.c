#include "unit.h"

#include "util/text.h"

struct conversion {
    const char *from;
    const char *to;
};

static const struct conversion printables[] = {
    {"plain\ttext", "plain\ttext"},
    {"\u00e9\u20ac\U0001f600", "\u00e9\u20ac\U0001f600"},
    {"\r\n\x1b[0m\x7f", "\\x0d\\x0a\\x1b[0m\\x7f"},
    {"\xc2\x9b", "\\xc2\\x9b"},                   /* a C1 control */
    {"\xe9t\x80\xff", "\\xe9t\\x80\\xff"},        /* not UTF-8 */
    {"\xc0\xaf", "\\xc0\\xaf"},                   /* overlong */
    {"\xe0\x9f\xbf", "\\xe0\\x9f\\xbf"},          /* overlong */
    {"\xed\xa0\x80", "\\xed\\xa0\\x80"},          /* a surrogate */
    {"\xf4\x90\x80\x80", "\\xf4\\x90\\x80\\x80"}, /* beyond Unicode */
};

START_TEST(makes_bytes_printable)
{
    struct text text = {0};

    text_add_printable(&text, printables[_i].from, strlen(printables[_i].from));
    ASSERT_TEXT(&text, printables[_i].to);
}
END_TEST

START_TEST(the_size_bounds_printable_bytes)
{
    struct text text = {0};

    text_add_printable(&text, "a\0\u20ac", 4);
    ASSERT_TEXT(&text, "a\\x00\\xe2\\x82");
}
END_TEST

static const struct conversion shell_words[] = {
    {"--out=./a,b", "--out=./a,b"}, {"", "''"},   {"2*ok -> hang", "'2*ok -> hang'"},
    {"$HOME", "'$HOME'"},           {"~", "'~'"}, {"it's", "'it'\\''s'"},
};

START_TEST(quotes_a_shell_word)
{
    struct text text = {0};

    text_add_shell_word(&text, shell_words[_i].from);
    ASSERT_TEXT(&text, shell_words[_i].to);
}
END_TEST

START_TEST(grows_and_is_handed_over)
{
    struct text text = {0};

    text_separate(&text, ", ");
    ck_assert_str_eq(text_string(&text), "");
    text_printf(&text, "%05000d", 1);
    text_separate(&text, ", ");
    text_add(&text, "2");

    char *taken = text_take(&text);

    ck_assert_str_eq(taken + 4998, "01, 2");
    free(taken);
    ASSERT_TEXT(&text, "");
}
END_TEST

SUITE(text)
{
    ADD_TABLE_TEST(makes_bytes_printable, printables);
    tcase_add_test(tests, the_size_bounds_printable_bytes);
    ADD_TABLE_TEST(quotes_a_shell_word, shell_words);
    tcase_add_test(tests, grows_and_is_handed_over);
}
