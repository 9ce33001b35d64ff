/* A job's direct modex requests: relays each to the node of the rank that owns the data. */
#pragma once

#include "control/job.h"

struct dmodexes *dmodexes_create(struct job *job);
void dmodexes_destroy(struct dmodexes *dmodexes);

void dmodexes_request(struct dmodexes *dmodexes, uint32_t node, const struct message *message);
void dmodexes_fetched(struct dmodexes *dmodexes, const struct message *message);
void dmodexes_describe(const struct dmodexes *dmodexes, struct text *lines);
