#include "results/scratch.h"

#include "util/files.h"
#include "util/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* The rest of PATH_MAX is for the paths that we and libpmix make below TMPDIR. */
enum { LONGEST_TMPDIR = PATH_MAX - 512 };

struct creation {
    int cause; /* 0 on success */
    char path[PATH_MAX];
};

/* The folder that has a sweeper, or "". */
static char root[PATH_MAX];

char *scratch_parent(void)
{
    const char *given = getenv("TMPDIR");

    return real_path(given && *given ? given : "/tmp");
}

static bool name_folder(struct creation *folder, const char *name, struct error *error)
{
    char *parent = scratch_parent();
    const size_t length = strlen(parent);

    snprintf(folder->path, sizeof(folder->path), "%s/%s.XXXXXX", parent, name);
    free(parent);
    return length <= LONGEST_TMPDIR ||
           FAIL(error, "the path of TMPDIR has %zu bytes, and the limit is %d; set a shorter one",
                length, LONGEST_TMPDIR);
}

static char *path_if_created(const struct creation *folder, struct error *error)
{
    if (!folder->cause)
        return xstrdup(folder->path);

    char *parent = scratch_parent();

    error_format(error, "cannot create a folder in %s: %s; set TMPDIR to a writable folder", parent,
                 strerror(folder->cause));
    free(parent);
    return NULL;
}

char *scratch_create_lasting(const char *name, struct error *error)
{
    struct creation folder = {0};

    if (!name_folder(&folder, name, error))
        return NULL;
    folder.cause = mkdtemp(folder.path) ? 0 : errno;
    return path_if_created(&folder, error);
}

static void create(struct creation *folder, const char *way_to_root)
{
    if (!mkdtemp(folder->path)) {
        folder->cause = errno;
        return;
    }

    char *link = xasprintf("%s/" SCRATCH_ROOT_LINK, folder->path);

    if (symlink(way_to_root, link) != 0) {
        folder->cause = errno;
        rmdir(folder->path);
    }
    free(link);
}

/* The sweeper creates the folder itself, so that the folder never exists without a process to
 * remove it. */
static _Noreturn void be_sweeper(struct creation *folder, int socket)
{
    char dismissal = 0;

    setsid();
    prctl(PR_SET_NAME, "harness-sweeper");
    dup2(socket, STDIN_FILENO);
    process_close_from(STDOUT_FILENO);
    create(folder, ".");
    send(STDIN_FILENO, folder, sizeof(*folder), MSG_NOSIGNAL);
    if (!folder->cause && TEMP_FAILURE_RETRY(read(STDIN_FILENO, &dismissal, 1)) != 1) {
        /* Each node holds a shared lock for as long as it could still add files. */
        TEMP_FAILURE_RETRY(flock(open(folder->path, O_RDONLY | O_DIRECTORY), LOCK_EX));
        remove_tree(folder->path);
    }
    _exit(EXIT_SUCCESS);
}

static bool start_sweeper(struct sweeper *sweeper, struct creation *folder, struct error *error)
{
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return FAIL(error, "cannot create a socket: %s", strerror(errno));

    const pid_t pid = fork();

    if (pid == 0)
        be_sweeper(folder, ends[1]);
    if (pid < 0) {
        error_format(error, "cannot start a process: %s", strerror(errno));
        close(ends[0]);
    } else {
        *sweeper = (struct sweeper){pid, ends[0]};
    }
    close(ends[1]);
    return pid > 0 && (TEMP_FAILURE_RETRY(read(ends[0], folder, sizeof(*folder))) > 0 ||
                       FAIL(error, "the process that makes the scratch folder was killed"));
}

char *scratch_create(struct sweeper *sweeper, struct error *error)
{
    struct creation folder = {0};

    *sweeper = (struct sweeper){0};
    if (*root) {
        snprintf(folder.path, sizeof(folder.path), "%.*s/XXXXXX", PATH_MAX - 8, root);
        create(&folder, "..");
        return path_if_created(&folder, error);
    }
    if (!name_folder(&folder, "harness", error) || !start_sweeper(sweeper, &folder, error))
        return NULL;
    if (!folder.cause)
        memcpy(root, folder.path, sizeof(root));
    return path_if_created(&folder, error);
}

void scratch_remove(const char *folder, struct sweeper *sweeper)
{
    if (folder)
        remove_tree(folder);
    if (!sweeper->pid)
        return;
    send(sweeper->socket, "", 1, MSG_NOSIGNAL);
    close(sweeper->socket);
    waitpid(sweeper->pid, NULL, 0);
    *sweeper = (struct sweeper){0};
    *root = '\0';
}
