/* Two handlers, a and b, in every pair of positions, while something happens to a. A check is named
 * chain.TWIST.A.B. */
#include "combined.h"

#include <stdatomic.h>

enum twist {
    NO_TWIST,
    OTHER_CODE,
    OTHER_SOURCE,
    OTHER_AFFECTED,
    NOT_FOR_DEFAULT,
    COMPLETES,
    DEREGISTERED,
    DEREGISTERS_ITSELF,
    TWIST_COUNT,
};

struct pairing {
    enum twist twist;
    const struct position *a, *b;
};

enum { MOST_RUNS = 8 };

/* The library's thread writes this only between an event and the round trip that follows it. */
static struct {
    pmix_status_t code;
    enum twist twist;
    size_t a;
    struct call *deregistration;
    char order[MOST_RUNS + 1];
    atomic_size_t runs;
} chain;

static void on_event(size_t handler, pmix_status_t code, const pmix_proc_t *source,
                     pmix_info_t info[], size_t count, pmix_info_t results[], size_t result_count,
                     pmix_event_notification_cbfunc_fn_t done, void *context)
{
    const bool is_ours = code == chain.code;
    const bool is_a = is_ours && handler == chain.a;

    (void)source, (void)info, (void)count, (void)results, (void)result_count;
    if (is_ours && chain.runs < MOST_RUNS)
        chain.order[chain.runs++] = is_a ? 'a' : 'b';
    if (is_a && chain.twist == DEREGISTERS_ITSELF)
        call_started(chain.deregistration,
                     PMIx_Deregister_event_handler(handler, call_on_status, chain.deregistration));
    done(is_a && chain.twist == COMPLETES ? PMIX_EVENT_ACTION_COMPLETE : PMIX_EVENT_NO_ACTION_TAKEN,
         NULL, 0, NULL, NULL, context);
}

static size_t add_handler(struct client *c, const struct position *position, enum twist twist)
{
    const proc_list *stranger = proc_list_of(c, c->size, c->size + 1, 1);
    struct directives *list = at_position(c, NULL, position);
    pmix_status_t codes[] = {own_code(c, twist == OTHER_CODE ? 2 : 0), own_code(c, 1)};
    const size_t count = code_count_at(position);

    if (twist == OTHER_SOURCE)
        directive(c,
                  directive(c, list, PMIX_RANGE, VALUE(PMIX_DATA_RANGE, range, PMIX_RANGE_CUSTOM)),
                  PMIX_EVENT_CUSTOM_RANGE, procs_value(c, stranger));
    if (twist == OTHER_AFFECTED)
        directive(c, list, PMIX_EVENT_AFFECTED_PROC, PROC_VALUE(stranger->procs));

    const pmix_status_t id = PMIx_Register_event_handler(count ? codes : NULL, count, list->items,
                                                         list->count, on_event, NULL, NULL);

    expect_setup(c, HERE, "registering a handler", id < 0 ? id : PMIX_SUCCESS);
    return (size_t)id;
}

static bool precedes(const struct position *a, const struct position *b)
{
    return a->claim != b->claim ? a->claim < b->claim : a->category <= b->category;
}

static const char *expected_order(struct client *c, const struct pairing *pairing)
{
    const enum twist twist = pairing->twist;
    const bool spares_defaults = twist == NOT_FOR_DEFAULT;
    const bool a_leads = precedes(pairing->a, pairing->b);
    const bool a_runs = twist != OTHER_CODE && twist != OTHER_SOURCE && twist != OTHER_AFFECTED &&
                        twist != DEREGISTERED &&
                        !(spares_defaults && pairing->a->category == DEFAULT_HANDLER);
    const bool b_runs = !(twist == COMPLETES && a_leads) &&
                        !(spares_defaults && pairing->b->category == DEFAULT_HANDLER);

    return client_text(c, "%s%s%s", a_runs && a_leads ? "a" : "", b_runs ? "b" : "",
                       a_runs && !a_leads ? "a" : "");
}

static void run_chain(struct client *c)
{
    const struct pairing *pairing = c->check->data;
    struct directives *info = directive(c, flag(c, PMIX_EVENT_DO_NOT_CACHE),
                                        PMIX_EVENT_AFFECTED_PROC, PROC_VALUE(&c->self));

    if (c->rank != 0)
        return;
    chain.code = own_code(c, 0);
    chain.twist = pairing->twist;
    chain.deregistration = call_create(c);
    chain.runs = 0;
    chain.a = add_handler(c, pairing->a, pairing->twist);

    const size_t b = add_handler(c, pairing->b, NO_TWIST);

    if (pairing->twist == DEREGISTERED)
        SETUP(c, PMIx_Deregister_event_handler(chain.a, NULL, NULL));
    if (pairing->twist == NOT_FOR_DEFAULT)
        directive(c, info, PMIX_EVENT_NON_DEFAULT, BOOL_VALUE(true));
    /* The status may say that no handler matched. */
    notify(c, chain.code, PMIX_RANGE_PROC_LOCAL, info);
    /* The library's thread takes a turn for each handler. */
    for (int turn = 0; turn < 3; turn++)
        flush_server();

    const char *order = client_text(c, "%.*s", (int)chain.runs, chain.order);

    if (pairing->twist == DEREGISTERS_ITSELF && strchr(order, 'a'))
        EXPECT_STATUS(c, call_wait(chain.deregistration), PMIX_SUCCESS);
    else if (pairing->twist != DEREGISTERED)
        SETUP(c, PMIx_Deregister_event_handler(chain.a, NULL, NULL));
    SETUP(c, PMIx_Deregister_event_handler(b, NULL, NULL));
    EXPECT_STRING(c, "the handlers that ran", order, expected_order(c, pairing));
}

void add_chain_checks(void)
{
    static const struct {
        const char *name;
        const char *req;
    } twists[TWIST_COUNT] = {
        [NO_TWIST] = {"both", "EVT-02 EVT-03"},
        [OTHER_CODE] = {"other-code", "EVT-03"},
        [OTHER_SOURCE] = {"other-source", "EVT-18"},
        [OTHER_AFFECTED] = {"other-affected", "EVT-19"},
        [NOT_FOR_DEFAULT] = {"non-default", "EVT-15"},
        [COMPLETES] = {"completes", "EVT-08"},
        [DEREGISTERED] = {"deregistered", "EVT-16"},
        [DEREGISTERS_ITSELF] = {"deregisters-itself", "EVT-16"},
    };

    for (enum twist twist = NO_TWIST; twist < TWIST_COUNT; twist++) {
        for (size_t i = 0; i < (size_t)POSITION_COUNT * POSITION_COUNT; i++) {
            const struct pairing pairing = {twist, &positions[i / POSITION_COUNT],
                                            &positions[i % POSITION_COUNT]};
            const bool has_default =
                pairing.a->category == DEFAULT_HANDLER || pairing.b->category == DEFAULT_HANDLER;

            if ((pairing.a->claim == pairing.b->claim && pairing.a->claim != CLAIMS_NOTHING) ||
                (twist == OTHER_CODE && pairing.a->category == DEFAULT_HANDLER) ||
                (twist == NOT_FOR_DEFAULT && !has_default) ||
                (twist == DEREGISTERS_ITSELF && pairing.b != &positions[DEFAULT_HANDLER]))
                continue;
            add_named_check((struct client_check){.req = twists[twist].req, .run = run_chain},
                            &pairing, sizeof(pairing), "chain.%s.%s.%s", twists[twist].name,
                            pairing.a->name, pairing.b->name);
        }
    }
}
