/* Process sets: keeps the job tree's list, and every node's server in step with it. A set lasts
 * until it is deleted, or the jobs of all its members have ended. */
#include "wire/pset.h"
#include "host/node_command.h"
#include "host/proc_lookup.h"
#include "host/services.h"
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
static struct node_command command_about(const char *what, const struct named_set *set,
                                         struct rank *asker)
{
    struct node_command command = {.name = what, .done = asker ? reply : NULL, .context = asker};

    attrs_add_string(&command.arguments, PMIX_PSET_NAME, set->name);
    return command;
}

static void announce(struct job_tree *tree, const struct named_set *set, struct rank *asker)
{
    struct node_command command = command_about(COMMAND_DEFINE_PSET, set, asker);

    *attrs_add_array(&command.arguments, PMIX_PSET_MEMBERS, PMIX_PROC) = attrs_copy(&set->members);
    command_nodes(tree, NULL, command);
}

/* A server that knows any set must know them all, since it may answer from its own list. */
static void announce_main_set(struct job_tree *tree)
{
    if (tree->withholds_main_pset)
        announce(tree, named_sets_find(&tree->psets, MAIN_PSET), NULL);
    tree->withholds_main_pset = false;
}

static void define_on_nodes(struct job_tree *tree, const struct named_set *set, struct rank *asker)
{
    announce_main_set(tree);
    announce(tree, set, asker);
}

static void delete_on_nodes(struct job_tree *tree, const struct named_set *set, struct rank *asker)
{
    announce_main_set(tree);
    command_nodes(tree, NULL, command_about(COMMAND_DELETE_PSET, set, asker));
}

static const char *pset_of(const struct rank *rank)
{
    return rank->job->spec.apps[job_spec_app_of(&rank->job->spec, rank->number)].pset;
}

/* Sets cannot change, so one that a later job joins is deleted and defined again. */
static void join_set(struct job_tree *tree, const struct job *job, const char *name)
{
    struct named_set *set = named_sets_open(&tree->psets, name);

    if (set->members.count)
        delete_on_nodes(tree, set, NULL);
    for (uint32_t i = 0; i < job->size; i++) {
        if (strcmp(pset_of(&job->ranks[i]), name) == 0)
            attrs_add_rank(&set->members, "", &job->ranks[i]);
    }
    /* Withhold the main set: a server caches the events of every cycle's set, and sends them all to
     * each later client. */
    if (job == tree->jobs[0] && tree->context.plan->host.takes_shortcuts)
        tree->withholds_main_pset = true;
    else
        define_on_nodes(tree, set, NULL);
}

static void job_registered(void *tree, struct job *job)
{
    struct words joined = {0};

    for (uint32_t app = 0; app < job->spec.app_count; app++) {
        const char *name = job->spec.apps[app].pset;

        if (!*name || words_contain(&joined, name))
            continue;
        words_add(&joined, name);
        join_set(tree, job, name);
    }
    words_free(&joined);
}

static bool has_active_member(const struct job_tree *tree, const struct named_set *set)
{
    for (size_t i = 0; i < set->members.count; i++) {
        if (find_rank(tree, &set->members.items[i])->job->phase != JOB_ENDED)
            return true;
    }
    return false;
}

static void job_ended(void *state, struct job *job)
{
    struct job_tree *tree = state;

    (void)job;
    for (size_t i = tree->psets.count; i-- > 0;) {
        const struct named_set *set = &tree->psets.sets[i];

        if (has_active_member(tree, set))
            continue;
        if (!tree->withholds_main_pset)
            delete_on_nodes(tree, set, NULL);
        tree->withholds_main_pset = false;
        named_sets_remove(&tree->psets, set->name);
    }
}

static bool on_define(void *state, struct rank *asker, char *const fields[])
{
    struct job_tree *tree = state;
    const char *name = fields[0];
    struct rank_set numbers = {0};
    const bool is_valid =
        *name && rank_set_parse(&numbers, fields[1], asker->job->size) && numbers.count;

    if (is_valid && (named_sets_find(&tree->psets, name) || find_job(tree, name))) {
        reply(asker, &(struct answer){.status = PMIX_ERR_EXISTS});
    } else if (is_valid) {
        struct named_set *set = named_sets_open(&tree->psets, name);

        for (uint32_t i = 0; i < numbers.count; i++)
            attrs_add_rank(&set->members, "", &asker->job->ranks[numbers.ranks[i]]);
        define_on_nodes(tree, set, asker);
    }
    rank_set_free(&numbers);
    return is_valid;
}

static bool on_delete(void *state, struct rank *asker, char *const fields[])
{
    struct job_tree *tree = state;
    const struct named_set *set = named_sets_find(&tree->psets, fields[0]);

    if (set)
        delete_on_nodes(tree, set, asker);
    else
        reply(asker, &(struct answer){.status = PMIX_ERR_NOT_FOUND});
    named_sets_remove(&tree->psets, fields[0]);
    return true;
}

static const struct record_kind records[] = {
    {RECORD_DEFINE_PSET, 2, on_define}, {RECORD_DELETE_PSET, 1, on_delete}, {0}};

const struct service pset_service = {
    .job_registered = job_registered, .job_ended = job_ended, .records = records};
