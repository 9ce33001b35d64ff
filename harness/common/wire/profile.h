/* How one release of a real host uses libpmix, so that the nodes can do the same. docs/hosts.md
 * gives the file that it comes from. Start with `= {0}`, which stands for the harness's own host.
 */
#pragma once

#include "abi/callback.h"
#include "abi/host_keys.h"
#include "wire/codec.h"

/* Where a key goes: to PMIx_server_init, or into that part of a job's data. */
enum realm {
    REALM_SERVER,
    REALM_SESSION,
    REALM_JOB,
    REALM_APPLICATION,
    REALM_NODE,
    REALM_PROCESS,
    REALM_COUNT,
};

/* Whether the key's true value can be given in that type. */
bool host_key_takes_type(enum host_key key, uint32_t type);

/* As in a profile's file */
const char *realm_name(enum realm realm);

struct profile_key {
    enum realm realm;
    char *key;
    uint32_t type;        /* PMIX_UNDEF in a change that withdraws the key */
    enum host_key source; /* whose value it has; HOST_KEY_COUNT if that is `value` */
    char *value;
    bool is_local; /* only for the server's own node and its processes */
};

enum slot_use { SLOT_EMPTY, SLOT_REFUSES, SLOT_SILENT, SLOT_SERVES, SLOT_USE_COUNT };

struct profile_slot {
    enum slot_use use;
    char *rule; /* that gives its answer, as in `publish refuse(PMIX_ERR_NOT_SUPPORTED)` */
};

enum habit {
    HABIT_SETS_UP_APPLICATION = 1 << 0,
    HABIT_USES_JOB_ARRAY = 1 << 1,
    HABIT_ENDS_JOB_ON_EVENT = 1 << 2,
    HABIT_HANGS_IN_LISTED_FENCE = 1 << 3,
    HABIT_AWAITS_UNKNOWN_JOB = 1 << 4,
    HABIT_SKIPS_LOCAL_GROUPS = 1 << 5,
};

struct host_profile {
    char *title; /* `Slurm 22.05.8` */
    char *host_names;
    uint32_t habits;
    struct profile_slot slots[CALLBACK_COUNT];
    struct profile_key *keys; /* in the order in which they are given */
    uint32_t key_count;
};

/* Whether there is a host to imitate. */
bool profile_is_set(const struct host_profile *profile);

/* Whether the host really does what the slot is for, in its older or its newer form. */
bool profile_serves(const struct host_profile *profile, enum callback callback);

/* Copies the key in place of the one that its realm has under that name, or else to the end. */
void profile_set_key(struct host_profile *profile, const struct profile_key *key);

/* Reads a profile's `value` for a key of an integer type. */
bool profile_parse_number(const char *text, int64_t *number);

/* Applies a change, in which only what is not NULL counts. Habits are left alone. */
void profile_overlay(struct host_profile *profile, const struct host_profile *change);
void profile_free(struct host_profile *profile);
void codec_profile(struct codec *codec, struct host_profile *profile);
