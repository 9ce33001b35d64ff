/* Short forms of the group calls. */
#include "group.h"

const char *group_name(struct client *c, const char *suffix)
{
    return client_text(c, "%s.%s", check_key(c, suffix), c->role ? c->parent.nspace : c->nspace);
}

const proc_list *all_ranks(struct client *c)
{
    return proc_list_of(c, 0, c->size, 1);
}

const proc_list *remote_pair(struct client *c)
{
    const pmix_rank_t remote = c->placement.first[1];

    return proc_list_of(c, 0, remote + 1, remote);
}

bool is_member(const struct client *c, const proc_list *members)
{
    for (size_t i = 0; i < members->count; i++) {
        if (members->procs[i].rank == c->rank)
            return true;
    }
    return false;
}

struct constructed construct(struct client *c, const char *name, const proc_list *members,
                             const struct directives *directives)
{
    pmix_info_t *results = NULL;
    size_t count = 0;
    const pmix_status_t status =
        PMIx_Group_construct(name, members->procs, members->count, items_of(directives),
                             count_of(directives), &results, &count);

    return (struct constructed){status, keep_results(c, results, count)};
}

struct call *start_construct(struct client *c, const char *name, const proc_list *members,
                             const struct directives *directives)
{
    struct call *call = call_create(c);

    return call_started(call, PMIx_Group_construct_nb(name, members->procs, members->count,
                                                      items_of(directives), count_of(directives),
                                                      call_on_results, call));
}

pmix_status_t destruct(const char *name)
{
    return PMIx_Group_destruct(name, NULL, 0);
}

struct call *start_destruct(struct client *c, const char *name, const struct directives *directives)
{
    struct call *call = call_create(c);

    return call_started(call, PMIx_Group_destruct_nb(name, items_of(directives),
                                                     count_of(directives), call_on_status, call));
}

const char *await_group_upcalls(struct client *c, uint32_t count)
{
    return host_upcalls(c, (struct upcall_query){"group", c->node, NULL, count}).latest;
}
