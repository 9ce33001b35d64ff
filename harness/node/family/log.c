#include "node/family/families.h"

void log_install(struct info_list *settings)
{
    (void)settings;
}
