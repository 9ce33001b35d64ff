/* Every rank sends to one that does not exist. */
#include "world.h"

int main(int argc, char **argv)
{
    const struct world world = join_world(argc, argv);

    MPI_Send(NULL, 0, MPI_BYTE, world.size, 0, MPI_COMM_WORLD);
    return MPI_Finalize();
}
