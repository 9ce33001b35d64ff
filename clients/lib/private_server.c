#include "lib/private_server.h"

#include "abi/status.h"
#include "lib/expect.h"
#include "lib/stand_in.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>

/* With zeroed room for the slots of libraries that are newer than our headers. */
static union {
    pmix_server_module_t module;
    void (*slots[2 * CALLBACK_COUNT])(void);
} table;

static pmix_status_t returned_by[CALLBACK_COUNT];
static bool spares_sigpipe;

/* Upcalls are queued in a pipe, so that one poll can wait for an upcall and for a guest. */
static int upcalls[2];

static pmix_status_t post(struct private_upcall upcall)
{
    if (TEMP_FAILURE_RETRY(write(upcalls[1], &upcall, sizeof(upcall))) != sizeof(upcall))
        abort();
    return returned_by[upcall.callback];
}

static pmix_status_t on_connected(const pmix_proc_t *proc, void *object, pmix_info_t info[],
                                  size_t count, pmix_op_cbfunc_t done, void *context)
{
    (void)info, (void)count;
    return post((struct private_upcall){CALLBACK_CLIENT_CONNECTED2, *proc, object,
                                        .on_status = done, .context = context});
}

static pmix_status_t on_finalized(const pmix_proc_t *proc, void *object, pmix_op_cbfunc_t done,
                                  void *context)
{
    return post((struct private_upcall){CALLBACK_CLIENT_FINALIZED, *proc, object, .on_status = done,
                                        .context = context});
}

static pmix_status_t on_abort(const pmix_proc_t *proc, void *object, int status,
                              const char message[], pmix_proc_t procs[], size_t count,
                              pmix_op_cbfunc_t done, void *context)
{
    (void)status, (void)message, (void)procs, (void)count;
    return post((struct private_upcall){CALLBACK_ABORT, *proc, object, .on_status = done,
                                        .context = context});
}

static pmix_status_t on_fence(const pmix_proc_t procs[], size_t proc_count,
                              const pmix_info_t info[], size_t count, char *data, size_t size,
                              pmix_modex_cbfunc_t done, void *context)
{
    (void)procs, (void)proc_count, (void)info, (void)count, (void)size;
    free(data);
    return post((struct private_upcall){CALLBACK_FENCE, .on_data = done, .context = context});
}

static pmix_status_t on_dmodex(const pmix_proc_t *proc, const pmix_info_t info[], size_t count,
                               pmix_modex_cbfunc_t done, void *context)
{
    (void)info, (void)count;
    return post(
        (struct private_upcall){CALLBACK_DMODEX, *proc, .on_data = done, .context = context});
}

static pmix_status_t on_publish(const pmix_proc_t *proc, const pmix_info_t info[], size_t count,
                                pmix_op_cbfunc_t done, void *context)
{
    (void)info, (void)count;
    return post(
        (struct private_upcall){CALLBACK_PUBLISH, *proc, .on_status = done, .context = context});
}

static pmix_status_t on_spawn(const pmix_proc_t *proc, const pmix_info_t info[], size_t count,
                              const pmix_app_t apps[], size_t app_count, pmix_spawn_cbfunc_t done,
                              void *context)
{
    (void)info, (void)count, (void)apps, (void)app_count;
    return post(
        (struct private_upcall){CALLBACK_SPAWN, *proc, .on_spawned = done, .context = context});
}

static pmix_status_t on_connect(const pmix_proc_t procs[], size_t proc_count,
                                const pmix_info_t info[], size_t count, pmix_op_cbfunc_t done,
                                void *context)
{
    (void)procs, (void)proc_count, (void)info, (void)count;
    return post((struct private_upcall){CALLBACK_CONNECT, .on_status = done, .context = context});
}

void private_offer(enum callback callback, pmix_status_t returns)
{
    static const __typeof__(table) all = {.module = {.client_connected2 = on_connected,
                                                     .client_finalized = on_finalized,
                                                     .abort = on_abort,
                                                     .fence_nb = on_fence,
                                                     .direct_modex = on_dmodex,
                                                     .publish = on_publish,
                                                     .spawn = on_spawn,
                                                     .connect = on_connect}};

    /* These slots are where `enum callback` puts them in every release. */
    table.slots[callback] = all.slots[callback];
    returned_by[callback] = returns;
}

const char *private_folder(struct client *c)
{
    need_our_host(c, "a private server");

    const struct reading own = get(c, c->rank, PMIX_PROCDIR, NULL);

    SETUP(c, own.string ? PMIX_SUCCESS : PMIX_ERR_NOT_FOUND);

    /* A server may delete its folder with all that it holds, or change its mode. */
    const char *folder = mkdtemp(client_adopt(c, xasprintf("%s/server.XXXXXX", own.string)));

    if (!folder)
        check_stop(c, OUTCOME_ERROR, HERE, "making the server's folder", NULL, strerror(errno));
    return folder;
}

void in_private_server(struct client *c)
{
    if (c->rank == 0)
        run_stand_in(c, private_folder(c));
}

void private_spare_sigpipe(void)
{
    spares_sigpipe = true;
}

void prepare_to_host(const char *folder)
{
    setenv("TMPDIR", folder, 1);
    if (!spares_sigpipe)
        signal(SIGPIPE, SIG_IGN);
}

struct info_list private_server_settings(struct client *c)
{
    struct info_list settings = {0};

    prepare_to_host(c->role);
    info_add_string(&settings, PMIX_SERVER_TMPDIR, c->role);
    info_add_string(&settings, PMIX_SYSTEM_TMPDIR, c->role);
    info_add_string(&settings, PMIX_HOSTNAME, PRIVATE_HOSTNAME);
    info_add_string(&settings, PMIX_SERVER_NSPACE, PRIVATE_SERVER_NSPACE);
    info_add_rank(&settings, PMIX_SERVER_RANK, 0);
    info_add_string(&settings, PMIX_TCP_IF_INCLUDE, "lo");
    info_add_bool(&settings, PMIX_TCP_DISABLE_IPV6, true);
    info_add_bool(&settings, PMIX_SERVER_REMOTE_CONNECTIONS, false);
    return settings;
}

pmix_status_t private_server_init(struct client *c, pmix_server_module_t *module,
                                  struct info_list settings)
{
    if (!upcalls[0] && pipe2(upcalls, O_CLOEXEC) != 0)
        check_stop(c, OUTCOME_ERROR, HERE, "making a pipe", NULL, strerror(errno));
    SETUP(c, settings.status);

    const pmix_status_t status = PMIx_server_init(module, settings.items, settings.count);

    info_list_free(&settings);
    return status;
}

pmix_server_module_t *private_module(void)
{
    return &table.module;
}

static void start(struct client *c, pmix_server_module_t *module)
{
    expect_setup(c, HERE, "PMIx_server_init",
                 private_server_init(c, module, private_server_settings(c)));
}

void private_server_start(struct client *c)
{
    start(c, &table.module);
}

void private_server_start_without_module(struct client *c)
{
    start(c, NULL);
}

uint16_t server_port(const char *uri)
{
    return (uint16_t)strtoul(strrchr(uri, ':') + 1, NULL, 10);
}

pmix_status_t settled(pmix_status_t status)
{
    return status == PMIX_OPERATION_SUCCEEDED ? PMIX_SUCCESS : status;
}

void private_register_nspace(struct client *c, const char *nspace, uint32_t local,
                             struct info_list info)
{
    const pmix_proc_t job = proc_of(nspace, PMIX_RANK_WILDCARD);

    SETUP(c, info.status);
    SETUP(c, settled(PMIx_server_register_nspace(job.nspace, (int)local, info.items, info.count,
                                                 NULL, NULL)));
    info_list_free(&info);
}

void private_register_client(struct client *c, pmix_proc_t proc, uid_t uid, gid_t gid, void *object)
{
    SETUP(c, settled(PMIx_server_register_client(&proc, uid, gid, object, NULL, NULL)));
}

struct info_list private_job_info(uint32_t local, uint32_t remote)
{
    struct info_list info = {0};
    struct text ranks = {0};

    for (uint32_t rank = 0; rank < local + remote; rank++) {
        text_separate(&ranks, rank == local ? ";" : ",");
        text_printf(&ranks, "%u", rank);
    }
    info_add_u32(&info, PMIX_JOB_SIZE, local + remote);
    info_add_u32(&info, PMIX_UNIV_SIZE, local + remote);
    info_add_string(&info, PMIX_NODE_MAP,
                    !local   ? "there"
                    : remote ? PRIVATE_HOSTNAME ",there"
                             : PRIVATE_HOSTNAME);
    info_add_string(&info, PMIX_PROC_MAP, text_string(&ranks));
    text_free(&ranks);
    return info;
}

void private_register_job(struct client *c, const char *nspace, uint32_t local, uint32_t remote)
{
    private_register_nspace(c, nspace, local, private_job_info(local, remote));
    for (uint32_t rank = 0; rank < local; rank++)
        private_register_client(c, proc_of(nspace, rank), geteuid(), getegid(), NULL);
}

struct private_upcall *private_take(struct client *c, enum callback callback, struct guest *caller)
{
    struct private_upcall *upcall = client_keep(c, sizeof(*upcall));
    struct pollfd sources[] = {{.fd = upcalls[0], .events = POLLIN},
                               {.fd = guest_descriptor(caller), .events = POLLIN}};
    struct text instead = {0};

    TEMP_FAILURE_RETRY(poll(sources, COUNT_OF(sources), -1));
    if (private_upcalls_left(c) && read(upcalls[0], upcall, sizeof(*upcall)) == sizeof(*upcall)) {
        text_add(&instead, callback_name(upcall->callback));
    } else {
        text_add(&instead, "none, and the client has ");
        text_add_status(&instead, guest_result(caller));
    }
    EXPECT_STRING(c, "the next upcall", client_adopt(c, text_take(&instead)),
                  callback_name(callback));
    return upcall;
}

uint32_t private_upcalls_left(struct client *c)
{
    int size = 0;

    private_flush(c);
    if (ioctl(upcalls[0], FIONREAD, &size) != 0)
        check_stop(c, OUTCOME_ERROR, HERE, "measuring a pipe", NULL, strerror(errno));
    return (uint32_t)((size_t)size / sizeof(struct private_upcall));
}

/* Deregistering no resources is a no-op whose callback runs on the library's thread. */
static pmix_status_t on_library_thread(pmix_op_cbfunc_t function, void *context)
{
    return PMIx_server_deregister_resources(NULL, 0, function, context);
}

static void deliver(pmix_status_t unused, void *context)
{
    struct private_upcall *upcall = context;

    (void)unused;
    if (upcall->on_status)
        upcall->on_status(upcall->answer, upcall->context);
    if (upcall->on_data)
        upcall->on_data(upcall->answer, NULL, 0, upcall->context, NULL, NULL);
    if (upcall->on_spawned)
        upcall->on_spawned(upcall->answer, upcall->spawned, upcall->context);
}

void private_answer(struct client *c, struct private_upcall *upcall, pmix_status_t status)
{
    upcall->answer = status;
    SETUP(c, on_library_thread(deliver, upcall));
}

void private_flush(struct client *c)
{
    struct call *call = call_create(c);

    SETUP(c, call_wait(call_started(call, on_library_thread(call_on_status, call))));
}
