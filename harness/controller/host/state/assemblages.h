/* Which ranks are connected, and so who must be notified when one of them leaves. The Standard
 * calls a set of connected processes an assemblage. No processes or sockets here. Start with
 * `= {0}`. */
#pragma once

#include "util/rank_set.h"

#include <stddef.h>

enum bond {
    BOND_SPAWN,   /* a parent and its children, which need not disconnect */
    BOND_CONNECT, /* through PMIx_Connect */
};

enum departure { DEPARTURE_ORDERLY, DEPARTURE_FAILURE };

struct assemblages {
    struct assemblage *items;
    size_t count;
};

void assemblages_free(struct assemblages *table);

/* Connecting the same members again makes no second assemblage. */
void assemblages_connect(struct assemblages *table, const struct rank_set *members, enum bond bond);

/* Removes the assemblage of exactly these members, and any BOND_SPAWN assemblages among them. False
 * if there is no such assemblage. */
bool assemblages_disconnect(struct assemblages *table, const struct rank_set *members);

/* Notes that `rank` has left, and returns the ranks to notify, which the caller frees. No
 * assemblage reports a member twice. */
struct rank_set assemblages_depart(struct assemblages *table, uint32_t rank,
                                   enum departure departure);
