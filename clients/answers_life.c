#include "answers_life.h"

#include "answers_exchange.h"
#include "lib/expect.h"
#include "lib/heap_limit.h"

#include <fnmatch.h>
#include <netinet/tcp.h>
#include <pmix_tool.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>

static struct scene open_for_greeting(struct client *c)
{
    const struct greeting *greeting = c->check->data;
    struct scene scene = scene_open(c, greeting->slot, NO_CALLBACK);

    if (callback_older_form(greeting->slot) == CALLBACK_TOOL_CONNECTED)
        scene.role = AS_TOOL;
    return scene;
}

static struct guest *knock(struct scene *scene, pmix_rank_t rank, enum way way)
{
    struct guest *guest = scene->guests[rank] = guest_start(scene->c, proc_of(JOB, rank));

    host_choose(scene->slot, (struct answer){.way = way});
    if (scene->role == AS_TOOL)
        guest_begin_part(guest, connect_as_tool, NULL, 0);
    else
        guest_begin(guest, DO_INIT);
    return guest;
}

static void admit(struct scene *scene, enum way way)
{
    struct client *c = scene->c;

    expect_status(c, HERE, "connecting to a host that agrees", guest_result(knock(scene, 0, way)),
                  PMIX_SUCCESS);

    const struct account *account = host_settle();

    EXPECT_NUMBER(c, "upcalls for the connection", account->upcalls, 1);
    EXPECT_STRING(c, "what changed before the reply to a connection",
                  account->spoiled ? account->spoiled : "nothing", "nothing");
    exchange(scene, (struct order){request_index("allocate"), .blocks = true, .callers = 1},
             (struct answer){LATER, true});
}

static void register_afresh(struct client *c)
{
    host_settle();
    PMIx_server_deregister_nspace(proc_of(JOB, 0).nspace, NULL, NULL);
    scene_register_job(c);
}

static pmix_status_t finalize_tool(struct client *c, const void *unused)
{
    (void)c, (void)unused;
    return PMIx_tool_finalize();
}

void admits_tool(struct client *c)
{
    const struct greeting *greeting = c->check->data;
    struct scene scene = open_for_greeting(c);

    admit(&scene, greeting->way);
    EXPECT_STATUS(c, guest_run(scene.guests[0], finalize_tool, NULL, 0), PMIX_SUCCESS);
    scene_close(&scene);
}

void admits_in_every_way(struct client *c)
{
    static const enum way ways[] = {FRUGAL, INSIDE, DONE};
    struct scene scene = open_for_greeting(c);

    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        admit(&scene, ways[i]);
        host_choose(CALLBACK_CLIENT_FINALIZED, (struct answer){.way = ways[i]});
        EXPECT_STATUS(c, guest_do(scene.guests[0], DO_FINALIZE), PMIX_SUCCESS);
        EXPECT_NUMBER(c, "finalize upcalls", host_settle()->upcalls, 1);
        guest_dismiss(scene.guests[0]);
        scene.guests[0] = NULL;
        register_afresh(c);
    }
    scene_close(&scene);
}

/* Whether the refusal takes effect is a check of the server client. */
void refuses_then_serves(struct client *c)
{
    const struct greeting *greeting = c->check->data;
    struct scene scene = open_for_greeting(c);

    guest_result(knock(&scene, 0, greeting->way));
    scene_kill_guest(&scene, 0);
    register_afresh(c);
    admit(&scene, LATER);
    scene_close(&scene);
}

static void lose_newcomer(struct client *c, bool ends_job)
{
    struct scene scene = open_for_greeting(c);

    if (!host_awaits_upcall(knock(&scene, 1, HELD)))
        check_skip(c, "the library does not let the host hold a connection");
    scene_kill_guest(&scene, 1);
    if (ends_job)
        register_afresh(c);
    host_let_go();
    host_settle();
    admit(&scene, LATER);
    scene_close(&scene);
}

void outlives_newcomer(struct client *c)
{
    lose_newcomer(c, false);
}

void outlives_newcomer_and_job(struct client *c)
{
    limit_heap();
    lose_newcomer(c, true);
}

void outlives_newcomer_unguarded(struct client *c)
{
    private_spare_sigpipe();
    outlives_newcomer(c);
}

/* Whether a connection to this port of ours, in that TCP state, holds bytes that nobody has read.
 */
static bool has_unread_request(uint16_t port, unsigned state)
{
    FILE *sockets = must_have(fopen("/proc/self/net/tcp", "re"));
    char pattern[64], line[256];
    bool found = false;

    /* The local and remote address, the state, and the bytes queued for sending and receiving. */
    snprintf(pattern, sizeof(pattern), "*: ????????:%04X ????????:???? %02X ????????:!(00000000) *",
             port, state);
    while (!found && fgets(line, sizeof(line), sockets))
        found = fnmatch(pattern, line, FNM_EXTMATCH) == 0;
    fclose(sockets);
    return found;
}

struct ambush {
    struct guest *guest;
    uint16_t port;
    bool has_struck;
};

/* On the library's thread, which thus reads the request only when its sender has died. */
static void kill_after_request(void *context)
{
    struct ambush *ambush = context;
    struct pollfd result = {.fd = guest_descriptor(ambush->guest), .events = POLLIN};

    guest_begin(ambush->guest, DO_INIT);
    while (!ambush->has_struck && poll(&result, 1, 2) <= 0)
        ambush->has_struck = has_unread_request(ambush->port, TCP_ESTABLISHED);
    kill(guest_pid(ambush->guest), SIGKILL);
    waitid(P_PID, (id_t)guest_pid(ambush->guest), &(siginfo_t){0}, WEXITED | WNOWAIT);
}

void outlives_unheard_newcomer(struct client *c)
{
    struct scene scene = open_for_greeting(c);
    const pmix_proc_t server = proc_of(PRIVATE_SERVER_NSPACE, 0);
    const struct reading uri = get_of(c, &server, PMIX_SERVER_URI, NULL);

    SETUP(c, uri.status);

    struct ambush ambush = {.guest = scene.guests[1] = guest_start(c, proc_of(JOB, 1)),
                            .port = server_port(uri.string)};

    visit_library_thread(kill_after_request, &ambush);
    EXPECT_TRUE(c, "the client has sent its request to connect", ambush.has_struck);
    scene_kill_guest(&scene, 1);
    while (has_unread_request(ambush.port, TCP_CLOSE_WAIT))
        host_settle();
    host_settle();
    register_afresh(c);
    admit(&scene, LATER);
    scene_close(&scene);
}

void denies_farewell(struct client *c)
{
    struct scene scene = scene_open(c, NO_CALLBACK, NO_CALLBACK);

    for (pmix_rank_t rank = 0; rank < LOCAL_RANKS; rank++) {
        scene_add_guest(&scene, rank);
        host_choose(CALLBACK_CLIENT_FINALIZED, (struct answer){.way = rank ? FAILED : REFUSED});
        guest_do(scene.guests[rank], DO_FINALIZE);
        EXPECT_NUMBER(c, "finalize upcalls", host_settle()->upcalls, 1);
        guest_dismiss(scene.guests[rank]);
        scene.guests[rank] = NULL;
    }
    register_afresh(c);
    scene_add_guest(&scene, 0);
    scene_close(&scene);
}

void host_keeps_data(struct client *c)
{
    struct scene scene = scene_open(c, NO_CALLBACK, NO_CALLBACK);
    const pmix_proc_t self = proc_of(PRIVATE_SERVER_NSPACE, 0);
    const pmix_proc_t job = proc_of(JOB, PMIX_RANK_WILDCARD);
    const pmix_proc_t client = proc_of(JOB, 0);
    pmix_key_t key;

    EXPECT_VALUE(c, "the host reads a job's size", get_of(c, &job, PMIX_JOB_SIZE, NULL),
                 U32_VALUE(LOCAL_RANKS + REMOTE_RANKS));
    key_load(key, SECOND_KEY);
    EXPECT_STATUS(c, PMIx_Store_internal(&client, key, &U32_VALUE(2)), PMIX_SUCCESS);
    EXPECT_VALUE(c, "the host reads what it stored", get_of(c, &client, key, NULL), U32_VALUE(2));
    /* A server has nobody to commit to, so the status is the library's choice. */
    if (put(PMIX_GLOBAL, FIRST_KEY, U32_VALUE(1)) == PMIX_SUCCESS) {
        PMIx_Commit();
        EXPECT_VALUE(c, "the host reads what it put", get_of(c, &self, FIRST_KEY, NULL),
                     U32_VALUE(1));
    }
    scene_close(&scene);
}
