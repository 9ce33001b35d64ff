#include "control/directory.h"

#include <stdio.h>
#include <string.h>

struct job *find_job(const struct session *session, const char *nspace)
{
    for (uint32_t i = 0; nspace && i < session->job_count; i++) {
        if (strcmp(session->jobs[i]->spec.nspace, nspace) == 0)
            return session->jobs[i];
    }
    return NULL;
}

struct job *find_job_by_id(const struct session *session, uint32_t id)
{
    for (uint32_t i = 0; i < session->job_count; i++) {
        if (session->jobs[i]->id == id)
            return session->jobs[i];
    }
    return NULL;
}

struct rank *find_rank(const struct session *session, const struct attr *proc)
{
    /* Tools may share a namespace, and choose their own ranks. */
    for (uint32_t i = 0; proc && proc->type == PMIX_PROC && i < session->job_count; i++) {
        const struct job *job = session->jobs[i];
        const int64_t position = proc->number - job->ranks[0].number;

        if (position >= 0 && position < job->size && strcmp(job->spec.nspace, proc->text) == 0)
            return &job->ranks[position];
    }
    return NULL;
}

bool resolve_proc(const struct session *session, const struct attr *proc, struct rank_set *ranks)
{
    const struct rank *rank = find_rank(session, proc);
    const struct job *job = proc && proc->type == PMIX_PROC && proc->number == PMIX_RANK_WILDCARD
                                ? find_job(session, proc->text)
                                : NULL;

    if (rank)
        rank_set_add(ranks, rank->index);
    else if (job)
        rank_set_add_range(ranks, job->spec.offset, job->size);
    return rank || job;
}

bool resolve_procs(const struct session *session, const struct attrs *procs, struct rank_set *ranks)
{
    bool are_known = true;

    for (size_t i = 0; i < procs->count; i++)
        are_known &= resolve_proc(session, &procs->items[i], ranks);
    return are_known;
}

struct rank_set ranks_of_job(const struct job *job)
{
    struct rank_set ranks = {0};

    rank_set_add_range(&ranks, job->spec.offset, job->size);
    return ranks;
}

struct rank_set nodes_of_ranks(const struct session *session, const struct rank_set *ranks)
{
    struct rank_set nodes = {0};

    for (uint32_t i = 0; i < ranks->count; i++)
        rank_set_add(&nodes, session->ranks[ranks->ranks[i]]->node);
    return nodes;
}

bool find_node(const struct session *session, const char *name, uint32_t *node)
{
    for (*node = 0; name && *node < session->context.plan->placement.nodes; ++*node) {
        char own[32];

        snprintf(own, sizeof(own), NODE_NAME_FORMAT, *node);
        if (strcmp(own, name) == 0)
            return true;
    }
    return false;
}

void attrs_add_rank(struct attrs *attrs, const char *key, const struct rank *rank)
{
    attrs_add_proc(attrs, key, rank->job->spec.nspace, rank->number);
}

void attrs_add_ranks(struct attrs *attrs, const char *key, const struct session *session,
                     const struct rank_set *ranks)
{
    struct attrs *procs = attrs_add_array(attrs, key, PMIX_PROC);

    for (uint32_t i = 0; i < ranks->count; i++)
        attrs_add_rank(procs, "", session->ranks[ranks->ranks[i]]);
}

void text_add_ranks(struct text *text, const struct session *session, const struct rank_set *ranks)
{
    if (!ranks->count)
        text_add(text, "no rank");
    for (uint32_t at = 0; at < ranks->count;) {
        const struct job *job = session->ranks[ranks->ranks[at]]->job;
        struct rank_set numbers = {0};

        text_add(text, at ? " and " : "");
        while (at < ranks->count && session->ranks[ranks->ranks[at]]->job == job)
            rank_set_add(&numbers, session->ranks[ranks->ranks[at++]]->number);
        text_add_named_set(text, "rank", &numbers);
        if (job->kind == JOB_SPAWNED)
            text_printf(text, " of spawned job %u", job->id);
        if (job->kind == JOB_TOOL)
            text_printf(text, " of tool %s", job->spec.nspace);
        rank_set_free(&numbers);
    }
}

static uint32_t node_of(const void *context, uint32_t index)
{
    const struct session *session = context;

    return session->ranks[index]->node;
}

static void name(const void *session, struct text *text, const struct rank_set *ranks)
{
    text_add_ranks(text, session, ranks);
}

struct rank_finder session_rank_finder(const struct session *session)
{
    return (struct rank_finder){node_of, name, session};
}
