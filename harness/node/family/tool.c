#include "node/family/families.h"

void tool_install(struct info_list *settings)
{
    (void)settings;
}
