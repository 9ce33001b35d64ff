#include "node/foreign_user.h"

#include "node/connections.h"
#include "util/number.h"
#include "util/words.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Columns of /proc/net/tcp */
enum { COLUMN_LOCAL = 1, COLUMN_REMOTE = 2, COLUMN_USER = 7, COLUMN_INODE = 9, COLUMN_COUNT };

static bool is_address(const char *column, const struct sockaddr_in *address)
{
    char text[sizeof("0100007F:FFFF")];

    snprintf(text, sizeof(text), "%08X:%04X", address->sin_addr.s_addr, ntohs(address->sin_port));
    return strcmp(column, text) == 0;
}

static bool is_our_socket(char *line, const struct sockaddr_in *local,
                          const struct sockaddr_in *remote)
{
    const char *columns[COLUMN_COUNT];
    char *rest = NULL;
    uint32_t user = 0;

    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        columns[i] = strtok_r(i ? NULL : line, " ", &rest);
        if (!columns[i])
            return false;
    }
    /* A socket whose process has gone has no inode, and counts as root's. */
    return is_address(columns[COLUMN_LOCAL], local) && is_address(columns[COLUMN_REMOTE], remote) &&
           parse_u32(columns[COLUMN_USER], UINT32_MAX, &user) && user == geteuid() &&
           strcmp(columns[COLUMN_INODE], "0") != 0;
}

/* Whether no process of our user holds the other end. False if /proc/net/tcp cannot be read. */
static bool leads_to_foreign_user(int fd)
{
    struct sockaddr_in near = {0};
    struct sockaddr_in far = {0};
    socklen_t size = sizeof(near);
    char line[256];
    bool is_ours = false;

    if (getsockname(fd, (struct sockaddr *)&near, &size) != 0 ||
        getpeername(fd, (struct sockaddr *)&far, &size) != 0)
        return true;

    FILE *table = fopen("/proc/net/tcp", "re");

    if (!table)
        return false;
    while (!is_ours && fgets(line, sizeof(line), table))
        is_ours = is_our_socket(line, &far, &near);
    fclose(table);
    return !is_ours;
}

static void hang_up_if_foreign(int fd)
{
    /* The library makes a socket non-blocking when it admits it. */
    if (fcntl(fd, F_GETFL) & O_NONBLOCK || !leads_to_foreign_user(fd))
        return;

    /* The library still holds this descriptor number, so put /dev/null there to prevent its
     * reuse. */
    const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);

    if (nothing < 0)
        return;
    dup3(nothing, fd, O_CLOEXEC);
    close(nothing);
}

void foreign_user_hang_up(void)
{
    connections_visit(hang_up_if_foreign);
}
