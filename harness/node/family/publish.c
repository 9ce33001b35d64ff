#include "node/family/families.h"

void publish_install(struct info_list *settings)
{
    (void)settings;
}
