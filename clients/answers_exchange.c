#include "answers_exchange.h"

#include "answers_outcome.h"
#include "lib/expect.h"
#include "lib/latency.h"

#include <pmix_tool.h>
#include <signal.h>

enum { LONGEST_LABEL = 200 };

struct task {
    struct order order;
    char label[LONGEST_LABEL];
};

void in_poisoned_server(struct client *c)
{
    /* glibc neither overwrites nor counts as free what its caches for each thread hold. */
    setenv("GLIBC_TUNABLES", "glibc.malloc.perturb=165:glibc.malloc.tcache_count=0", 1);
    in_private_server(c);
}

void scene_register_job(struct client *c)
{
    private_register_job(c, JOB, LOCAL_RANKS, REMOTE_RANKS);
}

struct scene scene_open(struct client *c, enum callback wanted, enum callback absent)
{
    if (wanted == CALLBACK_SESSION_CONTROL && !library_is_at_least(6, 0, 0))
        check_skip(c, "the library does not pass session_control on to the host");
    host_start(c, wanted, absent);
    scene_register_job(c);
    if (wanted == CALLBACK_SPAWN)
        private_register_job(c, CHILD_JOB, 0, 1);
    return (struct scene){.c = c, .slot = wanted};
}

pmix_status_t connect_as_tool(struct client *c, const void *unused)
{
    static const char *const ties[] = {"PMIX_NAMESPACE",   "PMIX_RANK",        "PMIX_SERVER_URI41",
                                       "PMIX_SERVER_URI4", "PMIX_SERVER_URI3", "PMIX_SERVER_URI21",
                                       "PMIX_SERVER_URI2", "PMIX_SERVER_URI"};
    pmix_info_t server = {.key = PMIX_SERVER_PIDINFO, .value = VALUE(PMIX_PID, pid, getppid())};

    (void)unused;
    for (size_t i = 0; i < COUNT_OF(ties); i++)
        unsetenv(ties[i]);

    const pmix_status_t status = PMIx_tool_init(&c->self, &server, 1);

    latency_send_at_once();
    return status;
}

static pmix_status_t commit_result(struct client *c, const void *unused)
{
    (void)c, (void)unused;
    return put_and_commit(FIRST_KEY, STRING_VALUE(RESULT_TEXT));
}

void scene_add_guest(struct scene *scene, pmix_rank_t rank)
{
    struct client *c = scene->c;
    struct guest *guest = scene->guests[rank] = guest_start(c, proc_of(JOB, rank));

    host_choose(NO_CALLBACK, (struct answer){0});
    if (scene->role == AS_TOOL) {
        SETUP(c, guest_run(guest, connect_as_tool, NULL, 0));
        return;
    }
    SETUP(c, guest_do(guest, DO_INIT));
    SETUP(c, guest_run(guest, commit_result, NULL, 0));
    if (rank == 0 && scene->slot == CALLBACK_DMODEX)
        host_stock_data_of(c, proc_of(JOB, rank));
}

void scene_kill_guest(struct scene *scene, pmix_rank_t rank)
{
    kill(guest_pid(scene->guests[rank]), SIGKILL);
    guest_dismiss(scene->guests[rank]);
    scene->guests[rank] = NULL;
    host_settle();
}

void scene_close(struct scene *scene)
{
    struct client *c = scene->c;

    host_choose(NO_CALLBACK, (struct answer){0});
    for (size_t i = 0; i < LOCAL_RANKS; i++) {
        struct guest *guest = scene->guests[i];

        if (guest && scene->role == AS_CLIENT)
            EXPECT_STATUS(c, guest_do(guest, DO_FINALIZE), PMIX_SUCCESS);
        if (guest)
            guest_dismiss(guest);
    }
    host_stop(c);
}

uint32_t request_index(const char *name)
{
    uint32_t index = 0;

    while (strcmp(requests[index].name, name) != 0)
        index++;
    return index;
}

static pmix_proc_t name_of_caller(const struct scene *scene)
{
    static const char *const jobs[] = {
        [AS_CLIENT] = JOB, [AS_TOOL] = TOOL_JOB, [AS_HOST] = PRIVATE_SERVER_NSPACE};

    return proc_of(jobs[scene->role], 0);
}

/* Each of the parts ends with a semicolon, unless it is the last. */
static void expect_parts(struct client *c, const char *label, const char *side, const char *actual,
                         struct text *parts)
{
    char *rest = client_adopt(c, text_take(parts));

    while (*rest) {
        const size_t length = strcspn(rest, ";");
        const bool is_whole = rest[length] && rest[length - 1] != '=';

        EXPECT_CONTAINS(c, client_text(c, "%s: %s", label, side), actual,
                        client_text(c, "%.*s", (int)(length + is_whole), rest));
        rest += length + (rest[length] != '\0');
    }
}

/* Of this process's latest call. */
static void judge_results(struct client *c, const struct task *task)
{
    const struct request *request = &requests[task->order.request];
    const struct call_outcome *outcome = latest_outcome();
    struct text parts = {0};

    if (!task->order.is_rich) {
        EXPECT_STRING(c, client_text(c, "%s: the results", task->label), outcome->results, "");
        return;
    }
    if (request->traits & RESULTS && outcome->has_info)
        text_add_rich_results(&parts);
    text_add(&parts, request->result ? request->result : "");
    expect_parts(c, task->label, "the results", outcome->results, &parts);
}

/* A second callback would be taken for that of the next call. */
static void judge_callbacks(struct client *c, const struct task *task)
{
    const uint32_t callbacks = latest_outcome()->callbacks;

    if (callbacks)
        EXPECT_NUMBER(c, client_text(c, "%s: callbacks", task->label), callbacks, 1);
}

static pmix_status_t judge_callbacks_as_guest(struct client *c, const void *task)
{
    flush_server();
    judge_callbacks(c, task);
    return PMIX_SUCCESS;
}

static pmix_status_t judge_results_as_guest(struct client *c, const void *task)
{
    judge_results(c, task);
    return PMIX_SUCCESS;
}

static pmix_status_t perform_as_guest(struct client *c, const void *argument)
{
    const struct task *task = argument;

    return request_make(&task->order, c->self);
}

static void begin(const struct scene *scene, const struct task *task, pmix_rank_t rank)
{
    guest_begin_part(scene->guests[rank], perform_as_guest, task, sizeof(*task));
}

/* Leaves each caller's status in `statuses`. */
static void run(const struct scene *scene, const struct task *task, pmix_status_t statuses[])
{
    if (scene->role == AS_HOST) {
        statuses[0] = request_make(&task->order, name_of_caller(scene));
        return;
    }
    for (pmix_rank_t rank = 0; rank < task->order.callers; rank++)
        begin(scene, task, rank);
    for (pmix_rank_t rank = 0; rank < task->order.callers; rank++)
        statuses[rank] = guest_result(scene->guests[rank]);
}

/* Only a non-blocking pull gives its handler's id, and only a blocking construct can be destructed
 * in every release. */
static pmix_status_t run_side_step(const struct scene *scene, struct order order, enum step step)
{
    struct task task = {.order = order};
    pmix_status_t statuses[LOCAL_RANKS] = {0};

    task.order.step = step;
    task.order.blocks = requests[order.request].slot != CALLBACK_IOF_PULL;
    task.order.is_rich = false;
    host_choose(NO_CALLBACK, (struct answer){0});
    run(scene, &task, statuses);
    host_settle();
    return statuses[0];
}

static struct task prepare(const struct scene *scene, struct order order, struct answer answer)
{
    static const char *const ways[] = {[LATER] = "answered later",
                                       [FRUGAL] = "answered by a host that copies nothing",
                                       [INSIDE] = "answered inside the upcall",
                                       [DONE] = "answered by PMIX_OPERATION_SUCCEEDED",
                                       [REFUSED] = "refused by the return value",
                                       [FAILED] = "failed by the callback",
                                       [HELD] = "held",
                                       [ABSENT] = "with an empty slot"};
    static const char *const roles[] = {
        [AS_CLIENT] = "", [AS_TOOL] = " by a tool", [AS_HOST] = " by the host"};
    const struct request *request = &requests[order.request];

    order.step = MAIN;
    order.serial = scene->serial;
    order.is_rich = answer.is_rich;

    struct task task = {.order = order};

    snprintf(task.label, sizeof(task.label), "%s PMIx_%s%s, %s%s",
             order.blocks ? "blocking" : "non-blocking", request->function,
             order.callers > 1 ? " by two" : roles[scene->role], ways[answer.way],
             answer.is_rich ? ", with results" : "");
    if (request->before)
        expect_setup(scene->c, HERE, "the call that comes before",
                     run_side_step(scene, order, BEFORE));
    host_choose(request->slot, answer);
    return task;
}

static void conclude(struct scene *scene, const struct task *task, pmix_status_t status)
{
    const struct request *request = &requests[task->order.request];
    const bool has_effect = status == PMIX_SUCCESS || request->before;

    if (has_effect && request->after)
        run_side_step(scene, task->order, AFTER);
    scene->serial += has_effect && request->traits & ONCE_EACH;
}

void expect_released(struct client *c, const char *what, const struct account *account)
{
    EXPECT_NUMBER(c, client_text(c, "%s: calls of the host's release function", what),
                  account->released, account->lent);
}

static bool is_denial(enum way way)
{
    return way == REFUSED || way == FAILED || way == ABSENT;
}

static void judge_status(struct client *c, const struct task *task, struct answer answer,
                         pmix_status_t status)
{
    const uint32_t traits = requests[task->order.request].traits;

    if (!is_denial(answer.way)) {
        if (answer.is_rich || !(traits & NEEDS_DATA))
            expect_status(c, HERE, task->label, status, PMIX_SUCCESS);
    } else if (traits & ANY_STATUS) {
        return;
    } else if (traits & OWN_STATUS) {
        expect_error(c, HERE, task->label, status);
    } else {
        expect_status(c, HERE, task->label, status,
                      answer.way == ABSENT ? PMIX_ERR_NOT_SUPPORTED : DENIAL);
    }
}

static void judge_upcall(const struct scene *scene, const struct task *task,
                         const struct account *account)
{
    struct client *c = scene->c;
    struct text parts = {0};

    EXPECT_NUMBER(c, client_text(c, "%s: upcalls", task->label), account->upcalls, 1);
    text_add_expected_arguments(&parts, &task->order, name_of_caller(scene));
    expect_parts(c, task->label, "the upcall's arguments", account->arguments, &parts);
    EXPECT_STRING(c, client_text(c, "%s: what changed before the reply", task->label),
                  account->spoiled ? account->spoiled : "nothing", "nothing");
    expect_released(c, task->label, account);
}

/* The Standard does not say which of a host's own calls its library serves, or how. One that does
 * not reach a slot has only to complete. */
void exchange(struct scene *scene, struct order order, struct answer answer)
{
    struct client *c = scene->c;
    const uint32_t traits = requests[order.request].traits;
    const bool are_results_known =
        is_denial(answer.way) ? order.expects_reason
                              : answer.is_rich || (traits & RESULTS && !(traits & NEEDS_DATA));
    const struct task task = prepare(scene, order, answer);
    pmix_status_t statuses[LOCAL_RANKS] = {0};

    run(scene, &task, statuses);
    host_settle();
    if (scene->role == AS_HOST)
        judge_callbacks(c, &task);
    for (uint32_t i = 0; scene->role != AS_HOST && !order.blocks && i < order.callers; i++)
        guest_run(scene->guests[i], judge_callbacks_as_guest, &task, sizeof(task));

    const struct account *account = host_settle();

    check_count_assertion(c);
    if (account->upcalls || (scene->role != AS_HOST && !(traits & MAY_STAY_LOCAL))) {
        for (uint32_t i = 0; i < order.callers; i++)
            judge_status(c, &task, answer, statuses[i]);
        if (answer.way != ABSENT)
            judge_upcall(scene, &task, account);
        for (uint32_t i = 0; are_results_known && i < order.callers; i++) {
            if (scene->role == AS_HOST)
                judge_results(c, &task);
            else
                guest_run(scene->guests[i], judge_results_as_guest, &task, sizeof(task));
        }
    }
    conclude(scene, &task, statuses[0]);
}

void exchange_unjudged(struct scene *scene, struct order order, struct answer answer)
{
    const struct task task = prepare(scene, order, answer);
    pmix_status_t statuses[LOCAL_RANKS] = {0};

    run(scene, &task, statuses);
    host_settle();
    conclude(scene, &task, statuses[0]);
}

void exchange_begin(struct scene *scene, struct order order)
{
    struct task task = prepare(scene, order, (struct answer){HELD, true});
    struct guest *last = scene->guests[order.callers - 1];

    for (pmix_rank_t rank = 0; rank < order.callers; rank++) {
        task.order.leaves_pending = rank == order.callers - 1;
        begin(scene, &task, rank);
    }
    scene->serial++;
    if (!order.blocks)
        expect_status(scene->c, HERE, task.label, guest_result(last), PMIX_SUCCESS);
    if (!host_awaits_upcall(last))
        check_stop(scene->c, OUTCOME_FAIL, HERE, task.label, "an upcall", "a result without one");
}

static pmix_status_t enter_as_guest(struct client *c, const void *task)
{
    const pmix_status_t status = perform_as_guest(c, task);

    flush_server();
    return status;
}

void exchange_enter(struct scene *scene, struct order order, struct answer answer)
{
    struct task task = prepare(scene, order, answer);

    task.order.leaves_pending = true;
    expect_status(scene->c, HERE, task.label,
                  guest_run(scene->guests[0], enter_as_guest, &task, sizeof(task)), PMIX_SUCCESS);
}

static pmix_status_t finish_as_guest(struct client *c, const void *unused)
{
    (void)c, (void)unused;
    return outcome_await();
}

void exchange_await(struct scene *scene)
{
    guest_begin_part(scene->guests[0], finish_as_guest, NULL, 0);
}
