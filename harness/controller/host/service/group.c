/* group: serves constructs and destructs, passes the members' data round, and keeps the job tree's
 * list of groups. */
#include "wire/group.h"
#include "host/ending.h"
#include "host/node_command.h"
#include "host/proc_lookup.h"
#include "host/services.h"
#include "host/state/group_table.h"
#include "util/number.h"

#include <stdlib.h>
#include <string.h>

struct groups {
    struct job_tree *tree;
    struct group_table *table;
};

/* The processes of `procs` that are in `members`: in the order of `procs`, once each, and with no
 * wildcards. */
static struct attrs list_members(const struct job_tree *tree, const struct attrs *procs,
                                 const struct rank_set *members)
{
    struct attrs list = {0};
    struct rank_set listed = {0};

    for (size_t i = 0; i < procs->count; i++) {
        struct rank_set named = {0};

        resolve_proc(tree, &procs->items[i], &named);
        for (uint32_t j = 0; j < named.count; j++) {
            const uint32_t rank = named.ranks[j];

            if (rank_set_has(members, rank) && !rank_set_has(&listed, rank))
                attrs_add_rank(&list, "", tree->ranks[rank]);
            rank_set_add(&listed, rank);
        }
        rank_set_free(&named);
    }
    rank_set_free(&listed);
    return list;
}

/* Adds the processes under a key, which comes once for each local member that gave it. */
static void add_listed(struct attrs *procs, const struct request *request, const char *key)
{
    for (size_t i = 0; i < request->directives.count; i++) {
        struct attr *given = &request->directives.items[i];

        if (strcmp(given->key, key) == 0)
            attrs_add_all(procs,
                          given->type == PMIX_PROC ? &(struct attrs){given, 1} : &given->items);
    }
}

static void set_members(struct job_tree *tree, const char *name, struct attrs members)
{
    struct named_set *group = named_sets_open(&tree->groups, name);

    attrs_free(&group->members);
    group->members = members;
}

/* From 6.0 the members' data comes as arrays that each start with their owner. 6.1 never replies to
 * results that hold PMIX_GROUP_INFO without a context id, which is needed to read that info. */
static void add_member_arrays(struct attrs *results, const struct attrs *directives,
                              bool has_context_id)
{
    for (size_t i = 0; i < directives->count; i++) {
        const struct attr *array = &directives->items[i];

        if (!array->items.count || array->items.items[0].type != PMIX_PROC)
            continue;
        if (strcmp(array->key, PMIX_PROC_INFO_ARRAY) == 0)
            *attrs_add_array(results, PMIX_GROUP_ENDPT_DATA, PMIX_INFO) = attrs_copy(&array->items);
        else if (strcmp(array->key, PMIX_GROUP_INFO) == 0 && has_context_id)
            *attrs_add_array(results, PMIX_GROUP_INFO, PMIX_INFO) = attrs_copy(&array->items);
    }
}

/* Before 6.0 the members' data is one blob from each node, and the reply concatenates them. */
static void add_member_data(struct attrs *results, const struct group_end *group)
{
    struct text blobs = {0};

    for (uint32_t i = 0; i < group->end.count; i++) {
        const struct request *request = group->end.tickets[i];
        const struct bytes blob = attrs_bytes(&request->directives, PMIX_GROUP_ENDPT_DATA);

        text_add_bytes(&blobs, blob.data, blob.size);
        add_member_arrays(results, &request->directives, group->context_id != 0);
    }
    if (blobs.length)
        attrs_add_bytes(results, PMIX_GROUP_ENDPT_DATA, (struct bytes){blobs.data, blobs.length});
    text_free(&blobs);
}

/* The order that was asked for, then the lists that the nodes gave, then the added members. The
 * leaders of a bootstrap arrive in any order, so such a group is in the order of the ranks. */
static struct attrs order_members(const struct job_tree *tree, const struct group_end *group)
{
    struct attrs named = {0};

    for (uint32_t i = 0; i < group->end.count; i++)
        add_listed(&named, group->end.tickets[i], PMIX_GROUP_FINAL_MEMBERSHIP_ORDER);
    for (uint32_t i = 0; i < group->end.count; i++) {
        const struct request *request = group->end.tickets[i];
        const struct attrs *procs = attrs_items(&request->arguments, ARG_PROCS);

        if (procs->count && !attrs_find(&request->directives, PMIX_GROUP_BOOTSTRAP)) {
            attrs_add_all(&named, procs);
            break;
        }
    }
    for (uint32_t i = 0; i < group->end.participants->count; i++)
        attrs_add_rank(&named, "", tree->ranks[group->end.participants->ranks[i]]);

    const struct attrs members = list_members(tree, &named, group->end.participants);

    attrs_free(&named);
    return members;
}

static void answer_all(void *context, const struct group_end *group)
{
    struct job_tree *tree = ((struct groups *)context)->tree;
    struct answer answer = {.status = group->end.status};

    if (group->has_made_group) {
        const struct attrs members = order_members(tree, group);

        attrs_add_string(&answer.results, PMIX_GROUP_ID, group->name);
        *attrs_add_array(&answer.results, PMIX_GROUP_MEMBERSHIP, PMIX_PROC) = attrs_copy(&members);
        if (group->context_id)
            attrs_add_number(&answer.results, PMIX_GROUP_CONTEXT_ID, PMIX_SIZE,
                             (int64_t)group->context_id);
        add_member_data(&answer.results, group);
        set_members(tree, group->name, members);
    }
    for (uint32_t i = 0; i < group->end.count; i++)
        request_answer(group->end.tickets[i], &answer);
    attrs_free(&answer.results);
}

static void name_deserter(void *context, uint32_t rank, const struct rank_set *waiting)
{
    const struct job_tree *tree = ((struct groups *)context)->tree;

    if (!tree->is_stopping)
        ending_blame_deserter(tree->ranks[rank], waiting, "a group operation");
}

static void raise_notice(void *context, const struct group_notice *notice)
{
    struct job_tree *tree = ((struct groups *)context)->tree;
    const struct rank *lost = tree->ranks[notice->rank];
    struct host_event event = {notice->code, lost->job->spec.nspace, lost->number, {0}};

    if (tree->is_stopping)
        return;
    attrs_add_string(&event.info, PMIX_GROUP_ID, notice->name);
    attrs_add_rank(&event.info, PMIX_EVENT_AFFECTED_PROC, lost);
    raise_event(tree, notice->targets, event, NULL, NULL);
}

static void shrink(void *context, const char *name, const struct rank_set *members)
{
    struct job_tree *tree = ((struct groups *)context)->tree;
    const struct named_set *group = named_sets_find(&tree->groups, name);

    if (members->count)
        set_members(tree, name, list_members(tree, &group->members, members));
    else
        named_sets_remove(&tree->groups, name);
}

static void *create(struct job_tree *tree)
{
    struct groups *groups = xcalloc(1, sizeof(*groups));

    groups->tree = tree;
    groups->table = group_table_create(
        job_tree_rank_finder(tree),
        (struct group_listener){answer_all, name_deserter, raise_notice, shrink, groups});
    return groups;
}

static void destroy(void *state)
{
    struct groups *groups = state;

    group_table_destroy(groups->table);
    free(groups);
}

/* From 5.0 a key comes once for each local member that gave it. */
static bool anyone_asks(const struct request *request, const char *key)
{
    for (size_t i = 0; i < request->directives.count; i++) {
        if (attrs_flag(&(struct attrs){&request->directives.items[i], 1}, key))
            return true;
    }
    return false;
}

static uint32_t options_of(const struct request *request)
{
    return (anyone_asks(request, PMIX_GROUP_ASSIGN_CONTEXT_ID) ? GROUP_CONTEXT_ID : 0U) |
           (anyone_asks(request, PMIX_GROUP_OPTIONAL) ? GROUP_OPTIONAL : 0U) |
           (anyone_asks(request, PMIX_GROUP_NOTIFY_TERMINATION) ? GROUP_NOTIFIES : 0U) |
           (anyone_asks(request, PMIX_GROUP_FT_COLLECTIVE) ? GROUP_SURVIVES_LOSS : 0U);
}

/* Fills `members` and `added`, or says why the request cannot be served. */
static int32_t read_members(const struct request *request, const char *name,
                            struct rank_set *members, struct rank_set *added)
{
    struct attrs listed = {0};

    if (!name || !*name)
        return PMIX_ERR_BAD_PARAM;
    if (find_job(request->tree, name))
        return PMIX_ERR_EXISTS;
    add_listed(&listed, request, PMIX_GROUP_ADD_MEMBERS);

    const bool are_known =
        resolve_procs(request->tree, attrs_items(&request->arguments, ARG_PROCS), members) &&
        resolve_procs(request->tree, &listed, added);

    attrs_free(&listed);
    return are_known ? PMIX_SUCCESS : PMIX_ERR_NOT_FOUND;
}

/* Before 6.0 an added member cannot call. To ignore it, even where that is allowed, would make the
 * wrong group. */
static bool is_beyond_library(const struct request *request, const struct group_share *share)
{
    const char *rest = NULL;

    return scan_version(request->tree->context.results->server.version, &rest) <
               VERSION_NUMBER(6, 0, 0) &&
           (!share->share.participants->count || share->bootstrap || share->added->count);
}

static void serve(void *state, struct request *request)
{
    const struct groups *groups = state;
    const char *operation = attrs_string(&request->arguments, ARG_OPERATION);
    struct rank_set members = {0};
    struct rank_set added = {0};
    struct rank_set exiting = {0};
    const struct group_share share = {
        .share = {request->node, request, &members, request_local_status(request)},
        .name = attrs_string(&request->arguments, ARG_GROUP),
        .is_destruct = strcmp(operation, OPERATION_DESTRUCT) == 0,
        .is_cancel = strcmp(operation, OPERATION_CANCEL) == 0,
        .has_leader = anyone_asks(request, PMIX_GROUP_LEADER),
        .options = options_of(request),
        .added = &added,
        .exiting = &exiting,
        .bootstrap = (uint32_t)attrs_number(&request->directives, PMIX_GROUP_BOOTSTRAP, 0)};
    const int32_t status = read_members(request, share.name, &members, &added);

    resolve_procs(request->tree, attrs_items(&request->arguments, ARG_EXITING), &exiting);
    if (status != PMIX_SUCCESS)
        request_answer_status(request, status);
    else if (is_beyond_library(request, &share))
        request_answer_status(request, PMIX_ERR_NOT_SUPPORTED);
    else
        group_table_contribute(groups->table, &share);
    rank_set_free(&exiting);
    rank_set_free(&added);
    rank_set_free(&members);
}

static void time_out(void *state, struct request *request)
{
    group_table_fail(((struct groups *)state)->table, request, PMIX_ERR_TIMEOUT);
}

static void rank_ended(void *state, struct rank *rank)
{
    group_table_rank_ended(((struct groups *)state)->table, rank->index);
}

static void describe(void *state, struct text *lines)
{
    group_table_describe(((struct groups *)state)->table, lines);
}

const struct service group_service = {.serves = {[CALLBACK_GROUP] = true},
                                      .create = create,
                                      .destroy = destroy,
                                      .serve = serve,
                                      .time_out = time_out,
                                      .rank_ended = rank_ended,
                                      .describe = describe};
