#include "report/defect_table.h"

#include "results/live.h"

#include <string.h>

enum { LABEL_WIDTH = 8 };

static const char *or_unrated(const char *name)
{
    return name ? name : "unrated";
}

static bool has_defect(const struct defect *defect, const char *version)
{
    return defect->side != SIDE_LAUNCHER && versions_contain(&defect->versions, version);
}

static const char *mark(const struct defect *defect, const char *version)
{
    if (!has_defect(defect, version))
        return ".";
    if (defect->needs_memcheck)
        return "s";
    return defect->peer_versions.count ? "m" : defect->is_conditional ? "c" : "x";
}

static int column_width(const char *version)
{
    return (int)strlen(version);
}

/* Says how far the defect reaches, since the list does not know which releases exist. */
static void add_fix(struct text *text, const struct defect *defect)
{
    text_printf(text, "in %s", defect->versions.text);
    if (defect->peer_versions.count)
        text_printf(text, ", with a %s of %s", defect->side == SIDE_SERVER ? "client" : "server",
                    defect->peer_versions.text);
    for (size_t i = 0; i < defect->fixed_by.count; i++)
        text_printf(text, "%s%s", i ? ", " : "; fixed by ", defect->fixed_by.items[i]);
    if (!defect->fixed_by.count)
        text_add(text,
                 versions_are_open(&defect->versions) ? "; not fixed" : "; gone in later releases");
    for (size_t i = 0; i < defect->upstream.count; i++)
        text_printf(text, "; %s", defect->upstream.items[i]);
}

static void print_defect(const struct defect *defect, const struct words *versions,
                         bool shows_evidence)
{
    struct text start = {0};
    struct text fix = {0};
    bool is_in_any = false;

    text_printf(&start, "%-*s", LABEL_WIDTH, or_unrated(severity_name(defect->severity)));
    for (size_t i = 0; i < versions->count; i++) {
        text_printf(&start, "  %*s", column_width(versions->items[i]),
                    mark(defect, versions->items[i]));
        is_in_any |= has_defect(defect, versions->items[i]);
    }
    add_fix(&fix, defect);
    if (is_in_any) {
        live_line("%s  %s (%s): %s", text_string(&start), defect->id,
                  or_unrated(defect_kind_name(defect->kind)), text_string(&fix));
        live_line("%*s    %s", (int)start.length, "", defect->summary);
    }
    if (is_in_any && shows_evidence)
        live_line("%*s    %s", (int)start.length, "", defect->evidence);
    text_free(&fix);
    text_free(&start);
}

static void print_heading(const char *label, const struct words *versions)
{
    struct text line = {0};

    text_printf(&line, "%-*s", LABEL_WIDTH, label);
    for (size_t i = 0; i < versions->count; i++)
        text_printf(&line, "  %s", versions->items[i]);
    live_line("%s", text_string(&line));
    text_free(&line);
}

static void print_total(const struct defect_list *list, const struct words *versions,
                        enum severity severity)
{
    struct text line = {0};
    size_t all = 0;

    text_printf(&line, "%-*s", LABEL_WIDTH, or_unrated(severity_name(severity)));
    for (size_t v = 0; v < versions->count; v++) {
        size_t count = 0;

        for (size_t i = 0; i < list->count; i++)
            count += list->defects[i].severity == severity &&
                     has_defect(&list->defects[i], versions->items[v]);
        text_printf(&line, "  %*zu", column_width(versions->items[v]), count);
        all += count;
    }
    if (all || severity != SEVERITY_UNRATED)
        live_line("%s", text_string(&line));
    text_free(&line);
}

void defect_table_print(const struct defect_list *list, const struct words *versions,
                        bool shows_evidence)
{
    print_heading("severity", versions);
    for (size_t rank = 0; rank < DEFECT_RANKS; rank++) {
        for (size_t i = 0; i < list->count; i++) {
            if (defect_rank(list->defects[i].severity, list->defects[i].kind) == rank)
                print_defect(&list->defects[i], versions, shows_evidence);
        }
    }
    live_line("%s", "");
    live_line("x: always shows; c: shows under some conditions; m: shows with mixed versions");
    live_line("s: shows under the sanitizer of --memcheck");
    live_line("%s", "");
    print_heading("defects", versions);
    for (enum severity severity = 0; severity < SEVERITY_COUNT; severity++)
        print_total(list, versions, severity);
}
