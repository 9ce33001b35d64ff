#include "report/comparison/ticket_of_comparison.h"

#include <stdlib.h>
#include <string.h>

#include "report/ticket.h"
#include "results/change.h"
#include "results/document.h"

/* These keep the ticket to a page. */
enum { MOST_FINDINGS = 4, MOST_ACCEPTED = 2, MOST_NAMES = 8, MOST_STEPS = 5, MOST_GAPS = 5 };

static void add_line_of_names(json_t *lines, const char *label, json_t *names)
{
    const size_t count = json_array_size(names);
    struct text line = {0};

    for (size_t i = 0; i < count && i < MOST_NAMES; i++)
        text_printf(&line, "%s%s", i ? ", " : label, text_of(json_array_get(names, i)));
    if (count > MOST_NAMES)
        text_printf(&line, " and %zu more", count - MOST_NAMES);
    if (count)
        json_array_append_new(lines, json_string(text_string(&line)));
    text_free(&line);
}

static bool always_passed(const json_t *program, const char *side)
{
    const json_t *outcomes = json_object_get(program, side);
    bool has_passed = json_array_size(outcomes) > 0;

    for (size_t i = 0; i < json_array_size(outcomes); i++)
        has_passed &= strcmp(text_of(json_array_get(outcomes, i)), "pass") == 0;
    return has_passed;
}

/* A program that did not use the new library as a client says which it used. */
static json_t *name_of_program(const json_t *document, const json_t *program)
{
    const json_t *own = json_object_get(program, "client_pmix");
    const json_t *server = json_object_get(json_object_get(document, "new"), "server_pmix");

    if (!*text_at(own, "path") || is(own, "path", text_at(server, "path")))
        return json_string(text_at(program, "name"));
    return json_sprintf("%s (with its own PMIx %s)", text_at(program, "name"),
                        text_at(own, "version"));
}

json_t *site_lines(const json_t *document)
{
    static const char *const labels[2][2] = {{"passed on neither: ", "passed on NEW only: "},
                                             {"passed on OLD only: ", "passed on both: "}};
    const json_t *site = json_object_get(document, "site");
    json_t *by_label = json_object();
    json_t *lines = json_array();
    const char *label;
    json_t *item;
    size_t index;

    json_array_foreach(json_object_get(site, "programs"), index, item) {
        json_array_append_new(
            list_at(by_label, labels[always_passed(item, "old")][always_passed(item, "new")]),
            name_of_program(document, item));
        if (!json_is_true(json_object_get(item, "recorded")))
            json_array_append(
                list_at(by_label, "showed the probe no call, so every regression counts: "),
                json_object_get(item, "name"));
    }
    json_array_foreach(json_object_get(site, "for"), index, item) {
        if (!strpbrk(text_of(item), "./"))
            json_array_append(list_at(by_label, "judged by a bundled record, and not run: "), item);
    }
    json_object_foreach(by_label, label, item)
        add_line_of_names(lines, label, item);
    json_decref(by_label);
    return lines;
}

static void add_finding(json_t *block, const json_t *finding)
{
    const json_t *defect = json_object_get(finding, "known_defect");
    const json_t *first = json_array_get(json_object_get(finding, "cases"), 0);
    const char *reason = text_at(finding, "accepted_because");

    block_add(block, "%s%s (%s)%s%s", json_object_get(first, "new") ? "" : "with old clients, ",
              text_at(finding, "title"), defect ? text_at(defect, "id") : text_at(first, "name"),
              *reason ? "; accepted because: " : "", reason);
}

static void add_findings(json_t *ticket, const json_t *document)
{
    json_t *by_impact[IMPACT_COUNT] = {[IMPACT_STOPS_JOBS] =
                                           ticket_add_block(ticket, "Stops jobs", MOST_FINDINGS)};

    by_impact[IMPACT_TOUCHES] =
        ticket_add_block(ticket, "Touches what your programs use", MOST_FINDINGS);
    by_impact[IMPACT_UNRANKED] =
        ticket_add_block(ticket, "Regressions, the gravest first", MOST_FINDINGS);
    by_impact[IMPACT_ELSEWHERE] = ticket_add_block(ticket, "Elsewhere", MOST_ACCEPTED);

    json_t *unjudged = ticket_add_block(ticket, "Without a verdict", MOST_ACCEPTED);
    json_t *accepted = ticket_add_block(ticket, "Accepted", MOST_ACCEPTED);
    const json_t *finding;
    size_t index;

    json_array_foreach(json_object_get(document, "findings"), index, finding) {
        if (change_of_finding(finding) == CHANGE_REGRESSION)
            add_finding(by_impact[impact_of_finding(finding)], finding);
        else if (finding_counts_as(finding, CHANGE_UNJUDGED))
            add_finding(unjudged, finding);
        else if (change_of_finding(finding) == CHANGE_ACCEPTED)
            add_finding(accepted, finding);
    }
}

static void add_ways_out(json_t *block, const json_t *document)
{
    const json_t *findings = json_object_get(document, "findings");
    const json_t *finding = json_array_get(findings, 0);
    const bool has_others = is(json_array_get(findings, 1), "kind", text_at(finding, "kind"));
    const json_t *sentence;
    size_t index;

    block_add(block, "Stay on PMIx %s for now.",
              server_version_of(json_object_get(document, "old")));
    json_array_foreach(json_object_get(finding, "way_out"), index, sentence)
        block_add(block, "%s%s", !index && has_others ? "On the first regression: " : "",
                  text_of(sentence));
    if (impact_of_finding(finding) != IMPACT_STOPS_JOBS)
        block_add(
            block, "%s",
            json_object_get(document, "site")
                ? "List what you can live with in a file for --accept-file, and compare again."
                : "Add --for, to learn which of these affect your programs.");
}

static void add_steps(json_t *ticket, const json_t *document)
{
    json_t *block = ticket_add_block(ticket, "What to do", MOST_STEPS);

    if (is(document, "status", "pass"))
        block_add(block, "Upgrade a few nodes, and run a real job there before the rest.");
    else if (is(document, "status", "fail"))
        add_ways_out(block, document);
    else
        block_add(block,
                  "Do not upgrade on this result. Mend what the verdict names, and compare again.");
}

static long long largest_job(const json_t *document)
{
    const json_t *series;
    const json_t *size;
    size_t s;
    size_t i;
    long long largest = 0;

    json_array_foreach(json_object_get(document, "scale"), s, series) {
        json_array_foreach(json_object_get(series, "sizes"), i, size) {
            if (number_at(size, "ranks") > largest)
                largest = number_at(size, "ranks");
        }
    }
    return largest;
}

static void add_cases_not_run(json_t *block, const json_t *document)
{
    size_t skipped = 0;
    bool could_not_start = false;
    const json_t *row;
    size_t index;

    json_array_foreach(json_object_get(document, "cases"), index, row) {
        skipped += is(row, "old", "skip") && is(row, "new", "skip") &&
                   !json_object_get(row, "could_not_start");
        could_not_start |= json_object_get(row, "could_not_start") != NULL;
    }
    if (could_not_start)
        block_add(
            block,
            "The other bundled cases, since no job starts: more regressions may hide behind that.");
    if (skipped)
        block_add(block, "%zu case%s that the host or the libraries cannot run.", skipped,
                  plural(skipped));
}

static void add_gaps(json_t *ticket, const json_t *document, const char *host)
{
    json_t *block = ticket_add_block(ticket, "Not tested", MOST_GAPS);
    const json_t *note;
    size_t index;

    add_cases_not_run(block, document);
    if (host)
        block_add(block,
                  "The real host, and a real network: all nodes were processes on this machine.");
    else if (!json_object_get(json_object_get(document, "new"), "launcher"))
        block_add(block, "Your own host, and a real network. Name the host with --imitate.");
    if (!json_array_size(json_object_get(json_object_get(document, "site"), "programs")))
        block_add(block, "Programs of your own. Name a suite of them with --for.");
    if (largest_job(document))
        block_add(block,
                  "Jobs of more than %lld ranks. Big jobs were registered in full, but only a few "
                  "of their ranks ran.",
                  largest_job(document));
    json_array_foreach(json_object_get(document, "notes"), index, note)
        block_add(block, "Note: %s.", text_of(note));
}

json_t *ticket_of_comparison(const json_t *document, const char *title)
{
    json_t *ticket = ticket_create(document, title, text_at(document, "verdict"));
    const json_t *launcher = json_object_get(json_object_get(document, "new"), "launcher");
    json_t *programs = site_lines(document);
    char *host = imitation_title_of(document);
    const json_t *line;
    size_t index;

    ticket_add_library(ticket, "old", json_object_get(document, "old"));
    ticket_add_library(ticket, "new", json_object_get(document, "new"));
    if (host)
        ticket_add_fact(ticket, "host", "an imitation of %s", host);
    else
        ticket_add_fact(ticket, "host", "%s%s", launcher ? "the real " : "the harness's own",
                        text_at(launcher, "name"));
    ticket_add_fact(ticket, "command", "%s", text_at(document, "command"));
    add_findings(ticket, document);

    json_t *block = ticket_add_block(ticket, "Your programs", json_array_size(programs));

    json_array_foreach(programs, index, line)
        block_add(block, "%s", text_of(line));
    add_steps(ticket, document);
    add_gaps(ticket, document, host);
    json_decref(programs);
    free(host);
    return ticket;
}

json_t *ticket_of_matrix(const json_t *document, const char *title)
{
    json_t *ticket = ticket_create(document, title, text_at(document, "verdict"));
    const json_t *cells = json_object_get(document, "cells");
    const json_t *imitation = json_object_get(json_array_get(cells, 0), "imitation");
    json_t *block = ticket_add_block(ticket, "Pairs that fail", (size_t)2 * MOST_FINDINGS);
    const json_t *item;
    size_t index;

    json_array_foreach(json_object_get(document, "libraries"), index, item)
        ticket_add_fact(ticket, "library", "PMIx %s, %s", text_at(item, "version"),
                        text_at(item, "path"));
    ticket_add_fact(ticket, "host", "%s%s", imitation ? "an imitation of " : "the harness's own",
                    text_at(imitation, "title"));
    ticket_add_fact(ticket, "command", "%s", text_at(document, "command"));
    json_array_foreach(cells, index, item) {
        if (is(item, "status", "fail"))
            block_add(block, "server %s, client %s: %lld failed", text_at(item, "server"),
                      text_at(item, "client"), number_at(item, "failed"));
    }
    block_add(ticket_add_block(ticket, "Not tested", 1),
              "A real launcher or network: all nodes were processes on this machine.");
    return ticket;
}
