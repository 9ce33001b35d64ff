/* monitor: the controller watches files. Heartbeats never leave the library. */
#include "wire/monitor.h"

#include "node/families.h"
#include "node/module.h"

static pmix_status_t on_monitor(const pmix_proc_t *requestor, const pmix_info_t *monitor,
                                pmix_status_t error, const pmix_info_t info[], size_t ninfo,
                                pmix_info_cbfunc_t cbfunc, void *cbdata)
{
    static const char *const directives[] = {PMIX_MONITOR_ID,
                                             PMIX_MONITOR_APP_CONTROL,
                                             PMIX_MONITOR_FILE_SIZE,
                                             PMIX_MONITOR_FILE_ACCESS,
                                             PMIX_MONITOR_FILE_MODIFY,
                                             PMIX_MONITOR_FILE_CHECK_TIME,
                                             PMIX_MONITOR_FILE_DROPS,
                                             PMIX_MONITOR_TARGET_NODES,
                                             PMIX_RANGE,
                                             PMIX_TIMEOUT,
                                             NULL};
    static const struct upcall_kind kind = {.callback = CALLBACK_MONITOR, .directives = directives};
    struct upcall *upcall = upcall_create(&kind, requestor, complete_with_results(cbfunc, cbdata));

    attrs_add_info(&upcall->arguments, ARG_MONITOR, monitor, monitor ? 1 : 0);
    attrs_add_number(&upcall->arguments, ARG_STATUS, PMIX_STATUS, error);
    upcall_copy_directives(upcall, info, ninfo);
    return upcall_post(upcall);
}

void monitor_install(void)
{
    /* Up to 6.0, any sensor that is loaded keeps every request from the host. */
    if (node.host_monitors)
        setenv("PMIX_MCA_psensor", "^heartbeat,file", 1);
    OFFER(monitor, CALLBACK_MONITOR, on_monitor);
}
