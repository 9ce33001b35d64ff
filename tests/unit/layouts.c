#include "unit.h"

#include "abi/layout.h"
#include "util/number.h"

#include <pmix_server.h>
#include <pmix_version.h>

#define SLOT_OF(field) (offsetof(pmix_server_module_t, field) / sizeof(void *))

static const struct {
    uint32_t version;
    enum callback callback;
    uint32_t slot;
} places[] = {
    {VERSION_NUMBER(4, 2, 2), CALLBACK_CLIENT_CONNECTED2, 27},
    {VERSION_NUMBER(4, 2, 9), CALLBACK_SESSION_CONTROL, NO_SLOT},
    {VERSION_NUMBER(5, 0, 8), CALLBACK_SESSION_CONTROL, 28},
    {VERSION_NUMBER(5, 0, 8), CALLBACK_RESOURCE_BLOCK, NO_SLOT},
    {VERSION_NUMBER(6, 0, 0), CALLBACK_RESOURCE_BLOCK, 29},
    {VERSION_NUMBER(6, 0, 0), CALLBACK_LOG2, NO_SLOT},
    {VERSION_NUMBER(6, 1, 0), CALLBACK_TOOL_CONNECTED2, 28},
    {VERSION_NUMBER(6, 1, 0), CALLBACK_SESSION_CONTROL, 30},
    {VERSION_NUMBER(6, 2, 0), CALLBACK_FENCE, 3},
    {VERSION_NUMBER(6, 2, 0), CALLBACK_TOOL_CONNECTED2, NO_SLOT},
    {VERSION_NUMBER(7, 0, 0), CALLBACK_SESSION_CONTROL, NO_SLOT},
};

START_TEST(places_a_callback_by_release)
{
    ck_assert_uint_eq(layout_slot(places[_i].version, places[_i].callback), places[_i].slot);
}
END_TEST

START_TEST(agrees_with_the_headers)
{
    const uint32_t version = (uint32_t)VERSION_NUMBER(PMIX_VERSION_MAJOR, PMIX_VERSION_MINOR, 0);

    ck_assert_uint_eq(layout_slot(version, CALLBACK_SPAWN), SLOT_OF(spawn));
    ck_assert_uint_eq(layout_slot(version, CALLBACK_QUERY), SLOT_OF(query));
    ck_assert_uint_eq(layout_slot(version, CALLBACK_FABRIC), SLOT_OF(fabric));
    ck_assert_uint_eq(layout_slot(version, CALLBACK_CLIENT_CONNECTED2), SLOT_OF(client_connected2));
}
END_TEST

START_TEST(knows_only_released_layouts)
{
    ck_assert(layout_is_known(VERSION_NUMBER(6, 1, 5)));
    ck_assert(!layout_is_known(VERSION_NUMBER(5, 1, 0)));
}
END_TEST

SUITE(layouts)
{
    ADD_TABLE_TEST(places_a_callback_by_release, places);
    tcase_add_test(tests, agrees_with_the_headers);
    tcase_add_test(tests, knows_only_released_layouts);
}
