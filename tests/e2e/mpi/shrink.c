/* Rank 1 is killed, and the others go on in a smaller world. Needs Open MPI 5. */
#include "world.h"

#if OMPI_MAJOR_VERSION >= 5
#include <mpi-ext.h>
#include <signal.h>

int main(int argc, char **argv)
{
    const struct world world = join_world(argc, argv);
    MPI_Comm survivors = MPI_COMM_NULL;

    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Barrier(MPI_COMM_WORLD);
    if (world.rank == 1)
        raise(SIGKILL);
    require_equal(
        "whether a receive from the dead rank fails",
        MPI_Recv(NULL, 0, MPI_BYTE, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE) != MPI_SUCCESS, 1);
    MPIX_Comm_revoke(MPI_COMM_WORLD);
    MPIX_Comm_shrink(MPI_COMM_WORLD, &survivors);
    printf("sum %d among the survivors\n", checked_sum(survivors, world.size - 1));
    MPI_Comm_free(&survivors);
    return MPI_Finalize();
}
#endif
