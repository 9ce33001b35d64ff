/* The keys that the harness's own host gives its server and its jobs. */
#pragma once

#include "wire/profile.h"

void own_keys_add(struct host_profile *profile);
