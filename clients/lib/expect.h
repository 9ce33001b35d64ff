/* Assertions. A failed assertion ends this rank's part in the check, and reports the line, the rank
 * and both values. `what` says in a few words what was being done. */
#pragma once

#include "lib/calls.h"
#include "lib/value.h"

/* A step that the check needs but is not about: its failure is an `error`, not a `fail`. */
#define SETUP(c, call) expect_setup(c, HERE, #call, call)

#define EXPECT_STATUS(c, call, expected) expect_status(c, HERE, #call, call, expected)
#define EXPECT_ERROR(c, call) expect_error(c, HERE, #call, call)
#define EXPECT_TRUE(c, what, condition) expect_true(c, HERE, what, condition)
#define EXPECT_NUMBER(c, what, actual, expected) expect_number(c, HERE, what, actual, expected)
#define EXPECT_STRING(c, what, actual, expected) expect_string(c, HERE, what, actual, expected)
#define EXPECT_CONTAINS(c, what, actual, part) expect_contains(c, HERE, what, actual, part)
#define EXPECT_VALUE(c, what, actual, expected) expect_value(c, HERE, what, actual, expected)

/* Asserts that PMIx_Get gives exactly this type and value. `directives` may be NULL. */
#define EXPECT_GET(c, rank, key, directives, expected) \
    expect_get(c, HERE, rank, key, directives, expected)

/* Asserts that `attrs`, a call's results or an event's info, hold exactly this type and value. */
#define EXPECT_ATTR(c, attrs, key, expected)                                                     \
    expect_value(c, HERE, client_text(c, "the value of \"%s\"", key), reading_of(c, attrs, key), \
                 expected)

/* Asserts that the non-blocking call has not completed, even after a round trip to the server. */
#define EXPECT_PENDING(c, what, call) expect_pending(c, HERE, what, call)

void expect_setup(struct client *c, struct place place, const char *what, pmix_status_t status);
void expect_status(struct client *c, struct place place, const char *what, pmix_status_t actual,
                   pmix_status_t expected);
void expect_error(struct client *c, struct place place, const char *what, pmix_status_t actual);
void expect_true(struct client *c, struct place place, const char *what, bool condition);
void expect_number(struct client *c, struct place place, const char *what, int64_t actual,
                   int64_t expected);
void expect_string(struct client *c, struct place place, const char *what, const char *actual,
                   const char *expected);
void expect_contains(struct client *c, struct place place, const char *what, const char *actual,
                     const char *part);
void expect_value(struct client *c, struct place place, const char *what, struct reading actual,
                  pmix_value_t expected);
void expect_get(struct client *c, struct place place, pmix_rank_t rank, const char *key,
                const struct directives *directives, pmix_value_t expected);
void expect_pending(struct client *c, struct place place, const char *what, struct call *call);
