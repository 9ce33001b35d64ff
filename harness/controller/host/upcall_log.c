#include "host/upcall_log.h"

#include "abi/status.h"
#include "calls/api.h"
#include "results/live.h"
#include "results/results_file.h"
#include "rule/engine.h"
#include "util/clock.h"
#include "util/queue.h"

#include <inttypes.h>
#include <pmix_common.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DESCRIBED = 20 };

struct entry {
    TAILQ_ENTRY(entry) pending_link;
    TAILQ_ENTRY(entry) history_link;
    bool is_pending;
    bool is_in_history;
    bool is_served;
    uint32_t node;
    uint64_t id;
    uint32_t rank; /* that it is about, or NOBODY */
    struct msg_upcall call;
};

struct upcall_log {
    const struct plan *plan;
    struct results *results;
    struct timeline *timeline;
    int64_t start;
    bool remembers;
    bool *has_harmed; /* by rule, since the history began */
    TAILQ_HEAD(, entry) pending;
    TAILQ_HEAD(, entry) history;
};

struct upcall_log *upcall_log_create(const struct plan *plan, struct results *results,
                                     struct timeline *timeline)
{
    struct upcall_log *log = xcalloc(1, sizeof(*log));

    log->plan = plan;
    log->results = results;
    log->timeline = timeline;
    log->start = clock_micros();
    log->has_harmed = xcalloc(plan->host.rules.count, sizeof(bool));
    TAILQ_INIT(&log->pending);
    TAILQ_INIT(&log->history);
    return log;
}

static void free_if_unlisted(struct entry *entry)
{
    if (entry->is_pending || entry->is_in_history)
        return;
    free((char *)entry->call.arguments);
    free(entry);
}

static void settle(struct upcall_log *log, struct entry *entry)
{
    TAILQ_REMOVE(&log->pending, entry, pending_link);
    entry->is_pending = false;
    entry->is_served = true;
    free_if_unlisted(entry);
}

void upcall_log_restart_history(struct upcall_log *log, bool remember)
{
    struct entry *entry;
    struct entry *next;

    TAILQ_FOREACH_SAFE(entry, &log->history, history_link, next) {
        entry->is_in_history = false;
        free_if_unlisted(entry);
    }
    TAILQ_INIT(&log->history);
    log->remembers = remember;
    memset(log->has_harmed, 0, log->plan->host.rules.count * sizeof(bool));
}

void upcall_log_forget_nodes(struct upcall_log *log)
{
    struct entry *entry;
    struct entry *next;

    timeline_forget_nodes(log->timeline);
    upcall_log_restart_history(log, false);
    TAILQ_FOREACH_SAFE(entry, &log->pending, pending_link, next)
        settle(log, entry);
}

void upcall_log_destroy(struct upcall_log *log)
{
    upcall_log_forget_nodes(log);
    free(log->has_harmed);
    free(log);
}

static const struct rule *rule_of(const struct upcall_log *log, const struct entry *entry)
{
    return entry->call.rule == NO_RULE ? NULL : &log->plan->host.rules.rules[entry->call.rule];
}

static void add_call(const struct upcall_log *log, const struct entry *entry, struct text *text)
{
    const struct rule *rule = rule_of(log, entry);

    text_printf(text, "%s(%s)", callback_name(entry->call.callback), entry->call.arguments);
    if (rule)
        text_printf(text, " rule '%s': %s", rule->text, rule->steps[entry->call.step].text);
}

static void trace(const struct upcall_log *log, const struct entry *entry, int64_t time,
                  struct text *event)
{
    live_line("trace %.6f node %u #%" PRIu64 " %s", to_seconds(time - log->start), entry->node,
              entry->id, text_string(event));
    text_free(event);
}

static struct span span_of(const struct entry *entry)
{
    return (struct span){TRACK_UPCALLS, entry->node, entry->id};
}

static void begin_span(const struct upcall_log *log, const struct entry *entry)
{
    const struct rule *rule = rule_of(log, entry);

    timeline_begin(
        log->timeline, span_of(entry), entry->call.time, callback_name(entry->call.callback),
        json_pack("{sI so so* so*}", "number", (json_int_t)entry->id, "arguments",
                  json_text(entry->call.arguments), "rule", rule ? json_text(rule->text) : NULL,
                  "step", rule ? json_text(rule->steps[entry->call.step].text) : NULL));
}

/* Whether the step gives the library an answer that a sound host would not. */
static bool is_harmful(enum callback callback, enum action action)
{
    /* These upcalls only inform the host, and real hosts answer them at once. */
    if (action == ACTION_DONE)
        return callback_older_form(callback) != CALLBACK_CLIENT_CONNECTED &&
               callback != CALLBACK_CLIENT_FINALIZED;
    return action == ACTION_ERROR || action == ACTION_REFUSE || action == ACTION_CORRUPT ||
           action == ACTION_HANG || action_is_loss(action);
}

void upcall_log_begin(struct upcall_log *log, uint32_t node, const struct message *message)
{
    struct entry *entry = xcalloc(1, sizeof(*entry));

    *entry = (struct entry){.is_pending = true,
                            .is_in_history = log->remembers,
                            .node = node,
                            .id = message->id,
                            .rank = message->job == NO_JOB ? NOBODY : message->rank,
                            .call = message->upcall};
    entry->call.arguments = xstrdup(message->upcall.arguments);
    TAILQ_INSERT_TAIL(&log->pending, entry, pending_link);
    if (entry->is_in_history)
        TAILQ_INSERT_TAIL(&log->history, entry, history_link);

    const struct rule *rule = rule_of(log, entry);

    log->results->upcalls[entry->call.callback]++;
    if (rule && rule_step_fires(rule, entry->call.step))
        log->results->rule_firings[entry->call.rule]++;
    if (rule && is_harmful(entry->call.callback, rule->steps[entry->call.step].action))
        log->has_harmed[entry->call.rule] = true;
    if (log->plan->shared.trace) {
        struct text event = {0};

        add_call(log, entry, &event);
        text_add(&event, rule ? "" : " no rule");
        trace(log, entry, entry->call.time, &event);
        begin_span(log, entry);
    }
}

static struct entry *find_pending(const struct upcall_log *log, uint32_t node, uint64_t id)
{
    struct entry *entry;

    TAILQ_FOREACH(entry, &log->pending, pending_link) {
        if (entry->node == node && entry->id == id)
            break;
    }
    return entry;
}

static void trace_ending(const struct upcall_log *log, const struct entry *entry,
                         const struct msg_upcall_ended *ended)
{
    static const char *const verbs[UPCALL_ENDING_COUNT] = {
        [UPCALL_REPLIED] = "reply",
        [UPCALL_RETURNED] = "returned",
        [UPCALL_NO_CALLBACK] = "has no callback for a reply; returned",
        [UPCALL_NOT_INLINE] = "could not reply inline; reply",
        [UPCALL_UNDAMAGED] = "has no payload to corrupt; reply",
        [UPCALL_DROPPED] = "got no reply before its job ended",
    };
    struct text event = {0};

    text_printf(&event, "%s %s", callback_name(entry->call.callback), verbs[ended->ending]);
    if (ended->ending != UPCALL_DROPPED) {
        text_add(&event, " ");
        text_add_status(&event, ended->status);
    }
    if (ended->payload_size)
        text_printf(&event, " data=%" PRIu64 "B", ended->payload_size);
    timeline_end(log->timeline, span_of(entry), ended->time,
                 json_pack("{so}", "ending", json_text(text_string(&event))));
    trace(log, entry, ended->time, &event);
}

/* Where a rule had less effect than it promises, warns or takes back its firing. */
static void note_weak_rule(const struct upcall_log *log, const struct entry *entry,
                           enum upcall_ending ending)
{
    const struct rule *rule = rule_of(log, entry);

    if (rule && ending == UPCALL_UNDAMAGED)
        log->results->rule_firings[entry->call.rule]--;
    if (rule && ending == UPCALL_NO_CALLBACK)
        results_warn(
            log->results,
            "rule '%s' cannot affect the caller: this library does not wait for that reply",
            rule->text);
    if (rule && ending == UPCALL_NOT_INLINE)
        results_warn(log->results,
                     "rule '%s': some replies needed the library's thread, and were not inline",
                     rule->text);
}

void upcall_log_end(struct upcall_log *log, uint32_t node, const struct message *message)
{
    struct entry *entry = find_pending(log, node, message->id);

    if (!entry)
        return;
    note_weak_rule(log, entry, message->upcall_ended.ending);
    /* A delay or a hold has outlasted the caller's own time limit. */
    if (rule_of(log, entry) && !entry->is_served &&
        message->upcall_ended.status == PMIX_ERR_TIMEOUT)
        log->has_harmed[entry->call.rule] = true;
    if (log->plan->shared.trace)
        trace_ending(log, entry, &message->upcall_ended);
    settle(log, entry);
}

void upcall_log_mark_served(struct upcall_log *log, uint32_t node, uint64_t id)
{
    struct entry *entry = find_pending(log, node, id);

    if (entry)
        entry->is_served = true;
}

uint32_t upcall_log_count(const struct upcall_log *log, struct upcall_filter filter,
                          const char **latest)
{
    const struct entry *entry;
    uint32_t count = 0;

    *latest = "";
    TAILQ_FOREACH(entry, &log->history, history_link) {
        if (entry->is_served &&
            callback_older_form(entry->call.callback) == callback_older_form(filter.callback) &&
            (filter.node == NOBODY || filter.node == entry->node) &&
            strstr(entry->call.arguments, filter.contains)) {
            *latest = entry->call.arguments;
            count++;
        }
    }
    return count;
}

bool upcall_log_has_hung(const struct upcall_log *log)
{
    const struct entry *entry;

    TAILQ_FOREACH(entry, &log->pending, pending_link) {
        const struct rule *rule = rule_of(log, entry);

        if (rule && rule->steps[entry->call.step].action == ACTION_HANG)
            return true;
    }
    return false;
}

enum callback upcall_log_unanswered(const struct upcall_log *log)
{
    const struct host_profile *profile = &log->plan->host.profile;
    const struct entry *entry;

    if (!profile_is_set(profile))
        return NO_UPCALL;
    TAILQ_FOREACH(entry, &log->pending, pending_link) {
        if (!rule_of(log, entry) && profile->slots[entry->call.callback].use == SLOT_SILENT)
            return entry->call.callback;
    }
    return NO_UPCALL;
}

bool upcall_log_shows_harm(const struct upcall_log *log, uint32_t rule, bool is_hang)
{
    const struct entry *entry;

    TAILQ_FOREACH(entry, &log->pending, pending_link) {
        if (is_hang && entry->call.rule == rule && !entry->is_served)
            return true;
    }
    return log->has_harmed[rule];
}

void upcall_log_describe(const struct upcall_log *log, struct text *lines)
{
    const struct entry *entry;
    size_t count = 0;

    TAILQ_FOREACH(entry, &log->pending, pending_link) {
        if (++count > MOST_DESCRIBED)
            continue;
        text_printf(lines, "pending upcall on node %u", entry->node);
        if (entry->rank < log->plan->job.placement.size)
            text_printf(lines, " for rank %u", entry->rank);
        text_add(lines, ": ");
        add_call(log, entry, lines);
        text_add(lines, "\n");
    }
    if (count > MOST_DESCRIBED)
        text_printf(lines, "and %zu more pending upcalls\n", count - MOST_DESCRIBED);
    if (!count)
        text_add(lines, "no upcall is pending\n");
}
