/* Tells this node's server of process sets, for the controller. */
#include "wire/pset.h"
#include "node/families.h"
#include "node/node.h"
#include "node/node_command.h"
#include "util/number.h"
#include "value/attr_pmix.h"

#include <pmix_server.h>

static void finish(uint64_t command, pmix_status_t status)
{
    /* Up to 4.2.2 the status is an unset variable, and neither call can fail. */
    if (status == PMIX_OPERATION_SUCCEEDED || node.library_version <= VERSION_NUMBER(4, 2, 2))
        status = PMIX_SUCCESS;
    node_command_done(command, (struct answer){.status = status});
}

/* Neither call has a non-blocking form. Each waits for one turn of the library's thread. */
static void define_set(uint64_t command, const struct attrs *arguments)
{
    const struct attrs *members = attrs_items(arguments, PMIX_PSET_MEMBERS);
    pmix_proc_t *procs = xcalloc(members->count, sizeof(*procs));

    for (size_t i = 0; i < members->count; i++)
        procs[i] = attr_to_proc(&members->items[i]);
    finish(command, PMIx_server_define_process_set(
                        procs, members->count, (char *)attrs_string(arguments, PMIX_PSET_NAME)));
    free(procs);
}

static void delete_set(uint64_t command, const struct attrs *arguments)
{
    finish(command,
           PMIx_server_delete_process_set((char *)attrs_string(arguments, PMIX_PSET_NAME)));
}

void pset_install(void)
{
    node_command_offer(COMMAND_DEFINE_PSET, define_set);
    node_command_offer(COMMAND_DELETE_PSET, delete_set);
}
