/* canary BUG: commits that bug, so that scripts/sanitize can see that it would be caught. */
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static char *volatile block;
static volatile int number = INT_MAX;

static void *lose_a_block(void *unused)
{
    block = malloc(1);
    block = NULL;
    return unused;
}

int main(int argc, char **argv)
{
    const char *bug = argc == 2 ? argv[1] : "";
    pthread_t threads[2];

    if (strcmp(bug, "heap-buffer-overflow") == 0) {
        block = malloc(1);
        block[1] = 0;
    } else if (strcmp(bug, "integer overflow") == 0) {
        number++;
    } else if (strcmp(bug, "leak") == 0 || strcmp(bug, "data race") == 0) {
        for (size_t i = 0; i < 2; i++)
            pthread_create(&threads[i], NULL, lose_a_block, NULL);
        for (size_t i = 0; i < 2; i++)
            pthread_join(threads[i], NULL);
    }
    return EXIT_SUCCESS;
}
