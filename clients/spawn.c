/* PMIx_Spawn and PMIx_Spawn_nb. */
#include "spawn.h"

#include "lib/expect.h"
#include "lib/host.h"
#include "lib/inbox.h"
#include "lib/scratch_file.h"
#include "util/files.h"

#include <fcntl.h>
#include <glob.h>
#include <sys/stat.h>

enum { CHILDREN = 3 };

#define NSPACE_RESULT "nspace"

bool is_parent(const struct client *c)
{
    return c->rank == c->size - 1;
}

pmix_app_t plain_app(struct client *c, uint32_t count, const char *const words[])
{
    size_t length = 0;

    while (words[length])
        length++;
    return (pmix_app_t){.cmd = (char *)words[0],
                        .argv = client_adopt(c, xmemdup(words, (length + 1) * sizeof(*words))),
                        .maxprocs = (int)count};
}

void app_set_directives(pmix_app_t *app, struct directives *directives)
{
    app->info = directives->items;
    app->ninfo = directives->count;
}

const char *scratch_folder(struct client *c, const char *name)
{
    const char *folder = scratch_path(c, name);
    struct error error;

    if (!make_folders(folder, &error))
        check_stop(c, OUTCOME_ERROR, HERE, error.text, NULL, NULL);
    return client_adopt(c, real_path(folder));
}

const char *write_file(struct client *c, const char *folder, const char *name, const char *text)
{
    const char *path = client_text(c, "%s/%s", folder, name);
    const int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRWXU);

    if (fd < 0 || !write_all(fd, text, strlen(text)) || close(fd) != 0)
        check_stop(c, OUTCOME_ERROR, HERE, client_text(c, "cannot write %s", path), NULL, NULL);
    return path;
}

/* Counts the processes whose working directory is `folder`, which only the children use. */
static uint32_t processes_in(const char *folder)
{
    glob_t links = {0};
    uint32_t count = 0;

    glob("/proc/[0-9]*/cwd", GLOB_NOSORT, NULL, &links);
    for (size_t i = 0; i < links.gl_pathc; i++) {
        char *target = real_path(links.gl_pathv[i]);

        count += strcmp(target, folder) == 0;
        free(target);
    }
    globfree(&links);
    return count;
}

static void on_spawned(pmix_status_t status, pmix_nspace_t nspace, void *call)
{
    struct attrs results = {0};

    attrs_add_string(&results, NSPACE_RESULT, nspace ? nspace : "");
    call_complete(call, status, results);
}

static struct call *start_spawn(struct client *c, const pmix_app_t *app)
{
    struct call *call = call_create(c);

    return call_started(call, PMIx_Spawn_nb(NULL, 0, app, 1, on_spawned, call));
}

static void meet_children(struct client *c, const char *nspace)
{
    /* Only children of that very namespace come to this meeting. */
    meet(c, nspace, CHILDREN + 1);
}

static void meet_parent(struct client *c)
{
    meet_children(c, c->self.nspace);
}

static void starts_job(struct client *c)
{
    if (!is_parent(c))
        return;

    const struct spawned job = spawn_apps(c, child_app(c, CHILDREN, "two words"), 1, NULL);

    EXPECT_STATUS(c, job.status, PMIX_SUCCESS);
    EXPECT_TRUE(c, "the new job has a namespace of its own",
                *job.nspace && strcmp(job.nspace, c->nspace) != 0);
    meet_children(c, job.nspace);
}

static void starts_job_child(struct client *c)
{
    EXPECT_STRING(c, "the child's argument", c->role, "two words");
    EXPECT_GET(c, PMIX_RANK_WILDCARD, PMIX_JOB_SIZE, NULL, U32_VALUE(CHILDREN));
    EXPECT_STATUS(c, fence(NULL, NULL), PMIX_SUCCESS);
    meet_parent(c);
}

static void meet_as_pair(struct client *c)
{
    meet(c, "pair", 2);
}

static void namespace_not_wanted(struct client *c)
{
    if (!is_parent(c))
        return;
    EXPECT_STATUS(c, PMIx_Spawn(NULL, 0, child_app(c, 1, ""), 1, NULL), PMIX_SUCCESS);
    meet_as_pair(c);
}

static void empty_job_info(struct client *c)
{
    if (!is_parent(c))
        return;
    EXPECT_STATUS(c, spawn_apps(c, child_app(c, 1, ""), 1, &(struct directives){0}).status,
                  PMIX_SUCCESS);
    meet_as_pair(c);
}

static void arguments(struct client *c)
{
    if (!is_parent(c))
        return;

    const char *path = client_text(c, "%s/output", scratch_folder(c, "files"));
    const pmix_app_t app =
        plain_app(c, 1,
                  (const char *const[]){"sh", "-c", "printf '<%s>' \"$@\" >\"$0\"", path, "a b", "",
                                        "*", "-n", NULL});
    struct inbox *endings = listen_for(c, PMIX_EVENT_JOB_END, NULL);
    const struct spawned job = spawn_apps(c, &app, 1, flag(c, PMIX_NOTIFY_COMPLETION));

    EXPECT_STATUS(c, job.status, PMIX_SUCCESS);
    inbox_take(endings, job.nspace);
    EXPECT_STRING(c, "the arguments that a shell received", client_adopt(c, read_tail(path, 1)),
                  "<a b><><*><-n>\n");
}

static void every_rank_spawns(struct client *c)
{
    const struct spawned job =
        spawn_apps(c, child_app(c, 1, client_text(c, "%u", c->rank)), 1, NULL);

    EXPECT_STATUS(c, job.status, PMIX_SUCCESS);
    meet(c, client_text(c, "%s of %u", job.nspace, c->rank), 2);
}

static void every_rank_spawns_child(struct client *c)
{
    meet(c, client_text(c, "%s of %s", c->self.nspace, c->role), 2);
}

static void expect_launched(struct client *c, struct call *call, const char *folder)
{
    EXPECT_STATUS(c, call_wait(call), PMIX_SUCCESS);
    EXPECT_NUMBER(c, "children that exist when the spawn completes", processes_in(folder),
                  CHILDREN);
    flush_server();
    EXPECT_NUMBER(c, "callbacks for one PMIx_Spawn_nb", call_callback_count(call), 1);
    meet_children(c, attrs_string(call_results(call), NSPACE_RESULT));
}

static void nonblocking(struct client *c)
{
    if (!is_parent(c))
        return;

    pmix_app_t *app = child_app(c, CHILDREN, "");

    app->cwd = (char *)scratch_folder(c, "children");

    struct call *call = start_spawn(c, app);

    if (c->check->rules) {
        EXPECT_PENDING(c, "a spawn that the host has yet to carry out", call);
        host_release("launch");
    }
    expect_launched(c, call, app->cwd);
}

/* Every node has started a process of the first application before it comes to the second. */
static void expect_roll_back(struct client *c, const char *folder, const char *program)
{
    pmix_app_t apps[] = {
        plain_app(c, c->placement.nodes, (const char *const[]){"sleep", "3600", NULL}),
        plain_app(c, 1, (const char *const[]){program, NULL})};

    need_our_host(c, "ending the children before it reports a failed spawn");
    apps[0].cwd = (char *)folder;
    EXPECT_ERROR(c, spawn_apps(c, apps, COUNT_OF(apps), NULL).status);
    EXPECT_NUMBER(c, "children that outlive a failed spawn", processes_in(folder), 0);
    EXPECT_STATUS(c, spawn_apps(c, child_app(c, 1, ""), 1, NULL).status, PMIX_SUCCESS);
    meet_as_pair(c);
}

static void missing_program(struct client *c)
{
    if (is_parent(c))
        expect_roll_back(c, scratch_folder(c, "children"), "harness-no-such-program");
}

/* The program's interpreter is missing, which shows only when the host runs it. */
static void failed_exec(struct client *c)
{
    if (!is_parent(c))
        return;

    const char *folder = scratch_folder(c, "children");

    expect_roll_back(c, folder, write_file(c, folder, "broken", "#!/no/such/interpreter\n"));
}

static const char *upcall_of_spawn(struct client *c, const pmix_app_t *app,
                                   const struct directives *directives)
{
    SETUP(c, spawn_apps(c, app, 1, directives).status);
    return host_upcalls(c, (struct upcall_query){"spawn", c->node, NULL, 1}).latest;
}

static void directives_reach_host(struct client *c)
{
    if (!is_parent(c))
        return;

    pmix_app_t app = plain_app(c, 1, (const char *const[]){"true", NULL});

    app_set_directives(&app, directive(c, NULL, "harness.shape", U32_VALUE(5)));

    const char *upcall =
        upcall_of_spawn(c, &app, directive(c, NULL, "harness.colour", STRING_VALUE("teal")));

    EXPECT_CONTAINS(c, "the application in the upcall", upcall, "info={harness.shape=5");
    EXPECT_CONTAINS(c, "the job's directives in the upcall", strstr(upcall, "}]"),
                    "harness.colour=\"teal\"");
    EXPECT_CONTAINS(c, "the caller in the upcall", upcall,
                    client_text(c, "proc=%s:%u ", c->nspace, c->rank));
}

static void requester_reaches_host(struct client *c)
{
    if (!is_parent(c))
        return;

    const pmix_app_t app = plain_app(c, 1, (const char *const[]){"true", NULL});
    const char *upcall = upcall_of_spawn(c, &app, NULL);
    const char *const additions[] = {client_text(c, PMIX_USERID "=%u", geteuid()),
                                     client_text(c, PMIX_GRPID "=%u", getegid()), PMIX_SPAWNED "=",
                                     client_text(c, PMIX_PARENT_ID "=%s:%u", c->nspace, c->rank),
                                     PMIX_REQUESTOR_IS_CLIENT "="};
    struct text missing = {0};

    for (size_t i = 0; i < COUNT_OF(additions); i++) {
        if (!strstr(upcall, additions[i]))
            text_printf(&missing, "%s ", additions[i]);
    }
    EXPECT_STRING(c, "what the library left out of the spawn upcall",
                  client_adopt(c, text_take(&missing)), "");
}

static void required_directive(struct client *c)
{
    if (!is_parent(c))
        return;

    struct directives *invented = required(flag(c, "harness.no-such-directive"));
    pmix_app_t app = plain_app(c, 1, (const char *const[]){"true", NULL});

    EXPECT_STATUS(c, spawn_apps(c, &app, 1, invented).status, PMIX_ERR_NOT_SUPPORTED);
    app_set_directives(&app, invented);
    EXPECT_STATUS(c, spawn_apps(c, &app, 1, NULL).status, PMIX_ERR_NOT_SUPPORTED);
}

/* A child's role is its parent's name. */
static void spawn_heirs(struct client *c, uint32_t count)
{
    spawn_children(c, count, client_text(c, "%s:%u", c->self.nspace, c->self.rank), NULL);
}

static void expect_parent_of_role(struct client *c)
{
    const char *colon = strrchr(c->role, ':');
    const pmix_proc_t parent = proc_of(client_text(c, "%.*s", (int)(colon - c->role), c->role),
                                       (pmix_rank_t)strtoul(colon + 1, NULL, 10));

    EXPECT_GET(c, c->rank, PMIX_SPAWNED, NULL, BOOL_VALUE(true));
    EXPECT_GET(c, c->rank, PMIX_PARENT_ID, NULL, PROC_VALUE(&parent));
}

static void parent_id(struct client *c)
{
    EXPECT_STATUS(c, get(c, c->rank, PMIX_PARENT_ID, flag(c, PMIX_OPTIONAL)).status,
                  PMIX_ERR_NOT_FOUND);
    if (is_parent(c))
        spawn_heirs(c, CHILDREN);
}

enum {
    MIDDLE_GENERATION = 2,
    LAST_GENERATION = 1,
    FAMILY_SIZE = 1 + MIDDLE_GENERATION + LAST_GENERATION
};

static void nested(struct client *c)
{
    if (!is_parent(c))
        return;
    spawn_heirs(c, MIDDLE_GENERATION);
    meet(c, "family", FAMILY_SIZE);
}

static void nested_child(struct client *c)
{
    expect_parent_of_role(c);
    if (is_parent(c) && c->size == MIDDLE_GENERATION)
        spawn_heirs(c, LAST_GENERATION);
    meet(c, "family", FAMILY_SIZE);
}

static void expect_job_size(struct client *c, const char *nspace, const char *how, uint32_t size)
{
    const pmix_proc_t job = proc_of(nspace, PMIX_RANK_WILDCARD);

    EXPECT_VALUE(c, "the other job's size", get_of(c, &job, PMIX_JOB_SIZE, flag(c, how)),
                 U32_VALUE(size));
}

/* The parent has the child job's data locally, so a PMIX_OPTIONAL get finds it. */
static void job_data(struct client *c)
{
    if (!is_parent(c))
        return;

    const uint32_t node = (c->node + (c->check->needs & NEEDS_REMOTE ? 1 : 0)) % c->placement.nodes;
    const char *nspace = spawn_children(c, CHILDREN, "", on_node(c, node));

    expect_job_size(c, nspace, PMIX_OPTIONAL, CHILDREN);
    meet_children(c, nspace);
}

static void job_data_child(struct client *c)
{
    expect_job_size(c, c->parent.nspace, PMIX_IMMEDIATE, c->placement.size);
    meet_parent(c);
}

static const struct {
    const char *role;
    uint32_t size;
    pmix_rank_t leader;
} unequal_apps[] = {{"first", 1, 0}, {"second", 2, 1}};

static void several_apps(struct client *c)
{
    pmix_app_t apps[COUNT_OF(unequal_apps)];

    if (!is_parent(c))
        return;
    for (size_t i = 0; i < COUNT_OF(apps); i++)
        apps[i] = *child_app(c, unequal_apps[i].size, unequal_apps[i].role);

    const struct spawned job = spawn_apps(c, apps, COUNT_OF(apps), NULL);

    EXPECT_STATUS(c, job.status, PMIX_SUCCESS);
    meet_children(c, job.nspace);
}

static uint32_t app_of(pmix_rank_t rank)
{
    return rank >= unequal_apps[1].leader;
}

static void own_app_child(struct client *c)
{
    const uint32_t own = app_of(c->rank);

    EXPECT_STRING(c, "the argument of this rank's application", c->role, unequal_apps[own].role);
    EXPECT_GET(c, PMIX_RANK_WILDCARD, PMIX_JOB_NUM_APPS, NULL, U32_VALUE(COUNT_OF(unequal_apps)));
    EXPECT_GET(c, c->rank, PMIX_APPNUM, NULL, U32_VALUE(own));
    for (pmix_rank_t rank = 0; rank < c->size; rank++)
        EXPECT_GET(c, rank, PMIX_APP_RANK, NULL,
                   RANK_VALUE(rank - unequal_apps[app_of(rank)].leader));
    EXPECT_GET(c, PMIX_RANK_WILDCARD, PMIX_APP_SIZE, NULL, U32_VALUE(unequal_apps[own].size));
    EXPECT_GET(c, PMIX_RANK_WILDCARD, PMIX_APPLDR, NULL, RANK_VALUE(unequal_apps[own].leader));
    meet_parent(c);
}

static void app_by_number_child(struct client *c)
{
    for (uint32_t app = 0; app < COUNT_OF(unequal_apps); app++) {
        const struct directives *which =
            directive(c, flag(c, PMIX_APP_INFO), PMIX_APPNUM, U32_VALUE(app));

        EXPECT_GET(c, PMIX_RANK_WILDCARD, PMIX_APP_SIZE, which, U32_VALUE(unequal_apps[app].size));
        EXPECT_GET(c, PMIX_RANK_WILDCARD, PMIX_APPLDR, which, RANK_VALUE(unequal_apps[app].leader));
    }
    meet_parent(c);
}

static void app_of_peer_child(struct client *c)
{
    for (pmix_rank_t rank = 0; rank < c->size; rank++) {
        EXPECT_GET(c, rank, PMIX_APPNUM, NULL, U32_VALUE(app_of(rank)));
        EXPECT_GET(c, rank, PMIX_APP_SIZE, NULL, U32_VALUE(unequal_apps[app_of(rank)].size));
    }
    meet_parent(c);
}

static void launch_timeout(struct client *c)
{
    if (is_parent(c))
        EXPECT_STATUS(c,
                      spawn_apps(c, child_app(c, 1, ""), 1,
                                 directive(c, NULL, PMIX_SPAWN_TIMEOUT, INT_VALUE(1)))
                          .status,
                      PMIX_ERR_TIMEOUT);
}

static const struct client_check checks[] = {
    {.name = "starts-job", .req = "SPAWN-01", .run = starts_job, .child = starts_job_child},
    {.name = "namespace-not-wanted",
     .req = "SPAWN-01",
     .run = namespace_not_wanted,
     .child = meet_as_pair},
    {.name = "empty-job-info", .req = "SPAWN-01", .run = empty_job_info, .child = meet_as_pair},
    {.name = "arguments", .req = "SPAWN-01", .run = arguments},
    {.name = "every-rank-spawns",
     .req = "SPAWN-01",
     .run = every_rank_spawns,
     .child = every_rank_spawns_child},
    {.name = "nonblocking", .req = "SPAWN-02", .run = nonblocking, .child = meet_parent},
    {.name = "held-launch",
     .req = "SPAWN-02",
     .run = nonblocking,
     .child = meet_parent,
     .rules = "spawn hold(launch)"},
    {.name = "missing-program", .req = "SPAWN-03", .run = missing_program, .child = meet_as_pair},
    {.name = "failed-exec", .req = "SPAWN-03", .run = failed_exec, .child = meet_as_pair},
    {.name = "impossible-setting", .req = "SPAWN-03", .run = impossible_setting},
    {.name = "directives-reach-host", .req = "SPAWN-04", .run = directives_reach_host},
    {.name = "required-directive", .req = "SRV-07", .run = required_directive},
    {.name = "requester-reaches-host", .req = "SPAWN-05", .run = requester_reaches_host},
    {.name = "parent-id", .req = "SPAWN-06", .run = parent_id, .child = expect_parent_of_role},
    {.name = "nested", .req = "SPAWN-01 SPAWN-06", .run = nested, .child = nested_child},
    {.name = "job-data-local", .req = "SPAWN-07", .run = job_data, .child = job_data_child},
    {.name = "job-data-remote",
     .req = "SPAWN-07",
     .run = job_data,
     .child = job_data_child,
     .needs = NEEDS_REMOTE},
    {.name = "own-app", .req = "JOB-05", .run = several_apps, .child = own_app_child},
    {.name = "app-by-number", .req = "JOB-05", .run = several_apps, .child = app_by_number_child},
    {.name = "app-of-peer", .req = "JOB-05", .run = several_apps, .child = app_of_peer_child},
    {.name = "environment", .req = "SPAWN-01", .run = environment, .child = environment_child},
    {.name = "environment-directives",
     .req = "SPAWN-12",
     .run = environment_directives,
     .child = environment_directives_child},
    {.name = "working-directory",
     .req = "SPAWN-09",
     .run = working_directory,
     .child = expect_folder_of_role},
    {.name = "prefix", .req = "SPAWN-09", .run = prefix, .child = expect_folder_of_role},
    {.name = "default-placement",
     .req = "SPAWN-01",
     .run = default_placement,
     .child = expect_node_of_role},
    {.name = "host-list",
     .req = "SPAWN-10",
     .run = host_list,
     .child = expect_node_of_role,
     .needs = NEEDS_REMOTE},
    {.name = "host-file",
     .req = "SPAWN-10",
     .run = host_file,
     .child = expect_node_of_role,
     .needs = NEEDS_REMOTE},
    {.name = "completion-event",
     .req = "SPAWN-11",
     .run = completion_event,
     .child = end_as_role_says},
    {.name = "failed-job-event",
     .req = "SPAWN-11",
     .run = failed_job_event,
     .child = end_as_role_says},
    {.name = "this-machine", .req = "SPAWN-10", .run = this_machine, .child = expect_node_of_role},
    {.name = "stop-in-init", .req = "SPAWN-14", .run = stop_in_init, .child = stop_in_init_child},
    {.name = "debug-daemons",
     .req = "SPAWN-15",
     .run = debug_daemons,
     .child = debug_daemons_child},
    {.name = "launch-events", .req = "SPAWN-11", .run = launch_events, .child = end_as_role_says},
    {.name = "termination-events",
     .req = "SPAWN-11",
     .run = termination_events,
     .child = end_as_role_says},
    {.name = "abnormal-termination-events",
     .req = "SPAWN-11",
     .run = abnormal_termination_events,
     .child = end_as_role_says},
    {.name = "launch-timeout",
     .req = "SPAWN-13",
     .run = launch_timeout,
     .rules = "spawn hold(never)"},
    {.name = "job-timeout", .req = "SPAWN-13", .run = job_timeout, .child = job_timeout_child},
    {.name = "orderly-child", .req = "SPAWN-08", .run = orderly_child, .child = end_as_role_says},
    {.name = "child-failure", .req = "SPAWN-08", .run = child_failure, .child = end_as_role_says},
    {.name = "parent-failure",
     .req = "SPAWN-08",
     .run = parent_failure,
     .child = parent_failure_child,
     .uses_up_job = true},
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "spawn", checks, COUNT_OF(checks));
}
