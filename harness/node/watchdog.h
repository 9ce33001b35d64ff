/* Cleans up after a controller that was killed outright. */
#pragma once

#include "util/error.h"

/* Starts a thread that waits for the controller's socket to close, and then ends this node's
 * descendants, removes the run's scratch folder and exits. It works while the loop is stuck. */
bool watchdog_start(const char *scratch, struct error *error);
