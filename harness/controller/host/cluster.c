#include "host/cluster.h"

#include "util/clock.h"
#include "util/number.h"
#include "util/process.h"
#include "wire/link.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PING_PATIENCE = 2 * MICROS_PER_SECOND, PING_POLL_MICROS = 500 };

struct member {
    struct cluster *cluster;
    uint32_t index;
    pid_t pid;
    struct link *link; /* NULL unless it is running */
};

struct cluster {
    struct event_base *loop;
    struct cluster_listener listener;
    struct member *members;
    uint32_t count;
    struct call_board *board;
    uint64_t last_ping;
};

struct cluster *cluster_create(struct event_base *loop, uint32_t nodes,
                               struct cluster_listener listener)
{
    struct cluster *cluster = xcalloc(1, sizeof(*cluster));

    *cluster = (struct cluster){.loop = loop,
                                .listener = listener,
                                .members = xcalloc(nodes, sizeof(struct member)),
                                .count = nodes};
    return cluster;
}

bool cluster_open_board(struct cluster *cluster, int32_t *id, struct error *error)
{
    cluster->board = call_board_create(id, error);
    return cluster->board != NULL;
}

struct call_board *cluster_board(const struct cluster *cluster)
{
    return cluster->board;
}

/* Kills and reaps the node. One that is already dying keeps its own wait status. */
static int end_member(struct member *member)
{
    int status = 0;

    kill(member->pid, SIGKILL);
    waitpid(member->pid, &status, 0);
    link_destroy(member->link);
    member->link = NULL;
    return status;
}

void cluster_destroy(struct cluster *cluster)
{
    for (uint32_t node = 0; node < cluster->count; node++) {
        if (cluster->members[node].link)
            end_member(&cluster->members[node]);
    }
    call_board_detach(cluster->board);
    free(cluster->members);
    free(cluster);
}

static void on_message(void *context, const struct message *message)
{
    const struct member *member = context;
    const struct cluster_listener *listener = &member->cluster->listener;

    listener->on_message(listener->context, member->index, message);
}

static void on_link_ended(void *context, enum link_ending ending)
{
    struct member *member = context;
    const struct cluster_listener *listener = &member->cluster->listener;

    if (ending == LINK_MALFORMED)
        on_message(member, &(struct message){.type = MSG_TROUBLE,
                                             .trouble = {BLAME_LIBRARY,
                                                         "its link to the controller is corrupt"}});
    listener->on_node_ended(listener->context, member->index, end_member(member));
}

bool cluster_start_node(struct cluster *cluster, uint32_t node, const char *program,
                        const struct words *env, const char *log_path, struct error *error)
{
    struct member *member = &cluster->members[node];
    const int log = open(log_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    int ends[2];

    if (log < 0)
        return FAIL(error, "cannot create %s: %s", log_path, strerror(errno));
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        error_format(error, "cannot create a socket for node %u: %s", node, strerror(errno));
        close(log);
        return false;
    }

    /* When we die, the node's watchdog cleans up; SIGCONT lets it do so if it was stopped. */
    const struct child_spec spec = {.path = program,
                                    .argv = (char *const[]){(char *)program, NULL},
                                    .env = env->items,
                                    .fds = {-1, log, log, [CONTROLLER_FD] = ends[1]},
                                    .isolation = CHILD_OWN_SESSION,
                                    .signal_on_parent_death = SIGCONT,
                                    .tracer = getpid()};
    const bool started = process_spawn(&spec, &member->pid, error) == SPAWN_STARTED;

    close(log);
    close(ends[1]);
    if (!started) {
        close(ends[0]);
        return false;
    }
    member->cluster = cluster;
    member->index = node;
    member->link = link_create(cluster->loop, ends[0], on_message, on_link_ended, member);
    return true;
}

bool cluster_send(struct cluster *cluster, uint32_t node, const struct message *message)
{
    struct link *link = cluster->members[node].link;

    return !link || link_send(link, message);
}

void cluster_broadcast(struct cluster *cluster, const struct message *message)
{
    for (uint32_t node = 0; node < cluster->count; node++)
        cluster_send(cluster, node, message);
}

bool cluster_is_running(const struct cluster *cluster, uint32_t node)
{
    return cluster->members[node].link != NULL;
}

int32_t cluster_pid(const struct cluster *cluster, uint32_t node)
{
    return cluster->members[node].pid;
}

struct rank_set cluster_stuck_nodes(struct cluster *cluster)
{
    const uint64_t id = ++cluster->last_ping;
    const int64_t deadline = clock_micros() + PING_PATIENCE;
    struct rank_set stuck = {0};

    cluster_broadcast(cluster, &(struct message){.type = MSG_PING, .id = id});
    for (uint32_t node = 0; node < cluster->count; node++) {
        const struct node_slate *slate = &cluster->board->nodes[node];

        if (!cluster_is_running(cluster, node))
            continue;
        while (slate->ping != id && clock_micros() < deadline)
            usleep(PING_POLL_MICROS);
        if (slate->ping != id)
            rank_set_add(&stuck, node);
    }
    return stuck;
}
