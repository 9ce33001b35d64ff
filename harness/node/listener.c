#include "node/listener.h"

#include "util/alloc.h"

#include <fcntl.h>
#include <sys/socket.h>

struct listener {
    int socket;
    struct watch *watch;
    pmix_connection_cbfunc_t take;
    void *context;
};

bool is_listening(int socket)
{
    int listens = 0;
    socklen_t size = sizeof(listens);

    return getsockopt(socket, SOL_SOCKET, SO_ACCEPTCONN, &listens, &size) == 0 && listens;
}

static void accept_one(void *context)
{
    struct listener *listener = context;
    const int connection = accept4(listener->socket, NULL, NULL, SOCK_CLOEXEC);

    if (connection >= 0) {
        listener->take(connection, listener->context);
    } else if (!is_listening(listener->socket)) {
        /* A socket that was shut down stays readable for ever. */
        watch_destroy(listener->watch);
        listener->watch = NULL;
    }
}

struct listener *listener_create(struct event_base *loop, int socket, pmix_connection_cbfunc_t take,
                                 void *context)
{
    /* A caller that gives up between the wake-up and the accept must not block the loop. */
    if (!is_listening(socket) || fcntl(socket, F_SETFL, fcntl(socket, F_GETFL) | O_NONBLOCK) < 0)
        return NULL;

    struct listener *listener = xcalloc(1, sizeof(*listener));

    *listener = (struct listener){socket, watch_readable(loop, socket, accept_one, listener), take,
                                  context};
    return listener;
}

void listener_destroy(struct listener *listener)
{
    if (listener)
        watch_destroy(listener->watch);
    free(listener);
}
