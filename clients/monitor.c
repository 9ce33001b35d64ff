/* PMIx_Process_monitor and PMIx_Heartbeat. The `host-` checks move the host's clock. The others
 * are served by the library's sensors, whose shortest period is a real second; they show that an
 * alert does not come by the order of events, and never by a time. */
#include "wire/monitor.h"

#include "lib/expect.h"
#include "lib/host.h"
#include "lib/inbox.h"
#include "lib/own_upcall.h"
#include "lib/reply.h"
#include "lib/scratch_file.h"
#include "wire/record.h"

enum { HOST_PERIOD = 1000, FIRST_CODE = PMIX_EXTERNAL_ERR_BASE - 100 };

#define UNKNOWN_MONITOR "harness.no-such-monitor"

static struct reply monitor(struct client *c, const char *key, pmix_value_t value,
                            pmix_status_t code, const struct directives *directives)
{
    const pmix_info_t *what = items_of(directive(c, NULL, key, value));
    struct call *call = call_create(c);
    pmix_info_t *results = NULL;
    size_t count = 0;

    if (is_non_blocking(c))
        return reply_of_call(call_started(
            call, PMIx_Process_monitor_nb(what, code, items_of(directives), count_of(directives),
                                          call_on_results, call)));

    const pmix_status_t status = PMIx_Process_monitor(what, code, items_of(directives),
                                                      count_of(directives), &results, &count);

    return reply_of_results(c, status, results, count);
}

/* `id` may be NULL. */
static pmix_status_t cancel(struct client *c, const char *id, const struct directives *directives)
{
    return monitor(c, PMIX_MONITOR_CANCEL, STRING_VALUE(id), PMIX_SUCCESS, directives).status;
}

static struct directives *named(struct client *c, struct directives *list, const char *id)
{
    return directive(c, list, PMIX_MONITOR_ID, STRING_VALUE(id));
}

/* Starts an empty file of this name, and a monitor of its size with this name as its id. */
static struct reply watch_file(struct client *c, const char *name, pmix_status_t code,
                               uint32_t period, struct directives *list)
{
    const char *path = scratch_path(c, name);

    append_to_file(c, path, "");
    list = directive(c, named(c, list, name), PMIX_MONITOR_FILE_SIZE, BOOL_VALUE(true));
    directive(c, list, PMIX_MONITOR_FILE_CHECK_TIME, U32_VALUE(period));
    directive(c, list, PMIX_MONITOR_FILE_DROPS, U32_VALUE(1));
    return monitor(c, PMIX_MONITOR_FILE, STRING_VALUE(path), code, list);
}

/* Monitors that the library serves. Rank 0 is monitored, and rank 1 listens, since a process is not
 * sent its own events. */

static void discard_alerts(struct client *c, struct inbox *alerts)
{
    while (inbox_count(alerts, c->nspace))
        inbox_take(alerts, c->nspace);
    barrier(c);
}

/* Discards the alerts of earlier checks, which the server replays. */
static struct inbox *listen_for_alerts(struct client *c)
{
    const pmix_status_t codes[] = {PMIX_MONITOR_HEARTBEAT_ALERT, PMIX_MONITOR_FILE_ALERT,
                                   FIRST_CODE};
    struct inbox *alerts = listen_for_any(c, codes, COUNT_OF(codes), NULL);

    discard_alerts(c, alerts);
    return alerts;
}

static void watch_heartbeat(struct client *c, pmix_status_t code, uint32_t drops)
{
    struct directives *list = named(c, NULL, c->check->name);

    directive(c, list, PMIX_MONITOR_HEARTBEAT_TIME, U32_VALUE(1));
    directive(c, list, PMIX_MONITOR_HEARTBEAT_DROPS, U32_VALUE(drops));
    if (c->rank == 0)
        EXPECT_STATUS(c, monitor(c, PMIX_MONITOR_HEARTBEAT, BOOL_VALUE(true), code, list).status,
                      PMIX_SUCCESS);
}

static void stall_file(struct client *c)
{
    if (c->rank == 0)
        EXPECT_STATUS(c, watch_file(c, "stalled", PMIX_MONITOR_FILE_ALERT, 1, NULL).status,
                      PMIX_SUCCESS);
}

static void expect_alert(struct client *c, struct inbox *alerts, const char *what,
                         pmix_status_t code)
{
    if (c->rank == 1) {
        const struct received *alert = inbox_take(alerts, c->nspace);

        expect_status(c, HERE, what, alert->code, code);
        EXPECT_NUMBER(c, "the rank that the alert names", alert->source.rank, 0);
    }
    barrier(c);
}

static void send_heartbeat(struct client *c)
{
    /* What the PMIx_Heartbeat macro does; as a function, only newer libraries have it. */
    const struct directives *beat =
        directive(c, NULL, PMIX_SEND_HEARTBEAT, VALUE(PMIX_POINTER, ptr, NULL));

    SETUP(c, PMIx_Process_monitor_nb(items_of(beat), PMIX_SUCCESS, NULL, 0, NULL, NULL));
}

/* Each stall raises one alert, so a second alert shows that the heartbeat arrived. */
static void heartbeat(struct client *c)
{
    struct inbox *alerts = listen_for_alerts(c);

    watch_heartbeat(c, PMIX_MONITOR_HEARTBEAT_ALERT, 0);
    if (c->rank == 0)
        EXPECT_STRING(c, "what the host was asked", own_upcall(c, "monitor"), "");
    expect_alert(c, alerts, "the alert for a silence", PMIX_MONITOR_HEARTBEAT_ALERT);
    if (c->rank == 0)
        send_heartbeat(c);
    expect_alert(c, alerts, "the alert for a second silence", PMIX_MONITOR_HEARTBEAT_ALERT);
}

static void heartbeat_code(struct client *c)
{
    struct inbox *alerts = listen_for_alerts(c);

    watch_heartbeat(c, FIRST_CODE, 0);
    expect_alert(c, alerts, "the alert's code", FIRST_CODE);
}

/* A file monitor that starts after the heartbeat monitor cannot fall due before it. */
static void expect_no_heartbeat_alert(struct client *c, struct inbox *alerts, const char *what)
{
    uint32_t count = 0;

    stall_file(c);
    if (c->rank != 1)
        return;
    while (inbox_take(alerts, c->nspace)->code != PMIX_MONITOR_FILE_ALERT)
        count++;
    /* Both monitors may have fallen due together. */
    flush_server();
    EXPECT_NUMBER(c, what, count + inbox_count(alerts, c->nspace), 0);
}

static void heartbeat_drops(struct client *c)
{
    struct inbox *alerts = listen_for_alerts(c);

    watch_heartbeat(c, PMIX_MONITOR_HEARTBEAT_ALERT, INT32_MAX);
    expect_no_heartbeat_alert(c, alerts, "the alerts while heartbeats may still be missed");
}

static void heartbeat_cancel(struct client *c)
{
    struct inbox *alerts = listen_for_alerts(c);

    watch_heartbeat(c, PMIX_MONITOR_HEARTBEAT_ALERT, 0);
    if (c->rank == 0)
        EXPECT_STATUS(c, cancel(c, c->check->name, NULL), PMIX_SUCCESS);
    barrier(c);
    /* On a slow machine, an alert may have come before the cancel. */
    discard_alerts(c, alerts);
    expect_no_heartbeat_alert(c, alerts, "the alerts from a cancelled monitor");
}

static void file_stalls(struct client *c)
{
    struct inbox *alerts = listen_for_alerts(c);

    stall_file(c);
    expect_alert(c, alerts, "the alert for a stalled file", PMIX_MONITOR_FILE_ALERT);
}

static void heartbeat_range(struct client *c)
{
    struct inbox *alerts = listen_for_alerts(c);

    watch_heartbeat(c, PMIX_MONITOR_HEARTBEAT_ALERT, 0);
    expect_alert(c, alerts, "the alert for a silence", PMIX_MONITOR_HEARTBEAT_ALERT);
    /* After this, the host has passed on whatever the library gave it. */
    flush_server();
    barrier(c);
    flush_server();
    if (c->node != 0)
        EXPECT_NUMBER(c, "whether the alert reached another node",
                      inbox_count(alerts, c->nspace) > 0, true);
}

static void unknown_kind(struct client *c)
{
    EXPECT_STATUS(c, monitor(c, UNKNOWN_MONITOR, BOOL_VALUE(true), FIRST_CODE, NULL).status,
                  PMIX_ERR_NOT_SUPPORTED);
    EXPECT_CONTAINS(c, "the upcall's arguments", own_upcall(c, "monitor"), UNKNOWN_MONITOR);
}

/* Served by the host */

/* From 6.1, the library passes to the host only requests that target another node. */
static struct directives *for_next_node(struct client *c)
{
    const char **name = client_keep(c, sizeof(*name));
    pmix_data_array_t *names = client_keep(c, sizeof(*names));

    *name = client_node_name(c, (c->node + 1) % c->placement.nodes);
    *names = (pmix_data_array_t){PMIX_STRING, 1, name};
    return directive(c, NULL, PMIX_MONITOR_TARGET_NODES, VALUE(PMIX_DATA_ARRAY, darray, names));
}

/* Cancels all of this rank's monitors, and skips the check if that request does not reach the
 * host. */
static void need_host(struct client *c)
{
    const char *mode = getenv(ENV_MONITOR);
    const pmix_status_t status = cancel(c, NULL, for_next_node(c));

    if (!*own_upcall(c, "monitor") && !(mode && strcmp(mode, MONITOR_HOST) == 0))
        check_skip(c, "needs --monitor " MONITOR_HOST " with this server");
    EXPECT_STATUS(c, status, PMIX_SUCCESS);
    barrier(c);
}

static void host_arguments(struct client *c)
{
    need_host(c);

    const struct reply reply =
        watch_file(c, "log", PMIX_ERR_TIMEOUT, HOST_PERIOD, for_next_node(c));
    const char *arguments = own_upcall(c, "monitor");

    EXPECT_STATUS(c, reply.status, PMIX_SUCCESS);
    EXPECT_ATTR(c, reply.results, PMIX_MONITOR_ID, STRING_VALUE("log"));
    EXPECT_CONTAINS(c, "the upcall's arguments", arguments, "monitor={" PMIX_MONITOR_FILE "=\"/");
    EXPECT_CONTAINS(c, "the upcall's arguments", arguments, " status=PMIX_ERR_TIMEOUT ");
    EXPECT_CONTAINS(c, "the upcall's arguments", arguments,
                    client_text(c, PMIX_MONITOR_FILE_CHECK_TIME "=%d", HOST_PERIOD));
    EXPECT_STATUS(c, cancel(c, "log", for_next_node(c)), PMIX_SUCCESS);
}

static void host_user_ids(struct client *c)
{
    need_host(c);
    expect_user_ids(c, "monitor");
}

static void host_refusals(struct client *c)
{
    need_host(c);
    EXPECT_STATUS(
        c, monitor(c, UNKNOWN_MONITOR, BOOL_VALUE(true), FIRST_CODE, for_next_node(c)).status,
        PMIX_ERR_NOT_SUPPORTED);
    EXPECT_STATUS(c, watch_file(c, "log", FIRST_CODE, 0, for_next_node(c)).status,
                  PMIX_ERR_BAD_PARAM);
    EXPECT_STATUS(c, cancel(c, "nobody's", for_next_node(c)), PMIX_ERR_NOT_FOUND);
    EXPECT_STATUS(c, cancel(c, NULL, unknown_requirement(c, for_next_node(c))),
                  PMIX_ERR_NOT_SUPPORTED);
}

static void watch_at_host(struct client *c, const char *name, pmix_status_t code,
                          struct directives *list)
{
    EXPECT_STATUS(c, watch_file(c, name, code, HOST_PERIOD, list).status, PMIX_SUCCESS);
}

static void expect_host_alert(struct client *c, struct inbox *alerts, const char *id)
{
    const struct attrs *info = &inbox_take(alerts, NULL)->info;
    const pmix_proc_t owner = client_proc(c, 0);

    EXPECT_ATTR(c, info, PMIX_MONITOR_ID, STRING_VALUE(id));
    EXPECT_ATTR(c, info, PMIX_EVENT_AFFECTED_PROC, PROC_VALUE(&owner));
    if (c->rank == 0)
        EXPECT_ATTR(c, info, PMIX_MONITOR_FILE, STRING_VALUE(scratch_path(c, id)));
}

static void host_file_stalls(struct client *c)
{
    const pmix_status_t code = FIRST_CODE - 1;
    struct inbox *alerts = listen_for(c, code, NULL);

    need_host(c);
    if (c->rank == 0) {
        watch_at_host(c, "log", code, for_next_node(c));
        for (int i = 0; i < 3; i++) {
            append_to_file(c, scratch_path(c, "log"), "alive\n");
            host_advance_clock(HOST_PERIOD);
        }
        host_advance_clock(HOST_PERIOD);
    }
    barrier(c);
    EXPECT_NUMBER(c, "the alerts after growth and one allowed miss", inbox_count(alerts, NULL), 0);
    barrier(c);
    if (c->rank == 0)
        host_advance_clock(HOST_PERIOD);
    expect_host_alert(c, alerts, "log");
}

/* Alerts come in order, so the next one shows that those due before it were not raised. */
static void host_cancel(struct client *c)
{
    const pmix_status_t code = FIRST_CODE - 2;
    struct inbox *alerts = listen_for(c, code, NULL);

    need_host(c);
    if (c->rank == 0) {
        watch_at_host(c, "cancelled", code, for_next_node(c));
        watch_at_host(c, "kept", code, for_next_node(c));
        EXPECT_STATUS(c, cancel(c, "cancelled", for_next_node(c)), PMIX_SUCCESS);
        host_advance_clock(2 * HOST_PERIOD);
        watch_at_host(c, "one", code, for_next_node(c));
        watch_at_host(c, "another", code, for_next_node(c));
        EXPECT_STATUS(c, cancel(c, NULL, for_next_node(c)), PMIX_SUCCESS);
        watch_at_host(c, "later", code, for_next_node(c));
    }
    barrier(c);
    if (c->rank != 0)
        EXPECT_STATUS(c, cancel(c, NULL, for_next_node(c)), PMIX_SUCCESS);
    barrier(c);
    if (c->rank == 0)
        host_advance_clock(2 * HOST_PERIOD);
    expect_host_alert(c, alerts, "kept");
    expect_host_alert(c, alerts, "later");
}

static void host_range(struct client *c)
{
    const pmix_status_t code = FIRST_CODE - 3;
    struct inbox *alerts = listen_for(c, code, NULL);

    need_host(c);
    if (c->rank == 0) {
        watch_at_host(c, "node", code,
                      directive(c, for_next_node(c), PMIX_RANGE,
                                VALUE(PMIX_DATA_RANGE, range, PMIX_RANGE_LOCAL)));
        watch_at_host(c, "job", code, for_next_node(c));
        host_advance_clock(2 * HOST_PERIOD);
    }
    if (c->node == 0)
        expect_host_alert(c, alerts, "node");
    expect_host_alert(c, alerts, "job");
}

enum { NEEDS_SENSORS = NEEDS_LIBRARY_MONITOR | NEEDS_NEIGHBOUR };

static const struct client_check checks[] = {
    {.name = "host-arguments", .req = "MON-01", .run = host_arguments, .needs = NEEDS_REMOTE},
    {.name = "host-arguments-nb",
     .req = "MON-01",
     .run = host_arguments,
     .needs = NEEDS_REMOTE,
     .data = &non_blocking},
    {.name = "host-user-ids", .req = "MON-01", .run = host_user_ids, .needs = NEEDS_REMOTE},
    {.name = "host-refusals", .req = "MON-01", .run = host_refusals, .needs = NEEDS_REMOTE},
    {.name = "host-file-stalls", .req = "MON-03", .run = host_file_stalls, .needs = NEEDS_REMOTE},
    {.name = "host-cancel", .req = "MON-04", .run = host_cancel, .needs = NEEDS_REMOTE},
    {.name = "host-range", .req = "MON-03", .run = host_range, .needs = NEEDS_REMOTE},
    {.name = "unknown-kind", .req = "MON-01", .run = unknown_kind, .needs = NEEDS_LIBRARY_MONITOR},
    {.name = "heartbeat", .req = "MON-01 MON-02", .run = heartbeat, .needs = NEEDS_SENSORS},
    {.name = "heartbeat-code", .req = "MON-02", .run = heartbeat_code, .needs = NEEDS_SENSORS},
    {.name = "heartbeat-range",
     .req = "MON-02",
     .run = heartbeat_range,
     .needs = NEEDS_SENSORS | NEEDS_REMOTE},
    {.name = "heartbeat-drops", .req = "MON-02", .run = heartbeat_drops, .needs = NEEDS_SENSORS},
    {.name = "heartbeat-cancel", .req = "MON-04", .run = heartbeat_cancel, .needs = NEEDS_SENSORS},
    {.name = "file-stalls", .req = "MON-03", .run = file_stalls, .needs = NEEDS_SENSORS},
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "monitor", checks, COUNT_OF(checks));
}
