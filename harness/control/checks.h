/* The checks that a main job's ranks run. All ranks take a check together, and none starts the
 * next before all have ended this one, and so have the jobs that it spawned. Functions that return
 * bool refuse a record that is out of turn. */
#pragma once

#include "control/session.h"
#include "control/upcall_log.h"

struct checks *checks_create(struct session *session);
void checks_destroy(struct checks *checks);

/* `requirements` are ids separated by spaces. */
bool checks_begin(struct checks *checks, const struct rank *rank, const char *name,
                  const char *requirements);

/* A spawned rank takes part in the check in progress. */
bool checks_join(struct checks *checks, const struct rank *rank, const char *name);

/* `result` is NULL from a rank that had nothing to assert. */
bool checks_end(struct checks *checks, struct rank *rank, const struct failure *result);

/* For the main job's ranks. */
bool checks_barrier(struct checks *checks, const struct rank *rank);

/* Replies once `count` ranks of any jobs wait under this name. */
bool checks_meet(struct checks *checks, const struct rank *rank, const char *name, uint32_t count);

/* Replies once at least that many matching upcalls have been served during this check. */
bool checks_count_upcalls(struct checks *checks, const struct rank *rank,
                          struct upcall_filter filter, uint32_t at_least);
void checks_upcall_served(struct checks *checks);

void checks_rank_ended(struct checks *checks, struct rank *rank);

/* Lets go whoever can go on. */
void checks_review(struct checks *checks);

/* When the session is over: a program without checks is a case itself. */
void checks_conclude(struct checks *checks);

/* NULL between checks. */
struct test_case *checks_current_case(const struct checks *checks);

/* `in check fence/subset`, and the like; nothing for a rank that is in no check. */
void checks_describe_rank(struct checks *checks, const struct rank *rank, struct text *text);

/* What the next job leaves out: checks that this cycle has run, and those that spoil a job. */
char *checks_to_omit(const struct results *results, uint32_t cycle);
