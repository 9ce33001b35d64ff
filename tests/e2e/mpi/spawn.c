/* Spawns copies of itself, exchanges data with them and outlives them, twice. */
#include "world.h"

#include <signal.h>
#include <time.h>
#include <unistd.h>

enum { CHILDREN = 3, ROUNDS = 2, POLL_NANOS = 10000000 };

static void exchange(MPI_Comm others, struct world world, int is_child)
{
    MPI_Comm everyone = MPI_COMM_NULL;
    int other_size = 0;

    MPI_Comm_remote_size(others, &other_size);

    const int their_sum = checked_sum(others, other_size);

    MPI_Intercomm_merge(others, is_child, &everyone);
    printf("%s: sum %d from the other side, %d from both\n", is_child ? "child" : "parent",
           their_sum, checked_sum(everyone, world.size + other_size));
    MPI_Comm_free(&everyone);
}

static void be_child(MPI_Comm parents, struct world world)
{
    exchange(parents, world, 1);
    MPI_Allgather(&(int){getpid()}, 1, MPI_INT, &(int){0}, 0, MPI_INT, parents);
    MPI_Comm_disconnect(&parents);
}

static void be_parent(char *program, struct world world)
{
    MPI_Comm children = MPI_COMM_NULL;
    int pids[CHILDREN];
    char size[16];

    snprintf(size, sizeof(size), "%d", CHILDREN);
    MPI_Comm_spawn(program, (char *[]){size, NULL}, CHILDREN, MPI_INFO_NULL, 0, MPI_COMM_WORLD,
                   &children, MPI_ERRCODES_IGNORE);
    exchange(children, world, 0);
    MPI_Allgather(&(int){0}, 0, MPI_INT, pids, 1, MPI_INT, children);
    MPI_Comm_disconnect(&children);
    /* Whatever the host says of their going must leave the parents able to work. */
    for (int child = 0; child < CHILDREN; child++) {
        while (kill(pids[child], 0) == 0)
            nanosleep(&(struct timespec){.tv_nsec = POLL_NANOS}, NULL);
    }
    checked_sum(MPI_COMM_WORLD, world.size);
}

int main(int argc, char **argv)
{
    const struct world world = join_world(argc, argv);
    MPI_Comm parents = MPI_COMM_NULL;

    MPI_Comm_get_parent(&parents);
    if (parents != MPI_COMM_NULL) {
        be_child(parents, world);
    } else {
        for (int round = 0; round < ROUNDS; round++)
            be_parent(argv[0], world);
    }
    return MPI_Finalize();
}
