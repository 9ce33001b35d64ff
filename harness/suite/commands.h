/* `harness run` and `harness list`. The commands return the exit code. */
#pragma once

#include "cli/options.h"
#include "suite/selection.h"

struct run_order {
    const struct options *options; /* with the server's library identified */
    const struct selection *selection;
    int signals;               /* delivers those that end the run early */
    const char *stage;         /* its title, if the run is one of several */
    const json_t *time_limits; /* microseconds by case, where they replace longer timeouts */
};

/* Runs the cases, saves the results and returns their record. If it cannot start, it says why and
 * returns NULL. Either way, `code` is what `harness run` would exit with. */
json_t *run_cases(const struct run_order *order, int *code);

/* How many cases run side by side, if there are enough. */
uint32_t worker_count(const struct options *options);

int command_run(struct options *options);
int command_list(const struct options *options);
