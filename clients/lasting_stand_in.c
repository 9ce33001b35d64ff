#include "lasting_stand_in.h"

#include "lib/private_server.h"
#include "lib/stand_in.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>

static struct {
    pid_t pid; /* 0 if there is none */
    int socket;
    const char *kind;
    const struct client_check *check; /* its latest */
} current;

static bool is_retiring;

static void dismiss(void)
{
    if (!current.pid)
        return;
    close(current.socket);
    TEMP_FAILURE_RETRY(waitpid(current.pid, NULL, 0));
    current.pid = 0;
}

static void start(struct client *c, const char *kind)
{
    const char *folder = private_folder(c);
    int ends[2];

    if (!current.kind && atexit(dismiss) != 0)
        abort();
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        check_stop(c, OUTCOME_ERROR, HERE, "making a socket pair", NULL, strerror(errno));
    current.kind = kind;
    current.socket = ends[0];
    current.pid = stand_in_start(c, folder, ends[1]);
    close(ends[1]);
}

void lasting_stand_in_run(struct client *c, const char *kind)
{
    char has_passed = 0;

    if (current.pid && strcmp(current.kind, kind) == 0) {
        /* Both processes have the same table, at different addresses. */
        const ptrdiff_t step = c->check - current.check;

        TEMP_FAILURE_RETRY(send(current.socket, &step, sizeof(step), MSG_NOSIGNAL));
    } else {
        dismiss();
        start(c, kind);
    }
    current.check = c->check;
    if (TEMP_FAILURE_RETRY(recv(current.socket, &has_passed, 1, 0)) == 1) {
        check_count_assertion(c);
        return;
    }

    const pid_t ended = current.pid;

    current.pid = 0;
    close(current.socket);
    stand_in_await(c, ended);
}

void lasting_stand_in_serve(struct client *c, void (*enter)(struct client *c),
                            void (*part)(struct client *c))
{
    /* Moved, since a library that forwards input would read stdin. */
    const int orders = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    ptrdiff_t step = 0;

    if (!freopen("/dev/null", "r", stdin))
        abort();
    setenv("TMPDIR", c->role, 1);
    c->self = client_proc(c, c->rank);
    enter(c);
    do {
        c->check += step;
        part(c);
    } while (!is_retiring && TEMP_FAILURE_RETRY(send(orders, "", 1, MSG_NOSIGNAL)) == 1 &&
             TEMP_FAILURE_RETRY(recv(orders, &step, sizeof(step), 0)) == sizeof(step));
}

void lasting_stand_in_retire(void)
{
    is_retiring = true;
}
