/* How a client starts itself again to play a part in a check: `PROGRAM OPTION CHECK ROLE`. */
#pragma once

#include "lib/client.h"

#define CHILD_OPTION "--child"
#define STAND_IN_OPTION "--stand-in"
#define GUEST_OPTION "--guest"

/* The exit codes by which a stand-in reports to the rank that started it. */
enum stand_in_exit { STAND_IN_ASSERTED = 70, STAND_IN_WAS_IDLE, STAND_IN_ENDED_CHECK };

/* The argv that starts this program in a role. It lasts until the client ends. */
char **role_command(struct client *c, const char *option, const char *role);
