#include "node/family/families.h"

void group_install(struct info_list *settings)
{
    (void)settings;
}
