#include "compare/ruling.h"

#include <string.h>

bool attempt_has_failed(const struct attempt *attempt)
{
    return attempt->standing == KNOWN || attempt->standing == UNEXPLAINED;
}

static bool is_skip(const struct attempt *attempt)
{
    return attempt->standing >= SKIPPED && attempt->standing <= UNSUPPORTED;
}

static bool is_graver(enum severity severity, enum severity than)
{
    return severity < than && severity != SEVERITY_UNRATED && than != SEVERITY_UNRATED;
}

bool attempt_is_worse(const struct attempt *after, const struct attempt *before)
{
    if (before->standing == PASSED)
        return attempt_has_failed(after) || after->standing == ABSENT ||
               after->standing == UNSUPPORTED;
    if (!attempt_has_failed(before) || !attempt_has_failed(after))
        return false;
    if ((after->outcome == OUTCOME_CRASH || after->outcome == OUTCOME_TIMEOUT) &&
        after->outcome != before->outcome)
        return true;
    return before->standing == KNOWN &&
           (after->standing == UNEXPLAINED || is_graver(after->severity, before->severity));
}

static bool is_worse_than_all(const struct attempt *after, struct attempts before)
{
    for (size_t i = 0; i < before.count; i++) {
        if (!attempt_is_worse(after, &before.runs[i]))
            return false;
    }
    return true;
}

static bool is_always_worse(struct attempts after, struct attempts before)
{
    for (size_t i = 0; i < after.count; i++) {
        if (!is_worse_than_all(&after.runs[i], before))
            return false;
    }
    return true;
}

static size_t count_standing(struct attempts attempts, enum standing standing)
{
    size_t count = 0;

    for (size_t i = 0; i < attempts.count; i++)
        count += attempts.runs[i].standing == standing;
    return count;
}

static bool is_all_races(struct attempts attempts)
{
    for (size_t i = 0; i < attempts.count; i++) {
        if (!attempts.runs[i].is_intermittent)
            return false;
    }
    return true;
}

static bool is_same_defect(const struct attempt *a, const struct attempt *b)
{
    return a->standing == KNOWN && b->standing == KNOWN && strcmp(a->defect, b->defect) == 0;
}

static bool is_alike(const struct attempt *a, const struct attempt *b)
{
    return a->standing == b->standing && a->outcome == b->outcome &&
           (a->standing != KNOWN || is_same_defect(a, b));
}

static bool is_steady(struct attempts attempts)
{
    for (size_t i = 1; i < attempts.count; i++) {
        if (!is_alike(&attempts.runs[i], attempts.runs))
            return false;
    }
    return true;
}

/* Between two steady sides, of which the second is no worse. */
static enum change change_between(const struct attempt *before, const struct attempt *after)
{
    if (is_alike(before, after) || (is_skip(before) && is_skip(after)))
        return CHANGE_NONE;
    if (before->standing == PASSED)
        return after->standing == UNTESTABLE ? CHANGE_UNJUDGED : CHANGE_SKIPPED;
    if (after->standing == ABSENT)
        return CHANGE_VANISHED;
    /* An error taught nothing of OLD, so there is nothing to hold the failure against. */
    if (before->standing == UNEXPLAINED && before->outcome == OUTCOME_ERROR &&
        attempt_has_failed(after))
        return CHANGE_UNJUDGED;
    if (before->is_intermittent || after->is_intermittent)
        return CHANGE_UNSTABLE;
    if (attempt_has_failed(before) && !attempt_has_failed(after))
        return after->standing == PASSED ? CHANGE_FIX : CHANGE_SKIPPED;
    return CHANGE_OTHER;
}

/* Whether OLD showed a fault in every run, and not merely an error. */
static bool has_unlisted_fault(struct attempts before)
{
    for (size_t i = 0; i < before.count; i++) {
        if (before.runs[i].standing != UNEXPLAINED || before.runs[i].outcome == OUTCOME_ERROR)
            return false;
    }
    return true;
}

struct ruling rule_on(struct attempts before, struct attempts after, bool is_bundled)
{
    if (is_always_worse(after, before)) {
        const bool is_open = is_all_races(after) && (before.count < RUNS_TO_JUDGE_A_RACE ||
                                                     after.count < RUNS_TO_JUDGE_A_RACE);

        return (struct ruling){is_open ? CHANGE_UNSTABLE : CHANGE_REGRESSION, is_open};
    }
    if (count_standing(after, UNEXPLAINED) == after.count && !count_standing(before, PASSED) &&
        !count_standing(before, KNOWN))
        return (struct ruling){.change = is_bundled && has_unlisted_fault(before)
                                             ? CHANGE_UNEXPLAINED
                                             : CHANGE_UNJUDGED};
    if (!is_steady(before) || !is_steady(after))
        return (struct ruling){.change = CHANGE_UNSTABLE};
    return (struct ruling){.change = change_between(before.runs, after.runs)};
}
