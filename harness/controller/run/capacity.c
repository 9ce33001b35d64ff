#include "run/capacity.h"

#include "results/scratch.h"
#include "util/number.h"
#include "util/process.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    /* The descriptors that a controller or a node holds for itself, with those needed to start a
     * child. */
    OWN_DESCRIPTORS = 40,
    /* A node holds these for each rank: two logs, their pipes, the channel and the library's
     * socket. */
    DESCRIPTORS_PER_RANK = 6,
    /* The kernel's limits on processes count threads. */
    THREADS_PER_NODE = 4,
    THREADS_PER_RANK = 2,
    OWN_THREADS = 2,
    THREADS_PER_CASE = 64,
    /* The peak that was measured from 5.0 on, when a job's first client has it copied to shared
       memory. */
    BYTES_PER_KEY = 2000,
    OWN_KEYS_PER_RANK = 13,
    /* Twice the size of the files that 4.2's datastore makes. */
    LEAST_ROOM = 8 << 20,
};

#define CGROUPS "/sys/fs/cgroup"

/* The threads that may still start, under the tightest limit. */
struct headroom {
    uint64_t threads;
    const char *limit;
};

static uint64_t limit_on(unsigned resource)
{
    struct rlimit limit;

    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur
                                                                               : UINT64_MAX;
}

/* The number that follows the first `mark` in a small file, or `otherwise`. */
static uint64_t read_number(const char *folder, const char *name, const char *mark,
                            uint64_t otherwise)
{
    char *path = xasprintf("%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    char line[128];
    char *start = file && fgets(line, sizeof(line), file) ? strstr(line, mark) : NULL;
    uint64_t number = 0;

    if (file)
        fclose(file);
    free(path);
    if (!start)
        return otherwise;
    start += strlen(mark);
    start[strcspn(start, " \n")] = '\0';
    return parse_u64(start, UINT64_MAX, &number) ? number : otherwise;
}

static void tighten(struct headroom *headroom, const char *name, uint64_t limit, uint64_t used)
{
    const uint64_t left = limit > used ? limit - used : 0;

    if (left < headroom->threads)
        *headroom = (struct headroom){left, name};
}

static uint64_t count_threads_of_user(void)
{
    DIR *processes = opendir("/proc");
    uint64_t threads = 0;

    if (!processes)
        return 0;
    for (const struct dirent *entry; (entry = readdir(processes));) {
        char *tasks = xasprintf("/proc/%s/task", entry->d_name);
        struct stat status;
        uint32_t pid = 0;

        /* /proc/PID/task has a link for each thread, and two of its own. */
        if (parse_u32(entry->d_name, INT32_MAX, &pid) && stat(tasks, &status) == 0 &&
            status.st_uid == getuid() && status.st_nlink > 2)
            threads += status.st_nlink - 2;
        free(tasks);
    }
    closedir(processes);
    return threads;
}

/* The limit of every ancestor cgroup applies too. */
static void obey_cgroup(struct headroom *headroom, const char *hierarchy, const char *group)
{
    char *folder = xasprintf("%s%s", hierarchy, group);

    for (; strlen(folder) >= strlen(hierarchy); *strrchr(folder, '/') = '\0')
        tighten(headroom, "the control group's pids.max",
                read_number(folder, "pids.max", "", UINT64_MAX),
                read_number(folder, "pids.current", "", 0));
    free(folder);
}

static void obey_cgroups(struct headroom *headroom)
{
    FILE *file = fopen("/proc/self/cgroup", "re");
    char line[1024];

    while (file && fgets(line, sizeof(line), file)) {
        const char *older = strstr(line, ":pids:/");

        line[strcspn(line, "\n")] = '\0';
        if (older)
            obey_cgroup(headroom, CGROUPS "/pids", strchr(older, '/'));
        else if (strncmp(line, "0::/", strlen("0::/")) == 0)
            obey_cgroup(headroom, CGROUPS, strchr(line, '/'));
    }
    if (file)
        fclose(file);
}

/* The result is exact only where it is less than `wanted`, which saves counting the user's
 * threads. */
static struct headroom find_headroom(uint64_t wanted)
{
    const uint64_t on_machine = read_number("/proc", "loadavg", "/", 0);
    const uint64_t for_user = limit_on(RLIMIT_NPROC);
    struct headroom headroom = {UINT64_MAX, NULL};

    tighten(&headroom, "kernel.threads-max",
            read_number("/proc/sys/kernel", "threads-max", "", UINT64_MAX), on_machine);
    tighten(&headroom, "kernel.pid_max", read_number("/proc/sys/kernel", "pid_max", "", UINT64_MAX),
            on_machine);
    obey_cgroups(&headroom);
    /* Root is exempt from RLIMIT_NPROC. */
    if (getuid() != 0 && for_user < on_machine + wanted)
        tighten(&headroom, "ulimit -u", for_user, count_threads_of_user());
    return headroom;
}

static bool has_descriptors(uint64_t needed, const char *who, const char *advice,
                            struct error *error)
{
    const uint64_t limit = limit_on(RLIMIT_NOFILE);

    return needed <= limit ||
           FAIL(error,
                "%s needs %" PRIu64 " open files in one process, and the limit is %" PRIu64
                "; raise ulimit -n%s",
                who, needed, limit, advice);
}

bool capacity_allows_start(struct error *error)
{
    process_lift_descriptor_limit();
    return has_descriptors(OWN_DESCRIPTORS + DESCRIPTORS_PER_RANK, "the smallest job", "", error);
}

static uint64_t available_memory(void)
{
    FILE *file = fopen("/proc/meminfo", "re");
    uint64_t bytes = read_number(CGROUPS, "memory.max", "", UINT64_MAX);
    char line[128];

    while (file && fgets(line, sizeof(line), file)) {
        const uint64_t free_now = strncmp(line, "MemAvailable:", strlen("MemAvailable:")) == 0
                                      ? strtoull(strchr(line, ':') + 1, NULL, 10) << 10
                                      : UINT64_MAX;

        bytes = free_now < bytes ? free_now : bytes;
    }
    if (file)
        fclose(file);
    return bytes;
}

/* Each node that runs describes every rank to its library, as a real host does. */
static bool has_memory(const struct plan *plan, struct error *error)
{
    const struct host_profile *profile = &plan->host.profile;
    uint64_t entries = profile_is_set(profile) ? 1 : OWN_KEYS_PER_RANK;

    for (uint32_t i = 0; i < profile->key_count; i++)
        entries += profile->keys[i].realm == REALM_PROCESS && !profile->keys[i].is_local;

    const uint64_t needed = entries * BYTES_PER_KEY * plan->job.absent.ranks *
                            plan->job.placement.nodes * plan->job.lanes;
    const uint64_t room = needed ? available_memory() : 0;

    return needed <= room ||
           FAIL(error,
                "registering the job takes about %" PRIu64 " MiB, and the machine has %" PRIu64
                " MiB free; run fewer nodes, or register a smaller job",
                needed >> 20, room >> 20);
}

bool capacity_allows_job(const struct plan *plan, struct error *error)
{
    const struct placement *placement = &plan->job.placement;
    uint64_t most_ranks = 0;

    /* A launcher's ranks may not even run on this machine. */
    if (plan->shared.launcher.command)
        return true;
    for (uint32_t node = 0; node < placement->nodes; node++) {
        if (placement_count(placement, node) > most_ranks)
            most_ranks = placement_count(placement, node);
    }

    const uint64_t for_ranks = DESCRIPTORS_PER_RANK * most_ranks;
    const uint64_t nodes = (uint64_t)placement->nodes * plan->job.lanes;
    const bool ranks_need_more = for_ranks > nodes;
    const uint64_t threads = OWN_THREADS + THREADS_PER_NODE * nodes +
                             (uint64_t)THREADS_PER_RANK * placement->size * plan->job.lanes;
    const struct headroom headroom = find_headroom(threads);

    return has_memory(plan, error) &&
           has_descriptors(OWN_DESCRIPTORS + (ranks_need_more ? for_ranks : nodes), "the job",
                           ranks_need_more ? ", or put fewer ranks on a node"
                                           : ", or use fewer nodes",
                           error) &&
           (threads <= headroom.threads ||
            FAIL(error,
                 "the job needs %" PRIu64 " processes and threads, and %s leaves room for %" PRIu64
                 "; raise that limit, or run a smaller job",
                 threads, headroom.limit, headroom.threads));
}

uint32_t capacity_limit_workers(uint32_t wanted)
{
    const uint64_t descriptors = limit_on(RLIMIT_NOFILE);
    const uint64_t pipes = descriptors > OWN_DESCRIPTORS ? descriptors - OWN_DESCRIPTORS : 0;
    const uint64_t cases =
        find_headroom((uint64_t)wanted * THREADS_PER_CASE).threads / THREADS_PER_CASE;
    const uint64_t room = pipes < cases ? pipes : cases;

    if (wanted <= room)
        return wanted;
    return room ? (uint32_t)room : 1;
}

/* What keeps files in `scratch` from growing, or NULL. */
static char *describe_shortage(const char *scratch)
{
    const uint64_t largest_file = limit_on(RLIMIT_FSIZE);
    struct statvfs disk;

    if (largest_file < LEAST_ROOM)
        return xasprintf("a file may have only %" PRIu64 " KiB; raise ulimit -f",
                         largest_file >> 10);
    /* Some file systems state no size, or no number of files. */
    if (statvfs(scratch, &disk) != 0 || !disk.f_blocks)
        return NULL;

    const uint64_t room =
        disk.f_files && !disk.f_favail
            ? 0
            : (uint64_t)(geteuid() ? disk.f_bavail : disk.f_bfree) * disk.f_frsize;

    if (room >= LEAST_ROOM)
        return NULL;

    char *parent = scratch_parent();
    char *shortage = xasprintf("the disk of %s is full (%" PRIu64
                               " KiB left); make room, or set TMPDIR to another",
                               parent, room >> 10);

    free(parent);
    return shortage;
}

void capacity_review_failures(struct results *results, const char *scratch)
{
    char *shortage = results->failure_count && results->cannot_judge != EXIT_USAGE
                         ? describe_shortage(scratch)
                         : NULL;

    if (!shortage)
        return;

    char *message = xasprintf("nothing was learnt, because %s", shortage);

    for (size_t i = 0; i < results->failure_count; i++) {
        results->failures[i].outcome = OUTCOME_ERROR;
        results->failures[i].defect = NULL;
    }
    results->cannot_judge = EXIT_HARNESS;
    results_add_failure(
        results, NULL,
        &(struct failure){
            .outcome = OUTCOME_ERROR, .rank = NOBODY, .node = NOBODY, .message = message});
    free(message);
    free(shortage);
}
