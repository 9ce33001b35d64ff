/* A parser under test, with what it promises for any input at all. tests/unit/properties.c and
 * libFuzzer both drive these. See docs/reliability.md. */
#pragma once

#include "util/text.h"
#include "wire/codec.h"

struct samples {
    struct text *items;
    size_t count;
};

struct target {
    const char *name;
    /* Returns whether the input was accepted, or for records, whether the job passed. */
    bool (*read)(const struct text *input);
    /* Well-formed inputs to start from. */
    void (*add_samples)(struct samples *samples);
    /* Makes one change. `donor` is another input, to take parts from. */
    void (*mutate)(struct text *input, const struct text *donor, uint64_t *random);
};

extern const struct target rules_target, durations_target, frames_target, records_target,
    stdout_channel_target, suites_target, defects_target, profiles_target, results_target;

enum { TARGET_COUNT = 9 };
extern const struct target *const targets[TARGET_COUNT];

/* Each driver has its own. */
_Noreturn void promise_broken(const char *promise, const char *file, int line);

#define PROMISE(condition) ((condition) ? (void)0 : promise_broken(#condition, __FILE__, __LINE__))

void samples_add(struct samples *samples, const void *bytes, size_t size);
void samples_add_strings(struct samples *samples, const char *const strings[], size_t count);
void samples_free(struct samples *samples);

/* The path of a file in memory that holds the input until the next call. */
const char *file_holding(const struct text *input);

/* Takes a line, without its newline, off `rest`. False if there is none. */
bool take_line(struct bytes *rest, struct bytes *line);

bool starts_with(const char *string, const char *start);
bool same_words(const struct words *a, const struct words *b);

/* mutate.c */
size_t random_below(uint64_t *random, size_t limit);
void mutate_bytes(struct text *input, const struct text *donor, uint64_t *random);
void mutate_lines(struct text *input, const struct text *donor, uint64_t *random);
void mutate_json(struct text *input, const struct text *donor, uint64_t *random);

/* What mutate_json plants in texts, and no page may hold unescaped. */
#define PLANTED_TAG "<planted>"
