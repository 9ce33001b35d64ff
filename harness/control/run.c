#include "control/run.h"

#include "control/checks.h"
#include "control/environment.h"
#include "control/hang.h"
#include "control/job.h"
#include "control/library_choice.h"
#include "control/upcall_log.h"
#include "report/live.h"
#include "util/clock.h"
#include "util/files.h"
#include "util/number.h"
#include "util/process.h"
#include "wire/record.h"

#include <event2/event.h>
#include <pmix_common.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    /* For servers to start or finalize, however short --timeout is. */
    LEAST_SERVER_TIME = 60 * MICROS_PER_SECOND,
    /* After the grace period, for nodes to report the ranks that they killed. */
    REAPING_TIME = 2 * MICROS_PER_SECOND,
};

enum phase {
    STARTING,
    PREPARING,
    REGISTERING,
    RUNNING,
    STOPPING,
    RETIRING,
    PAUSING,
    CLOSING,
    OVER
};

struct run {
    const struct plan *plan;
    const struct workspace *workspace;
    struct results *results;
    struct event_base *loop;
    struct cluster *cluster;
    struct upcall_log *upcalls;
    struct words rank_env;
    int signals;

    enum phase phase;
    bool answered[MAX_NODES]; /* in this phase */
    uint32_t unanswered;
    struct watch *timer; /* the phase's deadline, or the end of a pause */
    struct job *job;     /* during a cycle */
    uint32_t last_job_id;
    bool is_in_cycle;
    int64_t cycle_start;
};

static void start_servers(struct run *run);

static void enter_phase(struct run *run, enum phase phase, uint32_t nodes_to_answer)
{
    run->phase = phase;
    run->unanswered = nodes_to_answer;
    for (uint32_t node = 0; node < run->plan->placement.nodes; node++)
        run->answered[node] = node >= nodes_to_answer;
}

/* Returns whether this was the last answer that `phase` waited for. */
static bool take_answer(struct run *run, enum phase phase, uint32_t node)
{
    if (run->phase != phase || run->answered[node])
        return false;
    run->answered[node] = true;
    return --run->unanswered == 0;
}

static void ask_all_nodes(struct run *run, enum phase phase, const struct message *request)
{
    enter_phase(run, phase, run->plan->placement.nodes);
    cluster_broadcast(run->cluster, request);
}

static int64_t server_time(const struct run *run)
{
    return run->plan->timeout > LEAST_SERVER_TIME ? run->plan->timeout : LEAST_SERVER_TIME;
}

static void end_job(struct run *run)
{
    job_conclude(run->job);
    job_destroy(run->job);
    run->job = NULL;
}

static void end_cycle(struct run *run)
{
    if (run->job)
        end_job(run);
    run->is_in_cycle = false;
    run->results->cycles_passed += !run->results->has_failed && !run->results->signal;
    live_cycle(run->results, to_seconds(clock_micros() - run->cycle_start));
}

static void finish(struct run *run)
{
    if (run->job)
        job_stop(run->job);
    if (run->is_in_cycle)
        end_cycle(run);
    run->phase = OVER;
    event_base_loopbreak(run->loop);
}

/* Once a stopped job's ranks are gone, or have had their time. */
static void after_stop(struct run *run)
{
    if (!run->job->is_spoiled || run->results->has_failed || run->results->signal) {
        finish(run);
        return;
    }
    end_job(run);
    cluster_destroy(run->cluster);
    upcall_log_forget_nodes(run->upcalls);
    start_servers(run);
}

/* Ends the run early, but lets running ranks go in good order first. */
static void wind_down(struct run *run)
{
    if (run->phase == RUNNING || run->phase == STOPPING)
        job_stop(run->job);
    else
        finish(run);
}

/* `node` may be NOBODY. */
static void fail_run(struct run *run, enum outcome outcome, uint32_t node, const char *message)
{
    const struct failure failure = {
        .outcome = outcome, .rank = NOBODY, .node = node, .message = message};

    if (run->job)
        job_record(run->job, failure);
    else
        results_add_failure(run->results, NULL, &failure);
    wind_down(run);
}

static void give_up(struct run *run, enum exit_code code, uint32_t node, const char *message)
{
    /* Trouble that follows from a real failure does not hide it. */
    if (!run->results->has_failed)
        run->results->cannot_judge = code;
    fail_run(run, OUTCOME_ERROR, node, message);
}

/* PREPARE_JOB and REGISTER_JOB. */
static void describe_job(struct run *run, enum message_type type, struct bytes setup)
{
    const struct plan *plan = run->plan;
    struct text placement = {0};

    text_add_placement(&placement, &plan->placement);

    const struct message message = {.type = type,
                                    .job = run->job->id,
                                    .description = {.nspace = run->job->nspace,
                                                    .placement = text_string(&placement),
                                                    .path = plan->program,
                                                    .argv = plan->argv,
                                                    .arrays = plan->arrays,
                                                    .net_test = plan->net_test,
                                                    .model = plan->model,
                                                    .setup = setup}};

    if (type == MSG_PREPARE_JOB) {
        enter_phase(run, PREPARING, 1);
        cluster_send(run->cluster, 0, &message);
    } else {
        ask_all_nodes(run, REGISTERING, &message);
    }
    text_free(&placement);
}

/* Starts the next cycle's job, or the one that takes over from a spoiled job. */
static void start_job(struct run *run)
{
    const struct job_context context = {run->plan, run->loop, run->cluster, run->results,
                                        run->upcalls};

    if (!run->is_in_cycle) {
        run->is_in_cycle = true;
        run->cycle_start = clock_micros();
        run->results->cycles_run++;
    }
    run->job = job_create(context, ++run->last_job_id);
    timer_start(run->timer, run->plan->timeout);
    describe_job(run, MSG_PREPARE_JOB, (struct bytes){0});
}

/* Only once every node knows the job, so that no request for it can come too early. */
static void launch(struct run *run)
{
    char *logs = workspace_cycle_logs(run->workspace, run->job->cycle);
    char *omitted = checks_to_omit(run->results);
    struct error error;

    env_set(&run->rank_env, ENV_OMIT, omitted);
    free(omitted);
    if (make_folders(logs, &error))
        ask_all_nodes(run, RUNNING,
                      &(struct message){.type = MSG_LAUNCH_JOB,
                                        .job = run->job->id,
                                        .launch = {run->rank_env, logs}});
    else
        give_up(run, EXIT_HARNESS, NOBODY, error.text);
    free(logs);
}

static void after_retirement(struct run *run)
{
    char *logs = workspace_cycle_logs(run->workspace, run->job->cycle);

    end_cycle(run);
    if (!run->plan->out && !run->results->has_failed)
        remove_tree(logs);
    free(logs);
    if (live_reader_is_gone())
        run->results->signal = SIGPIPE;
    if (run->results->has_failed || run->results->signal) {
        finish(run);
    } else if (run->results->cycles_run == run->plan->cycles) {
        timer_start(run->timer, server_time(run));
        ask_all_nodes(run, CLOSING, &(struct message){.type = MSG_SHUT_DOWN});
    } else {
        enter_phase(run, PAUSING, 0);
        timer_start(run->timer, run->plan->pause);
    }
}

/* Moves on from whatever the job's last event brought about. */
static void follow_job(struct run *run)
{
    if (run->phase == RUNNING && run->job->is_stopping) {
        run->phase = STOPPING;
        timer_start(run->timer, run->plan->grace + REAPING_TIME);
    }
    if ((run->phase != RUNNING && run->phase != STOPPING) || run->job->unsettled)
        return;
    if (run->phase == STOPPING || run->results->has_failed)
        after_stop(run);
    else
        ask_all_nodes(run, RETIRING,
                      &(struct message){.type = MSG_RETIRE_JOB, .job = run->job->id});
}

static void on_loaded(struct run *run, uint32_t node, const struct message *message)
{
    const char *version = message->loaded.version;
    const char *path = message->loaded.path;
    struct error error;

    if (!run->results->server.path)
        run->results->server = (struct library){xstrdup(version), xstrdup(path)};
    if (!library_choice_is_met(&run->plan->server_library, version, path, &error))
        give_up(run, EXIT_USAGE, node, error.text);
}

static void on_trouble(struct run *run, uint32_t node, const struct message *message)
{
    if (run->job)
        job_give_up_on_node(run->job, node, false);
    if (message->trouble.blame == BLAME_LIBRARY)
        fail_run(run, OUTCOME_FAIL, node, message->trouble.text);
    else
        give_up(run, message->trouble.blame == BLAME_USER ? EXIT_USAGE : EXIT_HARNESS, node,
                message->trouble.text);
}

static void on_message(void *context, uint32_t node, const struct message *message)
{
    struct run *run = context;

    if (run->phase == OVER)
        return;
    switch (message->type) {
    case MSG_LOADED:
        on_loaded(run, node, message);
        break;
    case MSG_TROUBLE:
        on_trouble(run, node, message);
        break;
    case MSG_SERVING:
        if (take_answer(run, STARTING, node))
            start_job(run);
        break;
    case MSG_JOB_PREPARED:
        run->results->has_fabric_component = message->answer.status == PMIX_SUCCESS;
        if (take_answer(run, PREPARING, node))
            describe_job(run, MSG_REGISTER_JOB, message->answer.data);
        break;
    case MSG_JOB_REGISTERED:
        if (take_answer(run, REGISTERING, node))
            launch(run);
        break;
    case MSG_JOB_RETIRED:
        if (take_answer(run, RETIRING, node))
            after_retirement(run);
        break;
    default:
        if (message->type == MSG_UPCALL)
            upcall_log_begin(run->upcalls, node, message);
        if (message->type == MSG_UPCALL_ENDED)
            upcall_log_end(run->upcalls, node, message);
        if (run->job)
            job_handle(run->job, node, message);
    }
}

/* What a node is asked to do in each phase that waits for its answer. */
static const char *node_task(enum phase phase)
{
    static const char *const tasks[OVER + 1] = {
        [STARTING] = "starting its server",
        [PREPARING] = "in PMIx_server_setup_application",
        [REGISTERING] = "registering the job",
        [RETIRING] = "closing its clients' connections and deregistering the job",
        [CLOSING] = "in PMIx_server_finalize",
    };

    return tasks[phase];
}

static void report_dead_node(struct run *run, uint32_t node, int wait_status)
{
    struct rank_set ranks = {0};
    struct text message = {0};

    text_add(&message, "crashed: it ");
    text_add_wait_status(&message, wait_status);
    if (node_task(run->phase) && !run->answered[node])
        text_printf(&message, " while %s", node_task(run->phase));
    if (run->phase == RUNNING || run->phase == STOPPING) {
        rank_set_add_range(&ranks, run->plan->placement.first[node],
                           placement_count(&run->plan->placement, node));
        text_add(&message, "; it was hosting ");
        text_add_named_set(&message, "rank", &ranks);
    }
    /* Without a word from any node, it was the node program that could not start. */
    if (!run->results->server.path)
        give_up(run, EXIT_HARNESS, node, text_string(&message));
    else
        fail_run(run, OUTCOME_CRASH, node, text_string(&message));
    text_free(&message);
    rank_set_free(&ranks);
}

static void on_node_ended(void *context, uint32_t node, int wait_status)
{
    struct run *run = context;

    if (run->phase == OVER)
        return;
    if (run->phase == CLOSING && wait_status == 0) {
        if (take_answer(run, CLOSING, node))
            finish(run);
        return;
    }
    if (run->job)
        job_give_up_on_node(run->job, node, true);
    report_dead_node(run, node, wait_status);
}

static void report_silent_node(struct run *run)
{
    uint32_t node = 0;

    while (run->answered[node])
        node++;

    char *message = xasprintf("hang: timed out after %gs while %s",
                              to_seconds(run->job ? run->plan->timeout : server_time(run)),
                              node_task(run->phase));

    fail_run(run, OUTCOME_TIMEOUT, node, message);
    free(message);
}

static bool start_nodes(struct run *run, struct error *error)
{
    const struct plan *plan = run->plan;
    struct words env = environment_for_node(&plan->server_library);
    char *nspace = xasprintf("harness.%d.servers", getpid());
    struct message configure = {.type = MSG_CONFIGURE,
                                .configure = {.session_id = (uint32_t)getpid(),
                                              .server_nspace = nspace,
                                              .scratch = run->workspace->scratch,
                                              .seed = plan->seed,
                                              .grace = plan->grace,
                                              .relay_output = plan->verbosity == VERBOSITY_OUTPUT,
                                              .local_fence_shortcut = plan->local_fence_shortcut}};
    bool started = true;

    for (uint32_t i = 0; i < plan->rules.count; i++)
        words_add(&configure.configure.rules, plan->rules.rules[i].text);
    for (uint32_t node = 0; started && node < plan->placement.nodes; node++) {
        char *log = workspace_node_log(run->workspace, node);

        started = cluster_start_node(run->cluster, node, plan->node_program, &env, log, error);
        configure.configure.node = node;
        cluster_send(run->cluster, node, &configure);
        free(log);
    }
    words_free(&configure.configure.rules);
    words_free(&env);
    free(nspace);
    return started;
}

static void start_servers(struct run *run)
{
    struct error error;

    run->cluster = cluster_create(run->loop, run->plan->placement.nodes,
                                  (struct cluster_listener){on_message, on_node_ended, run});
    enter_phase(run, STARTING, run->plan->placement.nodes);
    timer_start(run->timer, server_time(run));
    if (!start_nodes(run, &error))
        give_up(run, EXIT_HARNESS, NOBODY, error.text);
}

static void on_timer(void *context)
{
    struct run *run = context;

    if (run->phase == PAUSING) {
        start_job(run);
    } else if (run->phase == STOPPING) {
        after_stop(run);
    } else if (run->phase == RUNNING) {
        if (!run->job->is_stopping)
            hang_report(run->job, run->plan->timeout);
        job_stop(run->job);
    } else {
        report_silent_node(run);
    }
}

static void on_signal(void *context)
{
    struct run *run = context;
    const int number = signals_next(run->signals);

    if (!number)
        return;
    /* A second signal cuts the grace period short. */
    if (run->results->signal) {
        finish(run);
        return;
    }
    run->results->signal = number;
    wind_down(run);
}

void run_cycles(const struct plan *plan, const struct workspace *workspace, int signals,
                struct results *results)
{
    struct run run = {.plan = plan, .workspace = workspace, .results = results, .signals = signals};

    run.loop = loop_create();
    run.upcalls = upcall_log_create(plan, results);
    run.rank_env = environment_for_ranks(plan);
    run.timer = watch_timer(run.loop, on_timer, &run);

    struct watch *interruption = watch_readable(run.loop, signals, on_signal, &run);

    start_servers(&run);
    /* Between turns, where no link or timer of the job is in use. */
    while (run.phase != OVER) {
        event_base_loop(run.loop, EVLOOP_ONCE);
        follow_job(&run);
    }
    cluster_destroy(run.cluster);
    watch_destroy(interruption);
    watch_destroy(run.timer);
    words_free(&run.rank_env);
    upcall_log_destroy(run.upcalls);
    event_base_free(run.loop);
}
