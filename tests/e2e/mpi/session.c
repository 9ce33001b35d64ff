/* A collective in a session, without MPI_Init. Needs Open MPI 5. */
#include "world.h"

#if OMPI_MAJOR_VERSION >= 5
int main(int argc, char **argv)
{
    MPI_Session session = MPI_SESSION_NULL;
    MPI_Group group = MPI_GROUP_NULL;
    MPI_Comm comm = MPI_COMM_NULL;

    require_equal("the number of arguments", argc - 1, 1);
    MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &session);
    MPI_Group_from_session_pset(session, "mpi://WORLD", &group);
    MPI_Comm_create_from_group(group, "everyone", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &comm);
    printf("sum %d in a session\n", checked_sum(comm, (int)strtol(argv[1], NULL, 10)));
    MPI_Group_free(&group);
    MPI_Comm_free(&comm);
    return MPI_Session_finalize(&session);
}
#endif
