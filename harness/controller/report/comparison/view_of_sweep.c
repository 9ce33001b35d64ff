/* Builds the view of a sweep. */
#include "report/comparison/view.h"
#include "report/failure_text.h"
#include "report/ticket.h"
#include "results/cell_result.h"
#include "results/document.h"
#include "util/files.h"

#include <stdlib.h>

enum { MOST_CELLS_IN_TICKET = 8 };

static const char *const tones[CELL_RESULT_COUNT] = {
    [CELL_SURVIVED] = "good",         [CELL_ENDED_WITH_ERROR] = "moved",
    [CELL_NOT_FIRED] = "none",        [CELL_HUNG] = "known",
    [CELL_SERVER_HUNG] = "shaky",     [CELL_SERVER_CRASHED] = "shaky",
    [CELL_LIBRARY_CRASHED] = "shaky", [CELL_UNJUDGED] = "none",
    [CELL_HUNG_AFTER_ERROR] = "bad",  [CELL_PROGRAM_CRASHED] = "bad"};

static bool is_in_row(const json_t *cell, const json_t *leader)
{
    return cell && is(cell, "callback", text_at(leader, "callback")) &&
           is(cell, "occurrence", text_at(leader, "occurrence"));
}

/* Adds the row of the cells from `first` on, and returns the index after them. */
static size_t add_row(json_t *grid, const json_t *document, size_t first)
{
    const json_t *cells = json_object_get(document, "cases");
    const json_t *leader = json_array_get(cells, first);
    json_t *row = table_add_row(grid);
    size_t end = first + 1;
    const json_t *fault;
    size_t column;

    while (is_in_row(json_array_get(cells, end), leader))
        end++;
    row_add(row, "", "%s, %s", text_at(leader, "callback"), text_at(leader, "occurrence"));
    json_array_foreach(json_object_get(document, "faults"), column, fault) {
        size_t at = first;

        while (at < end && !is(json_array_get(cells, at), "fault", text_of(fault)))
            at++;
        if (at == end) {
            row_add(row, "", "-");
            continue;
        }

        const json_t *cell = json_array_get(cells, at);

        row_add(row, tones[cell_result_of(cell)], "%s", cell_meanings[cell_result_of(cell)].word);
        put_at(json_array_get(row, column + 1), "case", json_string(text_at(cell, "name")));
    }
    return end;
}

static void add_grid(json_t *view, const json_t *document)
{
    json_t *grid = list_at(view, "grid");
    json_t *heading = table_add_row(grid);
    const json_t *fault;
    size_t index;

    row_add(heading, "", "upcall");
    json_array_foreach(json_object_get(document, "faults"), index, fault)
        row_add(heading, "", "%s", text_of(fault));
    for (size_t at = 0; at < json_array_size(json_object_get(document, "cases"));)
        at = add_row(grid, document, at);
}

static void add_cell(json_t *cases, const json_t *document, const json_t *cell)
{
    struct text gist = {0};

    text_add_case_gist(&gist, cell);
    view_add_case(cases, text_at(cell, "name"), text_string(&gist), document, cell);
    put_at(json_array_get(cases, json_array_size(cases) - 1), "rerun",
           json_string(text_at(cell, "rerun")));
    text_free(&gist);
}

static void add_groups(json_t *view, const json_t *document)
{
    const json_t *cells = json_object_get(document, "cases");
    json_t *groups = view_add_section(view, "Each fault, by how the run ended", "", "groups");
    struct text totals = {0};
    const json_t *cell;
    size_t index;

    for (enum cell_result result = 0; result < CELL_RESULT_COUNT; result++) {
        const struct cell_meaning *meaning = &cell_meanings[result];
        const size_t count = count_cells(cells, result);

        if (!count)
            continue;

        json_t *cases = view_add_group(groups, meaning->word, tones[result], meaning->title, NULL);

        json_array_foreach(cells, index, cell) {
            if (cell_result_of(cell) == result)
                add_cell(cases, document, cell);
        }
        text_printf(&totals, "%3zu %-15s  %s", count, meaning->word, meaning->title);
        view_add_fact(view, json_array_size(groups) == 1 ? "cells" : "", text_string(&totals));
        text_free(&totals);
    }
}

static void add_clean_run(json_t *view, const json_t *document, json_t *clean)
{
    if (!is(clean, "outcome", "pass"))
        add_cell(view_add_group(view_add_section(view, "The clean run", "", "groups"),
                                text_at(clean, "outcome"), "bad",
                                "The program does not pass even without a fault", NULL),
                 document, clean);
    json_array_append(json_object_get(view, "tests"), clean);
}

static void add_libraries(json_t *view, const json_t *document)
{
    static const char *const sides[][2] = {{"servers", "server_pmix"}, {"clients", "client_pmix"}};

    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const json_t *library = json_object_get(document, sides[i][1]);
        char *title =
            xasprintf("PMIx %s, %s", text_at(library, "version"), text_at(library, "path"));

        if (*text_at(library, "path"))
            view_add_fact(view, sides[i][0], title);
        free(title);
    }
}

static void add_limits(json_t *view, const json_t *limits)
{
    char *text = xasprintf("a run counts as hung after %gs at a standstill, or %gs in all",
                           real_at(limits, "after_fault"), real_at(limits, "timeout"));

    view_add_fact(view, "limits", text);
    free(text);
}

static void add_to_ticket(json_t *ticket, const json_t *cells, enum cell_result result)
{
    json_t *block = ticket_add_block(ticket, cell_meanings[result].title, MOST_CELLS_IN_TICKET);
    const json_t *cell;
    size_t index;

    json_array_foreach(cells, index, cell) {
        struct text gist = {0};

        if (cell_result_of(cell) != result)
            continue;
        text_add_case_gist(&gist, cell);
        block_add(block, "%s: %s", text_at(cell, "name"), text_string(&gist));
        text_free(&gist);
    }
}

static json_t *ticket_of_sweep(const json_t *document, const char *title)
{
    json_t *ticket = ticket_create(document, title, text_at(document, "verdict"));
    const json_t *imitation = json_object_get(document, "imitation");

    ticket_add_library(ticket, "library", document);
    ticket_add_fact(ticket, "host", "%s%s", imitation ? "an imitation of " : "the harness's own",
                    text_at(imitation, "title"));
    ticket_add_fact(ticket, "command", "%s", text_at(document, "command"));
    for (enum cell_result result = CELL_PROGRAM_CRASHED; result >= CELL_SERVER_HUNG; result--)
        add_to_ticket(ticket, json_object_get(document, "cases"), result);
    return ticket;
}

void view_fill_sweep(json_t *view, const json_t *document)
{
    const char *program = base_name(text_at(json_object_get(document, "job"), "program"));
    json_t *cells = json_object_get(document, "cases");

    put_at(view, "title", json_sprintf("Sweep of faults%s%s", *program ? " over " : "", program));
    put_at(view, "ticket", ticket_of_sweep(document, text_at(view, "title")));
    if (json_object_get(document, "clean_run"))
        add_clean_run(view, document, json_object_get(document, "clean_run"));
    if (json_array_size(cells))
        add_grid(view, document);
    add_groups(view, document);
    add_libraries(view, document);
    if (json_object_get(document, "limits"))
        add_limits(view, json_object_get(document, "limits"));
    json_array_extend(json_object_get(view, "tests"), cells);
}
