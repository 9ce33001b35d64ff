/* `harness run` and `harness list`. The commands return the exit code. */
#pragma once

#include "cli/options.h"
#include "suite/selection.h"

struct run_request {
    const struct options *options; /* with the server's library identified */
    const struct selection *selection;
    int signals;               /* delivers the signals that end the run early */
    bool is_repeat;            /* its cases run even if no job starts */
    const char *stage;         /* the run's title, if it is one of several */
    const json_t *time_limits; /* microseconds by case, where they replace longer timeouts */
};

/* Runs the cases, saves the results and returns their document. If it cannot start, it says why and
 * returns NULL. Either way, `code` is what `harness run` would exit with. */
json_t *run_cases(const struct run_request *request, int *code);

int command_run(struct options *options);
int command_list(struct options *options);
