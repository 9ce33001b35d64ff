/* A plain PMIx program that does what its arguments say, in order. It uses none of the harness's
 * libraries, so the tests see what any user's program would.
 *
 *     scripted [RANK:][try-]STEP[=ARGUMENT]...
 *
 * A step with RANK is that rank's alone. A step that fails ends the rank with status 1, unless it
 * starts with try-. Every PMIx call's status is printed. */
#include <errno.h>
#include <fcntl.h>
#include <pmix_tool.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#define KEY "scripted.card"
#define TRY "try-"

enum { CHANNEL_FD = 3, POLL_MICROS = 10000, EXIT_BAD_STEP = 99 };

static pmix_proc_t self;

static int number(const char *text)
{
    return (int)strtol(text, NULL, 10);
}

static pmix_status_t status_of(bool succeeded)
{
    return succeeded ? PMIX_SUCCESS : PMIX_ERROR;
}

static pmix_proc_t peer(const char *rank)
{
    pmix_proc_t proc = self;

    proc.rank = (pmix_rank_t)number(rank);
    return proc;
}

static pmix_status_t init(const char *unused)
{
    (void)unused;
    return PMIx_Init(&self, NULL, 0);
}

static pmix_status_t finalize(const char *unused)
{
    (void)unused;
    return PMIx_Finalize(NULL, 0);
}

static pmix_status_t tool_init(const char *unused)
{
    (void)unused;
    return PMIx_tool_init(&self, NULL, 0);
}

static pmix_status_t tool_finalize(const char *unused)
{
    (void)unused;
    return PMIx_tool_finalize();
}

static sem_t event_arrived;

static void on_event(size_t handler, pmix_status_t code, const pmix_proc_t *source,
                     pmix_info_t info[], size_t count, pmix_info_t results[], size_t result_count,
                     pmix_event_notification_cbfunc_fn_t done, void *context)
{
    (void)handler, (void)source, (void)results, (void)result_count;
    for (size_t i = 0; i < count; i++) {
        if (PMIX_CHECK_KEY(&info[i], PMIX_EVENT_AFFECTED_PROC)) {
            printf("event %d about rank %u\n", code, info[i].value.data.proc->rank);
            sem_post(&event_arrived);
        }
    }
    done(PMIX_EVENT_ACTION_COMPLETE, NULL, 0, NULL, NULL, context);
}

/* `listen=CODE` registers a handler, which also gets earlier events. */
static pmix_status_t listen_for(const char *code)
{
    pmix_status_t codes[] = {(pmix_status_t)strtol(code, NULL, 10)};

    sem_init(&event_arrived, 0, 0);
    return status_of(PMIx_Register_event_handler(codes, 1, NULL, 0, on_event, NULL, NULL) >= 0);
}

/* Waits for that handler to get an event about some process. */
static pmix_status_t hear(const char *unused)
{
    (void)unused;
    return status_of(TEMP_FAILURE_RETRY(sem_wait(&event_arrived)) == 0);
}

static pmix_status_t print_application(const char *unused)
{
    pmix_value_t *appnum = NULL;
    const pmix_status_t status = PMIx_Get(&self, PMIX_APPNUM, NULL, 0, &appnum);

    (void)unused;
    if (status == PMIX_SUCCESS)
        printf("rank %u is of application %u\n", self.rank, appnum->data.uint32);
    free(appnum);
    return status;
}

/* `fence`, or `fence=collect`. */
static pmix_status_t fence(const char *collect)
{
    const pmix_info_t info = {.key = PMIX_COLLECT_DATA, .value = {PMIX_BOOL, {.flag = true}}};

    return *collect ? PMIx_Fence(NULL, 0, &info, 1) : PMIx_Fence(NULL, 0, NULL, 0);
}

/* A group of ranks 0 and 1. */
static pmix_status_t construct(const char *name)
{
    pmix_proc_t members[] = {self, self};
    pmix_info_t *results = NULL;
    size_t count = 0;

    members[0].rank = 0;
    members[1].rank = 1;
    return PMIx_Group_construct(name, members, 2, NULL, 0, &results, &count);
}

static pmix_status_t put(const char *unused)
{
    pmix_value_t card = {PMIX_UINT32, {.uint32 = self.rank}};
    const pmix_status_t status = PMIx_Put(PMIX_GLOBAL, KEY, &card);

    (void)unused;
    return status == PMIX_SUCCESS ? PMIx_Commit() : status;
}

static pmix_status_t get(const char *rank)
{
    const pmix_proc_t owner = peer(rank);
    pmix_value_t *card = NULL;
    const pmix_status_t status = PMIx_Get(&owner, KEY, NULL, 0, &card);
    const bool is_theirs = card && card->type == PMIX_UINT32 && card->data.uint32 == owner.rank;

    free(card);
    return status == PMIX_SUCCESS ? status_of(is_theirs) : status;
}

/* `abort` names the whole job, `abort=RANK` one rank. */
static pmix_status_t call_abort(const char *rank)
{
    pmix_proc_t target = peer(rank);

    return PMIx_Abort(42, "out of tea", *rank ? &target : NULL, *rank ? 1 : 0);
}

static pmix_status_t identify(const char *unused)
{
    (void)unused;
    return status_of(printf("I am %s:%u\n", self.nspace, self.rank) > 0);
}

static pmix_status_t leave(const char *status)
{
    _exit(number(status));
}

static pmix_status_t raise_signal(const char *signal_number)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(number(signal_number), SIG_DFL);
    return status_of(raise(number(signal_number)) == 0);
}

static _Noreturn pmix_status_t hang(const char *unused)
{
    (void)unused;
    for (;;)
        pause();
}

static void on_sigterm(int unused)
{
    static const char note[] = "ignoring SIGTERM\n";

    (void)unused;
    if (write(STDOUT_FILENO, note, sizeof(note) - 1) < 0)
        _exit(EXIT_FAILURE);
}

static pmix_status_t ignore_term(const char *unused)
{
    (void)unused;
    return status_of(signal(SIGTERM, on_sigterm) != SIG_ERR);
}

/* Leaves a process in a session of its own, which holds the rank's descriptors open. */
static pmix_status_t start_daemon(const char *unused)
{
    int ready[2];
    char byte = 0;

    if (pipe(ready) != 0)
        return PMIX_ERROR;
    if (fork() == 0) {
        signal(SIGTERM, SIG_IGN);
        if (setsid() > 0 && fork() == 0 && write(ready[1], &byte, 1) == 1)
            hang(unused);
        _exit(EXIT_SUCCESS);
    }
    close(ready[1]);
    return status_of(read(ready[0], &byte, 1) == 1);
}

static pmix_status_t print(const char *text)
{
    return status_of(puts(text) >= 0);
}

static pmix_status_t warn(const char *text)
{
    return status_of(fprintf(stderr, "%s\n", text) > 0);
}

static pmix_status_t print_variable(const char *name)
{
    const char *value = getenv(name);

    return status_of(printf("%s is %s\n", name, value ? value : "unset") > 0);
}

/* Fails if the file exists, and so in every cycle but the first. */
static pmix_status_t create(const char *path)
{
    return status_of(close(open(path, O_WRONLY | O_CREAT | O_EXCL, 0666)) == 0);
}

static pmix_status_t await(const char *path)
{
    while (access(path, F_OK) != 0)
        usleep(POLL_MICROS);
    return PMIX_SUCCESS;
}

static pmix_status_t release(const char *hold)
{
    return status_of(dprintf(CHANNEL_FD, "release\t%s\n", hold) > 0);
}

static pmix_status_t tell(const char *line)
{
    return status_of(dprintf(CHANNEL_FD, "%s\n", line) > 0);
}

static const struct step {
    const char *name;
    pmix_status_t (*take)(const char *argument);
    bool calls_pmix;
} steps[] = {
    {"init", init, true},
    {"finalize", finalize, true},
    {"tool-init", tool_init, true},
    {"tool-finalize", tool_finalize, true},
    {"listen", listen_for, true},
    {"hear", hear, true},
    {"application", print_application, true},
    {"fence", fence, true},
    {"construct", construct, true},
    {"put", put, true},
    {"get", get, true},
    {"abort", call_abort, true},
    {"identify", identify, false},
    {"exit", leave, false},
    {"signal", raise_signal, false},
    {"hang", hang, false},
    {"ignore-term", ignore_term, false},
    {"daemon", start_daemon, false},
    {"print", print, false},
    {"warn", warn, false},
    {"env", print_variable, false},
    {"create", create, false},
    {"await", await, false},
    {"release", release, false},
    {"tell", tell, false},
};

static const struct step *find_step(const char *name, size_t length)
{
    for (size_t i = 0; i < sizeof(steps) / sizeof(steps[0]); i++) {
        if (strlen(steps[i].name) == length && strncmp(steps[i].name, name, length) == 0)
            return &steps[i];
    }
    fprintf(stderr, "scripted: unknown step '%s'\n", name);
    _exit(EXIT_BAD_STEP);
}

static void take_step(const char *word)
{
    const bool may_fail = strncmp(word, TRY, strlen(TRY)) == 0;
    const char *name = may_fail ? word + strlen(TRY) : word;
    const size_t length = strcspn(name, "=");
    const struct step *step = find_step(name, length);
    const pmix_status_t status = step->take(name[length] ? name + length + 1 : "");

    /* As a number, because the names differ between versions. */
    if (step->calls_pmix || status != PMIX_SUCCESS)
        printf("%s returned %d\n", step->name, status);
    if (status != PMIX_SUCCESS && !may_fail)
        _exit(EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    const char *rank = getenv("PMIX_RANK");

    setvbuf(stdout, NULL, _IOLBF, 0);
    for (int i = 1; i < argc; i++) {
        const size_t digits = strspn(argv[i], "0123456789");

        if (!digits || argv[i][digits] != ':')
            take_step(argv[i]);
        else if (rank && number(rank) == number(argv[i]))
            take_step(argv[i] + digits + 1);
    }
    return EXIT_SUCCESS;
}
