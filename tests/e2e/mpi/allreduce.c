/* A collective over the whole world, and one over each node. */
#include "world.h"

int main(int argc, char **argv)
{
    const struct world world = join_world(argc, argv);
    MPI_Comm node = MPI_COMM_NULL;
    int neighbours = 0;

    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_size(node, &neighbours);
    checked_sum(node, neighbours);
    MPI_Comm_free(&node);
    printf("sum %d, with %d on this node\n", checked_sum(MPI_COMM_WORLD, world.size), neighbours);
    return MPI_Finalize();
}
