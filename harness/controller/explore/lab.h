/* Runs experiments, each on fresh servers, and says what went wrong in them.
 *
 * A symptom is JSON with these keys:
 *   symptom    what went wrong, in words that are the same for the same kind of fault
 *   kind       the name of the step at fault, `handler`, or ""
 *   words      that describe that step and the setting
 *   suspects   such descriptions of all the steps that may have caused it
 *   outcome    fail, timeout or crash
 *   violation  as in a job's document, if the model has one
 *   defect     the listed defect that it is, if any
 *   is_known   whether that defect excuses it */
#pragma once

#include "cli/options.h"
#include "explore/experiment.h"
#include "model/model.h"

struct lab {
    const struct options *options;
    char *explorer;
    const char *scratch;
    int64_t timeout;
    struct library_choice baseline; /* has no name unless --baseline gave one */
    char *server_version;           /* once a job has run */
    char *client_version;
};

/* One experiment's plan. It borrows from the lab's options. */
struct bench {
    const struct lab *lab;
    struct options options;
    struct words arguments;
    struct world world;
    struct text traits;
};

/* `program` may be NULL, if nothing is to run. */
void bench_open(struct bench *bench, const struct lab *lab, const struct setting *setting,
                const struct program *program, bool is_baseline);
void bench_close(struct bench *bench);

/* As in a symptom's `words`. The caller frees it. */
char *bench_describe(const struct bench *bench, const struct model *model, uint32_t index,
                     uint32_t actor);

/* Whether a known defect makes such a step crash, hang or spoil the rest of its program. */
bool bench_avoids(const struct bench *bench, const char *words);

struct run_conditions {
    bool is_baseline;
    bool is_patient;    /* so that a slow machine is not taken for a hang */
    bool checks_memory; /* which gives the stack of a crash */
    const char *logs;   /* keeps them, with the stacks of a hang; or NULL */
};

/* Call it in a process of the pool. Returns the job's document, with a list of `symptoms`, or NULL
 * if a signal ended the job. The document has a `trouble` if the job could not be judged. */
json_t *lab_run(const struct lab *lab, const struct experiment *experiment,
                struct run_conditions conditions);

/* Whether they have the same symptom at the same kind of step, and are the same listed defect. */
bool symptoms_are_alike(const json_t *a, const json_t *b);
