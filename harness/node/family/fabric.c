#include "node/family/families.h"

void fabric_install(struct info_list *settings)
{
    (void)settings;
}
