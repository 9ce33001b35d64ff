/* Whatever results.json holds, its reports are well formed, and it can be compared. */
#include "target.h"

#include "cli/formats.h"
#include "compare/comparison_document.h"
#include "compare/findings.h"
#include "report/comparison/view.h"
#include "results/results_file.h"

#include <libxml/parser.h>
#include <stdlib.h>
#include <string.h>

static void require_no_controls(const char *report)
{
    for (const unsigned char *at = (const unsigned char *)report; *at; at++)
        PROMISE(*at >= ' ' || *at == '\n' || *at == '\t');
}

static void require_tests_as_planned(const char *tap)
{
    unsigned long tests = 0;

    PROMISE(starts_with(tap, "1.."));
    for (const char *at = tap; (at = strchr(at, '\n')) && *++at;) {
        PROMISE(*at == '#' || starts_with(at, "ok ") || starts_with(at, "not ok "));
        tests += *at != '#';
    }
    PROMISE(tests == strtoul(tap + strlen("1.."), NULL, 10));
}

static void require_well_formed(const char *xml)
{
    xmlDoc *document = xmlReadDoc((const xmlChar *)xml, NULL, NULL, XML_PARSE_NONET);

    PROMISE(document != NULL);
    xmlFreeDoc(document);
}

static void require_sound_reports(const json_t *document)
{
    for (const struct format *format = formats; format->name; format++) {
        char *report = NULL;
        size_t size = 0;
        FILE *out = must_have(open_memstream(&report, &size));

        format_print(format, out, document);
        PROMISE(fclose(out) == 0 && size > 0);
        require_no_controls(report);
        if (strcmp(format->name, "tap") == 0)
            require_tests_as_planned(report);
        if (strcmp(format->name, "junit") == 0)
            require_well_formed(report);
        if (strcmp(format->name, "html") == 0)
            PROMISE(!strstr(report, PLANTED_TAG));
        free(report);
    }
}

static int compare(json_t *old, json_t *new)
{
    static const struct acceptances none;
    struct evidence evidence = {.of = {[PAIRING_OLD] = {.name = "old", .is_saved = true},
                                       [PAIRING_NEW] = {.name = "new", .is_saved = true}},
                                .accepted = &none};
    int code = EXIT_HARNESS;

    observations_add(&evidence.of[PAIRING_OLD], json_incref(old));
    observations_add(&evidence.of[PAIRING_NEW], json_incref(new));

    json_t *comparison = comparison_keys(&evidence, findings_of(&evidence), 0, &code);

    require_sound_reports(comparison);
    json_decref(comparison);
    evidence_free(&evidence);
    return code;
}

/* Automake's tests get `srcdir`. By hand they run at the top of the sources. */
static json_t *load_sample(const char *name)
{
    const char *sources = getenv("srcdir");
    char *path = xasprintf("%s/tests/fuzz/samples/%s.json", sources ? sources : ".", name);
    struct error error;
    json_t *sample = results_file_read(path, &error);

    if (!sample)
        promise_broken(error.text, __FILE__, __LINE__);
    free(path);
    return sample;
}

static bool read_results(const struct text *input)
{
    static json_t *intact;
    const char *path = file_holding(input);
    struct error error = {""};
    json_t *document = results_file_read(path, &error);

    if (!document) {
        PROMISE(starts_with(error.text, path));
        return false;
    }
    if (!intact)
        intact = load_sample("suite");
    require_sound_reports(document);
    if (!has_comparison_view(document)) {
        compare(intact, document);
        compare(document, intact);
        PROMISE(compare(document, document) != EXIT_TEST_FAILED);
    }
    json_decref(document);
    return true;
}

static void add_samples(struct samples *samples)
{
    static const char *const names[] = {"job", "suite", "comparison", "matrix"};

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        json_t *sample = load_sample(names[i]);
        char *text = must_have(json_dumps(sample, JSON_COMPACT | JSON_REAL_PRECISION(6)));

        samples_add(samples, text, strlen(text));
        free(text);
        json_decref(sample);
    }
}

const struct target results_target = {"results", read_results, add_samples, mutate_json};
