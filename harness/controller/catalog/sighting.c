#include "catalog/sighting.h"

#include <stdlib.h>
#include <string.h>

static const char *key_at(size_t index)
{
    static const char *const keys[] = {"at", "shows", "avoid", NULL};

    return keys[index];
}

static bool read_sighting(struct yaml_file *file, const yaml_node_t *node, struct sightings *list)
{
    const char *at = yaml_check_keys(file, node, key_at) ? yaml_text(file, node, "at") : NULL;
    struct sighting sighting = {0};

    if (!at ||
        (yaml_find(file, node, "avoid") && !yaml_flag(file, node, "avoid", &sighting.is_avoided)) ||
        !yaml_pattern(file, node, "shows", &sighting.symptom))
        return false;
    sighting.conditions = words_split(at, ' ');
    list->items = xreallocarray(list->items, list->count + 1, sizeof(sighting));
    list->items[list->count++] = sighting;
    return true;
}

bool sightings_read(struct yaml_file *file, const yaml_node_t *entry, struct sightings *sightings)
{
    const yaml_node_t *list = yaml_find(file, entry, "explored");
    const yaml_node_t *node;
    bool valid = true;

    for (size_t i = 0; valid && !yaml_is_empty(list) && (node = yaml_item(file, list, i)); i++)
        valid = read_sighting(file, node, sightings);
    return valid;
}

void sightings_free(struct sightings *sightings)
{
    for (size_t i = 0; i < sightings->count; i++) {
        words_free(&sightings->items[i].conditions);
        free(sightings->items[i].symptom);
    }
    free(sightings->items);
}

static bool has_word(const char *description, const char *word, size_t length)
{
    for (const char *at = description; *at; at += strspn(at, " ")) {
        const size_t own = strcspn(at, " ");

        if (own == length && strncmp(at, word, length) == 0)
            return true;
        at += own;
    }
    return false;
}

static bool has_any(const char *description, const char *choices)
{
    const size_t length = strcspn(choices, "|");

    return has_word(description, choices, length) ||
           (choices[length] && has_any(description, choices + length + 1));
}

bool conditions_hold(const struct words *conditions, const char *description)
{
    for (size_t i = 0; i < conditions->count; i++) {
        const char *condition = conditions->items[i];
        const bool is_negated = *condition == '!';

        if (*condition && has_any(description, condition + is_negated) == is_negated)
            return false;
    }
    return true;
}
