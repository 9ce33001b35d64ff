/* A plain PMIx program in which each rank reads a value of the next one.
 *
 *     ring careful | careless | patient
 *
 * On an error, a careful rank exits with 1, a careless one goes on as if there were none, and a
 * patient one waits for ever. */
#include <pmix.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#define KEY "ring.card"

static const char *temper;

static void heed(const char *call, pmix_status_t status)
{
    if (status == PMIX_SUCCESS || strcmp(temper, "careless") == 0)
        return;
    fprintf(stderr, "%s returned %d\n", call, status);
    while (strcmp(temper, "patient") == 0)
        pause();
    _exit(EXIT_FAILURE);
}

static uint32_t read_number(pmix_proc_t proc, pmix_rank_t rank, const char *key)
{
    pmix_value_t *value = NULL;

    proc.rank = rank;
    heed("PMIx_Get", PMIx_Get(&proc, key, NULL, 0, &value));

    const uint32_t number = value->data.uint32;

    free(value);
    return number;
}

int main(int argc, char **argv)
{
    pmix_proc_t self = {0};

    temper = argc > 1 ? argv[1] : "careful";
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    heed("PMIx_Init", PMIx_Init(&self, NULL, 0));

    const uint32_t size = read_number(self, PMIX_RANK_WILDCARD, PMIX_JOB_SIZE);
    pmix_value_t card = {PMIX_UINT32, {.uint32 = self.rank}};

    heed("PMIx_Put", PMIx_Put(PMIX_GLOBAL, KEY, &card));
    heed("PMIx_Commit", PMIx_Commit());
    heed("PMIx_Fence", PMIx_Fence(NULL, 0, NULL, 0));
    printf("next is %u\n", read_number(self, (self.rank + 1) % size, KEY));
    heed("PMIx_Fence", PMIx_Fence(NULL, 0, NULL, 0));
    heed("PMIx_Finalize", PMIx_Finalize(NULL, 0));
    return EXIT_SUCCESS;
}
