/* A finding as its reader gets it: a case of the document, and a folder to send upstream. */
#pragma once

#include "explore/findings.h"

/* The caller frees it. */
char *finding_folder(const char *logs, const struct finding *finding);

json_t *finding_case(const struct lab *lab, const char *logs, const struct finding *finding);

/* Writes replay.yaml, reproduce.c and report.txt. */
bool finding_write(const struct lab *lab, const char *logs, const struct finding *finding,
                   struct error *error);
