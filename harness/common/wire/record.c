#include "wire/record.h"

#include "util/number.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static const char special[] = "\t\n\\";
static const char escapes[] = "tn\\";

void record_encode(struct text *line, const char *const fields[])
{
    for (size_t i = 0; fields[i]; i++) {
        if (i)
            text_add(line, "\t");
        for (const char *at = fields[i]; *at;) {
            const size_t plain = strcspn(at, special);

            text_add_bytes(line, at, plain);
            at += plain;
            if (*at)
                text_printf(line, "\\%c", escapes[strchr(special, *at++) - special]);
        }
    }
    text_add(line, "\n");
}

static bool unescape(char *field)
{
    char *out = field;

    for (const char *in = field; *in; in++) {
        if (*in != '\\') {
            *out++ = *in;
            continue;
        }

        const char *escape = *++in ? strchr(escapes, *in) : NULL;

        if (!escape)
            return false;
        *out++ = special[escape - escapes];
    }
    *out = '\0';
    return true;
}

bool record_decode(const char *line, size_t size, struct words *fields)
{
    char *copy = must_have(strndup(line, size));
    bool valid = strlen(copy) == size;

    *fields = words_split(copy, '\t');
    free(copy);
    for (size_t i = 0; valid && i < fields->count; i++)
        valid = unescape(fields->items[i]);
    return valid;
}

int channel_find(void)
{
    const char *number = getenv(ENV_CHANNEL_FD);
    const char *identity = getenv(ENV_CHANNEL_INODE);
    uint32_t fd = 0;
    uint64_t inode = 0;
    struct stat status;

    if (!number || !identity || !parse_u32(number, INT32_MAX, &fd) ||
        !parse_u64(identity, UINT64_MAX, &inode) || fstat((int)fd, &status) != 0)
        return -1;
    return S_ISSOCK(status.st_mode) && status.st_ino == inode ? (int)fd : -1;
}

bool channel_send(int fd, const char *const fields[])
{
    struct text line = {0};
    size_t done = 0;

    record_encode(&line, fields);
    while (done < line.length) {
        const ssize_t sent =
            TEMP_FAILURE_RETRY(send(fd, line.data + done, line.length - done, MSG_NOSIGNAL));

        if (sent < 0)
            break;
        done += (size_t)sent;
    }

    const bool whole = done == line.length;

    text_free(&line);
    return whole;
}
