/* Features of events and of groups, two or more at a time. The other clients try each alone. */
#include "combined.h"
#include "lib/inbox.h"

const struct position positions[POSITION_COUNT] = {
    {"single", SINGLE_CODE, CLAIMS_NOTHING},
    {"multi", MULTI_CODE, CLAIMS_NOTHING},
    {"default", DEFAULT_HANDLER, CLAIMS_NOTHING},
    {"first-single", SINGLE_CODE, CLAIMS_FIRST},
    {"first-multi", MULTI_CODE, CLAIMS_FIRST},
    {"first-default", DEFAULT_HANDLER, CLAIMS_FIRST},
    {"last-single", SINGLE_CODE, CLAIMS_LAST},
    {"last-multi", MULTI_CODE, CLAIMS_LAST},
    {"last-default", DEFAULT_HANDLER, CLAIMS_LAST},
};

struct directives *at_position(struct client *c, struct directives *list,
                               const struct position *position)
{
    static const char *const keys[] = {[CLAIMS_FIRST] = PMIX_EVENT_HDLR_FIRST,
                                       [CLAIMS_NOTHING] = PMIX_EVENT_HDLR_APPEND,
                                       [CLAIMS_LAST] = PMIX_EVENT_HDLR_LAST};

    return directive(c, list, keys[position->claim], BOOL_VALUE(true));
}

size_t code_count_at(const struct position *position)
{
    return position->category == SINGLE_CODE ? 1 : position->category == MULTI_CODE ? 2 : 0;
}

pmix_status_t own_code(struct client *c, int which)
{
    return event_code_of(check_key(c, c->nspace)) + which;
}

pmix_value_t procs_value(struct client *c, const proc_list *procs)
{
    pmix_data_array_t *array = client_keep(c, sizeof(*array));

    *array = (pmix_data_array_t){PMIX_PROC, procs->count, procs->procs};
    return VALUE(PMIX_DATA_ARRAY, darray, array);
}

pmix_status_t notify(struct client *c, pmix_status_t code, pmix_data_range_t range,
                     const struct directives *info)
{
    struct call *call = call_create(c);

    return call_wait(call_started(call, PMIx_Notify_event(code, &c->self, range, items_of(info),
                                                          count_of(info), call_on_status, call)));
}

/* A marker event would not do, since the handlers under test could keep it from its own handler.
 * The host relays events and fences in one order. The second fence covers the steps that a server
 * takes before and after the host. */
void settle_events(struct client *c)
{

    SETUP(c, fence(NULL, NULL));
    SETUP(c, fence(NULL, NULL));
}

int main(int argc, char **argv)
{
    add_chain_checks();
    add_filter_checks();
    add_group_checks();
    add_timed_checks();
    add_parting_checks();
    return run_added_checks(argc, argv, "combined");
}
