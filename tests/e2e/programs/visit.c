/* Both sides of a tool's visit, as plain PMIx programs.
 *
 *     visit host EVENT         a rank: publishes KEY, and ends when that event arrives
 *     visit herald EVENT JOB   a tool: raises that event for that job
 *     visit guest [URI]        a tool: looks up KEY for each line on stdin */
#include <errno.h>
#include <pmix_tool.h>
#include <semaphore.h>
#include <stdio.h>

#define KEY "visit.card"

static pmix_proc_t self;
static sem_t event_arrived;

static void require(const char *what, pmix_status_t status)
{
    if (status >= 0)
        return;
    /* As a number, because the names differ between versions. */
    printf("%s returned %d\n", what, status);
    _exit(EXIT_FAILURE);
}

static void on_event(size_t handler, pmix_status_t code, const pmix_proc_t *source,
                     pmix_info_t info[], size_t count, pmix_info_t results[], size_t result_count,
                     pmix_event_notification_cbfunc_fn_t done, void *context)
{
    bool is_ours = true;

    (void)handler, (void)results, (void)result_count;
    /* A server replays the events of earlier cycles. */
    for (size_t i = 0; i < count; i++)
        is_ours &=
            strcmp(info[i].key, KEY) != 0 || strcmp(info[i].value.data.string, self.nspace) == 0;
    printf("event %d from %s\n", code, source->nspace);
    done(PMIX_EVENT_ACTION_COMPLETE, NULL, 0, NULL, NULL, context);
    if (is_ours)
        sem_post(&event_arrived);
}

static void host(pmix_status_t code)
{
    const pmix_info_t card = {.key = KEY, .value = {PMIX_STRING, {.string = self.nspace}}};

    require("init", PMIx_Init(&self, NULL, 0));
    require("register", PMIx_Register_event_handler(&code, 1, NULL, 0, on_event, NULL, NULL));
    if (self.rank == 0)
        require("publish", PMIx_Publish(&card, 1));
    printf("%s is ready\n", self.nspace);
    TEMP_FAILURE_RETRY(sem_wait(&event_arrived));
    require("finalize", PMIx_Finalize(NULL, 0));
}

static void on_notified(pmix_status_t status, void *context)
{
    (void)context;
    require("notify", status);
    sem_post(&event_arrived);
}

static void herald(pmix_status_t code, const char *job)
{
    const pmix_info_t card = {.key = KEY, .value = {PMIX_STRING, {.string = (char *)job}}};

    require("init", PMIx_tool_init(&self, NULL, 0));
    require("notify",
            PMIx_Notify_event(code, &self, PMIX_RANGE_SESSION, &card, 1, on_notified, NULL));
    TEMP_FAILURE_RETRY(sem_wait(&event_arrived));
    require("finalize", PMIx_tool_finalize());
}

static void guest(const char *uri)
{
    pmix_info_t server = {.key = PMIX_SERVER_URI, .value = {PMIX_STRING, {.string = (char *)uri}}};
    char line[64];

    require("init", PMIx_tool_init(&self, uri ? &server : NULL, uri ? 1 : 0));
    for (unsigned count = 1; fgets(line, sizeof(line), stdin); count++) {
        pmix_pdata_t card = {.key = KEY};

        require("lookup", PMIx_Lookup(&card, 1, NULL, 0));
        printf("found %s #%u\n",
               card.value.type == PMIX_STRING ? card.value.data.string : "no string", count);
    }
    require("finalize", PMIx_tool_finalize());
}

int main(int argc, char **argv)
{
    sem_init(&event_arrived, 0, 0);
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (argc == 3 && strcmp(argv[1], "host") == 0)
        host((pmix_status_t)strtol(argv[2], NULL, 10));
    else if (argc == 4 && strcmp(argv[1], "herald") == 0)
        herald((pmix_status_t)strtol(argv[2], NULL, 10), argv[3]);
    else if (argc >= 2 && strcmp(argv[1], "guest") == 0)
        guest(argv[2]);
    else
        require("reading the arguments", PMIX_ERR_BAD_PARAM);
    return EXIT_SUCCESS;
}
