/* The controller's half of each family of callbacks: the state that spans nodes. It lasts for one
 * session. */
#pragma once

#include "control/records.h"
#include "control/request.h"

#define SERVES(callback) (UINT32_C(1) << (callback))

/* Every function may be NULL. */
struct service {
    uint32_t callbacks; /* SERVES(...) | ... */

    /* Gives the `state` that the others take; without it, that is the session. */
    void *(*create)(struct session *session);
    void (*destroy)(void *state); /* answers nothing */

    /* Must lead to one answer, then or later. */
    void (*serve)(void *state, struct request *request);
    /* Must answer now. Without it, the answer is PMIX_ERR_TIMEOUT. */
    void (*time_out)(void *state, struct request *request);

    void (*job_registered)(void *state, struct job *job); /* just before its ranks start */
    void (*job_started)(void *state, struct job *job);
    void (*job_ended)(void *state, struct job *job); /* even if it never started */
    /* Any upcall that names the rank, before its rule has had its way. */
    void (*rank_called)(void *state, struct rank *rank, const struct msg_upcall *upcall);
    void (*rank_ended)(void *state, struct rank *rank);

    /* Every node's news, whoever it is meant for. */
    void (*hear)(void *state, uint32_t node, const char *name, const struct attrs *arguments);
    /* What it takes from ranks' channels, up to one with no name. */
    const struct record_kind *records;

    /* Adds a line to a hang report for each thing that it waits for. */
    void (*describe)(void *state, struct text *lines);
    void (*conclude)(void *state);
};

/* The formatter never settles on a layout for this. */
/* clang-format off */
#define SERVICES(X) \
    X(abort) X(fence) X(dmodex) X(connect) X(spawn) X(publish) X(query) X(log) X(events) \
    X(group) X(pset) X(tool) X(iof) X(jobctl) X(alloc) X(monitor) X(cred) X(fabric)
/* clang-format on */

#define DECLARE_SERVICE(name) extern const struct service name##_service;
SERVICES(DECLARE_SERVICE)

/* Up to a NULL, in the order of a session's `services`. */
extern const struct service *const services[];

#define TELL_SERVICES(session, hook, ...)                                     \
    do {                                                                      \
        for (size_t each = 0; services[each]; each++) {                       \
            if (services[each]->hook)                                         \
                services[each]->hook((session)->services[each], __VA_ARGS__); \
        }                                                                     \
    } while (0)

void services_create(struct session *session);
void services_destroy(struct session *session);
void services_serve(struct request *request);
void services_time_out(void *context);
void services_conclude(struct session *session);

void *service_state(const struct session *session, const struct service *service);
