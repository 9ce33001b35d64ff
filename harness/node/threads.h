/* Passing work between the node's loop and libpmix's progress thread. Each side runs what it is
 * given in order. */
#pragma once

#include "util/loop.h"

bool threads_start(struct error *error);

/* Any thread. */
void run_on_loop(watch_fn *fn, void *context);

/* Runs what the library's thread has passed so far. Call it before reporting anything a rank did,
 * so that the controller hears of an upcall before its consequences. */
void loop_catch_up(void);

/* Up to OpenPMIx 6.0, several completion callbacks are safe only on the library's own thread. */
void run_on_library_thread(watch_fn *fn, void *context);

/* Runs `fn` on the loop once the library's thread has done all that it was given before. */
void run_after_library_thread(watch_fn *fn, void *context);

/* An `inline` upcall parks the library's thread until the loop hands `ticket` back. */
void library_thread_expect(const void *ticket);

/* Library thread. False if it had to stop waiting: the reply may itself need this thread. */
bool library_thread_park(void);

/* False if the library's thread no longer waits for this ticket. */
bool library_thread_hand_back(const void *ticket);

/* Ends the wait of a parked library thread. Call it before asking the library for anything. */
void library_thread_unpark(void);
