/* Every node's upcalls: counted, traced, and remembered while they are pending or a check runs. */
#pragma once

#include "host/timeline.h"
#include "plan/plan.h"
#include "results/results.h"
#include "wire/message.h"

struct upcall_log;

/* What a check wants counted. */
struct upcall_filter {
    enum callback callback; /* matches its older and newer form */
    uint32_t node;          /* or NOBODY, for all */
    const char *contains;   /* in the arguments */
};

struct upcall_log *upcall_log_create(const struct plan *plan, struct results *results,
                                     struct timeline *timeline);
void upcall_log_destroy(struct upcall_log *log);

/* The nodes are gone, and new ones will number their upcalls afresh. */
void upcall_log_forget_nodes(struct upcall_log *log);

/* These take UPCALL and UPCALL_ENDED. */
void upcall_log_begin(struct upcall_log *log, uint32_t node, const struct message *message);
void upcall_log_end(struct upcall_log *log, uint32_t node, const struct message *message);

/* Notes that no rule holds the upcall back any more: the host is working on it, or has answered. */
void upcall_log_mark_served(struct upcall_log *log, uint32_t node, uint64_t id);

/* Clears the history of upcalls. `remember` says whether to add later upcalls to it. */
void upcall_log_restart_history(struct upcall_log *log, bool remember);

/* Counts the served upcalls in the history, and gives the arguments of the latest, or "". */
uint32_t upcall_log_count(const struct upcall_log *log, struct upcall_filter filter,
                          const char **latest);

/* Whether a `hang` rule keeps the library waiting for a reply. */
bool upcall_log_has_hung(const struct upcall_log *log);

/* A slot in which the library waits for a reply that the imitated host never gives, or NO_UPCALL.
 */
enum callback upcall_log_unanswered(const struct upcall_log *log);

/* Whether the rule has spoilt an answer since the history began or, for a hang, holds one back. */
bool upcall_log_shows_harm(const struct upcall_log *log, uint32_t rule, bool is_hang);

/* Adds a line for each upcall that has no answer yet. */
void upcall_log_describe(const struct upcall_log *log, struct text *lines);
