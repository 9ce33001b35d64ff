#include "host/proc_lookup.h"

#include "abi/host_keys.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct job *find_job(const struct job_tree *tree, const char *nspace)
{
    for (uint32_t i = 0; nspace && i < tree->job_count; i++) {
        if (strcmp(tree->jobs[i]->spec.nspace, nspace) == 0)
            return tree->jobs[i];
    }
    return NULL;
}

struct job *find_job_by_id(const struct job_tree *tree, uint32_t id)
{
    for (uint32_t i = 0; i < tree->job_count; i++) {
        if (tree->jobs[i]->id == id)
            return tree->jobs[i];
    }
    return NULL;
}

struct rank *find_rank(const struct job_tree *tree, const struct attr *proc)
{
    /* Tools may share a namespace, and choose their own ranks. */
    for (uint32_t i = 0; proc && proc->type == PMIX_PROC && i < tree->job_count; i++) {
        const struct job *job = tree->jobs[i];
        const int64_t position = proc->number - job->ranks[0].number;

        if (position >= 0 && position < job->size && strcmp(job->spec.nspace, proc->text) == 0)
            return &job->ranks[position];
    }
    return NULL;
}

bool resolve_proc(const struct job_tree *tree, const struct attr *proc, struct rank_set *ranks)
{
    const struct rank *rank = find_rank(tree, proc);
    const struct job *job = proc && proc->type == PMIX_PROC && proc->number == PMIX_RANK_WILDCARD
                                ? find_job(tree, proc->text)
                                : NULL;

    if (rank)
        rank_set_add(ranks, rank->index);
    else if (job)
        rank_set_add_range(ranks, job->spec.offset, job->size);
    return rank || job;
}

bool resolve_procs(const struct job_tree *tree, const struct attrs *procs, struct rank_set *ranks)
{
    bool are_known = true;

    for (size_t i = 0; i < procs->count; i++)
        are_known &= resolve_proc(tree, &procs->items[i], ranks);
    return are_known;
}

struct rank_set ranks_of_job(const struct job *job)
{
    struct rank_set ranks = {0};

    rank_set_add_range(&ranks, job->spec.offset, job->size);
    return ranks;
}

struct rank_set nodes_of_ranks(const struct job_tree *tree, const struct rank_set *ranks)
{
    struct rank_set nodes = {0};

    for (uint32_t i = 0; i < ranks->count; i++)
        rank_set_add(&nodes, tree->ranks[ranks->ranks[i]]->node);
    return nodes;
}

bool find_node(const struct job_tree *tree, const char *name, uint32_t *node)
{
    for (*node = 0; name && *node < tree->context.plan->job.placement.nodes; ++*node) {
        char *own = plan_host_name(tree->context.plan, *node);
        char *alias = xasprintf(NODE_ALIAS, *node);
        const bool is_match = strcmp(own, name) == 0 || strcmp(alias, name) == 0;

        free(alias);
        free(own);
        if (is_match)
            return true;
    }
    return false;
}

void attrs_add_rank(struct attrs *attrs, const char *key, const struct rank *rank)
{
    attrs_add_proc(attrs, key, rank->job->spec.nspace, rank->number);
}

void attrs_add_ranks(struct attrs *attrs, const char *key, const struct job_tree *tree,
                     const struct rank_set *ranks)
{
    struct attrs *procs = attrs_add_array(attrs, key, PMIX_PROC);

    for (uint32_t i = 0; i < ranks->count; i++)
        attrs_add_rank(procs, "", tree->ranks[ranks->ranks[i]]);
}

void text_add_ranks(struct text *text, const struct job_tree *tree, const struct rank_set *ranks)
{
    if (!ranks->count)
        text_add(text, "no rank");
    for (uint32_t at = 0; at < ranks->count;) {
        const struct job *job = tree->ranks[ranks->ranks[at]]->job;
        struct rank_set numbers = {0};

        text_add(text, at ? " and " : "");
        while (at < ranks->count && tree->ranks[ranks->ranks[at]]->job == job)
            rank_set_add(&numbers, tree->ranks[ranks->ranks[at++]]->number);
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
    const struct job_tree *tree = context;

    return tree->ranks[index]->node;
}

static void name(const void *tree, struct text *text, const struct rank_set *ranks)
{
    text_add_ranks(text, tree, ranks);
}

struct rank_finder job_tree_rank_finder(const struct job_tree *tree)
{
    return (struct rank_finder){node_of, name, tree};
}
