/* Exchanges a large message with every rank, then prints the files that it shares with others. */
#include "world.h"

#include <string.h>

enum { INTS_PER_RANK = 65536, LINE_SIZE = 8192 };

static void exchange(struct world world)
{
    const size_t count = (size_t)world.size * INTS_PER_RANK;
    int *sent = calloc(2 * count, sizeof(int));

    if (!sent)
        exit(EXIT_FAILURE);

    int *received = sent + count;

    for (size_t i = 0; i < count; i++)
        sent[i] = world.rank;
    MPI_Alltoall(sent, INTS_PER_RANK, MPI_INT, received, INTS_PER_RANK, MPI_INT, MPI_COMM_WORLD);
    for (size_t i = 0; i < count; i++)
        require_equal("a value received", received[i], (long)(i / INTS_PER_RANK));
    free(sent);
}

static void print_shared_files(void)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    char line[LINE_SIZE];

    if (!maps)
        exit(EXIT_FAILURE);
    while (fgets(line, sizeof(line), maps)) {
        if (strstr(line, " rw-s ") && strchr(line, '/'))
            printf("shares %s", strchr(line, '/'));
    }
    fclose(maps);
}

int main(int argc, char **argv)
{
    exchange(join_world(argc, argv));
    print_shared_files();
    return MPI_Finalize();
}
