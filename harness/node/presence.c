#include "node/presence.h"

#include "calls/tracker.h"
#include "node/node.h"
#include "node/threads.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static int32_t board;
static struct call_board *attached;
static struct node_slate *own;
static struct sigaction earlier_actions[NSIG];

/* The ranks see their connections close before they die with us, and would move on from the calls
 * that the server was serving. */
static void note_crash(int number, siginfo_t *cause, void *context)
{
    (void)context;
    own->has_crashed = true;
    sigaction(number, &earlier_actions[number], NULL);
    /* A fault happens again on return. */
    if (cause->si_code <= 0)
        raise(number);
}

bool presence_start(int32_t board_id, struct error *error)
{
    static const int fatal[] = {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL};
    const struct sigaction action = {.sa_sigaction = note_crash, .sa_flags = SA_SIGINFO};

    attached = call_board_attach(board_id);
    if (!attached)
        return FAIL(error, "cannot attach the controller's shared memory: %s", strerror(errno));
    board = board_id;
    own = &attached->nodes[node.index];
    tracker_use(&own->slate);
    for (size_t i = 0; i < COUNT_OF(fatal); i++)
        sigaction(fatal[i], &action, &earlier_actions[fatal[i]]);
    return true;
}

void presence_tell_rank(struct words *env, uint32_t index)
{
    char *address = xasprintf("%d %u %u", board, node.index, index);

    env_set(env, ENV_CALL_BOARD, address);
    free(address);
}

bool presence_rank_is_connecting(uint32_t index)
{
    const struct call_place place = slate_place(slate_of_straggler(&attached->ranks[index], false));

    return place.is_inside && (place.crossing == API_Init || place.crossing == API_tool_init);
}

static void answer(void *id)
{
    own->ping = *(uint64_t *)id;
    free(id);
}

void presence_answer_ping(uint64_t id)
{
    run_after_library_thread(answer, xmemdup(&id, sizeof(id)));
}

void presence_crash(void)
{
    own->has_crashed = true;
    raise(SIGKILL);
}
