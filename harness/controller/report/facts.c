#include "report/facts.h"

#include "catalog/weight.h"
#include "report/defects_met.h"
#include "report/measurements.h"
#include "results/document.h"

static void add(struct facts *facts, const char *label, const char *format, ...) PRINTF_LIKE(3);

static void add(struct facts *facts, const char *label, const char *format, ...)
{
    struct text value = {0};
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(&value, format, arguments);
    va_end(arguments);
    words_add(&facts->labels, label);
    words_add(&facts->values, text_string(&value));
    text_free(&value);
}

bool document_is_of_suites(const json_t *document)
{
    return json_object_get(document, "selected") != NULL;
}

static void add_library(struct facts *facts, const char *label, const json_t *library)
{
    if (*text_at(library, "path"))
        add(facts, label, "PMIx %s, %s", text_at(library, "version"), text_at(library, "path"));
    else
        add(facts, label, "no libpmix was seen to load");
}

static void add_upcalls(struct facts *facts, const json_t *document)
{
    json_t *upcalls = json_object_get(document, "upcalls");
    struct text made = {0};
    struct text missed = {0};
    struct text never = {0};
    size_t called = 0;
    size_t callable = 0;
    const char *name;
    const json_t *value;

    json_object_foreach(upcalls, name, value) {
        const long long count = json_integer_value(value);
        const bool is_never = list_has(json_object_get(document, "never_called"), name);

        if (list_has(json_object_get(document, "no_slot"), name))
            continue;
        called += count > 0;
        callable += !is_never;
        if (count)
            text_printf(&made, "%s%s %lld", made.length ? ", " : "", name, count);
        else if (is_never)
            text_printf(&never, "%s%s", never.length ? " or " : "", name);
        else
            text_printf(&missed, "%s%s", missed.length ? ", " : "; not called: ", name);
    }
    if (document_is_of_suites(document))
        add(facts, "upcalls", "%zu of this library's %zu callbacks were called%s", called, callable,
            text_string(&missed));
    else
        add(facts, "upcalls", "%s", made.length ? text_string(&made) : "none");
    if (never.length)
        add(facts, "", "(no release calls %s)", text_string(&never));
    text_free(&made);
    text_free(&missed);
    text_free(&never);
}

static void add_progress(struct facts *facts, const json_t *document)
{
    const json_t *cycles = json_object_get(document, "cycles");
    const char *ending = is(document, "status", "interrupted") ? "; interrupted by a signal"
                         : is(document, "status", "running")   ? "; it has not finished"
                                                               : "";

    if (document_is_of_suites(document))
        add(facts, "cases", "%zu of %lld ran in %.2fs%s",
            json_array_size(json_object_get(document, "cases")), number_at(document, "selected"),
            real_at(document, "seconds"), ending);
    else
        add(facts, "cycles", "%lld of %lld passed in %.2fs%s", number_at(cycles, "passed"),
            number_at(cycles, "requested"), real_at(document, "seconds"), ending);
    if (number_at(cycles, "empty"))
        add(facts, "",
            "(nothing ran in %lld: their checks were skipped, or had met a known defect)",
            number_at(cycles, "empty"));
}

static void add_figures(struct facts *facts, const char *label, const json_t *document,
                        void (*describe)(struct text *text, const json_t *document))
{
    struct text figures = {0};

    describe(&figures, document);
    if (figures.length)
        add(facts, label, "%s", text_string(&figures));
    text_free(&figures);
}

json_t *warnings_of(const json_t *document)
{
    json_t *warnings = json_array();
    json_t *cases_by_warning = json_object();
    const json_t *test_case;
    const json_t *item;
    const char *warning;
    size_t c;
    size_t i;

    json_array_extend(warnings, json_object_get(document, "warnings"));
    json_array_foreach(json_object_get(document, "cases"), c, test_case) {
        json_array_foreach(
            case_has_failed(test_case) ? NULL : json_object_get(test_case, "warnings"), i, item)
            json_array_append(list_at(cases_by_warning, text_of(item)),
                              json_object_get(test_case, "name"));
    }
    json_object_foreach(cases_by_warning, warning, item) {
        const char *first = text_of(json_array_get(item, 0));
        const size_t others = json_array_size(item) - 1;

        json_array_append_new(warnings, others
                                            ? json_sprintf("%s (in %s, and %zu more case%s)",
                                                           warning, first, others, plural(others))
                                            : json_sprintf("%s (in %s)", warning, first));
    }
    json_decref(cases_by_warning);
    return warnings;
}

static void add_severities(struct facts *facts, const json_t *document)
{
    json_t *met = defects_met(document);
    size_t counts[SEVERITY_COUNT] = {0};
    struct text text = {0};
    const json_t *item;
    size_t index;

    json_array_foreach(met, index, item)
        counts[severity_from_name(text_at(json_object_get(item, "defect"), "severity"))]++;
    for (enum severity severity = 0; severity < SEVERITY_COUNT; severity++) {
        if (counts[severity] && severity_name(severity))
            text_printf(&text, "%s%zu %s", text.length ? ", " : "", counts[severity],
                        severity_name(severity));
    }
    if (text.length)
        add(facts, "", "(%zu defect%s: %s)", json_array_size(met), plural(json_array_size(met)),
            text_string(&text));
    text_free(&text);
    json_decref(met);
}

static void add_warnings(struct facts *facts, const json_t *document)
{
    const json_t *item;
    size_t index;
    size_t noisy = 0;
    json_t *warnings = warnings_of(document);

    json_array_foreach(warnings, index, item)
        add(facts, "warning", "%s", text_of(item));
    json_decref(warnings);
    json_array_foreach(json_object_get(document, "library_errors"), index, item)
        add(facts, "library", "%s", text_of(item));
    json_array_foreach(json_object_get(document, "cases"), index, item)
        noisy += json_array_size(json_object_get(item, "library_errors")) > 0;
    if (noisy)
        add(facts, "library", "it printed PMIX ERROR in %zu case%s", noisy, plural(noisy));
}

struct facts facts_of(const json_t *document)
{
    const size_t known = tally_cases(document).known;
    const json_t *launcher = json_object_get(document, "launcher");
    struct facts facts = {0};
    const json_t *rule;
    size_t index;

    if (launcher)
        add(&facts, "launcher", "%s %s: %s", text_at(launcher, "name"),
            *text_at(launcher, "version") ? text_at(launcher, "version") : "(version unknown)",
            text_at(launcher, "command"));
    if (json_object_get(document, "imitation"))
        add(&facts, "host", "imitates %s",
            text_at(json_object_get(document, "imitation"), "title"));
    add_library(&facts, "servers", json_object_get(document, "server_pmix"));
    add_library(&facts, "clients", json_object_get(document, "client_pmix"));
    if (!launcher)
        add_upcalls(&facts, document);
    json_array_foreach(json_object_get(document, "rules"), index, rule)
        add(&facts, "rule", "%s: fired %lld time%s%s", text_at(rule, "rule"),
            number_at(rule, "fired"), plural((size_t)number_at(rule, "fired")),
            document_is_of_suites(document) && !number_at(rule, "fired")
                ? ", so the run cannot pass"
                : "");
    add_progress(&facts, document);
    add_figures(&facts, "growth", document, text_add_growth);
    add_figures(&facts, "times", document, text_add_timings);
    add_figures(&facts, "launch", document, text_add_launch);
    if (*text_at(document, "logs"))
        add(&facts, "logs", "%s", text_at(document, "logs"));
    if (is(document, "status", "fail") && !document_is_of_suites(document))
        add(&facts, "rerun", "%s", text_at(document, "command"));
    add_warnings(&facts, document);
    if (known)
        add(&facts, "known", "%zu more case%s met a known defect of this library%s", known,
            plural(known), launcher ? " or launcher" : "");
    add_severities(&facts, document);
    return facts;
}

void facts_free(struct facts *facts)
{
    words_free(&facts->labels);
    words_free(&facts->values);
}

void text_add_totals(struct text *text, const json_t *document)
{
    const struct tally tally = tally_cases(document);

    text_printf(text, "%zu passed, %zu failed, %zu skipped", tally.passed, tally.failed,
                tally.skipped);
}
