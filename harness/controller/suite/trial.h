/* The jobs that show whether a launcher is fit to run the suites. */
#pragma once

#include "suite/run_document.h"

/* False, with the reason shown and among the run's warnings, if no case can be judged. It notes in
 * `launcher` whether its fences need their cure. */
bool trial_of_launcher(struct suite_run *run, struct launcher *launcher);
