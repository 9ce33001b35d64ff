/* Changes to the surroundings of this process alone. */
#include "lib/expect.h"
#include "life.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <net/if.h>
#include <netinet/in.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/stat.h>

void need_system(struct client *c, bool holds, const char *what)
{
    if (!holds)
        check_stop(c, OUTCOME_ERROR, HERE, what, NULL, strerror(errno));
}

static void edit_variable(const char *name, const char *value)
{
    if (value)
        setenv(name, value, 1);
    else
        unsetenv(name);
}

void edit_environment(const char *edits)
{
    struct words list = edits ? words_split(edits, ' ') : (struct words){0};

    for (size_t i = 0; i < list.count; i++) {
        char *value = list.items[i];
        const char *pattern = strsep(&value, "=");
        struct words present = {0};

        words_add_all(&present, environ);
        for (size_t j = 0; j < present.count; j++) {
            present.items[j][strcspn(present.items[j], "=")] = '\0';
            if (fnmatch(pattern, present.items[j], 0) == 0)
                edit_variable(present.items[j], value);
        }
        if (!strchr(pattern, '*'))
            edit_variable(pattern, value);
        words_free(&present);
    }
    words_free(&list);
}

/* Every later descriptor is beyond the reach of select. */
void crowd_descriptors(struct client *c)
{
    struct rlimit limit;
    int latest = 0;

    need_system(c, getrlimit(RLIMIT_NOFILE, &limit) == 0, "reading the descriptor limit");
    limit.rlim_cur = (rlim_t)2 * FD_SETSIZE;
    if (setrlimit(RLIMIT_NOFILE, &limit) != 0)
        check_skip(c, "needs a limit of 2,048 descriptors");
    while (latest >= 0 && latest < FD_SETSIZE)
        latest = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    need_system(c, latest >= 0, "taking descriptors");
}

/* Reserves the gaps between the lowest terabyte and the program, as a runtime with a global address
 * space does. That is where a server maps the memory that it shares. */
void take_addresses(struct client *c)
{
    const uint64_t ceiling = UINT64_C(0x50) << 40;
    uint64_t free_from = UINT64_C(1) << 40;
    FILE *maps = fopen("/proc/self/maps", "re");
    char *lines = NULL;
    size_t size = 0;
    bool has_all = true;

    need_system(c, maps && getdelim(&lines, &size, '\0', maps) > 0, "reading the memory map");
    fclose(maps);
    client_adopt(c, lines);
    for (char *line; free_from < ceiling && (line = strsep(&lines, "\n")) && *line;) {
        const uint64_t start = strtoull(line, &line, 16);
        const uint64_t end = strtoull(line + 1, NULL, 16);

        void *gap = (void *)(uintptr_t)free_from; /* NOLINT(performance-no-int-to-ptr) */

        if (start > free_from)
            has_all &= mmap(gap, (start < ceiling ? start : ceiling) - free_from, PROT_NONE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1,
                            0) != MAP_FAILED;
        free_from = end > free_from ? end : free_from;
    }
    if (!has_all || free_from < ceiling)
        check_skip(c, "needs 80 TiB of address space");
}

static void enter_container(struct client *c)
{
    if (unshare(CLONE_NEWNS) != 0 || mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0)
        check_skip(c, "needs the right to make a mount namespace");
}

void hide_server_folder(struct client *c)
{
    enter_container(c);
    need_system(c, mount("none", c->role, "tmpfs", 0, NULL) == 0, "hiding the folder");
}

void protect_server_folder(struct client *c)
{
    const char *folder = c->role;

    enter_container(c);
    need_system(c,
                mount(folder, folder, NULL, MS_BIND, NULL) == 0 &&
                    mount(NULL, folder, NULL, MS_BIND | MS_REMOUNT | MS_RDONLY, NULL) == 0,
                "making the folder read-only");
}

void hide_passwd(struct client *c)
{
    enter_container(c);
    need_system(c, mount("/dev/null", "/etc/passwd", NULL, MS_BIND, NULL) == 0, "hiding passwd");
    unsetenv("HOME");
}

/* For a process that might listen on every interface, or connect to a garbled address. */
void isolate_network(struct client *c)
{
    struct ifreq loopback = {.ifr_name = "lo", .ifr_flags = IFF_UP};

    if (unshare(CLONE_NEWNET) != 0)
        check_skip(c, "needs the right to make a network namespace");

    const int control = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);

    need_system(c, control >= 0 && ioctl(control, SIOCSIFFLAGS, &loopback) == 0,
                "starting the loopback interface");
    close(control);
}

void leave_deleted_folder(struct client *c)
{
    const char *folder = client_text(c, "%s/gone.%d", c->role, (int)getpid());

    need_system(c, mkdir(folder, 0700) == 0 && chdir(folder) == 0 && rmdir(folder) == 0,
                "deleting the working folder");
}

/* The library's next descriptor is then 0. */
void close_standard_input(struct client *c)
{
    need_system(c, close(STDIN_FILENO) == 0, "closing the standard input");
}

static const char *server_uri(struct client *c)
{
    const char *uri = getenv("PMIX_SERVER_URI4");

    SETUP(c, uri && strchr(uri, ':') ? PMIX_SUCCESS : PMIX_ERR_NOT_FOUND);
    return uri;
}

/* Sends the scene's text to the private server and hangs up, as a site's port scanner does. */
void call_server(struct client *c)
{
    const char *text = scene_of(c)->text;
    const uint16_t port = server_port(server_uri(c));
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int caller = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);

    need_system(c,
                caller >= 0 &&
                    connect(caller, (const struct sockaddr *)&address, sizeof(address)) == 0 &&
                    send(caller, text, strlen(text), MSG_NOSIGNAL) >= 0,
                "calling the server");
    close(caller);
}

const struct directives *constant_uri(struct client *c)
{
    const char *uri = client_text(c, "PMIX_SERVER_URI41;%s", server_uri(c));
    const size_t size = strlen(uri) + 1;
    char *page = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    need_system(c, page != MAP_FAILED && mprotect(memcpy(page, uri, size), size, PROT_READ) == 0,
                "protecting the address");
    return directive(c, NULL, PMIX_SERVER_URI, STRING_VALUE(page));
}

/* How many CPUs the thread may use, and the last of them. */
static int cpus_of(struct client *c, pid_t thread, int *last)
{
    cpu_set_t allowed;

    need_system(c, sched_getaffinity(thread, sizeof(allowed), &allowed) == 0, "reading a binding");
    for (*last = CPU_SETSIZE - 1; !CPU_ISSET((size_t)*last, &allowed);)
        --*last;
    return CPU_COUNT(&allowed);
}

/* To the last CPU: as a range if the scene has a text. */
void bind_library_thread(struct client *c)
{
    int cpu = 0;

    if (cpus_of(c, 0, &cpu) < 2)
        check_skip(c, "needs two CPUs");
    setenv("PMIX_MCA_pmix_progress_thread_cpus",
           scene_of(c)->text ? client_text(c, "%d-%d", cpu, cpu) : client_text(c, "%d", cpu), 1);
}

void expect_bound_thread(struct client *c)
{
    DIR *threads = must_have(opendir("/proc/self/task"));
    int64_t bound = 0;
    int chosen = 0;

    cpus_of(c, 0, &chosen);
    for (const struct dirent *entry; (entry = readdir(threads));) {
        int cpu = 0;

        bound += cpus_of(c, (pid_t)strtol(entry->d_name, NULL, 10), &cpu) == 1 && cpu == chosen;
    }
    closedir(threads);
    EXPECT_NUMBER(c, "the threads that are bound to the chosen CPU", bound, 1);
}
