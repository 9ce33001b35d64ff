/* What aliases mean for a loaded YAML document. */
#pragma once

#include "catalog/yaml_file.h"

/* Carries out the merge keys (`<<`). Refuses a document that passes the limits on size and depth
 * once each alias counts as what it stands for. */
bool yaml_resolve_aliases(struct yaml_file *file);
