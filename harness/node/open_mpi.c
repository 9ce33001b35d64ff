#include "node/open_mpi.h"

#include "node/node.h"
#include "util/files.h"

#include <stdlib.h>
#include <string.h>

/* MPI_Comm_spawn passes on the parent's settings, and with them the folder of the parent's node. */
static bool is_in_scratch_space(const char *value)
{
    char *scratch = parent_folder(node.folder);
    const size_t length = strlen(scratch);
    const bool is_inside = strncmp(value, scratch, length) == 0 && value[length] == '/';

    free(scratch);
    return is_inside;
}

void open_mpi_add_defaults(struct words *env)
{
    const struct {
        const char *name;
        const char *value;
    } defaults[] = {
        /* Otherwise 4.1 runs every rank as a job of its own. */
        {"OMPI_MCA_schizo", "^orte"},
        /* Each simulated node would bind its ranks to the same cores. */
        {"OMPI_MCA_hwloc_base_binding_policy", "none"},
        {"OMPI_MCA_mpi_yield_when_idle", "1"},
        /* All traffic stays on loopback. */
        {"OMPI_MCA_pml", "ob1"},
        {"OMPI_MCA_btl", "self,tcp"},
        {"OMPI_MCA_btl_tcp_if_include", "lo"},
        /* Shared-memory files are named by the real host and the local rank, and would collide. */
        {"OMPI_MCA_btl_vader_backing_directory", node.session},
        {"OMPI_MCA_btl_sm_backing_directory", node.session},
        {"OMPI_MCA_osc_sm_backing_directory", node.session},
        {"OMPI_MCA_osc_rdma_backing_directory", node.session},
    };

    for (size_t i = 0; i < COUNT_OF(defaults); i++) {
        const char *given = env_get(env, defaults[i].name);

        if (!given || is_in_scratch_space(given))
            env_set(env, defaults[i].name, defaults[i].value);
    }
}
