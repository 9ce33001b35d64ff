/* The host's slots. Each describes its arguments, and notes the memory that they lie in. */
#include "answers_upcall.h"
#include "calls/tracker.h"
#include "lib/value.h"
#include "wire/alloc.h"

void text_add_info(struct text *text, const pmix_info_t info[], size_t count)
{
    for (size_t i = 0; info && i < count; i++) {
        text_printf(text, "%.*s=", PMIX_MAX_KEYLEN, info[i].key);
        text_add_value(text, &info[i].value);
        text_add(text, ";");
    }
}

void text_add_procs(struct text *text, const char *name, const pmix_proc_t procs[], size_t count)
{
    text_printf(text, "%s=", name);
    for (size_t i = 0; procs && i < count; i++)
        text_printf(text, "%s%.*s:%u", i ? "," : "", PMIX_MAX_NSLEN, procs[i].nspace,
                    procs[i].rank);
    text_add(text, ";");
}

/* No release keeps the requester's name beyond the upcall, so it is not borrowed. */
static struct upcall *begin(enum callback slot, const pmix_proc_t *requester, enum reply_form form,
                            any_fn *done, void *context)
{
    struct upcall *upcall = xcalloc(1, sizeof(*upcall));

    *upcall = (struct upcall){.slot = slot, .form = form, .done = done, .context = context};
    if (requester)
        text_add_procs(&upcall->arguments, "requester", requester, 1);
    return upcall;
}

/* Within a slot's function, whose last parameters are `done` and `context`. */
#define BEGIN(slot, requester, form) begin(slot, requester, form, (any_fn *)done, context)

static void borrow(struct upcall *upcall, const char *name, const void *start, size_t size)
{
    if (!start || !size)
        return;
    upcall->loans = xreallocarray(upcall->loans, upcall->loan_count + 1, sizeof(struct loan));
    upcall->loans[upcall->loan_count++] = (struct loan){name, start, xmemdup(start, size), size};
}

static void take_number(struct upcall *upcall, const char *name, long number)
{
    text_printf(&upcall->arguments, "%s=%ld;", name, number);
}

static void take_bytes(struct upcall *upcall, const char *name, const char *bytes, size_t size)
{
    text_printf(&upcall->arguments, "%s=%.*s;", name, bytes ? (int)size : 0, bytes ? bytes : "");
    borrow(upcall, name, bytes, size);
}

static void take_string(struct upcall *upcall, const char *name, const char *string)
{
    take_bytes(upcall, name, string, string ? strlen(string) : 0);
}

static void take_strings(struct upcall *upcall, const char *name, char *const *strings)
{
    borrow(upcall, name, strings, sizeof(*strings));
    for (; strings && *strings; strings++)
        take_string(upcall, name, *strings);
}

static void take_object(struct upcall *upcall, const char *name, const pmix_byte_object_t *object)
{
    borrow(upcall, name, object, sizeof(*object));
    if (object)
        take_bytes(upcall, name, object->bytes, object->size);
}

static void take_procs(struct upcall *upcall, const pmix_proc_t procs[], size_t count)
{
    text_add_procs(&upcall->arguments, "procs", procs, count);
    borrow(upcall, "procs", procs, count * sizeof(*procs));
}

static void take_info(struct upcall *upcall, const char *name, const pmix_info_t info[],
                      size_t count)
{
    text_add_info(&upcall->arguments, info, count);
    borrow(upcall, name, info, count * sizeof(*info));
    for (size_t i = 0; info && i < count; i++) {
        const pmix_value_t *value = &info[i].value;

        if (value->type == PMIX_STRING && value->data.string)
            borrow(upcall, name, value->data.string, strlen(value->data.string));
        if (value->type == PMIX_DATA_ARRAY)
            borrow(upcall, name, value->data.darray, sizeof(pmix_data_array_t));
    }
}

static pmix_status_t finish(struct upcall *upcall, const pmix_info_t info[], size_t count)
{
    const struct visit visit = tracker_enter(crossing_of_upcall(upcall->slot));

    take_info(upcall, "info", info, count);

    const pmix_status_t status = host_receive(upcall);

    tracker_leave(visit, true);
    return status;
}

#define INFO const pmix_info_t info[], size_t count
#define PROCS const pmix_proc_t procs[], size_t proc_count
#define WITH_CALLBACK(type) pmix_##type##_cbfunc_t done, void *context

static pmix_status_t on_connected(const pmix_proc_t *proc, void *object, WITH_CALLBACK(op))
{
    (void)object;
    return finish(BEGIN(CALLBACK_CLIENT_CONNECTED, proc, STATUS_REPLY), NULL, 0);
}

static pmix_status_t on_connected2(const pmix_proc_t *proc, void *object, INFO, WITH_CALLBACK(op))
{
    (void)object;
    return finish(BEGIN(CALLBACK_CLIENT_CONNECTED2, proc, STATUS_REPLY), info, count);
}

static pmix_status_t on_finalized(const pmix_proc_t *proc, void *object, WITH_CALLBACK(op))
{
    (void)object;
    return finish(BEGIN(CALLBACK_CLIENT_FINALIZED, proc, STATUS_REPLY), NULL, 0);
}

static pmix_status_t on_abort(const pmix_proc_t *proc, void *object, int status,
                              const char message[], PROCS, WITH_CALLBACK(op))
{
    struct upcall *upcall = BEGIN(CALLBACK_ABORT, proc, STATUS_REPLY);

    (void)object;
    take_number(upcall, "status", status);
    take_string(upcall, "message", message);
    take_procs(upcall, procs, proc_count);
    return finish(upcall, NULL, 0);
}

/* The data is the host's, and this node is the only one that contributes. */
static pmix_status_t on_fence(PROCS, INFO, char *data, size_t size, WITH_CALLBACK(modex))
{
    struct upcall *upcall = BEGIN(CALLBACK_FENCE, NULL, MODEX_REPLY);

    upcall->data.bytes = data;
    upcall->data.size = size;
    take_procs(upcall, procs, proc_count);
    return finish(upcall, info, count);
}

static pmix_status_t on_dmodex(const pmix_proc_t *proc, INFO, WITH_CALLBACK(modex))
{
    struct upcall *upcall = BEGIN(CALLBACK_DMODEX, NULL, MODEX_REPLY);

    text_add_procs(&upcall->arguments, "owner", proc, 1);
    return finish(upcall, info, count);
}

static pmix_status_t on_publish(const pmix_proc_t *proc, INFO, WITH_CALLBACK(op))
{
    return finish(BEGIN(CALLBACK_PUBLISH, proc, STATUS_REPLY), info, count);
}

static pmix_status_t on_lookup(const pmix_proc_t *proc, char **keys, INFO, WITH_CALLBACK(lookup))
{
    struct upcall *upcall = BEGIN(CALLBACK_LOOKUP, proc, LOOKUP_REPLY);

    take_strings(upcall, "key", keys);
    return finish(upcall, info, count);
}

static pmix_status_t on_unpublish(const pmix_proc_t *proc, char **keys, INFO, WITH_CALLBACK(op))
{
    struct upcall *upcall = BEGIN(CALLBACK_UNPUBLISH, proc, STATUS_REPLY);

    take_strings(upcall, "key", keys);
    return finish(upcall, info, count);
}

static pmix_status_t on_spawn(const pmix_proc_t *proc, INFO, const pmix_app_t apps[],
                              size_t app_count, WITH_CALLBACK(spawn))
{
    struct upcall *upcall = BEGIN(CALLBACK_SPAWN, proc, SPAWN_REPLY);

    borrow(upcall, "apps", apps, app_count * sizeof(*apps));
    for (size_t i = 0; i < app_count; i++) {
        take_string(upcall, "command", apps[i].cmd);
        take_strings(upcall, "argument", apps[i].argv);
        take_number(upcall, "maxprocs", apps[i].maxprocs);
        take_info(upcall, "apps", apps[i].info, apps[i].ninfo);
    }
    return finish(upcall, info, count);
}

static pmix_status_t on_connect(PROCS, INFO, WITH_CALLBACK(op))
{
    struct upcall *upcall = BEGIN(CALLBACK_CONNECT, NULL, STATUS_REPLY);

    take_procs(upcall, procs, proc_count);
    return finish(upcall, info, count);
}

static pmix_status_t on_disconnect(PROCS, INFO, WITH_CALLBACK(op))
{
    struct upcall *upcall = BEGIN(CALLBACK_DISCONNECT, NULL, STATUS_REPLY);

    take_procs(upcall, procs, proc_count);
    return finish(upcall, info, count);
}

static struct upcall *with_codes(struct upcall *upcall, const pmix_status_t codes[], size_t count)
{
    borrow(upcall, "codes", codes, count * sizeof(*codes));
    for (size_t i = 0; i < count; i++)
        take_number(upcall, "code", codes[i]);
    return upcall;
}

static pmix_status_t on_register(const pmix_status_t codes[], size_t code_count, INFO,
                                 WITH_CALLBACK(op))
{
    return finish(
        with_codes(BEGIN(CALLBACK_REGISTER_EVENTS, NULL, STATUS_REPLY), codes, code_count), info,
        count);
}

static pmix_status_t on_deregister(const pmix_status_t codes[], size_t code_count,
                                   WITH_CALLBACK(op))
{
    return finish(
        with_codes(BEGIN(CALLBACK_DEREGISTER_EVENTS, NULL, STATUS_REPLY), codes, code_count), NULL,
        0);
}

static pmix_status_t on_notify(pmix_status_t code, const pmix_proc_t *source,
                               pmix_data_range_t range, INFO, WITH_CALLBACK(op))
{
    struct upcall *upcall = BEGIN(CALLBACK_NOTIFY_EVENT, source, STATUS_REPLY);

    take_number(upcall, "code", code);
    take_number(upcall, "range", range);
    return finish(upcall, info, count);
}

static pmix_status_t on_query(const pmix_proc_t *proc, const pmix_query_t queries[], size_t count,
                              WITH_CALLBACK(info))
{
    struct upcall *upcall = BEGIN(CALLBACK_QUERY, proc, INFO_REPLY);

    borrow(upcall, "queries", queries, count * sizeof(*queries));
    for (size_t i = 0; i < count; i++) {
        take_strings(upcall, "key", queries[i].keys);
        take_info(upcall, "qualifiers", queries[i].qualifiers, queries[i].nqual);
    }
    if (strstr(text_string(&upcall->arguments), "key=" RESOLVE_PEERS_KEY ";"))
        upcall->form = PEERS_REPLY;
    if (strstr(text_string(&upcall->arguments), "key=" RESOLVE_NODES_KEY ";"))
        upcall->form = NODES_REPLY;
    return finish(upcall, NULL, 0);
}

static void on_tool(INFO, WITH_CALLBACK(tool_connection))
{
    finish(BEGIN(CALLBACK_TOOL_CONNECTED, NULL, TOOL_REPLY), info, count);
}

static pmix_status_t on_tool2(INFO, WITH_CALLBACK(tool_connection))
{
    return finish(BEGIN(CALLBACK_TOOL_CONNECTED2, NULL, TOOL_REPLY), info, count);
}

static void on_log(const pmix_proc_t *proc, const pmix_info_t data[], size_t data_count, INFO,
                   WITH_CALLBACK(op))
{
    struct upcall *upcall = BEGIN(CALLBACK_LOG, proc, STATUS_REPLY);

    take_info(upcall, "data", data, data_count);
    finish(upcall, info, count);
}

static pmix_status_t on_log2(const pmix_proc_t *proc, const pmix_info_t data[], size_t data_count,
                             INFO, WITH_CALLBACK(op))
{
    struct upcall *upcall = BEGIN(CALLBACK_LOG2, proc, STATUS_REPLY);

    take_info(upcall, "data", data, data_count);
    return finish(upcall, info, count);
}

static pmix_status_t on_allocate(const pmix_proc_t *proc, pmix_alloc_directive_t operation, INFO,
                                 WITH_CALLBACK(info))
{
    struct upcall *upcall = BEGIN(CALLBACK_ALLOCATE, proc, INFO_REPLY);

    take_number(upcall, "operation", operation);
    return finish(upcall, info, count);
}

static pmix_status_t on_job_control(const pmix_proc_t *proc, PROCS, INFO, WITH_CALLBACK(info))
{
    struct upcall *upcall = BEGIN(CALLBACK_JOB_CONTROL, proc, INFO_REPLY);

    take_procs(upcall, procs, proc_count);
    return finish(upcall, info, count);
}

static pmix_status_t on_monitor(const pmix_proc_t *proc, const pmix_info_t *monitor,
                                pmix_status_t code, INFO, WITH_CALLBACK(info))
{
    struct upcall *upcall = BEGIN(CALLBACK_MONITOR, proc, INFO_REPLY);

    take_info(upcall, "monitor", monitor, 1);
    take_number(upcall, "code", code);
    return finish(upcall, info, count);
}

static pmix_status_t on_get_credential(const pmix_proc_t *proc, INFO, WITH_CALLBACK(credential))
{
    return finish(BEGIN(CALLBACK_GET_CREDENTIAL, proc, CREDENTIAL_REPLY), info, count);
}

static pmix_status_t on_validate(const pmix_proc_t *proc, const pmix_byte_object_t *credential,
                                 INFO, WITH_CALLBACK(validation))
{
    struct upcall *upcall = BEGIN(CALLBACK_VALIDATE_CREDENTIAL, proc, VALIDATION_REPLY);

    take_object(upcall, "credential", credential);
    return finish(upcall, info, count);
}

static pmix_status_t on_pull(PROCS, INFO, pmix_iof_channel_t channels, WITH_CALLBACK(op))
{
    struct upcall *upcall = BEGIN(CALLBACK_IOF_PULL, NULL, STATUS_REPLY);

    take_procs(upcall, procs, proc_count);
    take_number(upcall, "channels", channels);
    return finish(upcall, info, count);
}

static pmix_status_t on_push(const pmix_proc_t *proc, PROCS, INFO, const pmix_byte_object_t *input,
                             WITH_CALLBACK(op))
{
    struct upcall *upcall = BEGIN(CALLBACK_PUSH_STDIN, proc, STATUS_REPLY);

    take_procs(upcall, procs, proc_count);
    take_object(upcall, "input", input);
    return finish(upcall, info, count);
}

static pmix_status_t on_group(pmix_group_operation_t operation, const char name[], PROCS, INFO,
                              WITH_CALLBACK(info))
{
    struct upcall *upcall =
        BEGIN(CALLBACK_GROUP, NULL, operation == PMIX_GROUP_CONSTRUCT ? MEMBERS_REPLY : INFO_REPLY);

    for (size_t i = 0; procs && i < proc_count && i < COUNT_OF(upcall->members); i++)
        upcall->members[upcall->member_count++] = procs[i];
    take_number(upcall, "operation", operation);
    take_string(upcall, "group", name);
    take_procs(upcall, procs, proc_count);
    return finish(upcall, info, count);
}

static pmix_status_t on_fabric(const pmix_proc_t *proc, pmix_fabric_operation_t operation, INFO,
                               WITH_CALLBACK(info))
{
    struct upcall *upcall = BEGIN(CALLBACK_FABRIC, proc, INFO_REPLY);

    take_number(upcall, "operation", operation);
    return finish(upcall, info, count);
}

static pmix_status_t on_session(const pmix_proc_t *proc, uint32_t session, INFO,
                                WITH_CALLBACK(info))
{
    struct upcall *upcall = BEGIN(CALLBACK_SESSION_CONTROL, proc, INFO_REPLY);

    take_number(upcall, "session", session);
    return finish(upcall, info, count);
}

static pmix_status_t on_block(const pmix_proc_t *proc, uint8_t operation, const char *name,
                              const struct resource_unit units[], size_t unit_count, INFO,
                              WITH_CALLBACK(op))
{
    struct upcall *upcall = BEGIN(CALLBACK_RESOURCE_BLOCK, proc, STATUS_REPLY);

    take_number(upcall, "operation", operation);
    take_string(upcall, "block", name);
    borrow(upcall, "units", units, unit_count * sizeof(*units));
    for (size_t i = 0; units && i < unit_count; i++)
        take_number(upcall, "units", (long)units[i].count);
    return finish(upcall, info, count);
}

any_fn *slot_function(enum callback slot)
{
    static any_fn *const functions[CALLBACK_COUNT] = {
        [CALLBACK_CLIENT_CONNECTED] = (any_fn *)on_connected,
        [CALLBACK_CLIENT_FINALIZED] = (any_fn *)on_finalized,
        [CALLBACK_ABORT] = (any_fn *)on_abort,
        [CALLBACK_FENCE] = (any_fn *)on_fence,
        [CALLBACK_DMODEX] = (any_fn *)on_dmodex,
        [CALLBACK_PUBLISH] = (any_fn *)on_publish,
        [CALLBACK_LOOKUP] = (any_fn *)on_lookup,
        [CALLBACK_UNPUBLISH] = (any_fn *)on_unpublish,
        [CALLBACK_SPAWN] = (any_fn *)on_spawn,
        [CALLBACK_CONNECT] = (any_fn *)on_connect,
        [CALLBACK_DISCONNECT] = (any_fn *)on_disconnect,
        [CALLBACK_REGISTER_EVENTS] = (any_fn *)on_register,
        [CALLBACK_DEREGISTER_EVENTS] = (any_fn *)on_deregister,
        [CALLBACK_NOTIFY_EVENT] = (any_fn *)on_notify,
        [CALLBACK_QUERY] = (any_fn *)on_query,
        [CALLBACK_TOOL_CONNECTED] = (any_fn *)on_tool,
        [CALLBACK_LOG] = (any_fn *)on_log,
        [CALLBACK_ALLOCATE] = (any_fn *)on_allocate,
        [CALLBACK_JOB_CONTROL] = (any_fn *)on_job_control,
        [CALLBACK_MONITOR] = (any_fn *)on_monitor,
        [CALLBACK_GET_CREDENTIAL] = (any_fn *)on_get_credential,
        [CALLBACK_VALIDATE_CREDENTIAL] = (any_fn *)on_validate,
        [CALLBACK_IOF_PULL] = (any_fn *)on_pull,
        [CALLBACK_PUSH_STDIN] = (any_fn *)on_push,
        [CALLBACK_GROUP] = (any_fn *)on_group,
        [CALLBACK_FABRIC] = (any_fn *)on_fabric,
        [CALLBACK_CLIENT_CONNECTED2] = (any_fn *)on_connected2,
        [CALLBACK_TOOL_CONNECTED2] = (any_fn *)on_tool2,
        [CALLBACK_LOG2] = (any_fn *)on_log2,
        [CALLBACK_SESSION_CONTROL] = (any_fn *)on_session,
        [CALLBACK_RESOURCE_BLOCK] = (any_fn *)on_block,
    };

    return functions[slot];
}
