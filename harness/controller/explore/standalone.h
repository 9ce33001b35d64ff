/* A program as C source that needs only pmix.h, and that fails if it meets a symptom. */
#pragma once

#include "program/program.h"

#include <jansson.h>

/* `setting` is lines for the opening comment. The caller frees the source. */
char *standalone_program(const struct program *program, const json_t *symptom, const char *title,
                         const char *setting);
