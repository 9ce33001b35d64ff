/* The rows for tools, and for the host of a private server. */
#include "call_table.h"

#include "lib/private_server.h"
#include "lib/tool_role.h"

static pmix_status_t start_tool(struct arguments *a)
{
    return PMIx_tool_init(a->peer, entry_and_info(a, PMIX_TOOL_DO_NOT_CONNECT, BOOL_VALUE(true)),
                          a->info_count + 1);
}

static void tool_finalizes(struct arguments *a)
{
    EXPECT_STATUS(a->c, PMIx_tool_finalize(), PMIX_SUCCESS);
}

static pmix_status_t list_servers(struct arguments *a)
{
    pmix_proc_t *servers = NULL;
    size_t count = 0;
    const pmix_status_t status = PMIx_tool_get_servers(&servers, &count);

    if (status == PMIX_SUCCESS && count)
        a->server = servers[0];
    free(servers);
    return status;
}

static pmix_status_t set_server(struct arguments *a)
{
    return PMIx_tool_set_server(&a->server, INFO(a));
}

static pmix_status_t leave_server(struct arguments *a)
{
    return PMIx_tool_disconnect(&a->server);
}

static void drop_output(size_t handler, pmix_iof_channel_t channel, pmix_proc_t *source,
                        pmix_byte_object_t *bytes, pmix_info_t info[], size_t count)
{
    (void)handler, (void)channel, (void)source, (void)bytes, (void)info, (void)count;
}

static pmix_status_t pull_output(struct arguments *a)
{
    return take_handler(a, PMIx_IOF_pull(PROCS(a), INFO(a), PMIX_FWD_STDOUT_CHANNEL, drop_output,
                                         OR_BLOCK(a, on_registered)));
}

static pmix_status_t aim_at_rank(struct arguments *a)
{
    for (size_t i = 0; i < a->proc_count; i++)
        nspace_load(a->procs[i].nspace, a->c->nspace);
    return PMIX_SUCCESS;
}

static pmix_status_t stop_pulling(struct arguments *a)
{
    return PMIx_IOF_deregister(a->handler, INFO(a), OR_BLOCK(a, on_status));
}

static pmix_byte_object_t *bytes_of(struct arguments *a)
{
    a->bytes = a->value.type == PMIX_BYTE_OBJECT
                   ? a->value.data.bo
                   : (pmix_byte_object_t){(char *)a->name, strlen(a->name)};
    return &a->bytes;
}

static pmix_status_t push_input(struct arguments *a)
{
    return PMIx_IOF_push(PROCS(a), bytes_of(a), INFO(a), OR_BLOCK(a, on_status));
}

static pmix_status_t start_server(struct arguments *a)
{
    struct info_list settings = private_server_settings(a->c);
    pmix_info_t *all = xcalloc(settings.count + a->info_count, sizeof(*all));

    memcpy(all, settings.items, settings.count * sizeof(*all));
    for (size_t i = 0; i < a->info_count; i++)
        all[settings.count + i] = a->info[i];

    const pmix_status_t status =
        PMIx_server_init(private_module(), all, settings.count + a->info_count);

    free(all);
    info_list_free(&settings);
    return status;
}

static void server_finalizes(struct arguments *a)
{
    EXPECT_STATUS(a->c, PMIx_server_finalize(), PMIX_SUCCESS);
}

/* The process that the server's rows are about. */
static const pmix_proc_t *client_of(struct arguments *a)
{
    *a->peer = proc_of(a->name, 0);
    return a->peer;
}

static pmix_status_t register_job(struct arguments *a)
{
    return PMIx_server_register_nspace(client_of(a)->nspace, 1,
                                       entry_and_info(a, PMIX_JOB_SIZE, U32_VALUE(1)),
                                       a->info_count + 1, OR_BLOCK(a, on_status));
}

static pmix_status_t deregister_job(struct arguments *a)
{
    PMIx_server_deregister_nspace(client_of(a)->nspace, OR_BLOCK(a, on_status));
    return PMIX_SUCCESS;
}

static void forget_job(struct arguments *a)
{
    make_plainly(a, deregister_job);
}

static pmix_status_t register_job_first(struct arguments *a)
{
    private_register_nspace(a->c, a->name, 1, private_job_info(1, 0));
    return PMIX_SUCCESS;
}

static pmix_status_t register_client(struct arguments *a)
{
    return PMIx_server_register_client(client_of(a), geteuid(), getegid(), NULL,
                                       OR_BLOCK(a, on_status));
}

static pmix_status_t register_client_first(struct arguments *a)
{
    private_register_job(a->c, a->name, 1, 0);
    return PMIX_SUCCESS;
}

static pmix_status_t deregister_client(struct arguments *a)
{
    PMIx_server_deregister_client(client_of(a), OR_BLOCK(a, on_status));
    return PMIX_SUCCESS;
}

static pmix_status_t set_up_fork(struct arguments *a)
{
    char **env = NULL;
    const pmix_status_t status = PMIx_server_setup_fork(client_of(a), &env);

    for (char **entry = env; entry && *entry; entry++) {
        attrs_add_string(&a->results, *entry, "");
        free(*entry);
    }
    free(env);
    return status;
}

static void names_client(struct arguments *a)
{
    EXPECT_TRUE(a->c, "the environment has the client's namespace",
                attrs_find(&a->results, client_text(a->c, "PMIX_NAMESPACE=%s", a->name)) != NULL);
    forget_job(a);
}

static void on_set_up(pmix_status_t status, pmix_info_t info[], size_t count, void *arguments,
                      pmix_op_cbfunc_t release, void *release_context)
{
    (void)info, (void)count;
    if (release)
        release(PMIX_SUCCESS, release_context);
    on_status(status, arguments);
}

static pmix_status_t set_up_application(struct arguments *a)
{
    return PMIx_server_setup_application(client_of(a)->nspace, INFO(a), on_set_up, a);
}

static pmix_status_t set_up_support(struct arguments *a)
{
    return PMIx_server_setup_local_support(client_of(a)->nspace, INFO(a), OR_BLOCK(a, on_status));
}

static pmix_status_t register_resource(struct arguments *a)
{
    return PMIx_server_register_resources(entry_and_info(a, a->name, a->value), a->info_count + 1,
                                          OR_BLOCK(a, on_status));
}

static pmix_status_t register_resource_first(struct arguments *a)
{
    return make_plainly(a, register_resource);
}

static pmix_status_t deregister_resource(struct arguments *a)
{
    return PMIx_server_deregister_resources(entry_and_info(a, a->name, BOOL_VALUE(true)),
                                            a->info_count + 1, OR_BLOCK(a, on_status));
}

static void forget_resource(struct arguments *a)
{
    make_plainly(a, deregister_resource);
}

static pmix_status_t deliver_output(struct arguments *a)
{
    return PMIx_server_IOF_deliver(client_of(a), PMIX_FWD_STDOUT_CHANNEL, bytes_of(a), INFO(a),
                                   OR_BLOCK(a, on_status));
}

static pmix_status_t define_set(struct arguments *a)
{
    return PMIx_server_define_process_set(PROCS(a), a->name);
}

static pmix_status_t define_set_first(struct arguments *a)
{
    return make_plainly(a, define_set);
}

static pmix_status_t delete_set(struct arguments *a)
{
    return PMIx_server_delete_process_set((char *)a->name);
}

static pmix_status_t generate(pmix_status_t (*generator)(const char *, char **), const char *input)
{
    char *map = NULL;
    const pmix_status_t status = generator(input, &map);

    free(map);
    return status;
}

static pmix_status_t generate_node_map(struct arguments *a)
{
    return generate(PMIx_generate_regex, a->name);
}

static pmix_status_t generate_proc_map(struct arguments *a)
{
    (void)a;
    return generate(PMIx_generate_ppn, "0;1");
}

static pmix_status_t collect_job_info(struct arguments *a)
{
    pmix_data_buffer_t buffer = {0};
    pmix_status_t status;

    client_of(a);
    CALL_NEWER(a, server_collect_job_info, pmix_status_t,
               (pmix_proc_t *, size_t, pmix_data_buffer_t *),
               status = newer(PROCS(a), UNLESS(a, OMITS_RESULTS, &buffer)));
    free(buffer.base_ptr);
    return status;
}

static pmix_status_t set_module(struct arguments *a)
{
    pmix_status_t status;

    CALL_NEWER(a, tool_set_server_module, pmix_status_t, (pmix_server_module_t *),
               status = newer(private_module()));
    return status;
}

static pmix_status_t collect_inventory(struct arguments *a)
{
    return PMIx_server_collect_inventory(INFO(a), on_results, a);
}

#define START_PATHS PMIX_SERVER_TMPDIR " " PMIX_SYSTEM_TMPDIR " " PMIX_HOSTNAME

enum { JOB_STEP = BOTH_FORMS | BY_SERVER | TAKES_NAME };

const struct api_call role_calls[] = {
    {"tool-init", BLOCKS | STARTS_LIBRARY | TAKES_INFO | LEAVES_TRACE, start_tool,
     .confirm = tool_finalizes,
     .flags =
         PMIX_TOOL_CONNECT_OPTIONAL " " PMIX_LAUNCHER " " PMIX_FWD_STDIN " " PMIX_CONNECT_TO_SYSTEM
                                    " " PMIX_CONNECT_SYSTEM_FIRST " " PMIX_EXTERNAL_PROGRESS,
     .strings = PMIX_TOOL_NSPACE, .pointers = START_PATHS},
    {"tool-get-servers", BLOCKS | BY_TOOL, .make = list_servers},
    {"tool-set-server", BLOCKS | BY_TOOL | TAKES_INFO, set_server, .prepare = list_servers,
     .flags = PMIX_WAIT_FOR_CONNECTION},
    {"tool-set-module", BLOCKS | BY_TOOL | UNSERVED_ONLY | CHANGES_ROLE, set_module,
     .symbol = "PMIx_tool_set_server_module"},
    {"tool-disconnect", BLOCKS | BY_TOOL | UNSERVED_ONLY, .make = leave_server},
    {"tool-pull", BOTH_FORMS | BY_TOOL | TAKES_INFO | TAKES_PROCS | ASKS_HOST, pull_output,
     .prepare = aim_at_rank,
     .flags = PMIX_IOF_DROP_OLDEST " " PMIX_IOF_DROP_NEWEST " " PMIX_IOF_TAG_OUTPUT
                                   " " PMIX_IOF_TIMESTAMP_OUTPUT " " PMIX_IOF_XML_OUTPUT,
     .pointers = PMIX_IOF_OUTPUT_TO_FILE},
    {"tool-stop-pull", BOTH_FORMS | BY_TOOL | UNSERVED_ONLY | ASKS_HOST, .make = stop_pulling},
    {"tool-push", BOTH_FORMS | BY_TOOL | UNSERVED_ONLY | ASKS_HOST, .make = push_input},

    {"server-init", BLOCKS | STARTS_LIBRARY | TAKES_INFO | LEAVES_TRACE, start_server,
     .confirm = server_finalizes,
     .flags = PMIX_SERVER_GATEWAY " " PMIX_SERVER_SCHEDULER " " PMIX_SERVER_TOOL_SUPPORT
                                  " " PMIX_SERVER_SYSTEM_SUPPORT " " PMIX_SERVER_SESSION_SUPPORT
                                  " " PMIX_EXTERNAL_PROGRESS,
     .strings = PMIX_SINGLETON,
     .pointers =
         START_PATHS " " PMIX_SERVER_NSPACE " " PMIX_TCP_REPORT_URI " " PMIX_NODE_INFO_ARRAY},
    {"server-register-job", JOB_STEP | TAKES_INFO, register_job, .confirm = forget_job,
     .flags = PMIX_REGISTER_NODATA,
     .strings = PMIX_JOBID " " PMIX_PROGRAMMING_MODEL " " PMIX_GDS_MODULE,
     .pointers =
         PMIX_PROC_DATA " " PMIX_JOB_INFO_ARRAY " " PMIX_NODE_INFO_ARRAY " " PMIX_APP_INFO_ARRAY
                        " " PMIX_SESSION_INFO_ARRAY " " PMIX_NODE_MAP " " PMIX_QUALIFIED_VALUE},
    {"server-deregister-job", JOB_STEP | HAS_NO_STATUS, deregister_job,
     .prepare = register_client_first},
    {"server-register-client", JOB_STEP, register_client, .prepare = register_job_first,
     .confirm = forget_job},
    {"server-deregister-client", JOB_STEP | HAS_NO_STATUS, deregister_client,
     .prepare = register_client_first, .confirm = forget_job},
    {"server-setup-fork", BLOCKS | BY_SERVER | TAKES_NAME, set_up_fork,
     .prepare = register_client_first, .confirm = names_client},
    {"server-setup-application", CALLS_BACK | BY_SERVER | TAKES_NAME | TAKES_INFO,
     set_up_application,
     .flags = PMIX_SETUP_APP_ALL " " PMIX_SETUP_APP_ENVARS " " PMIX_SETUP_APP_NONENVARS,
     .strings = PMIX_PROGRAMMING_MODEL " " PMIX_PERSONALITY},
    {"server-setup-support", JOB_STEP | TAKES_INFO, .make = set_up_support},
    {"server-register-resource", BOTH_FORMS | BY_SERVER | TAKES_KEY | TAKES_VALUE | TAKES_INFO,
     register_resource, .confirm = forget_resource,
     .pointers = PMIX_GROUP_INFO " pmix.grp.jinfo " PMIX_NODE_INFO_ARRAY},
    {"server-deregister-resource", BOTH_FORMS | BY_SERVER | TAKES_KEY | TAKES_VALUE,
     deregister_resource, .prepare = register_resource_first},
    {"server-deliver", JOB_STEP | TAKES_INFO, deliver_output,
     .flags = PMIX_IOF_COMPLETE " " PMIX_IOF_TAG_OUTPUT},
    {"server-define-set", BLOCKS | BY_SERVER | TAKES_NAME | TAKES_PROCS, .make = define_set},
    {"server-delete-set", BLOCKS | BY_SERVER | TAKES_NAME, delete_set, .prepare = define_set_first},
    {"server-collect-job", BLOCKS | BY_SERVER | TAKES_NAME, collect_job_info,
     .prepare = register_job_first, .confirm = forget_job,
     .symbol = "PMIx_server_collect_job_info"},
    {"server-inventory", CALLS_BACK | BY_SERVER, .make = collect_inventory},
    {"server-node-map", BLOCKS | BY_SERVER | TAKES_NAME, .make = generate_node_map},
    {"server-proc-map", BLOCKS | BY_SERVER, .make = generate_proc_map},
    {0},
};
