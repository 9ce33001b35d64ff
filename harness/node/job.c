#include "node/job.h"

#include "node/connections.h"
#include "node/fetch.h"
#include "node/job_info.h"
#include "node/key_values.h"
#include "node/open_mpi.h"
#include "node/setup.h"
#include "node/threads.h"
#include "node/upcall.h"
#include "util/files.h"
#include "util/number.h"
#include "util/process.h"
#include "value/names.h"
#include "wire/record.h"

#include <sys/wait.h>
#include <time.h>

enum { CONNECTION_POLL = MICROS_PER_MILLI / 4 };

static TAILQ_HEAD(, job) jobs = TAILQ_HEAD_INITIALIZER(jobs);
static struct watch *retirement;

struct job *job_main(void)
{
    return TAILQ_FIRST(&jobs);
}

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
        if (strncmp(job->spec.nspace, nspace, PMIX_MAX_NSLEN) == 0)
            break;
    }
    return job;
}

struct rank *job_local_rank(const struct job *job, uint32_t rank)
{
    return rank_set_has(&job->local, rank) ? job->ranks[rank_set_position(&job->local, rank)]
                                           : NULL;
}

struct rank *job_find_local_rank(const struct attr *proc)
{
    const struct job *job = proc ? job_by_nspace(proc->text) : NULL;

    return job ? job_local_rank(job, (uint32_t)proc->number) : NULL;
}

pmix_proc_t job_proc(const struct job *job, pmix_rank_t rank)
{
    return proc_of(job->spec.nspace, rank);
}

char *job_rank_folder(const struct job *job, uint32_t rank)
{
    return xasprintf("%s/%u", job->folder, rank);
}

/* Sets the HARNESS_ variables, against which a rank can check the library's answers. */
static void describe_to_ranks(struct job *job)
{
    struct text placement = {0};

    text_add_placement(&placement, &node.placement);
    env_set(&job->env, ENV_PLACEMENT, text_string(&placement));
    env_set(&job->env, ENV_NSPACE, job->spec.nspace);
    env_set_number(&job->env, ENV_SIZE, job->spec.nodes.count);
    env_set_number(&job->env, ENV_NODE, node.index);
    env_set_number(&job->env, ENV_SESSION, node.session_id);
    env_set(&job->env, ENV_PARENT_NSPACE, job->spec.parent_nspace);
    env_set_number(&job->env, ENV_PARENT_RANK, job->spec.parent_rank);
    if (!node.layout.is_known)
        env_set(&job->env, ENV_UNKNOWN_LAYOUT, "1");
    text_free(&placement);
}

static struct job *job_create(uint32_t id, const struct job_spec *spec)
{
    struct job *job = xcalloc(1, sizeof(*job));

    job->id = id;
    job->spec = job_spec_copy(spec);
    job->folder = xasprintf("%s/%s", node.session, spec->nspace);
    describe_to_ranks(job);
    for (uint32_t rank = 0; rank < spec->nodes.count; rank++) {
        if (spec->nodes.items[rank] == node.index)
            rank_set_add(&job->local, rank);
    }
    job->ranks = xcalloc(job->local.count, sizeof(struct rank *));
    for (uint32_t i = 0; i < job->local.count; i++)
        job->ranks[i] = rank_create(job, job->local.ranks[i]);
    TAILQ_INSERT_TAIL(&jobs, job, link);
    return job;
}

static void job_destroy(struct job *job)
{
    TAILQ_REMOVE(&jobs, job, link);
    for (uint32_t i = 0; i < job->local.count; i++)
        rank_destroy(job->ranks[i]);
    job_spec_free(&job->spec);
    words_free(&job->env);
    rank_set_free(&job->local);
    free(job->ranks);
    free(job->folder);
    free(job);
}

static bool create_folders(const struct job *job)
{
    struct error error;
    bool made = true;

    for (uint32_t i = 0; made && i < job->local.count; i++) {
        char *folder = job_rank_folder(job, job->local.ranks[i]);

        made = make_folders(folder, &error);
        free(folder);
    }
    if (!made)
        node_trouble(BLAME_HARNESS, "%s", error.text);
    return made;
}

/* The time is that of the processor, which other work on the machine changes least. */
static struct cost spent_so_far(void)
{
    uint64_t kibibytes = 0;

    /* Reading it takes a measurable part of a small job's cycle. */
    if (node.absent.ranks || profile_is_set(&node.profile))
        process_memory(getpid(), &kibibytes);
    return (struct cost){clock() * (MICROS_PER_SECOND / CLOCKS_PER_SEC), (int64_t)kibibytes};
}

static bool register_nspace(const struct job *job, struct cost *cost)
{
    const pmix_proc_t whole = job_proc(job, PMIX_RANK_WILDCARD);
    struct info_list info = job_info(job);
    const char *call = key_values_have_cut_map()
                           ? "PMIx_server_register_nspace, given a compressed map as a PMIX_STRING,"
                           : "PMIx_server_register_nspace";
    const struct cost before = spent_so_far();
    const bool registered =
        library_accepted("loading the job's data", info.status) &&
        library_accepted(call, PMIx_server_register_nspace(whole.nspace, (int)job->local.count,
                                                           info.items, info.count, NULL, NULL));
    const struct cost after = spent_so_far();

    *cost = (struct cost){after.micros - before.micros, after.kibibytes - before.kibibytes};
    info_list_free(&info);
    return registered;
}

/* Registers all clients before any rank starts: a collective that begins earlier takes another path
 * in the library. */
static bool register_clients(const struct job *job)
{
    for (uint32_t i = 0; i < job->local.count; i++) {
        const pmix_proc_t proc = job_proc(job, job->local.ranks[i]);

        if (!library_accepted(
                "PMIx_server_register_client",
                PMIx_server_register_client(&proc, geteuid(), getegid(), NULL, NULL, NULL)))
            return false;
    }
    return true;
}

void job_register(const struct message *message)
{
    struct job *job = job_create(message->job, &message->description.spec);
    struct message done = {.type = MSG_JOB_REGISTERED, .job = job->id};

    if (create_folders(job) && register_nspace(job, &done.cost) &&
        setup_local_support(job, message->description.setup) && register_clients(job))
        node_send(&done);
}

static bool launch_rank(const struct job *job, uint32_t rank)
{
    const struct app_spec *app = &job->spec.apps[job_spec_app_of(&job->spec, rank)];
    const pmix_proc_t proc = job_proc(job, rank);
    struct words base = {0};
    struct words env = {0};

    words_add_all(&base, app->env.items);
    for (size_t i = 0; i < job->env.count; i++)
        env_assign(&base, job->env.items[i]);
    open_mpi_prepare(&base, job, rank);

    /* The library grows the array without updating `base.count`. */
    const pmix_status_t status = PMIx_server_setup_fork(&proc, &base.items);

    words_add_all(&env, base.items);
    base.count = env.count;
    words_free(&base);

    const bool started = library_accepted("PMIx_server_setup_fork", status) &&
                         rank_start(job_local_rank(job, rank), app, &env);

    words_free(&env);
    return started;
}

void job_launch(const struct message *message)
{
    const struct job *job = job_by_id(message->job);

    for (uint32_t i = 0; job && i < job->local.count; i++) {
        if (!launch_rank(job, job->local.ranks[i]))
            return;
    }
}

void job_stop_ranks(const struct message *message)
{
    const struct job *job = job_by_id(message->job);

    /* A rank that has just ended by itself must not be taken for one that we stopped. */
    jobs_reap();
    for (uint32_t i = 0; job && i < message->ranks.count; i++) {
        struct rank *rank = job_local_rank(job, message->ranks.ranks[i]);

        if (rank)
            rank_stop(rank);
    }
}

static struct rank *rank_by_pid(pid_t pid)
{
    const struct job *job;

    TAILQ_FOREACH(job, &jobs, link) {
        for (uint32_t i = 0; i < job->local.count; i++) {
            if (rank_pid(job->ranks[i]) == pid)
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

static void deregister(struct job *job)
{
    const pmix_proc_t whole = job_proc(job, PMIX_RANK_WILDCARD);

    for (uint32_t i = 0; i < job->local.count; i++) {
        const pmix_proc_t proc = job_proc(job, job->local.ranks[i]);

        PMIx_server_deregister_client(&proc, NULL, NULL);
    }
    PMIx_server_deregister_nspace(whole.nspace, NULL, NULL);
    remove_tree(job->folder);
    job_destroy(job);
}

static void deregister_all(void *context)
{
    struct job *job;
    struct job *next;

    (void)context;
    fetches_cancel_all();
    upcalls_drop_all();
    TAILQ_FOREACH_SAFE(job, &jobs, link, next)
        deregister(job);
    node_send(&(struct message){.type = MSG_JOBS_RETIRED});
}

/* Deregistering a client whose end-of-file the library has yet to see closes its socket but leaves
 * its libevent event. The next client to get that descriptor number is then never read from, and
 * hangs in PMIx_Init (every release up to 6.1; openpmix pull request 4279). So wait until the
 * library has closed the sockets itself, and then for the upcalls that it made on the way. */
static void deregister_once_disconnected(void *context)
{
    if (connections_of_clients_remain())
        timer_start(retirement, CONNECTION_POLL);
    else
        run_after_library_thread(deregister_all, context);
}

void jobs_retire(void)
{
    /* A daemon that a rank left behind may still hold its socket. */
    process_end_descendants();
    if (!retirement)
        retirement = watch_timer(node.loop, deregister_once_disconnected, NULL);
    deregister_once_disconnected(NULL);
}
