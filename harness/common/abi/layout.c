#include "abi/layout.h"

#include "util/number.h"

enum { FIXED_SLOTS = CALLBACK_CLIENT_CONNECTED2 + 1, LONGEST_TAIL = CALLBACK_COUNT - FIXED_SLOTS };

static const struct layout {
    uint32_t major;
    uint32_t minor;
    uint32_t tail_length;
    enum callback tail[LONGEST_TAIL];
} layouts[] = {
    {4, 2, 0, {0}},
    {5, 0, 1, {CALLBACK_SESSION_CONTROL}},
    {6, 0, 2, {CALLBACK_SESSION_CONTROL, CALLBACK_RESOURCE_BLOCK}},
    {6,
     1,
     4,
     {CALLBACK_TOOL_CONNECTED2, CALLBACK_LOG2, CALLBACK_SESSION_CONTROL, CALLBACK_RESOURCE_BLOCK}},
};

static const struct layout *find(uint32_t version)
{
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        if (version >= VERSION_NUMBER(layouts[i].major, layouts[i].minor, 0) &&
            version < VERSION_NUMBER(layouts[i].major, layouts[i].minor + 1, 0))
            return &layouts[i];
    }
    return NULL;
}

uint32_t layout_slot(uint32_t version, enum callback callback)
{
    const struct layout *layout = find(version);

    if ((uint32_t)callback < FIXED_SLOTS)
        return callback;
    for (uint32_t i = 0; layout && i < layout->tail_length; i++) {
        if (layout->tail[i] == callback)
            return FIXED_SLOTS + i;
    }
    return NO_SLOT;
}

bool layout_is_known(uint32_t version)
{
    return find(version) != NULL;
}
