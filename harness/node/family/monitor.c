#include "node/family/families.h"

void monitor_install(struct info_list *settings)
{
    (void)settings;
}
