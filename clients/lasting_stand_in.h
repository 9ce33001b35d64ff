/* A stand-in that serves one check after another, since starting a library for each of hundreds of
 * checks takes too long. A check that fails or crashes ends it, and the next one gets a fresh
 * process. Its role is a folder of its own, which is also its TMPDIR. */
#pragma once

#include "lib/client.h"

/* Has a stand-in run this check. Consecutive checks with the same `kind` share the process. */
void lasting_stand_in_run(struct client *c, const char *kind);

/* The body of the checks' `stand_in`: runs `enter` once, and then `part` for each check. */
void lasting_stand_in_serve(struct client *c, void (*enter)(struct client *c),
                            void (*part)(struct client *c));

/* Called from `part`: makes this check the stand-in's last. */
void lasting_stand_in_retire(void);
