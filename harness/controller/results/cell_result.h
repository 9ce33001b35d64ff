/* The names in a sweep's results.json, shared by the code that writes it and the reports. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#define KIND_SWEEP "sweep"
#define CLEAN_RUN "clean/run"

/* In the order in which they are reported. */
enum cell_result {
    CELL_SURVIVED,
    CELL_ENDED_WITH_ERROR,
    CELL_NOT_FIRED,
    CELL_HUNG,
    CELL_SERVER_HUNG,
    CELL_SERVER_CRASHED,
    CELL_LIBRARY_CRASHED,
    CELL_UNJUDGED,
    CELL_HUNG_AFTER_ERROR,
    CELL_PROGRAM_CRASHED,
    CELL_RESULT_COUNT,
};

struct cell_meaning {
    const char *name;    /* in results.json */
    const char *word;    /* in the grid */
    const char *title;   /* of those cells in a report */
    const char *outcome; /* of the cell as a test of the program */
    bool fails_sweep;
};

extern const struct cell_meaning cell_meanings[CELL_RESULT_COUNT];

/* CELL_UNJUDGED for a name that is unknown. */
enum cell_result cell_result_of(const json_t *entry);

/* `cells` is a list of entries. */
size_t count_cells(const json_t *cells, enum cell_result result);
