#include "launcher/launched_job.h"

#include "calls/place.h"
#include "results/check_judge.h"
#include "util/clock.h"
#include "util/number.h"
#include "util/process.h"
#include "wire/record.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

struct launched_rank {
    char *node_name; /* once it has connected */
    enum crossing latest_call;
    bool has_finalized;
    bool expects_abort;
};

/* Ranks report at their own pace, so several checks may be open. */
struct check {
    struct check *earlier;
    struct check_judge judge;
    int64_t end;
    struct rank_set finished; /* of the main job */
    uint32_t children_spawned;
    uint32_t children_joined;
    uint32_t children_finished;
};

/* What is known of a stdout_source that takes part in checks. */
struct speaker {
    struct speaker *earlier;
    struct check *check; /* the latest check that it entered */
    bool is_child;
};

struct launched_job {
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

struct launched_job *launched_job_create(struct results *results)
{
    struct launched_job *job = xcalloc(1, sizeof(*job));

    job->results = results;
    job->plan = results->plan;
    job->start = clock_micros();
    job->ranks = xcalloc(job->plan->job.placement.size, sizeof(*job->ranks));
    return job;
}

void launched_job_destroy(struct launched_job *job)
{
    for (struct check *check; (check = job->latest); free(check)) {
        job->latest = check->earlier;
        rank_set_free(&check->finished);
    }
    for (struct speaker *speaker; (speaker = job->speakers); free(speaker))
        job->speakers = speaker->earlier;
    for (uint32_t rank = 0; rank < job->plan->job.placement.size; rank++)
        free(job->ranks[rank].node_name);
    free(job->ranks);
    free(job->placement);
    free(job->nspace);
    free(job);
}

/* `check` may be NULL. */
static void add_failure(struct launched_job *job, struct check *check, struct failure failure)
{
    failure.cycle = job->results->cycles_run;
    failure.node = NOBODY;
    if (check)
        check_judge_take(&check->judge, &(struct rank_report){.result = failure});
    else
        judge_failure(job->results, NULL, &failure);
    job->is_faltering = true;
}

/* Frees the message. */
static void fail_job(struct launched_job *job, enum outcome outcome, uint32_t rank, char *message)
{
    add_failure(job, job->latest,
                (struct failure){.outcome = outcome, .rank = rank, .message = message});
    job->is_decided = true;
    free(message);
}

void launched_job_give_up(struct launched_job *job, enum exit_code code, const char *format, ...)
{
    struct text message = {0};
    va_list arguments;

    if (job->is_decided)
        return;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    job->results->cannot_judge = code;
    add_failure(job, NULL,
                (struct failure){
                    .outcome = OUTCOME_ERROR, .rank = NOBODY, .message = text_string(&message)});
    job->is_decided = true;
    text_free(&message);
}

static bool is_placed_as_told(const struct launched_job *job, size_t nodes)
{
    struct placement told = {0};
    bool agrees = placement_parse(&told, job->placement) &&
                  told.size == job->plan->job.placement.size && told.nodes == nodes;

    for (uint32_t rank = 0; agrees && rank < told.size; rank++) {
        const uint32_t leader = told.first[placement_node_of(&told, rank)];

        agrees = strcmp(job->ranks[rank].node_name, job->ranks[leader].node_name) == 0;
    }
    return agrees;
}

/* A job of another shape would pass checks that it never put to the test. */
static void verify_shape(struct launched_job *job)
{
    const struct placement *wanted = &job->plan->job.placement;
    struct words names = {0};

    if (job->connected < wanted->size)
        return;
    for (uint32_t rank = 0; rank < wanted->size; rank++) {
        if (!words_contain(&names, job->ranks[rank].node_name))
            words_add(&names, job->ranks[rank].node_name);
    }
    if (names.count != wanted->nodes)
        launched_job_give_up(job, EXIT_HARNESS,
                             "the launcher put the ranks on %zu node%s, not on %u", names.count,
                             plural(names.count), wanted->nodes);
    if (job->placement && !is_placed_as_told(job, names.count))
        launched_job_give_up(
            job, EXIT_HARNESS,
            "the launcher must give each node a block of consecutive ranks, and say so "
            "through PMIX_JOB_SIZE and PMIX_HOSTNAME");
    words_free(&names);
}

static void on_connected(struct launched_job *job, struct stdout_source *source,
                         char *const fields[])
{
    const uint32_t size = job->plan->job.placement.size;
    struct library *server = &job->results->server;

    if (!job->nspace)
        job->nspace = xstrdup(fields[0]);
    if (!server->path && *fields[2])
        *server = (struct library){xstrdup(fields[2]), xstrdup(job->plan->shared.launcher.path)};
    /* Another namespace is a spawned job's. */
    if (strcmp(job->nspace, fields[0]) != 0)
        return;
    if (source->rank >= size) {
        launched_job_give_up(job, EXIT_HARNESS, "the launcher started more than %u rank%s", size,
                             plural(size));
        return;
    }
    job->ranks[source->rank].has_finalized = false;
    if (job->ranks[source->rank].node_name)
        return;
    job->ranks[source->rank].node_name = xstrdup(fields[1]);
    job->connected++;
    verify_shape(job);
}

static void on_unconnected(struct launched_job *job, struct stdout_source *source,
                           char *const fields[])
{
    if (!*fields[0])
        launched_job_give_up(
            job, EXIT_HARNESS,
            "the launcher starts singletons: it gave its processes no PMIx server");
    else
        fail_job(job, OUTCOME_FAIL, source->rank, xasprintf("PMIx_Init failed with %s", fields[0]));
}

static void on_placement(struct launched_job *job, struct stdout_source *source,
                         char *const fields[])
{
    const uint32_t size = job->plan->job.placement.size;

    (void)source;
    if (size > 1 && strcmp(fields[0], "1") == 0)
        launched_job_give_up(job, EXIT_HARNESS,
                             "the launcher starts singletons: a job of 1 rank, not of %u", size);
    if (job->placement && strcmp(job->placement, fields[0]) == 0)
        return;
    free(job->placement);
    job->placement = xstrdup(fields[0]);
    verify_shape(job);
}

/* NULL for a process of another job. */
static struct launched_rank *rank_of(struct launched_job *job, const struct stdout_source *source)
{
    return source->rank < job->plan->job.placement.size ? &job->ranks[source->rank] : NULL;
}

static void on_finalized(struct launched_job *job, struct stdout_source *source,
                         char *const fields[])
{
    if (job->nspace && strcmp(job->nspace, fields[0]) == 0 && rank_of(job, source))
        rank_of(job, source)->has_finalized = true;
}

static void on_call(struct launched_job *job, struct stdout_source *source, char *const fields[])
{
    if ((!job->nspace || strcmp(job->nspace, fields[0]) == 0) && rank_of(job, source))
        rank_of(job, source)->latest_call = crossing_from_function(fields[1]);
}

static void on_library(struct launched_job *job, struct stdout_source *source, char *const fields[])
{
    struct error error;

    (void)source;
    if (!judge_client_library(job->results, fields, &error))
        launched_job_give_up(job, EXIT_USAGE, "a rank %s", error.text);
}

static void on_usage(struct launched_job *job, struct stdout_source *source, char *const fields[])
{
    (void)source;
    launched_job_give_up(job, EXIT_USAGE, "%s", fields[0]);
}

static struct speaker *enter_check(struct launched_job *job, struct stdout_source *source,
                                   char *const fields[])
{
    struct speaker *speaker = source->owner;
    struct check *check = job->latest;

    while (check && strcmp(check->judge.test_case->name, fields[0]) != 0)
        check = check->earlier;
    if (!check) {
        check = xcalloc(1, sizeof(*check));
        *check = (struct check){.earlier = job->latest,
                                .judge = check_judge_open(job->results, job->results->cycles_run,
                                                          fields[0], fields[1])};
        job->latest = check;
    }
    if (!speaker) {
        speaker = source->owner = xcalloc(1, sizeof(*speaker));
        speaker->earlier = job->speakers;
        job->speakers = speaker;
    }
    speaker->check = check;
    return speaker;
}

static void on_begin(struct launched_job *job, struct stdout_source *source, char *const fields[])
{
    enter_check(job, source, fields);
}

static void on_join(struct launched_job *job, struct stdout_source *source, char *const fields[])
{
    struct speaker *speaker = enter_check(job, source, fields);

    speaker->is_child = true;
    speaker->check->children_joined++;
}

static void on_children(struct launched_job *job, struct stdout_source *source,
                        char *const fields[])
{
    const struct speaker *speaker = source->owner;
    uint32_t count = 0;

    (void)job;
    if (speaker && parse_u32(fields[0], MAX_JOB_TREE_RANKS, &count))
        speaker->check->children_spawned += count;
}

static void on_end(struct launched_job *job, struct stdout_source *source, char *const fields[])
{
    const struct speaker *speaker = source->owner;
    struct rank_report report;

    if (!speaker)
        return;
    if (!rank_report_parse(&report, fields)) {
        fail_job(job, OUTCOME_FAIL, source->rank,
                 xasprintf("ended a check with the unknown outcome '%s'", fields[0]));
        return;
    }

    struct check *check = speaker->check;

    check->end = clock_micros();
    if (speaker->is_child)
        check->children_finished++;
    else
        rank_set_add(&check->finished, source->rank);
    report.result.rank = source->rank;
    report.result.spawned_job = speaker->is_child;
    job->is_faltering |= check_judge_take(&check->judge, &report) != CONSEQUENCE_NONE;
}

static void on_stopped(struct launched_job *job, struct stdout_source *source, char *const fields[])
{
    (void)source, (void)fields;
    job->is_faltering = true;
}

static void on_killed(struct launched_job *job, struct stdout_source *source, char *const fields[])
{
    const struct speaker *speaker = source->owner;
    struct text message = {0};
    int32_t number = 0;

    parse_i32(fields[0], &number);
    text_add(&message, "was killed by ");
    text_add_signal(&message, number);
    text_add(&message, " ");
    text_add_call_place(&message, (struct call_place){crossing_from_function(fields[2]),
                                                      strcmp(fields[1], "in") == 0});
    add_failure(job, speaker ? speaker->check : NULL,
                (struct failure){.outcome = OUTCOME_CRASH,
                                 .spawned_job = speaker && speaker->is_child,
                                 .rank = source->rank,
                                 .message = text_string(&message)});
    job->is_decided = true;
    text_free(&message);
}

static void on_expect(struct launched_job *job, struct stdout_source *source, char *const fields[])
{
    if (strcmp(fields[0], EXPECT_BE_ABORTED) == 0 && rank_of(job, source))
        rank_of(job, source)->expects_abort = true;
}

static void on_last_check(struct launched_job *job, struct stdout_source *source,
                          char *const fields[])
{
    (void)source, (void)fields;
    job->has_last_check = true;
}

/* The model takes the job to be placed as planned. */
static void on_step_result(struct launched_job *job, struct stdout_source *source,
                           char *const fields[])
{
    struct text planned = {0};

    (void)source;
    history_add(&job->results->history, job->results->cycles_run, false, fields);
    if (job->placement)
        return;
    text_add_placement(&planned, &job->plan->job.placement);
    job->placement = text_take(&planned);
    verify_shape(job);
}

static void on_step_handled(struct launched_job *job, struct stdout_source *source,
                            char *const fields[])
{
    (void)source;
    history_add(&job->results->history, job->results->cycles_run, true, fields);
}

void launched_job_take(void *context, struct stdout_source *source, const struct words *fields)
{
    static const struct {
        const char *name;
        size_t field_count;
        void (*handle)(struct launched_job *job, struct stdout_source *source,
                       char *const fields[]);
    } kinds[] = {
        {RECORD_CONNECTED, 3, on_connected},
        {RECORD_UNCONNECTED, 1, on_unconnected},
        {RECORD_PLACEMENT, 1, on_placement},
        {RECORD_FINALIZED, 1, on_finalized},
        {RECORD_LIBRARY, 2, on_library},
        {RECORD_USAGE, 1, on_usage},
        {RECORD_BEGIN, 2, on_begin},
        {RECORD_JOIN, 2, on_join},
        {RECORD_CHILDREN, 1, on_children},
        {RECORD_END, 5, on_end},
        {RECORD_STOPPED, 0, on_stopped},
        {RECORD_KILLED, 3, on_killed},
        {RECORD_EXPECT, 1, on_expect},
        {RECORD_LAST_CHECK, 0, on_last_check},
        {RECORD_CALL, 2, on_call},
        {RECORD_RESULT, STEP_RECORD_FIELDS, on_step_result},
        {RECORD_HANDLED, STEP_RECORD_FIELDS, on_step_handled},
    };
    struct launched_job *job = context;

    for (size_t i = 0; !job->is_decided && i < COUNT_OF(kinds); i++) {
        if (strcmp(kinds[i].name, fields->items[0]) == 0 &&
            fields->count == kinds[i].field_count + 1)
            kinds[i].handle(job, source, fields->items + 1);
    }
}

static bool is_complete(const struct launched_job *job, const struct check *check)
{
    return check->finished.count == job->plan->job.placement.size &&
           check->children_finished >= check->children_spawned &&
           check->children_finished == check->children_joined;
}

enum job_course launched_job_course(const struct launched_job *job)
{
    if (job->is_decided || (job->is_faltering && job->latest && is_complete(job, job->latest)))
        return COURSE_DECIDED;
    if (job->connected < job->plan->job.placement.size)
        return COURSE_STARTING;
    return job->is_faltering ? COURSE_FALTERING : COURSE_RUNNING;
}

int64_t launched_job_known_hang(const struct launched_job *job)
{
    return job->latest ? check_judge_patience(&job->latest->judge) : 0;
}

/* A rank announces its calls, but not their ends. Ranks at a barrier only wait for the others, and
 * are named only if all are there. */
static void add_latest_calls(const struct launched_job *job, const struct rank_set *ranks,
                             struct text *text)
{
    const char *separator = ": ";

    for (enum crossing call = NO_CROSSING + 1; call < FIRST_UPCALL; call++) {
        struct rank_set callers = {0};

        for (uint32_t i = 0; i < ranks->count; i++) {
            if (job->ranks[ranks->ranks[i]].latest_call == call)
                rank_set_add(&callers, ranks->ranks[i]);
        }
        if (callers.count && (call != BARRIER_FENCE || callers.count == ranks->count)) {
            text_add(text, separator);
            text_add_named_set(text, "rank", &callers);
            text_printf(text, " last seen in %s", crossing_function(call));
            separator = ", ";
        }
        rank_set_free(&callers);
    }
}

static void add_unfinished_ranks(const struct launched_job *job, struct text *text)
{
    const struct check *check = job->latest;
    const bool is_in_check = check && !is_complete(job, check);
    struct rank_set ranks = {0};

    for (uint32_t rank = 0; rank < job->plan->job.placement.size; rank++) {
        if (is_in_check ? !rank_set_has(&check->finished, rank) : !job->ranks[rank].has_finalized)
            rank_set_add(&ranks, rank);
    }
    if (ranks.count)
        text_add_named_set(text, "rank", &ranks);
    else
        text_add(text, is_in_check ? "a spawned job" : "no rank");
    text_add(text, is_in_check ? " still in the check" : " yet to finalize");
    add_latest_calls(job, &ranks, text);
    rank_set_free(&ranks);
}

/* Returns whether the job has started. `event` says what happened to the launcher. */
static bool require_whole_job(struct launched_job *job, const char *event)
{
    const uint32_t size = job->plan->job.placement.size;

    /* A job that was seen to start under a launcher that works has only lost some output. */
    if (job->connected && job->plan->shared.launcher.has_worked)
        return true;
    /* The job's own abort can come before its other ranks have started. */
    for (uint32_t rank = 0; rank < size; rank++) {
        if (job->ranks[rank].latest_call == API_Abort)
            return true;
    }
    if (job->connected < size)
        launched_job_give_up(
            job, EXIT_HARNESS,
            "the launcher did not start a PMIx job: it %s when %u of %u rank%s had "
            "reported a successful PMIx_Init",
            event, job->connected, size, plural(size));
    return job->connected == size;
}

static char *describe_hang(const struct launched_job *job, int64_t limit)
{
    struct text message = {0};

    text_printf(&message, "hang: timed out after %gs with ", to_seconds(limit));
    add_unfinished_ranks(job, &message);
    return text_take(&message);
}

void launched_job_time_out(struct launched_job *job, int64_t limit)
{
    char *event = xasprintf("timed out after %gs", to_seconds(limit));

    if (require_whole_job(job, event))
        fail_job(job, OUTCOME_TIMEOUT, NOBODY, describe_hang(job, limit));
    free(event);
}

bool launched_job_time_out_if_known(struct launched_job *job, int64_t limit)
{
    char *message = describe_hang(job, limit);
    const bool is_known =
        results_know_failure(job->results, job->latest->judge.test_case,
                             &(struct failure){.outcome = OUTCOME_TIMEOUT, .message = message});

    if (is_known)
        launched_job_time_out(job, limit);
    free(message);
    return is_known;
}

static char *describe_crash(const struct launched_job *job, const char *ending)
{
    const uint32_t size = job->plan->job.placement.size;
    struct rank_set all = {0};
    struct text message = {0};

    rank_set_add_range(&all, 0, size);
    text_printf(&message, "the launcher crashed: it %s; it was hosting %u rank%s", ending, size,
                plural(size));
    add_latest_calls(job, &all, &message);
    rank_set_free(&all);
    return text_take(&message);
}

void launched_job_launcher_ended(struct launched_job *job, int wait_status)
{
    const uint32_t size = job->plan->job.placement.size;
    struct text ending = {0};
    uint32_t finalized = 0;
    uint32_t aborted = 0;

    for (uint32_t rank = 0; rank < size; rank++) {
        finalized += job->ranks[rank].has_finalized;
        aborted += job->ranks[rank].expects_abort && !job->ranks[rank].has_finalized;
    }
    text_add_wait_status(&ending, wait_status);
    /* A server that crashes takes the ranks' last output with it, perhaps even their first. */
    if (!job->is_decided && WIFSIGNALED(wait_status) &&
        (job->connected == size || job->plan->shared.launcher.has_worked)) {
        fail_job(job, OUTCOME_CRASH, NOBODY, describe_crash(job, text_string(&ending)));
    } else if (job->is_decided || !require_whole_job(job, text_string(&ending)) ||
               job->is_faltering) {
        /* The cause is in the results already. */
    } else if (aborted == size && job->latest) {
        /* The ranks announced the abort, so they pass by being aborted. */
        job->latest->judge.anyone_passed = true;
        rank_set_add_range(&job->latest->finished, 0, size);
    } else if (wait_status || job->connected < size || finalized < size ||
               (job->latest && !is_complete(job, job->latest))) {
        text_add(&ending, ", with ");
        add_unfinished_ranks(job, &ending);
        fail_job(job, OUTCOME_FAIL, NOBODY, xasprintf("the launcher %s", text_string(&ending)));
    } else {
        job->has_ended_well = true;
    }
    text_free(&ending);
}

bool launched_job_conclude(struct launched_job *job)
{
    struct results *results = job->results;

    for (uint32_t rank = 0; rank < job->plan->job.placement.size; rank++)
        results_set_rank(results, rank,
                         job->ranks[rank].has_finalized ? RANK_COMPLETED
                         : job->ranks[rank].node_name   ? RANK_FAILED
                                                        : RANK_NOT_STARTED,
                         NULL);
    for (struct check *check = job->latest; check; check = check->earlier)
        check_judge_close(&check->judge, check->end ? check->end : clock_micros(),
                          is_complete(job, check));
    judge_program(results, results->cycles_run, job->start, job->has_ended_well);
    return job->latest && !job->has_last_check;
}
