/* What a debugger asks of a spawn: ranks that wait for it, and daemons beside those ranks. */
#pragma once

#include "host/job_tree.h"

/* Fills `nodes` with a node for each daemon, if the directives of the job or of the application ask
 * for so many on each node or for each process of PMIX_DEBUG_TARGET. */
int32_t debug_place_daemons(const struct job_tree *tree, const struct attrs *job_directives,
                            const struct attrs *app_directives, struct numbers *nodes);

bool debug_is_daemon_of(const struct job *daemons, const struct job *target);

/* Takes an event PMIX_READY_FOR_DEBUG from that node. Once all ranks that were to stop are ready,
 * the job's parent gets that event. */
void debug_note_ready(struct job_tree *tree, uint32_t node, const struct attrs *event);
