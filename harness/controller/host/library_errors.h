/* The `PMIX ERROR` lines that libpmix prints, in servers and in ranks. */
#pragma once

#include "util/words.h"

/* Adds each distinct line of the logs in a folder, without its host and process id. */
void library_errors_collect(const char *folder, struct words *lines);
