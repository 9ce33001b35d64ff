#include "call_table.h"

#include "lib/check_table.h"
#include "lib/inbox.h"

#include <dlfcn.h>

static const struct api_call *next_row(const struct api_call *row)
{
    static const struct api_call *const parts[] = {data_calls, service_calls, role_calls, NULL};
    const struct api_call *previous = NULL;

    for (const struct api_call *const *part = parts; *part; part++) {
        for (const struct api_call *at = *part; at->name; previous = at++) {
            if (previous == row)
                return at;
        }
    }
    return NULL;
}

bool call_form_next(struct call_form *form)
{
    if (form->blocks && form->api->traits & CALLS_BACK) {
        form->blocks = false;
        return true;
    }
    form->api = next_row(form->api);
    form->blocks = form->api && form->api->traits & BLOCKS;
    return form->api != NULL;
}

bool call_form_is_first(struct call_form form)
{
    return form.blocks || !(form.api->traits & BLOCKS);
}

const char *call_form_suffix(struct call_form form)
{
    return form.blocks ? "" : "-nb";
}

struct arguments *arguments_create(struct client *c, struct call_form form, uint32_t instance)
{
    static char *command[] = {"true", NULL};
    struct arguments *a = client_keep(c, sizeof(*a));
    const bool is_shared = form.api->traits & BY_ALL_RANKS && c->size > 1 && !c->role;

    if (form.api->symbol && !dlsym(RTLD_DEFAULT, form.api->symbol))
        check_skip(c, client_text(c, "the client's library has no %s", form.api->symbol));
    a->c = c;
    a->api = form.api;
    a->blocks = form.blocks;
    a->name = client_text(c, "%s.%s.%u", c->check->name, c->nspace, instance);
    a->value = U32_VALUE(instance + 1);
    a->peer = client_adopt(c, xmemdup(&c->self, sizeof(c->self)));
    a->procs = is_shared ? proc_list_of(c, 0, c->size, 1)->procs : a->peer;
    a->proc_count = is_shared ? c->size : 1;
    if (is_shared)
        a->peer->rank = client_remote_peer(c);
    a->keys = client_keep(c, 2 * sizeof(char *));
    a->keys[0] = (char *)a->name;
    a->codes = client_keep(c, sizeof(*a->codes));
    a->codes[a->code_count++] = event_code_of(a->name);
    a->app = (pmix_app_t){.cmd = command[0], .argv = command, .maxprocs = 1};
    a->server = proc_of("harness.no-such-server", 0);
    a->scope = PMIX_GLOBAL;
    a->call = call_create(c);
    return a;
}

pmix_info_t *arguments_add(struct arguments *a, const char *key, pmix_value_t value)
{
    a->info = xreallocarray(a->info, a->info_count + 1, sizeof(*a->info));

    pmix_info_t *entry = &a->info[a->info_count++];

    *entry = (pmix_info_t){.value = value};
    key_load(entry->key, key);
    return entry;
}

pmix_status_t arguments_prepare(struct arguments *a)
{
    return a->api->prepare ? a->api->prepare(a) : PMIX_SUCCESS;
}

void arguments_start(struct arguments *a)
{
    const pmix_status_t status = a->api->make(a);
    const bool is_over = a->blocks || a->omission == OMITS_CALLBACK;

    call_started(a->call, is_over && status == PMIX_SUCCESS ? PMIX_OPERATION_SUCCEEDED : status);
}

pmix_status_t arguments_wait(struct arguments *a)
{
    return call_wait(a->call);
}

pmix_status_t make_plainly(const struct arguments *a, pmix_status_t (*make)(struct arguments *a))
{
    struct arguments *plain = client_adopt(a->c, xmemdup(a, sizeof(*a)));

    plain->blocks = true;
    plain->info = plain->entries = NULL;
    plain->info_count = 0;
    plain->results = (struct attrs){0};

    const pmix_status_t status = make(plain);

    return status == PMIX_OPERATION_SUCCEEDED ? PMIX_SUCCESS : status;
}

void expect_effect(struct arguments *a, pmix_status_t status)
{
    if (status != PMIX_SUCCESS && a->api->traits & MAY_DECLINE) {
        expect_refusal(a, status);
        return;
    }
    expect_status(a->c, HERE, "the call's status", status, PMIX_SUCCESS);
    if (a->api->confirm)
        a->api->confirm(a);
}

void expect_refusal(struct arguments *a, pmix_status_t status)
{
    expect_error(a->c, HERE, "the call's status", status);
}

void expect_any_status(struct arguments *a, pmix_status_t status)
{
    const bool is_status = status <= PMIX_SUCCESS && status > PMIX_EXTERNAL_ERR_BASE;

    expect_status(a->c, HERE, "the call's status", status, is_status ? status : PMIX_SUCCESS);
}

void on_status(pmix_status_t status, void *arguments)
{
    const struct arguments *a = arguments;

    call_on_status(status, a->call);
}

void on_registered(pmix_status_t status, size_t handler, void *arguments)
{
    struct arguments *a = arguments;

    a->handler = handler;
    on_status(status, a);
}

void on_results(pmix_status_t status, pmix_info_t *results, size_t count, void *arguments,
                pmix_release_cbfunc_t release, void *release_context)
{
    struct arguments *a = arguments;

    attrs_add_all_info(&a->results, results, count);
    if (release)
        release(release_context);
    on_status(status, a);
}

pmix_status_t take_results(struct arguments *a, pmix_status_t status, struct results *results)
{
    attrs_add_all_info(&a->results, results->items, results->count);
    if (results->items)
        info_array_free(results->items, results->count);
    return status;
}

pmix_status_t take_handler(struct arguments *a, pmix_status_t returned)
{
    if (!a->blocks || returned < 0)
        return returned;
    a->handler = (size_t)returned;
    return PMIX_SUCCESS;
}

pmix_info_t *entry_and_info(struct arguments *a, const char *key, pmix_value_t value)
{
    a->entries = xcalloc(a->info_count + 1, sizeof(*a->entries));
    key_load(a->entries[0].key, key);
    a->entries[0].value = value;
    for (size_t i = 0; i < a->info_count; i++)
        a->entries[i + 1] = a->info[i];
    return a->entries;
}
