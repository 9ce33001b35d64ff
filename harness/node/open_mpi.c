#include "node/open_mpi.h"

#include "node/node.h"
#include "util/files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Arguments that fit one by one may be too long for exec as a single variable. */
enum { LONGEST_ARGUMENTS = 32768 };

/* MPI_Comm_spawn passes on the parent's settings, and with them the folder of the parent's node. */
static bool is_in_scratch_space(const char *value)
{
    char *scratch = parent_folder(node.folder);
    const size_t length = strlen(scratch);
    const bool is_inside = strncmp(value, scratch, length) == 0 && value[length] == '/';

    free(scratch);
    return is_inside;
}

static void add_defaults(struct words *env)
{
    /* Naming a component that a release lacks is an error, and excluding one is not. */
    const struct {
        const char *name;
        const char *value;
    } defaults[] = {
        /* In 4.1, each of these takes a rank that its own launcher did not start for a singleton.
         */
        {"OMPI_MCA_schizo", "^orte,slurm,flux,jsm,alps"},
        /* Each simulated node would bind its ranks to the same cores. */
        {"OMPI_MCA_hwloc_base_binding_policy", "none"},
        {"OMPI_MCA_mpi_yield_when_idle", "1"},
        /* Shared memory within a node, and loopback between nodes. 5.0 takes vader to mean sm. */
        {"OMPI_MCA_pml", "ob1"},
        {"OMPI_MCA_btl", "self,vader,tcp"},
        {"OMPI_MCA_btl_tcp_if_include", "lo"},
        /* These open the network themselves. The list also replaces Debian's, which excludes pt2pt,
         * the only one-sided component of 4.1 that works over TCP. */
        {"OMPI_MCA_osc", "^ucx,portals4"},
        {"OMPI_MCA_coll", "^ucc,hcoll,portals4"},
        /* For a user who asks for UCX or libfabric, and for OpenSHMEM, which has only UCX. */
        {"UCX_NET_DEVICES", "lo"},
        {"FI_PROVIDER", "tcp"},
        {"FI_TCP_IFACE", "lo"},
        /* In /dev/shm, the files of different nodes and runs could collide, and would outlast a
         * rank that is killed. The other shmem components make a file there to test themselves. */
        {"OMPI_MCA_shmem", "mmap"},
        {"OMPI_MCA_btl_vader_backing_directory", node.session},
        {"OMPI_MCA_btl_sm_backing_directory", node.session},
        {"OMPI_MCA_osc_sm_backing_directory", node.session},
        {"OMPI_MCA_osc_rdma_backing_directory", node.session},
        {"OMPI_MCA_osc_ucx_backing_directory", node.session},
    };

    for (size_t i = 0; i < COUNT_OF(defaults); i++) {
        const char *given = env_get(env, defaults[i].name);

        if (!given || is_in_scratch_space(given))
            env_set(env, defaults[i].name, defaults[i].value);
    }
}

static void describe_job(struct words *env, const struct job *job)
{
    const struct job_spec *spec = &job->spec;
    const uint32_t absent = *spec->parent_nspace ? 0 : node.absent.ranks;
    struct text leaders = {0};
    struct text sizes = {0};

    for (uint32_t app = 0; app < spec->app_count; app++) {
        text_separate(&leaders, " ");
        text_printf(&leaders, "%u", job_spec_app_leader(spec, app));
        text_separate(&sizes, " ");
        text_printf(&sizes, "%u", spec->apps[app].size + (app + 1 == spec->app_count ? absent : 0));
    }
    env_set_number(env, "OMPI_UNIVERSE_SIZE", node.placement.size + node.absent.ranks);
    env_set_number(env, "OMPI_COMM_WORLD_SIZE", spec->nodes.count + absent);
    env_set_number(env, "OMPI_COMM_WORLD_LOCAL_SIZE", job->local.count);
    env_set_number(env, "OMPI_NUM_APP_CTX", spec->app_count);
    env_set(env, "OMPI_FIRST_RANKS", text_string(&leaders));
    env_set(env, "OMPI_APP_CTX_NUM_PROCS", text_string(&sizes));
    /* 4.1's "maxprocs", which a spawned job would take from its parent. */
    env_set_number(env, "OMPI_MCA_orte_ess_num_procs", spec->nodes.count + absent);
    text_free(&sizes);
    text_free(&leaders);
}

/* 4.1 fills MPI_INFO_ENV from these. */
static void describe_program(struct words *env, const struct app_spec *app)
{
    char *folder = *app->folder ? xstrdup(app->folder) : getcwd(NULL, 0);
    struct text arguments = {0};

    for (size_t i = 1; i < app->argv.count; i++)
        text_printf(&arguments, "%s%s", i > 1 ? " " : "", app->argv.items[i]);
    env_set(env, "OMPI_COMMAND", base_name(app->path));
    if (arguments.length && arguments.length <= LONGEST_ARGUMENTS)
        env_set(env, "OMPI_ARGV", text_string(&arguments));
    else
        env_unset(env, "OMPI_ARGV");
    env_set(env, "OMPI_MCA_initial_wdir", folder ? folder : ".");
    text_free(&arguments);
    free(folder);
}

static void describe_rank(struct words *env, const struct job *job, uint32_t rank)
{
    const struct numbers *earlier = &job->spec.earlier;
    const uint32_t local_rank = rank_set_position(&job->local, rank);
    char *folder = job_rank_folder(job, rank);

    env_set_number(env, "OMPI_COMM_WORLD_RANK", rank);
    env_set_number(env, "OMPI_COMM_WORLD_LOCAL_RANK", local_rank);
    env_set_number(env, "OMPI_COMM_WORLD_NODE_RANK",
                   local_rank + (node.index < earlier->count ? earlier->items[node.index] : 0));
    env_set(env, "OMPI_FILE_LOCATION", folder);
    free(folder);
}

void open_mpi_prepare(struct words *env, const struct job *job, uint32_t rank)
{
    add_defaults(env);
    /* -model tests whether the library sets the rest. An imitated host leaves that to it too. */
    if (job->spec.model || profile_is_set(&node.profile))
        return;
    describe_job(env, job);
    describe_program(env, &job->spec.apps[job_spec_app_of(&job->spec, rank)]);
    describe_rank(env, job, rank);
}
