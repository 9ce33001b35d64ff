#include "report/report.h"

#include "report/digest.h"
#include "report/live.h"
#include "report/record.h"
#include "report/results_file.h"
#include "report/summary.h"
#include "util/suggest.h"

#include <errno.h>
#include <string.h>

static void text_print(FILE *out, const json_t *record)
{
    summary_print(out, record, SUMMARY_WHOLE);
}

static const struct {
    const char *name;
    void (*print)(FILE *out, const json_t *record);
} formats[] = {
    [FORMAT_TEXT] = {"text", text_print},
    [FORMAT_TAP] = {"tap", tap_print},
    [FORMAT_JUNIT] = {"junit", junit_print},
    [FORMAT_HTML] = {"html", html_print},
    [FORMAT_MARKDOWN] = {"markdown", markdown_print},
};

static const char *format_name_at(size_t index)
{
    return index < COUNT_OF(formats) ? formats[index].name : NULL;
}

bool format_from_name(const char *name, enum format *format, struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (strcmp(formats[i].name, name) == 0) {
            *format = (enum format)i;
            return true;
        }
    }
    error_format(error, "'%s' is none of text, tap, junit, html and markdown", name);
    return error_suggest(error, name, format_name_at);
}

void report_print(FILE *out, const json_t *record, enum format format)
{
    if (record_has_digest(record))
        digest_print(out, record, format);
    else
        formats[format].print(out, record);
}

const char *report_shortfall(const json_t *record)
{
    if (is(record, "status", "pass") || is(record, "status", "skip"))
        return NULL;
    if (is(record, "status", "interrupted"))
        return "the run was interrupted by a signal";
    if (is(record, "status", "running"))
        return "the run has not finished";
    if (tally_cases(record).failed)
        return NULL;
    return is(record, "status", "fail") ? "a rule never fired" : "the harness could not do its job";
}

int command_report(const char *folder, enum format format)
{
    struct error error;
    json_t *record = results_file_read(folder, &error);

    if (!record) {
        live_error("%s", error.text);
        return EXIT_USAGE;
    }
    report_print(stdout, record, format);
    json_decref(record);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return EXIT_AS_EXPECTED;
    live_error("cannot write the report: %s", strerror(errno));
    return EXIT_HARNESS;
}
