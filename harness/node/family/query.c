#include "node/family/families.h"

void query_install(struct info_list *settings)
{
    (void)settings;
}
