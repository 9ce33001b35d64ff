/* Upcalls that nodes have passed on, from their arrival until their answer. */
#pragma once

#include "host/job_tree.h"
#include "host/state/collective.h"
#include "util/queue.h"
#include "wire/arguments.h"

struct request {
    struct job_tree *tree;
    enum callback callback;
    uint32_t node;
    struct rank *caller; /* NULL if the upcall names none, or the server itself */
    struct attrs arguments;
    struct attrs directives;

    /* Private to request.c */
    TAILQ_ENTRY(request) link;
    uint64_t id;
    struct alarm *alarm;
};

struct requests *requests_create(struct job_tree *tree);

/* Frees pending requests without answering them. */
void requests_destroy(struct requests *requests);

/* Gives a REQUEST to its service, and starts its time limit. */
void requests_take(struct requests *requests, uint32_t node, const struct message *message);

/* Answers and frees the request. Node commands that have it as their context no longer call their
 * `done`. */
void request_answer(struct request *request, const struct answer *answer);
void request_answer_status(struct request *request, int32_t status);

/* Frees the results. */
void request_answer_results(struct request *request, int32_t status, struct attrs *results);

/* The request's PMIX_LOCAL_COLLECTIVE_STATUS: the library's status for the participants on its
 * node. */
int32_t request_local_status(const struct request *request);

/* Adds the request to the collective over its ARG_PROCS, as its node's share. The request is the
 * share's ticket. */
void request_contribute(struct request *request, struct collectives *table);
