#include "node/family/families.h"

void cred_install(struct info_list *settings)
{
    (void)settings;
}
