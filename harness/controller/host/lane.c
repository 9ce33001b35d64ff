#include "host/lane.h"

#include "abi/layout.h"
#include "host/fault_watch.h"
#include "host/hang.h"
#include "host/hang_stacks.h"
#include "host/job_tree.h"
#include "host/library_errors.h"
#include "host/measure.h"
#include "host/node_failure.h"
#include "host/upcall_log.h"
#include "plan/environment.h"
#include "plan/library_choice.h"
#include "plan/memcheck.h"
#include "results/live.h"
#include "util/clock.h"
#include "util/files.h"
#include "util/number.h"
#include "util/process.h"
#include "wire/laws.h"
#include "wire/record.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    /* After the grace period, for nodes to report the ranks that they killed. */
    REAPING_TIME = 2 * MICROS_PER_SECOND,
};

enum phase { STARTING, RUNNING, STOPPING, RETIRING, PAUSING, CLOSING, OVER };

struct lane {
    const struct plan *plan;
    const struct workspace *workspace;
    uint32_t index;
    struct results *results;
    struct event_base *loop;
    struct cluster *cluster;
    struct upcall_log *upcalls;
    struct timeline *timeline;
    struct words rank_env;

    enum phase phase;
    bool answered[MAX_NODES]; /* in this phase */
    uint32_t unanswered;
    struct watch *timer;        /* the phase's deadline, or the end of a pause */
    struct job_tree *tree;      /* during a cycle */
    struct fault_watch *faults; /* of that */
    uint32_t cycle;             /* the latest that it began, or 0 */
    bool is_in_cycle;
    int64_t cycle_start;
    char *spent_logs; /* of a cycle that passed, until they are removed; or NULL */
};

static void start_servers(struct lane *lane);

static void enter_phase(struct lane *lane, enum phase phase, uint32_t nodes_to_answer)
{
    lane->phase = phase;
    lane->unanswered = nodes_to_answer;
    for (uint32_t node = 0; node < lane->plan->job.placement.nodes; node++)
        lane->answered[node] = node >= nodes_to_answer;
}

/* Returns whether this was the last answer that `phase` waited for. */
static bool take_answer(struct lane *lane, enum phase phase, uint32_t node)
{
    if (lane->phase != phase || lane->answered[node])
        return false;
    lane->answered[node] = true;
    return --lane->unanswered == 0;
}

static void ask_all_nodes(struct lane *lane, enum phase phase, const struct message *request)
{
    enter_phase(lane, phase, lane->plan->job.placement.nodes);
    cluster_broadcast(lane->cluster, request);
}

static int64_t server_time(const struct lane *lane)
{
    const struct job_plan *job = &lane->plan->job;

    return job->timeout > job->least_server_time ? job->timeout : job->least_server_time;
}

static uint32_t next_cycle(const struct lane *lane)
{
    return lane->cycle ? lane->cycle + lane->plan->job.lanes : lane->index + 1;
}

static bool has_cycles_left(const struct lane *lane)
{
    return next_cycle(lane) <= lane->plan->job.cycles;
}

static void end_job_tree(struct lane *lane)
{
    fault_watch_destroy(lane->faults);
    job_tree_conclude(lane->tree);
    job_tree_destroy(lane->tree);
    lane->tree = NULL;
}

static void end_cycle(struct lane *lane)
{
    if (lane->tree)
        end_job_tree(lane);
    lane->is_in_cycle = false;
    timeline_end(lane->timeline, (struct span){.track = TRACK_CYCLES}, clock_micros(), NULL);
    results_end_cycle(lane->results, lane->cycle);
    live_cycle(lane->results, lane->cycle, to_seconds(clock_micros() - lane->cycle_start));
}

static void remove_spent_logs(struct lane *lane)
{
    if (!lane->spent_logs)
        return;
    library_errors_collect(lane->spent_logs, &lane->results->library_errors);
    remove_tree(lane->spent_logs);
    free(lane->spent_logs);
    lane->spent_logs = NULL;
}

void lane_finish(struct lane *lane)
{
    remove_spent_logs(lane);
    if (lane->tree)
        job_tree_stop(lane->tree);
    if (lane->is_in_cycle)
        end_cycle(lane);
    lane->phase = OVER;
    timer_stop(lane->timer);
}

static void restart_servers(struct lane *lane)
{
    cluster_destroy(lane->cluster);
    /* Other lanes' nodes are our descendants too, so with several lanes this waits for the run's
     * end. */
    if (lane->plan->job.lanes == 1)
        process_end_descendants();
    upcall_log_forget_nodes(lane->upcalls);
    lane->results->usage.restarts++;
    start_servers(lane);
}

/* Runs once a stopped job tree's ranks have ended, or their grace period has expired. After a known
 * defect it restarts the servers; otherwise it ends the lane. */
static void after_stop(struct lane *lane)
{
    const bool has_work_left = !lane->tree->is_in_last_check || has_cycles_left(lane);

    if (!lane->tree->is_spoiled || !has_work_left || lane->results->has_failed ||
        lane->results->signal) {
        lane_finish(lane);
        return;
    }
    end_job_tree(lane);
    restart_servers(lane);
}

/* A server that has vanished is neither asked to retire its jobs, nor to finalize. */
static void after_lost_server(struct lane *lane)
{
    if (lane->tree->wants_successor)
        end_job_tree(lane);
    else
        end_cycle(lane);
    if ((lane->is_in_cycle || has_cycles_left(lane)) && !lane->results->has_failed &&
        !lane->results->signal)
        restart_servers(lane);
    else
        lane_finish(lane);
}

void lane_wind_down(struct lane *lane)
{
    if (lane->phase == RUNNING || lane->phase == STOPPING)
        job_tree_stop(lane->tree);
    else
        lane_finish(lane);
}

static void add_failure(struct lane *lane, struct failure failure)
{
    failure.rank = NOBODY;
    if (lane->tree)
        job_tree_add_failure(lane->tree, NULL, failure);
    else
        results_add_failure(lane->results, NULL, &failure);
}

/* `node` may be NOBODY. */
static void fail_run(struct lane *lane, enum outcome outcome, uint32_t node, const char *message)
{
    add_failure(lane, (struct failure){.outcome = outcome, .node = node, .message = message});
    lane_wind_down(lane);
}

static void give_up(struct lane *lane, enum exit_code code, uint32_t node, const char *message)
{
    results_cannot_judge(lane->results, code);
    fail_run(lane, OUTCOME_ERROR, node, message);
}

/* Starts the next cycle, or a new job tree in a cycle whose job was used up or hit a known
 * defect. */
static void start_job_tree(struct lane *lane)
{
    if (!lane->is_in_cycle) {
        lane->is_in_cycle = true;
        lane->cycle_start = clock_micros();
        lane->cycle = next_cycle(lane);
        env_set_number(&lane->rank_env, ENV_CYCLE, lane->cycle);
        lane->results->cycles_run++;
        timeline_begin(lane->timeline, (struct span){.track = TRACK_CYCLES}, lane->cycle_start,
                       "cycle", json_pack("{sI}", "number", (json_int_t)lane->cycle));
    }
    enter_phase(lane, RUNNING, 0);
    timer_start(lane->timer, lane->plan->job.timeout);
    lane->tree = job_tree_create(
        (struct job_tree_context){lane->plan, lane->workspace, &lane->rank_env, lane->loop,
                                  lane->cluster, lane->results, lane->upcalls, lane->timeline},
        lane->cycle);
    lane->faults = fault_watch_create(lane->tree);
    /* While the servers register the job, a core is free for this. */
    remove_spent_logs(lane);
}

static void after_retirement(struct lane *lane)
{
    const bool cycle_goes_on = lane->tree->wants_successor;

    end_job_tree(lane);
    if (cycle_goes_on && !lane->results->has_failed) {
        start_job_tree(lane);
        return;
    }

    measure_servers(lane->results, lane->cluster, lane->workspace,
                    to_seconds(clock_micros() - lane->cycle_start));
    end_cycle(lane);
    if (!lane->plan->shared.out && !lane->results->has_failed)
        lane->spent_logs = workspace_job_logs(lane->workspace, lane->cycle, 0);
    if (live_reader_is_gone())
        lane->results->signal = SIGPIPE;
    if (lane->results->has_failed || lane->results->signal) {
        lane_finish(lane);
    } else if (!has_cycles_left(lane)) {
        timer_start(lane->timer, server_time(lane));
        ask_all_nodes(lane, CLOSING, &(struct message){.type = MSG_SHUT_DOWN});
    } else {
        enter_phase(lane, PAUSING, 0);
        timer_start(lane->timer, lane->plan->job.pause);
    }
}

/* Waits for each server's thread to catch up. A server's fault can fail a rank before the server
 * dies of it, and ending the nodes then would hide the cause. Skipped after a hang, where a stuck
 * server would only delay the report. */
static void call_roll(struct lane *lane)
{
    if (!lane->results->has_failed || lane->results->signal || results_have_timeout(lane->results))
        return;
    ask_all_nodes(lane, STOPPING, &(struct message){.type = MSG_ROLL_CALL});
    for (uint32_t node = 0; node < lane->plan->job.placement.nodes; node++) {
        if (!cluster_is_running(lane->cluster, node))
            take_answer(lane, STOPPING, node);
    }
}

void lane_follow_job_tree(struct lane *lane)
{
    if (lane->phase == RUNNING && lane->tree->is_stopping) {
        lane->phase = STOPPING;
        timer_start(lane->timer, lane->plan->job.grace + REAPING_TIME);
        call_roll(lane);
    }
    if ((lane->phase != RUNNING && lane->phase != STOPPING) || lane->tree->unsettled ||
        lane->unanswered)
        return;
    if (lane->phase == STOPPING || lane->results->has_failed)
        after_stop(lane);
    else if (fault_watch_has_lost_server(lane->faults))
        after_lost_server(lane);
    else
        ask_all_nodes(lane, RETIRING, &(struct message){.type = MSG_RETIRE_JOBS});
}

static void on_loaded(struct lane *lane, uint32_t node, const struct message *message)
{
    const char *version = message->loaded.version;
    const char *path = message->loaded.path;
    struct error error;

    if (!lane->results->server.path)
        lane->results->server = (struct library){xstrdup(version), xstrdup(path)};
    lane->results->layout = layout_parse(message->loaded.layout);
    if (!library_choice_is_met(&lane->plan->shared.server_library, version, path, &error))
        give_up(lane, EXIT_USAGE, node, error.text);
    else if (!lane->results->layout.is_known)
        results_warn(lane->results,
                     "the harness cannot tell the module layout of PMIx %s, so it leaves the slots "
                     "that came after 4.2 empty; install the library's headers",
                     version);
}

static void on_trouble(struct lane *lane, uint32_t node, const struct message *message)
{
    if (lane->tree)
        job_tree_give_up_on_node(lane->tree, node, false);
    if (message->trouble.blame == BLAME_LIBRARY)
        fail_run(lane, OUTCOME_FAIL, node, message->trouble.text);
    else
        give_up(lane, message->trouble.blame == BLAME_USER ? EXIT_USAGE : EXIT_HARNESS, node,
                message->trouble.text);
}

static void on_message(void *context, uint32_t node, const struct message *message)
{
    struct lane *lane = context;

    if (lane->phase == OVER)
        return;
    switch (message->type) {
    case MSG_LOADED:
        on_loaded(lane, node, message);
        break;
    case MSG_TROUBLE:
        on_trouble(lane, node, message);
        break;
    case MSG_SERVING:
        if (take_answer(lane, STARTING, node))
            start_job_tree(lane);
        break;
    case MSG_WARNING:
        results_warn(lane->results, "%s", message->trouble.text);
        break;
    case MSG_PRESENT:
        take_answer(lane, STOPPING, node);
        break;
    case MSG_JOBS_RETIRED:
        if (take_answer(lane, RETIRING, node))
            after_retirement(lane);
        break;
    default:
        if (message->type == MSG_UPCALL)
            upcall_log_begin(lane->upcalls, node, message);
        if (message->type == MSG_UPCALL_ENDED)
            upcall_log_end(lane->upcalls, node, message);
        if (lane->tree)
            fault_watch_take(lane->faults, node, message);
        if (lane->tree)
            job_tree_handle(lane->tree, node, message);
        else if (message->type == MSG_REQUEST) /* a tool's, between cycles */
            cluster_send(lane->cluster, node,
                         &(struct message){.type = MSG_ANSWER,
                                           .id = message->id,
                                           .answer = {.status = PMIX_ERR_UNREACH}});
    }
}

/* What the run waits for on that node, or NULL. */
static const char *node_task(const struct lane *lane, uint32_t node)
{
    static const char *const tasks[OVER + 1] = {
        [STARTING] = "starting its server",
        [STOPPING] = "catching up after the failure",
        [RETIRING] = "closing its clients' connections and deregistering the job",
        [CLOSING] = "in PMIx_server_finalize",
    };
    const char *task = lane->answered[node] ? NULL : tasks[lane->phase];

    for (uint32_t i = 0; !task && lane->tree && i < lane->tree->job_count; i++)
        task = job_node_task(lane->tree->jobs[i], node);
    return task;
}

static void report_dead_node(struct lane *lane, uint32_t node, int wait_status)
{
    const bool has_ranks = lane->phase == RUNNING || lane->phase == STOPPING;
    char *message = node_failure_crash(lane->cluster, has_ranks ? lane->tree : NULL, node,
                                       node_task(lane, node), wait_status);

    /* If no node has reported its library, it was the node program that could not start. */
    if (!lane->results->server.path)
        give_up(lane, EXIT_HARNESS, node, message);
    else
        fail_run(lane, OUTCOME_CRASH, node, message);
    free(message);
}

static void on_node_ended(void *context, uint32_t node, int wait_status)
{
    struct lane *lane = context;

    if (lane->phase == OVER)
        return;
    if (lane->phase == CLOSING && wait_status == 0) {
        if (take_answer(lane, CLOSING, node))
            lane_finish(lane);
        return;
    }
    take_answer(lane, STOPPING, node);
    if (lane->tree)
        job_tree_give_up_on_node(lane->tree, node, true);
    report_dead_node(lane, node, wait_status);
}

static void report_silent_node(struct lane *lane, int64_t limit)
{
    struct text detail = {0};
    uint32_t node = 0;

    while (lane->answered[node])
        node++;

    char *message = node_failure_hang(lane->cluster, node, node_task(lane, node), limit);

    if (lane->tree)
        hang_describe_ranks(lane->tree, &detail);
    add_failure(lane, (struct failure){.outcome = OUTCOME_TIMEOUT,
                                       .node = node,
                                       .message = message,
                                       .detail = text_string(&detail)});
    hang_stacks_of_node(lane->results, lane->workspace, lane->cluster, node);
    text_free(&detail);
    free(message);
}

/* Real hosts leave the library's shortcut on, but a rule on fences has to see them all. */
static bool takes_fence_shortcut(const struct host_plan *host)
{
    bool is_left_on = profile_is_set(&host->profile);

    for (uint32_t i = 0; i < host->rules.count; i++)
        is_left_on &= host->rules.rules[i].callback != CALLBACK_FENCE;
    return is_left_on || host->local_fence_shortcut;
}

static bool start_nodes(struct lane *lane, struct error *error)
{
    const struct plan *plan = lane->plan;
    struct words env = environment_for_servers(plan);
    struct text placement = {0};

    memcheck_equip(&env, plan, lane->workspace->scratch);
    text_add_placement(&placement, &plan->job.placement);

    struct message configure = {
        .type = MSG_CONFIGURE,
        .configure = {.session_id = (uint32_t)getpid(),
                      .server_nspace = plan->host.server_nspace,
                      .placement = text_string(&placement),
                      .host_monitors = plan->host.monitors,
                      .uses_syslog = plan->host.uses_syslog,
                      .takes_shortcuts = plan->host.takes_shortcuts,
                      .absent = plan->job.absent,
                      .profile = plan->host.profile,
                      .scratch = lane->workspace->scratch,
                      .seed = plan->shared.seed + lane->index,
                      .grace = plan->job.grace,
                      .shows_output = plan->shared.verbosity == VERBOSITY_OUTPUT,
                      .keeps_empty_logs = plan->shared.out != NULL,
                      .local_fence_shortcut = takes_fence_shortcut(&plan->host)}};
    bool started = cluster_open_board(lane->cluster, &configure.configure.call_board, error);

    for (uint32_t i = 0; i < plan->host.rules.count; i++)
        words_add(&configure.configure.rules, plan->host.rules.rules[i].text);
    for (uint32_t node = 0; started && node < plan->job.placement.nodes; node++) {
        char *log = workspace_node_log(lane->workspace, node);

        started =
            cluster_start_node(lane->cluster, node, plan->shared.node_program, &env, log, error);
        configure.configure.node = node;
        cluster_send(lane->cluster, node, &configure);
        free(log);
    }
    words_free(&configure.configure.rules);
    words_free(&env);
    text_free(&placement);
    return started;
}

static void start_servers(struct lane *lane)
{
    struct error error;

    lane->cluster = cluster_create(lane->loop, lane->plan->job.placement.nodes,
                                   (struct cluster_listener){on_message, on_node_ended, lane});
    enter_phase(lane, STARTING, lane->plan->job.placement.nodes);
    timer_start(lane->timer, server_time(lane));
    if (!start_nodes(lane, &error))
        give_up(lane, EXIT_HARNESS, NOBODY, error.text);
}

static void on_timer(void *context)
{
    struct lane *lane = context;

    if (lane->phase == PAUSING) {
        start_job_tree(lane);
    } else if (lane->phase == STOPPING) {
        if (lane->unanswered)
            report_silent_node(lane, lane->plan->job.grace + REAPING_TIME);
        after_stop(lane);
    } else if (lane->phase == RUNNING) {
        fault_watch_time_out(lane->faults, lane->plan->job.timeout);
    } else {
        report_silent_node(lane, lane->tree ? lane->plan->job.timeout : server_time(lane));
        lane_wind_down(lane);
    }
}

struct lane *lane_start(const struct workspace *workspace, uint32_t index, struct event_base *loop,
                        struct results *results, struct timeline *timeline)
{
    const struct plan *plan = results->plan;
    struct lane *lane = xcalloc(1, sizeof(*lane));
    char *breaches = xasprintf("%s/" BREACHES_FILE, workspace->scratch);

    *lane = (struct lane){.plan = plan,
                          .workspace = workspace,
                          .index = index,
                          .results = results,
                          .loop = loop,
                          .upcalls = upcall_log_create(plan, results, timeline),
                          .timeline = timeline,
                          .rank_env = environment_for_ranks(plan),
                          .timer = watch_deadline(loop, on_timer, lane)};
    env_set(&lane->rank_env, ENV_BREACHES, breaches);
    free(breaches);
    memcheck_equip(&lane->rank_env, plan, workspace->scratch);
    start_servers(lane);
    return lane;
}

void lane_destroy(struct lane *lane)
{
    cluster_destroy(lane->cluster);
    watch_destroy(lane->timer);
    words_free(&lane->rank_env);
    upcall_log_destroy(lane->upcalls);
    free(lane);
}

bool lane_is_over(const struct lane *lane)
{
    return lane->phase == OVER;
}

void lane_heed_others(struct lane *lane)
{
    if ((lane->phase == STARTING || lane->phase == PAUSING) &&
        (lane->results->has_failed || lane->results->signal))
        lane_finish(lane);
}
