/* The upcall that this rank's own request caused, as the host saw it. */
#pragma once

#include "lib/client.h"

/* The arguments of this rank's last upcall of this kind in the check, or "". */
const char *own_upcall(struct client *c, const char *callback);

/* Asserts that this rank's last such upcall holds its user and group ids. */
void expect_user_ids(struct client *c, const char *callback);
