#include "node/server.h"

#include "node/connections.h"
#include "node/families.h"
#include "node/job_info.h"
#include "node/module.h"

static struct info_list server_settings(void)
{
    struct info_list settings = {0};
    char *hostname = node_host_name(node.profile.host_names, node.index);

    info_add_string(&settings, PMIX_HOSTNAME, hostname);
    /* Never the user's TMPDIR: 4.2 can delete these folders with all they hold. */
    info_add_string(&settings, PMIX_SERVER_TMPDIR, node.folder);
    info_add_string(&settings, PMIX_SYSTEM_TMPDIR, node.folder);
    info_add_string(&settings, PMIX_TCP_IF_INCLUDE, "lo");
    info_add_bool(&settings, PMIX_TCP_DISABLE_IPV6, true);
    info_add_bool(&settings, PMIX_SERVER_REMOTE_CONNECTIONS, false);
    server_info_add(&settings);
    free(hostname);
    return settings;
}

bool server_start(bool local_fence_shortcut)
{
    struct info_list settings = server_settings();
    struct error error;

#define INSTALL(name) name##_install();
    FAMILIES(INSTALL)
    setenv("TMPDIR", node.folder, 1);
    setenv("PMIX_MCA_pmix_server_fence_localonly_opt", local_fence_shortcut ? "1" : "0", 1);

    const pmix_status_t status = PMIx_server_init(module_get(), settings.items, settings.count);

    info_list_free(&settings);
    if (status != PMIX_SUCCESS) {
        node_trouble(BLAME_HARNESS, "PMIx_server_init failed with %s", PMIx_Error_string(status));
        return false;
    }
    if (!connections_find_listener(&error)) {
        node_trouble(BLAME_HARNESS, "%s", error.text);
        return false;
    }
    notify_watch_server();
    return true;
}

pmix_value_t *server_lookup(const pmix_proc_t *proc, const char *key)
{
    struct info_list directives = {0};
    pmix_value_t *value = NULL;

    info_add_bool(&directives, PMIX_OPTIONAL, true);

    const pmix_status_t status = PMIx_Get(proc, key, directives.items, directives.count, &value);

    info_list_free(&directives);
    return status == PMIX_SUCCESS ? value : NULL;
}
