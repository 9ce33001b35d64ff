#include "results/cell_result.h"

#include "results/document.h"

const struct cell_meaning cell_meanings[CELL_RESULT_COUNT] = {
    [CELL_SURVIVED] = {"survived", "survived", "The program survived", "pass", false},
    [CELL_ENDED_WITH_ERROR] = {"error", "error", "The program ended with an error", "pass", false},
    [CELL_NOT_FIRED] = {"not-fired", "not fired", "The fault did not fire", "skip", false},
    [CELL_HUNG] = {"hung", "hung", "The program hung, and was told of no error", "pass", false},
    [CELL_SERVER_HUNG] = {"server-hung", "hung:server", "The server hung", "skip", false},
    [CELL_SERVER_CRASHED] = {"server-crashed", "crashed:server", "The server crashed", "skip",
                             false},
    [CELL_LIBRARY_CRASHED] = {"library-crashed", "crashed:libpmix", "A rank crashed inside libpmix",
                              "skip", false},
    [CELL_UNJUDGED] = {"unjudged", "unjudged", "The harness could not judge the run", "error",
                       false},
    [CELL_HUNG_AFTER_ERROR] = {"hung-after-error", "HUNG",
                               "The program hung after it was told of an error", "timeout", true},
    [CELL_PROGRAM_CRASHED] = {"program-crashed", "CRASHED", "The program crashed", "crash", true},
};

enum cell_result cell_result_of(const json_t *entry)
{
    for (enum cell_result result = 0; result < CELL_RESULT_COUNT; result++) {
        if (is(entry, "result", cell_meanings[result].name))
            return result;
    }
    return CELL_UNJUDGED;
}

size_t count_cells(const json_t *cells, enum cell_result result)
{
    const json_t *entry;
    size_t index;
    size_t count = 0;

    json_array_foreach(cells, index, entry)
        count += cell_result_of(entry) == result;
    return count;
}
