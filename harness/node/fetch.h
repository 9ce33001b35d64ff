/* The owner's side of a direct modex: gets a local rank's committed data out of the library. */
#pragma once

#include "wire/message.h"

/* COMMAND_FETCH and COMMAND_CANCEL_FETCH */
void fetch_start(uint64_t command, const struct attrs *arguments);
void fetch_cancel(uint64_t command, const struct attrs *arguments);

void fetches_cancel_all(void);

/* Re-examines the pending fetches. Call it when a rank has ended, and so will commit nothing
 * more. */
void fetches_reconsider(void);
