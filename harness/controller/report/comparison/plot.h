/* Line plots, as SVG inside a page. */
#pragma once

#include "report/markup.h"

#include <jansson.h>

#define PLOT_STYLE                                                                \
    ".plot{width:32rem;max-width:100%;margin-right:1rem}"                         \
    ".plot text{font-size:12px;fill:currentColor}.plot .rule{stroke:var(--line)}" \
    ".plot polyline{fill:none;stroke-width:1.6;stroke-linejoin:round}\n"

/* Memory and time per cycle, for each case in the "cycles" of a comparison or a matrix. */
void plot_cycles(struct markup *page, const json_t *cycles);

/* The cost of a launch by the job's size, for each series in the "scale" of a comparison. */
void plot_scale(struct markup *page, const json_t *comparison);
