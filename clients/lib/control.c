#include "lib/control.h"

#include "lib/host.h"

#include <errno.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>

const bool non_blocking = true;

static sem_t signals;

bool is_non_blocking(const struct client *c)
{
    return c->check->data == &non_blocking;
}

struct reply reply_of_call(struct call *call)
{
    return (struct reply){call_wait(call), call_results(call)};
}

struct reply reply_of_results(struct client *c, pmix_status_t status, pmix_info_t *results,
                              size_t count)
{
    return (struct reply){status, keep_results(c, results, count)};
}

struct reply request_allocation(struct client *c, pmix_alloc_directive_t operation,
                                const struct directives *directives)
{
    pmix_info_t *items = (pmix_info_t *)items_of(directives);
    struct call *call = call_create(c);
    pmix_info_t *results = NULL;
    size_t count = 0;

    if (is_non_blocking(c))
        return reply_of_call(
            call_started(call, PMIx_Allocation_request_nb(operation, items, count_of(directives),
                                                          call_on_results, call)));

    const pmix_status_t status =
        PMIx_Allocation_request(operation, items, count_of(directives), &results, &count);

    return reply_of_results(c, status, results, count);
}

struct directives *node_count(struct client *c, struct directives *list, uint64_t count)
{
    return directive(c, list, PMIX_ALLOC_NUM_NODES, U64_VALUE(count));
}

struct directives *allocation_of(struct client *c, struct directives *list, struct reply granted)
{
    const char *id = attrs_string(granted.results, PMIX_ALLOC_ID);

    EXPECT_STATUS(c, granted.status, PMIX_SUCCESS);
    EXPECT_TRUE(c, "the results hold a PMIX_ALLOC_ID", id && *id);
    return directive(c, list, PMIX_ALLOC_ID, STRING_VALUE(id));
}

struct directives *unknown_requirement(struct client *c, struct directives *list)
{
    return required(directive(c, list, "harness.no-such-directive", BOOL_VALUE(true)));
}

const char *own_upcall(struct client *c, const char *callback)
{
    const char *caller = client_text(c, "proc=%s:%u ", c->nspace, c->rank);

    return host_upcalls(c, (struct upcall_query){callback, c->node, caller, 0}).latest;
}

void expect_user_ids(struct client *c, const char *callback)
{
    const char *arguments = own_upcall(c, callback);

    EXPECT_TRUE(c, "the request reached the host", *arguments);
    EXPECT_CONTAINS(c, "the user id in the upcall", arguments,
                    client_text(c, PMIX_USERID "=%u", geteuid()));
    EXPECT_CONTAINS(c, "the group id in the upcall", arguments,
                    client_text(c, PMIX_GRPID "=%u", getegid()));
}

const char *scratch_path(struct client *c, const char *name)
{
    const struct reading folder = get(c, c->rank, PMIX_PROCDIR, NULL);

    SETUP(c, folder.status);
    SETUP(c, folder.string ? PMIX_SUCCESS : PMIX_ERR_TYPE_MISMATCH);
    return client_text(c, "%s/%s", folder.string, check_key(c, name));
}

void append_to_file(struct client *c, const char *path, const char *text)
{
    FILE *file = fopen(path, "ae");
    const bool is_written = file && fputs(text, file) >= 0;

    if (!file || fclose(file) != 0 || !is_written)
        check_stop(c, OUTCOME_ERROR, HERE, client_text(c, "writing %s: %s", path, strerror(errno)),
                   NULL, NULL);
}

static void count_signal(int number)
{
    (void)number;
    sem_post(&signals);
}

void catch_user_signal(struct client *c)
{
    sem_init(&signals, 0, 0);
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = count_signal, .sa_flags = SA_RESTART},
              NULL);
    barrier(c);
}

void expect_user_signal(struct client *c, bool is_target)
{
    int surplus = 0;

    barrier(c);
    if (is_target)
        TEMP_FAILURE_RETRY(sem_wait(&signals));
    barrier(c);
    sem_getvalue(&signals, &surplus);
    EXPECT_NUMBER(c, "the signals that this rank got", surplus + is_target, is_target);
    barrier(c);
}
