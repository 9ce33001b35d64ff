#include "abi/status.h"

#include <string.h>

static const struct {
    const char *name;
    int32_t code;
} statuses[] = {
#include "status_names.inc"
};

bool status_from_name(const char *name, int32_t *status)
{
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        if (strcmp(statuses[i].name, name) == 0) {
            *status = statuses[i].code;
            return true;
        }
    }
    return false;
}

const char *status_name_at(size_t index)
{
    return index < COUNT_OF(statuses) ? statuses[index].name : NULL;
}

void text_add_status(struct text *text, int32_t status)
{
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        if (statuses[i].code == status) {
            text_add(text, statuses[i].name);
            return;
        }
    }
    text_printf(text, "status %d", status);
}
