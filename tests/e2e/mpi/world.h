/* What the MPI programs share. The first argument of each is the size that its world must have,
 * since a rank that cannot reach its launcher runs on as a world of one. */
#pragma once

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

struct world {
    int rank;
    int size;
};

static inline void require_equal(const char *what, long actual, long expected)
{
    if (actual == expected)
        return;
    fprintf(stderr, "%s is %ld, not %ld\n", what, actual, expected);
    exit(EXIT_FAILURE);
}

/* MPI's default error handler ends the program, so no call's result needs a look. */
static inline struct world join_world(int argc, char **argv)
{
    struct world world;

    require_equal("the number of arguments", argc - 1, 1);
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &world.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &world.size);
    require_equal("the world's size", world.size, strtol(argv[1], NULL, 10));
    return world;
}

/* Each rank brings its rank plus one. Over an intercommunicator, the sum is the other side's. */
static inline int checked_sum(MPI_Comm comm, int contributors)
{
    int rank = 0;
    int sum = 0;

    MPI_Comm_rank(comm, &rank);
    MPI_Allreduce(&(int){rank + 1}, &sum, 1, MPI_INT, MPI_SUM, comm);
    require_equal("the sum", sum, contributors * (contributors + 1) / 2);
    return sum;
}
