#include "host/timeline.h"

#include "results/results_file.h"
#include "util/clock.h"
#include "util/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define OPENING "{\"traceEvents\":["
#define CLOSING "\n]}\n"

enum { CONTROLLER_PID = 1, FIRST_NODE_PID = 2, THREADS_PER_TRACK = 1000000 };

/* A viewer only draws spans of one thread that nest, so those that overlap each get a lane: a
 * made-up thread, used again once it is free. */
struct lane {
    bool is_busy;
    uint64_t id;
    int64_t time; /* of its latest event */
};

struct lanes {
    struct lane *items;
    uint32_t count;
};

struct timeline {
    int fd;
    off_t end;   /* where CLOSING starts */
    int trouble; /* the errno that ended the writing, or 0 */
    int64_t start;
    uint32_t nodes;
    struct lanes (*tracks)[TRACK_COUNT]; /* by node; the controller's are with node 0 */
};

static void write_event(struct timeline *timeline, json_t *event)
{
    char *json = must_have(json_dumps(must_have(event), JSON_COMPACT));
    const bool is_first = timeline->end == 0;
    char *bytes = xasprintf("%s\n%s" CLOSING, is_first ? OPENING : ",", json);
    const size_t size = strlen(bytes);

    if (!timeline->trouble && lseek(timeline->fd, timeline->end, SEEK_SET) >= 0 &&
        write_all(timeline->fd, bytes, size)) {
        timeline->end += (off_t)(size - strlen(CLOSING));
    } else if (!timeline->trouble) {
        timeline->trouble = errno;
        /* Restore the file to its previous size, which the disk had room for. */
        if (!is_first && pwrite(timeline->fd, CLOSING, strlen(CLOSING), timeline->end) > 0 &&
            ftruncate(timeline->fd, timeline->end + (off_t)strlen(CLOSING)) != 0)
            timeline->trouble = errno;
    }
    free(bytes);
    free(json);
    json_decref(event);
}

/* `kind` is `process_name` or `thread_name`. Frees the name. */
static void write_name(struct timeline *timeline, const char *kind, uint32_t pid, uint32_t tid,
                       char *name)
{
    write_event(timeline, json_pack("{ss ss sI sI s{ss}}", "ph", "M", "name", kind, "pid",
                                    (json_int_t)pid, "tid", (json_int_t)tid, "args", "name", name));
    free(name);
}

struct timeline *timeline_create(const char *folder, uint32_t nodes, struct error *error)
{
    char *path = xasprintf("%s/" TIMELINE_FILE, folder);
    const int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);

    if (fd < 0)
        error_format(error, "cannot create %s: %s", path, strerror(errno));
    free(path);
    if (fd < 0)
        return NULL;

    struct timeline *timeline = xcalloc(1, sizeof(*timeline));

    *timeline = (struct timeline){.fd = fd,
                                  .start = clock_micros(),
                                  .nodes = nodes,
                                  .tracks = xcalloc(nodes, sizeof(*timeline->tracks))};
    write_name(timeline, "process_name", CONTROLLER_PID, 0, xstrdup("harness"));
    for (uint32_t node = 0; node < nodes; node++)
        write_name(timeline, "process_name", FIRST_NODE_PID + node, 0, xasprintf("node %u", node));
    return timeline;
}

bool timeline_destroy(struct timeline *timeline, struct error *error)
{
    if (!timeline)
        return true;
    timeline_forget_nodes(timeline);

    const int trouble = timeline->trouble;

    for (uint32_t node = 0; node < timeline->nodes; node++) {
        for (enum track track = 0; track < TRACK_COUNT; track++)
            free(timeline->tracks[node][track].items);
    }
    close(timeline->fd);
    free(timeline->tracks);
    free(timeline);
    return !trouble || FAIL(error, TIMELINE_FILE " is cut short: %s", strerror(trouble));
}

static uint32_t pid_of(struct span span)
{
    return span.track < TRACK_RANKS ? CONTROLLER_PID : FIRST_NODE_PID + span.node;
}

/* A thread id that is unique in the file, as real ones are. */
static uint32_t tid_of(struct span span, uint32_t lane)
{
    return (span.node * TRACK_COUNT + span.track + 1) * THREADS_PER_TRACK + lane;
}

/* Writes a span's beginning or, if `name` is NULL, its end. */
static void write_edge(struct timeline *timeline, struct span span, uint32_t index, int64_t time,
                       const char *name, json_t *details)
{
    struct lane *lane = &timeline->tracks[span.node][span.track].items[index];

    *lane = (struct lane){name != NULL, span.id, time > lane->time ? time : lane->time};
    write_event(timeline, json_pack("{ss so* sI sI sI so*}", "ph", name ? "B" : "E", "name",
                                    name ? json_text(name) : NULL, "ts",
                                    (json_int_t)(lane->time - timeline->start), "pid",
                                    (json_int_t)pid_of(span), "tid",
                                    (json_int_t)tid_of(span, index), "args", details));
}

void timeline_begin(struct timeline *timeline, struct span span, int64_t time, const char *name,
                    json_t *details)
{
    static const char *const titles[TRACK_COUNT] = {"cycles", "checks", "ranks", "upcalls"};

    if (!timeline) {
        json_decref(details);
        return;
    }

    struct lanes *lanes = &timeline->tracks[span.node][span.track];
    uint32_t index = 0;

    /* An upcall's start may be reported after another upcall's later end. */
    while (index < lanes->count && (lanes->items[index].is_busy || lanes->items[index].time > time))
        index++;
    if (index == lanes->count) {
        lanes->items = xreallocarray(lanes->items, ++lanes->count, sizeof(*lanes->items));
        lanes->items[index] = (struct lane){0};
        write_name(timeline, "thread_name", pid_of(span), tid_of(span, index),
                   xstrdup(titles[span.track]));
    }
    write_edge(timeline, span, index, time, name, details);
}

void timeline_end(struct timeline *timeline, struct span span, int64_t time, json_t *details)
{
    const struct lanes *lanes = timeline ? &timeline->tracks[span.node][span.track] : NULL;

    for (uint32_t index = 0; lanes && index < lanes->count; index++) {
        if (lanes->items[index].is_busy && lanes->items[index].id == span.id) {
            write_edge(timeline, span, index, time, NULL, details);
            return;
        }
    }
    json_decref(details);
}

static void cut_off(struct timeline *timeline, struct span span)
{
    const struct lanes *lanes = &timeline->tracks[span.node][span.track];

    for (uint32_t index = 0; index < lanes->count; index++) {
        if (lanes->items[index].is_busy)
            write_edge(timeline, span, index, clock_micros(), NULL,
                       json_pack("{ss}", "ending", "unfinished when its node ended"));
    }
}

void timeline_forget_nodes(struct timeline *timeline)
{
    for (uint32_t node = 0; timeline && node < timeline->nodes; node++) {
        cut_off(timeline, (struct span){.track = TRACK_RANKS, .node = node});
        cut_off(timeline, (struct span){.track = TRACK_UPCALLS, .node = node});
    }
}
