/* How a defect shows to `harness explore`: with which symptom, and at what kind of step. */
#pragma once

#include "catalog/yaml_file.h"

struct sighting {
    struct words conditions; /* on the words that describe a step: WORD, !WORD or WORD|WORD */
    char *symptom;           /* a pattern */
    bool is_avoided;         /* the generator leaves such steps out */
};

struct sightings {
    struct sighting *items;
    size_t count;
};

/* Reads an entry's optional `explored`. Free the list even if this fails. */
bool sightings_read(struct yaml_file *file, const yaml_node_t *entry, struct sightings *sightings);
void sightings_free(struct sightings *sightings);

/* `description` is words separated by spaces. */
bool conditions_hold(const struct words *conditions, const char *description);
