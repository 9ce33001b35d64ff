#include "host/cluster.h"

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
};

struct cluster *cluster_create(struct event_base *loop, uint32_t nodes,
                               struct cluster_listener listener)
{
    struct cluster *cluster = xcalloc(1, sizeof(*cluster));

    *cluster = (struct cluster){loop, listener, xcalloc(nodes, sizeof(struct member)), nodes};
    return cluster;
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
