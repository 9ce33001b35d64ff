/* Attributes as one printable line, for --trace, hang reports and checks. */
#pragma once

#include "wire/attr.h"

/* `procs=NSPACE:0-3 data=120B pmix.collect=true`. Long strings and lists are cut short. */
void text_add_attrs(struct text *text, const struct attrs *attrs);
