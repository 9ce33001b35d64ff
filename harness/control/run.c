#include "control/run.h"

#include "control/environment.h"
#include "control/hang.h"
#include "control/library_choice.h"
#include "control/library_errors.h"
#include "control/session.h"
#include "control/upcall_log.h"
#include "measure/hang_stacks.h"
#include "measure/measure.h"
#include "report/live.h"
#include "rule/layout.h"
#include "util/clock.h"
#include "util/files.h"
#include "util/number.h"
#include "util/process.h"

#include <event2/event.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    /* For servers to start or finalize, however short --timeout is. */
    LEAST_SERVER_TIME = 60 * MICROS_PER_SECOND,
    /* After the grace period, for nodes to report the ranks that they killed. */
    REAPING_TIME = 2 * MICROS_PER_SECOND,
};

enum phase { STARTING, RUNNING, STOPPING, RETIRING, PAUSING, CLOSING, OVER };

struct run {
    const struct plan *plan;
    const struct workspace *workspace;
    struct results *results;
    struct event_base *loop;
    struct cluster *cluster;
    struct upcall_log *upcalls;
    struct timeline *timeline;
    struct words rank_env;
    int signals;

    enum phase phase;
    bool answered[MAX_NODES]; /* in this phase */
    uint32_t unanswered;
    struct watch *timer;      /* the phase's deadline, or the end of a pause */
    struct watch *hang_timer; /* --after-hang */
    struct session *session;  /* during a cycle */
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

static void end_session(struct run *run)
{
    timer_stop(run->hang_timer);
    session_conclude(run->session);
    session_destroy(run->session);
    run->session = NULL;
}

static void end_cycle(struct run *run)
{
    if (run->session)
        end_session(run);
    run->is_in_cycle = false;
    timeline_end(run->timeline, (struct span){.track = TRACK_CYCLES}, clock_micros(), NULL);
    run->results->cycles_passed += !run->results->has_failed && !run->results->signal;
    live_cycle(run->results, to_seconds(clock_micros() - run->cycle_start));
}

static void finish(struct run *run)
{
    if (run->session)
        session_stop(run->session);
    if (run->is_in_cycle)
        end_cycle(run);
    run->phase = OVER;
    event_base_loopbreak(run->loop);
}

/* Once a stopped session's ranks are gone, or have had their time. */
static void after_stop(struct run *run)
{
    const bool has_work_left =
        !run->session->is_in_last_check || run->results->cycles_run < run->plan->cycles;

    if (!run->session->is_spoiled || !has_work_left || run->results->has_failed ||
        run->results->signal) {
        finish(run);
        return;
    }
    end_session(run);
    cluster_destroy(run->cluster);
    upcall_log_forget_nodes(run->upcalls);
    run->results->usage.restarts++;
    start_servers(run);
}

/* Ends the run early, but lets running ranks go in good order first. */
static void wind_down(struct run *run)
{
    if (run->phase == RUNNING || run->phase == STOPPING)
        session_stop(run->session);
    else
        finish(run);
}

/* `node` may be NOBODY. */
static void fail_run(struct run *run, enum outcome outcome, uint32_t node, const char *message)
{
    const struct failure failure = {
        .outcome = outcome, .rank = NOBODY, .node = node, .message = message};

    if (run->session)
        session_record(run->session, NULL, failure);
    else
        results_add_failure(run->results, NULL, &failure);
    wind_down(run);
}

static void give_up(struct run *run, enum exit_code code, uint32_t node, const char *message)
{
    results_cannot_judge(run->results, code);
    fail_run(run, OUTCOME_ERROR, node, message);
}

/* Starts the next cycle, or goes on with one whose job was used up or spoiled. */
static void start_session(struct run *run)
{
    if (!run->is_in_cycle) {
        run->is_in_cycle = true;
        run->cycle_start = clock_micros();
        run->results->cycles_run++;
        timeline_begin(run->timeline, (struct span){.track = TRACK_CYCLES}, run->cycle_start,
                       "cycle", json_pack("{sI}", "number", (json_int_t)run->results->cycles_run));
    }
    enter_phase(run, RUNNING, 0);
    timer_start(run->timer, run->plan->timeout);
    run->session = session_create(
        (struct session_context){run->plan, run->workspace, &run->rank_env, run->loop, run->cluster,
                                 run->results, run->upcalls, run->timeline});
}

static void after_retirement(struct run *run)
{
    const bool cycle_goes_on = run->session->wants_successor;

    end_session(run);
    if (cycle_goes_on && !run->results->has_failed) {
        start_session(run);
        return;
    }

    char *logs = workspace_job_logs(run->workspace, run->results->cycles_run, 0);

    measure_servers(run->results, run->cluster, run->workspace,
                    to_seconds(clock_micros() - run->cycle_start));
    end_cycle(run);
    if (!run->plan->out && !run->results->has_failed) {
        library_errors_collect(logs, &run->results->library_errors);
        remove_tree(logs);
    }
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

/* Moves on from whatever the session's last event brought about. */
static void follow_session(struct run *run)
{
    if (run->phase == RUNNING && run->session->is_stopping) {
        run->phase = STOPPING;
        timer_start(run->timer, run->plan->grace + REAPING_TIME);
    }
    if ((run->phase != RUNNING && run->phase != STOPPING) || run->session->unsettled)
        return;
    if (run->phase == STOPPING || run->results->has_failed)
        after_stop(run);
    else
        ask_all_nodes(run, RETIRING, &(struct message){.type = MSG_RETIRE_JOBS});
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
    else if (!layout_is_known(scan_version(version, NULL)))
        results_warn(run->results,
                     "the module layout of PMIx %s is unknown, so the slots that "
                     "came after 4.2 are left empty",
                     version);
}

static void on_trouble(struct run *run, uint32_t node, const struct message *message)
{
    if (run->session)
        session_give_up_on_node(run->session, node, false);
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
            start_session(run);
        break;
    case MSG_WARNING:
        results_warn(run->results, "%s", message->trouble.text);
        break;
    case MSG_JOBS_RETIRED:
        if (take_answer(run, RETIRING, node))
            after_retirement(run);
        break;
    default:
        if (message->type == MSG_UPCALL)
            upcall_log_begin(run->upcalls, node, message);
        if (message->type == MSG_UPCALL && run->plan->after_hang &&
            upcall_log_has_hung(run->upcalls))
            timer_start(run->hang_timer, run->plan->after_hang);
        if (message->type == MSG_UPCALL_ENDED)
            upcall_log_end(run->upcalls, node, message);
        if (run->session)
            session_handle(run->session, node, message);
        else if (message->type == MSG_REQUEST) /* a tool's, between cycles */
            cluster_send(run->cluster, node,
                         &(struct message){.type = MSG_ANSWER,
                                           .id = message->id,
                                           .answer = {.status = PMIX_ERR_UNREACH}});
    }
}

/* What the run waits for on that node, or NULL. */
static const char *node_task(const struct run *run, uint32_t node)
{
    static const char *const tasks[OVER + 1] = {
        [STARTING] = "starting its server",
        [RETIRING] = "closing its clients' connections and deregistering the job",
        [CLOSING] = "in PMIx_server_finalize",
    };
    const char *task = run->answered[node] ? NULL : tasks[run->phase];

    for (uint32_t i = 0; !task && run->session && i < run->session->job_count; i++)
        task = job_node_task(run->session->jobs[i], node);
    return task;
}

static void report_dead_node(struct run *run, uint32_t node, int wait_status)
{
    struct rank_set ranks = {0};
    struct text message = {0};

    text_add(&message, "crashed: it ");
    text_add_wait_status(&message, wait_status);
    if (node_task(run, node))
        text_printf(&message, " while %s", node_task(run, node));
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
    if (run->session)
        session_give_up_on_node(run->session, node, true);
    report_dead_node(run, node, wait_status);
}

static void report_silent_node(struct run *run)
{
    uint32_t node = 0;

    while (run->answered[node])
        node++;

    char *message = xasprintf("hang: timed out after %gs while %s",
                              to_seconds(run->session ? run->plan->timeout : server_time(run)),
                              node_task(run, node));

    fail_run(run, OUTCOME_TIMEOUT, node, message);
    hang_stacks_of_node(run->results, run->workspace, run->cluster, node);
    free(message);
}

static bool start_nodes(struct run *run, struct error *error)
{
    const struct plan *plan = run->plan;
    struct words env = environment_for_servers(plan);
    struct text placement = {0};

    text_add_placement(&placement, &plan->placement);

    struct message configure = {.type = MSG_CONFIGURE,
                                .configure = {.session_id = (uint32_t)getpid(),
                                              .server_nspace = plan->server_nspace,
                                              .placement = text_string(&placement),
                                              .host_monitors = plan->host_monitors,
                                              .uses_syslog = plan->uses_syslog,
                                              .takes_shortcuts = plan->takes_shortcuts,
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
    text_free(&placement);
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
        start_session(run);
    } else if (run->phase == STOPPING) {
        after_stop(run);
    } else if (run->phase == RUNNING) {
        if (!run->session->is_stopping) {
            hang_report(run->session, run->plan->timeout);
            hang_stacks_of_session(run->session);
        }
        session_stop(run->session);
    } else {
        report_silent_node(run);
    }
}

/* The time runs from the latest upcall, so a job that is still busy is not cut short. */
static void on_hang_timer(void *context)
{
    const struct run *run = context;

    if (run->phase != RUNNING || run->session->is_stopping || !upcall_log_has_hung(run->upcalls))
        return;
    hang_report(run->session, run->plan->after_hang);
    session_stop(run->session);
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
    struct error error;

    if (plan->trace && plan->out &&
        !(run.timeline = timeline_create(workspace->logs, plan->placement.nodes, &error)))
        results_warn(results, "%s", error.text);
    run.loop = loop_create();
    run.upcalls = upcall_log_create(plan, results, run.timeline);
    run.rank_env = environment_for_ranks(plan);
    run.timer = watch_timer(run.loop, on_timer, &run);
    run.hang_timer = watch_timer(run.loop, on_hang_timer, &run);

    struct watch *interruption = watch_readable(run.loop, signals, on_signal, &run);

    start_servers(&run);
    /* Between turns, where no link or timer of the session is in use. */
    while (run.phase != OVER) {
        event_base_loop(run.loop, EVLOOP_ONCE);
        follow_session(&run);
    }
    cluster_destroy(run.cluster);
    watch_destroy(interruption);
    watch_destroy(run.timer);
    watch_destroy(run.hang_timer);
    words_free(&run.rank_env);
    upcall_log_destroy(run.upcalls);
    if (!timeline_destroy(run.timeline, &error))
        results_warn(results, "%s", error.text);
    event_base_free(run.loop);
}
