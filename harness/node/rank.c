#include "node/rank.h"

#include "node/input.h"
#include "node/job.h"
#include "node/line_reader.h"
#include "node/node.h"
#include "node/node_command.h"
#include "node/output.h"
#include "node/presence.h"
#include "node/threads.h"
#include "util/process.h"
#include "wire/arguments.h"
#include "wire/iof.h"
#include "wire/record.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* A limit on forwarded output: a pull has no flow control, so a flood would fill the memory. */
enum { MOST_REPORTED = 64 << 20 };

/* How long a stop waits for a rank to finish connecting, and how often it looks. */
enum { LONGEST_REPRIEVE_MICROS = 1000000, REPRIEVE_STEP_MICROS = 5000 };

struct rank {
    const struct job *job;
    uint32_t number;
    pid_t pid; /* 0 unless it is running */
    bool has_ended;
    struct input *input; /* NULL if stdin is /dev/null */
    struct output *outputs[STREAM_COUNT];
    uint32_t reported_channels;
    uint64_t reported_size;
    int channel_fd; /* owned by the reader */
    struct line_reader *channel;
    struct watch *kill_timer; /* set once we have begun to stop it */
    int64_t reprieve;         /* microseconds for which SIGTERM may still be put off */
    bool has_had_sigterm;
};

struct rank *rank_create(const struct job *job, uint32_t number)
{
    struct rank *rank = xcalloc(1, sizeof(*rank));

    rank->job = job;
    rank->number = number;
    return rank;
}

static void close_streams(struct rank *rank)
{
    for (size_t stream = 0; stream < STREAM_COUNT; stream++) {
        output_finish(rank->outputs[stream]);
        rank->outputs[stream] = NULL;
    }
    input_destroy(rank->input);
    rank->input = NULL;
    line_reader_finish(rank->channel);
    rank->channel = NULL;
}

void rank_destroy(struct rank *rank)
{
    close_streams(rank);
    watch_destroy(rank->kill_timer);
    free(rank);
}

static void relay_record(void *context, struct bytes line)
{
    const struct rank *rank = context;

    loop_catch_up();
    node_send(&(struct message){
        .type = MSG_RANK_RECORD, .job = rank->job->id, .rank = rank->number, .line = line});
}

static bool open_channel(struct rank *rank, struct words *env, int *rank_fd, struct error *error)
{
    static const struct line_handlers handlers = {NULL, relay_record, MAX_RECORD_SIZE};
    struct stat identity;
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return FAIL(error, "cannot create a channel: %s", strerror(errno));
    rank->channel_fd = ends[0];
    rank->channel = line_reader_create(ends[0], &handlers, rank);
    *rank_fd = ends[1];
    fstat(ends[1], &identity);
    env_set_number(env, ENV_CHANNEL_FD, CHANNEL_FD);
    env_set_number(env, ENV_CHANNEL_INODE, identity.st_ino);
    return true;
}

static void report_output(void *context, enum stream stream, struct bytes bytes)
{
    const uint32_t channel =
        stream == STREAM_STDOUT ? PMIX_FWD_STDOUT_CHANNEL : PMIX_FWD_STDERR_CHANNEL;
    struct rank *rank = context;
    struct attrs notice = {0};

    if (!(rank->reported_channels & channel))
        return;
    rank->reported_size += bytes.size;
    if (bytes.size && rank->reported_size > MOST_REPORTED) {
        if (rank->reported_size - bytes.size <= MOST_REPORTED)
            node_warn("a rank's forwarded output was cut off at the limit of 64 MiB");
        return;
    }
    attrs_add_proc(&notice, ARG_PROC, rank->job->spec.nspace, rank->number);
    attrs_add_number(&notice, ARG_CHANNELS, PMIX_UINT16, channel);
    if (bytes.size)
        attrs_add_bytes(&notice, ARG_DATA, bytes);
    node_notice_send(NOTICE_OUTPUT, &notice);
    attrs_free(&notice);
}

static bool open_streams(struct rank *rank, struct words *env, int fds[CHILD_DESCRIPTORS],
                         struct error *error)
{
    for (enum stream stream = STREAM_STDOUT; stream < STREAM_COUNT; stream++) {
        rank->outputs[stream] =
            output_create(rank->job->spec.log_folder, rank->job->id, rank->number, stream,
                          &fds[STDOUT_FILENO + stream], error);
        if (!rank->outputs[stream])
            return false;
        output_tap(rank->outputs[stream], report_output, rank);
    }
    if (rank_takes_stdin(&rank->job->spec, rank->number)) {
        rank->input = input_create(&fds[STDIN_FILENO], error);
        if (!rank->input)
            return false;
    }
    return open_channel(rank, env, &fds[CHANNEL_FD], error);
}

bool rank_start(struct rank *rank, const struct app_spec *app, struct words *env)
{
    struct message report = {.job = rank->job->id, .rank = rank->number};
    struct child_spec spec = {.path = app->path,
                              .argv = app->argv.items,
                              .folder = app->folder,
                              .fds = {-1, -1, -1, -1},
                              .isolation = CHILD_OWN_GROUP,
                              .signal_on_parent_death = SIGKILL,
                              .tracer = getppid()};
    enum spawn_result result = SPAWN_NO_RESOURCES;
    struct error error;

    env_set_number(env, ENV_RANK, rank->number);
    presence_tell_rank(env, rank->job->spec.offset + rank->number);
    if (open_streams(rank, env, spec.fds, &error)) {
        spec.env = env->items;
        result = process_spawn(&spec, &rank->pid, &error);
    }
    for (size_t i = 0; i < CHILD_DESCRIPTORS; i++) {
        if (spec.fds[i] >= 0)
            close(spec.fds[i]);
    }
    if (result == SPAWN_STARTED) {
        report.type = MSG_RANK_STARTED;
        report.pid = rank->pid;
    } else {
        report.type = MSG_RANK_UNSTARTED;
        report.trouble.blame = result == SPAWN_NOT_RUNNABLE ? BLAME_USER : BLAME_HARNESS;
        report.trouble.text = error.text;
    }
    node_send(&report);
    return result == SPAWN_STARTED;
}

bool rank_signal(const struct rank *rank, int number)
{
    if (!rank->pid)
        return false;
    /* The rank may have moved itself to another group. */
    return (kill(-rank->pid, number) == 0 && getpgid(rank->pid) == rank->pid) ||
           kill(rank->pid, number) == 0;
}

/* A process that dies during its handshake can crash the server, which would then be blamed for
 * a failure that the stop has caused. */
static void take_next_step_of_stop(void *context)
{
    struct rank *rank = context;

    if (rank->has_had_sigterm) {
        rank_signal(rank, SIGKILL);
    } else if (rank->reprieve > 0 &&
               presence_rank_is_connecting(rank->job->spec.offset + rank->number)) {
        rank->reprieve -= REPRIEVE_STEP_MICROS;
        timer_start(rank->kill_timer, REPRIEVE_STEP_MICROS);
    } else {
        rank->has_had_sigterm = true;
        timer_start(rank->kill_timer, node.grace);
        rank_signal(rank, SIGTERM);
        rank_signal(rank, SIGCONT);
    }
}

void rank_stop(struct rank *rank)
{
    if (!rank->pid || rank->kill_timer)
        return;
    rank->kill_timer = watch_timer(node.loop, take_next_step_of_stop, rank);
    rank->reprieve = node.grace < LONGEST_REPRIEVE_MICROS ? node.grace : LONGEST_REPRIEVE_MICROS;
    take_next_step_of_stop(rank);
}

void rank_tell(const struct rank *rank, struct bytes line)
{
    /* A rank reads each reply before it asks again, so the socket has room. */
    if (rank->channel)
        send(rank->channel_fd, line.data, line.size, MSG_NOSIGNAL);
}

void rank_report_output(struct rank *rank, uint32_t channels)
{
    rank->reported_channels = channels;
}

int32_t rank_feed(struct rank *rank, struct bytes bytes, bool is_last)
{
    return input_feed(rank->input, bytes, is_last);
}

void rank_reap(struct rank *rank)
{
    int status = 0;

    /* Kill the rank's group before waitpid, while its pid cannot have been reused. */
    kill(-rank->pid, SIGKILL);
    waitpid(rank->pid, &status, 0);
    rank->pid = 0;
    rank->has_ended = true;
    if (rank->kill_timer)
        timer_stop(rank->kill_timer);
    close_streams(rank);
    loop_catch_up();
    node_send(&(struct message){.type = MSG_RANK_ENDED,
                                .job = rank->job->id,
                                .rank = rank->number,
                                .ended = {status, rank->kill_timer != NULL}});
}

pid_t rank_pid(const struct rank *rank)
{
    return rank->pid;
}

bool rank_has_ended(const struct rank *rank)
{
    return rank->has_ended;
}
