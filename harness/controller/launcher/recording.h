/* What the watch has seen of a real host, summed over its processes. */
#pragma once

#include "util/words.h"
#include "wire/profile.h"

struct slot_conduct {
    bool is_filled;
    uint64_t upcalls;
    uint64_t done;    /* by PMIX_OPERATION_SUCCEEDED */
    uint64_t refused; /* by the return value */
    int32_t refusal;  /* the latest such status */
    uint64_t replied;
    uint64_t replied_inline;
    uint64_t unanswered;
    uint64_t abandoned; /* of those, by a server that went on to finalize */
    uint64_t replied_twice;
    uint64_t replied_unasked; /* although the return value had answered */
};

struct recording {
    uint32_t servers;
    uint32_t jobs;
    char *program; /* of the first server */
    char *library; /* its version */
    struct slot_conduct slots[CALLBACK_COUNT];
    struct words habits;
    struct profile_key *keys; /* `value` is NULL but for a boolean */
    size_t key_count;
};

/* Adds one process's file. A line that is damaged or cut short is left out. */
void recording_read(struct recording *recording, const char *path);
void recording_free(struct recording *recording);
