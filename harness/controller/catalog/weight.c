#include "catalog/weight.h"

#include <string.h>

static const char *const severities[SEVERITY_COUNT] = {
    [SEVERITY_CRITICAL] = "critical", [SEVERITY_MAJOR] = "major", [SEVERITY_MINOR] = "minor"};

static const char *const kinds[DEFECT_KIND_COUNT] = {
    [DEFECT_BUG] = "bug", [DEFECT_DELIBERATE] = "deliberate", [DEFECT_CHANGE] = "change"};

static size_t position(const char *const names[], size_t count, const char *name, size_t otherwise)
{
    for (size_t i = 0; i < count; i++) {
        if (names[i] && strcmp(names[i], name) == 0)
            return i;
    }
    return otherwise;
}

const char *severity_name(enum severity severity)
{
    return severities[severity];
}

const char *defect_kind_name(enum defect_kind kind)
{
    return kinds[kind];
}

enum severity severity_from_name(const char *name)
{
    return (enum severity)position(severities, SEVERITY_COUNT, name, SEVERITY_UNRATED);
}

enum defect_kind defect_kind_from_name(const char *name)
{
    return (enum defect_kind)position(kinds, DEFECT_KIND_COUNT, name, DEFECT_UNCLASSED);
}

size_t defect_rank(enum severity severity, enum defect_kind kind)
{
    return (size_t)severity * DEFECT_KIND_COUNT + kind;
}
