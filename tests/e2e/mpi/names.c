/* Rank 0 publishes a port, which every rank finds until it is withdrawn. */
#include "world.h"

#include <string.h>

#define SERVICE "harness-service"

int main(int argc, char **argv)
{
    const struct world world = join_world(argc, argv);
    char port[MPI_MAX_PORT_NAME] = "";
    char found[MPI_MAX_PORT_NAME] = "";
    int error_class = MPI_SUCCESS;

    if (world.rank == 0) {
        MPI_Open_port(MPI_INFO_NULL, port);
        MPI_Publish_name(SERVICE, MPI_INFO_NULL, port);
    }
    MPI_Bcast(port, sizeof(port), MPI_CHAR, 0, MPI_COMM_WORLD);
    MPI_Lookup_name(SERVICE, MPI_INFO_NULL, found);
    require_equal("whether the port found is the one published", *port && strcmp(found, port) == 0,
                  1);
    MPI_Barrier(MPI_COMM_WORLD);
    if (world.rank == 0) {
        MPI_Unpublish_name(SERVICE, MPI_INFO_NULL, port);
        MPI_Close_port(port);
    }
    MPI_Barrier(MPI_COMM_WORLD);

    /* Which of the two takes errors that belong to no communicator depends on MPI's version. */
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    MPI_Error_class(MPI_Lookup_name(SERVICE, MPI_INFO_NULL, found), &error_class);
    require_equal("the error for a withdrawn name", error_class, MPI_ERR_NAME);
    puts("found the port until it was withdrawn");
    return MPI_Finalize();
}
