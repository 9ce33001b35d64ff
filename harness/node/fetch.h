/* The owner's side of a direct modex: gets a local rank's committed data out of the library. */
#pragma once

#include "wire/message.h"

/* ORDER_FETCH and ORDER_CANCEL_FETCH */
void fetch_start(uint64_t order, const struct attrs *arguments);
void fetch_cancel(uint64_t order, const struct attrs *arguments);

void fetches_cancel_all(void);

/* A rank has ended, so it will commit nothing more. */
void fetches_reconsider(void);
