#include "node/family/families.h"

void jobctl_install(struct info_list *settings)
{
    (void)settings;
}
