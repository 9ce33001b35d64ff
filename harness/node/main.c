/* harness-node: one simulated node. It holds a libpmix server and its ranks, and does what the
 * controller says. */
#include "abi/library.h"
#include "node/job.h"
#include "node/node_command.h"
#include "node/own_keys.h"
#include "node/presence.h"
#include "node/server.h"
#include "node/setup.h"
#include "node/threads.h"
#include "node/upcall.h"
#include "node/watchdog.h"
#include "util/exit_code.h"
#include "util/files.h"
#include "util/number.h"
#include "util/process.h"

#include <event2/event.h>
#include <pmix.h>
#include <sys/stat.h>

static bool adopt_profile(const struct host_profile *profile, struct error *error)
{
    profile_overlay(&node.profile, profile);
    node.profile.habits = profile->habits;
    if (!profile_is_set(profile))
        own_keys_add(&node.profile);
    for (enum callback callback = 0; callback < CALLBACK_COUNT; callback++) {
        if (profile->slots[callback].use != SLOT_EMPTY &&
            !rule_list_add(&node.answers, profile->slots[callback].rule, error))
            return false;
    }
    return true;
}

static bool adopt_settings(const struct msg_configure *settings, struct error *error)
{
    node.index = settings->node;
    node.folder = xasprintf("%s/" NODE_NAME_FORMAT, settings->scratch, node.index);
    node.session = xasprintf("%s/session", node.folder);
    node.session_id = settings->session_id;
    node.server_nspace = xstrdup(settings->server_nspace);
    placement_parse(&node.placement, settings->placement);
    node.host_monitors = settings->host_monitors;
    node.uses_syslog = settings->uses_syslog;
    node.takes_shortcuts = settings->takes_shortcuts;
    node.absent = settings->absent;
    node.grace = settings->grace;
    node.shows_output = settings->shows_output;
    node.keeps_empty_logs = settings->keeps_empty_logs;
    for (size_t i = 0; i < settings->rules.count; i++) {
        if (!rule_list_add(&node.rules, settings->rules.items[i], error))
            return false;
    }
    upcalls_start(settings->seed);
    remove_tree(node.folder); /* what a crashed predecessor left */
    return adopt_profile(&settings->profile, error) && make_folders(node.session, error);
}

static void report_library(void)
{
    struct library library = library_identify(PMIx_Get_version);
    char *fields = layout_learn(library.path);

    node.library_version = scan_version(library.version, NULL);
    node.layout = layout_parse(fields);
    node_send(
        &(struct message){.type = MSG_LOADED, .loaded = {library.version, library.path, fields}});
    free(fields);
    library_free(&library);
}

/* Lets the controller try a library before it relies on it. */
static int identify(void)
{
    struct library library = library_identify(PMIx_Get_version);
    char *fields = layout_learn(library.path);

    printf(IDENTITY_MARK "%s %s\n%s\n", library.version, library.path, fields);
    free(fields);
    library_free(&library);
    return EXIT_AS_EXPECTED;
}

static void configure(const struct msg_configure *settings)
{
    struct error error;

    if (!watchdog_start(settings->scratch, &error) || !adopt_settings(settings, &error) ||
        !presence_start(settings->call_board, &error) || !threads_start(&error)) {
        node_trouble(BLAME_HARNESS, "%s", error.text);
        return;
    }
    report_library();
    if (server_start(settings->local_fence_shortcut))
        node_send(&(struct message){.type = MSG_SERVING});
}

static void tell_rank(const struct message *message)
{
    const struct job *job = job_by_id(message->job);
    const struct rank *rank = job ? job_local_rank(job, message->rank) : NULL;

    if (rank)
        rank_tell(rank, message->line);
}

static void answer_roll_call(void *context)
{
    (void)context;
    node_send(&(struct message){.type = MSG_PRESENT});
}

static void on_message(void *context, const struct message *message)
{
    (void)context;
    /* Handling these messages waits for the library's thread, so it must not be parked. */
    if (message->type == MSG_PREPARE_JOB || message->type == MSG_REGISTER_JOB ||
        message->type == MSG_LAUNCH_JOB || message->type == MSG_NODE_COMMAND)
        library_thread_unpark();
    switch (message->type) {
    case MSG_CONFIGURE:
        configure(&message->configure);
        break;
    case MSG_PREPARE_JOB:
        setup_application(message);
        break;
    case MSG_REGISTER_JOB:
        job_register(message);
        break;
    case MSG_LAUNCH_JOB:
        job_launch(message);
        break;
    case MSG_STOP_RANKS:
        job_stop_ranks(message);
        break;
    case MSG_RELEASE_HOLD:
        upcalls_release(message->hold);
        break;
    case MSG_TELL_RANK:
        tell_rank(message);
        break;
    case MSG_NODE_COMMAND:
        node_command_take(message);
        break;
    case MSG_ANSWER:
        upcall_answer(message->id, &message->answer);
        break;
    case MSG_ROLL_CALL:
        run_after_library_thread(answer_roll_call, NULL);
        break;
    case MSG_PING:
        presence_answer_ping(message->id);
        break;
    case MSG_RETIRE_JOBS:
        jobs_retire();
        break;
    case MSG_SHUT_DOWN:
        if (library_accepted("PMIx_server_finalize", PMIx_server_finalize()))
            event_base_loopbreak(node.loop);
        break;
    default:
        node_trouble(BLAME_HARNESS, "the controller sent a message of type %d", message->type);
    }
}

static void on_controller_gone(void *context, enum link_ending ending)
{
    (void)context;
    if (ending == LINK_MALFORMED)
        fputs("harness-node: the controller's messages make no sense\n", stderr);
    if (ending == LINK_MALFORMED || !node.folder)
        _exit(EXIT_HARNESS);
    /* The watchdog has seen the socket close too, and ends the process. */
    for (;;)
        pause();
}

static void on_child_ended(void *signals)
{
    while (signals_next(*(const int *)signals))
        continue;
    jobs_reap();
}

int main(int argc, char **argv)
{
    static int signals;
    struct stat controller;
    struct error error;
    sigset_t watched;

    if (argc == 2 && strcmp(argv[1], IDENTIFY_OPTION) == 0)
        return identify();
    if (fstat(CONTROLLER_FD, &controller) != 0 || !S_ISSOCK(controller.st_mode)) {
        fputs("harness-node is started by harness; run that instead\n", stderr);
        return EXIT_USAGE;
    }
    process_become_supervisor();
    /* So that a log that reaches the limit on file sizes is an error, and no crash. */
    signal(SIGXFSZ, SIG_IGN);
    sigemptyset(&watched);
    sigaddset(&watched, SIGCHLD);
    signals = signals_open(&watched, &error);
    if (signals < 0) {
        fprintf(stderr, "harness-node: %s\n", error.text);
        return EXIT_HARNESS;
    }
    node.loop = loop_create();
    node.controller = link_create(node.loop, CONTROLLER_FD, on_message, on_controller_gone, NULL);
    watch_readable(node.loop, signals, on_child_ended, &signals);
    event_base_dispatch(node.loop);
    link_flush(node.controller);
    return EXIT_AS_EXPECTED;
}
