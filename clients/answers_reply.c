/* The host's replies. Each lies in one block, so a library that frees a part of it is caught. */
#include "answers_upcall.h"
#include "lib/value.h"

struct contents {
    char text[sizeof(RESULT_TEXT)];
    char nodes[sizeof(RESULT_NODES)];
    char token[sizeof(TOKEN)];
    pmix_proc_t procs[LOCAL_RANKS + 1];
    pmix_proc_t name;
};

struct reply_data {
    _Atomic uint32_t *released;
    struct contents contents;
    pmix_data_array_t array;
    pmix_byte_object_t credential;
    pmix_byte_object_t data;
    pmix_info_t info[2];
    size_t count;
    pmix_pdata_t found[2];
};

static void add(struct reply_data *reply, const char *key, pmix_value_t value)
{
    key_load(reply->info[reply->count].key, key);
    reply->info[reply->count++].value = value;
}

static void fill(struct reply_data *reply, const struct upcall *upcall)
{
    struct contents *contents = &reply->contents;
    const pmix_value_t array = VALUE(PMIX_DATA_ARRAY, darray, &reply->array);

    *contents = (struct contents){RESULT_TEXT,
                                  RESULT_NODES,
                                  TOKEN,
                                  {proc_of(JOB, 0), proc_of(JOB, 1)},
                                  proc_of(upcall->form == TOOL_REPLY ? TOOL_JOB : CHILD_JOB, 0)};
    reply->array = (pmix_data_array_t){PMIX_PROC, LOCAL_RANKS, contents->procs};
    reply->credential = (pmix_byte_object_t){contents->token, strlen(TOKEN)};
    reply->data = upcall->data;
    switch (upcall->form) {
    case MEMBERS_REPLY:
        memcpy(contents->procs, upcall->members, sizeof(contents->procs));
        reply->array.size = upcall->member_count;
        add(reply, PMIX_GROUP_MEMBERSHIP, array);
        add(reply, PMIX_GROUP_CONTEXT_ID, VALUE(PMIX_SIZE, size, CONTEXT_ID));
        break;
    case PEERS_REPLY:
        add(reply, RESOLVE_PEERS_KEY, array);
        break;
    case NODES_REPLY:
        add(reply, RESOLVE_NODES_KEY, STRING_VALUE(contents->nodes));
        break;
    default:
        add(reply, FIRST_KEY, STRING_VALUE(contents->text));
        add(reply, SECOND_KEY, array);
    }
    for (size_t i = 0; i < reply->count; i++) {
        reply->found[i] = (pmix_pdata_t){.proc = contents->name, .value = reply->info[i].value};
        key_load(reply->found[i].key, reply->info[i].key);
    }
}

void text_add_rich_results(struct text *text)
{
    struct reply_data reply = {0};

    fill(&reply, &(struct upcall){.form = INFO_REPLY});
    text_add_info(text, reply.info, reply.count);
}

static void cross_out(char *string)
{
    memset(string, 'x', strlen(string));
}

void reply_overwrite(struct reply_data *reply)
{
    struct contents *contents = &reply->contents;

    cross_out(contents->text);
    cross_out(contents->nodes);
    cross_out(contents->token);
    cross_out(contents->name.nspace);
    for (size_t i = 0; i < COUNT_OF(contents->procs); i++)
        cross_out(contents->procs[i].nspace);
    for (size_t i = 0; i < reply->count; i++) {
        cross_out(reply->info[i].key);
        cross_out(reply->found[i].key);
    }
    if (reply->data.bytes)
        memset(reply->data.bytes, 'x', reply->data.size);
}

static void release(void *context)
{
    struct reply_data *reply = context;

    reply_overwrite(reply);
    ++*reply->released;
}

bool reply_send(struct upcall *upcall, _Atomic uint32_t *released)
{
    struct reply_data *reply = upcall->reply = xcalloc(1, sizeof(*reply));
    const pmix_status_t status = upcall->answer.way == FAILED ? DENIAL : PMIX_SUCCESS;
    const bool is_rich = upcall->answer.is_rich;
    const bool is_bare_failure = !is_rich && status != PMIX_SUCCESS;

    fill(reply, upcall);
    if (!is_rich) {
        reply->count = 0;
        reply->data = (pmix_byte_object_t){0};
    }
    reply->released = released;

    pmix_info_t *info = is_rich ? reply->info : NULL;
    const pmix_release_cbfunc_t releaser = is_rich ? release : NULL;
    any_fn *done = upcall->done;
    void *context = upcall->context;

    switch (upcall->form) {
    case STATUS_REPLY:
        ((pmix_op_cbfunc_t)done)(status, context);
        return false;
    case LOOKUP_REPLY:
        ((pmix_lookup_cbfunc_t)done)(status, is_rich ? reply->found : NULL, reply->count, context);
        return false;
    case SPAWN_REPLY:
        ((pmix_spawn_cbfunc_t)done)(status, is_bare_failure ? NULL : reply->contents.name.nspace,
                                    context);
        return false;
    case TOOL_REPLY:
        ((pmix_tool_connection_cbfunc_t)done)(status, &reply->contents.name, context);
        return false;
    case CREDENTIAL_REPLY:
        ((pmix_credential_cbfunc_t)done)(status, is_bare_failure ? NULL : &reply->credential, info,
                                         reply->count, context);
        return false;
    case VALIDATION_REPLY:
        ((pmix_validation_cbfunc_t)done)(status, info, reply->count, context);
        return false;
    case MODEX_REPLY:
        ((pmix_modex_cbfunc_t)done)(status, reply->data.bytes, reply->data.size, context, releaser,
                                    reply);
        return is_rich;
    default:
        ((pmix_info_cbfunc_t)done)(status, info, reply->count, context, releaser, reply);
        return is_rich;
    }
}
