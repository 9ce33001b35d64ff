/* Put, commit and get, by the retrieval rules of the Standard's 5.3. */
#include "model/semantics.h"

#include <string.h>

/* What the puts of a get's key allow it. */
struct visibility {
    bool is_put;        /* some put that reaches the reader comes before the get in the program */
    bool is_posted;     /* and is committed there, so a get that waits will end */
    bool is_mixed;      /* the puts differ in scope, and so may or may not replace each other */
    uint32_t latest;    /* the index of the latest of them */
    uint32_t fresh;     /* of the latest that is certain to be committed by now; or 0 */
    uint32_t gathered;  /* of the latest that a collective has brought to the reader's node; or 0 */
    uint32_t gathering; /* of that collective */
};

void text_add_value_of(struct text *text, struct act act)
{
    text_printf(text, "%u", step_value(act.step, act.actor));
    if (has(act, OPT_STRING) || has(act, OPT_LONG_STRING))
        text_printf(text, " in %d characters", has(act, OPT_STRING) ? SHORT_VALUE : LONG_VALUE);
    text_add(text, has(act, OPT_BYTES) ? " in bytes" : has(act, OPT_ARRAY) ? " in an array" : "");
}

static bool has_same_key(struct act a, struct act b)
{
    return argument(a, ARGUMENT_KEY) == argument(b, ARGUMENT_KEY);
}

static bool reaches(struct act put, uint32_t reader)
{
    if (has(put, OPT_INTERNAL))
        return reader == put.actor;
    return share_node(put.model, put.actor, reader) ? !has(put, OPT_REMOTE) : !has(put, OPT_LOCAL);
}

/* Its `step` is NULL if there is none. */
static struct act commit_of(struct act put)
{
    const struct act commit = act_find(put.model, STEP_COMMIT, BIT(put.actor), put.index);

    return commit.step && !is_forgotten(put, commit.index) ? commit : (struct act){0};
}

/* The first collective that brings what was committed to the reader's node; NO_STEP if none does.
 */
static uint32_t gathering_of(struct act commit, struct act get)
{
    for (uint32_t index = commit.index; index < get.index; index++) {
        const struct act gather = act_of(get.model, index, get.actor);
        const uint64_t both = BIT(get.actor) | BIT(commit.actor);

        if ((gather.step->actors & both) == both && has(gather, OPT_COLLECT) &&
            is_barrier(gather) && precedes(gather, get))
            return index;
    }
    return NO_STEP;
}

static struct visibility visibility_for(struct act get)
{
    const uint32_t owner = actor_in(get, ARGUMENT_OF);
    struct visibility seen = {0};
    const struct program_step *first = NULL;

    EACH_STEP(put, get.model, STEP_PUT, BIT(owner)) {
        if (!has_same_key(put, get) || precedes(get, put))
            continue;
        first = first ? first : put.step;
        seen.is_mixed |= ((first->options ^ put.step->options) & SCOPE_OPTIONS) != 0;
        if (put.index > get.index || !reaches(put, get.actor) ||
            (owner == get.actor && is_forgotten(put, get.index)))
            continue;

        const struct act commit = commit_of(put);

        seen.is_put = true;
        seen.latest = put.index;
        seen.is_posted |= commit.step && commit.index < get.index;
        if (commit.step && precedes(commit, get))
            seen.fresh = put.index;
        if (commit.step && gathering_of(commit, get) != NO_STEP) {
            seen.gathered = put.index;
            seen.gathering = gathering_of(commit, get);
        }
    }
    return seen;
}

static bool never_waits(struct act get)
{
    return has(get, OPT_OPTIONAL) || has(get, OPT_IMMEDIATE);
}

static bool is_unique_key(struct act act, uint32_t owner)
{
    EACH_STEP(put, act.model, STEP_PUT, ~BIT(owner)) {
        if (has_same_key(put, act))
            return false;
    }
    return true;
}

static bool can_put(struct act put)
{
    EACH_STEP(get, put.model, STEP_GET, ANY_ACTOR) {
        if (!has_same_key(put, get))
            continue;
        /* A key that is read with no rank has to stay unique. */
        if (names_no_rank(get) && actor_in(get, ARGUMENT_OF) != put.actor)
            return false;
        /* Another scope could take the key away from a get that waits for it. */
        if (actor_in(get, ARGUMENT_OF) == put.actor && !never_waits(get)) {
            EACH_MEMBER(reader, get.step->actors) {
                if (!reaches(put, reader))
                    return false;
            }
        }
    }
    return put.actor != TOOL_ACTOR;
}

static void describe_put(struct act put, struct text *words)
{
    bool is_again = false;

    EACH_STEP(earlier, put.model, STEP_PUT, BIT(put.actor))
        is_again |= earlier.index < put.index && has_same_key(earlier, put);
    add_word(words, is_again, "again");
}

const struct semantics put_semantics = {.is_legal = can_put, .describe = describe_put};

static bool can_commit(struct act act)
{
    return act.actor != TOOL_ACTOR;
}

const struct semantics commit_semantics = {.is_legal = can_commit};

static bool names_owner_well(struct act get)
{
    const uint32_t owner = actor_in(get, ARGUMENT_OF);

    if (!can_name(get, BIT(owner)))
        return false;
    if (argument(get, ARGUMENT_GROUP))
        return !(get.step->options & NAMING_OPTIONS) && group_is_usable(get) &&
               act_defining(get, ARGUMENT_GROUP, ARGUMENT_GROUP).step->actors & BIT(owner);
    if (has(get, OPT_NULL))
        return owner == get.actor && is_unique_key(get, owner);
    return !has(get, OPT_ANY_RANK) || is_unique_key(get, owner);
}

/* KV-13: only such a key is certain to be found with no rank. */
static bool is_exchanged(struct act get, struct visibility seen)
{
    return !seen.is_mixed && seen.gathered &&
           !(get.model->program.steps[seen.gathered].options & SCOPE_OPTIONS);
}

static bool can_get(struct act get)
{
    const struct visibility seen = visibility_for(get);
    const bool is_own = actor_in(get, ARGUMENT_OF) == get.actor;

    if (!names_owner_well(get) || (has(get, OPT_NB) && get.step->options & STORAGE_OPTIONS))
        return false;
    if (never_waits(get))
        return true;
    if (names_no_rank(get))
        return is_exchanged(get, seen);
    return !seen.is_mixed && (is_own ? seen.is_put : seen.is_posted) &&
           !is_unsteady(get.model, actor_in(get, ARGUMENT_OF));
}

/* Whether the reader may have cached some data of the owner before this get ends. */
static bool may_be_cached(struct act get)
{
    for (enum step_kind kind = STEP_GET; kind <= STEP_GET_RESERVED; kind++) {
        EACH_STEP(other, get.model, kind, BIT(get.actor)) {
            if (other.index != get.index && !precedes(get, other) &&
                (argument(other, ARGUMENT_OF) == argument(get, ARGUMENT_OF) ||
                 names_no_rank(other)))
                return true;
        }
    }
    return false;
}

/* Whether the owner or the host can excuse any failure. */
static bool is_unreliable(struct act get, struct visibility seen)
{
    const uint32_t owner = actor_in(get, ARGUMENT_OF);

    return (names_no_rank(get) && host_fails(get.model, CALLBACK_DMODEX)) ||
           (owner != get.actor &&
            (is_unsteady(get.model, owner) || host_fails(get.model, CALLBACK_FENCE))) ||
           (!share_node(get.model, owner, get.actor) && host_fails(get.model, CALLBACK_DMODEX) &&
            (!seen.gathered || has(get, OPT_REFRESH)));
}

static bool has_read_before(struct act get, const struct history *history)
{
    EACH_STEP(earlier, get.model, STEP_GET, BIT(get.actor)) {
        const struct history_entry *result =
            history_result(history, earlier.index, get.actor, NULL);

        if (result && result->status == PMIX_SUCCESS && precedes(earlier, get) &&
            !is_forgotten(earlier, get.index) && has_same_key(earlier, get) &&
            argument(earlier, ARGUMENT_OF) == argument(get, ARGUMENT_OF) && !names_no_rank(earlier))
            return true;
    }
    return false;
}

static bool must_find(struct act get, struct visibility seen, const struct history *history)
{
    const uint32_t owner = actor_in(get, ARGUMENT_OF);

    if (seen.is_mixed || !seen.is_put || is_unreliable(get, seen))
        return false;
    if (names_no_rank(get))
        return is_exchanged(get, seen) &&
               !(get.step->options & (BIT(OPT_OPTIONAL) | BIT(OPT_REFRESH)));
    if (owner == get.actor)
        return true;
    /* These two end their search at the client's cache. */
    if (has(get, OPT_OPTIONAL) || has(get, OPT_REFRESH))
        return has_read_before(get, history);
    return !has(get, OPT_IMMEDIATE) || seen.gathered ||
           (seen.fresh && share_node(get.model, owner, get.actor));
}

/* The Standard does not order collectives and gets that overlap. So an earlier one may bring older
 * data to the reader's node after the gathering, a fence or a refresh, has brought newer. */
static bool may_be_overtaken(struct act get, uint32_t gathering)
{
    const struct model *model = get.model;
    const uint64_t owner = argument(get, ARGUMENT_OF);

    for (uint32_t index = 0; index < gathering; index++) {
        const struct program_step *step = &model->program.steps[index];
        const bool fetches = step_has(step, OPT_COLLECT)
                                 ? step->actors & owner
                                 : step->kind == STEP_GET && step->arguments[ARGUMENT_OF] == owner;

        EACH_MEMBER(actor, fetches ? step->actors : 0) {
            const uint32_t witness =
                model->program.steps[gathering].actors & BIT(actor) ? actor : get.actor;

            if (share_node(model, actor, get.actor) &&
                !precedes(act_of(model, index, actor), act_of(model, gathering, witness)))
                return true;
        }
    }
    return false;
}

/* The index of the oldest put whose value the get may give. */
static uint32_t oldest_allowed(struct act get, struct visibility seen)
{
    if (seen.is_mixed || is_unreliable(get, seen) || names_no_rank(get))
        return 0;
    if (actor_in(get, ARGUMENT_OF) == get.actor)
        return seen.latest;
    if (has(get, OPT_REFRESH))
        return may_be_overtaken(get, get.index) ? 0 : seen.fresh;
    return may_be_cached(get) || may_be_overtaken(get, seen.gathering) ? 0 : seen.gathered;
}

/* Whether the actor has a get for which the server sends it all that it has of one of the owners.
 */
static bool fetches_widely(const struct model *model, uint32_t actor, uint64_t owners)
{
    EACH_STEP(get, model, STEP_GET, BIT(actor)) {
        const bool has_lost_own = actor_in(get, ARGUMENT_OF) == actor && is_unsteady(model, actor);

        if (names_no_rank(get) ||
            ((has(get, OPT_REFRESH) || has_lost_own) && argument(get, ARGUMENT_OF) & owners))
            return true;
    }
    return false;
}

/* Whether another get on its node may be waiting for another key of the same process. */
static bool shares_request(struct act get)
{
    EACH_STEP(any, get.model, STEP_GET, ANY_ACTOR) {
        EACH_MEMBER(reader, any.step->actors) {
            const struct act other = act_of(get.model, any.index, reader);

            if (argument(other, ARGUMENT_OF) == argument(get, ARGUMENT_OF) &&
                !has_same_key(other, get) && share_node(get.model, reader, get.actor) &&
                !never_waits(other) && !precedes(other, get) && !precedes(get, other))
                return true;
        }
    }
    return false;
}

static bool is_regathered(struct act get, struct visibility seen)
{
    EACH_STEP(fence, get.model, STEP_FENCE, ANY_ACTOR) {
        if (seen.gathered && fence.index != seen.gathering && has(fence, OPT_COLLECT))
            return true;
    }
    return false;
}

static void describe_get(struct act get, struct text *words)
{
    const struct visibility seen = visibility_for(get);
    uint64_t types = 0;
    uint32_t puts = 0;
    bool is_resized = false;

    describe_fetch(get, words);
    EACH_STEP(put, get.model, STEP_PUT, argument(get, ARGUMENT_OF)) {
        if (has_same_key(put, get) && !precedes(get, put)) {
            is_resized |= puts && (types ^ put.step->options) & TYPE_OPTIONS;
            types |= put.step->options;
            puts++;
        }
    }
    add_words_of(words, "put-", &(struct program_step){.kind = STEP_PUT, .options = types});
    add_word(words, !seen.is_put, "absent");
    add_word(words, puts > 1, "replaced");
    add_word(words, is_resized, "resized");
    add_word(words, seen.is_put && !seen.fresh && actor_in(get, ARGUMENT_OF) != get.actor,
             "racing");
    add_word(words, seen.gathered, "gathered");
    add_word(words, is_regathered(get, seen), "other-gathering");
    add_word(words, shares_request(get), "beside-other-key");
    add_word(words, may_be_cached(get), "cached");
    add_word(words, fetches_widely(get.model, get.actor, argument(get, ARGUMENT_OF)),
             "reader-fetches-all");
    add_word(words,
             fetches_widely(get.model, actor_in(get, ARGUMENT_OF), argument(get, ARGUMENT_OF)),
             "owner-fetches-own");
    add_word(words, host_fails(get.model, CALLBACK_DMODEX), "no-modex");
    if (argument(get, ARGUMENT_GROUP))
        add_words_of(words, "group-", act_defining(get, ARGUMENT_GROUP, ARGUMENT_GROUP).step);
}

static bool gives_value_of(const struct judgement *judgement, struct act put)
{
    struct text value = {0};

    text_add_value_of(&value, put);

    const bool is_same = strcmp(text_string(&value), judgement->result->detail) == 0;

    text_free(&value);
    return is_same;
}

/* Lists the values that are allowed. Returns what is wrong with the one that it gave, or NULL. */
static const char *check_value(struct act get, uint32_t oldest, struct judgement *judgement)
{
    const char *symptom = "gives a value that nobody put there";

    EACH_STEP(put, get.model, STEP_PUT, argument(get, ARGUMENT_OF)) {
        /* An owner may keep for itself what it puts for remote readers. */
        const char *fault = !reaches(put, get.actor) && put.actor != get.actor
                                ? "gives a value from outside its scope"
                            : put.index < oldest ? "gives a value that has been replaced"
                                                 : NULL;

        if (!has_same_key(put, get) || precedes(get, put))
            continue;
        if (gives_value_of(judgement, put))
            symptom = fault;
        if (!fault) {
            text_separate(&judgement->expected, " or ");
            text_add_value_of(&judgement->expected, put);
        }
    }
    return symptom;
}

static bool is_miss(struct act get, pmix_status_t status)
{
    return status == PMIX_ERR_NOT_FOUND || status == PMIX_ERR_EXISTS_OUTSIDE_SCOPE ||
           (status == PMIX_ERR_INVALID_NAMESPACE &&
            !(argument(get, ARGUMENT_OF) & job_of_actor(get.actor)));
}

static void judge_get(struct act get, struct judgement *judgement)
{
    const struct visibility seen = visibility_for(get);
    const pmix_status_t status = judgement->result->status;
    const char *symptom = check_value(get, oldest_allowed(get, seen), judgement);
    const bool may_miss = !must_find(get, seen, judgement->history);

    if (may_miss) {
        text_separate(&judgement->expected, " or ");
        text_add(&judgement->expected, "PMIX_ERR_NOT_FOUND");
    }
    if (status == PMIX_SUCCESS) {
        text_add(&judgement->symptom, symptom ? symptom : "");
        return;
    }
    if ((may_miss && is_miss(get, status)) ||
        (has(get, OPT_STATIC) && status == PMIX_ERR_NOT_SUPPORTED) || is_unreliable(get, seen))
        return;
    expect_status(judgement, PMIX_SUCCESS);
}

const struct semantics get_semantics = {
    .only_reads = true, .is_legal = can_get, .describe = describe_get, .judge = judge_get};
