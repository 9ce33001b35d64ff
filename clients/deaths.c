/* A rank is killed while it waits in a collective, and only then do the others enter it. Whatever
 * status they get, they must get one, once, from a server that still answers. */
#include "lib/expect.h"
#include "lib/host.h"
#include "wire/record.h"

#include <signal.h>

struct collective {
    void (*prepare)(struct client *c); /* may be NULL */
    struct call *(*enter)(struct client *c);
};

static const proc_list *everyone(struct client *c)
{
    return proc_list_of(c, 0, c->size, 1);
}

static const char *group_name(struct client *c)
{
    return check_key(c, c->nspace);
}

static struct call *enter_fence(struct client *c)
{
    SETUP(c, put_and_commit(check_key(c, "card"), U32_VALUE(c->rank)));
    return start_fence(c, NULL, flag(c, PMIX_COLLECT_DATA));
}

static struct call *enter_connect(struct client *c)
{
    struct call *call = call_create(c);

    return call_started(
        call, PMIx_Connect_nb(everyone(c)->procs, c->size, NULL, 0, call_on_status, call));
}

static void connect_all(struct client *c)
{
    SETUP(c, PMIx_Connect(everyone(c)->procs, c->size, NULL, 0));
}

static struct call *enter_disconnect(struct client *c)
{
    struct call *call = call_create(c);

    return call_started(
        call, PMIx_Disconnect_nb(everyone(c)->procs, c->size, NULL, 0, call_on_status, call));
}

static struct call *enter_construct(struct client *c)
{
    struct call *call = call_create(c);

    return call_started(call, PMIx_Group_construct_nb(group_name(c), everyone(c)->procs, c->size,
                                                      NULL, 0, call_on_results, call));
}

static void construct_group(struct client *c)
{
    pmix_info_t *results = NULL;
    size_t count = 0;

    SETUP(c, PMIx_Group_construct(group_name(c), everyone(c)->procs, c->size, NULL, 0, &results,
                                  &count));
    keep_results(c, results, count);
}

static struct call *enter_destruct(struct client *c)
{
    struct call *call = call_create(c);

    return call_started(call, PMIx_Group_destruct_nb(group_name(c), NULL, 0, call_on_status, call));
}

static void last_rank_dies_inside(struct client *c)
{
    const struct collective *collective = c->check->data;

    need_our_host(c, "a job that outlives one of its processes");
    if (collective->prepare)
        collective->prepare(c);
    barrier(c);
    if (c->rank == c->size - 1) {
        EXPECT_PENDING(c, "a collective that only this rank has entered", collective->enter(c));
        host_announce(EXPECT_DIE);
        raise(SIGKILL);
    }
    /* This barrier completes once the last rank has died. */
    barrier(c);
    flush_server();

    struct call *call = collective->enter(c);

    call_wait(call);
    flush_server();
    EXPECT_NUMBER(c, "callbacks for the collective", call_callback_count(call),
                  call_return_value(call) == PMIX_SUCCESS);
}

#define DEATH_CHECK(check_name, ...)                                                          \
    {                                                                                         \
        .name = (check_name), .req = "", .run = last_rank_dies_inside, .needs = NEEDS_REMOTE, \
        .uses_up_job = true, .data = &(const struct collective)                               \
        {                                                                                     \
            __VA_ARGS__                                                                       \
        }                                                                                     \
    }

static const struct client_check checks[] = {
    DEATH_CHECK("fence", NULL, enter_fence),
    DEATH_CHECK("connect", NULL, enter_connect),
    DEATH_CHECK("disconnect", connect_all, enter_disconnect),
    DEATH_CHECK("construct", NULL, enter_construct),
    DEATH_CHECK("destruct", construct_group, enter_destruct),
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "deaths", checks, COUNT_OF(checks));
}
