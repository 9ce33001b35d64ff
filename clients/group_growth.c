/* Groups whose members are not all named at the start, which OpenPMIx has from 6.0. */
#include "group.h"

#include "wire/group.h"

static void need_growing_groups(struct client *c)
{
    if (!library_is_at_least(6, 0, 0))
        check_skip(c, "needs a library of 6.0 or later");
}

static struct directives *adding(struct client *c, struct directives *list, const proc_list *added)
{
    const pmix_data_array_t array = {PMIX_PROC, added->count, added->procs};

    return directive(
        c, list, PMIX_GROUP_ADD_MEMBERS,
        VALUE(PMIX_DATA_ARRAY, darray, client_adopt(c, xmemdup(&array, sizeof(array)))));
}

/* An added member names nobody. */
static void expect_whole_job(struct client *c, const proc_list *named,
                             const struct directives *directives)
{
    const struct constructed group =
        construct(c, group_name(c, "a"), named ? named : &(proc_list){0}, directives);

    EXPECT_STATUS(c, group.status, PMIX_SUCCESS);
    EXPECT_MEMBERS(c, group.results, PMIX_GROUP_MEMBERSHIP, all_ranks(c));
    EXPECT_STATUS(c, destruct(group_name(c, "a")), PMIX_SUCCESS);
}

void members_are_added(struct client *c)
{
    const pmix_rank_t remote = c->placement.first[1];

    need_growing_groups(c);
    if (c->node != 0)
        expect_whole_job(c, NULL, NULL);
    else
        expect_whole_job(c, proc_list_of(c, 0, remote, 1),
                         c->rank ? NULL : adding(c, NULL, proc_list_of(c, remote, c->size, 1)));
}

/* Each node's first rank leads, and brings in its neighbours. */
void group_is_bootstrapped(struct client *c)
{
    const proc_list *neighbours = proc_list_of(c, c->rank + 1, c->placement.first[c->node + 1], 1);
    struct directives *leading =
        directive(c, NULL, PMIX_GROUP_BOOTSTRAP, VALUE(PMIX_SIZE, size, c->placement.nodes));

    need_growing_groups(c);
    if (c->rank != c->placement.first[c->node])
        expect_whole_job(c, NULL, NULL);
    else
        expect_whole_job(c, proc_list_of(c, c->rank, c->rank + 1, 1),
                         neighbours->count ? adding(c, leading, neighbours) : leading);
}
