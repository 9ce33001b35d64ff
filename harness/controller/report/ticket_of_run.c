/* The ticket of one job, or of a run of suites. */
#include "report/defects_met.h"
#include "report/facts.h"
#include "report/failure_text.h"
#include "report/report.h"
#include "report/ticket.h"
#include "results/conformance.h"
#include "results/document.h"

enum { MOST_FAILURES = 8, MOST_DEFECTS = 5, MOST_REMARKS = 4 };

static void add_host(json_t *ticket, const json_t *document)
{
    const json_t *launcher = json_object_get(document, "launcher");
    const json_t *imitation = json_object_get(document, "imitation");

    if (launcher)
        ticket_add_fact(ticket, "host", "the real %s", text_at(launcher, "name"));
    else if (imitation)
        ticket_add_fact(ticket, "host", "an imitation of %s", text_at(imitation, "title"));
    else
        ticket_add_fact(ticket, "host", "the harness's own");
}

static void add_failures(json_t *ticket, const json_t *document)
{
    json_t *block = ticket_add_block(ticket, "Failures", MOST_FAILURES);
    const json_t *first = NULL;
    const json_t *test_case;
    size_t index;

    json_array_foreach(json_object_get(document, "cases"), index, test_case) {
        struct text gist = {0};

        if (!case_fails_run(document, test_case))
            continue;
        first = first ? first : test_case;
        text_add_case_gist(&gist, test_case);
        block_add(block, "%s: %s", text_at(test_case, "name"), text_string(&gist));
        text_free(&gist);
    }
    if (first)
        block_add(ticket_add_block(ticket, "What to do", 1),
                  "Run the first again, and read its report: %s",
                  *text_at(first, "rerun") ? text_at(first, "rerun")
                                           : text_at(document, "command"));
}

static void add_defects(json_t *ticket, const json_t *document)
{
    json_t *block =
        ticket_add_block(ticket, "Known defects that it met, the gravest first", MOST_DEFECTS);
    json_t *met = defects_met(document);
    const json_t *item;
    size_t index;

    json_array_foreach(met, index, item) {
        const json_t *defect = json_object_get(item, "defect");

        block_add(block, "%s: %s", text_at(defect, "id"), text_at(defect, "summary"));
    }
    json_decref(met);
}

static void add_untested(json_t *ticket, const json_t *document)
{
    json_t *block = ticket_add_block(ticket, "Not tested", MOST_REMARKS);
    const size_t skipped = tally_cases(document).skipped;
    const size_t untested = conformance_by_level(document, true).untested +
                            conformance_by_level(document, false).untested;

    if (!json_object_get(document, "launcher"))
        block_add(block, "A real launcher or network: all nodes were processes on this machine.");
    if (skipped)
        block_add(block, "%zu skipped case%s.", skipped, plural(skipped));
    if (untested)
        block_add(block, "%zu requirement%s of the Standard.", untested, plural(untested));
}

void run_ticket_print(FILE *out, const json_t *document)
{
    const char *shortfall = report_shortfall(document);
    struct text verdict = {0};

    text_add(&verdict, is(document, "status", "pass")   ? "PASS: "
                       : is(document, "status", "fail") ? "FAIL: "
                                                        : "NO VERDICT: ");
    text_add_totals(&verdict, document);
    text_printf(&verdict, "%s%s", shortfall ? "; " : "", shortfall ? shortfall : "");

    json_t *ticket = ticket_create(document, "PMIx conformance", text_string(&verdict));

    ticket_add_library(ticket, "library", document);
    add_host(ticket, document);
    ticket_add_fact(ticket, "command", "%s", text_at(document, "command"));
    add_failures(ticket, document);
    add_defects(ticket, document);
    add_untested(ticket, document);
    ticket_print(out, ticket);
    json_decref(ticket);
    text_free(&verdict);
}
