/* A rank under --imitate, or in a job of which only a part runs. What such a host lacks is a reason
 * to skip a check, and no fault of the library. */
#pragma once

#include "lib/client.h"

/* The client whose checks must hold under any host. */
#define LAUNCH_AREA "launch"

bool under_imitation(void);

/* The slots that the host has to serve for this check, as in wire/check_needs.h. */
uint64_t imitation_slots_of(const char *area, const struct client_check *check);

/* Why a check that needs these slots cannot run, or NULL. */
const char *imitation_lack(struct client *c, uint64_t slots);

/* Skips the check unless the host serves these slots. */
void need_slots(struct client *c, uint64_t slots);

/* Call it with the key of each PMIx_Get. */
void imitation_note_get(const char *key);

/* What the host lacks that would explain a failure right after this thread's latest call, or NULL.
 */
const char *imitation_excuse(struct client *c, const char *actual);
