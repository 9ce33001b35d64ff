#include "watch/journal.h"

#include "util/files.h"
#include "wire/record.h"
#include "wire/recording.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static int file = -1;

bool journal_open(void)
{
    const char *folder = secure_getenv(ENV_WATCH_FOLDER);

    if (file >= 0 || !folder)
        return file >= 0;

    /* A daemon may be root, so the name must be new, and the user must be able to read it. */
    char *path = xasprintf("%s/host.XXXXXX", folder);

    file = mkostemp(path, O_APPEND | O_CLOEXEC);
    free(path);
    if (file >= 0)
        fchmod(file, S_IRUSR | S_IWUSR | S_IRGRP | S_IROTH);
    return file >= 0;
}

bool journal_is_open(void)
{
    return file >= 0;
}

void journal_write(const char *const fields[])
{
    const int host_errno = errno;
    struct text line = {0};

    if (file < 0)
        return;
    record_encode(&line, fields);
    write_all(file, line.data, line.length);
    text_free(&line);
    errno = host_errno;
}

const char *journal_decimal(char *room, int64_t number)
{
    snprintf(room, sizeof("-9223372036854775808"), "%" PRId64, number);
    return room;
}
