/* The explorer's handlers and notifications. */
#include "explorer.h"

static size_t references[MOST_HANDLERS + 1];

static pmix_status_t code_of(uint32_t number)
{
    return PMIX_EXTERNAL_ERR_BASE - (pmix_status_t)number;
}

/* The notify step that the event came from, or NO_STEP for one of the host or of an earlier job. */
static uint32_t origin_of(const pmix_info_t info[], size_t count)
{
    bool is_ours = false;
    uint32_t label = 0;

    for (size_t i = 0; i < count; i++) {
        if (strcmp(info[i].key, EVENT_LABEL_KEY) == 0)
            label = info[i].value.data.uint32;
        if (strcmp(info[i].key, EVENT_JOB_KEY) == 0)
            is_ours = strcmp(info[i].value.data.string, explorer.job) == 0;
    }
    return is_ours ? program_definition(&explorer.program, ARGUMENT_EVENT, label) : NO_STEP;
}

static const char *find_oddity(const struct program_step *notify, pmix_status_t code,
                               const pmix_proc_t *source)
{
    const uint32_t sender = set_next(notify->actors, 0);

    if (code != code_of(notify->arguments[ARGUMENT_CODE]))
        return "code";
    if (!source || (strcmp(source->nspace, explorer.job) == 0) != (sender < FIRST_CHILD) ||
        (sender != TOOL_ACTOR && source->rank != rank_of_actor(sender)))
        return "source";
    return "";
}

static pmix_status_t handle(uint32_t handler, pmix_status_t code, const pmix_proc_t *source,
                            const pmix_info_t info[], size_t count)
{
    const struct program *program = &explorer.program;
    const uint32_t origin = origin_of(info, count);

    if (origin != NO_STEP)
        note_handled(origin, handler, find_oddity(&program->steps[origin], code, source));
    return step_has(&program->steps[program_definition(program, ARGUMENT_HANDLER, handler)],
                    OPT_COMPLETES)
               ? PMIX_EVENT_ACTION_COMPLETE
               : PMIX_EVENT_NO_ACTION_TAKEN;
}

/* Each handler is a function of its own, so that the library has no say in which one has run. */
#define DEFINE_HANDLER(label)                                                                    \
    static void handler_##label(size_t reference, pmix_status_t code, const pmix_proc_t *source, \
                                pmix_info_t info[], size_t count, pmix_info_t results[],         \
                                size_t result_count, pmix_event_notification_cbfunc_fn_t go_on,  \
                                void *context)                                                   \
    {                                                                                            \
        (void)reference, (void)results, (void)result_count;                                      \
        go_on(handle(label, code, source, info, count), NULL, 0, NULL, NULL, context);           \
    }

DEFINE_HANDLER(1)
DEFINE_HANDLER(2)
DEFINE_HANDLER(3)
DEFINE_HANDLER(4)
DEFINE_HANDLER(5)
DEFINE_HANDLER(6)
DEFINE_HANDLER(7)
DEFINE_HANDLER(8)

static void on_registered(pmix_status_t status, size_t reference, void *context)
{
    struct request *request = context;

    references[request->step->arguments[ARGUMENT_HANDLER]] = reference;
    conclude(request, status, "");
}

void take_register(struct request *request)
{
    static const pmix_notification_fn_t handlers[MOST_HANDLERS] = {
        handler_1, handler_2, handler_3, handler_4, handler_5, handler_6, handler_7, handler_8};
    const uint32_t count = request->call.code_count;

    for (uint32_t i = 0; i < count; i++)
        request->codes[i] = code_of(request->call.codes[i]);

    const pmix_status_t status =
        PMIx_Register_event_handler(count ? request->codes : NULL, count, INFO(request),
                                    handlers[request->step->arguments[ARGUMENT_HANDLER] - 1],
                                    request->is_nonblocking ? on_registered : NULL, request);

    if (request->is_nonblocking)
        begin(request, status);
    else
        on_registered(status < 0 ? status : PMIX_SUCCESS, (size_t)status, request);
}

void take_deregister(struct request *request)
{
    const size_t reference = references[request->step->arguments[ARGUMENT_HANDLER]];

    if (request->is_nonblocking)
        begin(request, PMIx_Deregister_event_handler(reference, on_done, request));
    else
        conclude(request, PMIx_Deregister_event_handler(reference, NULL, NULL), "");
}

void take_notify(struct request *request)
{
    const pmix_status_t status =
        PMIx_Notify_event(code_of(request->call.codes[0]), &explorer.self,
                          (pmix_data_range_t)request->call.reach.number, INFO(request),
                          request->is_nonblocking ? on_done : NULL, request);

    if (request->is_nonblocking)
        begin(request, status);
    else
        conclude(request, status, "");
}
