/* The command that --launcher names, which starts the ranks under a PMIx server that is not ours.
 */
#pragma once

#include "util/error.h"
#include "util/placement.h"
#include "util/words.h"

/* The check of the fence client that shows, with no help from the host, whether a fence waits. */
#define FENCE_PROOF "holds-back"

struct launcher {
    const char *command; /* with its placeholders; NULL on our own host */
    struct words words;
    uint32_t nodes; /* the most that a case may ask for */
    char *path;
    const char *name;                /* of its program */
    bool has_worked;                 /* in a trial job */
    bool is_cancelled_by_interrupts; /* two of them, and not by SIGTERM */
    const char *fence_cure; /* NAME=VALUE, with which its fences wait; NULL if none is known */
    bool needs_fence_cure;
    char *version; /* NULL if it gives none */
};

/* `text` is a preset's name or a command, and must last as long as the launcher. */
bool launcher_parse(struct launcher *launcher, const char *text, struct error *error);

/* Finds the program, and asks for its version. */
bool launcher_identify(struct launcher *launcher, struct error *error);
void launcher_free(struct launcher *launcher);

/* The launcher's argv for a job with this placement. */
struct words launcher_words(const struct launcher *launcher, const struct placement *placement);
