/* Output that a tool pulls, before and after the host has delivered it. */
#include "console.h"
#include "hosting.h"
#include "iof_capture.h"

#define OUT PMIX_FWD_STDOUT_CHANNEL

struct pull {
    const char *name;
    const char *req;
    const char *key; /* a directive, with `number` as its value unless that is 0 */
    uint32_t number;
    bool is_late;   /* after the first line has been delivered */
    bool is_second; /* the tool has a pull of another job */
    bool is_by_client;
    bool is_to_console; /* there is no callback */
};

static size_t handler;

static void on_registered(pmix_status_t status, size_t id, void *call)
{
    handler = id;
    call_on_status(status, call);
}

static pmix_status_t pull_job(struct client *c, const char *nspace,
                              const struct directives *directives, pmix_iof_cbfunc_t on_output)
{
    pmix_proc_t *job = client_keep(c, sizeof(*job));
    struct call *call = call_create(c);

    *job = proc_of(nspace, PMIX_RANK_WILDCARD);
    return call_wait(
        call_started(call, PMIx_IOF_pull(job, 1, items_of(directives), count_of(directives), OUT,
                                         on_output, on_registered, call)));
}

static pmix_status_t start_pull(struct client *c, const void *unused)
{
    const struct pull *pull = c->check->data;

    (void)unused;
    if (pull->is_second)
        SETUP(c, pull_job(c, "other", NULL, capture_output));
    return pull_job(c, JOB,
                    pull->key ? directive(c, NULL, pull->key,
                                          pull->number ? U32_VALUE(pull->number) : BOOL_VALUE(true))
                              : NULL,
                    pull->is_to_console ? NULL : capture_output);
}

/* Deregistering passes on whatever the library has buffered. The `iof` client judges its status. */
static pmix_status_t end_pull(struct client *c, const void *unused)
{
    const struct pull *pull = c->check->data;
    struct call *call = call_create(c);

    (void)unused;
    flush_server();
    call_wait(call_started(call, PMIx_IOF_deregister(handler, NULL, 0, call_on_status, call)));
    if (!pull->is_to_console)
        EXPECT_STRING(c, "the output pulled",
                      captured(c, (struct stream_id){handler, proc_of(JOB, 1), OUT}).data,
                      "one\ntwo\n");
    return pull->is_by_client ? PMIx_Finalize(NULL, 0) : PMIx_tool_finalize();
}

static pmix_status_t catch_console(struct client *c, const void *unused)
{
    (void)unused;
    console_catch(c);
    return PMIX_SUCCESS;
}

static void pulls(struct client *c)
{
    const struct pull *pull = c->check->data;
    struct info_list settings = settings_for_tools(c);

    info_add_bool(&settings, PMIX_IOF_LOCAL_OUTPUT, false);
    SETUP(c, private_server_init(c, module_for_tools(), settings));
    private_register_job(c, JOB, 2, 0);

    struct guest *puller = start_outsider(c);

    if (pull->is_to_console)
        SETUP(c, guest_run(puller, catch_console, NULL, 0));
    SETUP(c, pull->is_by_client ? guest_do(puller, DO_INIT)
                                : guest_run(puller, connect_tool, NULL, 0));
    if (pull->is_late)
        deliver_output(c, 1, OUT, "one\n");
    EXPECT_STATUS(c, guest_run(puller, start_pull, NULL, 0), PMIX_SUCCESS);
    if (!pull->is_late)
        deliver_output(c, 1, OUT, "one\n");
    deliver_output(c, 1, PMIX_FWD_STDERR_CHANNEL, "not pulled\n");
    deliver_output(c, 1, OUT, "two\n");
    EXPECT_STATUS(c, guest_run(puller, end_pull, NULL, 0), PMIX_SUCCESS);
    finish_server(c, puller);
    if (pull->is_to_console)
        expect_kept(c, CONSOLE_OUT, "one\ntwo\n");
}

void add_pull_checks(void)
{
    static const struct pull rows[] = {
        {"cached", "IOF-01", PMIX_IOF_CACHE_SIZE, 4096, .is_late = true},
        {"cached-drop-oldest", "IOF-01", PMIX_IOF_DROP_OLDEST, .is_late = true},
        {"cached-drop-newest", "IOF-01", PMIX_IOF_DROP_NEWEST, .is_late = true},
        {"cached-second", "IOF-01", .is_late = true, .is_second = true},
        {"cached-by-client", "IOF-01", .is_late = true, .is_by_client = true},
        {"second", "IOF-01", .is_second = true},
        {"buffered-by-size", "IOF-01 IOF-04", PMIX_IOF_BUFFERING_SIZE, .number = 1024},
        {"buffered-by-time", "IOF-01 IOF-04", PMIX_IOF_BUFFERING_TIME, .number = 100},
        {"to-console", "IOF-01", .is_to_console = true},
    };

    for (size_t i = 0; i < COUNT_OF(rows); i++)
        add_check((struct client_check)PRIVATE(joined_name("pull", rows[i].name), rows[i].req,
                                               pulls, &rows[i]));
}
