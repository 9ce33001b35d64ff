/* Process sets: keeps the session's list, and every node's server in step with it. A set lasts
 * until it is deleted, or the jobs of all its members have ended. */
#include "wire/pset.h"
#include "control/directory.h"
#include "control/order.h"
#include "control/service/services.h"
#include "wire/record.h"

#include <stdio.h>
#include <string.h>

static void reply(void *rank, const struct answer *answer)
{
    char status[16];

    snprintf(status, sizeof(status), "%d", answer->status);
    records_reply(rank, (const char *const[]){REPLY_GO, status, NULL});
}

/* `asker` may be NULL. */
static struct order order_about(const char *what, const struct named_set *set, struct rank *asker)
{
    struct order order = {.name = what, .done = asker ? reply : NULL, .context = asker};

    attrs_add_string(&order.arguments, PMIX_PSET_NAME, set->name);
    return order;
}

static void announce(struct session *session, const struct named_set *set, struct rank *asker)
{
    struct order order = order_about(ORDER_DEFINE_PSET, set, asker);

    *attrs_add_array(&order.arguments, PMIX_PSET_MEMBERS, PMIX_PROC) = attrs_copy(&set->members);
    order_nodes(session, NULL, order);
}

/* A server that knows any set must know them all, since it may answer from its own list. */
static void announce_main_set(struct session *session)
{
    if (session->withholds_main_pset)
        announce(session, named_sets_find(&session->psets, MAIN_PSET), NULL);
    session->withholds_main_pset = false;
}

static void define_on_nodes(struct session *session, const struct named_set *set,
                            struct rank *asker)
{
    announce_main_set(session);
    announce(session, set, asker);
}

static void delete_on_nodes(struct session *session, const struct named_set *set,
                            struct rank *asker)
{
    announce_main_set(session);
    order_nodes(session, NULL, order_about(ORDER_DELETE_PSET, set, asker));
}

static const char *pset_of(const struct rank *rank)
{
    return rank->job->spec.apps[job_spec_app_of(&rank->job->spec, rank->number)].pset;
}

/* Sets cannot change, so one that a later job joins is deleted and defined again. */
static void join_set(struct session *session, const struct job *job, const char *name)
{
    struct named_set *set = named_sets_open(&session->psets, name);

    if (set->members.count)
        delete_on_nodes(session, set, NULL);
    for (uint32_t i = 0; i < job->size; i++) {
        if (strcmp(pset_of(&job->ranks[i]), name) == 0)
            attrs_add_rank(&set->members, "", &job->ranks[i]);
    }
    /* A server keeps the events of every cycle's set, and sends them all to each later client. */
    if (job == session->jobs[0] && session->context.plan->takes_shortcuts)
        session->withholds_main_pset = true;
    else
        define_on_nodes(session, set, NULL);
}

static void job_registered(void *session, struct job *job)
{
    struct words joined = {0};

    for (uint32_t app = 0; app < job->spec.app_count; app++) {
        const char *name = job->spec.apps[app].pset;

        if (!*name || words_contain(&joined, name))
            continue;
        words_add(&joined, name);
        join_set(session, job, name);
    }
    words_free(&joined);
}

static bool has_active_member(const struct session *session, const struct named_set *set)
{
    for (size_t i = 0; i < set->members.count; i++) {
        if (find_rank(session, &set->members.items[i])->job->phase != JOB_ENDED)
            return true;
    }
    return false;
}

static void job_ended(void *state, struct job *job)
{
    struct session *session = state;

    (void)job;
    for (size_t i = session->psets.count; i-- > 0;) {
        const struct named_set *set = &session->psets.sets[i];

        if (has_active_member(session, set))
            continue;
        if (!session->withholds_main_pset)
            delete_on_nodes(session, set, NULL);
        session->withholds_main_pset = false;
        named_sets_remove(&session->psets, set->name);
    }
}

static bool on_define(void *state, struct rank *asker, char *const fields[])
{
    struct session *session = state;
    const char *name = fields[0];
    struct rank_set numbers = {0};
    const bool is_valid =
        *name && rank_set_parse(&numbers, fields[1], asker->job->size) && numbers.count;

    if (is_valid && (named_sets_find(&session->psets, name) || find_job(session, name))) {
        reply(asker, &(struct answer){.status = PMIX_ERR_EXISTS});
    } else if (is_valid) {
        struct named_set *set = named_sets_open(&session->psets, name);

        for (uint32_t i = 0; i < numbers.count; i++)
            attrs_add_rank(&set->members, "", &asker->job->ranks[numbers.ranks[i]]);
        define_on_nodes(session, set, asker);
    }
    rank_set_free(&numbers);
    return is_valid;
}

static bool on_delete(void *state, struct rank *asker, char *const fields[])
{
    struct session *session = state;
    const struct named_set *set = named_sets_find(&session->psets, fields[0]);

    if (set)
        delete_on_nodes(session, set, asker);
    else
        reply(asker, &(struct answer){.status = PMIX_ERR_NOT_FOUND});
    named_sets_remove(&session->psets, fields[0]);
    return true;
}

static const struct record_kind records[] = {
    {RECORD_DEFINE_PSET, 2, on_define}, {RECORD_DELETE_PSET, 1, on_delete}, {0}};

const struct service pset_service = {
    .job_registered = job_registered, .job_ended = job_ended, .records = records};
