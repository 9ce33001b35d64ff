#include "host/services.h"

#include <stdlib.h>

#define LIST_SERVICE(name) &name##_service,

const struct service *const services[] = {SERVICES(LIST_SERVICE) NULL};

void services_create(struct job_tree *tree)
{
    tree->services = xcalloc(COUNT_OF(services), sizeof(void *));
    for (size_t i = 0; services[i]; i++)
        tree->services[i] = services[i]->create ? services[i]->create(tree) : tree;
}

void services_destroy(struct job_tree *tree)
{
    for (size_t i = 0; services[i]; i++) {
        if (services[i]->destroy)
            services[i]->destroy(tree->services[i]);
    }
    free(tree->services);
}

/* The index of the service for this callback, or of the closing NULL if there is none. */
static size_t index_for(enum callback callback)
{
    size_t i = 0;

    while (services[i] && !services[i]->serves[callback])
        i++;
    return i;
}

void services_serve(struct request *request)
{
    const size_t i = index_for(request->callback);

    if (services[i])
        services[i]->serve(request->tree->services[i], request);
    else
        request_answer_status(request, PMIX_ERR_NOT_SUPPORTED);
}

void services_time_out(void *context)
{
    struct request *request = context;
    const size_t i = index_for(request->callback);

    if (services[i] && services[i]->time_out)
        services[i]->time_out(request->tree->services[i], request);
    else
        request_answer_status(request, PMIX_ERR_TIMEOUT);
}

void services_conclude(struct job_tree *tree)
{
    for (size_t i = 0; services[i]; i++) {
        if (services[i]->conclude)
            services[i]->conclude(tree->services[i]);
    }
}

void *service_state(const struct job_tree *tree, const struct service *service)
{
    size_t i = 0;

    while (services[i] && services[i] != service)
        i++;
    return tree->services[i];
}
