/* The call board: memory that a lane's processes share, where each notes its latest crossing. It
 * outlives a process that crashes, and can be read while one hangs. */
#pragma once

#include "calls/place.h"
#include "util/error.h"
#include "util/placement.h"

#include <stdatomic.h>

/* In a rank's environment: `BOARD NODE INDEX`, where INDEX is the rank's in its job tree. */
#define ENV_CALL_BOARD "HARNESS_CALL_BOARD"

enum { SLATES_PER_RANK = 8 };

/* One process's part of the board. */
struct slate {
    _Atomic int32_t pid;
    _Atomic uint32_t arrival;  /* higher for a process that began later */
    _Atomic uint16_t crossing; /* the latest to begin; or one that still runs, if that has ended */
    _Atomic uint16_t running;  /* crossings that have begun and not ended */
    _Atomic int32_t inits;     /* successful calls of PMIx_Init that no PMIx_Finalize has matched */
    atomic_bool has_finalized;
    atomic_bool is_tool; /* between PMIx_tool_init and a finalize */
};

/* For a rank and the processes that it starts. */
struct rank_slates {
    _Atomic uint32_t arrivals;
    atomic_bool has_tool;       /* one of them has called PMIx_tool_init with success */
    _Atomic int64_t last_error; /* when a call last returned an error to one of them */
    struct slate slates[SLATES_PER_RANK];
};

struct node_slate {
    struct slate slate;
    _Atomic uint64_t ping;   /* the id of the latest that it has answered */
    atomic_bool has_crashed; /* its ranks' slates then stay as they were at that moment */
};

struct call_board {
    struct node_slate nodes[MAX_NODES];
    struct rank_slates ranks[MAX_JOB_TREE_RANKS];
};

/* NULL on failure. The board goes away with the last process that has it. */
struct call_board *call_board_create(int32_t *id, struct error *error);

/* NULL if `id` is not that of a board. */
struct call_board *call_board_attach(int32_t id);
void call_board_detach(struct call_board *board);

/* The calling process's slate, which may be that of a process that has ended. NULL if all are in
 * use. */
struct slate *slate_claim(struct rank_slates *slates);

/* NULL if that process has made no PMIx call. */
const struct slate *slate_of_process(const struct rank_slates *slates, int32_t pid);

/* The process that the others wait for: the youngest that is in a call, or else the youngest. NULL
 * if none has made a call. Those that have ended count only `with_ended`. */
const struct slate *slate_of_straggler(const struct rank_slates *slates, bool with_ended);

/* Whether one of the processes has yet to match a PMIx_Init with a PMIx_Finalize. */
bool slates_are_initialized(const struct rank_slates *slates);

bool slates_have_open_tool(const struct rank_slates *slates);

/* Whether the processes have called PMIx_Finalize for each of their PMIx_Init, and at least once.
 */
bool slates_have_finalized(const struct rank_slates *slates);

/* `slate` may be NULL. */
struct call_place slate_place(const struct slate *slate);
