/* Where each callback lies in pmix_server_module_t. Slots added after 4.2 move between releases. */
#pragma once

#include "abi/callback.h"

#define NO_SLOT UINT32_MAX

/* `version` is a VERSION_NUMBER. A layout that we do not know gets only the slots of 4.2. */
uint32_t layout_slot(uint32_t version, enum callback callback);
bool layout_is_known(uint32_t version);
