#include "node/vanish.h"

#include "node/connections.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <sys/socket.h>
#include <unistd.h>

static atomic_bool is_gone;

/* A dead server does nothing, but a live one that sees all its clients leave may crash, and take
 * the ranks along. So the library's descriptor is given a socket on which nothing ever arrives. */
static void cut(int fd, bool reads_end_of_file)
{
    const int real = fcntl(fd, F_DUPFD_CLOEXEC, 0);
    int ends[2];

    /* The other end stays open for good, so that the library's writes succeed. */
    if (real >= 0 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0) {
        fcntl(ends[0], F_SETFL, fcntl(fd, F_GETFL));
        if (reads_end_of_file)
            shutdown(ends[1], SHUT_WR);
        dup3(ends[0], fd, O_CLOEXEC);
        close(ends[0]);
    }
    shutdown(real >= 0 ? real : fd, SHUT_RDWR);
    if (real >= 0)
        close(real);
}

static void cut_listener(int fd)
{
    cut(fd, false);
}

/* A socket blocks until its handshake is over, and the library's thread must not wait on it. */
static void cut_connection(int fd)
{
    cut(fd, !(fcntl(fd, F_GETFL) & O_NONBLOCK));
}

void vanish(void)
{
    is_gone = true;
    connections_visit_listeners(cut_listener);
    connections_visit(cut_connection);
}

bool has_vanished(void)
{
    return is_gone;
}
