#include "unit.h"

#include "util/number.h"

START_TEST(reads_whole_numbers_up_to_their_limits)
{
    uint64_t wide = 0;
    uint32_t narrow = 0;
    int32_t with_sign = 0;

    ck_assert(parse_u64("18446744073709551615", UINT64_MAX, &wide) && wide == UINT64_MAX);
    ck_assert(!parse_u64("18446744073709551616", UINT64_MAX, &wide));
    ck_assert(parse_u32("010", 10, &narrow) && narrow == 10);
    ck_assert(!parse_u32("11", 10, &narrow));
    ck_assert(!parse_u32("1", 0, &narrow));
    ck_assert(!parse_u32("-1", UINT32_MAX, &narrow));
    ck_assert(parse_i32("-2147483648", &with_sign) && with_sign == INT32_MIN);
    ck_assert(parse_i32("2147483647", &with_sign) && with_sign == INT32_MAX);
    ck_assert(!parse_i32("-2147483649", &with_sign));
    ck_assert(!parse_i32("2147483648", &with_sign));
}
END_TEST

static const char *const not_whole[] = {"", "-", "+1", " 1", "1 ", "1.0", "1e3", "0x10", "4k"};

START_TEST(refuses_what_is_no_whole_number)
{
    ck_assert(!parse_u32(not_whole[_i], UINT32_MAX, &(uint32_t){0}));
    ck_assert(!parse_i32(not_whole[_i], &(int32_t){0}));
}
END_TEST

static const struct {
    const char *text;
    int64_t micros;
} durations[] = {
    {"0", 0},          {"7us", 7},      {"250ms", 250000}, {"5", 5000000},
    {"1.5s", 1500000}, {".29", 290000}, {"2m", 120000000}, {"1000h", 3600000000000},
};

START_TEST(reads_a_duration)
{
    struct error error;
    int64_t micros = -1;

    ck_assert(parse_duration(durations[_i].text, BARE_IS_SECONDS, &micros, &error));
    ck_assert_int_eq(micros, durations[_i].micros);
}
END_TEST

static const struct {
    const char *text;
    const char *cause;
} bad_durations[] = {
    {"", "'' is not a duration"},
    {"-1s", "is not a duration"},
    {".s", "is not a duration"},
    {"inf", "is not a duration"},
    {"5", "'5' needs a unit"},
    {"5 s", "has an unknown unit"},
    {"1,5s", "has an unknown unit"},
    {"1e3s", "has an unknown unit"},
    {"5sec", "has an unknown unit"},
    {"1000.1h", "longer than the limit of 1000h"},
    {"99999999999999999999999s", "longer than the limit"},
};

START_TEST(refuses_a_duration_with_the_cause)
{
    struct error error;

    ck_assert(!parse_duration(bad_durations[_i].text, BARE_IS_REFUSED, &(int64_t){0}, &error));
    ASSERT_CONTAINS(error.text, bad_durations[_i].cause);
}
END_TEST

START_TEST(reads_versions)
{
    const char *rest = "";

    ck_assert_uint_eq(scan_version("4.2.2rc2", &rest), VERSION_NUMBER(4, 2, 2));
    ck_assert_str_eq(rest, "rc2");
    ck_assert_uint_gt(scan_version("5.0.10", NULL), scan_version("5.0.9", NULL));
    ck_assert_uint_gt(scan_version("5.0.0", NULL), scan_version("4.999.999", NULL));
    ck_assert_uint_eq(scan_version("5.0", NULL), 0);
    ck_assert_uint_eq(scan_version("v5.0.1", NULL), 0);
    ck_assert_uint_eq(scan_version("5.0.1000", NULL), 0);
}
END_TEST

SUITE(numbers)
{
    tcase_add_test(tests, reads_whole_numbers_up_to_their_limits);
    ADD_TABLE_TEST(refuses_what_is_no_whole_number, not_whole);
    ADD_TABLE_TEST(reads_a_duration, durations);
    ADD_TABLE_TEST(refuses_a_duration_with_the_cause, bad_durations);
    tcase_add_test(tests, reads_versions);
}
