/* Prints the variables that mpirun would set, and spawns two children that do the same. */
#include "world.h"

static const char *variable(const char *name)
{
    const char *value = getenv(name);

    return value ? value : "unset";
}

int main(int argc, char **argv)
{
    const struct world world = join_world(argc, argv);
    MPI_Comm others = MPI_COMM_NULL;

    MPI_Comm_get_parent(&others);
    printf("%s %d: rank %s of %s, local %s of %s, on the node %s, universe %s; ",
           others == MPI_COMM_NULL ? "parent" : "child", world.rank,
           variable("OMPI_COMM_WORLD_RANK"), variable("OMPI_COMM_WORLD_SIZE"),
           variable("OMPI_COMM_WORLD_LOCAL_RANK"), variable("OMPI_COMM_WORLD_LOCAL_SIZE"),
           variable("OMPI_COMM_WORLD_NODE_RANK"), variable("OMPI_UNIVERSE_SIZE"));
    printf("%s programs of %s from %s; runs %s %s\n", variable("OMPI_NUM_APP_CTX"),
           variable("OMPI_APP_CTX_NUM_PROCS"), variable("OMPI_FIRST_RANKS"),
           variable("OMPI_COMMAND"), variable("OMPI_ARGV"));
    if (others == MPI_COMM_NULL)
        MPI_Comm_spawn(argv[0], (char *[]){"2", NULL}, 2, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &others,
                       MPI_ERRCODES_IGNORE);
    MPI_Comm_disconnect(&others);
    return MPI_Finalize();
}
