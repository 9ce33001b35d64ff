#include "node/watchdog.h"

#include "util/exit_code.h"
#include "util/files.h"
#include "util/process.h"
#include "wire/message.h"

#include <poll.h>
#include <pthread.h>
#include <string.h>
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

bool watchdog_start(const char *scratch, struct error *error)
{
    pthread_t thread;
    const int cause = pthread_create(&thread, NULL, watch_controller, xstrdup(scratch));

    if (cause)
        return FAIL(error, "cannot start a thread: %s", strerror(cause));
    pthread_detach(thread);
    return true;
}
