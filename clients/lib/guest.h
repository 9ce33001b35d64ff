/* A guest is a client of a private server (private_server.h): a process of this program that makes
 * the PMIx calls it is told to, or runs a part of the check, and reports the results. */
#pragma once

#include "lib/calls.h"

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
    DO_PART,
};

struct guest;

/* For client.c: the guest's main function, and how it passes on the `end` record of a part. */
_Noreturn void guest_main(struct client *c);
_Noreturn void guest_report_end(const char *const fields[]);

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

/* A function of this program for a guest to run. It may assert, and a failure ends the check once
 * the server's side waits for the result. It cannot make requests of the harness. After DO_INIT,
 * `c->self`, `c->nspace` and `c->rank` are the guest's. */
typedef pmix_status_t guest_part(struct client *c, const void *argument);

enum { LARGEST_PART_ARGUMENT = 1024 };

/* `argument` is copied, so the pointers in it mean nothing to the guest. It may be NULL. */
void guest_begin_part(struct guest *guest, guest_part *part, const void *argument, size_t size);
pmix_status_t guest_run(struct guest *guest, guest_part *part, const void *argument, size_t size);

/* Waits for a result from each guest, in the order in which they come, so that one guest's failure
 * is reported even if the others wait for it. Returns the first that is no success. */
pmix_status_t guests_result(struct guest *const guests[], size_t count);

pid_t guest_pid(const struct guest *guest);

bool guest_has_result(const struct guest *guest);

/* A descriptor that is readable when the guest has a result. */
int guest_descriptor(const struct guest *guest);

/* Makes the guest exit, finalized or not, and waits for the exit. */
void guest_dismiss(struct guest *guest);
