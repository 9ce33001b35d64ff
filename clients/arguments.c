/* Every call of call_table.h, with every oddity of oddities.h that fits it. A check is named
 * CALL.ODDITY, after `bad.` if the arguments are incorrect. */
#include "lasting_stand_in.h"
#include "lib/check_table.h"
#include "lib/host.h"
#include "lib/private_server.h"
#include "lib/tool_role.h"
#include "oddities.h"

struct trial {
    struct call_form form;
    struct oddity oddity;
};

static uint32_t traits_of(const struct client *c)
{
    const struct trial *trial = c->check->data;

    return trial->form.api->traits;
}

/* A mistake must not spoil the library for the same call without it. */
static void expect_recovery(struct client *c, struct call_form form)
{
    struct arguments *a = arguments_create(c, form, 1);

    expect_status(c, HERE, "preparing for the next call", arguments_prepare(a), PMIX_SUCCESS);
    if (traits_of(c) & BY_ALL_RANKS)
        barrier(c);
    arguments_start(a);
    expect_effect(a, arguments_wait(a));
}

static void try_call(struct client *c)
{
    const struct trial *trial = c->check->data;
    const struct oddity *oddity = &trial->oddity;
    struct arguments *a = arguments_create(c, trial->form, 0);

    if (oddity->alter)
        oddity->alter(a, oddity);

    const pmix_status_t prepared = oddity->skips_preparation ? PMIX_SUCCESS : arguments_prepare(a);

    if (oddity->expectation == WORKS)
        expect_status(c, HERE, "preparing for the call", prepared, PMIX_SUCCESS);
    if (traits_of(c) & BY_ALL_RANKS)
        barrier(c);
    arguments_start(a);

    const pmix_status_t status = arguments_wait(a);

    /* A rank that failed early would leave the others waiting in the call. */
    if (traits_of(c) & BY_ALL_RANKS)
        barrier(c);
    if (oddity->expectation == WORKS)
        expect_effect(a, status);
    else if (oddity->expectation == IS_REFUSED)
        expect_refusal(a, status);
    else
        expect_any_status(a, status);
    if (oddity->expectation != WORKS && status == PMIX_SUCCESS && traits_of(c) & LEAVES_TRACE)
        a->api->confirm(a);
    if (oddity->tests_recovery)
        expect_recovery(c, trial->form);
}

static void take_role(struct client *c)
{
    if (traits_of(c) & BY_TOOL)
        become_tool(c, 0);
    if (traits_of(c) & BY_SERVER) {
        struct info_list settings = private_server_settings(c);

        info_add_bool(&settings, PMIX_IOF_LOCAL_OUTPUT, false);
        SETUP(c, private_server_init(c, private_module(), settings));
    }
}

static void try_in_role(struct client *c)
{
    try_call(c);
    if (traits_of(c) & BY_SERVER)
        private_flush(c);
    if (traits_of(c) & STARTS_LIBRARY)
        lasting_stand_in_retire();
}

static void stand_in(struct client *c)
{
    lasting_stand_in_serve(c, take_role, try_in_role);
}

static void run(struct client *c)
{
    const uint32_t traits = traits_of(c);

    if (c->rank == 0 && c->check->stand_in)
        lasting_stand_in_run(c, traits & BY_TOOL ? "tool" : traits & BY_SERVER ? "server" : "none");
    else if (c->rank == 0 || traits & BY_ALL_RANKS)
        try_call(c);
    if (traits & (BY_SERVER | STARTS_LIBRARY))
        return;
    barrier(c);
    expect_status(c, HERE, "a fence after the call", fence(NULL, NULL), PMIX_SUCCESS);
}

static void add(struct call_form form, struct oddity oddity, const char *detail)
{
    static const char *const requirements[] = {[WORKS] = "ARG-01",
                                               [RETURNS] = "ARG-02",
                                               [IS_REFUSED] = "ARG-03",
                                               [IS_INCORRECT] = "ARG-08"};
    const struct trial trial = {form, oddity};
    const bool has_role = form.api->traits & (BY_TOOL | BY_SERVER | STARTS_LIBRARY);

    add_named_check((struct client_check){.req = requirements[oddity.expectation],
                                          .run = run,
                                          .needs = NEEDS_OUR_HOST,
                                          .uses_up_job = oddity.uses_up_job,
                                          .stand_in = has_role ? stand_in : NULL},
                    &trial, sizeof(trial), "%s%s%s.%s%s",
                    oddity.expectation == IS_INCORRECT ? "bad." : "", form.api->name,
                    call_form_suffix(form), oddity.name, detail);
}

/* Named by the key without its prefix, as in `bad.query.mistyped.nspace`. */
static void add_for_keys(struct call_form form, const char *keys, const char *name,
                         pmix_value_t value)
{
    if (!keys || !call_form_is_first(form))
        return;
    for (char **key = client_adopt_words(client_current(), words_split(keys, ' ')); *key; key++)
        add(form, oddity_of_directive(name, *key, value), *key + strlen("pmix"));
}

/* Of the keys whose value is an array */
static const char *arrays_among(const char *keys)
{
    static const char *const arrays[] = {
        PMIX_GROUP_INFO,           PMIX_QUALIFIED_VALUE,  PMIX_EVENT_CUSTOM_RANGE,
        PMIX_EVENT_AFFECTED_PROCS, PMIX_PROC_DATA,        PMIX_JOB_INFO_ARRAY,
        PMIX_NODE_INFO_ARRAY,      PMIX_APP_INFO_ARRAY,   PMIX_SESSION_INFO_ARRAY,
        "pmix.monitor.tgtproc",    "pmix.monitor.presuse"};
    struct text found = {0};

    for (size_t i = 0; keys && i < COUNT_OF(arrays); i++) {
        if (!strstr(keys, arrays[i]))
            continue;
        text_separate(&found, " ");
        text_add(&found, arrays[i]);
    }
    return found.length ? client_adopt(client_current(), text_take(&found)) : NULL;
}

int main(int argc, char **argv)
{
    static pmix_data_array_t no_items = {.type = PMIX_INFO};

    for (struct call_form form = {0}; call_form_next(&form);) {
        for (const struct oddity *oddity = oddities; oddity->name; oddity++) {
            if (oddity_fits(oddity, form))
                add(form, *oddity, "");
        }
        add_for_keys(form, form.api->strings, "mistyped", U64_VALUE(1));
        add_for_keys(form, form.api->pointers, "mistyped", U64_VALUE(1));
        add_for_keys(form, arrays_among(form.api->pointers), "emptied",
                     VALUE(PMIX_DATA_ARRAY, darray, &no_items));
    }
    return run_added_checks(argc, argv, "arguments");
}
