/* monitor: watches files by the host's clock, and raises an event when one stalls. It refuses a
 * heartbeat monitor, since no library passes heartbeats to its host. */
#include "wire/monitor.h"

#include "host/node_command.h"
#include "host/proc_lookup.h"
#include "host/services.h"
#include "host/state/file_watch.h"

#include <stdlib.h>
#include <string.h>

struct monitor {
    TAILQ_ENTRY(monitor) link;
    const struct rank *owner;
    char *id; /* may be NULL */
    char *path;
    int32_t code;
    int64_t range;
    struct file_watch watch;
    int64_t due;
    struct alarm *alarm;
};

TAILQ_HEAD(monitors, monitor);

static void *create(struct job_tree *tree)
{
    struct monitors *monitors = xcalloc(1, sizeof(*monitors));

    (void)tree;
    TAILQ_INIT(monitors);
    return monitors;
}

static bool is_named(const struct monitor *monitor, const char *id)
{
    return monitor->id && strcmp(monitor->id, id) == 0;
}

/* Cancels the matching monitors, and returns whether there were any. NULL matches any owner or
 * id. */
static bool cancel(struct monitors *monitors, const struct rank *owner, const char *id)
{
    struct monitor *monitor;
    struct monitor *next;
    bool found = false;

    TAILQ_FOREACH_SAFE(monitor, monitors, link, next) {
        if ((owner && monitor->owner != owner) || (id && !is_named(monitor, id)))
            continue;
        TAILQ_REMOVE(monitors, monitor, link);
        alarm_destroy(monitor->alarm);
        free(monitor->id);
        free(monitor->path);
        free(monitor);
        found = true;
    }
    return found;
}

static void destroy(void *monitors)
{
    cancel(monitors, NULL, NULL);
    free(monitors);
}

static void rank_ended(void *monitors, struct rank *rank)
{
    cancel(monitors, rank, NULL);
}

static bool is_in_range(const struct rank *rank, const struct rank *owner, int64_t range)
{
    switch (range) {
    case PMIX_RANGE_PROC_LOCAL:
        return rank == owner;
    case PMIX_RANGE_LOCAL:
        return rank->node == owner->node;
    case PMIX_RANGE_NAMESPACE:
        return rank->job == owner->job;
    default:
        return range == PMIX_RANGE_SESSION || range == PMIX_RANGE_GLOBAL;
    }
}

static void raise_alert(const struct monitor *monitor)
{
    struct job_tree *tree = monitor->owner->job->tree;
    /* The source is not the owner, since a process is not sent its own events. */
    struct host_event alert = {.code = monitor->code,
                               .source_nspace = tree->context.plan->host.server_nspace,
                               .source_rank = PMIX_RANK_UNDEF};
    struct rank_set targets = {0};

    for (uint32_t index = 0; index < tree->rank_count; index++) {
        if (is_in_range(tree->ranks[index], monitor->owner, monitor->range))
            rank_set_add(&targets, index);
    }
    attrs_add_rank(&alert.info, PMIX_EVENT_AFFECTED_PROC, monitor->owner);
    attrs_add_string(&alert.info, PMIX_MONITOR_FILE, monitor->path);
    if (monitor->id)
        attrs_add_string(&alert.info, PMIX_MONITOR_ID, monitor->id);
    raise_event(tree, &targets, alert, NULL, NULL);
    rank_set_free(&targets);
}

static struct stat look_at(const char *path)
{
    struct stat file;

    return stat(path, &file) == 0 ? file : (struct stat){0};
}

static void take_sample(void *context)
{
    struct monitor *monitor = context;
    const struct stat file = look_at(monitor->path);

    if (file_watch_sample(&monitor->watch, &file))
        raise_alert(monitor);
    monitor->due += monitor->watch.period;
    alarm_set(monitor->alarm, monitor->due);
}

/* Target nodes need only exist, since all simulated nodes see the same files. */
static bool knows_target_nodes(const struct request *request)
{
    const struct attrs *names = attrs_items(&request->directives, PMIX_MONITOR_TARGET_NODES);
    uint32_t node = 0;

    for (size_t i = 0; i < names->count; i++) {
        if (!find_node(request->tree, names->items[i].text, &node))
            return false;
    }
    return true;
}

static int32_t watch_file(struct monitors *monitors, const struct request *request,
                          const char *path)
{
    const char *id = attrs_string(&request->directives, PMIX_MONITOR_ID);
    const int32_t code = (int32_t)attrs_number(&request->arguments, ARG_STATUS, PMIX_SUCCESS);
    const int64_t range = attrs_number(&request->directives, PMIX_RANGE, PMIX_RANGE_NAMESPACE);
    struct host_clock *clock = request->tree->clock;
    struct file_watch watch;

    /* The path must be absolute, since the caller's working directory is not ours. */
    if (!path || *path != '/')
        return PMIX_ERR_BAD_PARAM;

    const struct stat file = look_at(path);

    if (!file_watch_start(&watch, &request->directives, &file))
        return PMIX_ERR_BAD_PARAM;
    if (!is_in_range(request->caller, request->caller, range))
        return PMIX_ERR_NOT_SUPPORTED;
    if (!knows_target_nodes(request))
        return PMIX_ERR_NOT_FOUND;

    struct monitor *monitor = xcalloc(1, sizeof(*monitor));

    *monitor = (struct monitor){.owner = request->caller,
                                .id = id ? xstrdup(id) : NULL,
                                .path = xstrdup(path),
                                .code = code == PMIX_SUCCESS ? PMIX_MONITOR_FILE_ALERT : code,
                                .range = range,
                                .watch = watch,
                                .due = host_clock_now(clock) + watch.period,
                                .alarm = alarm_create(clock, take_sample, monitor)};
    alarm_set(monitor->alarm, monitor->due);
    TAILQ_INSERT_TAIL(monitors, monitor, link);
    return PMIX_SUCCESS;
}

static void serve(void *monitors, struct request *request)
{
    const struct attrs *what = attrs_items(&request->arguments, ARG_MONITOR);
    const char *cancelled = attrs_string(what, PMIX_MONITOR_CANCEL);
    const char *id = attrs_string(&request->directives, PMIX_MONITOR_ID);
    int32_t status = PMIX_ERR_NOT_SUPPORTED;
    struct attrs results = {0};

    if (request->caller && attrs_find(what, PMIX_MONITOR_FILE))
        status = watch_file(monitors, request, attrs_string(what, PMIX_MONITOR_FILE));
    else if (request->caller && attrs_find(what, PMIX_MONITOR_CANCEL))
        status = cancel(monitors, request->caller, cancelled) || !cancelled ? PMIX_SUCCESS
                                                                            : PMIX_ERR_NOT_FOUND;
    if (id)
        attrs_add_string(&results, PMIX_MONITOR_ID, id);
    request_answer_results(request, status, &results);
}

const struct service monitor_service = {.serves = {[CALLBACK_MONITOR] = true},
                                        .create = create,
                                        .destroy = destroy,
                                        .serve = serve,
                                        .rank_ended = rank_ended};
