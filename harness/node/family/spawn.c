/* spawn: the controller starts the job, and answers with its namespace once every rank runs. */
#include "node/families.h"
#include "node/module.h"
#include "wire/spawn_directives.h"

static void deliver_nspace(struct upcall *upcall)
{
    pmix_nspace_t nspace = {0};

    snprintf(nspace, sizeof(nspace), "%s", upcall->data);
    ((pmix_spawn_cbfunc_t)upcall->completion.function)(upcall->status, nspace,
                                                       upcall->completion.context);
}

static void copy_app(struct attrs *copy, const pmix_app_t *app)
{
    attrs_add_string(copy, ARG_COMMAND, app->cmd);
    attrs_add_strings(copy, ARG_ARGV, app->argv);
    attrs_add_string(copy, ARG_FOLDER, app->cwd);
    attrs_add_number(copy, ARG_COUNT, PMIX_INT, app->maxprocs);
    attrs_add_info(copy, ARG_INFO, app->info, app->ninfo);
    attrs_add_strings(copy, ARG_ENV, app->env);
}

static pmix_status_t on_spawn(const pmix_proc_t *proc, const pmix_info_t job_info[], size_t ninfo,
                              const pmix_app_t apps[], size_t napps, pmix_spawn_cbfunc_t cbfunc,
                              void *cbdata)
{
    static const char *const directives[] = {SPAWN_JOB_DIRECTIVES, SPAWN_APP_DIRECTIVES, NULL};
    static const struct upcall_kind kind = {.callback = CALLBACK_SPAWN, .directives = directives};
    struct upcall *upcall =
        upcall_create(&kind, proc, (struct completion){deliver_nspace, (any_fn *)cbfunc, cbdata});
    struct attrs *copies = attrs_add_array(&upcall->arguments, ARG_APPS, PMIX_DATA_ARRAY);

    for (size_t i = 0; apps && i < napps; i++)
        copy_app(attrs_add_array(copies, "", PMIX_INFO), &apps[i]);
    upcall_copy_directives(upcall, job_info, ninfo);
    upcall_limit_time(upcall, &upcall->directives, PMIX_SPAWN_TIMEOUT);
    return upcall_post(upcall);
}

void spawn_install(void)
{
    OFFER(spawn, CALLBACK_SPAWN, on_spawn);
}
