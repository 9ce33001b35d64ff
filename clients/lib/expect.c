#include "lib/expect.h"

#include "abi/status.h"
#include "wire/stdout_channel.h"

#include <inttypes.h>

static const char *status_text(struct client *c, pmix_status_t status)
{
    struct text text = {0};

    text_add_status(&text, status);
    return client_adopt(c, text_take(&text));
}

/* The Standard lets a server decline any request. Our own host declines none that is checked. */
static void allow_unsupported(struct client *c, const char *what, pmix_status_t status)
{
    if (status == PMIX_ERR_NOT_SUPPORTED && !on_our_host())
        check_skip(c, client_text(c, UNSUPPORTED_REASON "%s gave PMIX_ERR_NOT_SUPPORTED", what));
}

static void judge(struct client *c, struct place place, bool holds, const char *what,
                  const char *expected, const char *actual)
{
    if (!holds)
        check_stop(c, OUTCOME_FAIL, place, what, expected, actual);
    check_count_assertion(c);
}

void expect_setup(struct client *c, struct place place, const char *what, pmix_status_t status)
{
    allow_unsupported(c, what, status);
    if (status != PMIX_SUCCESS)
        check_stop(c, OUTCOME_ERROR, place, what, "PMIX_SUCCESS", status_text(c, status));
}

void expect_status(struct client *c, struct place place, const char *what, pmix_status_t actual,
                   pmix_status_t expected)
{
    if (actual != expected)
        allow_unsupported(c, what, actual);
    judge(c, place, actual == expected, what, status_text(c, expected), status_text(c, actual));
}

void expect_error(struct client *c, struct place place, const char *what, pmix_status_t actual)
{
    allow_unsupported(c, what, actual);
    judge(c, place, actual < PMIX_SUCCESS && actual != PMIX_OPERATION_SUCCEEDED, what, "an error",
          status_text(c, actual));
}

void expect_true(struct client *c, struct place place, const char *what, bool condition)
{
    judge(c, place, condition, what, "true", "false");
}

void expect_number(struct client *c, struct place place, const char *what, int64_t actual,
                   int64_t expected)
{
    judge(c, place, actual == expected, what, client_text(c, "%" PRId64, expected),
          client_text(c, "%" PRId64, actual));
}

void expect_string(struct client *c, struct place place, const char *what, const char *actual,
                   const char *expected)
{
    judge(c, place, actual && strcmp(actual, expected) == 0, what, expected,
          actual ? actual : "NULL");
}

void expect_contains(struct client *c, struct place place, const char *what, const char *actual,
                     const char *part)
{
    judge(c, place, actual && strstr(actual, part), what, client_text(c, "... %s ...", part),
          actual ? actual : "NULL");
}

void expect_value(struct client *c, struct place place, const char *what, struct reading actual,
                  pmix_value_t expected)
{
    struct text wanted = {0};

    allow_unsupported(c, what, actual.status);
    text_add_value(&wanted, &expected);
    expect_string(c, place, what,
                  actual.status == PMIX_SUCCESS ? actual.text : status_text(c, actual.status),
                  client_adopt(c, text_take(&wanted)));
}

void expect_get(struct client *c, struct place place, pmix_rank_t rank, const char *key,
                const struct directives *directives, pmix_value_t expected)
{
    const char *whose =
        rank == PMIX_RANK_WILDCARD ? "the job"
        : rank == c->rank
            ? "this rank"
            : client_text(c, "%s rank %u", client_is_local(c, rank) ? "local" : "remote", rank);

    expect_value(c, place, client_text(c, "reading \"%s\" of %s", key, whose),
                 get(c, rank, key, directives), expected);
}

void expect_pending(struct client *c, struct place place, const char *what, struct call *call)
{
    flush_server();

    const bool completed = call_has_completed(call);

    if (completed)
        allow_unsupported(c, what, call_wait(call));
    judge(c, place, !completed, what, "no completion yet",
          completed ? status_text(c, call_wait(call)) : NULL);
}
