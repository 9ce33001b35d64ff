#include "node/family/families.h"

void iof_install(struct info_list *settings)
{
    (void)settings;
}
