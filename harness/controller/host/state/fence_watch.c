#include "host/state/fence_watch.h"

#include <pmix_common.h>
#include <stdlib.h>

/* Beyond this many distinct sets of participants, further ones go unwatched. */
enum { MOST_SERIES = 1024 };

struct attendance {
    uint32_t entered;
    uint32_t waiting;
    bool thrown_out; /* its latest fence failed because a participant was lost */
};

/* All the fences over one set of participants. */
struct series {
    struct rank_set participants;
    struct attendance *attendance; /* in the order of the participants */
    uint32_t unsettled;            /* participants that wait or were thrown out */
    /* After a timeout or a refusal, some ranks may have tried a fence that others never saw. Their
     * counts then prove nothing, and only the host or the deadline can name a deserter. */
    bool is_out_of_step;
};

struct fence_watch {
    deserted_fn *deserted;
    void *context;
    struct series *series;
    size_t count;
    struct rank_set departed;
};

struct fence_watch *fence_watch_create(deserted_fn *deserted, void *context)
{
    struct fence_watch *watch = xcalloc(1, sizeof(*watch));

    watch->deserted = deserted;
    watch->context = context;
    return watch;
}

void fence_watch_destroy(struct fence_watch *watch)
{
    for (size_t i = 0; i < watch->count; i++) {
        rank_set_free(&watch->series[i].participants);
        free(watch->series[i].attendance);
    }
    rank_set_free(&watch->departed);
    free(watch->series);
    free(watch);
}

static struct series *find_or_add(struct fence_watch *watch, const struct rank_set *participants)
{
    for (size_t i = 0; i < watch->count; i++) {
        if (rank_set_equal(&watch->series[i].participants, participants))
            return &watch->series[i];
    }
    if (watch->count == MOST_SERIES)
        return NULL;
    watch->series = xreallocarray(watch->series, watch->count + 1, sizeof(*watch->series));
    watch->series[watch->count] =
        (struct series){.participants = rank_set_copy(participants),
                        .attendance = xcalloc(participants->count, sizeof(struct attendance))};
    return &watch->series[watch->count++];
}

static struct attendance *attendance_of(const struct series *series, uint32_t rank)
{
    if (!series || !rank_set_has(&series->participants, rank))
        return NULL;
    return &series->attendance[rank_set_position(&series->participants, rank)];
}

static bool is_unsettled(const struct attendance *attendance)
{
    return attendance->waiting || attendance->thrown_out;
}

static void check_departed(const struct fence_watch *watch, const struct series *series,
                           uint32_t departed)
{
    const struct attendance *theirs = attendance_of(series, departed);
    struct rank_set waiting = {0};

    if (!theirs || !series->unsettled || series->is_out_of_step)
        return;
    for (uint32_t i = 0; i < series->participants.count; i++) {
        const struct attendance *other = &series->attendance[i];

        if (is_unsettled(other) && other->entered > theirs->entered)
            rank_set_add(&waiting, series->participants.ranks[i]);
    }
    if (waiting.count)
        watch->deserted(watch->context, departed, &waiting);
    rank_set_free(&waiting);
}

static void update(struct series *series, struct attendance *attendance, struct attendance now)
{
    series->unsettled -= is_unsettled(attendance);
    *attendance = now;
    series->unsettled += is_unsettled(attendance);
}

void fence_watch_enter(struct fence_watch *watch, uint32_t rank,
                       const struct rank_set *participants)
{
    struct series *series = find_or_add(watch, participants);
    struct attendance *mine = attendance_of(series, rank);

    if (!mine)
        return;
    update(series, mine, (struct attendance){mine->entered + 1, mine->waiting + 1, false});
    for (uint32_t i = 0; i < watch->departed.count; i++)
        check_departed(watch, series, watch->departed.ranks[i]);
}

void fence_watch_leave(struct fence_watch *watch, uint32_t rank,
                       const struct rank_set *participants, int32_t status)
{
    struct series *series = find_or_add(watch, participants);
    struct attendance *mine = attendance_of(series, rank);
    const bool lost_someone = status == PMIX_ERR_PARTIAL_SUCCESS ||
                              status == PMIX_ERR_LOST_CONNECTION ||
                              status == PMIX_ERR_PROC_TERM_WO_SYNC;

    if (!mine || !mine->waiting)
        return;
    series->is_out_of_step |= status != PMIX_SUCCESS && !lost_someone;
    update(series, mine, (struct attendance){mine->entered, mine->waiting - 1, lost_someone});
}

void fence_watch_rank_left(struct fence_watch *watch, uint32_t rank)
{
    rank_set_add(&watch->departed, rank);
    for (size_t i = 0; i < watch->count; i++)
        check_departed(watch, &watch->series[i], rank);
}

static void describe_series(const struct series *series, const struct rank_finder *finder,
                            struct text *lines)
{
    const struct attendance *furthest = NULL;
    struct rank_set inside = {0};
    struct rank_set missing = {0};

    for (uint32_t i = 0; i < series->participants.count; i++) {
        const struct attendance *attendance = &series->attendance[i];

        if (!attendance->waiting)
            continue;
        rank_set_add(&inside, series->participants.ranks[i]);
        if (!furthest || attendance->entered > furthest->entered)
            furthest = attendance;
    }
    if (!furthest)
        return;
    for (uint32_t i = 0; i < series->participants.count; i++) {
        const struct attendance *attendance = &series->attendance[i];

        if (series->is_out_of_step ? !attendance->waiting : attendance->entered < furthest->entered)
            rank_set_add(&missing, series->participants.ranks[i]);
    }
    text_add(lines, "in PMIx_Fence over ");
    finder->name(finder->context, lines, &series->participants);
    text_add(lines, ": ");
    finder->name(finder->context, lines, &inside);
    if (missing.count) {
        text_add(lines, ", waiting for ");
        finder->name(finder->context, lines, &missing);
    } else {
        text_add(lines, "; every participant has entered");
    }
    text_add(lines, "\n");
    rank_set_free(&inside);
    rank_set_free(&missing);
}

void fence_watch_describe(const struct fence_watch *watch, const struct rank_finder *finder,
                          struct text *lines)
{
    for (size_t i = 0; i < watch->count; i++)
        describe_series(&watch->series[i], finder, lines);
}
