#include "node/connections.h"

#include "util/number.h"

#include <arpa/inet.h>
#include <dirent.h>
#include <netinet/in.h>
#include <poll.h>
#include <stdatomic.h>
#include <sys/socket.h>

struct census {
    uint32_t listeners;
    uint32_t public_listeners;
    in_port_t listener_port;
    uint32_t connections; /* accepted on server_port */
    uint32_t abandoned;   /* those that the other end has closed */
    void (*visit)(int fd);
    void (*visit_listener)(int fd);
};

static in_port_t server_port;
static atomic_uint tools_seen;

static void count_socket(struct census *census, int fd)
{
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_storage room;
    } address = {.room = {0}};
    socklen_t address_size = sizeof(address);
    int listens = 0;
    socklen_t flag_size = sizeof(listens);

    if (getsockname(fd, &address.any, &address_size) != 0 ||
        (address.any.sa_family != AF_INET && address.any.sa_family != AF_INET6) ||
        getsockopt(fd, SOL_SOCKET, SO_ACCEPTCONN, &listens, &flag_size) != 0)
        return;

    const bool is_loopback =
        address.any.sa_family == AF_INET &&
        ntohl(address.v4.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;

    if (listens) {
        census->listeners++;
        census->public_listeners += !is_loopback;
        census->listener_port = address.v4.sin_port;
        if (census->visit_listener)
            census->visit_listener(fd);
    } else if (is_loopback && address.v4.sin_port == server_port) {
        census->connections++;
        census->abandoned += poll(&(struct pollfd){.fd = fd, .events = POLLRDHUP}, 1, 0) != 0;
        if (census->visit)
            census->visit(fd);
    }
}

static bool take_census(struct census *census)
{
    DIR *descriptors = opendir("/proc/self/fd");

    if (!descriptors)
        return false;
    for (const struct dirent *entry; (entry = readdir(descriptors));) {
        uint32_t fd = 0;

        if (parse_u32(entry->d_name, INT32_MAX, &fd))
            count_socket(census, (int)fd);
    }
    closedir(descriptors);
    return true;
}

bool connections_find_listener(struct error *error)
{
    struct census census = {0};

    if (!take_census(&census))
        return FAIL(error, "cannot read /proc/self/fd; /proc must be mounted");
    /* The library silently falls back to a public address. */
    if (census.public_listeners || !census.listeners)
        return FAIL(error, "the server does not listen on loopback alone; is interface lo up?");
    server_port = census.listener_port;
    return true;
}

void connections_visit(void (*visit)(int fd))
{
    take_census(&(struct census){.visit = visit});
}

void connections_visit_listeners(void (*visit)(int fd))
{
    take_census(&(struct census){.visit_listener = visit});
}

void connections_expect_tool(void)
{
    tools_seen++;
}

bool connections_of_clients_remain(void)
{
    struct census census = {0};

    /* If the descriptors cannot be listed, assume that some remain. */
    return !take_census(&census) || census.abandoned || census.connections > tools_seen;
}
