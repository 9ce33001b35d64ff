#include "unit.h"

#include "abi/library.h"

static const struct {
    const char *banner;
    const char *version;
} banners[] = {
    {"OpenPMIx 6.1.0 (PMIx Standard: 4.1, Stable ABI: 0.0)", "6.1.0"},
    {"OpenPMIx 4.2.2rc2 (PMIx Standard: 4.2)", "4.2.2rc2"},
    {"OpenPMIx 6.1.0, repo rev: v6.1.0 (PMIx Standard: 4.1)", "6.1.0"},
    {"OpenPMIx 5.0.8a1, repo rev: v5.0.8 (PMIx Standard: 5.1)", "5.0.8a1"},
    {"4.1.2", "4.1.2"},
};

static const char *banner;

static const char *get_version(void)
{
    return banner;
}

START_TEST(the_version_is_taken_from_the_banner)
{
    banner = banners[_i].banner;

    struct library library = library_identify(get_version);

    ck_assert_str_eq(library.version, banners[_i].version);
    library_free(&library);
}
END_TEST

SUITE(libraries)
{
    ADD_TABLE_TEST(the_version_is_taken_from_the_banner, banners);
}
