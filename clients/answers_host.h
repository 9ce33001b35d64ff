/* A host that fills every slot, and answers the upcalls of one of them in a chosen way. It runs a
 * private server, and replies from a thread of its own. */
#pragma once

#include "lib/private_server.h"

#define JOB "answers.job"
#define CHILD_JOB "answers.child"
#define TOOL_JOB "answers.tool"

/* The error that the host gives. */
#define DENIAL PMIX_ERR_NO_PERMISSIONS

/* The contents of rich replies */
#define FIRST_KEY "answers.first"
#define SECOND_KEY "answers.second"
#define RESULT_TEXT "the host's result"
#define RESULT_NODES PRIVATE_HOSTNAME ",there"
#define TOKEN "the host's token"

enum { LOCAL_RANKS = 2, REMOTE_RANKS = 16, CONTEXT_ID = 4711, LONGEST_ACCOUNT = 4096 };

enum way {
    LATER,   /* by the callback, from the host's thread */
    FRUGAL,  /* as LATER, but the host copies no argument and gives up its reply when it may */
    INSIDE,  /* by the callback, before the upcall returns */
    DONE,    /* by returning PMIX_OPERATION_SUCCEEDED */
    REFUSED, /* by returning an error */
    FAILED,  /* by an error to the callback */
    HELD,    /* as LATER, once host_let_go has been called */
    ABSENT,  /* not at all, since the slot is empty */
};

struct answer {
    enum way way;
    bool is_rich; /* the reply carries results, if its callback can */
};

/* What happened in the chosen slot since host_choose. */
struct account {
    uint32_t upcalls;
    char arguments[LONGEST_ACCOUNT]; /* of the latest, as `name=value;` */
    const char *spoiled;             /* an argument that changed before a FRUGAL reply, or NULL */
    uint32_t lent;                   /* replies with a release function */
    uint32_t released;
};

#define NO_CALLBACK CALLBACK_COUNT

/* Starts the server without the slot `absent`, and with `wanted` in place of a newer form of it.
 * Skips the check if the library has no such slot. Either may be NO_CALLBACK. */
void host_start(struct client *c, enum callback wanted, enum callback absent);

/* Makes the server's data of a local client the reply to every direct modex. */
void host_stock_data_of(struct client *c, pmix_proc_t owner);

void host_choose(enum callback slot, struct answer answer);

/* How the host answers in the slots that were not chosen: a way that every release can take. */
enum way usual_way(enum callback slot);

/* Waits for a HELD upcall. False if the guest has a result first. */
bool host_awaits_upcall(const struct guest *guest);
void host_let_go(void);

/* Waits for the library's thread to catch up, and has it run the function if there is one. */
void visit_library_thread(void (*function)(void *), void *argument);

/* Waits until the host and the library's thread have nothing left to do. */
const struct account *host_settle(void);

void host_stop(struct client *c);

/* Adds `key=value;` for each entry. */
void text_add_info(struct text *text, const pmix_info_t info[], size_t count);

/* Adds `name=NSPACE:RANK,NSPACE:RANK;`. */
void text_add_procs(struct text *text, const char *name, const pmix_proc_t procs[], size_t count);

/* What text_add_info makes of the entries that every rich array of results has. */
void text_add_rich_results(struct text *text);
