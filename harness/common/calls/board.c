#include "calls/board.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/shm.h>
#include <unistd.h>

/* A segment of System V takes no descriptor, and neither a full disk nor a limit on file sizes can
 * make a write to it fail. */
struct call_board *call_board_create(int32_t *id, struct error *error)
{
    *id = shmget(IPC_PRIVATE, sizeof(struct call_board), SHM_NORESERVE | 0600);

    struct call_board *board = *id < 0 ? NULL : call_board_attach(*id);

    if (!board)
        error_format(error, "cannot create shared memory: %s", strerror(errno));
    /* Linux lets others attach a segment that is marked for removal. */
    if (*id >= 0)
        shmctl(*id, IPC_RMID, NULL);
    return board;
}

struct call_board *call_board_attach(int32_t id)
{
    struct shmid_ds segment;

    /* In a container with IPC of its own, the id may be another program's. */
    if (shmctl(id, IPC_STAT, &segment) != 0 || segment.shm_segsz != sizeof(struct call_board))
        return NULL;

    void *memory = shmat(id, NULL, 0);

    return (intptr_t)memory == -1 ? NULL : memory;
}

void call_board_detach(struct call_board *board)
{
    if (board)
        shmdt(board);
}

static bool exists(int32_t pid)
{
    return pid > 0 && (kill(pid, 0) == 0 || errno != ESRCH);
}

const struct slate *slate_of_process(const struct rank_slates *slates, int32_t pid)
{
    for (size_t i = 0; pid && i < SLATES_PER_RANK; i++) {
        if (slates->slates[i].pid == pid)
            return &slates->slates[i];
    }
    return NULL;
}

struct slate *slate_claim(struct rank_slates *slates)
{
    const int32_t self = getpid();
    /* A bundled client and the probe inside it share one. */
    struct slate *slate = (struct slate *)slate_of_process(slates, self);

    /* Unused slates go first, since that of a process that has just died is yet to be read. */
    for (size_t i = 0; !slate && i < (size_t)2 * SLATES_PER_RANK; i++) {
        struct slate *candidate = &slates->slates[i % SLATES_PER_RANK];
        int32_t holder = candidate->pid;

        if ((i < SLATES_PER_RANK ? holder != 0 : exists(holder)) ||
            !atomic_compare_exchange_strong(&candidate->pid, &holder, self))
            continue;
        slate = candidate;
        slate->arrival = ++slates->arrivals;
        slate->crossing = NO_CROSSING;
        slate->running = 0;
        slate->inits = 0;
        slate->has_finalized = false;
        slate->is_tool = false;
    }
    return slate;
}

static uint64_t lateness(const struct slate *slate)
{
    return slate ? (uint64_t)(slate->running > 0) << 32 | slate->arrival : 0;
}

const struct slate *slate_of_straggler(const struct rank_slates *slates, bool with_ended)
{
    const struct slate *straggler = NULL;

    for (size_t i = 0; i < SLATES_PER_RANK; i++) {
        const struct slate *slate = &slates->slates[i];

        if ((with_ended || exists(slate->pid)) && lateness(slate) > lateness(straggler))
            straggler = slate;
    }
    return straggler;
}

bool slates_are_initialized(const struct rank_slates *slates)
{
    for (size_t i = 0; i < SLATES_PER_RANK; i++) {
        if (slates->slates[i].inits > 0)
            return true;
    }
    return false;
}

bool slates_have_open_tool(const struct rank_slates *slates)
{
    for (size_t i = 0; i < SLATES_PER_RANK; i++) {
        if (slates->slates[i].is_tool)
            return true;
    }
    return false;
}

bool slates_have_finalized(const struct rank_slates *slates)
{
    bool has_finalized = false;

    for (size_t i = 0; i < SLATES_PER_RANK; i++)
        has_finalized |= slates->slates[i].has_finalized;
    return has_finalized && !slates_are_initialized(slates);
}

struct call_place slate_place(const struct slate *slate)
{
    /* A process with a corrupt heap may have written anything. */
    const uint16_t crossing = slate ? slate->crossing : NO_CROSSING;

    if (!crossing || crossing >= CROSSING_COUNT)
        return (struct call_place){NO_CROSSING, false};
    return (struct call_place){(enum crossing)crossing, slate->running > 0};
}
