#include "node/family/families.h"

void events_install(struct info_list *settings)
{
    (void)settings;
}
