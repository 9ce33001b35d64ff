/* A job's aborts: ends or notifies the named ranks, and answers the caller once that is done. */
#pragma once

#include "control/job.h"

struct aborts *aborts_create(struct job *job);
void aborts_destroy(struct aborts *aborts);

/* The call itself fails the cycle, unless a check announced it. Other ranks run on. */
void aborts_note_call(struct aborts *aborts, uint32_t rank, const char *arguments);

void aborts_request(struct aborts *aborts, uint32_t node, const struct message *message);
void aborts_notified(struct aborts *aborts, uint64_t id);
void aborts_rank_ended(struct aborts *aborts);
