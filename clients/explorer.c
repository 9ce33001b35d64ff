#include "explorer.h"

#include "util/exit_code.h"
#include "util/files.h"
#include "util/number.h"
#include "wire/record.h"
#include "wire/stdout_channel.h"

#include <pthread.h>
#include <stdio.h>

struct explorer explorer;

static struct request requests[MOST_STEPS];
static uint32_t handlers_run[MOST_STEPS]; /* by notify step, a bit for each handler */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t change = PTHREAD_COND_INITIALIZER;
static int channel;
static struct stdout_writer writer;

static step_fn *const takers[STEP_KIND_COUNT] = {
    [STEP_INIT] = take_init,
    [STEP_FINALIZE] = take_finalize,
    [STEP_REINIT] = take_reinit,
    [STEP_NEST] = take_nest,
    [STEP_DIE] = take_die,
    [STEP_WAIT] = take_wait,
    [STEP_SPAWN] = take_spawn,
    [STEP_ATTACH] = take_attach,
    [STEP_DETACH] = take_detach,
    [STEP_PUT] = take_put,
    [STEP_COMMIT] = take_commit,
    [STEP_GET] = take_get,
    [STEP_GET_RESERVED] = take_get,
    [STEP_FENCE] = take_fence,
    [STEP_CONNECT] = take_connect,
    [STEP_DISCONNECT] = take_disconnect,
    [STEP_CONSTRUCT] = take_construct,
    [STEP_DESTRUCT] = take_destruct,
    [STEP_LEAVE] = take_leave,
    [STEP_PUBLISH] = take_publish,
    [STEP_LOOKUP] = take_lookup,
    [STEP_UNPUBLISH] = take_unpublish,
    [STEP_REGISTER] = take_register,
    [STEP_DEREGISTER] = take_deregister,
    [STEP_NOTIFY] = take_notify,
    [STEP_AWAIT] = take_await,
    [STEP_QUERY] = take_query,
    [STEP_RESOLVE] = take_resolve,
};

static void tell(const char *const fields[])
{
    if (channel >= 0)
        channel_send(channel, fields);
    else
        stdout_channel_send(&writer, fields);
}

static void record(const char *name, uint32_t index, int32_t number, const char *detail)
{
    char fields[3][16];

    snprintf(fields[0], sizeof(fields[0]), "%u", index);
    snprintf(fields[1], sizeof(fields[1]), "%u", explorer.actor);
    snprintf(fields[2], sizeof(fields[2]), "%d", number);
    tell((const char *const[]){name, fields[0], fields[1], fields[2], detail, NULL});
    pthread_cond_broadcast(&change);
}

void conclude(struct request *request, pmix_status_t status, const char *detail)
{
    pthread_mutex_lock(&lock);
    request->is_pending = false;
    record(RECORD_RESULT, request->index,
           status == PMIX_OPERATION_SUCCEEDED ? PMIX_SUCCESS : status, detail);
    pthread_mutex_unlock(&lock);
}

void begin(struct request *request, pmix_status_t status)
{
    if (status != PMIX_SUCCESS)
        conclude(request, status, "");
}

void on_done(pmix_status_t status, void *request)
{
    conclude(request, status, "");
}

void note_handled(uint32_t index, uint32_t handler, const char *detail)
{
    pthread_mutex_lock(&lock);
    handlers_run[index] |= 1U << handler;
    record(RECORD_HANDLED, index, (int32_t)handler, detail);
    pthread_mutex_unlock(&lock);
}

void take_wait(struct request *request)
{
    pthread_mutex_lock(&lock);
    for (const struct request *earlier = requests; earlier < request; earlier++) {
        while (earlier->is_pending)
            pthread_cond_wait(&change, &lock);
    }
    pthread_mutex_unlock(&lock);
    conclude(request, PMIX_SUCCESS, "");
}

void take_await(struct request *request)
{
    const uint32_t *given = request->step->arguments;
    const uint32_t notify =
        program_definition(&explorer.program, ARGUMENT_EVENT, given[ARGUMENT_EVENT]);

    pthread_mutex_lock(&lock);
    while (!(handlers_run[notify] & 1U << given[ARGUMENT_HANDLER]))
        pthread_cond_wait(&change, &lock);
    pthread_mutex_unlock(&lock);
    conclude(request, PMIX_SUCCESS, "");
}

static pmix_proc_t proc_named(const struct request *request, struct proc_name name)
{
    const char *const spaces[] = {[SPACE_RANKS] = explorer.job,
                                  [SPACE_CHILDREN] = explorer.children,
                                  [SPACE_GROUP] = request->group};

    return proc_of(spaces[name.space], name.rank.number);
}

static void add_directive(struct request *request, const struct directive_form *directive)
{
    struct info_list *info = &request->info;
    const char *key = directive->key.key;
    const uint32_t number = directive->value.number;
    const pmix_proc_t proc = proc_named(request, proc_name_of(number % ACTOR_COUNT));
    char name[32];

    snprintf(name, sizeof(name), "handler-%u", number);
    switch (directive->type) {
    case DIRECTIVE_INT:
        info_add(info, key, &(int){(int)number}, PMIX_INT);
        break;
    case DIRECTIVE_UINT32:
        info_add_u32(info, key, number);
        break;
    case DIRECTIVE_RANGE:
        info_add(info, key, &(pmix_data_range_t){(pmix_data_range_t)number}, PMIX_DATA_RANGE);
        break;
    case DIRECTIVE_PERSISTENCE:
        info_add(info, key, &(pmix_persistence_t){(pmix_persistence_t)number}, PMIX_PERSIST);
        break;
    case DIRECTIVE_HANDLER:
        info_add_string(info, key, name);
        break;
    case DIRECTIVE_JOB:
        info_add_string(info, key, explorer.job);
        break;
    case DIRECTIVE_PROC:
        info_add(info, key, &proc, PMIX_PROC);
        break;
    case DIRECTIVE_PROCS:
        info_add(info, key,
                 &(pmix_data_array_t){PMIX_PROC, request->call.proc_count, request->procs},
                 PMIX_DATA_ARRAY);
        break;
    default:
        info_add_bool(info, key, true);
    }
}

/* Names start with the job's, since a server keeps groups and published data beyond a job. */
static void prepare(struct request *request, uint32_t index)
{
    const struct program_step *step = &explorer.program.steps[index];

    *request = (struct request){.step = step,
                                .index = index,
                                .is_nonblocking = step_has(step, OPT_NB),
                                .is_pending = true,
                                .call = step_call(&explorer.program, step, explorer.actor)};
    snprintf(request->group, sizeof(request->group), "%.200s.group-%u", explorer.job,
             step->arguments[ARGUMENT_GROUP]);
    for (uint32_t i = 0; i < COUNT_OF(request->keys) && step->arguments[ARGUMENT_KEY + i]; i++) {
        snprintf(request->keys[i], sizeof(request->keys[i]), "key-%u.%s",
                 step->arguments[ARGUMENT_KEY + i], explorer.job);
        request->key_list[i] = request->keys[i];
    }
    for (uint32_t i = 0; i < request->call.key_count; i++)
        request->key_list[i] = (char *)request->call.keys[i].key;
    for (uint32_t i = 0; i < request->call.proc_count; i++)
        request->procs[i] = proc_named(request, request->call.procs[i]);
    for (uint32_t i = 0; i < request->call.directive_count; i++)
        add_directive(request, &request->call.directives[i]);
}

/* A child and a tool are given their role, and the main job's namespace, ahead of the steps. */
static bool take_role(char *const argv[], struct error *error)
{
    const bool is_child = argv[1] && argv[2] && strcmp(argv[1], CHILD_ROLE) == 0;
    const bool is_tool = argv[1] && argv[2] && strcmp(argv[1], TOOL_ROLE) == 0;
    const char *nspace = getenv("PMIX_NAMESPACE");
    const char *rank = getenv("PMIX_RANK");

    explorer.path = real_path("/proc/self/exe");
    explorer.steps = argv + (is_child || is_tool ? 3 : 1);
    if (!program_parse(&explorer.program, explorer.steps, error))
        return false;
    if (!nspace || !rank || !parse_u32(rank, MOST_PROGRAM_RANKS - 1, &explorer.actor))
        return FAIL(error, "a program needs a PMIx job of at most %d ranks", MOST_PROGRAM_RANKS);
    nspace_load(explorer.job, is_child || is_tool ? argv[2] : nspace);
    nspace_load(explorer.children, is_child ? nspace : "");
    explorer.actor = is_tool ? TOOL_ACTOR : explorer.actor + (is_child ? FIRST_CHILD : 0U);
    return is_tool || is_child || explorer.actor < program_ranks(&explorer.program) ||
           FAIL(error, "the job has more ranks than '%s'", explorer.steps[0]);
}

int main(int argc, char **argv)
{
    struct error error;

    (void)argc;
    channel = channel_find();
    if (channel < 0 && !stdout_channel_open(&writer)) {
        fprintf(stderr, "Usage: harness -n RANKS -e %s STEP...\n", argv[0]);
        return EXIT_USAGE;
    }
    if (!take_role(argv, &error)) {
        tell((const char *const[]){RECORD_USAGE, error.text, NULL});
        return EXIT_USAGE;
    }
    for (uint32_t index = 0; index < explorer.program.count; index++) {
        const struct program_step *step = &explorer.program.steps[index];

        if (step->actors & BIT(explorer.actor)) {
            prepare(&requests[index], index);
            takers[step->kind](&requests[index]);
        }
    }
    return EXIT_AS_EXPECTED;
}
