/* tool_connected and tool_connected2. The node admits tools by itself, so that they can come
 * between cycles too; the controller learns of one from its first request. */
#include "wire/tool.h"

#include "node/connections.h"
#include "node/families.h"
#include "node/foreign_user.h"
#include "node/job.h"
#include "node/module.h"
#include "node/node_command.h"
#include "util/files.h"
#include "util/number.h"
#include "value/names.h"

/* Later releases add the uid that the tool itself states, so every PMIX_USERID must be ours. */
static bool is_our_user(const struct attrs *info)
{
    bool is_stated = false;

    for (size_t i = 0; i < info->count; i++) {
        if (strcmp(info->items[i].key, PMIX_USERID) != 0)
            continue;
        if (info->items[i].number != geteuid())
            return false;
        is_stated = true;
    }
    return is_stated;
}

/* A rank may call PMIx_tool_init, or run a program that does, under the rank's own name. We
 * recognise that by the pid, which 4.2.2 does not pass on. */
static bool is_name_free(const struct attrs *info, const char *nspace, uint32_t number)
{
    const struct job *job = job_by_nspace(nspace);
    const struct rank *rank = job ? job_local_rank(job, number) : NULL;
    const pid_t pid = (pid_t)attrs_number(info, PMIX_PROC_PID, 0);

    if (rank && rank_pid(rank))
        return !pid || pid == rank_pid(rank) || getpgid(pid) == rank_pid(rank);
    return !job && strcmp(nspace, node.server_nspace) != 0;
}

static void admit(struct upcall *upcall, const char *nspace, uint32_t rank)
{
    struct answer answer = {.data = {nspace, strlen(nspace)}};

    attrs_add_number(&answer.results, PMIX_RANK, PMIX_PROC_RANK, rank);
    upcall_reply(upcall, &answer);
    attrs_free(&answer.results);
}

static void serve(struct upcall *upcall)
{
    static uint32_t names_given;
    const struct attrs *info = &upcall->directives;
    const char *nspace = attrs_string(info, PMIX_NSPACE);
    const uint32_t rank = (uint32_t)attrs_number(info, PMIX_RANK, 0);

    if (!is_our_user(info)) {
        node_warn("a tool of another user was refused");
        upcall_reply_status(upcall, PMIX_ERR_NO_PERMISSIONS);
    } else if (!nspace) {
        char *fresh =
            xasprintf(TOOL_NSPACE_PREFIX_FORMAT "%u", node.session_id, node.index, ++names_given);

        admit(upcall, fresh, 0);
        free(fresh);
    } else if (is_name_free(info, nspace, rank)) {
        admit(upcall, nspace, rank);
    } else {
        upcall_reply_status(upcall, PMIX_ERR_EXISTS);
    }
}

/* Most servers before 6.1 crash on any refusal. An older tool's library drops the refusal's status
 * (ptl_base_fns.c:recv_connect_ack), takes itself for connected, and may then wait for ever in
 * PMIx_tool_init. It does notice a socket that closes with no reply. */
static bool can_be_refused(const struct attrs *info)
{
    const char *stated = attrs_string(info, PMIX_VERSION_INFO);
    const uint32_t tool = stated ? scan_version(stated, NULL) : 0;

    return node.library_version >= VERSION_NUMBER(6, 1, 0) &&
           (tool >= VERSION_NUMBER(6, 1, 0) ||
            (tool >= VERSION_NUMBER(5, 0, 9) && tool < VERSION_NUMBER(6, 0, 0)));
}

static void deliver_identity(struct upcall *upcall)
{
    pmix_proc_t tool; /* before 6.1 the library reads it even after a refusal */

    /* Another user's tool must not be able to end the run, nor be left waiting. */
    if (upcall->status != PMIX_SUCCESS && !is_our_user(&upcall->directives) &&
        !can_be_refused(&upcall->directives)) {
        foreign_user_hang_up();
        return;
    }
    tool = proc_of(upcall->data,
                   (pmix_rank_t)attrs_number(&upcall->results, PMIX_RANK, PMIX_RANK_UNDEF));
    ((pmix_tool_connection_cbfunc_t)upcall->completion.function)(upcall->status, &tool,
                                                                 upcall->completion.context);
}

/* The library passes on most of what the tool gave PMIx_tool_init, even what it has dealt with. */
static const char *const directives[] = {PMIX_USERID,
                                         PMIX_GRPID,
                                         PMIX_TIMEOUT,
                                         PMIX_TOOL_NSPACE,
                                         PMIX_TOOL_RANK,
                                         PMIX_SERVER_URI,
                                         PMIX_TCP_URI,
                                         PMIX_SERVER_TMPDIR,
                                         PMIX_SYSTEM_TMPDIR,
                                         PMIX_HOSTNAME,
                                         PMIX_PRIMARY_SERVER,
                                         PMIX_LAUNCHER,
                                         PMIX_CONNECT_MAX_RETRIES,
                                         PMIX_CONNECT_RETRY_DELAY,
                                         PMIX_TOOL_CONNECT_OPTIONAL,
                                         PMIX_IOF_LOCAL_OUTPUT,
                                         NULL};

static pmix_status_t post(const struct upcall_kind *kind, const pmix_info_t info[], size_t ninfo,
                          pmix_tool_connection_cbfunc_t cbfunc, void *cbdata)
{
    struct upcall *upcall =
        upcall_create(kind, NULL, (struct completion){deliver_identity, (any_fn *)cbfunc, cbdata});

    connections_expect_tool();
    upcall_copy_directives(upcall, info, ninfo);
    return upcall_post(upcall);
}

static void on_tool_connected(pmix_info_t *info, size_t ninfo, pmix_tool_connection_cbfunc_t cbfunc,
                              void *cbdata)
{
    static const struct upcall_kind kind = {
        .callback = CALLBACK_TOOL_CONNECTED, .serve = serve, .directives = directives};

    post(&kind, info, ninfo, cbfunc, cbdata);
}

static pmix_status_t on_tool_connected2(pmix_info_t *info, size_t ninfo,
                                        pmix_tool_connection_cbfunc_t cbfunc, void *cbdata)
{
    static const struct upcall_kind kind = {
        .callback = CALLBACK_TOOL_CONNECTED2, .serve = serve, .directives = directives};

    return post(&kind, info, ninfo, cbfunc, cbdata);
}

/* Its name has the host's, which the library may have cut at the first dot. */
static char *rendezvous_file(const char *host, const char *pid)
{
    char *path = xasprintf("%s/pmix.%s.tool.%s", node.folder, host, pid);

    if (!path_exists(path)) {
        free(path);
        path = xasprintf("%s/pmix.%.*s.tool.%s", node.folder, (int)strcspn(host, "."), host, pid);
    }
    return path;
}

static void give_contact(uint64_t command, const struct attrs *arguments)
{
    char *pid = xasprintf("%d", getpid());
    char *host = node_host_name(node.profile.host_names, node.index);
    char *path = rendezvous_file(host, pid);
    FILE *file = fopen(path, "re");
    char uri[2 * PMIX_MAX_NSLEN] = "";
    struct answer answer = {.status = PMIX_SUCCESS};

    (void)arguments;
    if ((!file || !fgets(uri, sizeof(uri), file)) &&
        profile_serves(&node.profile, CALLBACK_TOOL_CONNECTED))
        node_warn("the server wrote no rendezvous file, so tools cannot find it");
    if (file)
        fclose(file);
    uri[strcspn(uri, "\n")] = '\0';
    attrs_add_string(&answer.results, CONTACT_HOST, host);
    attrs_add_string(&answer.results, CONTACT_PID, pid);
    attrs_add_string(&answer.results, CONTACT_URI, uri);
    attrs_add_string(&answer.results, CONTACT_FILE, path);
    attrs_add_string(&answer.results, CONTACT_FOLDER, node.folder);
    node_command_done(command, answer);
    attrs_free(&answer.results);
    free(path);
    free(host);
    free(pid);
}

void tool_install(void)
{
    OFFER(tool_connected, CALLBACK_TOOL_CONNECTED, on_tool_connected);
    module_offer(CALLBACK_TOOL_CONNECTED2, (any_fn *)on_tool_connected2);
    node_command_offer(COMMAND_GIVE_CONTACT, give_contact);
}
