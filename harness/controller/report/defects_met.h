/* The known defects in a document, as every format shows them. */
#pragma once

#include "util/text.h"

#include <jansson.h>

/* Each defect that a case met, once, the gravest first: [{defect, cases: [NAME]}]. */
json_t *defects_met(const json_t *document);

/* `critical bug`; nothing for a defect that is not rated. */
void text_add_defect_weight(struct text *text, const json_t *defect);

/* `fixed by 75d11d40e; see ADDRESS`; nothing if neither is known. */
void text_add_defect_fix(struct text *text, const json_t *defect);

/* The evidence, and then the fix. */
void text_add_defect_evidence(struct text *text, const json_t *defect);

/* `a, b, c` */
void text_add_list(struct text *text, const json_t *texts);
