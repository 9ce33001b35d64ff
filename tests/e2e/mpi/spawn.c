/* Spawns copies of itself, and exchanges data with them. */
#include "world.h"

enum { CHILDREN = 3 };

int main(int argc, char **argv)
{
    MPI_Comm others = MPI_COMM_NULL;
    MPI_Comm everyone = MPI_COMM_NULL;
    int other_size = 0;
    const struct world world = join_world(argc, argv);

    MPI_Comm_get_parent(&others);

    const int is_child = others != MPI_COMM_NULL;

    if (!is_child) {
        char size[16];

        snprintf(size, sizeof(size), "%d", CHILDREN);
        MPI_Comm_spawn(argv[0], (char *[]){size, NULL}, CHILDREN, MPI_INFO_NULL, 0, MPI_COMM_WORLD,
                       &others, MPI_ERRCODES_IGNORE);
    }
    MPI_Comm_remote_size(others, &other_size);

    const int their_sum = checked_sum(others, other_size);

    MPI_Intercomm_merge(others, is_child, &everyone);
    printf("%s: sum %d from the other side, %d from both\n", is_child ? "child" : "parent",
           their_sum, checked_sum(everyone, world.size + other_size));
    MPI_Comm_free(&everyone);
    MPI_Comm_disconnect(&others);
    return MPI_Finalize();
}
