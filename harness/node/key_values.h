/* The values of the keys that a node gives its server and its jobs. */
#pragma once

#include "node/job.h"
#include "node/job_map.h"
#include "value/info.h"
#include "wire/profile.h"

/* What a key is about. Outside their own realms, `app`, `node` and `rank` are the first
 * application, this node and its first rank. The server's keys have no job and no map. */
struct key_subject {
    const struct job *job;
    const struct job_map *map;
    uint32_t app;
    uint32_t node;
    uint32_t rank;
};

/* Adds nothing if the subject has no such value, as a main job has no parent. */
void key_value_add(struct info_list *list, const struct profile_key *key,
                   const struct key_subject *subject);

/* Whether a map was cut short since the last call, by being given as a string. */
bool key_values_have_cut_map(void);
