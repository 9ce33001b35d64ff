#include "lib/imitation.h"

#include <stdlib.h>
#include <string.h>

#include "abi/host_keys.h"
#include "calls/tracker.h"
#include "value/names.h"
#include "wire/record.h"
#include "wire/stdout_channel.h"

static pmix_key_t latest_key;

bool under_imitation(void)
{
    return getenv(ENV_HOST) != NULL;
}

uint64_t imitation_slots_of(const char *area, const struct client_check *check)
{
    static const struct {
        const char *area;
        uint64_t slots;
    } areas[] = {
        {"abort", SLOT_BIT(CALLBACK_ABORT)},
        {"alloc", SLOT_BIT(CALLBACK_ALLOCATE)},
        {"answers", NO_IMITATION},
        {"arguments", NO_IMITATION},
        {"attributes", NO_IMITATION},
        {"combined", NO_IMITATION},
        {"connect", SLOT_BIT(CALLBACK_CONNECT)},
        {"cred", SLOT_BIT(CALLBACK_GET_CREDENTIAL)},
        {"deaths", NO_IMITATION},
        {"dmodex", SLOT_BIT(CALLBACK_DMODEX)},
        {"events", SLOT_BIT(CALLBACK_NOTIFY_EVENT)},
        {"fabric", SLOT_BIT(CALLBACK_FABRIC)},
        {"group", SLOT_BIT(CALLBACK_GROUP)},
        {"hosting", NO_IMITATION},
        {"iof", SLOT_BIT(CALLBACK_IOF_PULL)},
        {"jobctl", SLOT_BIT(CALLBACK_JOB_CONTROL)},
        {"launcher", NO_IMITATION},
        {"life", NO_IMITATION},
        {"log", SLOT_BIT(CALLBACK_LOG)},
        {"monitor", SLOT_BIT(CALLBACK_NOTIFY_EVENT)},
        {"pset", NO_IMITATION},
        {"publish", SLOT_BIT(CALLBACK_PUBLISH) | SLOT_BIT(CALLBACK_LOOKUP)},
        {"query", SLOT_BIT(CALLBACK_QUERY)},
        {"server", NO_IMITATION},
        {"shapes", NO_IMITATION},
        {"spawn", SLOT_BIT(CALLBACK_SPAWN)},
        {"states", NO_IMITATION},
        {"tool", SLOT_BIT(CALLBACK_TOOL_CONNECTED)},
    };
    uint64_t slots = check->child ? SLOT_BIT(CALLBACK_SPAWN) : 0;

    for (size_t i = 0; i < COUNT_OF(areas); i++) {
        if (strcmp(areas[i].area, area) == 0)
            slots |= areas[i].slots;
    }
    return slots;
}

static uint64_t slots_lacking(void)
{
    const char *served = getenv(ENV_HOST_SLOTS);

    return served ? ~slots_from_names(served) : 0;
}

const char *imitation_lack(struct client *c, uint64_t slots)
{
    const uint64_t lacking = slots & slots_lacking();

    return lacking ? client_adopt(c, slots_explain_lack(lacking, getenv(ENV_HOST))) : NULL;
}

void need_slots(struct client *c, uint64_t slots)
{
    const char *lack = imitation_lack(c, slots);

    if (lack)
        check_skip(c, lack);
}

void imitation_note_get(const char *key)
{
    key_load(latest_key, key ? key : "");
}

static bool is_given(const char *key)
{
    const char *given = getenv(ENV_HOST_KEYS);
    struct words keys = words_split(given ? given : "", ' ');
    const bool found = !given || words_contain(&keys, key);

    words_free(&keys);
    return found;
}

static bool counts_absent_ranks(const struct client *c, enum host_key key)
{
    const char *ranks = getenv(ENV_JOB_RANKS);

    return ranks && strtoul(ranks, NULL, 10) > c->placement.size &&
           (key == HOST_JOB_SIZE || key == HOST_UNIV_SIZE || key == HOST_APP_SIZE ||
            key == HOST_MAX_PROCS || key == HOST_NUM_NODES);
}

static const char *excuse_for_key(struct client *c)
{
    const enum host_key key = host_key_find(latest_key);

    if (counts_absent_ranks(c, key))
        return "needs a job of which every rank runs";
    if (key == HOST_KEY_COUNT || is_given(latest_key))
        return NULL;
    return client_text(c, UNSUPPORTED_REASON "%s does not give %s as the Standard says",
                       getenv(ENV_HOST), host_keys[key].name);
}

/* The reasons start as those for a function that the library lacks. It may make up for the host, so
 * a comparison has to notice if it no longer does. */
const char *imitation_excuse(struct client *c, const char *actual)
{
    const enum crossing call = tracker_latest_call();
    const bool is_error = actual && strncmp(actual, "PMIX_ERR", strlen("PMIX_ERR")) == 0;

    if (call == API_Get && key_is_reserved(latest_key))
        return excuse_for_key(c);
    for (enum callback slot = CALLBACK_ABORT; is_error && slot < CALLBACK_COUNT; slot++) {
        if (slots_lacking() & SLOT_BIT(slot) && crossing_leads_to(call, slot) &&
            callback_older_form(slot) != CALLBACK_CLIENT_CONNECTED)
            return client_text(c, UNSUPPORTED_REASON "%s gave %s, and %s does not serve %s",
                               crossing_function(call), actual, getenv(ENV_HOST),
                               callback_name(slot));
    }
    return NULL;
}
