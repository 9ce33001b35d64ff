/* One-sided calls on each kind of window. */
#include "world.h"

static void put_to_next(struct world world)
{
    MPI_Win window = MPI_WIN_NULL;
    int received = -1;

    MPI_Win_create(&received, sizeof(received), sizeof(received), MPI_INFO_NULL, MPI_COMM_WORLD,
                   &window);
    MPI_Win_fence(0, window);
    MPI_Put(&world.rank, 1, MPI_INT, (world.rank + 1) % world.size, 0, 1, MPI_INT, window);
    MPI_Win_fence(0, window);
    MPI_Win_free(&window);
    require_equal("the value put", received, (world.rank + world.size - 1) % world.size);
}

/* Each rank adds one to a counter at rank 0. Frees the window. */
static int count_ranks(MPI_Comm comm, MPI_Win window, int *counter)
{
    const int one = 1;
    int count = 0;

    MPI_Win_fence(0, window);
    *counter = 0;
    MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
    MPI_Barrier(comm);
    MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, window);
    MPI_Accumulate(&one, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_SUM, window);
    MPI_Win_unlock(0, window);
    MPI_Barrier(comm);
    MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, window);
    MPI_Get(&count, 1, MPI_INT, 0, 0, 1, MPI_INT, window);
    MPI_Win_unlock(0, window);
    MPI_Win_free(&window);
    return count;
}

int main(int argc, char **argv)
{
    const struct world world = join_world(argc, argv);
    MPI_Comm node = MPI_COMM_NULL;
    MPI_Win window = MPI_WIN_NULL;
    int *counter = NULL;

    put_to_next(world);
    MPI_Win_allocate(sizeof(int), sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, (void *)&counter,
                     &window);
    require_equal("the count", count_ranks(MPI_COMM_WORLD, window, counter), world.size);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Win_allocate_shared(sizeof(int), sizeof(int), MPI_INFO_NULL, node, (void *)&counter,
                            &window);
    printf("%d share a window\n", count_ranks(node, window, counter));
    MPI_Comm_free(&node);
    return MPI_Finalize();
}
