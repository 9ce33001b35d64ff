/* The client of scripts/bench: init, fence, finalize. It takes no arguments and nothing of the
 * harness, so that any host can run it. */
#include <pmix.h>

#include <stdio.h>
#include <stdlib.h>

static void require(const char *call, pmix_status_t status)
{
    if (status == PMIX_SUCCESS)
        return;
    fprintf(stderr, "%s failed with %s\n", call, PMIx_Error_string(status));
    exit(EXIT_FAILURE);
}

int main(void)
{
    pmix_proc_t self;

    require("PMIx_Init", PMIx_Init(&self, NULL, 0));
    require("PMIx_Fence", PMIx_Fence(NULL, 0, NULL, 0));
    require("PMIx_Finalize", PMIx_Finalize(NULL, 0));
    /* Some hosts exit with 0 whatever happened, so the benchmark counts these lines. */
    puts("finalized");
    return EXIT_SUCCESS;
}
