/* A service is the controller's half of a family of callbacks, and holds the state that spans
 * nodes. That state lasts for one job tree. */
#pragma once

#include "host/records.h"
#include "host/request.h"

/* Every function may be NULL. */
struct service {
    bool serves[CALLBACK_COUNT];

    /* Returns the `state` that the other functions take. If this is NULL, `state` is the job
     * tree. */
    void *(*create)(struct job_tree *tree);
    void (*destroy)(void *state); /* must not answer pending requests */

    /* Must answer the request exactly once, now or later. */
    void (*serve)(void *state, struct request *request);
    /* Must answer the timed-out request now. If this is NULL, the answer is PMIX_ERR_TIMEOUT. */
    void (*time_out)(void *state, struct request *request);

    void (*job_registered)(void *state, struct job *job); /* just before its ranks start */
    void (*job_started)(void *state, struct job *job);
    void (*job_ended)(void *state, struct job *job); /* even if it never started */
    /* Called for every upcall that names the rank, before any rule is applied to it. */
    void (*rank_called)(void *state, struct rank *rank, const struct msg_upcall *upcall);
    void (*rank_ended)(void *state, struct rank *rank);

    /* Gets every node notice, including those meant for another service. */
    void (*on_notice)(void *state, uint32_t node, const char *name, const struct attrs *arguments);
    /* The records that the service handles, ending with an entry that has no name. */
    const struct record_kind *records;

    /* Adds a line to a hang report for each thing that the service waits for. */
    void (*describe)(void *state, struct text *lines);
    void (*conclude)(void *state);
};

/* The formatter never settles on a layout for this. */
/* clang-format off */
#define SERVICES(X) \
    X(abort) X(fence) X(dmodex) X(connect) X(spawn) X(publish) X(query) X(log) X(events) \
    X(group) X(pset) X(tool) X(iof) X(jobctl) X(alloc) X(monitor) X(cred) X(fabric) X(habits)
/* clang-format on */

#define DECLARE_SERVICE(name) extern const struct service name##_service;
SERVICES(DECLARE_SERVICE)

/* NULL-terminated, in the order of a job tree's `services`. */
extern const struct service *const services[];

#define TELL_SERVICES(tree, hook, ...)                                     \
    do {                                                                   \
        for (size_t each = 0; services[each]; each++) {                    \
            if (services[each]->hook)                                      \
                services[each]->hook((tree)->services[each], __VA_ARGS__); \
        }                                                                  \
    } while (0)

void services_create(struct job_tree *tree);
void services_destroy(struct job_tree *tree);
void services_serve(struct request *request);
void services_time_out(void *context);
void services_conclude(struct job_tree *tree);

void *service_state(const struct job_tree *tree, const struct service *service);
