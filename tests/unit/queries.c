#include "host/service/queries.h"
#include "unit.h"
#include "value/describe.h"
#include "wire/query.h"

#include <signal.h>
#include <sys/wait.h>

/* Job "a" has a rank on each of two nodes, and a tool is on the second. */
static struct plan plan = {.job.placement.nodes = 2};
static struct app_spec app = {.path = "program", .size = 2};
static struct job job;
static struct job tool;
static struct rank members[] = {{.job = &job, .pid = 100},
                                {.job = &job, .number = 1, .index = 1, .node = 1, .pid = 101},
                                {.job = &tool, .index = 2, .node = 1}};
static struct job job = {
    .spec = {.nspace = "a", .apps = &app, .app_count = 1}, .ranks = members, .size = 2};
static struct job tool = {.kind = JOB_TOOL, .spec.nspace = "t", .ranks = &members[2], .size = 1};
static struct job_tree tree = {.context.plan = &plan,
                               .jobs = (struct job *[]){&job, &tool},
                               .job_count = 2,
                               .ranks = (struct rank *[]){members, &members[1], &members[2]},
                               .rank_count = 3};

static struct attrs qualifiers; /* each query takes and empties them */

/* Asks on node 1. `keys` are separated by spaces. */
static void expect_answer(const char *keys, int32_t status, const char *expected)
{
    struct words list = words_split(keys, ' ');
    struct attrs queries = {0};
    struct attrs results = {0};
    struct text text = {0};
    struct attrs *query = attrs_add_array(&queries, "", PMIX_INFO);

    attrs_add_strings(query, ARG_KEYS, list.items);
    *attrs_add_array(query, ARG_QUALIFIERS, PMIX_INFO) = qualifiers;
    qualifiers = (struct attrs){0};
    ck_assert_int_eq(queries_answer(&tree, 1, &queries, &results), status);
    text_add_attrs(&text, &results);
    ASSERT_TEXT(&text, expected);
    attrs_free(&results);
    attrs_free(&queries);
    words_free(&list);
}

static const struct {
    struct rank rank;
    int state;
} fates[] = {
    {{.state = RANK_NOT_STARTED}, PMIX_PROC_STATE_LAUNCH_UNDERWAY},
    {{.state = RANK_NOT_STARTED, .is_out_of_reach = true}, PMIX_PROC_STATE_FAILED_TO_START},
    {{.state = RANK_RUNNING}, PMIX_PROC_STATE_RUNNING},
    {{.state = RANK_RUNNING, .has_connected = true}, PMIX_PROC_STATE_CONNECTED},
    {{.state = RANK_RUNNING, .is_paused = true}, PMIX_PROC_STATE_UNTERMINATED},
    {{.state = RANK_RUNNING, .is_out_of_reach = true}, PMIX_PROC_STATE_COMM_FAILED},
    {{.state = RANK_COMPLETED}, PMIX_PROC_STATE_TERMINATED},
    {{.state = RANK_FAILED, .has_connected = true}, PMIX_PROC_STATE_TERM_WO_SYNC},
    {{.state = RANK_FAILED, .wait_status = W_EXITCODE(3, 0)}, PMIX_PROC_STATE_TERM_NON_ZERO},
    {{.state = RANK_FAILED, .wait_status = SIGSEGV}, PMIX_PROC_STATE_ABORTED_BY_SIG},
    {{.state = RANK_FAILED, .was_stopped = true}, PMIX_PROC_STATE_KILLED_BY_CMD},
    {{.state = RANK_FAILED, .was_aborted = true}, PMIX_PROC_STATE_ABORTED},
};

START_TEST(a_process_has_the_state_of_its_rank)
{
    const struct rank original = members[0];
    char *expected = xasprintf(PMIX_PROC_STATE_STATUS "=%d", fates[_i].state);

    members[0] = fates[_i].rank;
    attrs_add_proc(&qualifiers, PMIX_PROCID, "a", 0);
    expect_answer(PMIX_PROC_STATE_STATUS, PMIX_SUCCESS, expected);
    members[0] = original;
    free(expected);
}
END_TEST

START_TEST(tools_are_no_jobs)
{
    expect_answer(PMIX_QUERY_NAMESPACES " " PMIX_QUERY_RESOLVE_PEERS, PMIX_SUCCESS,
                  PMIX_QUERY_NAMESPACES "=\"a\" " PMIX_QUERY_RESOLVE_PEERS "=a:1");
    attrs_add_string(&qualifiers, PMIX_NSPACE, "t");
    expect_answer(PMIX_QUERY_PROC_TABLE " " PMIX_QUERY_RESOLVE_NODE, PMIX_ERR_NOT_FOUND, "");
}
END_TEST

START_TEST(a_live_process_has_no_exit_code)
{
    attrs_add_proc(&qualifiers, PMIX_PROCID, "a", 1);
    expect_answer(PMIX_EXIT_CODE " " PMIX_PROC_PID, PMIX_ERR_PARTIAL_SUCCESS, PMIX_PROC_PID "=101");
}
END_TEST

START_TEST(what_does_not_exist_is_not_found)
{
    attrs_add_proc(&qualifiers, PMIX_PROCID, "a", 2);
    attrs_add_string(&qualifiers, PMIX_HOSTNAME, "node2");
    attrs_add_string(&qualifiers, PMIX_GROUP_ID, "none");
    expect_answer(PMIX_PROC_PID " " PMIX_QUERY_LOCAL_PROC_TABLE " " PMIX_QUERY_GROUP_MEMBERSHIP,
                  PMIX_ERR_NOT_FOUND, "");
}
END_TEST

START_TEST(a_missing_qualifier_spoils_the_query)
{
    expect_answer(PMIX_QUERY_NAMESPACES " " PMIX_QUERY_PROC_TABLE, PMIX_ERR_BAD_PARAM, "");
    expect_answer(PMIX_QUERY_PSET_MEMBERSHIP, PMIX_ERR_BAD_PARAM, "");
}
END_TEST

START_TEST(groups_keep_their_members)
{
    attrs_add_proc(&named_sets_open(&tree.groups, "g")->members, "", "a", 1);
    attrs_add_string(&qualifiers, PMIX_GROUP_ID, "g");
    expect_answer(PMIX_QUERY_NUM_GROUPS " " PMIX_QUERY_GROUP_NAMES " " PMIX_QUERY_GROUP_MEMBERSHIP,
                  PMIX_SUCCESS,
                  PMIX_QUERY_NUM_GROUPS "=1 " PMIX_QUERY_GROUP_NAMES
                                        "=[\"g\"] " PMIX_QUERY_GROUP_MEMBERSHIP "=a:1");
    named_sets_free(&tree.groups);
}
END_TEST

SUITE(queries)
{
    ADD_TABLE_TEST(a_process_has_the_state_of_its_rank, fates);
    tcase_add_test(tests, tools_are_no_jobs);
    tcase_add_test(tests, a_live_process_has_no_exit_code);
    tcase_add_test(tests, what_does_not_exist_is_not_found);
    tcase_add_test(tests, a_missing_qualifier_spoils_the_query);
    tcase_add_test(tests, groups_keep_their_members);
}
