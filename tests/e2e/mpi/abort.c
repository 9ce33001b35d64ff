/* The last rank aborts while the others wait for it. */
#include "world.h"

enum { ERROR_CODE = 42 };

int main(int argc, char **argv)
{
    const struct world world = join_world(argc, argv);

    checked_sum(MPI_COMM_WORLD, world.size);
    if (world.rank == world.size - 1)
        MPI_Abort(MPI_COMM_WORLD, ERROR_CODE);
    MPI_Barrier(MPI_COMM_WORLD);
    puts("survived the abort");
    return MPI_Finalize();
}
