#include "host/state/output_routes.h"
#include "unit.h"
#include "wire/iof.h"

enum { OUT = PMIX_FWD_STDOUT_CHANNEL, ERR = PMIX_FWD_STDERR_CHANNEL };

static struct output_routes sample_routes(void)
{
    struct output_routes routes = {0};

    routes_add(&routes, (struct output_route){{"a", 1}, OUT, 0, true});
    routes_add(&routes, (struct output_route){{"a", 1}, OUT | ERR, 0, true});
    routes_add(&routes, (struct output_route){{"a", PMIX_RANK_WILDCARD}, OUT, 1, true});
    routes_add(&routes, (struct output_route){{"b", PMIX_RANK_WILDCARD}, ERR, 0, false});
    routes_add(&routes, (struct output_route){{"", 7}, ERR, 2, true});
    return routes;
}

static const struct {
    pmix_proc_t source;
    uint32_t channel;
    const char *nodes;
    const char *once_node_0_stops;
} deliveries[] = {
    {{"a", 1}, OUT, "0-1", "1"}, {{"a", 1}, ERR, "0", ""}, {{"a", 0}, OUT, "1", "1"},
    {{"a", 0}, ERR, "", ""},     {{"ab", 1}, OUT, "", ""}, {{"b", 7}, ERR, "0,2", "0,2"},
};

static void assert_nodes(const struct output_routes *routes, int row, const char *expected)
{
    struct rank_set nodes = routes_nodes(routes, &deliveries[row].source, deliveries[row].channel);
    struct text text = {0};

    text_add_rank_list(&text, &nodes);
    ASSERT_TEXT(&text, expected);
    ck_assert_int_eq((routes_channels(routes, &deliveries[row].source) & deliveries[row].channel) !=
                         0,
                     nodes.count != 0);
    rank_set_free(&nodes);
}

START_TEST(gives_output_once_to_each_node_that_wants_it)
{
    struct output_routes routes = sample_routes();

    assert_nodes(&routes, _i, deliveries[_i].nodes);
    routes_stop_pulls(&routes, 0);
    assert_nodes(&routes, _i, deliveries[_i].once_node_0_stops);
    routes_free(&routes);
}
END_TEST

static const struct {
    int64_t value;
    uint32_t type;
    bool covers_rank_0;
    bool covers_rank_1;
} stdin_directives[] = {
    {1, PMIX_BOOL, true, true},
    {0, PMIX_BOOL, false, false},
    {0, PMIX_PROC_RANK, true, false},
    {1, PMIX_PROC_RANK, false, true},
    {PMIX_RANK_WILDCARD, PMIX_PROC_RANK, true, true},
    {PMIX_RANK_UNDEF, PMIX_PROC_RANK, false, false},
};

START_TEST(gives_stdin_only_to_the_ranks_named)
{
    struct job_spec spec = {0};

    ck_assert(!rank_takes_stdin(&spec, 0));
    attrs_add_number(&spec.directives, PMIX_FWD_STDIN, stdin_directives[_i].type,
                     stdin_directives[_i].value);
    ck_assert_int_eq(rank_takes_stdin(&spec, 0), stdin_directives[_i].covers_rank_0);
    ck_assert_int_eq(rank_takes_stdin(&spec, 1), stdin_directives[_i].covers_rank_1);
    attrs_free(&spec.directives);
}
END_TEST

SUITE(routes)
{
    ADD_TABLE_TEST(gives_output_once_to_each_node_that_wants_it, deliveries);
    ADD_TABLE_TEST(gives_stdin_only_to_the_ranks_named, stdin_directives);
}
