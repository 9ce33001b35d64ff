#include "suite/run_document.h"

#include "results/conformance.h"
#include "results/document.h"
#include "results/results_file.h"
#include "util/clock.h"

static json_t *without_zeros(json_t *counts)
{
    json_t *kept = json_object();
    const char *name;
    json_t *count;

    json_object_foreach(counts, name, count) {
        if (json_integer_value(count))
            json_object_set(kept, name, count);
    }
    return kept;
}

static json_t *finished_cases(const struct suite_run *run)
{
    json_t *cases = json_array();

    for (size_t i = 0; i < run->selection->count; i++) {
        json_t *entry = run->entries[i] ? json_copy(run->entries[i]) : NULL;

        if (!entry)
            continue;
        json_object_del(entry, "cannot_judge");
        json_object_set_new(
            entry, "imitation",
            json_incref(json_object_get(json_object_get(entry, "imitation"), "title")));
        json_object_set_new(entry, "upcalls", without_zeros(json_object_get(entry, "upcalls")));
        json_array_append_new(cases, entry);
    }
    return cases;
}

/* Users' programs may bring libraries of their own; the run's is that of the first case that does
 * not say so. */
static json_t *first_library(const struct suite_run *run, const char *key)
{
    json_t *found = NULL;

    for (size_t i = run->selection->count; i-- > 0;) {
        json_t *library = json_object_get(run->entries[i], key);

        if (*text_at(library, "version") &&
            (!found || !run->selection->cases[i]->client_library.name))
            found = library;
    }
    return found ? json_incref(found) : json_pack("{sn sn}", "version", "path");
}

static void add_up_upcalls(const struct suite_run *run, uint64_t counts[CALLBACK_COUNT])
{
    for (size_t i = 0; i < run->selection->count; i++) {
        for (enum callback callback = 0; callback < CALLBACK_COUNT; callback++)
            counts[callback] += (uint64_t)number_at(json_object_get(run->entries[i], "upcalls"),
                                                    callback_name(callback));
    }
}

/* Sums the firings of the command line's rules, which follow each case's own in its list. */
static json_t *add_up_rules(const struct suite_run *run)
{
    const struct rule_list *list = &run->plan->host.rules;
    json_t *rules = json_array();

    for (uint32_t r = 0; r < list->count; r++) {
        json_int_t fired = 0;

        for (size_t i = 0; i < run->selection->count; i++) {
            const json_t *own = json_object_get(run->entries[i], "rules");

            fired +=
                number_at(json_array_get(own, json_array_size(own) - list->count + r), "fired");
        }
        json_array_append_new(
            rules, json_pack("{so sI}", "rule", json_text(list->rules[r].text), "fired", fired));
    }
    return rules;
}

static int exit_code_of(const struct suite_run *run, const json_t *rules)
{
    int cannot_judge = 0;
    bool anything_ran = false;
    const json_t *rule;
    size_t index;

    if (run->signal)
        return EXIT_SIGNAL_BASE + run->signal;
    for (size_t i = 0; i < run->selection->count; i++) {
        const json_t *entry = run->entries[i];

        if (!entry || number_at(entry, "cannot_judge"))
            cannot_judge = entry ? (int)number_at(entry, "cannot_judge") : EXIT_HARNESS;
        else if (case_has_failed(entry) || case_could_not_start(entry) ||
                 (run->plan->shared.strict && is(entry, "verdict", "xpass")))
            return EXIT_TEST_FAILED;
        anything_ran |= !is(entry, "outcome", "skip");
    }
    if (cannot_judge || run->lacks_trace)
        return cannot_judge ? cannot_judge : EXIT_HARNESS;
    json_array_foreach(rules, index, rule) {
        if (!number_at(rule, "fired"))
            return EXIT_TEST_FAILED;
    }
    return anything_ran ? EXIT_AS_EXPECTED : EXIT_ALL_SKIPPED;
}

json_t *run_document(const struct suite_run *run)
{
    uint64_t upcalls[CALLBACK_COUNT] = {0};
    json_t *rules = add_up_rules(run);
    json_t *cases = finished_cases(run);
    json_t *server = first_library(run, "server_pmix");
    json_t *document =
        document_start(run->plan, run->is_final ? exit_code_of(run, rules) : STILL_RUNNING);

    add_up_upcalls(run, upcalls);
    put_at(document, "server_pmix", server);
    put_at(document, "client_pmix", first_library(run, "client_pmix"));
    put_at(document, "selected", json_integer((json_int_t)run->selection->count));
    put_at(document, "seconds", json_real(to_seconds(clock_micros() - run->start)));
    document_put_upcalls(document, upcalls, &run->plan->shared.server_library.layout);
    put_at(document, "rules", rules);
    put_at(document, "warnings", json_texts(run->warnings.items, run->warnings.count));
    put_at(document, "logs", json_text(run->logs));
    put_at(document, "cases", cases);
    put_at(document, "requirements",
           conformance_rows(&run->plan->shared.requirements, cases, true));
    return document;
}
