#include "node/watchdog.h"

#include "util/exit_code.h"
#include "util/files.h"
#include "util/process.h"
#include "wire/message.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* Other nodes may still be adding files while we remove them. */
enum { REMOVAL_PASSES = 3 };

static void *watch_controller(void *scratch)
{
    struct pollfd socket = {.fd = CONTROLLER_FD, .events = POLLRDHUP};

    while (poll(&socket, 1, -1) < 1)
        continue;
    for (int pass = 0; pass < REMOVAL_PASSES; pass++) {
        process_end_descendants();
        remove_tree(scratch);
    }
    _exit(EXIT_HARNESS);
}

/* The controller's sweeper waits for this lock, which lasts as long as the process, so it also
 * removes what we create in our last moments. */
static bool hold_scratch(const char *scratch, struct error *error)
{
    char *root = xasprintf("%s/" SCRATCH_ROOT_LINK, scratch);
    const int fd = open(root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

    if (fd >= 0)
        TEMP_FAILURE_RETRY(flock(fd, LOCK_SH));

    const bool is_held = (fd >= 0 && path_exists(root)) ||
                         FAIL(error, "cannot open %s: %s", scratch, strerror(errno));

    free(root);
    return is_held;
}

bool watchdog_start(const char *scratch, struct error *error)
{
    pthread_t thread;

    if (!hold_scratch(scratch, error))
        return false;

    const int cause = pthread_create(&thread, NULL, watch_controller, xstrdup(scratch));

    if (cause)
        return FAIL(error, "cannot start a thread: %s", strerror(cause));
    pthread_detach(thread);
    return true;
}
