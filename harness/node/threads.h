/* Passing work between the node's loop and libpmix's progress thread. Each side runs what it is
 * given in order. */
#pragma once

#include "util/loop.h"

bool threads_start(struct error *error);

/* Any thread. */
void run_on_loop(watch_fn *fn, void *context);

/* Runs the tasks that the library's thread has queued for the loop. Call it before reporting
 * anything a rank did, so that the controller learns of an upcall before its consequences. */
void loop_catch_up(void);

/* Up to OpenPMIx 6.0, several completion callbacks are safe only on the library's own thread. */
void run_on_library_thread(watch_fn *fn, void *context);

/* Runs `fn` on the loop once the library's thread has done all that it was given before. */
void run_after_library_thread(watch_fn *fn, void *context);

/* Sets the ticket for the next library_thread_park. An `inline` upcall parks the library's thread
 * until the loop hands that ticket back. */
void library_thread_expect(const void *ticket);

/* Library thread. Blocks until the ticket is handed back. False if it had to stop waiting first:
 * the reply may itself need this thread. */
bool library_thread_park(void);

/* Wakes the library's thread with its ticket. False if that thread no longer waits for this
 * ticket. */
bool library_thread_hand_back(const void *ticket);

/* Ends the wait of a parked library thread. Call it before asking the library for anything. */
void library_thread_unpark(void);
