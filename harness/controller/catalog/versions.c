#include "catalog/versions.h"

#include "util/number.h"
#include "util/text.h"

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

bool versions_contain_number(const struct versions *versions, uint32_t number)
{
    for (size_t i = 0; i < versions->count; i++) {
        if (number >= versions->ranges[i].first && number <= versions->ranges[i].last)
            return true;
    }
    return false;
}

bool versions_contain(const struct versions *versions, const char *version)
{
    return versions_contain_number(versions, version ? scan_version(version, NULL) : 0);
}

/* Of the releases that OpenPMIx has made from `first` to `last`, those that are not in the set. */
static struct version_range releases_outside(const struct versions *versions,
                                             struct version_range within)
{
    static const struct version_range series[] = {
        {VERSION_NUMBER(4, 2, 0), VERSION_NUMBER(4, 2, 9)},
        {VERSION_NUMBER(5, 0, 0), VERSION_NUMBER(5, 0, 11)},
        {VERSION_NUMBER(6, 0, 0), VERSION_NUMBER(6, 0, 0)},
        {VERSION_NUMBER(6, 1, 0), VERSION_NUMBER(6, 1, 0)},
    };
    struct version_range found = {0};

    for (size_t i = 0; i < COUNT_OF(series); i++) {
        for (uint32_t release = series[i].first; release <= series[i].last; release++) {
            if (release >= within.first && release <= within.last &&
                !versions_contain_number(versions, release))
                found = (struct version_range){found.first ? found.first : release, release};
        }
    }
    return found;
}

uint32_t versions_last_before(const struct versions *versions, const char *version)
{
    const uint32_t number = scan_version(version, NULL);

    return number ? releases_outside(versions, (struct version_range){0, number - 1}).last : 0;
}

uint32_t versions_first_after(const struct versions *versions, const char *version)
{
    const uint32_t number = scan_version(version, NULL);

    return number ? releases_outside(versions, (struct version_range){number + 1, UINT32_MAX}).first
                  : 0;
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
