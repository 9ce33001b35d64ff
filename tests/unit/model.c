#include "unit.h"

#include "abi/status.h"
#include "catalog/sighting.h"
#include "model/model.h"

/* Ranks 0 and 1 are on one node, and rank 2 is on another. */
#define INIT "init 0,1,2;"
#define POSTED INIT "put 0 key=1 value=1;commit 0;"
#define REPLACED POSTED "put 0 key=1 value=2;commit 0;"
#define PUBLISHED INIT "publish 0 key=1 value=1;"
#define TWO_HANDLERS INIT "register 1 handler=1;register 1 handler=2 code=1;fence 0,1;"

static struct model model;

static bool load(const char *steps, struct error *error)
{
    static struct program program;
    const struct world world = {.node_of = {0, 0, 1}};
    struct words words = words_split(steps, ';');
    const bool is_loaded =
        program_parse(&program, words.items, error) && model_load(&model, &world, &program, error);

    words_free(&words);
    return is_loaded;
}

static uint32_t last_written_step(void)
{
    uint32_t index = model.program.count - 1;

    while (model.program.steps[index].is_implied)
        index--;
    return index;
}

static void record(struct history *history, bool is_handler, uint32_t index, uint32_t actor,
                   int32_t number, const char *detail)
{
    char *fields[] = {xasprintf("%u", index), xasprintf("%u", actor), xasprintf("%d", number),
                      xstrdup(detail)};

    ck_assert(history_add(history, 1, is_handler, fields));
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        free(fields[i]);
}

/* Every step succeeds, but the one at `left_out`. A get gives the first value. */
static struct history successes(uint32_t left_out)
{
    struct history history = {0};

    for (uint32_t index = 0; index < model.program.count; index++) {
        const struct program_step *step = &model.program.steps[index];

        EACH_MEMBER(actor, index == left_out ? 0 : step->actors)
            record(&history, false, index, actor, 0, step->kind == STEP_GET ? "100" : "");
    }
    return history;
}

static void assert_symptom(struct history *history, const char *symptom)
{
    struct violations found = model_judge(&model, history);

    ck_assert_str_eq(found.count ? found.items[0].symptom : "", symptom);
    violations_free(&found);
    history_free(history);
}

static const struct {
    const char *steps;
    const char *status; /* of the last step, or NULL if it has no result */
    const char *detail;
    const char *symptom;
} results[] = {
    {POSTED "get 2 of=0 key=1", "PMIX_SUCCESS", "100", ""},
    {POSTED "get 2 of=0 key=1", "PMIX_SUCCESS", "101", "gives a value that nobody put there"},
    {POSTED "get 2 of=0 key=1", "PMIX_ERR_NOT_FOUND", "", "gives PMIX_ERR_NOT_FOUND"},
    {POSTED "get 2 of=0 key=1", NULL, "", "never completes"},
    {POSTED "get 1 of=0 key=1 immediate", "PMIX_ERR_NOT_FOUND", "", ""},
    {POSTED "fence 0,1;get 1 of=0 key=1 immediate", "PMIX_ERR_NOT_FOUND", "",
     "gives PMIX_ERR_NOT_FOUND"},
    {POSTED "fence 0,1 nb;get 1 of=0 key=1 immediate", "PMIX_ERR_NOT_FOUND", "", ""},
    {POSTED "fence 0,2;fence 1,2;get 1 of=0 key=1 immediate", "PMIX_ERR_NOT_FOUND", "",
     "gives PMIX_ERR_NOT_FOUND"},
    {POSTED "fence 0,2;get 2 of=0 key=1 immediate", "PMIX_ERR_NOT_FOUND", "", ""},
    {POSTED "fence 0,2 collect nb;wait 2;get 2 of=0 key=1 immediate", "PMIX_ERR_NOT_FOUND", "",
     "gives PMIX_ERR_NOT_FOUND"},
    {INIT "put 0 key=1 value=1;get 1 of=0 key=1 optional", "PMIX_SUCCESS", "100", ""},
    {INIT "put 0 key=1 value=1 local;commit 0;get 2 of=0 key=1 immediate", "PMIX_SUCCESS", "100",
     "gives a value from outside its scope"},
    {REPLACED "get 2 of=0 key=1", "PMIX_SUCCESS", "100", ""},
    {REPLACED "fence 0,2 collect;get 2 of=0 key=1", "PMIX_SUCCESS", "100",
     "gives a value that has been replaced"},
    {REPLACED "get 2 of=0 key=1;fence 0,2 collect;get 2 of=0 key=1", "PMIX_SUCCESS", "100", ""},
    {REPLACED "get 2 of=0 key=1;fence 0,2;get 2 of=0 key=1 refresh", "PMIX_SUCCESS", "100",
     "gives a value that has been replaced"},
    {POSTED "fence 0,1,2 collect nb;put 0 key=1 value=2;commit 0;fence 0,2;"
            "get 2 of=0 key=1 refresh",
     "PMIX_SUCCESS", "100", ""},
    {POSTED "get 2 of=0 key=1 immediate;die 0;get-reserved 1 of=1 job-size", "PMIX_SUCCESS", "3",
     ""},
    {INIT "get-reserved 2 of=1 local-rank", "PMIX_SUCCESS", "0", "gives a wrong value"},
    {PUBLISHED "lookup 2 key=1", "PMIX_ERR_NOT_FOUND", "none", ""},
    {PUBLISHED "lookup 2 key=1 waiting", "PMIX_ERR_NOT_FOUND", "none",
     "misses a key that is published"},
    {PUBLISHED "lookup 2 key=1", "PMIX_SUCCESS", "100 from 1",
     "gives a value that nobody published"},
    {PUBLISHED "lookup 0 key=1 second-key=2", "PMIX_SUCCESS", "100 from 0, none",
     "gives PMIX_SUCCESS"},
    {PUBLISHED "unpublish 0;lookup 2 key=1", "PMIX_SUCCESS", "100 from 0", ""},
    {PUBLISHED "unpublish 0;fence 0,2;lookup 2 key=1", "PMIX_SUCCESS", "100 from 0",
     "gives a value that is not published"},
    {INIT "construct 0,2 group=1 context-id", "PMIX_SUCCESS", "", "gives no context id"},
    {INIT "query 0 namespaces unknown-key", "PMIX_ERR_PARTIAL_SUCCESS", "1", ""},
    {INIT "query 0 namespaces psets", "PMIX_SUCCESS", "1", "answers a wrong number of keys"},
};

START_TEST(judges_the_last_result)
{
    struct error error;
    int32_t status = 0;

    ck_assert_msg(load(results[_i].steps, &error), "%s", error.text);

    const uint32_t last = last_written_step();
    struct history history = successes(last);

    ck_assert(!results[_i].status || status_from_name(results[_i].status, &status));
    EACH_MEMBER(actor, results[_i].status ? model.program.steps[last].actors : 0)
        record(&history, false, last, actor, status, results[_i].detail);
    assert_symptom(&history, results[_i].symptom);
}
END_TEST

START_TEST(objects_to_a_second_callback)
{
    struct error error;

    ck_assert(load(INIT "fence 0,1 nb", &error));

    struct history history = successes(NO_STEP);

    record(&history, false, 1, 1, 0, "");
    assert_symptom(&history, "completes twice");
}
END_TEST

static const struct {
    const char *steps;
    const char *handlers; /* that ran at rank 1 for the last step's event */
    const char *symptom;
} chains[] = {
    {TWO_HANDLERS "notify 0 event=1 code=1", "21", ""},
    {TWO_HANDLERS "notify 0 event=1 code=1", "12", "runs too late in its chain"},
    {TWO_HANDLERS "notify 0 event=1 code=1", "211", "runs twice for one event"},
    {TWO_HANDLERS "notify 0 event=1 code=2", "2", "runs for another code"},
    {TWO_HANDLERS "notify 0 event=1 code=1 non-default", "21",
     "runs for an event that skips default handlers"},
    {TWO_HANDLERS "notify 2 event=1 code=1 in-node", "2", "runs for an event that is out of range"},
    {TWO_HANDLERS "notify 2 event=1 code=1", "12", ""},
    {TWO_HANDLERS "deregister 1 handler=2;notify 0 event=1 code=1", "2", ""},
    {TWO_HANDLERS "deregister 1 handler=2;fence 0,1;notify 0 event=1 code=1", "2",
     "runs after it was deregistered"},
    {INIT "register 1 handler=1;register 1 handler=2 code=1 completes;notify 1 event=1 code=1",
     "21", "runs after another has completed the chain"},
};

START_TEST(judges_a_chain)
{
    struct error error;

    ck_assert_msg(load(chains[_i].steps, &error), "%s", error.text);

    struct history history = successes(NO_STEP);

    for (const char *label = chains[_i].handlers; *label; label++)
        record(&history, true, last_written_step(), 1, *label - '0', "");
    assert_symptom(&history, chains[_i].symptom);
}
END_TEST

static const struct {
    const char *steps;
    const char *cause;
} refusals[] = {
    {"commit 0", "starts with the init"},
    {"init 0,2", "starts with the init"},
    {INIT "comit 0", "did you mean 'commit'"},
    {INIT "commit 3", "not running"},
    {INIT "commit c0", "not running"},
    {INIT "commit 9", "no process '9'"},
    {INIT "put 0 key=1", "needs value="},
    {INIT "put 0 key=4 value=1", "from 1 to 3"},
    {INIT "put 0 key=1 value=1 local remote", "excludes"},
    {INIT "put 0 key=1 value=1 nb", "no option 'nb'"},
    {INIT "publish 0,1 key=1 value=1", "needs one process"},
    {POSTED "put 1 key=1 value=1", "value 1 is taken"},
    {INIT "destruct 0 group=1", "no group 1 yet"},
    {INIT "get 1 of=0 key=1", "does not allow"},
    {INIT "put 0 key=1 value=1;get 1 of=0 key=1", "does not allow"},
    {INIT "fence 0,1 nb;fence 0,1", "does not allow"},
    {INIT "fence 0,1 wildcard", "does not allow"},
    {INIT "lookup 0 key=1 waiting", "does not allow"},
    {PUBLISHED "lookup 2 key=1 waiting;unpublish 0", "does not allow"},
    {INIT "spawn 0 beside=0;fence 1,c0", "does not allow"},
    {INIT "construct 0,1 group=1;reinit 0", "does not allow"},
    {TWO_HANDLERS "notify 0 event=1 code=2;await 1 event=1 handler=2", "does not allow"},
};

START_TEST(refuses_with_the_cause)
{
    struct error error;

    ck_assert(!load(refusals[_i].steps, &error));
    ASSERT_CONTAINS(error.text, refusals[_i].cause);
}
END_TEST

START_TEST(writes_a_step_as_it_reads_it)
{
    struct program_step step;
    struct error error;
    struct text text = {0};

    ck_assert(step_parse(&step, " notify  t nb to=c1,0 code=2 event=7 ", &error));
    text_add_step(&text, &step);
    ASSERT_TEXT(&text, "notify t event=7 code=2 to=0,c1 nb");
}
END_TEST

START_TEST(holds_conditions_against_words)
{
    struct words conditions = words_split("get|lookup !hash nb", ' ');

    ck_assert(conditions_hold(&conditions, "lookup nb hashed"));
    ck_assert(!conditions_hold(&conditions, "get nb hash"));
    ck_assert(!conditions_hold(&conditions, "get-reserved nb"));
    words_free(&conditions);
}
END_TEST

SUITE(model)
{
    ADD_TABLE_TEST(judges_the_last_result, results);
    tcase_add_test(tests, objects_to_a_second_callback);
    ADD_TABLE_TEST(judges_a_chain, chains);
    ADD_TABLE_TEST(refuses_with_the_cause, refusals);
    tcase_add_test(tests, writes_a_step_as_it_reads_it);
    tcase_add_test(tests, holds_conditions_against_words);
}
