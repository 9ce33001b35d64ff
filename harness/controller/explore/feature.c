#include "explore/feature.h"

#include "program/step.h"
#include "util/suggest.h"
#include "wire/check_needs.h"

#include <string.h>

static const struct {
    const char *name;
    uint64_t slots;
} features[FEATURE_COUNT] = {
    [FEATURE_DATA] = {"data", 0},
    [FEATURE_FENCES] = {"fences", 0},
    [FEATURE_PUBLISHING] = {"publishing", SLOT_BIT(CALLBACK_PUBLISH)},
    [FEATURE_EVENTS] = {"events", SLOT_BIT(CALLBACK_NOTIFY_EVENT)},
    [FEATURE_GROUPS] = {"groups", SLOT_BIT(CALLBACK_GROUP)},
    [FEATURE_CONNECTS] = {"connects", SLOT_BIT(CALLBACK_CONNECT)},
    [FEATURE_SPAWNS] = {"spawns", SLOT_BIT(CALLBACK_SPAWN)},
    [FEATURE_QUERIES] = {"queries", 0},
    [FEATURE_TOOLS] = {"tools", SLOT_BIT(CALLBACK_TOOL_CONNECTED)},
    [FEATURE_REINIT] = {"reinit", 0},
    [FEATURE_OVERLAP] = {"overlap", 0},
    [FEATURE_DEATHS] = {"deaths", SLOT_BIT(CALLBACK_NOTIFY_EVENT)},
    [FEATURE_NODES] = {"nodes", 0},
    [FEATURE_HASH] = {"hash", 0},
    [FEATURE_IMITATION] = {"imitation", 0},
    [FEATURE_REPLIES] = {"replies", 0},
    [FEATURE_ERRORS] = {"errors", 0},
};

const char *feature_name_at(size_t index)
{
    return index < FEATURE_COUNT ? features[index].name : NULL;
}

bool features_parse(const char *text, uint64_t *chosen, struct error *error)
{
    struct words names = words_split(text, ',');
    bool valid = true;

    *chosen = 0;
    for (size_t i = 0; valid && i < names.count; i++) {
        enum feature feature = 0;

        while (feature < FEATURE_COUNT && strcmp(features[feature].name, names.items[i]) != 0)
            feature++;
        *chosen |= BIT(feature);
        valid = feature < FEATURE_COUNT ||
                FAIL(error, "--features: there is no feature '%s'", names.items[i]) ||
                error_suggest(error, names.items[i], feature_name_at);
    }
    words_free(&names);
    return valid;
}

uint64_t features_served(uint64_t slots)
{
    uint64_t served = 0;

    for (enum feature feature = 0; feature < FEATURE_COUNT; feature++)
        served |= features[feature].slots & ~slots ? 0 : BIT(feature);
    return served;
}
