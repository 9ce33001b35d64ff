/* What the unit tests share. A subject's file holds its tests and ends with:
 *
 *     SUITE(subject)
 *     {
 *         tcase_add_test(tests, a_test);
 *         ADD_TABLE_TEST(a_test_that_reads_row_i, table);
 *     }
 */
#pragma once

#include "host/state/collective.h"
#include "util/alloc.h"
#include "util/rank_set.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

/* Adds a suite to the program, and returns the place for its tests. */
TCase *unit_add_suite(const char *name);

#define SUITE(name)                                          \
    static void add_tests(TCase *tests);                     \
    __attribute__((constructor)) static void add_suite(void) \
    {                                                        \
        add_tests(unit_add_suite(#name));                    \
    }                                                        \
    static void add_tests(TCase *tests)

/* Runs the test once for each row, with the row's index in `_i`. */
#define ADD_TABLE_TEST(test, table) tcase_add_loop_test(tests, test, 0, (int)COUNT_OF(table))

#define ASSERT_CONTAINS(text, part) \
    ck_assert_msg(strstr(text, part) != NULL, "\"%s\" lacks \"%s\"", text, part)

/* Compares a `struct text` and empties it. */
#define ASSERT_TEXT(text, expected)                    \
    do {                                               \
        ck_assert_str_eq(text_string(text), expected); \
        text_free(text);                               \
    } while (0)

/* The set that a list such as `0-3,7` names. It lasts until the test ends. */
const struct rank_set *ranks(const char *list);

/* Ranks 0-1 are on node 0, 2-3 on node 1, and so on. */
extern const struct rank_finder two_ranks_a_node;
