#include "node/job.h"

#include "node/connections.h"
#include "node/fetch.h"
#include "node/job_info.h"
#include "node/setup.h"
#include "node/threads.h"
#include "node/upcall.h"
#include "util/files.h"
#include "util/number.h"
#include "util/process.h"
#include "wire/record.h"

#include <sys/wait.h>

enum { CONNECTION_POLL = MICROS_PER_MILLI / 4 };

static TAILQ_HEAD(, job) jobs = TAILQ_HEAD_INITIALIZER(jobs);

struct job *job_by_id(uint32_t id)
{
    struct job *job;

    TAILQ_FOREACH(job, &jobs, link) {
        if (job->id == id)
            break;
    }
    return job;
}

struct job *job_by_nspace(const char *nspace)
{
    struct job *job;

    TAILQ_FOREACH(job, &jobs, link) {
        if (strncmp(job->nspace, nspace, PMIX_MAX_NSLEN) == 0)
            break;
    }
    return job;
}

static uint32_t first_local_rank(const struct job *job)
{
    return job->placement.first[node.index];
}

struct rank *job_local_rank(const struct job *job, uint32_t rank)
{
    const uint32_t first = first_local_rank(job);

    return rank >= first && rank - first < job->local_count ? job->ranks[rank - first] : NULL;
}

struct job *job_resolve(const pmix_proc_t procs[], size_t count, struct rank_set *ranks)
{
    struct job *job = count ? job_by_nspace(procs[0].nspace) : NULL;

    for (size_t i = 0; job && i < count; i++) {
        const bool is_wildcard = procs[i].rank == PMIX_RANK_WILDCARD;

        if (job_by_nspace(procs[i].nspace) != job ||
            (!is_wildcard && procs[i].rank >= job->placement.size))
            return NULL;
        if (is_wildcard)
            rank_set_add_range(ranks, 0, job->placement.size);
        else
            rank_set_add(ranks, procs[i].rank);
    }
    return job;
}

pmix_proc_t job_proc(const struct job *job, pmix_rank_t rank)
{
    pmix_proc_t proc;

    PMIX_LOAD_PROCID(&proc, job->nspace, rank);
    return proc;
}

char *job_rank_folder(const struct job *job, uint32_t rank)
{
    return xasprintf("%s/%u", job->folder, rank);
}

static struct job *job_create(uint32_t id, const struct msg_job *description)
{
    struct job *job = xcalloc(1, sizeof(*job));

    job->id = id;
    job->nspace = xstrdup(description->nspace);
    placement_parse(&job->placement, description->placement);
    job->path = xstrdup(description->path);
    words_add_all(&job->argv, description->argv.items);
    job->folder = xasprintf("%s/%s", node.session, job->nspace);
    env_set(&job->env, ENV_NSPACE, job->nspace);
    env_set(&job->env, ENV_PLACEMENT, description->placement);
    job->local_count = placement_count(&job->placement, node.index);
    job->ranks = xcalloc(job->local_count, sizeof(struct rank *));
    for (uint32_t i = 0; i < job->local_count; i++)
        job->ranks[i] = rank_create(id, first_local_rank(job) + i);
    TAILQ_INSERT_TAIL(&jobs, job, link);
    return job;
}

static void job_destroy(struct job *job)
{
    TAILQ_REMOVE(&jobs, job, link);
    for (uint32_t i = 0; i < job->local_count; i++)
        rank_destroy(job->ranks[i]);
    watch_destroy(job->retirement);
    words_free(&job->argv);
    words_free(&job->env);
    free(job->ranks);
    free(job->folder);
    free(job->path);
    free(job->nspace);
    free(job);
}

static bool create_folders(const struct job *job)
{
    struct error error;
    bool made = true;

    for (uint32_t i = 0; made && i < job->local_count; i++) {
        char *folder = job_rank_folder(job, first_local_rank(job) + i);

        made = make_folders(folder, &error);
        free(folder);
    }
    if (!made)
        node_trouble(BLAME_HARNESS, "%s", error.text);
    return made;
}

static bool register_nspace(const struct job *job, const struct msg_job *description)
{
    const pmix_proc_t whole = job_proc(job, PMIX_RANK_WILDCARD);
    struct info_list info = job_info(job, description);
    const bool registered =
        library_accepted("loading the job's data", info.status) &&
        library_accepted("PMIx_server_register_nspace",
                         PMIx_server_register_nspace(whole.nspace, (int)job->local_count,
                                                     info.items, info.count, NULL, NULL));

    info_list_free(&info);
    return registered;
}

/* All before any rank starts: a collective that begins earlier takes another library path. */
static bool register_clients(const struct job *job)
{
    for (uint32_t i = 0; i < job->local_count; i++) {
        const pmix_proc_t proc = job_proc(job, first_local_rank(job) + i);

        if (!library_accepted(
                "PMIx_server_register_client",
                PMIx_server_register_client(&proc, geteuid(), getegid(), NULL, NULL, NULL)))
            return false;
    }
    return true;
}

void job_register(const struct message *message)
{
    struct job *job = job_create(message->job, &message->description);

    if (create_folders(job) && register_nspace(job, &message->description) &&
        setup_local_support(job, &message->description) && register_clients(job))
        node_send(&(struct message){.type = MSG_JOB_REGISTERED, .job = job->id});
}

static bool launch_rank(const struct job *job, uint32_t rank, const struct msg_launch *launch)
{
    const pmix_proc_t proc = job_proc(job, rank);
    struct words base = {0};
    struct words env = {0};

    words_add_all(&base, job->env.items);
    words_add_all(&base, launch->env.items);

    /* The library grows the array, and leaves our count behind. */
    const pmix_status_t status = PMIx_server_setup_fork(&proc, &base.items);

    words_add_all(&env, base.items);
    base.count = env.count;
    words_free(&base);

    const bool started =
        library_accepted("PMIx_server_setup_fork", status) &&
        rank_start(job_local_rank(job, rank), job->path, &job->argv, &env, launch->log_folder);

    words_free(&env);
    return started;
}

void job_launch(const struct message *message)
{
    const struct job *job = job_by_id(message->job);

    for (uint32_t i = 0; job && i < job->local_count; i++) {
        if (!launch_rank(job, first_local_rank(job) + i, &message->launch))
            return;
    }
}

void job_stop_ranks(const struct message *message)
{
    const struct job *job = job_by_id(message->job);
    const struct rank_set *ranks = &message->request.ranks;

    /* A rank that has just ended by itself must not be taken for one that we stopped. */
    jobs_reap();
    for (uint32_t i = 0; job && i < ranks->count; i++) {
        struct rank *rank = job_local_rank(job, ranks->ranks[i]);

        if (rank)
            rank_stop(rank);
    }
}

static struct rank *rank_by_pid(pid_t pid)
{
    const struct job *job;

    TAILQ_FOREACH(job, &jobs, link) {
        for (uint32_t i = 0; i < job->local_count; i++) {
            if (rank_has_pid(job->ranks[i], pid))
                return job->ranks[i];
        }
    }
    return NULL;
}

void jobs_reap(void)
{
    for (;;) {
        siginfo_t child = {0};

        if (waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) != 0 || !child.si_pid)
            return;

        struct rank *rank = rank_by_pid(child.si_pid);

        if (rank) {
            rank_reap(rank);
            fetches_reconsider();
        } else {
            waitpid(child.si_pid, NULL, 0);
        }
    }
}

static void deregister(void *context)
{
    struct job *job = context;
    const uint32_t id = job->id;
    const pmix_proc_t whole = job_proc(job, PMIX_RANK_WILDCARD);

    fetches_cancel_all();
    upcalls_drop_all();
    for (uint32_t i = 0; i < job->local_count; i++) {
        const pmix_proc_t proc = job_proc(job, first_local_rank(job) + i);

        PMIx_server_deregister_client(&proc, NULL, NULL);
    }
    PMIx_server_deregister_nspace(whole.nspace, NULL, NULL);
    remove_tree(job->folder);
    job_destroy(job);
    node_send(&(struct message){.type = MSG_JOB_RETIRED, .job = id});
}

/* Deregistering a client whose end-of-file the library has yet to see closes its socket but leaves
 * its libevent event. The next client to get that descriptor number is then never heard, and hangs
 * in PMIx_Init (every release up to 6.1; openpmix pull request 4279). So wait until the library
 * has closed the sockets itself, and then for the upcalls that it made on the way. */
static void deregister_once_disconnected(void *context)
{
    struct job *job = context;

    if (connections_open())
        timer_start(job->retirement, CONNECTION_POLL);
    else
        run_after_library_thread(deregister, job);
}

void job_retire(const struct message *message)
{
    struct job *job = job_by_id(message->job);

    if (!job)
        return;
    /* A daemon that a rank left behind may still hold its socket. */
    process_end_descendants();
    job->retirement = watch_timer(node.loop, deregister_once_disconnected, job);
    deregister_once_disconnected(job);
}
