/* What a process can learn of its job: reserved keys, queries and the resolve calls. */
#include "model/semantics.h"

#include <string.h>

static uint64_t job_members(const struct model *model, uint32_t actor)
{
    uint64_t members = 0;

    EACH_STEP(init, model, STEP_INIT, job_of_actor(actor))
        members |= init.step->actors;
    return members;
}

/* The members of the owner's job that are on the node of `centre`. */
static uint64_t neighbours_in_job(const struct model *model, uint32_t owner, uint32_t centre)
{
    uint64_t neighbours = 0;

    EACH_MEMBER(member, job_members(model, owner))
        neighbours |= share_node(model, member, centre) ? BIT(member) : 0;
    return neighbours;
}

static bool can_get_reserved(struct act act)
{
    const uint32_t owner = actor_in(act, ARGUMENT_OF);
    const bool is_own_job = job_of_actor(owner) == job_of_actor(act.actor);

    if (!(act.step->options & RESERVED_KEY_OPTIONS) || !can_name(act, BIT(owner)))
        return false;
    if (act.model->world.is_real_host)
        return is_own_job && (has(act, OPT_JOB_SIZE) || has(act, OPT_HOSTNAME));
    return !has(act, OPT_SESSION_ID) || owner == act.actor;
}

static void judge_get_reserved(struct act act, struct judgement *judgement)
{
    static const char symptom[] = "gives a wrong value";
    const uint32_t owner = actor_in(act, ARGUMENT_OF);

    if (!expect_status(judgement, PMIX_SUCCESS))
        return;
    if (has(act, OPT_JOB_SIZE))
        expect_detail(judgement, symptom, "%u", set_size(job_members(act.model, owner)));
    if (has(act, OPT_NODE_ID))
        expect_detail(judgement, symptom, "%u", act.model->node_of[owner]);
    if (has(act, OPT_LOCAL_RANK))
        expect_detail(judgement, symptom, "%u",
                      set_size(neighbours_in_job(act.model, owner, owner) & (BIT(owner) - 1)));
    if (has(act, OPT_SESSION_ID) && strcmp(judgement->result->detail, "4294967295") == 0)
        expect_detail(judgement, symptom, "the id of a session");
}

const struct semantics get_reserved_semantics = {.only_reads = true,
                                                 .is_legal = can_get_reserved,
                                                 .describe = describe_fetch,
                                                 .judge = judge_get_reserved};

static bool can_query(struct act act)
{
    return act.step->options & QUERY_KEY_OPTIONS;
}

static void describe_query(struct act act, struct text *words)
{
    bool has_asked = false;

    EACH_STEP(earlier, act.model, STEP_QUERY, ANY_ACTOR)
        has_asked |= earlier.index < act.index &&
                     earlier.step->options & act.step->options & QUERY_KEY_OPTIONS;
    add_word(words, set_size(act.step->options & QUERY_KEY_OPTIONS) > 1, "several-keys");
    add_word(words, has_asked || set_size(act.step->actors) > 1, "repeated");
}

static void judge_query(struct act act, struct judgement *judgement)
{
    const uint64_t asked = act.step->options & QUERY_KEY_OPTIONS;
    const uint64_t known = asked & (is_doomed(act) ? BIT(OPT_ABI) : ~BIT(OPT_UNKNOWN_KEY));

    /* A host need not know any key, and may say so by either status. */
    if ((!known || act.model->world.is_real_host) && judgement->result->status != PMIX_SUCCESS)
        return;
    if (expect_status(judgement, known == asked ? PMIX_SUCCESS
                                 : known        ? PMIX_ERR_PARTIAL_SUCCESS
                                                : PMIX_ERR_NOT_FOUND))
        expect_detail(judgement, "answers a wrong number of keys", "%u", set_size(known));
}

const struct semantics query_semantics = {CALLBACK_QUERY,
                                          true,
                                          .only_reads = true,
                                          .is_legal = can_query,
                                          .describe = describe_query,
                                          .judge = judge_query};

static bool can_resolve(struct act act)
{
    return BIT(act.actor) & RANK_ACTORS;
}

static void judge_resolve(struct act act, struct judgement *judgement)
{
    const struct model *model = act.model;
    const uint32_t count = has(act, OPT_PEERS)
                               ? set_size(neighbours_in_job(model, act.actor, act.actor))
                               : model->node_of[program_ranks(&model->program) - 1] + 1;

    /* Whether a rank that has died is still listed is the host's choice. */
    if (expect_status(judgement, PMIX_SUCCESS) &&
        program_find(&model->program, STEP_DIE) == NO_STEP)
        expect_detail(judgement, "lists too many or too few", "%u", count);
}

const struct semantics resolve_semantics = {.only_reads = true,
                                            .is_legal = can_resolve,
                                            .describe = describe_fetch,
                                            .judge = judge_resolve};
