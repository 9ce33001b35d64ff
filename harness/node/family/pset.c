#include "node/family/families.h"

void pset_install(struct info_list *settings)
{
    (void)settings;
}
