/* Where an event goes, which system events a server gets, and the listener. */
#include "wire/events.h"
#include "host/service/event_route.h"
#include "node/listener.h"
#include "node/subscriptions.h"
#include "unit.h"
#include "wire/arguments.h"

#include <event2/event.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

/* Five nodes: `main` on 0-2, `child` on 2, and two tools that share a namespace on 1 and 3. */
static struct rank main_ranks[] = {
    {.number = 0, .node = 0}, {.number = 1, .node = 1}, {.number = 2, .node = 2}};
static struct job *jobs[] = {
    &(struct job){.spec.nspace = "main", .ranks = main_ranks, .size = COUNT_OF(main_ranks)},
    &(struct job){.spec.nspace = "child", .ranks = &(struct rank){.node = 2}, .size = 1},
    &(struct job){
        .spec.nspace = "tool", .ranks = &(struct rank){.number = 4, .node = 1}, .size = 1},
    &(struct job){
        .spec.nspace = "tool", .ranks = &(struct rank){.number = 9, .node = 3}, .size = 1},
};
static const struct plan plan = {.job.placement.nodes = 5};
static const struct job_tree tree = {
    .context.plan = &plan, .jobs = jobs, .job_count = COUNT_OF(jobs)};

/* Each begins on node 1. */
static const struct {
    const char *source;
    pmix_data_range_t range;
    pmix_proc_t listed[2];
    bool stays_local;
    const char *nodes; /* NULL if it is refused */
} routes[] = {
    {"main", PMIX_RANGE_SESSION, .nodes = "0,2-4"},
    {"main", PMIX_RANGE_GLOBAL, .nodes = "0,2-4"},
    {"main", PMIX_RANGE_UNDEF, .nodes = "0,2-4"},
    {"main", PMIX_RANGE_GLOBAL, .stays_local = true, .nodes = ""},
    {"main", PMIX_RANGE_NAMESPACE, .nodes = "0,2"},
    {"tool", PMIX_RANGE_NAMESPACE, .nodes = "3"},
    {"stranger", PMIX_RANGE_NAMESPACE, .nodes = ""},
    {"main", PMIX_RANGE_RM, .nodes = ""},
    {"main", PMIX_RANGE_LOCAL, .nodes = ""},
    {"main", PMIX_RANGE_PROC_LOCAL, .nodes = ""},
    {"main", PMIX_RANGE_CUSTOM, {{"main", 2}, {"child", 0}}, .nodes = "2"},
    {"main", PMIX_RANGE_CUSTOM, {{"main", 1}, {"tool", 9}}, .nodes = "3"},
    {"tool", PMIX_RANGE_CUSTOM, {{"main", PMIX_RANK_WILDCARD}}, .nodes = "0,2"},
    {"main", PMIX_RANGE_CUSTOM, {{"stranger", 0}}, .nodes = "0,2-4"},
    {"main", PMIX_RANGE_CUSTOM, .nodes = NULL},
    {"main", PMIX_RANGE_INVALID, .nodes = NULL},
};

START_TEST(an_event_goes_to_the_other_nodes_in_its_range)
{
    const pmix_proc_t *listed = routes[_i].listed;
    struct attrs event = {0};
    struct rank_set nodes = {0};
    struct text list = {0};

    attrs_add_proc(&event, ARG_PROC, routes[_i].source, 1);
    attrs_add_number(&event, ARG_RANGE, PMIX_DATA_RANGE, routes[_i].range);

    struct attrs *info = attrs_add_array(&event, ARG_INFO, PMIX_INFO);

    attrs_add_number(info, PMIX_EVENT_STAYS_LOCAL, PMIX_BOOL, routes[_i].stays_local);
    if (*listed[1].nspace)
        attrs_add_procs(info, PMIX_EVENT_CUSTOM_RANGE, listed, 2);
    else if (*listed[0].nspace)
        attrs_add_proc(info, PMIX_EVENT_CUSTOM_RANGE, listed[0].nspace, listed[0].rank);
    ck_assert_int_eq(event_route(&tree, 1, &event, &nodes),
                     routes[_i].nodes ? PMIX_SUCCESS : PMIX_ERR_BAD_PARAM);
    text_add_rank_list(&list, &nodes);
    ASSERT_TEXT(&list, routes[_i].nodes ? routes[_i].nodes : "");
    rank_set_free(&nodes);
    attrs_free(&event);
}
END_TEST

START_TEST(a_system_event_is_admitted_only_while_it_is_asked_for)
{
    static const int32_t asked[] = {PMIX_EVENT_SYS_BASE, PMIX_EVENT_SYS_OTHER, PMIX_EVENT_JOB_END};
    struct attrs codes = {0};

    for (size_t i = 0; i < COUNT_OF(asked); i++)
        attrs_add_number(&codes, "", PMIX_STATUS, asked[i]);
    ck_assert(!subscriptions_admit(PMIX_EVENT_SYS_BASE));
    subscriptions_add(&codes);
    ck_assert(subscriptions_admit(PMIX_EVENT_SYS_BASE));
    ck_assert(!subscriptions_admit(PMIX_EVENT_NODE_DOWN));
    subscriptions_remove(&(struct attrs){codes.items, 1});
    ck_assert(!subscriptions_admit(PMIX_EVENT_SYS_BASE));
    ck_assert(subscriptions_admit(PMIX_EVENT_SYS_OTHER));
    subscriptions_remove(&codes);
    ck_assert(subscriptions_admit(PMIX_EVENT_JOB_END));
    attrs_free(&codes);
}
END_TEST

static int listen_on_loopback(struct sockaddr_in *address)
{
    const int fd = socket(AF_INET, SOCK_STREAM, 0);
    socklen_t size = sizeof(*address);

    *address = (struct sockaddr_in){.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    ck_assert_int_ge(fd, 0);
    ck_assert_int_eq(bind(fd, (struct sockaddr *)address, size), 0);
    ck_assert_int_eq(listen(fd, 1), 0);
    ck_assert_int_eq(getsockname(fd, (struct sockaddr *)address, &size), 0);
    return fd;
}

static void keep_connection(int connection, void *place)
{
    *(int *)place = connection;
}

START_TEST(the_listener_hands_over_each_connection)
{
    struct event_base *loop = loop_create();
    struct sockaddr_in address;
    const int fd = listen_on_loopback(&address);
    int accepted = -1;
    struct listener *listener = listener_create(loop, fd, keep_connection, &accepted);

    for (const char *sent = "ab"; *sent; sent++) {
        const int caller = socket(AF_INET, SOCK_STREAM, 0);
        char received = 0;

        ck_assert_int_eq(connect(caller, (struct sockaddr *)&address, sizeof(address)), 0);
        ck_assert_int_eq(write(caller, sent, 1), 1);
        event_base_loop(loop, EVLOOP_ONCE);
        ck_assert_int_eq(read(accepted, &received, 1), 1);
        ck_assert_int_eq(received, *sent);
        ck_assert(fcntl(accepted, F_GETFD) & FD_CLOEXEC);
        close(accepted);
        close(caller);
    }
    /* Once the socket is shut down, the loop has nothing left to watch. */
    shutdown(fd, SHUT_RDWR);
    ck_assert_int_eq(event_base_dispatch(loop), 1);
    listener_destroy(listener);
    close(fd);
    event_base_free(loop);
}
END_TEST

START_TEST(the_listener_refuses_a_socket_that_does_not_listen)
{
    const int fd = socket(AF_INET, SOCK_STREAM, 0);

    ck_assert_ptr_null(listener_create(NULL, fd, keep_connection, NULL));
    ck_assert_ptr_null(listener_create(NULL, -1, keep_connection, NULL));
    close(fd);
}
END_TEST

SUITE(events)
{
    ADD_TABLE_TEST(an_event_goes_to_the_other_nodes_in_its_range, routes);
    tcase_add_test(tests, a_system_event_is_admitted_only_while_it_is_asked_for);
    tcase_add_test(tests, the_listener_hands_over_each_connection);
    tcase_add_test(tests, the_listener_refuses_a_socket_that_does_not_listen);
}
