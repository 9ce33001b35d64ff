#include "launcher/ledger.h"

#include "control/library_choice.h"
#include "util/clock.h"
#include "util/number.h"
#include "util/process.h"
#include "wire/record.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

struct launched_rank {
    char *node_name; /* once it has connected */
    bool has_finalized;
    bool expects_abort;
};

/* Ranks report at their own pace, so several checks may be open. */
struct check {
    struct check *earlier;
    struct test_case *test_case;
    int64_t start;
    int64_t end;
    struct rank_set finished; /* of the main job */
    uint32_t children_spawned;
    uint32_t children_joined;
    uint32_t children_finished;
    bool anyone_passed;
    bool anyone_failed;
    char *skip_reason;
};

/* What is known of a relay_source that takes part in checks. */
struct speaker {
    struct speaker *earlier;
    struct check *check; /* its latest */
    bool is_child;
};

struct ledger {
    struct results *results;
    const struct plan *plan;
    int64_t start;
    char *nspace;
    struct launched_rank *ranks;
    uint32_t connected;
    char *placement; /* as PMIx describes it to a client */
    struct check *latest;
    struct speaker *speakers;
    bool has_last_check;
    bool is_faltering;
    bool is_decided;
    bool has_ended_well;
};

struct ledger *ledger_create(struct results *results)
{
    struct ledger *ledger = xcalloc(1, sizeof(*ledger));

    ledger->results = results;
    ledger->plan = results->plan;
    ledger->start = clock_micros();
    ledger->ranks = xcalloc(ledger->plan->placement.size, sizeof(*ledger->ranks));
    return ledger;
}

void ledger_destroy(struct ledger *ledger)
{
    for (struct check *check; (check = ledger->latest); free(check)) {
        ledger->latest = check->earlier;
        rank_set_free(&check->finished);
        free(check->skip_reason);
    }
    for (struct speaker *speaker; (speaker = ledger->speakers); free(speaker))
        ledger->speakers = speaker->earlier;
    for (uint32_t rank = 0; rank < ledger->plan->placement.size; rank++)
        free(ledger->ranks[rank].node_name);
    free(ledger->ranks);
    free(ledger->placement);
    free(ledger->nspace);
    free(ledger);
}

/* `check` may be NULL. */
static void record_failure(struct ledger *ledger, struct check *check, struct failure failure)
{
    failure.cycle = ledger->results->cycles_run;
    failure.node = NOBODY;
    if (!check || !results_excuse(ledger->results, check->test_case, &failure))
        results_add_failure(ledger->results, check ? check->test_case : NULL, &failure);
    if (check)
        check->anyone_failed = true;
    ledger->is_faltering = true;
}

/* Takes the message. */
static void fail_job(struct ledger *ledger, enum outcome outcome, uint32_t rank, char *message)
{
    record_failure(ledger, ledger->latest,
                   (struct failure){.outcome = outcome, .rank = rank, .message = message});
    ledger->is_decided = true;
    free(message);
}

void ledger_give_up(struct ledger *ledger, enum exit_code code, const char *format, ...)
{
    struct text message = {0};
    va_list arguments;

    if (ledger->is_decided)
        return;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    ledger->results->cannot_judge = code;
    record_failure(ledger, NULL,
                   (struct failure){
                       .outcome = OUTCOME_ERROR, .rank = NOBODY, .message = text_string(&message)});
    ledger->is_decided = true;
    text_free(&message);
}

static bool is_placed_as_told(const struct ledger *ledger, size_t nodes)
{
    struct placement told = {0};
    bool agrees = placement_parse(&told, ledger->placement) &&
                  told.size == ledger->plan->placement.size && told.nodes == nodes;

    for (uint32_t rank = 0; agrees && rank < told.size; rank++) {
        const uint32_t leader = told.first[placement_node_of(&told, rank)];

        agrees = strcmp(ledger->ranks[rank].node_name, ledger->ranks[leader].node_name) == 0;
    }
    return agrees;
}

/* A job of another shape would pass checks that it never put to the test. */
static void verify_shape(struct ledger *ledger)
{
    const struct placement *wanted = &ledger->plan->placement;
    struct words names = {0};

    if (ledger->connected < wanted->size)
        return;
    for (uint32_t rank = 0; rank < wanted->size; rank++) {
        if (!words_contain(&names, ledger->ranks[rank].node_name))
            words_add(&names, ledger->ranks[rank].node_name);
    }
    if (names.count != wanted->nodes)
        ledger_give_up(ledger, EXIT_HARNESS, "the launcher put the ranks on %zu node%s, not on %u",
                       names.count, plural(names.count), wanted->nodes);
    if (ledger->placement && !is_placed_as_told(ledger, names.count))
        ledger_give_up(ledger, EXIT_HARNESS,
                       "the launcher must give each node a block of consecutive ranks, and say so "
                       "through PMIX_JOB_SIZE and PMIX_HOSTNAME");
    words_free(&names);
}

static void on_connected(struct ledger *ledger, struct relay_source *source, char *const fields[])
{
    const uint32_t size = ledger->plan->placement.size;
    struct library *server = &ledger->results->server;

    if (!ledger->nspace)
        ledger->nspace = xstrdup(fields[0]);
    if (!server->path && *fields[2])
        *server = (struct library){xstrdup(fields[2]), xstrdup(ledger->plan->launcher.path)};
    /* Another namespace is a spawned job's. */
    if (strcmp(ledger->nspace, fields[0]) != 0)
        return;
    if (source->rank >= size) {
        ledger_give_up(ledger, EXIT_HARNESS, "the launcher started more than %u rank%s", size,
                       plural(size));
        return;
    }
    ledger->ranks[source->rank].has_finalized = false;
    if (ledger->ranks[source->rank].node_name)
        return;
    ledger->ranks[source->rank].node_name = xstrdup(fields[1]);
    ledger->connected++;
    verify_shape(ledger);
}

static void on_unconnected(struct ledger *ledger, struct relay_source *source, char *const fields[])
{
    if (!*fields[0])
        ledger_give_up(ledger, EXIT_HARNESS,
                       "the launcher starts singletons: it gave its processes no PMIx server");
    else
        fail_job(ledger, OUTCOME_FAIL, source->rank,
                 xasprintf("PMIx_Init failed with %s", fields[0]));
}

static void on_placement(struct ledger *ledger, struct relay_source *source, char *const fields[])
{
    const uint32_t size = ledger->plan->placement.size;

    (void)source;
    if (size > 1 && strcmp(fields[0], "1") == 0)
        ledger_give_up(ledger, EXIT_HARNESS,
                       "the launcher starts singletons: a job of 1 rank, not of %u", size);
    if (ledger->placement && strcmp(ledger->placement, fields[0]) == 0)
        return;
    free(ledger->placement);
    ledger->placement = xstrdup(fields[0]);
    verify_shape(ledger);
}

/* NULL for a process of another job. */
static struct launched_rank *rank_of(struct ledger *ledger, const struct relay_source *source)
{
    return source->rank < ledger->plan->placement.size ? &ledger->ranks[source->rank] : NULL;
}

static void on_finalized(struct ledger *ledger, struct relay_source *source, char *const fields[])
{
    if (ledger->nspace && strcmp(ledger->nspace, fields[0]) == 0 && rank_of(ledger, source))
        rank_of(ledger, source)->has_finalized = true;
}

static void on_library(struct ledger *ledger, struct relay_source *source, char *const fields[])
{
    const struct library_choice *choice = &ledger->plan->client_library;
    struct error error;

    (void)source;
    if (!ledger->results->client.path)
        ledger->results->client = (struct library){xstrdup(fields[0]), xstrdup(fields[1])};
    if (choice->path && !library_choice_is_met(choice, fields[0], fields[1], &error))
        ledger_give_up(ledger, EXIT_USAGE, "a rank ignores %s %s: %s", choice->option, choice->name,
                       error.text);
}

static void on_usage(struct ledger *ledger, struct relay_source *source, char *const fields[])
{
    (void)source;
    ledger_give_up(ledger, EXIT_USAGE, "%s", fields[0]);
}

static struct speaker *enter_check(struct ledger *ledger, struct relay_source *source,
                                   char *const fields[])
{
    struct test_case *test_case = results_case(ledger->results, fields[0], fields[1]);
    struct speaker *speaker = source->owner;
    struct check *check = ledger->latest;

    while (check && check->test_case != test_case)
        check = check->earlier;
    if (!check) {
        check = xcalloc(1, sizeof(*check));
        *check = (struct check){ledger->latest, test_case, .start = clock_micros()};
        ledger->latest = check;
    }
    if (!speaker) {
        speaker = source->owner = xcalloc(1, sizeof(*speaker));
        speaker->earlier = ledger->speakers;
        ledger->speakers = speaker;
    }
    ledger->results->has_checks = true;
    results_begin_case(ledger->results, test_case, ledger->results->cycles_run);
    speaker->check = check;
    return speaker;
}

static void on_begin(struct ledger *ledger, struct relay_source *source, char *const fields[])
{
    enter_check(ledger, source, fields);
}

static void on_join(struct ledger *ledger, struct relay_source *source, char *const fields[])
{
    struct speaker *speaker = enter_check(ledger, source, fields);

    speaker->is_child = true;
    speaker->check->children_joined++;
}

static void on_children(struct ledger *ledger, struct relay_source *source, char *const fields[])
{
    const struct speaker *speaker = source->owner;
    uint32_t count = 0;

    (void)ledger;
    if (speaker && parse_u32(fields[0], MAX_SESSION_RANKS, &count))
        speaker->check->children_spawned += count;
}

static void on_end(struct ledger *ledger, struct relay_source *source, char *const fields[])
{
    const struct speaker *speaker = source->owner;
    enum outcome outcome = OUTCOME_PASS;

    if (!speaker)
        return;

    struct check *check = speaker->check;

    check->end = clock_micros();
    if (speaker->is_child)
        check->children_finished++;
    else
        rank_set_add(&check->finished, source->rank);
    if (!outcome_from_name(fields[0], &outcome))
        return;
    check->anyone_passed |= outcome == OUTCOME_PASS;
    if (outcome == OUTCOME_SKIP && !check->skip_reason)
        check->skip_reason = xstrdup(fields[2]);
    if (outcome_is_failure(outcome))
        record_failure(ledger, check,
                       (struct failure){.outcome = outcome,
                                        .spawned_job = speaker->is_child,
                                        .rank = source->rank,
                                        .location = fields[1],
                                        .message = fields[2],
                                        .expected = fields[3],
                                        .actual = fields[4]});
}

static void on_stopped(struct ledger *ledger, struct relay_source *source, char *const fields[])
{
    (void)source, (void)fields;
    ledger->is_faltering = true;
}

static void on_killed(struct ledger *ledger, struct relay_source *source, char *const fields[])
{
    const struct speaker *speaker = source->owner;
    struct text message = {0};
    int32_t number = 0;

    parse_i32(fields[0], &number);
    text_add(&message, "was killed by ");
    text_add_signal(&message, number);
    record_failure(ledger, speaker ? speaker->check : NULL,
                   (struct failure){.outcome = OUTCOME_CRASH,
                                    .spawned_job = speaker && speaker->is_child,
                                    .rank = source->rank,
                                    .message = text_string(&message)});
    ledger->is_decided = true;
    text_free(&message);
}

static void on_expect(struct ledger *ledger, struct relay_source *source, char *const fields[])
{
    if (strcmp(fields[0], EXPECT_BE_ABORTED) == 0 && rank_of(ledger, source))
        rank_of(ledger, source)->expects_abort = true;
}

static void on_last_check(struct ledger *ledger, struct relay_source *source, char *const fields[])
{
    (void)source, (void)fields;
    ledger->has_last_check = true;
}

void ledger_take(void *context, struct relay_source *source, const struct words *fields)
{
    static const struct {
        const char *name;
        size_t field_count;
        void (*handle)(struct ledger *ledger, struct relay_source *source, char *const fields[]);
    } kinds[] = {
        {RECORD_CONNECTED, 3, on_connected}, {RECORD_UNCONNECTED, 1, on_unconnected},
        {RECORD_PLACEMENT, 1, on_placement}, {RECORD_FINALIZED, 1, on_finalized},
        {RECORD_LIBRARY, 2, on_library},     {RECORD_USAGE, 1, on_usage},
        {RECORD_BEGIN, 2, on_begin},         {RECORD_JOIN, 2, on_join},
        {RECORD_CHILDREN, 1, on_children},   {RECORD_END, 5, on_end},
        {RECORD_STOPPED, 0, on_stopped},     {RECORD_KILLED, 1, on_killed},
        {RECORD_EXPECT, 1, on_expect},       {RECORD_LAST_CHECK, 0, on_last_check},
    };
    struct ledger *ledger = context;

    for (size_t i = 0; !ledger->is_decided && i < COUNT_OF(kinds); i++) {
        if (strcmp(kinds[i].name, fields->items[0]) == 0 &&
            fields->count == kinds[i].field_count + 1)
            kinds[i].handle(ledger, source, fields->items + 1);
    }
}

static bool is_complete(const struct ledger *ledger, const struct check *check)
{
    return check->finished.count == ledger->plan->placement.size &&
           check->children_finished >= check->children_spawned &&
           check->children_finished == check->children_joined;
}

enum job_course ledger_course(const struct ledger *ledger)
{
    if (ledger->is_decided ||
        (ledger->is_faltering && ledger->latest && is_complete(ledger, ledger->latest)))
        return COURSE_DECIDED;
    if (ledger->connected < ledger->plan->placement.size)
        return COURSE_STARTING;
    return ledger->is_faltering ? COURSE_FALTERING : COURSE_RUNNING;
}

int64_t ledger_known_hang(const struct ledger *ledger)
{
    return ledger->latest ? defects_predict_hang(
                                &ledger->plan->defects,
                                results_defect_query(ledger->results, ledger->latest->test_case))
                          : 0;
}

static void add_unfinished_ranks(const struct ledger *ledger, struct text *text)
{
    const struct check *check = ledger->latest;
    const bool is_in_check = check && !is_complete(ledger, check);
    struct rank_set ranks = {0};

    for (uint32_t rank = 0; rank < ledger->plan->placement.size; rank++) {
        if (is_in_check ? !rank_set_has(&check->finished, rank)
                        : !ledger->ranks[rank].has_finalized)
            rank_set_add(&ranks, rank);
    }
    if (ranks.count)
        text_add_named_set(text, "rank", &ranks);
    else
        text_add(text, is_in_check ? "a spawned job" : "no rank");
    text_add(text, is_in_check ? " still in the check" : " yet to finalize");
    rank_set_free(&ranks);
}

/* Returns whether the job has started. `event` is what befell the launcher. */
static bool require_whole_job(struct ledger *ledger, const char *event)
{
    const uint32_t size = ledger->plan->placement.size;

    /* A job that was seen to start under a launcher that works has only lost some output. */
    if (ledger->connected && ledger->plan->launcher.has_worked)
        return true;
    if (ledger->connected < size)
        ledger_give_up(ledger, EXIT_HARNESS,
                       "the launcher did not start a PMIx job: it %s when %u of %u rank%s had "
                       "reported a successful PMIx_Init",
                       event, ledger->connected, size, plural(size));
    return ledger->connected == size;
}

void ledger_time_out(struct ledger *ledger, int64_t limit)
{
    struct text message = {0};

    text_printf(&message, "timed out after %gs", to_seconds(limit));
    if (require_whole_job(ledger, text_string(&message))) {
        text_add(&message, " with ");
        add_unfinished_ranks(ledger, &message);
        fail_job(ledger, OUTCOME_TIMEOUT, NOBODY, xasprintf("hang: %s", text_string(&message)));
    }
    text_free(&message);
}

void ledger_launcher_ended(struct ledger *ledger, int wait_status)
{
    const uint32_t size = ledger->plan->placement.size;
    struct text ending = {0};
    uint32_t finalized = 0;
    uint32_t aborted = 0;

    for (uint32_t rank = 0; rank < size; rank++) {
        finalized += ledger->ranks[rank].has_finalized;
        aborted += ledger->ranks[rank].expects_abort && !ledger->ranks[rank].has_finalized;
    }
    text_add_wait_status(&ending, wait_status);
    /* A server that crashes takes the ranks' last output with it, perhaps even their first. */
    if (!ledger->is_decided && WIFSIGNALED(wait_status) &&
        (ledger->connected == size || ledger->plan->launcher.has_worked)) {
        fail_job(ledger, OUTCOME_CRASH, NOBODY,
                 xasprintf("the launcher crashed: it %s; it was hosting %u rank%s",
                           text_string(&ending), size, plural(size)));
    } else if (ledger->is_decided || !require_whole_job(ledger, text_string(&ending)) ||
               ledger->is_faltering) {
        /* The cause is on record. */
    } else if (aborted == size && ledger->latest) {
        /* Being aborted was their assertion. */
        ledger->latest->anyone_passed = true;
        rank_set_add_range(&ledger->latest->finished, 0, size);
    } else if (wait_status || ledger->connected < size || finalized < size ||
               (ledger->latest && !is_complete(ledger, ledger->latest))) {
        text_add(&ending, ", with ");
        add_unfinished_ranks(ledger, &ending);
        fail_job(ledger, OUTCOME_FAIL, NOBODY, xasprintf("the launcher %s", text_string(&ending)));
    } else {
        ledger->has_ended_well = true;
    }
    text_free(&ending);
}

static void conclude_check(struct ledger *ledger, struct check *check)
{
    check->test_case->seconds +=
        to_seconds((check->end ? check->end : clock_micros()) - check->start);
    if (check->anyone_failed || ledger->results->cannot_judge)
        return;
    if (check->skip_reason)
        results_add_skip(check->test_case, check->skip_reason);
    else if (is_complete(ledger, check) && check->anyone_passed)
        results_add_pass(check->test_case, ledger->results->cycles_run);
    else if (is_complete(ledger, check))
        record_failure(ledger, check,
                       (struct failure){.outcome = OUTCOME_ERROR,
                                        .rank = NOBODY,
                                        .message = "no rank asserted anything"});
}

bool ledger_conclude(struct ledger *ledger)
{
    struct results *results = ledger->results;

    for (uint32_t rank = 0; rank < ledger->plan->placement.size; rank++)
        results_set_rank(results, rank,
                         ledger->ranks[rank].has_finalized ? RANK_COMPLETED
                         : ledger->ranks[rank].node_name   ? RANK_FAILED
                                                           : RANK_NOT_STARTED,
                         NULL);
    for (struct check *check = ledger->latest; check; check = check->earlier)
        conclude_check(ledger, check);
    if (!results->has_checks) {
        results_program_case(results)->seconds += to_seconds(clock_micros() - ledger->start);
        if (ledger->has_ended_well && !results->has_failed)
            results_add_pass(results_program_case(results), results->cycles_run);
    }
    return ledger->latest && !ledger->has_last_check;
}
