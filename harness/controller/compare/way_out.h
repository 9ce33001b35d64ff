/* What a site can do about a regression. Each adds sentences to the finding's "way_out". */
#pragma once

#include "compare/evidence.h"
#include "compare/trials.h"

/* Tries the later releases of the imitated host. */
void way_out_try_hosts(json_t *finding, struct trials *trials);

/* Tries the library's settings that most often step round a fault. */
void way_out_try_settings(json_t *finding, struct trials *trials);

/* Names the releases of PMIx that its known defect spares. */
void way_out_name_libraries(json_t *finding, const struct evidence *evidence);
