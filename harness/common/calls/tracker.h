/* Notes this process's crossings: on the call board, or under a launcher on the stdout channel. */
#pragma once

#include "calls/board.h"

/* What tracker_leave needs to know. */
struct visit {
    enum crossing crossing; /* NO_CROSSING if it is not noted */
    enum crossing previous;
};

/* For a node. A rank finds its slate through its environment. */
void tracker_use(struct slate *slate);

/* Only a thread's outermost call is noted, so NO_CROSSING hides the calls that follow it. An upcall
 * is noted at any depth. */
struct visit tracker_enter(enum crossing crossing);
void tracker_leave(struct visit visit, bool has_succeeded);

/* The call that this thread entered last. */
enum crossing tracker_latest_call(void);

/* This process's own place. Safe in a signal handler. */
struct call_place tracker_place(void);

/* `was killed by signal 11 (SIGSEGV) in PMIx_Get`, for a child of this process that has ended. */
void text_add_child_ending(struct text *text, int32_t pid, int wait_status);
