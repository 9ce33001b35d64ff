/* PMIx_Spawn in a launcher that has no server, and so forks the applications itself. */
#include "console.h"
#include "launcher.h"
#include "lib/inbox.h"
#include "lib/scratch_file.h"
#include "util/files.h"

#include <sys/stat.h>

#define VARIABLE "HARNESS_FORKED"

struct launch {
    const char *name;
    const char *script; /* for sh */
    const char *out;    /* see expect_kept */
    const char *error;
    const char *flag;
    int procs;
    void (*prepare)(struct client *c, pmix_app_t *app);
};

struct variable_change {
    const char *name;
    const char *key;
    const char *expected;
};

static pmix_app_t *shell(struct client *c, const char *script, int procs)
{
    const char *const words[] = {"sh", "-c", script, "zero", "", "two words", NULL};
    pmix_app_t *app = client_keep(c, sizeof(*app));

    *app = (pmix_app_t){.cmd = "/bin/sh",
                        .argv = client_adopt(c, xmemdup(words, sizeof(words))),
                        .maxprocs = procs};
    return app;
}

static struct inbox *start_launcher(struct client *c)
{
    console_catch(c);
    setenv(VARIABLE, "old", 1);
    SETUP(c, init_as_tool(c, as_lone_launcher(c, NULL)));
    return listen_for(c, PMIX_EVENT_JOB_END, NULL);
}

static const char *spawn(struct client *c, struct directives *directives, const pmix_app_t apps[],
                         size_t count)
{
    char *nspace = client_keep(c, sizeof(pmix_nspace_t));

    directives = directive(c, directives, PMIX_FWD_STDOUT, BOOL_VALUE(true));
    directive(c, directives, PMIX_FWD_STDERR, BOOL_VALUE(true));
    directive(c, directives, PMIX_NOTIFY_COMPLETION, BOOL_VALUE(true));

    const pmix_status_t status =
        PMIx_Spawn(directives->items, directives->count, apps, count, nspace);

    if (status == PMIX_ERR_NOT_SUPPORTED)
        check_skip(c, "the library declines to fork such a job");
    expect_status(c, HERE, "PMIx_Spawn", status, PMIX_SUCCESS);
    return nspace;
}

static const struct received *expect_end(struct client *c, struct inbox *endings,
                                         const char *nspace)
{
    const struct received *event = inbox_take(endings, NULL);
    const struct attr *job = attrs_find(&event->info, PMIX_EVENT_AFFECTED_PROC);

    EXPECT_STRING(c, "the job that ended",
                  job ? job->text : attrs_string(&event->info, PMIX_NSPACE), nspace);
    return event;
}

static void finish(struct client *c, const char *out)
{
    EXPECT_STATUS(c, PMIx_tool_finalize(), PMIX_SUCCESS);
    console_restore();
    expect_kept(c, CONSOLE_OUT, out);
}

static void launches(struct client *c)
{
    const struct launch *launch = c->check->data;
    struct inbox *endings = start_launcher(c);
    pmix_app_t *app = shell(c, launch->script, launch->procs ? launch->procs : 1);

    if (launch->prepare)
        launch->prepare(c, app);
    expect_end(c, endings, spawn(c, launch->flag ? flag(c, launch->flag) : NULL, app, 1));
    finish(c, launch->out);
    expect_kept(c, CONSOLE_ERROR, launch->error ? launch->error : "");
}

static void with_environment(struct client *c, pmix_app_t *app)
{
    static char *env[] = {VARIABLE "=own", "EMPTY=", NULL};

    (void)c;
    app->env = env;
}

static void on_path(struct client *c, pmix_app_t *app)
{
    (void)c;
    app->cmd = "sh";
}

static void in_folder(struct client *c, pmix_app_t *app)
{
    app->cwd = (char *)kept_path(c, "folder");
    make_scratch_folder(c, app->cwd);
}

static char *write_program(struct client *c, const char *text)
{
    const char *path = kept_path(c, "program");

    append_to_file(c, path, text);
    SETUP(c, chmod(path, S_IRWXU) == 0 ? PMIX_SUCCESS : PMIX_ERROR);
    return (char *)path;
}

static void relative_to_folder(struct client *c, pmix_app_t *app)
{
    write_program(c, "#!/bin/sh\necho found\n");
    app->cwd = (char *)kept_path(c, "");
    app->cmd = app->argv[0] = "./program";
}

static void without_argv(struct client *c, pmix_app_t *app)
{
    app->cmd = write_program(c, "#!/bin/sh\necho $#\n");
    app->argv = NULL;
}

static void through_agent(struct client *c, pmix_app_t *app)
{
    app->info = directive(c, NULL, PMIX_FORKEXEC_AGENT,
                          STRING_VALUE(write_program(c, "#!/bin/sh\necho agent\n")))
                    ->items;
    app->ninfo = 1;
}

static void change_variable(struct client *c, bool for_job)
{
    const struct variable_change *change = c->check->data;
    struct inbox *endings = start_launcher(c);
    pmix_app_t *app = shell(c, "echo ${" VARIABLE "-unset}", 1);
    struct directives *directives =
        directive(c, NULL, change->key,
                  strcmp(change->key, PMIX_UNSET_ENVAR) == 0
                      ? STRING_VALUE(VARIABLE)
                      : VALUE(PMIX_ENVAR, envar, {VARIABLE, "new", ':'}));

    required(directives);
    if (!for_job) {
        app->info = directives->items;
        app->ninfo = 1;
    }
    expect_end(c, endings, spawn(c, for_job ? directives : NULL, app, 1));
    finish(c, change->expected);
}

static void changes_job_variable(struct client *c)
{
    change_variable(c, true);
}

static void changes_app_variable(struct client *c)
{
    change_variable(c, false);
}

/* Each application has a folder and an environment of its own. */
static void several_apps(struct client *c)
{
    struct inbox *endings = start_launcher(c);
    const char *script = "echo $PMIX_RANK $" VARIABLE " $(basename $(pwd -P)) >$1/rank.$PMIX_RANK";
    pmix_app_t apps[] = {*shell(c, script, 2), *shell(c, script, 1)};

    SETUP(c, chdir(kept_path(c, "")) == 0 ? PMIX_SUCCESS : PMIX_ERROR);
    in_folder(c, &apps[0]);
    with_environment(c, &apps[0]);
    apps[0].argv[4] = apps[1].argv[4] = (char *)kept_path(c, "");
    expect_end(c, endings, spawn(c, NULL, apps, COUNT_OF(apps)));
    EXPECT_TRUE(c, "the launcher's own folder is unchanged", path_exists("folder"));
    finish(c, "");
    expect_kept(c, "rank.0", "0 own folder\n");
    expect_kept(c, "rank.1", "1 own folder\n");
    expect_kept(c, "rank.2", "2 old .*kept\n");
}

static void several_jobs(struct client *c)
{
    struct inbox *endings = start_launcher(c);
    const char *first = spawn(c, NULL, shell(c, "echo one", 1), 1);

    expect_end(c, endings, first);

    const char *second = spawn(c, NULL, shell(c, "echo two", 1), 1);

    EXPECT_TRUE(c, "the jobs have different namespaces", strcmp(first, second) != 0);
    expect_end(c, endings, second);
    await_kept(c, CONSOLE_OUT, "two");
    finish(c, "one\ntwo\n");
}

static void reports_failure(struct client *c)
{
    struct inbox *endings = start_launcher(c);
    const struct received *event =
        expect_end(c, endings, spawn(c, NULL, shell(c, c->check->data, 1), 1));

    EXPECT_TRUE(c, "the job's end has a failing PMIX_JOB_TERM_STATUS",
                attrs_number(&event->info, PMIX_JOB_TERM_STATUS, PMIX_SUCCESS) != PMIX_SUCCESS);
    finish(c, "");
}

static void missing_program(struct client *c, pmix_app_t *app)
{
    app->cmd = app->argv[0] = (char *)kept_path(c, "missing");
}

static void not_on_path(struct client *c, pmix_app_t *app)
{
    (void)c;
    app->cmd = app->argv[0] = "harness-no-such-program";
}

static void missing_interpreter(struct client *c, pmix_app_t *app)
{
    app->cmd = app->argv[0] = write_program(c, client_text(c, "#!%s\n", kept_path(c, "missing")));
}

static void missing_folder(struct client *c, pmix_app_t *app)
{
    app->cwd = (char *)kept_path(c, "missing");
}

static void refuses(struct client *c)
{
    const struct launch *launch = c->check->data;
    struct inbox *endings = start_launcher(c);
    pmix_app_t *app = shell(c, "echo started", 1);

    launch->prepare(c, app);
    expect_error(c, HERE, "PMIx_Spawn", PMIx_Spawn(NULL, 0, app, 1, (pmix_nspace_t){0}));
    expect_end(c, endings, spawn(c, NULL, shell(c, "echo next", 1), 1));
    finish(c, "next\n");
}

static void forwards_stdin(struct client *c)
{
    struct inbox *endings = start_launcher(c);
    pmix_proc_t *target = client_keep(c, sizeof(*target));
    struct call *call = call_create(c);

    feed_stdin(c, "one\ntwo\n", false);
    *target = proc_of(
        spawn(c, directive(c, NULL, PMIX_FWD_STDIN, RANK_VALUE(0)), shell(c, c->check->data, 1), 1),
        0);
    expect_status(c, HERE, "PMIx_IOF_push",
                  call_wait(call_started(call, PMIx_IOF_push(target, 1, NULL,
                                                             flag(c, PMIX_IOF_PUSH_STDIN)->items, 1,
                                                             call_on_status, call))),
                  PMIX_SUCCESS);
    expect_end(c, endings, target->nspace);
    finish(c, "one\ntwo\n");
}

static void finalizes_first(struct client *c)
{
    start_launcher(c);
    spawn(c, NULL, shell(c, "echo started; exec sleep 60", 1), 1);
    await_kept(c, CONSOLE_OUT, "started");
    finish(c, "started\n");
}

void add_fork_checks(void)
{
    static const struct launch launch_rows[] = {
        {"arguments", "printf '<%s>' \"$0\" \"$@\"; echo", .out = "<zero><><two words>\n"},
        {"channels", "echo one; echo two >&2", .out = "one\n", .error = "two\n"},
        {"no-last-newline", "printf one", .out = "one"},
        {"much-output", "seq 20000", .out = "([0-9]+\n)*19999\n20000\n"},
        {"many-ranks", "echo x", .out = "(x\n){8}", .procs = 8},
        {"tagged", "echo one", .out = ".*,0.*stdout.*one\n", .flag = PMIX_IOF_TAG_OUTPUT},
        {"nohup", "echo one", .out = "one\n", .flag = PMIX_NOHUP},
        {"environment", "echo $" VARIABLE " ${EMPTY-unset}.", .out = "own \\.\n",
         .prepare = with_environment},
        {"folder", "pwd -P", .out = ".*/folder\n", .prepare = in_folder},
        {"on-path", "echo one", .out = "one\n", .prepare = on_path},
        {"relative-program", "", .out = "found\n", .prepare = relative_to_folder},
        {"no-argv", "", .out = "0\n", .prepare = without_argv},
        {"agent", "echo direct", .out = "agent\n", .prepare = through_agent},

    };
    static const struct launch refusals[] = {
        {"missing-program", .prepare = missing_program},
        {"not-on-path", .prepare = not_on_path},
        {"missing-interpreter", .prepare = missing_interpreter},
        {"missing-folder", .prepare = missing_folder},
    };
    static const struct variable_change changes[] = {
        {"set", PMIX_SET_ENVAR, "new\n"},           {"add", PMIX_ADD_ENVAR, "old\n"},
        {"unset", PMIX_UNSET_ENVAR, "unset\n"},     {"prepend", PMIX_PREPEND_ENVAR, "new:old\n"},
        {"append", PMIX_APPEND_ENVAR, "old:new\n"},
    };
    static const struct client_check checks[] = {
        PRIVATE("fork-several-apps", "LAUNCHER-03", several_apps, NULL),
        PRIVATE("fork-several-jobs", "LAUNCHER-03", several_jobs, NULL),
        PRIVATE("fork-exit-code", "LAUNCHER-03", reports_failure, "exit 3"),
        PRIVATE("fork-killed", "LAUNCHER-03", reports_failure, "kill -KILL $$"),
        PRIVATE("fork-stdin", "LAUNCHER-04", forwards_stdin, "head -n 2"),
        PRIVATE("fork-stdin-to-end", "LAUNCHER-04", forwards_stdin, "cat"),
        PRIVATE("fork-outlives-launcher", "LAUNCHER-03", finalizes_first, NULL),
    };

    for (const struct launch *it = launch_rows; it < launch_rows + COUNT_OF(launch_rows); it++)
        add_check((struct client_check)PRIVATE(joined_name("fork", it->name), "LAUNCHER-03",
                                               launches, it));
    for (const struct launch *it = refusals; it < refusals + COUNT_OF(refusals); it++)
        add_check((struct client_check)PRIVATE(joined_name("fork", it->name), "LAUNCHER-03",
                                               refuses, it));
    for (const struct variable_change *it = changes; it < changes + COUNT_OF(changes); it++) {
        add_check((struct client_check)PRIVATE(joined_name("job-variable", it->name), "SPAWN-12",
                                               changes_job_variable, it));
        add_check((struct client_check)PRIVATE(joined_name("app-variable", it->name), "SPAWN-12",
                                               changes_app_variable, it));
    }
    add_checks(checks, COUNT_OF(checks));
}
