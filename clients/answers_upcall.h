/* An upcall on its way through the host of answers_host.h. */
#pragma once

#include "answers_host.h"

/* Queries by which newer libraries ask the host to resolve peers and nodes */
#define RESOLVE_PEERS_KEY "pmix.qry.peers"
#define RESOLVE_NODES_KEY "pmix.qry.node"

typedef void any_fn(void);

/* The type of an upcall's callback, and what a rich reply holds */
enum reply_form {
    STATUS_REPLY,
    MODEX_REPLY,
    LOOKUP_REPLY,
    SPAWN_REPLY,
    TOOL_REPLY,
    CREDENTIAL_REPLY,
    VALIDATION_REPLY,
    INFO_REPLY,
    MEMBERS_REPLY,
    PEERS_REPLY,
    NODES_REPLY,
};

/* Memory that the library passed to the host, and what it held then. */
struct loan {
    const char *name;
    const void *start;
    void *copy;
    size_t size;
};

struct upcall {
    enum callback slot;
    enum reply_form form;
    any_fn *done;
    void *context;
    struct text arguments;
    struct loan *loans; /* an array comes before what its entries point to */
    size_t loan_count;
    pmix_byte_object_t data; /* of a modex reply; the upcall owns it */
    pmix_proc_t members[LOCAL_RANKS + 1];
    size_t member_count;
    struct answer answer;
    bool is_chosen;
    struct reply_data *reply;
    struct upcall *next;
};

/* The function for a slot, in answers_slots.c; NULL for the listener. */
any_fn *slot_function(enum callback slot);

/* In answers_host.c. Takes over the upcall, and gives its return value. */
pmix_status_t host_receive(struct upcall *upcall);

/* The rest is in answers_reply.c. A release function adds one to `released`, and overwrites the
 * reply's contents. Returns whether the callback was given one. */
bool reply_send(struct upcall *upcall, _Atomic uint32_t *released);

/* Overwrites the contents, and leaves the pointers valid, so that a late reader gets wrong data. */
void reply_overwrite(struct reply_data *reply);
