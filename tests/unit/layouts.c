#include "unit.h"

#include "abi/layout.h"
#include "abi/library.h"
#include "util/files.h"
#include "util/text.h"
#include "util/words.h"

#include <pmix.h>
#include <pmix_server.h>
#include <stdio.h>

#define SLOT_OF(field) (offsetof(pmix_server_module_t, field) / sizeof(void *))

/* The fields that a header has after those of 4.2, or NULL for no header. */
static const struct {
    const char *tail;
    size_t slots;
    enum callback callback;
    uint32_t slot;
    bool is_known;
} places[] = {
    {NULL, 28, CALLBACK_CLIENT_CONNECTED2, 27, true},
    {NULL, 28, CALLBACK_SESSION_CONTROL, NO_SLOT, true},
    {NULL, 29, CALLBACK_SESSION_CONTROL, 28, true},
    {NULL, 30, CALLBACK_RESOURCE_BLOCK, 29, true},
    {NULL, 30, CALLBACK_LOG2, NO_SLOT, true},
    {NULL, 32, CALLBACK_TOOL_CONNECTED2, 28, true},
    {NULL, 32, CALLBACK_SESSION_CONTROL, 30, true},
    {NULL, 31, CALLBACK_SESSION_CONTROL, NO_SLOT, false},
    {NULL, 40, CALLBACK_FENCE, 3, false},
    {NULL, 0, CALLBACK_LOG2, NO_SLOT, false},
    {"novelty log2 session_control", 31, CALLBACK_LOG2, 29, true},
    {"novelty log2 session_control", 0, CALLBACK_SESSION_CONTROL, 30, true},
    {"log2", 29, CALLBACK_SESSION_CONTROL, NO_SLOT, true},
    /* The header is another library's. */
    {"log2", 32, CALLBACK_LOG2, 29, true},
    {"log2", 33, CALLBACK_LOG2, NO_SLOT, false},
};

static void write_header(const char *prefix, const char *tail)
{
    char *path = xasprintf("%s/include/pmix_server.h", prefix);
    struct words fields = words_split(tail, ' ');
    FILE *header = fopen(path, "w");

    fputs("int before;\ntypedef struct pmix_server_module_9_0_0_t {\n    /* v1x; */\n", header);
    for (uint32_t slot = 0; slot <= CALLBACK_CLIENT_CONNECTED2; slot++)
        fprintf(header, "    some_fn_t   %s; // old\n", callback_name((enum callback)slot));
    for (size_t i = 0; i < fields.count; i++)
        fprintf(header, "\tsome_fn_t %s;\n\n", fields.items[i]);
    fputs("} pmix_server_module_t;\nint after;\n", header);
    fclose(header);
    words_free(&fields);
    free(path);
}

START_TEST(learns_from_the_header_or_else_the_size)
{
    char prefix[] = "/tmp/layout.XXXXXX";
    struct error error;

    ck_assert(mkdtemp(prefix) != NULL);

    char *library = xasprintf("%s/include/libpmix.so.2", prefix);
    char *folder = parent_folder(library);

    ck_assert(make_folders(folder, &error));
    if (places[_i].tail)
        write_header(prefix, places[_i].tail);

    char *fields = layout_fields(library, places[_i].slots);
    const struct layout layout = layout_parse(fields);

    remove_tree(prefix);
    ck_assert_uint_eq(layout_slot(&layout, places[_i].callback), places[_i].slot);
    ck_assert_int_eq(layout.is_known, places[_i].is_known);
    free(fields);
    free(folder);
    free(library);
}
END_TEST

START_TEST(agrees_with_the_compiler)
{
    struct library library = library_identify(PMIx_Get_version);
    char *by_header = layout_fields(library.path, 0);
    char *by_symbol = layout_learn("/nowhere/lib/libpmix.so.2");
    const struct layout layout = layout_parse(by_symbol);
    struct words fields = words_split(by_symbol, ' ');

    ck_assert_uint_eq(fields.count, sizeof(pmix_server_module_t) / sizeof(void *));
    ck_assert_uint_eq(layout_slot(&layout, CALLBACK_SPAWN), SLOT_OF(spawn));
    ck_assert_uint_eq(layout_slot(&layout, CALLBACK_FABRIC), SLOT_OF(fabric));
    /* A packager may keep the headers apart from the library. */
    ck_assert(!*by_header || strcmp(by_header, by_symbol) == 0);
    words_free(&fields);
    free(by_symbol);
    free(by_header);
    library_free(&library);
}
END_TEST

SUITE(layouts)
{
    ADD_TABLE_TEST(learns_from_the_header_or_else_the_size, places);
    tcase_add_test(tests, agrees_with_the_compiler);
}
