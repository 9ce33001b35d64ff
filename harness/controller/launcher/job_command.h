/* The command that starts one job: LAUNCHER... env NAME=VALUE... PROGRAM ARGUMENT... With `env`,
 * our variables reach the ranks whatever the launcher forwards, and do not affect the launcher. */
#pragma once

#include "plan/plan.h"

struct job_command {
    struct words argv;
    struct words env; /* the launcher's own */
};

/* `omitted` are the checks to leave out. */
struct job_command job_command_make(const struct plan *plan, const char *nonce, uint32_t cycle,
                                    const char *omitted);
void job_command_free(struct job_command *command);
