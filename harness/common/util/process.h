/* Starting child processes, and making sure that none outlives us. */
#pragma once

#include "util/error.h"
#include "util/text.h"

#include <stdint.h>
#include <sys/types.h>

enum { CHILD_DESCRIPTORS = 4 };

enum child_isolation {
    CHILD_OWN_GROUP,
    CHILD_OWN_SESSION, /* out of reach of the terminal's signals */
};

struct child_spec {
    const char *path;
    char *const *argv;
    char *const *env;
    const char *folder;         /* the working directory; NULL or "" for ours */
    int fds[CHILD_DESCRIPTORS]; /* become 0 to 3, with -1 for /dev/null; all others are closed */
    enum child_isolation isolation;
    int signal_on_parent_death;
    pid_t tracer; /* for PR_SET_PTRACER: its descendants may trace the child; or 0 */
};

enum spawn_result {
    SPAWN_STARTED,
    SPAWN_NO_RESOURCES, /* the machine refused a process or a descriptor */
    SPAWN_NOT_RUNNABLE, /* the kernel refused the program */
};

/* Safe in a process with threads. Call it from the thread that lives longest. */
enum spawn_result process_spawn(const struct child_spec *spec, pid_t *pid, struct error *error);

/* Runs `argv[0]` to its end, and captures the start of its output. The program is killed if it
 * prints nothing for half a minute. False if it could not be started. */
bool process_capture(char *const argv[], char *const env[], struct text *output, int *wait_status,
                     struct error *error);

/* Closes that descriptor and all above it. */
void process_close_from(int first);

void process_lift_descriptor_limit(void);

/* Whether a process or a thread has begun to exit, or is gone. It closes its files after that. */
bool process_is_exiting(int32_t pid);

/* _exit, for a process whose exit handlers would race the threads of a library that is still in
 * use. A leak checker still gets to report, and gcov to write its counts. */
_Noreturn void process_leave(int status);

/* The process's RssAnon, RssShmem and VmSwap together. False if the process has ended. */
bool process_memory(int32_t pid, uint64_t *kibibytes);

/* Makes this process the parent of its orphaned descendants, and lifts its descriptor limit. */
void process_become_supervisor(void);

/* Kills and reaps every descendant, except children inherited from before
 * process_become_supervisor (`harness > >(tee log)` has one). */
void process_end_descendants(void);

/* `exited with status 3`, `was killed by signal 11 (SIGSEGV)` */
void text_add_wait_status(struct text *text, int status);
void text_add_signal(struct text *text, int number);
