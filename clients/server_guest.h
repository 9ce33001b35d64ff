/* A guest is a client of a private server (server_host.h): a process of this program that makes the
 * PMIx calls it is told to and reports their results. It asserts nothing itself. */
#pragma once

#include "lib/calls.h"

#define GUEST_OPTION "--guest"

enum deed {
    DO_INIT,
    DO_FINALIZE,
    DO_EXIT, /* without a report */
    DO_COMMIT,
    DO_GET,
    DO_GET_IMMEDIATE,
    DO_FENCE,
    DO_START_FENCE,
    DO_POLL_FENCE, /* PMIX_OPERATION_IN_PROGRESS while the started fence is open */
    DO_FINISH_FENCE,
    DO_PUBLISH,
    DO_LOOKUP,
    DO_UNPUBLISH,
    DO_SPAWN,
    DO_CONNECT,
    DO_DISCONNECT,
    DO_ABORT,
    DO_QUERY,
    DO_ALLOCATE,
    DO_CONTROL_JOB,
};

struct guest;

/* For main, when it is given GUEST_OPTION. */
_Noreturn void guest_main(void);

const char *deed_name(enum deed deed);

/* Starts the process of a registered client. The process ends with its server, if not before. */
struct guest *guest_start(struct client *c, pmix_proc_t identity);

/* As guest_start, and then has the guest call PMIx_Init. */
struct guest *guest_connect(struct client *c, pmix_proc_t identity);

/* Returns at once; guest_result waits for the status. */
void guest_begin(struct guest *guest, enum deed deed);
pmix_status_t guest_result(struct guest *guest);
pmix_status_t guest_do(struct guest *guest, enum deed deed);

void guest_begin_get(struct guest *guest, enum deed deed, pmix_proc_t owner, const char *key);
struct reading guest_reading(struct guest *guest);
struct reading guest_get(struct guest *guest, pmix_proc_t owner, const char *key);

bool guest_has_result(const struct guest *guest);

/* A descriptor that is readable when the guest has a result. */
int guest_descriptor(const struct guest *guest);

/* Makes the guest exit, finalized or not, and waits for the exit. */
void guest_dismiss(struct guest *guest);
