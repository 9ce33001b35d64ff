/* PMIx_Job_control and PMIx_Job_control_nb. */
#include "lib/children.h"
#include "lib/expect.h"
#include "lib/host.h"
#include "lib/inbox.h"
#include "lib/own_upcall.h"
#include "lib/reply.h"
#include "lib/scratch_file.h"
#include "lib/user_signal.h"
#include "util/files.h"
#include "wire/record.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>

/* `targets` may be NULL. */
static struct reply control(struct client *c, const proc_list *targets,
                            const struct directives *directives)
{
    const pmix_proc_t *procs = targets ? targets->procs : NULL;
    const size_t proc_count = targets ? targets->count : 0;
    struct call *call = call_create(c);
    pmix_info_t *results = NULL;
    size_t count = 0;

    if (is_non_blocking(c))
        return reply_of_call(
            call_started(call, PMIx_Job_control_nb(procs, proc_count, items_of(directives),
                                                   count_of(directives), call_on_results, call)));

    const pmix_status_t status = PMIx_Job_control(procs, proc_count, items_of(directives),
                                                  count_of(directives), &results, &count);

    return reply_of_results(c, status, results, count);
}

static const proc_list *only(struct client *c, pmix_rank_t rank)
{
    return proc_list_of(c, rank, rank + 1, 1);
}

static struct directives *signal_number(struct client *c, int number)
{
    return directive(c, NULL, PMIX_JOB_CTRL_SIGNAL, INT_VALUE(number));
}

/* Resuming a rank that runs does nothing to it. */
static struct reply resume_self(struct client *c)
{
    return control(
        c, only(c, c->rank),
        directive(c, flag(c, PMIX_JOB_CTRL_RESUME), PMIX_JOB_CTRL_ID, STRING_VALUE("wake up")));
}

static void arguments(struct client *c)
{
    const struct reply reply = resume_self(c);

    EXPECT_STATUS(c, reply.status, PMIX_SUCCESS);
    EXPECT_ATTR(c, reply.results, PMIX_JOB_CTRL_ID, STRING_VALUE("wake up"));
    EXPECT_CONTAINS(
        c, "the upcall's arguments", own_upcall(c, "job_control"),
        client_text(c, "procs=%s:%u " PMIX_JOB_CTRL_RESUME "=true " PMIX_JOB_CTRL_ID "=\"wake up\"",
                    c->nspace, c->rank));
}

static void user_ids(struct client *c)
{
    SETUP(c, resume_self(c).status);
    expect_user_ids(c, "job_control");
}

static void signal_from_rank_0(struct client *c, const proc_list *targets, bool is_target)
{
    if (c->rank == 0)
        EXPECT_STATUS(c, control(c, targets, signal_number(c, SIGUSR1)).status, PMIX_SUCCESS);
    expect_user_signal(c, is_target);
}

static void signal_listed(struct client *c)
{
    catch_user_signal(c);
    signal_from_rank_0(c, only(c, c->size - 1), c->rank == c->size - 1);
    signal_from_rank_0(c, proc_list_of(c, 0, c->size, 2), c->rank % 2 == 0);
}

static void signal_job(struct client *c)
{
    catch_user_signal(c);
    signal_from_rank_0(c, NULL, true);
    signal_from_rank_0(c, wildcard_proc_list(c), true);
}

static void refusals(struct client *c)
{
    need_our_host(c, "its choice of statuses");
    catch_user_signal(c);
    if (c->rank == 0) {
        struct directives *two_actions =
            directive(c, signal_number(c, SIGUSR1), PMIX_JOB_CTRL_RESUME, BOOL_VALUE(true));

        EXPECT_STATUS(
            c, control(c, proc_list_of(c, 0, c->size + 1, 1), signal_number(c, SIGUSR1)).status,
            PMIX_ERR_NOT_FOUND);
        EXPECT_STATUS(c, control(c, NULL, signal_number(c, -1)).status, PMIX_ERR_BAD_PARAM);
        EXPECT_STATUS(c, control(c, NULL, two_actions).status, PMIX_ERR_BAD_PARAM);
        EXPECT_STATUS(c, control(c, NULL, NULL).status, PMIX_ERR_NOT_SUPPORTED);
        EXPECT_STATUS(c, control(c, NULL, unknown_requirement(c, signal_number(c, SIGUSR1))).status,
                      PMIX_ERR_NOT_SUPPORTED);
    }
    expect_user_signal(c, false);
}

static void denial_reason(struct client *c)
{
    const struct reply reply = control(c, only(c, c->size), flag(c, PMIX_JOB_CTRL_RESUME));

    EXPECT_STATUS(c, reply.status, PMIX_ERR_NOT_FOUND);
    EXPECT_ATTR(c, reply.results, PMIX_EVENT_TEXT_MESSAGE,
                STRING_VALUE("a target is no process of this run"));
}

/* Memory that the last rank shares with the others, so that they can watch it without its help. */
struct vitals {
    pid_t pid;
    atomic_uint progress;
    atomic_bool may_rest;
    atomic_bool was_asked_to_end;
};

static struct vitals *vitals;

static void share_vitals(struct client *c)
{
    const char *key = check_key(c, "vitals");

    if (c->rank == c->size - 1)
        SETUP(c, put_and_commit(key, STRING_VALUE(scratch_path(c, "vitals"))));
    SETUP(c, fence_collecting(c));

    const struct reading path = get(c, c->size - 1, key, NULL);

    SETUP(c, path.status);

    const int fd = open(path.string, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);

    SETUP(c, fd >= 0 && ftruncate(fd, sizeof(*vitals)) == 0 ? PMIX_SUCCESS : PMIX_ERROR);
    vitals = mmap(NULL, sizeof(*vitals), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    close(fd);
    SETUP(c, vitals == MAP_FAILED ? PMIX_ERR_NOMEM : PMIX_SUCCESS);
    if (c->rank == c->size - 1)
        vitals->pid = getpid();
}

static bool is_stopped(struct client *c, pid_t pid)
{
    char path[32];
    char state = 0;

    snprintf(path, sizeof(path), "/proc/%d/stat", pid);

    FILE *file = fopen(path, "re");
    const bool is_read = file && fscanf(file, "%*s (%*[^)]) %c", &state) == 1;

    if (file)
        fclose(file);
    SETUP(c, is_read ? PMIX_SUCCESS : PMIX_ERR_NOT_FOUND);
    return state == 'T';
}

static void pause_and_resume(struct client *c)
{
    const proc_list *peer = only(c, c->size - 1);

    share_vitals(c);
    barrier(c);
    while (c->rank == c->size - 1 && !vitals->may_rest) {
        vitals->progress++;
        sched_yield();
    }
    if (c->rank != 0)
        return;
    EXPECT_STATUS(c, control(c, peer, flag(c, PMIX_JOB_CTRL_PAUSE)).status, PMIX_SUCCESS);
    while (!is_stopped(c, vitals->pid))
        sched_yield();

    const uint32_t at_pause = vitals->progress;

    flush_server();
    EXPECT_NUMBER(c, "the paused peer's progress", vitals->progress, at_pause);
    EXPECT_STATUS(c, control(c, peer, flag(c, PMIX_JOB_CTRL_RESUME)).status, PMIX_SUCCESS);
    while (vitals->progress == at_pause)
        sched_yield();
    vitals->may_rest = true;
}

static void end_politely(int number)
{
    (void)number;
    vitals->was_asked_to_end = true;
    _exit(0);
}

/* The check's data is the directive. */
static void ends_peer(struct client *c)
{
    const char *action = c->check->data;

    share_vitals(c);
    if (c->rank == c->size - 1) {
        sigaction(SIGTERM, &(struct sigaction){.sa_handler = end_politely}, NULL);
        host_announce(EXPECT_DIE);
    }
    barrier(c);
    if (c->rank == c->size - 1)
        await_death();
    if (c->rank != 0)
        return;
    EXPECT_STATUS(c, control(c, only(c, c->size - 1), flag(c, action)).status, PMIX_SUCCESS);
    EXPECT_TRUE(c, "the peer is gone when the call returns",
                kill(vitals->pid, 0) != 0 && errno == ESRCH);
    EXPECT_NUMBER(c, "whether the peer caught SIGTERM", vitals->was_asked_to_end,
                  strcmp(action, PMIX_JOB_CTRL_TERMINATE) == 0);
}

static void kills_other_job(struct client *c)
{
    need_our_host(c, "its account of a killed job");
    if (c->rank != 0)
        return;

    struct inbox *endings = listen_for(c, PMIX_EVENT_JOB_END, NULL);
    const char *nspace = spawn_children(c, 2, "", flag(c, PMIX_NOTIFY_COMPLETION));
    pmix_proc_t job = proc_of(nspace, PMIX_RANK_WILDCARD);

    meet(c, nspace, 3);
    EXPECT_STATUS(c, control(c, &(proc_list){&job, 1}, flag(c, PMIX_JOB_CTRL_KILL)).status,
                  PMIX_SUCCESS);

    const struct attrs *info = &inbox_take(endings, nspace)->info;

    EXPECT_ATTR(c, info, PMIX_JOB_TERM_STATUS, STATUS_VALUE(PMIX_ERR_JOB_KILLED_BY_CMD));
    EXPECT_ATTR(c, info, PMIX_EXIT_CODE, INT_VALUE(128 + SIGKILL));
}

static void wait_to_be_killed(struct client *c)
{
    meet(c, c->nspace, 3);
    await_death();
}

/* A child registers part of this tree for cleanup, and ends. A name with a slash is a folder. */
static const char *const tree[] = {"a", "b", "top/", "top/c", "top/sub/", "top/sub/d", "top/void/"};

struct cleanup {
    const char *files[2];
    const char *folder;
    const char *ignored;
    const char *options[2];
    const char *link; /* to a folder outside the tree, whose file must stay */
    const char *left; /* the entries of `tree` that must remain */
};

static const struct cleanup of_files = {.files = {"a", "top/c"},
                                        .left = "b top/ top/sub/ top/sub/d top/void/"};
static const struct cleanup of_folder = {.folder = "top",
                                         .left = "a b top/ top/sub/ top/sub/d top/void/"};
static const struct cleanup of_tree = {
    .folder = "top", .options = {PMIX_CLEANUP_RECURSIVE}, .left = "a b"};
static const struct cleanup with_link = {
    .folder = "top", .options = {PMIX_CLEANUP_RECURSIVE}, .link = "top/sub/link", .left = "a b"};
static const struct cleanup below_top = {
    .folder = "top",
    .options = {PMIX_CLEANUP_RECURSIVE, PMIX_CLEANUP_LEAVE_TOPDIR},
    .left = "a b top/"};
static const struct cleanup all_but_one = {.folder = "top",
                                           .ignored = "top/sub/d",
                                           .options = {PMIX_CLEANUP_RECURSIVE},
                                           .left = "a b top/ top/sub/ top/sub/d"};
static const struct cleanup of_empty_folders = {
    .folder = "top",
    .options = {PMIX_CLEANUP_RECURSIVE, PMIX_CLEANUP_EMPTY},
    .left = "a b top/ top/c top/sub/ top/sub/d"};

static void register_cleanup(struct client *c)
{
    const struct cleanup *plan = c->check->data;
    const char *root = c->role;
    struct directives *list =
        plan->folder ? directive(c, NULL, PMIX_REGISTER_CLEANUP_DIR,
                                 STRING_VALUE(client_text(c, "%s/%s", root, plan->folder)))
                     : directive(c, NULL, PMIX_REGISTER_CLEANUP,
                                 STRING_VALUE(client_text(c, "%s/%s,%s/%s", root, plan->files[0],
                                                          root, plan->files[1])));

    if (plan->ignored)
        directive(c, list, PMIX_CLEANUP_IGNORE,
                  STRING_VALUE(client_text(c, "%s/%s", root, plan->ignored)));
    for (size_t i = 0; i < COUNT_OF(plan->options) && plan->options[i]; i++)
        directive(c, list, plan->options[i], BOOL_VALUE(true));
    EXPECT_STATUS(c, control(c, only(c, c->rank), list).status, PMIX_SUCCESS);
    EXPECT_TRUE(c, "nothing is removed while the process runs",
                path_exists(client_text(c, "%s/top/c", root)));
}

/* The directives take lists of paths, which commas separate and nothing escapes. */
static const char *without_commas(struct client *c, const char *folder)
{
    if (!strchr(folder, ','))
        return folder;

    const int fd = open(folder, O_PATH | O_CLOEXEC);

    SETUP(c, fd >= 0 ? PMIX_SUCCESS : PMIX_ERROR);
    return client_text(c, "/proc/%d/fd/%d", getpid(), fd);
}

/* Returns the path of a file in the linked folder. */
static const char *link_to_outside(struct client *c, const char *link)
{
    const char *folder = scratch_path(c, "outside");
    const char *file = client_text(c, "%s/file", folder);

    make_scratch_folder(c, folder);
    append_to_file(c, file, "");
    if (symlink(folder, link) != 0)
        check_stop(c, OUTCOME_ERROR, HERE, "making a link", NULL, strerror(errno));
    return file;
}

static void cleans_up(struct client *c)
{
    const struct cleanup *plan = c->check->data;
    const char *root = scratch_path(c, "tree");
    struct text left = {0};

    if (c->rank != 0)
        return;
    make_scratch_folder(c, root);
    for (size_t i = 0; i < COUNT_OF(tree); i++) {
        const char *path = client_text(c, "%s/%s", root, tree[i]);

        if (*base_name(path))
            append_to_file(c, path, "");
        else
            make_scratch_folder(c, path);
    }

    const char *outsider =
        plan->link ? link_to_outside(c, client_text(c, "%s/%s", root, plan->link)) : NULL;

    struct inbox *endings = listen_for(c, PMIX_EVENT_JOB_END, NULL);

    inbox_take(endings, spawn_children(c, 1, without_commas(c, root),
                                       directive(c, on_node(c, c->node), PMIX_NOTIFY_COMPLETION,
                                                 BOOL_VALUE(true))));
    /* The child shares our server, which has handled the child's exit after this round trip. */
    flush_server();
    if (outsider)
        EXPECT_TRUE(c, "a file behind a link is still there", path_exists(outsider));
    for (size_t i = 0; i < COUNT_OF(tree); i++) {
        if (path_exists(client_text(c, "%s/%s", root, tree[i]))) {
            text_separate(&left, " ");
            text_add(&left, tree[i]);
        }
    }
    EXPECT_STRING(c, "what is left after the process has ended", client_adopt(c, text_take(&left)),
                  plan->left);
}

#define CLEANUP_CHECK(name_, plan)                                                      \
    {                                                                                   \
        .name = (name_), .req = "JCTL-05", .run = cleans_up, .child = register_cleanup, \
        .data = &(plan)                                                                 \
    }

static int64_t new_context_id(struct client *c)
{
    const struct reply reply = control(c, NULL, flag(c, PMIX_GROUP_ASSIGN_CONTEXT_ID));

    EXPECT_STATUS(c, reply.status, PMIX_SUCCESS);
    EXPECT_CONTAINS(c, "the context id", reading_of(c, reply.results, PMIX_GROUP_CONTEXT_ID).text,
                    "PMIX_SIZE ");
    return attrs_number(reply.results, PMIX_GROUP_CONTEXT_ID, 0);
}

static void context_id(struct client *c)
{
    const int64_t first = new_context_id(c);

    EXPECT_TRUE(c, "a second context id differs from the first", new_context_id(c) != first);
}

static void declarations(struct client *c)
{
    struct directives *ways =
        directive(c, NULL, PMIX_JOB_CTRL_CHECKPOINT_SIGNAL, INT_VALUE(SIGUSR2));
    pmix_data_array_t methods = {PMIX_INFO, ways->count, ways->items};
    const struct directives *both =
        directive(c, required(flag(c, PMIX_JOB_CTRL_PREEMPTIBLE)), PMIX_JOB_CTRL_CHECKPOINT_METHOD,
                  VALUE(PMIX_DATA_ARRAY, darray, &methods));

    EXPECT_STATUS(c, control(c, NULL, both).status, PMIX_SUCCESS);
    EXPECT_CONTAINS(c, "the upcall",
                    host_upcalls(c, (struct upcall_query){"job_control", c->node, NULL, 1}).latest,
                    PMIX_JOB_CTRL_CHECKPOINT_SIGNAL);
}

static const struct client_check checks[] = {
    {.name = "arguments", .req = "JCTL-01", .run = arguments},
    {.name = "arguments-nb", .req = "JCTL-01", .run = arguments, .data = &non_blocking},
    {.name = "user-ids", .req = "JCTL-01", .run = user_ids},
    {.name = "signal-listed", .req = "JCTL-02", .run = signal_listed},
    {.name = "signal-job", .req = "JCTL-02", .run = signal_job},
    {.name = "signal-job-nb", .req = "JCTL-02", .run = signal_job, .data = &non_blocking},
    {.name = "refusals", .req = "JCTL-02", .run = refusals},
    {.name = "context-id", .req = "JCTL-06", .run = context_id},
    {.name = "declarations", .req = "JCTL-06", .run = declarations},
    {.name = "denial-reason", .req = "JCTL-01", .run = denial_reason},
    {.name = "pause-and-resume", .req = "JCTL-04", .run = pause_and_resume, .needs = NEEDS_PEER},
    {.name = "kills-other-job",
     .req = "JCTL-03",
     .run = kills_other_job,
     .child = wait_to_be_killed},
    CLEANUP_CHECK("cleanup-files", of_files),
    CLEANUP_CHECK("cleanup-folder", of_folder),
    CLEANUP_CHECK("cleanup-recursive", of_tree),
    CLEANUP_CHECK("cleanup-link", with_link),
    CLEANUP_CHECK("cleanup-leave-top", below_top),
    CLEANUP_CHECK("cleanup-empty", of_empty_folders),
    CLEANUP_CHECK("cleanup-ignore", all_but_one),
    {.name = "kills-peer",
     .req = "JCTL-03",
     .run = ends_peer,
     .data = PMIX_JOB_CTRL_KILL,
     .needs = NEEDS_PEER,
     .uses_up_job = true},
    {.name = "terminates-peer",
     .req = "JCTL-03",
     .run = ends_peer,
     .data = PMIX_JOB_CTRL_TERMINATE,
     .needs = NEEDS_PEER,
     .uses_up_job = true},
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "jobctl", checks, COUNT_OF(checks));
}
