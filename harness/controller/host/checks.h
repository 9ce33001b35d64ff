/* The checks that a main job's ranks run. All ranks run a check together, and none starts the next
 * until all of them, and the jobs that the check spawned, have ended this one. Functions that
 * return bool return false for a record that is out of sequence. */
#pragma once

#include "host/job_tree.h"
#include "host/upcall_log.h"

struct checks *checks_create(struct job_tree *tree);
void checks_destroy(struct checks *checks);

/* `requirements` are ids separated by spaces. */
bool checks_begin(struct checks *checks, const struct rank *rank, const char *name,
                  const char *requirements);

/* The rules that the check in progress needs, separated by semicolons. */
void checks_expect_rules(struct checks *checks, const char *rules);
bool checks_need_rule(const struct checks *checks, const char *rule);

/* A spawned rank takes part in the check in progress. */
bool checks_join(struct checks *checks, const struct rank *rank, const char *name);

bool checks_end(struct checks *checks, struct rank *rank, struct rank_report report);

/* For the main job's ranks. */
bool checks_barrier(struct checks *checks, const struct rank *rank);

/* Replies once `count` ranks of any jobs wait under this name. */
bool checks_meet(struct checks *checks, const struct rank *rank, const char *name, uint32_t count);

/* Replies once at least that many matching upcalls have been served during this check. */
bool checks_count_upcalls(struct checks *checks, const struct rank *rank,
                          struct upcall_filter filter, uint32_t at_least);
void checks_upcall_served(struct checks *checks);

void checks_rank_ended(struct checks *checks, struct rank *rank);

/* Releases the ranks whose barrier is complete, and closes the check once all have ended it. */
void checks_review(struct checks *checks);

/* Call it when the job tree has ended. A program without checks then counts as one case. */
void checks_conclude(struct checks *checks);

/* NULL between checks. */
struct test_case *checks_current_case(const struct checks *checks);

/* Whether it is the harness that holds the rank, until other ranks have got as far. */
bool checks_rank_waits_for_others(struct checks *checks, const struct rank *rank);

/* `in check fence/subset`, and the like; nothing for a rank that is in no check. */
void checks_describe_rank(struct checks *checks, const struct rank *rank, struct text *text);
