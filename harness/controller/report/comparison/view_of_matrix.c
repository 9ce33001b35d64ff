/* Builds the view of a matrix. */
#include "report/comparison/view.h"
#include "report/failure_text.h"
#include "results/change.h"
#include "results/document.h"

#include <stdlib.h>
#include <string.h>

static const json_t *find_cell(const json_t *document, const json_t *server, const json_t *client)
{
    const json_t *cell;
    size_t index;

    json_array_foreach(json_object_get(document, "cells"), index, cell) {
        if (is(cell, "server", text_at(server, "label")) &&
            is(cell, "client", text_at(client, "label")))
            return cell;
    }
    return NULL;
}

static void add_cell(json_t *row, const json_t *cell)
{
    const bool passed = is(cell, "status", "pass");
    const bool is_judged = passed || is(cell, "status", "fail");
    const char *tone = !is_judged ? "none" : !passed ? "bad" : "good";

    if (cell)
        row_add(row, tone, "%lld / %lld / %lld%s%s", number_at(cell, "passed"),
                number_at(cell, "known"), number_at(cell, "failed"), passed ? "" : " ",
                passed      ? ""
                : is_judged ? "FAIL"
                            : text_at(cell, "status"));
    else
        row_add(row, tone, "not run");
}

static void add_grid(json_t *view, const json_t *document)
{
    const json_t *libraries = json_object_get(document, "libraries");
    json_t *grid = list_at(view, "grid");
    json_t *row = table_add_row(grid);
    const json_t *server;
    const json_t *client;
    size_t s;
    size_t c;

    row_add(row, "", "passed / known / failed");
    json_array_foreach(libraries, c, client)
        row_add(row, "", "client %s", text_at(client, "label"));
    json_array_foreach(libraries, s, server) {
        json_t *where =
            json_sprintf("PMIx %s, %s", text_at(server, "version"), text_at(server, "name"));

        row = table_add_row(grid);
        row_add(row, "", "server %s", text_at(server, "label"));
        json_array_foreach(libraries, c, client)
            add_cell(row, find_cell(document, server, client));
        view_add_fact(view, "library", text_of(where));
        json_decref(where);
    }
}

static void add_failures(json_t *groups, const json_t *document, const json_t *cell)
{
    const json_t *failures = json_object_get(cell, "failures");
    const json_t *entry;
    size_t index;

    if (!json_array_size(failures))
        return;

    char *title =
        xasprintf("server %s, client %s", text_at(cell, "server"), text_at(cell, "client"));
    json_t *cases = view_add_group(groups, "fail", "bad", title, NULL);

    json_array_foreach(failures, index, entry) {
        struct text gist = {0};

        text_add_case_gist(&gist, entry);
        view_add_case(cases, text_at(entry, "name"), text_string(&gist), document, entry);
        text_free(&gist);
    }
    free(title);
}

/* Each pair is a suite: a test for each failure, or else one for the pair as a whole. */
static void add_tests(json_t *tests, const json_t *cell)
{
    const json_t *failures = json_object_get(cell, "failures");
    char *pair = xasprintf("server-%s-client-%s", text_at(cell, "server"), text_at(cell, "client"));
    const json_t *entry;
    size_t index;

    json_array_foreach(failures, index, entry) {
        json_t *test = entry_story(entry);
        char *name = xasprintf("%s/%s", pair, text_at(entry, "name"));

        /* JUnit's name for a test is what follows the last slash. */
        for (char *at = name + strlen(pair) + 1; (at = strchr(at, '/'));)
            *at = '.';
        json_object_set_new(test, "name", json_string(name));
        json_array_append_new(tests, test);
        free(name);
    }
    if (!json_array_size(failures)) {
        char *name = xasprintf("%s/all", pair);

        json_array_append_new(
            tests, view_test(name, is(cell, "status", "pass") ? NULL : text_at(cell, "status")));
        free(name);
    }
    free(pair);
}

void view_fill_matrix(json_t *view, const json_t *document)
{
    json_t *groups =
        view_add_section(view, "Failures that no known defect accounts for", "", "groups");
    const json_t *cell;
    size_t index;

    json_object_set_new(view, "title", json_string("PMIx servers against clients"));
    add_grid(view, document);
    json_array_foreach(json_object_get(document, "cells"), index, cell) {
        add_failures(groups, document, cell);
        add_tests(json_object_get(view, "tests"), cell);
    }
}
