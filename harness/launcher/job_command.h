/* The command that starts one job: LAUNCHER... env NAME=VALUE... PROGRAM ARGUMENT... Going through
 * `env` takes our settings to the ranks whatever the launcher forwards, and keeps them from it. */
#pragma once

#include "control/plan.h"

struct job_command {
    struct words argv;
    struct words env; /* the launcher's own */
};

/* `omitted` are the checks to leave out. */
struct job_command job_command_make(const struct plan *plan, const char *nonce, uint32_t cycle,
                                    const char *omitted);
void job_command_free(struct job_command *command);
