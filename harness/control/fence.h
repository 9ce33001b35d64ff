/* A job's fences: serves them across nodes, and names a rank that leaves others waiting in one. */
#pragma once

#include "control/job.h"

struct fences *fences_create(struct job *job);
void fences_destroy(struct fences *fences);

void fences_contribute(struct fences *fences, uint32_t node, const struct message *message);

/* From a rank's probe. `participants` is `*` or a list of ranks. */
void fences_rank_entered(struct fences *fences, uint32_t rank, const char *participants);
void fences_rank_returned(struct fences *fences, uint32_t rank, const char *participants,
                          int32_t status);

void fences_rank_ended(struct fences *fences, uint32_t number, bool was_stopped);
void fences_conclude(struct fences *fences);
void fences_describe(const struct fences *fences, struct text *lines);
