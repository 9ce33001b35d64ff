#include "lib/latency.h"

#include "wire/record.h"

#include <netinet/in.h>
#include <netinet/tcp.h>

enum { DESCRIPTORS_TO_TRY = 64 };

static const int on = 1;
static int server_socket = -1;

void latency_send_at_once(void)
{
    /* A rank inherits no TCP socket, so the one that takes the option is the library's. */
    for (int fd = CHANNEL_FD + 1; server_socket < 0 && fd < DESCRIPTORS_TO_TRY; fd++) {
        if (setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof(on)) == 0)
            server_socket = fd;
    }
}

void latency_acknowledge(void)
{
    setsockopt(server_socket, IPPROTO_TCP, TCP_QUICKACK, &on, sizeof(on));
}
