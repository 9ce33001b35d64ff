/* Every call of call_table.h, in every state of a process. A check is named STATE.CALL. */
#include "call_table.h"

#include "lasting_stand_in.h"
#include "lib/check_table.h"
#include "lib/inbox.h"
#include "lib/latency.h"
#include "lib/private_server.h"
#include "lib/tool_role.h"

#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

enum { THREADS = 4 };

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order is that of a row */
struct state {
    const char *name;
    const char *req;
    void (*try)(struct client *c, struct call_form form);
    uint32_t excluded; /* traits of the calls that are left out */
    uint32_t forms;
    void (*enter)(struct client *c);
    bool is_stand_in;             /* otherwise the rank itself enters the state */
    pmix_status_t (*leave)(void); /* the state's last check, `finalize` */
    uint32_t required;            /* traits that a call must have */
};

struct trial {
    const struct state *state;
    struct call_form form;
};

/* Entering a state */

static void stay_uninitialized(struct client *c)
{
    (void)c;
}

static pmix_status_t finalize_rank(void)
{
    return client_finalize(client_current());
}

static void finalize_client(struct client *c)
{
    SETUP(c, finalize_rank());
}

static pmix_status_t finalize(void)
{
    return PMIx_Finalize(NULL, 0);
}

static void initialize_again(struct client *c)
{
    SETUP(c, finalize());
    SETUP(c, PMIx_Init(NULL, NULL, 0));
    latency_send_at_once();
}

static void finalize_server(struct client *c)
{
    private_server_start(c);
    SETUP(c, PMIx_server_finalize());
}

/* With no slots, so that the library falls back on its own services. */
static void become_host(struct client *c)
{
    private_server_start(c);
    c->self = proc_of(PRIVATE_SERVER_NSPACE, 0);
}

static void stop_server_thread(struct client *c)
{
    void (*const stop)(const pmix_info_t *, size_t) =
        NEWER(c, PMIx_Progress_thread_stop, void, const pmix_info_t *, size_t);

    private_server_start(c);
    stop(NULL, 0);
}

static void become_singleton(struct client *c)
{
    PMIx_Init(&c->self, NULL, 0);
    if (!PMIx_Initialized())
        check_skip(c, "the library does not run without a server");
}

static void become_lone_tool(struct client *c)
{
    SETUP(c, PMIx_tool_init(&c->self, flag(c, PMIX_TOOL_DO_NOT_CONNECT)->items, 1));
}

static void become_connected_tool(struct client *c)
{
    become_tool(c, c->node);
}

/* Writes the environment of its one client, and waits to be killed. */
static _Noreturn void serve_until_killed(struct client *c, FILE *output)
{
    char **env = NULL;

    prctl(PR_SET_PDEATHSIG, SIGKILL);
    private_server_start(c);
    private_register_job(c, c->self.nspace, 1, 0);
    SETUP(c, PMIx_server_setup_fork(&c->self, &env));
    for (; *env; env++)
        fprintf(output, "%s\n", *env);
    fclose(output);
    await_death();
}

static pid_t server;

static void connect_to_mortal(struct client *c)
{
    char line[PATH_MAX];
    int ends[2];

    c->self = proc_of("orphan", 0);
    SETUP(c, pipe(ends) == 0 ? PMIX_SUCCESS : PMIX_ERR_OUT_OF_RESOURCE);

    server = fork();
    SETUP(c, server >= 0 ? PMIX_SUCCESS : PMIX_ERR_OUT_OF_RESOURCE);
    if (server == 0)
        serve_until_killed(c, must_have(fdopen(ends[1], "w")));
    close(ends[1]);

    FILE *input = must_have(fdopen(ends[0], "r"));

    while (fgets(line, sizeof(line), input))
        putenv((char *)client_text(c, "%.*s", (int)strcspn(line, "\n"), line));
    fclose(input);
    /* Otherwise the library waits a second for more losses before it reports this one. */
    setenv("PMIX_MCA_pmix_event_caching_window", "0", 1);
    SETUP(c, PMIx_Init(&c->self, NULL, 0));
}

static void kill_server(void)
{
    kill(server, SIGKILL);
    waitpid(server, NULL, 0);
}

static void lose_server(struct client *c)
{
    connect_to_mortal(c);

    struct inbox *losses = listen_for(c, PMIX_ERR_LOST_CONNECTION, NULL);

    kill_server();
    inbox_take(losses, NULL);
}

/* Making a call in it */

/* Takes the library's lock and a turn on its thread. So what a call has left undone goes wrong
 * here, and not in the next check. */
static void take_turn(void)
{
    put(PMIX_INTERNAL, "turn", BOOL_VALUE(true));
}

static pmix_status_t status_of(struct arguments *a)
{
    arguments_start(a);

    const pmix_status_t status = arguments_wait(a);

    take_turn();

    return status;
}

static void is_refused(struct client *c, struct call_form form)
{
    struct arguments *a = arguments_create(c, form, 0);
    const pmix_status_t status = status_of(a);

    if (form.blocks && form.api->traits & HAS_NO_STATUS)
        expect_any_status(a, status);
    else
        expect_refusal(a, status);
}

static void needs_no_server(struct client *c, struct call_form form)
{
    struct arguments *a = arguments_create(c, form, 0);

    if (form.api->traits & ASKS_HOST) {
        expect_refusal(a, status_of(a));
        return;
    }
    if (form.api->traits & PREPARES_ALONE)
        arguments_prepare(a);
    expect_any_status(a, status_of(a));
}

/* The server is stopped, so it dies with the request unanswered. */
static void outlives_server(struct client *c, struct call_form form)
{
    struct arguments *a = arguments_create(c, form, 0);

    lasting_stand_in_retire();
    kill(server, SIGSTOP);
    waitpid(server, NULL, WUNTRACED);
    arguments_start(a);
    take_turn();
    kill_server();

    const pmix_status_t status = arguments_wait(a);

    take_turn();
    if (form.api->traits & ASKS_HOST)
        expect_refusal(a, status);
    else
        expect_any_status(a, status);
}

static struct arguments *prepared(struct client *c, struct call_form form, uint32_t instance)
{
    struct arguments *a = arguments_create(c, form, instance);

    expect_setup(c, HERE, "preparing for the call", arguments_prepare(a));
    return a;
}

static void works(struct client *c, struct call_form form)
{
    struct arguments *a = prepared(c, form, 0);

    expect_effect(a, status_of(a));
}

/* The Standard does not say which of a client's calls a tool or a host can make. */
static void returns(struct client *c, struct call_form form)
{
    struct arguments *a = arguments_create(c, form, 0);

    arguments_prepare(a);
    expect_any_status(a, status_of(a));
}

static void returns_unprepared(struct client *c, struct call_form form)
{
    struct arguments *a = arguments_create(c, form, 0);

    arguments_start(a);
    expect_any_status(a, arguments_wait(a));
}

/* A call that the library's own thread is to make. */
static struct {
    struct arguments *arguments;
    struct call *started;
} nested;

static void start_nested(pmix_status_t status, void *unused)
{
    (void)status, (void)unused;
    arguments_start(nested.arguments);
    call_on_status(PMIX_SUCCESS, nested.started);
}

static void on_event(size_t handler, pmix_status_t code, const pmix_proc_t *source,
                     pmix_info_t info[], size_t count, pmix_info_t results[], size_t result_count,
                     pmix_event_notification_cbfunc_fn_t done, void *context)
{
    (void)handler, (void)source, (void)info, (void)count, (void)results, (void)result_count;
    start_nested(code, NULL);
    done(PMIX_EVENT_ACTION_COMPLETE, NULL, 0, NULL, NULL, context);
}

/* A blocking call cannot work there, but it can say so. */
static void nest(struct client *c, struct call_form form,
                 pmix_status_t (*trigger)(struct client *c))
{
    nested.arguments = prepared(c, form, 0);
    nested.started = call_create(c);
    SETUP(c, call_wait(call_started(nested.started, trigger(c))));
    if (form.blocks)
        expect_any_status(nested.arguments, arguments_wait(nested.arguments));
    else
        expect_effect(nested.arguments, arguments_wait(nested.arguments));
}

static void ignore_status(pmix_status_t status, void *unused)
{
    (void)status, (void)unused;
}

static pmix_status_t raise_event(struct client *c)
{
    pmix_status_t code = event_code_of(c->check->name);
    const pmix_status_t id = PMIx_Register_event_handler(&code, 1, NULL, 0, on_event, NULL, NULL);

    return id < 0 ? id
                  : settled(PMIx_Notify_event(code, &c->self, PMIX_RANGE_PROC_LOCAL, NULL, 0,
                                              ignore_status, NULL));
}

static void works_in_handler(struct client *c, struct call_form form)
{
    nest(c, form, raise_event);
}

static pmix_status_t await_reply(struct client *c)
{
    return PMIx_Publish_nb(flag(c, check_key(c, c->nspace))->items, 1, start_nested, NULL);
}

static void works_in_callback(struct client *c, struct call_form form)
{
    nest(c, form, await_reply);
}

/* Deregistering no resources calls back on the thread that makes the upcalls. */
static pmix_status_t visit_server_thread(struct client *c)
{
    (void)c;
    return PMIx_server_deregister_resources(NULL, 0, start_nested, NULL);
}

static void works_in_upcall(struct client *c, struct call_form form)
{
    nest(c, form, visit_server_thread);
}

static pthread_barrier_t starting_line;

static void *call_from_thread(void *arguments)
{
    pthread_barrier_wait(&starting_line);
    arguments_start(arguments);
    arguments_wait(arguments);
    return NULL;
}

static void works_in_threads(struct client *c, struct call_form form)
{
    struct arguments *each[THREADS];
    pthread_t threads[THREADS];

    for (uint32_t i = 0; i < THREADS; i++)
        each[i] = prepared(c, form, i);
    pthread_barrier_init(&starting_line, NULL, THREADS);
    for (uint32_t i = 0; i < THREADS; i++) {
        if (pthread_create(&threads[i], NULL, call_from_thread, each[i]) != 0)
            abort();
    }
    for (uint32_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    pthread_barrier_destroy(&starting_line);
    for (uint32_t i = 0; i < THREADS; i++)
        expect_effect(each[i], arguments_wait(each[i]));
}

enum {
    NOT_CLIENTS = BY_TOOL | BY_SERVER,
    NOT_SERVED = NOT_CLIENTS | UNSERVED_ONLY,
};

/* `finalized` must stay last, since the rank does not come back from it. */
static const struct state states[] = {
    {"uninitialized", "STATE-01", is_refused, 0, BOTH_FORMS, stay_uninitialized,
     .is_stand_in = true},
    {"finalized-server", "STATE-01", is_refused, 0, BOTH_FORMS, finalize_server, true,
     .required = BY_SERVER},
    {"stopped", "STATE-01", returns_unprepared, 0, BOTH_FORMS, stop_server_thread, true,
     .required = BY_SERVER},
    {"upcall", "STATE-04", works_in_upcall, 0, CALLS_BACK, private_server_start, true,
     .required = BY_SERVER},
    {"blocked-upcall", "STATE-07", works_in_upcall, 0, BLOCKS, private_server_start, true,
     .required = BY_SERVER},
    {"blocked-callback", "STATE-07", works_in_callback, NOT_SERVED, .forms = BLOCKS},
    {"singleton", "STATE-02", needs_no_server, NOT_CLIENTS | CHANGES_ROLE, BOTH_FORMS,
     become_singleton, true, .leave = finalize},
    {"orphan", "STATE-02", needs_no_server, NOT_CLIENTS | CHANGES_ROLE, BOTH_FORMS, lose_server,
     true, .leave = finalize},
    {"pending", "STATE-02", outlives_server, NOT_SERVED | PREPARES_ALONE, CALLS_BACK,
     connect_to_mortal, .is_stand_in = true},
    {"lone-tool", "STATE-02", needs_no_server, BY_SERVER | CHANGES_ROLE, BOTH_FORMS,
     become_lone_tool, true, .leave = PMIx_tool_finalize},
    {"tool", "STATE-03", returns, BY_SERVER | UNSERVED_ONLY | BY_ALL_RANKS, BOTH_FORMS,
     become_connected_tool, true, .leave = PMIx_tool_finalize},
    {"host", "ANS-08", returns, NOT_SERVED | BY_ALL_RANKS, BOTH_FORMS, become_host, true,
     .leave = PMIx_server_finalize},
    {"handler", "STATE-04", works_in_handler, NOT_SERVED, .forms = CALLS_BACK},
    {"callback", "STATE-04", works_in_callback, NOT_SERVED, .forms = CALLS_BACK},
    {"threads", "STATE-05", works_in_threads, NOT_SERVED | ONE_AT_A_TIME, .forms = BOTH_FORMS},
    {"again", "STATE-06", works, NOT_SERVED, BOTH_FORMS, initialize_again, .leave = finalize_rank},
    {"finalized", "STATE-01", is_refused, NOT_CLIENTS, BOTH_FORMS, .enter = finalize_client},
};

static void try_call(struct client *c)
{
    const struct trial *trial = c->check->data;

    if (trial->form.api) {
        trial->state->try(c, trial->form);
    } else {
        lasting_stand_in_retire();
        expect_status(c, HERE, "finalizing", trial->state->leave(), PMIX_SUCCESS);
    }
}

static void stand_in(struct client *c)
{
    const struct trial *trial = c->check->data;

    lasting_stand_in_serve(c, trial->state->enter, try_call);
}

static void run(struct client *c)
{
    static const struct state *entered;
    const struct state *state = ((const struct trial *)c->check->data)->state;

    if (c->size > 1)
        check_skip(c, "needs a job of one rank");
    if (state->is_stand_in) {
        lasting_stand_in_run(c, state->name);
        return;
    }
    if (state->enter && entered != state)
        state->enter(c);
    entered = state;
    try_call(c);
}

int main(int argc, char **argv)
{
    for (const struct state *state = states; state < states + COUNT_OF(states); state++) {
        struct client_check check = {.req = state->req,
                                     .run = run,
                                     .needs = NEEDS_OUR_HOST,
                                     .stand_in = state->is_stand_in ? stand_in : NULL};
        struct trial trial = {.state = state};

        while (call_form_next(&trial.form)) {
            const uint32_t traits = trial.form.api->traits;

            if (!(traits & (state->excluded | STARTS_LIBRARY | SERVED_ONLY)) &&
                (traits & state->required) == state->required &&
                state->forms & (trial.form.blocks ? BLOCKS : CALLS_BACK))
                add_named_check(check, &trial, sizeof(trial), "%s.%s%s", state->name,
                                trial.form.api->name, call_form_suffix(trial.form));
        }
        check.uses_up_job = !state->is_stand_in;
        if (state->leave)
            add_named_check(check, &trial, sizeof(trial), "%s.finalize", state->name);
    }
    return run_added_checks(argc, argv, "states");
}
