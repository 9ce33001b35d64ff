#include "node/family/families.h"

void alloc_install(struct info_list *settings)
{
    (void)settings;
}
