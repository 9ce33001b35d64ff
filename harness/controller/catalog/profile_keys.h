/* The keys in a host profile's file: those under `server`, `job`, `process` and the like. */
#pragma once

#include "catalog/yaml_file.h"
#include "wire/profile.h"

/* `part` is a mapping whose own keys have been checked. */
bool profile_keys_read(struct yaml_file *file, const yaml_node_t *part,
                       struct host_profile *change);
