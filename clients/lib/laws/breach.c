#include "lib/laws/breach.h"

#include "util/files.h"
#include "wire/record.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

void breach_report(const char *law, enum crossing function, const char *what)
{
    const char *path = getenv(ENV_BREACHES);
    const int fd = path ? open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600) : -1;
    struct text line = {0};

    if (fd < 0)
        return;
    record_encode(&line, (const char *const[]){law, crossing_function(function), what, NULL});
    write_all(fd, line.data, line.length);
    close(fd);
    text_free(&line);
}
