/* The formats of reports, as --format names them. */
#pragma once

#include "util/error.h"

#include <jansson.h>
#include <stdio.h>

struct format {
    const char *name;
    const char *about; /* for the manual */
    void (*print_run)(FILE *out, const json_t *document);
    void (*print_comparison)(FILE *out, const json_t *view); /* also a matrix or a sweep */
};

/* The first format is the default, for a terminal. The last entry has no name. */
extern const struct format formats[];

#define TEXT_FORMAT (&formats[0])

const char *format_name_at(size_t index);
bool format_find(const char *name, const struct format **format, struct error *error);

/* `document` is any results.json. */
void format_print(const struct format *format, FILE *out, const json_t *document);
