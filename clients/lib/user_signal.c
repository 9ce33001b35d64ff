#include "lib/user_signal.h"

#include "lib/expect.h"
#include "lib/host.h"

#include <errno.h>
#include <semaphore.h>
#include <signal.h>

static sem_t signals;

static void count_signal(int number)
{
    (void)number;
    sem_post(&signals);
}

void catch_user_signal(struct client *c)
{
    sem_init(&signals, 0, 0);
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = count_signal, .sa_flags = SA_RESTART},
              NULL);
    barrier(c);
}

void expect_user_signal(struct client *c, bool is_target)
{
    int surplus = 0;

    barrier(c);
    if (is_target)
        TEMP_FAILURE_RETRY(sem_wait(&signals));
    barrier(c);
    sem_getvalue(&signals, &surplus);
    EXPECT_NUMBER(c, "the signals that this rank got", surplus + is_target, is_target);
    barrier(c);
}
