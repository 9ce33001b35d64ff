/* A recording as a host profile, for --imitate. */
#pragma once

#include "launcher/recording.h"
#include "util/text.h"

void text_add_recorded_profile(struct text *text, const struct recording *recording);
