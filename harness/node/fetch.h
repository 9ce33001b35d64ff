/* The owner's side of a direct modex: gets a local rank's committed data out of the library. */
#pragma once

#include "wire/message.h"

/* Answers with FETCHED once the required key is committed, or can no longer be. */
void fetch_start(const struct message *request);
void fetch_cancel(uint64_t id);
void fetches_cancel_all(void);

/* A rank has ended, so it will commit nothing more. */
void fetches_reconsider(void);
