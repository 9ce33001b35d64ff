/* Every request that reaches a host, under every way in which a host may answer it. Each pair is a
 * check with a private server of its own, named REQUEST-WAY. */
#include "answers_exchange.h"
#include "answers_life.h"
#include "lib/check_table.h"
#include "lib/expect.h"

#include <errno.h>
#include <fnmatch.h>
#include <malloc.h>
#include <poll.h>
#include <sys/socket.h>

static const struct request *request_of(const struct client *c)
{
    return c->check->data;
}

static uint32_t most_callers(const struct scene *scene)
{
    return request_of(scene->c)->traits & COLLECTIVE && scene->role == AS_CLIENT ? LOCAL_RANKS : 1;
}

static struct scene open_as(struct client *c, enum role role, enum callback absent)
{
    struct scene scene = scene_open(c, request_of(c)->slot, absent);

    scene.role = role;
    for (pmix_rank_t rank = 0; role != AS_HOST && rank < most_callers(&scene); rank++)
        scene_add_guest(&scene, rank);
    return scene;
}

/* The order is in the wished form if the request has that. */
static struct order order_of(const struct client *c, bool blocks, uint32_t callers)
{
    const struct request *request = request_of(c);

    return (struct order){.request = (uint32_t)(request - requests),
                          .blocks = request->traits & BLOCKS_ONLY ||
                                    (blocks && !(request->traits & NEVER_BLOCKS)),
                          .callers = callers};
}

/* Goes through the answers for each number of callers, first in the non-blocking form. */
static void try_all(struct scene *scene, const struct answer answers[], size_t count)
{
    for (int blocks = 0; blocks <= 1; blocks++) {
        for (uint32_t callers = 1; callers <= most_callers(scene); callers++) {
            const struct order order = order_of(scene->c, blocks, callers);

            for (size_t i = 0; order.blocks == blocks && i < count; i++)
                exchange(scene, order, answers[i]);
        }
    }
}

#define TRY_ALL(scene, ...)                              \
    try_all(scene, (const struct answer[]){__VA_ARGS__}, \
            sizeof((struct answer[]){__VA_ARGS__}) / sizeof(struct answer))

static struct answer usual_answer(const struct client *c)
{
    const enum way way = usual_way(request_of(c)->slot);

    return (struct answer){way, way != DONE};
}

/* The server must still be fit for something else. */
static void serve_another_and_close(struct scene *scene)
{
    const char *other = scene->slot == CALLBACK_ALLOCATE ? "job-control" : "allocate";

    if (scene->role != AS_HOST)
        exchange(scene, (struct order){request_index(other), .blocks = true, .callers = 1},
                 (struct answer){LATER, true});
    scene_close(scene);
}

static void answered_later(struct client *c)
{
    struct scene scene = open_as(c, AS_CLIENT, NO_CALLBACK);
    const enum way soonest = request_of(c)->traits & NEVER_INSIDE ? LATER : INSIDE;

    TRY_ALL(&scene, {LATER, true});
    TRY_ALL(&scene, {FRUGAL, true});
    TRY_ALL(&scene, {soonest, true});
    TRY_ALL(&scene, {LATER, false}, {soonest, false});
    serve_another_and_close(&scene);
}

static void done_at_once(struct client *c)
{
    struct scene scene = open_as(c, AS_CLIENT, NO_CALLBACK);

    TRY_ALL(&scene, {DONE, false}, usual_answer(c));
    serve_another_and_close(&scene);
}

static void slot_absent(struct client *c)
{
    struct scene scene = open_as(c, AS_CLIENT, request_of(c)->slot);

    TRY_ALL(&scene, {ABSENT, false});
    serve_another_and_close(&scene);
}

static void refused(struct client *c)
{
    struct scene scene = open_as(c, AS_CLIENT, NO_CALLBACK);

    TRY_ALL(&scene, {REFUSED, false}, usual_answer(c));
    serve_another_and_close(&scene);
}

static void failed(struct client *c)
{
    struct scene scene = open_as(c, AS_CLIENT, NO_CALLBACK);

    TRY_ALL(&scene, {FAILED, true}, {FAILED, false}, usual_answer(c));
    for (int blocks = 0; request_of(c)->traits & EXPLAINS && blocks <= 1; blocks++) {
        struct order order = order_of(c, blocks, 1);

        order.expects_reason = true;
        exchange(&scene, order, (struct answer){FAILED, true});
    }
    serve_another_and_close(&scene);
}

static void reply_to_nobody(struct client *c, const char *what)
{
    host_let_go();
    expect_released(c, what, host_settle());
}

/* To its clients, this is the end of the server. */
static void cut_connections(void)
{
    enum { DESCRIPTORS_TO_TRY = 128 };

    for (int fd = 0; fd < DESCRIPTORS_TO_TRY; fd++) {
        struct sockaddr_storage peer = {0};

        if (getpeername(fd, (struct sockaddr *)&peer, &(socklen_t){sizeof(peer)}) == 0 &&
            peer.ss_family == AF_INET)
            shutdown(fd, SHUT_RDWR);
    }
}

/* One caller finalizes before the reply, or dies if its call blocks. The next loses its connection,
 * and its job is deregistered. */
static void orphaned(struct client *c)
{
    struct scene scene = open_as(c, AS_CLIENT, NO_CALLBACK);
    const struct order first = order_of(c, false, most_callers(&scene));
    const struct order second = order_of(c, true, 1);
    const pmix_rank_t leaver = first.callers - 1;
    const pmix_proc_t caller = proc_of(JOB, 0);

    exchange_begin(&scene, first);
    if (!first.blocks)
        EXPECT_STATUS(c, guest_do(scene.guests[leaver], DO_FINALIZE), PMIX_SUCCESS);
    scene_kill_guest(&scene, leaver);
    reply_to_nobody(c, "a reply to a caller that has left");
    if (leaver)
        guest_result(scene.guests[0]);
    else
        scene_add_guest(&scene, 0);
    exchange_begin(&scene, second);
    if (!second.blocks)
        exchange_await(&scene);
    cut_connections();
    host_settle();
    PMIx_server_deregister_client(&caller, NULL, NULL);
    PMIx_server_deregister_nspace(caller.nspace, NULL, NULL);
    reply_to_nobody(c, "a reply to a job that was deregistered");
    expect_error(c, HERE, client_text(c, "PMIx_%s, whose server has gone", request_of(c)->function),
                 guest_result(scene.guests[0]));
    scene_kill_guest(&scene, 0);
    scene_close(&scene);
}

/* The upcalls of the next two checks come from other places in the library than the usual one. Only
 * a connect may be answered by PMIX_OPERATION_SUCCEEDED. */
static struct answer answer_by_return(const struct client *c)
{
    return (struct answer){.way = request_of(c)->slot == CALLBACK_CONNECT ? DONE : REFUSED};
}

static void expect_completion(struct scene *scene)
{
    exchange_await(scene);
    guest_result(scene->guests[0]);
    serve_another_and_close(scene);
}

/* The last local participant dies instead of calling. */
static void peer_lost(struct client *c)
{
    struct scene scene = open_as(c, AS_CLIENT, NO_CALLBACK);

    exchange_enter(&scene, order_of(c, false, LOCAL_RANKS), answer_by_return(c));
    scene_kill_guest(&scene, 1);
    expect_completion(&scene);
}

/* The call comes before the host has registered the job's last client. */
static void called_early(struct client *c)
{
    struct scene scene = {.c = c, .slot = request_of(c)->slot};

    host_start(c, scene.slot, NO_CALLBACK);
    private_register_nspace(c, JOB, LOCAL_RANKS, private_job_info(LOCAL_RANKS, REMOTE_RANKS));
    private_register_client(c, proc_of(JOB, 0), geteuid(), getegid(), NULL);
    scene_add_guest(&scene, 0);
    exchange_enter(&scene, order_of(c, false, 1), answer_by_return(c));
    private_register_client(c, proc_of(JOB, 1), geteuid(), getegid(), NULL);
    expect_completion(&scene);
}

/* The host replies after the request's PMIX_TIMEOUT, which the library may or may not enforce. */
static void overdue(struct client *c)
{
    enum { PAST_THE_LIMIT_MS = 1200 };
    struct scene scene = open_as(c, AS_CLIENT, NO_CALLBACK);
    struct order order = order_of(c, true, 1);

    order.has_time_limit = true;
    exchange_begin(&scene, order);
    TEMP_FAILURE_RETRY(
        poll(&(struct pollfd){.fd = guest_descriptor(scene.guests[0]), .events = POLLIN}, 1,
             PAST_THE_LIMIT_MS));
    host_settle();
    reply_to_nobody(c, "a reply after the time limit");
    guest_result(scene.guests[0]);
    serve_another_and_close(&scene);
}

static void serve_and_deny(struct scene *scene)
{
    const struct client *c = scene->c;

    TRY_ALL(scene, usual_answer(c));
    if (!callback_has(request_of(c)->slot, TRAIT_RETURNS_VOID))
        TRY_ALL(scene, {REFUSED, false});
    if (usual_answer(c).way != DONE)
        TRY_ALL(scene, {FAILED, true}, {FRUGAL, true}, {LATER, false});
}

static void asked_by_tool(struct client *c)
{
    struct scene scene = open_as(c, AS_TOOL, NO_CALLBACK);

    serve_and_deny(&scene);
    serve_another_and_close(&scene);
}

static void asked_by_host(struct client *c)
{
    struct scene scene = open_as(c, AS_HOST, NO_CALLBACK);
    const enum callback slot = request_of(c)->slot;

    serve_and_deny(&scene);
    if (!callback_has(slot, TRAIT_RETURNS_VOID) && !callback_has(slot, TRAIT_NEEDS_PAYLOAD))
        TRY_ALL(&scene, {DONE, false});
    scene_close(&scene);
}

static void asked_by_host_without_slot(struct client *c)
{
    struct scene scene = open_as(c, AS_HOST, request_of(c)->slot);

    TRY_ALL(&scene, {ABSENT, false});
    scene_close(&scene);
}

/* Bytes in use, in the server and in its client. */
struct heaps {
    int64_t server, client;
};

static void measure_heap(void *bytes)
{
    const struct mallinfo2 heap = mallinfo2();

    *(int64_t *)bytes = (int64_t)(heap.uordblks + heap.hblkhd);
}

/* Storing a value waits for the library's thread, which may still be freeing the last request. */
static pmix_status_t measure_guest(struct client *c, const void *unused)
{
    static const pmix_key_t key = SECOND_KEY;
    int64_t bytes = 0;

    (void)unused;
    SETUP(c, PMIx_Store_internal(&c->self, key, &U32_VALUE(0)));
    measure_heap(&bytes);
    return (pmix_status_t)bytes;
}

static struct heaps measure(const struct scene *scene)
{
    struct heaps heaps = {.client = guest_run(scene->guests[0], measure_guest, NULL, 0)};

    host_choose(NO_CALLBACK, (struct answer){0});
    visit_library_thread(measure_heap, &heaps.server);
    return heaps;
}

/* The growth for each request. The form and the answer change from one to the next. */
static struct heaps repeat(struct scene *scene, const struct answer answers[2], int64_t count)
{
    const struct heaps before = measure(scene);

    for (int64_t i = 0; i < count; i++) {
        if (scene->slot != CALLBACK_GROUP)
            scene->serial = 0;
        exchange_unjudged(scene, order_of(scene->c, i % 2, 1), answers[i / 2 % 2]);
    }

    const struct heaps after = measure(scene);

    return (struct heaps){(after.server - before.server) / count,
                          (after.client - before.client) / count};
}

/* A table that doubles, or a message still under way, shows in one stretch and not in the next. */
static void add_growth(struct text *found, struct scene *scene, const char *when,
                       const struct answer answers[2], int64_t limit)
{
    enum { WARM_UP = 4, STRETCH = 16, STRETCHES = 3 };
    struct heaps least = {INT64_MAX, INT64_MAX};

    repeat(scene, answers, WARM_UP);
    for (int i = 0; i < STRETCHES && (least.server >= limit || least.client >= limit); i++) {
        const struct heaps growth = repeat(scene, answers, STRETCH);

        least.server = growth.server < least.server ? growth.server : least.server;
        least.client = growth.client < least.client ? growth.client : least.client;
    }
    if (least.server >= limit)
        text_printf(found, "%sserver %lld when %s", found->length ? ", " : "",
                    (long long)least.server, when);
    if (least.client >= limit)
        text_printf(found, "%sclient %lld when %s", found->length ? ", " : "",
                    (long long)least.client, when);
}

static void expect_no_growth(struct client *c, bool tries_denials, int64_t limit)
{
    const struct request *request = request_of(c);
    const struct answer usual = usual_answer(c);
    const bool is_void = callback_has(request->slot, TRAIT_RETURNS_VOID);
    struct scene scene = scene_open(c, request->slot, NO_CALLBACK);
    struct text found = {0};

    scene_add_guest(&scene, 0);
    if (!(request->traits & FILLS_CACHE))
        add_growth(&found, &scene, "served", (struct answer[]){usual, usual}, limit);
    if (tries_denials)
        add_growth(&found, &scene, "denied",
                   (struct answer[]){{is_void ? FAILED : REFUSED, is_void},
                                     {usual.way == DONE ? REFUSED : FAILED, true}},
                   limit);
    EXPECT_STRING(c,
                  client_text(c, "bytes that the heap gains with each PMIx_%s", request->function),
                  found.length ? client_adopt(c, text_take(&found)) : "none", "none");
    scene_close(&scene);
}

/* The smallest block is 32 bytes, so this finds one that is lost in every fourth request. A denied
 * request that needs another before it leaves that in force. */
static void repeated(struct client *c)
{
    expect_no_growth(c, !request_of(c)->before, 6);
}

/* Finds a server that keeps whole groups, also in releases that lose a little with each. */
static void group_cycles(struct client *c)
{
    expect_no_growth(c, false, 4096);
}

struct column {
    const char *name;
    const char *req;
    void (*part)(struct client *c);
    const char *rows; /* the requests that it is for, as a pattern of fnmatch */
    uint32_t needs;
};

#define NO_RETURN_VALUE "log"
#define VARIANTS "log2|local-*|resolve-*|iof-deregister|fabric-update|group-destruct"

static const struct column columns[] = {
    {"later", "ANS-01 ANS-02 ANS-03 ANS-04", answered_later, .rows = "*"},
    {"done", "SRV-02", done_at_once, .rows = "!(fence|get|get-credential|" NO_RETURN_VALUE ")"},
    {"absent", "SRV-01", slot_absent, .rows = "!(" VARIANTS "|abort|*connect|query)"},
    {"refused", "SRV-03 ANS-05", refused, .rows = "!(" NO_RETURN_VALUE ")"},
    {"failed", "SRV-03 ANS-03 ANS-05", failed, .rows = "*"},
    {"orphaned", "ANS-06", orphaned, .rows = "!(log2|local-*|resolve-*|iof-pull|notify)"},
    {"peer-lost", "SRV-02 SRV-03", peer_lost, .rows = "@(fence|connect)"},
    {"early", "SRV-02 SRV-03", called_early, .rows = "@(fence|connect)"},
    {"overdue", "ANS-06", overdue, .rows = "@(fence|connect|group-construct)"},
    {"repeated", "ANS-07", repeated, "!(local-*)", NEEDS_PLAIN_HEAP},
    {"by-tool", "ANS-01 ANS-05", asked_by_tool,
     .rows = "@(spawn|query|log|job-control|register-events|notify|iof-pull)"},
    {"by-host", "ANS-08", asked_by_host, .rows = "!(*disconnect|*-destruct|*-deregister|*-update)"},
    {"by-host-absent", "ANS-08", asked_by_host_without_slot,
     .rows = "@(abort|spawn|query|resolve-*|log|notify|register-events|allocate|job-control|"
             "monitor|*-credential|session-control|resource-block)"},
};

#define CHECK(name_, req_, part, data_)                                                \
    {                                                                                  \
        .name = (name_), .req = (req_), .run = in_poisoned_server, .stand_in = (part), \
        .data = (data_), .needs = NEEDS_OWN_SERVER                                     \
    }
#define GREETING(name, req, part, slot, way) \
    CHECK(name, req, part, (&(const struct greeting){CALLBACK_##slot, way}))

static const struct client_check others[] = {
    GREETING("init-admitted", "ANS-01 ANS-02 SRV-02", admits_in_every_way, CLIENT_CONNECTED, LATER),
    GREETING("init2-admitted", "ANS-01 ANS-02 SRV-02", admits_in_every_way, CLIENT_CONNECTED2,
             LATER),
    GREETING("init-refused", "ANS-05", refuses_then_serves, CLIENT_CONNECTED, REFUSED),
    GREETING("init2-failed", "ANS-05", refuses_then_serves, CLIENT_CONNECTED2, FAILED),
    GREETING("init2-refused", "ANS-05", refuses_then_serves, CLIENT_CONNECTED2, REFUSED),
    GREETING("init2-orphaned", "ANS-06", outlives_newcomer, CLIENT_CONNECTED2, HELD),
    GREETING("init2-deregistered", "ANS-06", outlives_newcomer_and_job, CLIENT_CONNECTED2, HELD),
    GREETING("init2-unheard", "ANS-06", outlives_unheard_newcomer, CLIENT_CONNECTED2, LATER),
    GREETING("tool-admitted", "ANS-01 ANS-02", admits_tool, TOOL_CONNECTED, FRUGAL),
    GREETING("tool2-admitted", "ANS-04", admits_tool, TOOL_CONNECTED2, INSIDE),
    GREETING("tool2-refused", "ANS-05", refuses_then_serves, TOOL_CONNECTED2, REFUSED),
    GREETING("tool2-failed", "ANS-05", refuses_then_serves, TOOL_CONNECTED2, FAILED),
    GREETING("tool-orphaned", "ANS-06", outlives_newcomer, TOOL_CONNECTED, HELD),
    GREETING("tool-orphaned-sigpipe", "ANS-06", outlives_newcomer_unguarded, TOOL_CONNECTED, HELD),
    CHECK("finalize-denied", "ANS-05", denies_farewell, NULL),
    CHECK("data-by-host", "ANS-08", host_keeps_data, NULL),
};

static struct client_check check_of(const char *name, const struct column *column,
                                    const struct request *request)
{
    struct client_check check = CHECK(name, column->req, column->part, request);

    check.needs |= column->needs;
    return check;
}

int main(int argc, char **argv)
{
    static const struct column cycles = {
        .req = "ANS-07", .part = group_cycles, .needs = NEEDS_PLAIN_HEAP};

    for (const struct request *row = requests; row < requests + request_count; row++) {
        for (const struct column *column = columns; column < columns + COUNT_OF(columns);
             column++) {
            if (fnmatch(column->rows, row->name, FNM_EXTMATCH) == 0)
                add_check(check_of(joined_name(row->name, column->name), column, row));
        }
    }
    add_check(check_of("group-cycles", &cycles, &requests[request_index("group-destruct")]));
    add_checks(others, COUNT_OF(others));
    return run_added_checks(argc, argv, "answers");
}
