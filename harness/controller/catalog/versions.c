#include "catalog/versions.h"

#include "util/number.h"
#include "util/text.h"

struct version_range {
    uint32_t first;
    uint32_t last;
};

static bool parse_range(const char *text, struct version_range *range)
{
    static const char to[] = " to ";
    const char *rest = "";

    range->first = range->last = scan_version(text, &rest);
    if (strcmp(rest, " on") == 0) {
        range->last = UINT32_MAX;
        return range->first;
    }
    if (strncmp(rest, to, strlen(to)) == 0)
        range->last = scan_version(rest + strlen(to), &rest);
    return range->first && range->first <= range->last && !*rest;
}

bool versions_read(struct yaml_file *file, const yaml_node_t *mapping, const char *key,
                   struct versions *versions)
{
    struct words ranges = {0};
    struct text text = {0};
    bool valid = yaml_texts(file, mapping, key, &ranges);

    versions->count = ranges.count;
    versions->ranges = xcalloc(ranges.count, sizeof(*versions->ranges));
    for (size_t i = 0; valid && i < ranges.count; i++) {
        text_separate(&text, ", ");
        text_add(&text, ranges.items[i]);
        if (!parse_range(ranges.items[i], &versions->ranges[i]))
            valid = yaml_fail(file, yaml_find(file, mapping, key),
                              "'%s' is not of the form 6.1.0, '4.2.0 to 5.0.8' or '4.2.0 on'",
                              ranges.items[i]);
    }
    versions->text = text_take(&text);
    words_free(&ranges);
    return valid;
}

bool versions_contain(const struct versions *versions, const char *version)
{
    const uint32_t number = version ? scan_version(version, NULL) : 0;

    for (size_t i = 0; i < versions->count; i++) {
        if (number >= versions->ranges[i].first && number <= versions->ranges[i].last)
            return true;
    }
    return false;
}

bool versions_are_open(const struct versions *versions)
{
    for (size_t i = 0; i < versions->count; i++) {
        if (versions->ranges[i].last == UINT32_MAX)
            return true;
    }
    return false;
}

void versions_free(struct versions *versions)
{
    free(versions->ranges);
    free(versions->text);
}
