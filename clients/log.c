/* PMIx_Log and PMIx_Log_nb. */
#include "wire/log.h"
#include "lib/expect.h"
#include "lib/host.h"

#include <syslog.h>

enum { LARGE_SIZE = 256 * 1024, NOON_ON_DAY_TWO = 36 * 60 * 60 };

struct logged {
    const char *channels;
    const char *source;
    const char *size;
    const char *text;
};

/* No other rank, check or cycle logs this text. */
static const char *marker(struct client *c)
{
    return client_text(c, "(%s %s %u)", c->check->name, c->nspace, c->rank);
}

static struct logged read_back(struct client *c)
{
    char *const *reply = host_ask(c, (const char *const[]){RECORD_LOGGED, marker(c), NULL});

    return (struct logged){reply[0], reply[1], reply[2], reply[3]};
}

static struct directives *message(struct client *c, struct directives *list, const char *channel)
{
    return directive(c, list, channel, STRING_VALUE(marker(c)));
}

static pmix_status_t log_now(const struct directives *data, const struct directives *directives)
{
    return PMIx_Log(items_of(data), count_of(data), items_of(directives), count_of(directives));
}

static struct call *start_log(struct client *c, const struct directives *data,
                              const struct directives *directives)
{
    struct call *call = call_create(c);

    return call_started(call, PMIx_Log_nb(items_of(data), count_of(data), items_of(directives),
                                          count_of(directives), call_on_status, call));
}

/* Waits for this rank's one upcall, and gives its arguments. */
static const char *own_upcall(struct client *c)
{
    const struct upcall_count upcalls =
        host_upcalls(c, (struct upcall_query){"log", c->node, marker(c), 1});

    EXPECT_NUMBER(c, "log upcalls for the message", upcalls.count, 1);
    return upcalls.latest;
}

static void reaches_host(struct client *c)
{
    const struct directives *custom =
        directive(c, flag(c, PMIX_LOG_JOB_RECORD), "colour", U32_VALUE(7));

    EXPECT_STATUS(c, log_now(message(c, NULL, "progress"), custom), PMIX_SUCCESS);

    const char *upcall = own_upcall(c);

    EXPECT_CONTAINS(c, "the upcall", upcall, client_text(c, "proc=%s:%u ", c->nspace, c->rank));
    EXPECT_CONTAINS(c, "the upcall", upcall, client_text(c, "{progress=\"%s\"}", marker(c)));
    EXPECT_CONTAINS(c, "the upcall", upcall, "colour=7");
    EXPECT_STRING(c, "the channel", read_back(c).channels, "job-record");
}

static void carries_ids(struct client *c)
{
    SETUP(c, log_now(message(c, NULL, "progress"), flag(c, PMIX_LOG_JOB_RECORD)));

    const char *upcall = own_upcall(c);

    EXPECT_CONTAINS(c, "the upcall", upcall, client_text(c, PMIX_USERID "=%u", geteuid()));
    EXPECT_CONTAINS(c, "the upcall", upcall, client_text(c, PMIX_GRPID "=%u", getegid()));
}

struct channel {
    const char *key;
    const char *name;
};

static void one_channel(struct client *c)
{
    const struct channel *channel = c->check->data;

    EXPECT_STATUS(c, log_now(required(message(c, NULL, channel->key)), NULL), PMIX_SUCCESS);

    const struct logged logged = read_back(c);

    EXPECT_STRING(c, "the channel", logged.channels, channel->name);
    EXPECT_STRING(c, "the text", logged.text, marker(c));
    EXPECT_STRING(c, "the source", logged.source, client_text(c, "%s:%u", c->nspace, c->rank));
}

static struct directives *both_streams(struct client *c)
{
    return message(c, message(c, NULL, PMIX_LOG_STDERR), PMIX_LOG_STDOUT);
}

static void two_channels(struct client *c)
{
    EXPECT_STATUS(c, log_now(both_streams(c), NULL), PMIX_SUCCESS);
    EXPECT_STRING(c, "the channels", read_back(c).channels, "stderr stdout");
}

static void once(struct client *c)
{
    EXPECT_STATUS(c, log_now(both_streams(c), required(flag(c, PMIX_LOG_ONCE))), PMIX_SUCCESS);
    EXPECT_STRING(c, "the channels", read_back(c).channels, "stderr");
}

static void once_skips_unknown(struct client *c)
{
    const struct directives *data = message(c, message(c, NULL, "pigeon"), PMIX_LOG_STDOUT);

    EXPECT_STATUS(c, log_now(data, flag(c, PMIX_LOG_ONCE)), PMIX_SUCCESS);
    EXPECT_STRING(c, "the channels", read_back(c).channels, "stdout");
}

static void priority(struct client *c)
{
    const struct directives *level = directive(c, NULL, PMIX_LOG_SYSLOG_PRI, INT_VALUE(LOG_INFO));

    EXPECT_STATUS(c, log_now(message(c, NULL, PMIX_LOG_SYSLOG), level), PMIX_SUCCESS);
    EXPECT_STRING(c, "the channel", read_back(c).channels, "syslog.info");
}

static void non_blocking(struct client *c)
{
    struct call *call = start_log(c, message(c, NULL, PMIX_LOG_STDOUT), NULL);

    EXPECT_STATUS(c, call_wait(call), PMIX_SUCCESS);
    EXPECT_STRING(c, "the channel", read_back(c).channels, "stdout");
    flush_server();
    EXPECT_NUMBER(c, "callbacks", call_callback_count(call),
                  call_return_value(call) == PMIX_SUCCESS);
}

static void waits_for_host(struct client *c)
{
    struct call *call = start_log(c, message(c, NULL, PMIX_LOG_STDOUT), NULL);

    EXPECT_PENDING(c, "a log request that the host holds", call);
    EXPECT_STRING(c, "the channels so far", read_back(c).channels, "");
    barrier(c);
    host_release("log");
    EXPECT_STATUS(c, call_wait(call), PMIX_SUCCESS);
    EXPECT_STRING(c, "the channel", read_back(c).channels, "stdout");
}

static void times_out(struct client *c)
{
    EXPECT_STATUS(c, log_now(message(c, NULL, PMIX_LOG_STDOUT), timeout(c, 1)), PMIX_ERR_TIMEOUT);
    EXPECT_STRING(c, "the channels", read_back(c).channels, "");
}

static void no_data(struct client *c)
{
    struct call *call = start_log(c, NULL, NULL);

    EXPECT_STATUS(c, call_return_value(call), PMIX_ERR_BAD_PARAM);
    flush_server();
    EXPECT_NUMBER(c, "callbacks", call_callback_count(call), 0);
}

static void required_unknown(struct client *c)
{
    const struct directives *data = required(message(c, both_streams(c), "pigeon"));

    EXPECT_STATUS(c, log_now(data, NULL), PMIX_ERR_NOT_SUPPORTED);
    EXPECT_STATUS(c, log_now(both_streams(c), required(flag(c, "in-verse"))),
                  PMIX_ERR_NOT_SUPPORTED);
    EXPECT_STRING(c, "the channels", read_back(c).channels, "");
}

static const char *logged_with(struct client *c, const struct directives *directives)
{
    SETUP(c, log_now(message(c, NULL, PMIX_LOG_STDOUT), directives));
    return read_back(c).text;
}

static void decorations(struct client *c)
{
    struct directives *stamp = directive(c, flag(c, PMIX_LOG_TIMESTAMP_OUTPUT), PMIX_LOG_TIMESTAMP,
                                         VALUE(PMIX_TIME, time, NOON_ON_DAY_TWO));

    EXPECT_STRING(c, "plain text", logged_with(c, NULL), marker(c));
    EXPECT_STRING(c, "tagged text", logged_with(c, flag(c, PMIX_LOG_TAG_OUTPUT)),
                  client_text(c, "[stdout] %s", marker(c)));
    EXPECT_STRING(c, "text with a time", logged_with(c, stamp),
                  client_text(c, "1970-01-02T12:00:00Z %s", marker(c)));
    EXPECT_STRING(c, "XML", logged_with(c, flag(c, PMIX_LOG_XML_OUTPUT)),
                  client_text(c, "<stdout>%s</stdout>", marker(c)));
}

static void generated_timestamp(struct client *c)
{
    logged_with(c, flag(c, PMIX_LOG_GENERATE_TIMESTAMP));
    EXPECT_CONTAINS(c, "the upcall", own_upcall(c), PMIX_LOG_TIMESTAMP "=");
}

static void other_source(struct client *c)
{
    const pmix_proc_t source = proc_of("elsewhere", 3);

    logged_with(c, directive(c, NULL, PMIX_LOG_SOURCE, PROC_VALUE(&source)));
    EXPECT_STRING(c, "the source", read_back(c).source, "elsewhere:3");
}

static void large_message(struct client *c)
{
    const char *text = client_text(c, "%*s", LARGE_SIZE, marker(c));

    EXPECT_STATUS(c, log_now(directive(c, NULL, PMIX_LOG_STDERR, STRING_VALUE(text)), NULL),
                  PMIX_SUCCESS);

    const struct logged logged = read_back(c);

    EXPECT_STRING(c, "the size", logged.size, client_text(c, "%d", LARGE_SIZE));
    EXPECT_STRING(c, "the end of the text", logged.text, text + LARGE_SIZE - LOGGED_TAIL_SIZE);
}

#define CHANNEL(check, requirement, key, logged_as)                                                \
    {                                                                                              \
        .name = (check), .req = (requirement), .run = one_channel, .data = &(const struct channel) \
        {                                                                                          \
            key, logged_as                                                                         \
        }                                                                                          \
    }

static const struct client_check checks[] = {
    {.name = "reaches-host", .req = "LOG-01", .run = reaches_host},
    {.name = "other-source", .req = "LOG-01", .run = other_source},
    {.name = "required-unknown", .req = "LOG-01", .run = required_unknown},
    {.name = "carries-ids", .req = "LOG-02", .run = carries_ids},
    CHANNEL("stdout", "LOG-03", PMIX_LOG_STDOUT, "stdout"),
    CHANNEL("stderr", "LOG-03", PMIX_LOG_STDERR, "stderr"),
    {.name = "two-channels", .req = "LOG-03", .run = two_channels},
    {.name = "large-message", .req = "LOG-03", .run = large_message},
    {.name = "once", .req = "LOG-04", .run = once},
    {.name = "once-skips-unknown", .req = "LOG-04", .run = once_skips_unknown},
    {.name = "non-blocking", .req = "LOG-05", .run = non_blocking},
    {.name = "no-data", .req = "LOG-05", .run = no_data},
    {.name = "waits-for-host", .req = "LOG-05", .run = waits_for_host, .rules = "log hold(log)"},
    {.name = "timeout", .req = "LOG-05", .run = times_out, .rules = "log hold(never)"},
    CHANNEL("syslog", "LOG-06", PMIX_LOG_SYSLOG, "syslog.err"),
    CHANNEL("local-syslog", "LOG-06", PMIX_LOG_LOCAL_SYSLOG, "local-syslog.err"),
    CHANNEL("global-syslog", "LOG-06", PMIX_LOG_GLOBAL_SYSLOG, "global-syslog.err"),
    {.name = "syslog-priority", .req = "LOG-06", .run = priority},
    {.name = "decorations", .req = "LOG-07", .run = decorations},
    {.name = "generated-timestamp", .req = "LOG-07", .run = generated_timestamp},
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "log", checks, COUNT_OF(checks));
}
