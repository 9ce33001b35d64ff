#include "cli/formats.h"

#include "report/comparison/view.h"
#include "report/report.h"
#include "util/suggest.h"

#include <string.h>

/* No designators, so that the compiler objects to a row that lacks a printer. */
const struct format formats[] = {
    {"text", "The default: every case, and the summary", text_print, view_print_text},
    {"summary", "One page for a ticket: the verdict, what ran, what to do and what was not tested",
     run_ticket_print, view_print_ticket},
    {"tap", "For Automake and other TAP readers. A known defect is a `TODO`.", tap_print,
     view_print_tap},
    {"junit", "For CI servers. A known defect is a skip that names it.", junit_print,
     view_print_junit},
    {"html", "One page with no outside files and no script, which follows the Standard's chapters",
     html_print, view_print_html},
    {"markdown",
     "For a tracker or a wiki: failures, the table by area, known defects and the library's "
     "warnings",
     markdown_print, view_print_markdown},
    {0},
};

const char *format_name_at(size_t index)
{
    return formats[index].name;
}

bool format_find(const char *name, const struct format **format, struct error *error)
{
    struct text names = {0};

    for (*format = formats; (*format)->name; ++*format) {
        if (strcmp((*format)->name, name) == 0)
            return true;
    }
    for (const struct format *each = formats; each->name; each++)
        text_printf(&names, "%s%s",
                    each == formats ? ""
                    : each[1].name  ? ", "
                                    : " and ",
                    each->name);
    error_format(error, "'%s' is none of %s", name, text_string(&names));
    text_free(&names);
    return error_suggest(error, name, format_name_at);
}

void format_print(const struct format *format, FILE *out, const json_t *document)
{
    if (!has_comparison_view(document)) {
        format->print_run(out, document);
        return;
    }

    json_t *view = comparison_view_of(document);

    format->print_comparison(out, view);
    json_decref(view);
}
