/* A plain PMIx program whose rank 0 spawns a command, and waits for that job to end.
 *
 *     parent COUNT COMMAND [ARGUMENT]... */
#include <errno.h>
#include <pmix.h>
#include <semaphore.h>
#include <stdio.h>

static sem_t job_ended;

static void on_job_end(size_t handler, pmix_status_t code, const pmix_proc_t *source,
                       pmix_info_t info[], size_t ninfo, pmix_info_t results[], size_t nresults,
                       pmix_event_notification_cbfunc_fn_t cbfunc, void *cbdata)
{
    (void)handler, (void)code, (void)source, (void)info, (void)ninfo, (void)results, (void)nresults;
    cbfunc(PMIX_EVENT_ACTION_COMPLETE, NULL, 0, NULL, NULL, cbdata);
    sem_post(&job_ended);
}

static void spawn_and_wait(int count, char **command)
{
    const pmix_info_t notify = {.key = PMIX_NOTIFY_COMPLETION,
                                .value = {.type = PMIX_BOOL, .data.flag = true}};
    const pmix_app_t app = {.cmd = command[0], .argv = command, .maxprocs = count};
    pmix_status_t code = PMIX_EVENT_JOB_END;
    pmix_nspace_t nspace;

    sem_init(&job_ended, 0, 0);
    PMIx_Register_event_handler(&code, 1, NULL, 0, on_job_end, NULL, NULL);

    const pmix_status_t status = PMIx_Spawn(&notify, 1, &app, 1, nspace);

    printf("spawn: %d\n", status);
    if (status == PMIX_SUCCESS)
        TEMP_FAILURE_RETRY(sem_wait(&job_ended));
}

int main(int argc, char **argv)
{
    pmix_proc_t self;

    if (argc < 3 || PMIx_Init(&self, NULL, 0) != PMIX_SUCCESS)
        return EXIT_FAILURE;
    if (self.rank == 0)
        spawn_and_wait((int)strtol(argv[1], NULL, 10), argv + 2);
    return PMIx_Finalize(NULL, 0) == PMIX_SUCCESS ? EXIT_SUCCESS : EXIT_FAILURE;
}
