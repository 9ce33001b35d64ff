#include "unit.h"

#include "catalog/versions.h"
#include "compare/overlap.h"
#include "util/number.h"
#include "wire/record.h"

/* Names separated by spaces, whose form tells their kind. */
static struct uses uses_of(const char *list)
{
    struct words names = words_split(list, ' ');
    struct uses uses = {0};

    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];

        if (*name)
            uses_add(&uses,
                     *name == 'p'     ? USED_ATTRIBUTES
                     : name[3] == 'x' ? USED_CALLS
                                      : USED_TYPES,
                     name);
    }
    words_free(&names);
    return uses;
}

static const struct {
    const char *of_case;
    const char *of_site;
    bool has_several_checks;
    const char *beyond;
} overlaps[] = {
    {"PMIx_Init PMIx_Spawn", "PMIx_Init PMIx_Fence", false, "PMIx_Spawn"},
    {"", "PMIx_Init", false, NULL},
    {"PMIx_Fence_nb", "PMIx_Fence", false, NULL},
    {"PMIx_Publish PMIx_Lookup_nb", "PMIx_Unpublish", false, NULL},
    {"PMIx_Notify_event", "PMIx_Register_event_handler", false, NULL},
    {"PMIx_Group_leave", "PMIx_Group_construct", false, NULL},
    {"PMIx_Get_credential", "PMIx_Get", false, "PMIx_Get_credential"},
    {"PMIx_server_init PMIx_Get", "PMIx_Init", false, NULL},
    {"PMIx_Get pmix.immediate pmix.timeout PMIX_STRING", "PMIx_Get", false, NULL},
    {"PMIx_Get pmix.get.refresh", "PMIx_Get pmix.job.size", false, "pmix.get.refresh"},
    {"PMIx_Get pmix.jobid pmix.job.size", "PMIx_Get pmix.job.size", false, NULL},
    {"PMIx_Put PMIX_REGEX", "PMIx_Put PMIX_STRING", false, "PMIX_REGEX"},
    {"PMIx_Put PMIX_DOUBLE PMIX_FLOAT", "PMIx_Put PMIX_DOUBLE", false, NULL},
    {"PMIx_Fence PMIx_Spawn", "PMIx_Fence", false, "PMIx_Spawn"},
    {"PMIx_Fence PMIx_Spawn", "PMIx_Fence", true, NULL},
    {"PMIx_Publish PMIx_Spawn", "PMIx_Fence", true, "PMIx_Spawn"},
};

START_TEST(sets_a_case_apart_only_on_evidence)
{
    struct uses of_case = uses_of(overlaps[_i].of_case);
    struct uses of_site = uses_of(overlaps[_i].of_site);

    ck_assert_pstr_eq(use_beyond_site(&of_case, &of_site, overlaps[_i].has_several_checks),
                      overlaps[_i].beyond);
    uses_free(&of_case);
    uses_free(&of_site);
}
END_TEST

START_TEST(names_the_releases_around_a_defect)
{
    struct version_range ranges[] = {{VERSION_NUMBER(5, 0, 0), VERSION_NUMBER(5, 0, 6)},
                                     {VERSION_NUMBER(6, 0, 0), UINT32_MAX}};
    const struct versions versions = {ranges, COUNT_OF(ranges), NULL};

    ck_assert_uint_eq(versions_last_before(&versions, "5.0.3"), VERSION_NUMBER(4, 2, 9));
    ck_assert_uint_eq(versions_first_after(&versions, "5.0.3"), VERSION_NUMBER(5, 0, 7));
    ck_assert_uint_eq(versions_last_before(&versions, "6.1.1rc2"), VERSION_NUMBER(5, 0, 11));
    ck_assert_uint_eq(versions_first_after(&versions, "6.0.0"), 0);
}
END_TEST

SUITE(impact)
{
    ADD_TABLE_TEST(sets_a_case_apart_only_on_evidence, overlaps);
    tcase_add_test(tests, names_the_releases_around_a_defect);
}
