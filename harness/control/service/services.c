#include "control/service/services.h"

#include <stdlib.h>

#define LIST_SERVICE(name) &name##_service,

const struct service *const services[] = {SERVICES(LIST_SERVICE) NULL};

void services_create(struct session *session)
{
    session->services = xcalloc(COUNT_OF(services), sizeof(void *));
    for (size_t i = 0; services[i]; i++)
        session->services[i] = services[i]->create ? services[i]->create(session) : session;
}

void services_destroy(struct session *session)
{
    for (size_t i = 0; services[i]; i++) {
        if (services[i]->destroy)
            services[i]->destroy(session->services[i]);
    }
    free(session->services);
}

/* The index of the closing NULL if there is none. */
static size_t index_for(enum callback callback)
{
    size_t i = 0;

    while (services[i] && !(services[i]->callbacks & SERVES(callback)))
        i++;
    return i;
}

void services_serve(struct request *request)
{
    const size_t i = index_for(request->callback);

    if (services[i])
        services[i]->serve(request->session->services[i], request);
    else
        request_answer_status(request, PMIX_ERR_NOT_SUPPORTED);
}

void services_time_out(void *context)
{
    struct request *request = context;
    const size_t i = index_for(request->callback);

    if (services[i] && services[i]->time_out)
        services[i]->time_out(request->session->services[i], request);
    else
        request_answer_status(request, PMIX_ERR_TIMEOUT);
}

void services_conclude(struct session *session)
{
    for (size_t i = 0; services[i]; i++) {
        if (services[i]->conclude)
            services[i]->conclude(session->services[i]);
    }
}

void *service_state(const struct session *session, const struct service *service)
{
    size_t i = 0;

    while (services[i] && services[i] != service)
        i++;
    return session->services[i];
}
