/* Upcalls that nodes have passed on, from their arrival until their answer. */
#pragma once

#include "control/session.h"
#include "control/state/collective.h"
#include "util/queue.h"
#include "wire/arguments.h"

struct request {
    struct session *session;
    enum callback callback;
    uint32_t node;
    struct rank *caller; /* NULL if the upcall names none, or the server itself */
    struct attrs arguments;
    struct attrs directives;

    /* The list's own */
    TAILQ_ENTRY(request) link;
    uint64_t id;
    struct alarm *alarm;
};

struct requests *requests_create(struct session *session);

/* Answers nothing. */
void requests_destroy(struct requests *requests);

/* Gives a REQUEST to its service, and starts its time limit. */
void requests_take(struct requests *requests, uint32_t node, const struct message *message);

/* The request is gone afterwards, and orders that have it as their context are forgotten. */
void request_answer(struct request *request, const struct answer *answer);
void request_answer_status(struct request *request, int32_t status);

/* Frees the results. */
void request_answer_results(struct request *request, int32_t status, struct attrs *results);

/* What the library says of a collective's participants on the request's node. */
int32_t request_local_status(const struct request *request);

/* Makes the request a share, and its ticket, of the collective over its ARG_PROCS. */
void request_contribute(struct request *request, struct collectives *table);
