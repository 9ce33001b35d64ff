/* What --trace shows, and more, as Chrome's trace-event JSON. The file is valid JSON after every
 * event. Every function accepts a NULL timeline, and then does nothing. */
#pragma once

#include "util/error.h"

#include <jansson.h>
#include <stdint.h>

#define TIMELINE_FILE "timeline.json"

struct timeline;

enum track { TRACK_CYCLES, TRACK_CHECKS, TRACK_RANKS, TRACK_UPCALLS, TRACK_COUNT };

/* Identifies a span, to match its beginning with its end. */
struct span {
    enum track track;
    uint32_t node; /* of a rank or an upcall */
    uint64_t id;   /* distinguishes spans that overlap */
};

/* NULL on failure. */
struct timeline *timeline_create(const char *folder, uint32_t nodes, struct error *error);

/* False if some events could not be written. */
bool timeline_destroy(struct timeline *timeline, struct error *error);

/* Both take ownership of `details`, an object or NULL. Times are those of clock_micros. */
void timeline_begin(struct timeline *timeline, struct span span, int64_t time, const char *name,
                    json_t *details);
void timeline_end(struct timeline *timeline, struct span span, int64_t time, json_t *details);

/* The nodes are gone: ends the spans of their ranks and upcalls. */
void timeline_forget_nodes(struct timeline *timeline);
