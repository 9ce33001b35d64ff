#include "node/family/families.h"

void connect_install(struct info_list *settings)
{
    (void)settings;
}
