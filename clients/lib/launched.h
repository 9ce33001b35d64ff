/* A rank under --launcher. Its server is not ours and the harness cannot answer it, so PMIx has to
 * tell it the job's shape and to keep the ranks in step. Checks use client.h and host.h instead. */
#pragma once

#include "lib/client.h"

/* Whether this process is under a launcher. */
bool launched_open(void);
void launched_tell(const char *const fields[]);

/* Waits for the launcher to read the records sent so far, which a crash of its server could
 * lose. */
void launched_flush(void);

/* Calls PMIx_Init and reads the job's shape. On failure, tells the harness why and returns
 * false. */
bool launched_connect(struct client *c);
void launched_note_finalize(const struct client *c);

const char *launched_node_name(struct client *c, uint32_t node);

/* Gives a child what it needs to report, and to know the main job. */
void launched_prepare_child(struct client *c, pmix_app_t *app);

pmix_status_t launched_barrier(struct client *c, bool is_beside_fence);
void launched_meet(struct client *c, const char *name, uint32_t count);

/* Waits for the job to be cancelled, in a rank that has left a check early. If the rank exited, its
 * peers would fail because of that. */
_Noreturn void launched_await_cancel(void);
