#include "node/output.h"

#include "node/line_reader.h"
#include "node/node.h"
#include "util/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A log keeps a stream's start and its end, so that a flood neither fills the disk nor hides the
 * last words of a rank. */
enum { KEPT_START = 8 << 20, KEPT_END = 64 << 10, LONGEST_SHOWN_LINE = 4096 };

struct output {
    struct line_reader *reader;
    struct message relay; /* all but the line */
    char *path;
    int log; /* -1 until it is needed */
    uint64_t total;
    char *end; /* a ring of the last KEPT_END bytes, once the start is full */
    bool has_failed;
    bool is_muted; /* no more lines go to the controller */
    output_tap_fn *tap;
    void *tap_context;
};

static bool open_log(struct output *output, struct error *error)
{
    char *folder = parent_folder(output->path);
    const bool has_folder = path_exists(folder) || make_folders(folder, error);

    free(folder);
    if (has_folder)
        output->log = open(output->path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    return output->log >= 0 ||
           FAIL(error, "cannot set up the log %s: %s", output->path, strerror(errno));
}

static void write_log(struct output *output, const char *bytes, size_t size)
{
    struct error error;

    if (output->has_failed || !size)
        return;
    output->has_failed = (output->log < 0 && !open_log(output, &error)) ||
                         !(write_all(output->log, bytes, size) ||
                           FAIL(&error, "cannot write %s: %s", output->path, strerror(errno)));
    if (output->has_failed)
        node_trouble(BLAME_HARNESS, "%s", error.text);
}

static void on_bytes(void *context, struct bytes bytes)
{
    struct output *output = context;
    const size_t room = output->total < KEPT_START ? (size_t)(KEPT_START - output->total) : 0;
    const size_t direct = bytes.size < room ? bytes.size : room;

    write_log(output, bytes.data, direct);
    if (direct < bytes.size && !output->end)
        output->end = xcalloc(KEPT_END, 1);
    for (size_t i = direct; i < bytes.size; i++)
        output->end[(output->total + i - KEPT_START) % KEPT_END] = bytes.data[i];
    output->total += bytes.size;
    if (output->tap)
        output->tap(output->tap_context, output->relay.output.stream, bytes);
}

static void write_end(struct output *output)
{
    const uint64_t beyond = output->total - KEPT_START;
    const size_t oldest = (size_t)(beyond % KEPT_END);

    if (beyond > KEPT_END) {
        char *note = xasprintf("\n[harness: the log is capped; %llu bytes are left out here]\n",
                               (unsigned long long)(beyond - KEPT_END));

        write_log(output, note, strlen(note));
        node_warn("a rank's log is capped: it has only the first 8 MiB and the last 64 KiB");
        free(note);
    }
    if (beyond >= KEPT_END)
        write_log(output, output->end + oldest, KEPT_END - oldest);
    write_log(output, output->end, oldest);
}

static void relay_line(void *context, struct bytes line)
{
    static const char note[] = "[harness: no more is shown after 8 MiB]";
    struct output *output = context;

    if (output->is_muted)
        return;
    output->is_muted = output->total > KEPT_START;
    output->relay.output.line = output->is_muted ? (struct bytes){note, strlen(note)} : line;
    node_send(&output->relay);
}

static void output_free(struct output *output)
{
    if (output->log >= 0)
        close(output->log);
    free(output->end);
    free(output->path);
    free(output);
}

struct output *output_create(const char *log_folder, uint32_t job, uint32_t rank,
                             enum stream stream, int *write_fd, struct error *error)
{
    static const struct line_handlers logged = {on_bytes, NULL, 0};
    static const struct line_handlers relayed = {on_bytes, relay_line, LONGEST_SHOWN_LINE};
    struct output *output = xcalloc(1, sizeof(*output));
    int ends[2];

    output->path = rank_log_path(log_folder, rank, stream);
    output->log = -1;
    if ((node.keeps_empty_logs && !open_log(output, error)) ||
        !(pipe2(ends, O_CLOEXEC) == 0 ||
          FAIL(error, "cannot set up the log %s: %s", output->path, strerror(errno)))) {
        output_free(output);
        return NULL;
    }
    output->relay = (struct message){
        .type = MSG_RANK_OUTPUT, .job = job, .rank = rank, .output = {.stream = stream}};
    output->reader = line_reader_create(ends[0], node.shows_output ? &relayed : &logged, output);
    *write_fd = ends[1];
    return output;
}

void output_tap(struct output *output, output_tap_fn *tap, void *context)
{
    output->tap = tap;
    output->tap_context = context;
}

void output_finish(struct output *output)
{
    if (!output)
        return;
    line_reader_finish(output->reader);
    if (output->tap)
        output->tap(output->tap_context, output->relay.output.stream, (struct bytes){0});
    if (output->end)
        write_end(output);
    output_free(output);
}
