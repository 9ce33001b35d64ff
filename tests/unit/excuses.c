/* The bundled known defects: each is rated, and none excuses just any crash or hang. */
#include "unit.h"

#include "calls/place.h"
#include "catalog/defects.h"

static const char *const files[] = {"suites/" DEFECTS_FILE, "suites/" LAUNCHER_DEFECTS_FILE,
                                    "suites/" MEMORY_DEFECTS_FILE, "tests/sanitize/defects.yaml"};

/* Every form of a crash and a hang, at places where no defect is known, and as it was worded
 * before it had a place. */
static const struct {
    const char *message;
    const char *without;
} strangers[] = {
    {"was killed by signal 11 (SIGSEGV) in PMIx_Get_version", "was killed by signal 11 (SIGSEGV)"},
    {"was killed by signal 6 (SIGABRT) before any PMIx call", "was killed by signal 6 (SIGABRT)"},
    {"was killed by signal 13 (SIGPIPE) after PMIx_Init", "was killed by signal 13 (SIGPIPE)"},
    {"the process that stood in for the rank was killed by signal 11 (SIGSEGV) in PMIx_Get_version",
     "the process that stood in for the rank was killed by signal 11 (SIGSEGV)"},
    {"crashed: it was killed by signal 11 (SIGSEGV) after the log reply; it was hosting ranks 0-1: "
     "rank 0 in PMIx_Log, rank 1 after PMIx_Commit",
     "crashed: it was killed by signal 11 (SIGSEGV); it was hosting ranks 0-1"},
    {"crashed: it was killed by signal 6 (SIGABRT) while registering the job, in "
     "PMIx_server_register_nspace; it was hosting rank 0",
     "crashed: it was killed by signal 6 (SIGABRT) while registering the job; it was hosting rank "
     "0"},
    {"hang: timed out after 1s with ranks 0-2 still running: ranks 0,2 in PMIx_Log",
     "hang: timed out after 1s with ranks 0-2 still running"},
    {"hang: timed out after 1s with rank 0 still running: rank 0 in PMIx_Get, the server of node 0 "
     "stuck after the log reply",
     "hang: timed out after 1s with rank 0 still running"},
    {"hang: timed out after 3s with ranks 0-2 still in the check: rank 1 last seen in PMIx_Log",
     "hang: timed out after 3s with ranks 0-2 still in the check"},
};

static struct defect_list load(const char *name)
{
    const char *sources = getenv("srcdir"); /* from Automake */
    char *path = xasprintf("%s/%s", sources ? sources : ".", name);
    struct defect_list list = {0};
    struct error error;

    ck_assert_msg(defects_load(&list, path, &error), "%s", error.text);
    ck_assert_uint_gt(list.count, 0);
    free(path);
    return list;
}

static void expect_no_match(const struct defect *defect, const char *before, const char *message)
{
    char *failure = xasprintf("%s%s; expected ; got ", before, message);

    if (signature_matches(defect->signature, failure))
        ck_abort_msg("%s excuses: %s", defect->id, failure);
    free(failure);
}

START_TEST(no_signature_fits_a_crash_or_hang_elsewhere)
{
    struct defect_list list = load(files[_i]);

    for (size_t d = 0; d < list.count; d++) {
        const struct defect *defect = &list.defects[d];

        for (size_t s = 0; (defect->outcomes[OUTCOME_CRASH] || defect->outcomes[OUTCOME_TIMEOUT]) &&
                           s < COUNT_OF(strangers);
             s++) {
            expect_no_match(defect, "", strangers[s].message);
            expect_no_match(defect, "the job's ending; expected fail; got crash; then ",
                            strangers[s].message);
        }
    }
    defects_free(&list);
}
END_TEST

START_TEST(every_defect_is_rated)
{
    struct defect_list list = load(files[_i]);

    for (size_t d = 0; d < list.count; d++)
        ck_assert_msg(list.defects[d].severity != SEVERITY_UNRATED &&
                          list.defects[d].kind != DEFECT_UNCLASSED,
                      "%s", list.defects[d].id);
    defects_free(&list);
}
END_TEST

START_TEST(places_can_be_left_out)
{
    char *failure =
        xasprintf("%s; expected ; got ; then %s", strangers[_i].message, strangers[_i].message);
    char *expected =
        xasprintf("%s; expected ; got ; then %s", strangers[_i].without, strangers[_i].without);
    char *shorter = without_call_places(failure);

    ck_assert_str_eq(shorter, expected);
    free(shorter);
    free(expected);
    free(failure);
}
END_TEST

SUITE(excuses)
{
    ADD_TABLE_TEST(no_signature_fits_a_crash_or_hang_elsewhere, files);
    ADD_TABLE_TEST(every_defect_is_rated, files);
    ADD_TABLE_TEST(places_can_be_left_out, strangers);
}
