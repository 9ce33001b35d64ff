/* Suites and known defects. A refusal names the file, and what is accepted can be used. */
#include "target.h"

#include "cli/options.h"
#include "suite/suite.h"

#include <string.h>

static void require_runnable(const struct suite *suite, size_t index)
{
    const struct suite_case *suite_case = suite->cases[index];
    const char *own_name = suite_case->name + strlen(suite->name) + 1;
    struct options options;
    struct error error;

    /* It names the folder of the case's logs. */
    PROMISE(*own_name && *own_name != '.' && !strchr(own_name, '/'));
    for (size_t earlier = 0; earlier < index; earlier++)
        PROMISE(strcmp(suite->cases[earlier]->name, suite_case->name) != 0);
    PROMISE(suite_case->program != NULL);
    PROMISE(suite_case->endings[OUTCOME_PASS] || case_expects_failure(suite_case));
    PROMISE(options_parse_case(&options, &suite_case->arguments, &error));
    PROMISE(!options.wants_help && options.plan.job.placement.size > 0);
    options_free(&options);
}

static bool read_suite(const struct text *input)
{
    const struct requirement_list requirements = {
        .ids = {(char *[]){"FENCE-1", "FENCE-2", NULL}, 2}};
    struct suite_context context = {.requirements = &requirements};
    const char *path = file_holding(input);
    struct error error = {""};
    struct suite suite;
    const bool valid = suite_load(&suite, path, "mine.yaml", &context, &error);

    PROMISE(valid ? suite.count > 0 : starts_with(error.text, path));
    for (size_t i = 0; valid && i < suite.count; i++)
        require_runnable(&suite, i);
    suite_free(&suite);
    check_lists_free(&context.check_lists);
    return valid;
}

static void add_suites(struct samples *samples)
{
    static const char *const suites[] = {
        "defaults:\n  nodes: 2\n  ranks-per-node: [2, 1]\n  client: fence\n  env: {A: b}\n"
        "cases:\n  - check: subset\n    datastores: [default, hash]\n    reps: 3\n"
        "  - name: all\n    checks: ['c*', subset]\n    servers: 5.0.0 to 6.1.0\n",
        "- name: slow\n  about: \"a slow\\tnode\"\n  check: fence/collect-data\n  ranks: 4\n"
        "  rules: [fence rank=1 delay(2ms), dmodex hang]\n  upcalls: {fence_nb: 2+, dmodex: 0}\n"
        "  timeout: 5s\n  after-hang: 1\n  library-errors: fail\n  scored: no\n",
        "---\n- &first\n  name: own\n  program: ./fence\n  args: [--steps, 3, '']\n"
        "  options: [-arrays, --on-abort notify, --max-growth 1]\n  ending: [fail, crash]\n"
        "  message: >-\n    exited (with)? status [0-9]+\n  requirements: FENCE-2 # why\n"};

    samples_add_strings(samples, suites, COUNT_OF(suites));
}

const struct target suites_target = {"suites", read_suite, add_suites, mutate_lines};

static bool read_defects(const struct text *input)
{
    const struct defect_query query = {"fence/subset", "OpenPMIx 5.0.8", "OpenPMIx 4.2.2"};
    const char *path = file_holding(input);
    struct defect_list list = {0};
    struct error error = {""};
    const bool valid = defects_load(&list, path, &error);

    PROMISE(valid || starts_with(error.text, path));
    for (enum outcome outcome = OUTCOME_PASS; valid && outcome < OUTCOME_COUNT; outcome++) {
        const struct defect *defect = defects_explain(&list, query, outcome, "got PMIX_SUCCESS");

        PROMISE(!defect || (outcome_is_failure(outcome) && *defect->id && *defect->evidence));
        PROMISE(defects_predict_hang(&list, query) >= 0);
    }
    defects_free(&list);
    return valid;
}

static void add_defects(struct samples *samples)
{
    static const char *const lists[] = {
        "- id: one\n  summary: wrong\n  cases: [fence/*, kv/a]\n  side: server\n"
        "  versions: 4.2.3 to 6.1.1\n  outcome: fail\n  signature: 'got PMIX_(SUCCESS|ERROR)$'\n"
        "  evidence: >-\n    a file\n  only-when: two nodes\n"
        "- id: two\n  summary: hangs\n  cases: '*'\n  side: client\n  versions: [4.2.2, 6.0.0 on]\n"
        "  outcome: [timeout, crash]\n  signature: .\n  evidence: e\n  patience: 2s\n",
        "- id: three\n  summary: s\n  cases: a/b\n  launcher: prterun\n  versions: 3.0.0 on\n"
        "  outcome: error\n  signature: x\n  evidence: e\n  spoils-job: r\n  intermittent: yes\n"};

    samples_add_strings(samples, lists, COUNT_OF(lists));
}

const struct target defects_target = {"defects", read_defects, add_defects, mutate_lines};
