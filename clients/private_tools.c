#include "private_tools.h"

#include "lib/latency.h"

#define OUTSIDERS "outsiders"

struct answer {
    pmix_tool_connection_cbfunc_t on_admitted;
    pmix_spawn_cbfunc_t on_spawned;

    void *context;
};

static void give_answer(pmix_status_t unused, void *context)
{
    static pmix_rank_t admitted;
    struct answer *answer = context;

    (void)unused;
    if (answer->on_admitted)
        answer->on_admitted(PMIX_SUCCESS, &(pmix_proc_t){TOOL_NSPACE, admitted++}, answer->context);
    if (answer->on_spawned)
        answer->on_spawned(PMIX_SUCCESS, (pmix_nspace_t){SPAWNED_JOB}, answer->context);

    free(answer);
}

/* Deregistering no resources runs the callback on the library's thread, after the upcall. */
static pmix_status_t answer_later(struct answer answer)
{
    return PMIx_server_deregister_resources(NULL, 0, give_answer, xmemdup(&answer, sizeof(answer)));
}

static void on_tool(pmix_info_t info[], size_t count, pmix_tool_connection_cbfunc_t done,
                    void *context)
{
    (void)info, (void)count;
    answer_later((struct answer){.on_admitted = done, .context = context});
}

static pmix_status_t on_pull(const pmix_proc_t procs[], size_t proc_count, const pmix_info_t info[],
                             size_t count, pmix_iof_channel_t channels, pmix_op_cbfunc_t done,
                             void *context)
{
    (void)procs, (void)proc_count, (void)info, (void)count, (void)channels;
    (void)done, (void)context;
    return PMIX_OPERATION_SUCCEEDED;
}

static pmix_status_t on_spawn(const pmix_proc_t *proc, const pmix_info_t info[], size_t count,
                              const pmix_app_t apps[], size_t app_count, pmix_spawn_cbfunc_t done,
                              void *context)
{
    (void)proc, (void)info, (void)count, (void)apps, (void)app_count;
    return answer_later((struct answer){.on_spawned = done, .context = context});
}

pmix_server_module_t *module_for_tools(void)
{
    pmix_server_module_t *module = private_module();

    module->tool_connected = on_tool;
    module->iof_pull = on_pull;
    module->spawn = on_spawn;
    return module;
}

struct info_list settings_for_tools(struct client *c)
{
    struct info_list settings = private_server_settings(c);

    info_add_bool(&settings, PMIX_SERVER_TOOL_SUPPORT, true);
    return settings;
}

struct guest *start_outsider(struct client *c)
{
    static bool is_registered;

    /* A guest's environment is prepared as a client's, so it needs a job. */
    if (!is_registered)
        private_register_job(c, OUTSIDERS, 1, 0);
    is_registered = true;
    return guest_start(c, proc_of(OUTSIDERS, 0));
}

static void forget_client_environment(struct client *c)
{
    static const char *const prefixes[] = {"PMIX_NAMESPACE=", "PMIX_RANK=", "PMIX_SERVER_URI",
                                           "PMIX_GDS_MODULE=", "PMIX_DSTORE_"};
    struct words env = {0};

    words_add_all(&env, environ);
    for (size_t i = 0; i < env.count; i++) {
        for (size_t j = 0; j < COUNT_OF(prefixes); j++) {
            if (strncmp(env.items[i], prefixes[j], strlen(prefixes[j])) == 0)
                unsetenv(client_text(c, "%.*s", (int)strcspn(env.items[i], "="), env.items[i]));
        }
    }
    words_free(&env);
}

pmix_status_t init_as_tool(struct client *c, const struct directives *directives)
{
    const struct directives *confinement = directive(
        c, directive(c, flag(c, PMIX_TCP_DISABLE_IPV6), PMIX_TCP_IF_INCLUDE, STRING_VALUE("lo")),
        PMIX_HOSTNAME, STRING_VALUE(PRIVATE_HOSTNAME));
    const size_t count = confinement->count + count_of(directives);
    pmix_info_t *info = client_keep(c, count * sizeof(*info));

    for (size_t i = 0; i < count; i++)
        info[i] = i < confinement->count ? confinement->items[i]
                                         : directives->items[i - confinement->count];
    forget_client_environment(c);
    setenv("TMPDIR", c->role, 1);

    const pmix_status_t status = PMIx_tool_init(&c->self, info, count);

    latency_send_at_once();
    return status;
}

struct directives *as_lone_launcher(struct client *c, struct directives *list)
{
    return directive(c, directive(c, list, PMIX_LAUNCHER, BOOL_VALUE(true)),
                     PMIX_TOOL_DO_NOT_CONNECT, BOOL_VALUE(true));
}

pmix_status_t connect_tool(struct client *c, const void *unused)
{
    (void)unused;
    return init_as_tool(c,
                        directive(c, NULL, PMIX_SERVER_PIDINFO, VALUE(PMIX_PID, pid, getppid())));
}

pmix_status_t finalize_tool(struct client *c, const void *unused)
{
    (void)c, (void)unused;
    return PMIx_tool_finalize();
}

void finish_server(struct client *c, struct guest *guest)
{
    if (guest)
        guest_dismiss(guest);
    EXPECT_STATUS(c, PMIx_server_finalize(), PMIX_SUCCESS);
}
