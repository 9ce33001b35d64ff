/* Counting SIGUSR1, to see which ranks a request signals. */
#pragma once

#include "lib/client.h"

/* From now on, SIGUSR1 is counted. */
void catch_user_signal(struct client *c);

/* Every rank calls this after the signal was requested. Asserts that a target gets one SIGUSR1, and
 * other ranks none. */
void expect_user_signal(struct client *c, bool is_target);
