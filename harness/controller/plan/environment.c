#include "plan/environment.h"

#include "calls/board.h"
#include "util/files.h"
#include "wire/check_needs.h"
#include "wire/memcheck.h"
#include "wire/record.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* hwloc's GL plugin would try to connect to X displays. */
#define WITHOUT_DISPLAYS "-gl"

#define MATCHES(name, patterns) matches_any(name, patterns, COUNT_OF(patterns))

static bool matches_any(const char *name, const char *const patterns[], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (fnmatch(patterns[i], name, 0) == 0)
            return true;
    }
    return false;
}

static bool is_inherited(const char *name, const struct library_choice *library)
{
    /* These locate an installation's files, and are valid only for the user's own library. */
    static const char *const locations[] = {
        "PMIX_PREFIX",
        "PMIX_INSTALL_PREFIX",
        "PMIX_EXEC_PREFIX",
        "PMIX_DESTDIR",
        "PMIX_*LIBDIR",
        "PMIX_*DATADIR",
        "PMIX_SYSCONFDIR",
        "PMIX_MCA_mca_base_component_path",
        "PMIX_MCA_mca_component_path",
    };
    /* These would take the server off loopback, or are an outer harness's variables for its
     * ranks. */
    static const char *const refused[] = {
        "PMIX_MCA_ptl",
        "PMIX_MCA_ptl_*_if_*",
        "PMIX_MCA_ptl_*_port*",
        "PMIX_MCA_ptl_*_family",
        "PMIX_MCA_ptl_*_uri",
        ENV_CHANNEL_FD,
        ENV_CHANNEL_INODE,
        ENV_CALL_BOARD,
        ENV_NSPACE,
        ENV_PLACEMENT,
        ENV_NET_TEST,
        ENV_NET_KEY,
        ENV_UNKNOWN_LAYOUT,
        ENV_HOST,
        ENV_HOST_SLOTS,
        ENV_HOST_KEYS,
        ENV_HOST_NAMES,
        ENV_JOB_RANKS,
        ENV_JOB_NODES,
        ENV_MEMCHECK,
    };
    /* By these, an enclosing mpirun would claim our ranks as its own. */
    static const char *const of_mpirun[] = {
        "OMPI_MCA_ess",
        "OMPI_MCA_ess_base_*",
        "OMPI_MCA_orte_launch",
        "OMPI_MCA_orte_*_uri",
        "OMPI_MCA_orte_ess_*",
        "OMPI_MCA_orte_*_session_dir",
        "OMPI_MCA_orte_tmpdir_base",
        "OMPI_PARENT_PORT",
        "OMPI_COMM_WORLD_*",
    };
    static const char *const tuning[] = {"PMIX_MCA_*", "PMIX_DEBUG"};

    if (MATCHES(name, locations))
        return !library->path;
    if (MATCHES(name, refused) || MATCHES(name, of_mpirun))
        return false;
    /* The rest of PMIX_* is how an enclosing job, such as Slurm's, names its own server. */
    return MATCHES(name, tuning) || fnmatch("PMIX_*", name, 0) != 0;
}

static struct words inherit(const struct library_choice *library)
{
    struct words env = {0};

    for (char *const *entry = environ; *entry; entry++) {
        char *name = must_have(strndup(*entry, strcspn(*entry, "=")));

        if (is_inherited(name, library))
            words_add(&env, *entry);
        free(name);
    }

    if (!env_get(&env, "HWLOC_COMPONENTS"))
        env_set(&env, "HWLOC_COMPONENTS", WITHOUT_DISPLAYS);
    return env;
}

static void choose_library(struct words *env, const struct library_choice *library)
{
    if (library->folder)
        env_prepend(env, "LD_LIBRARY_PATH", library->folder);
    if (!library->prefix)
        return;

    /* An installation that was moved finds its plugins and help files only if it is told. */
    char *data = xasprintf("%s/share/pmix", library->prefix);

    if (path_exists(data))
        env_set(env, "PMIX_PREFIX", library->prefix);
    free(data);
}

/* The library's own channels would write to syslog, or send mail, before the host is asked. */
static void confine_logging(struct words *env, bool may_use_syslog)
{
    env_set(env, "PMIX_MCA_plog", may_use_syslog ? "^smtp" : "^smtp,syslog");
}

struct words environment_for_node(const struct library_choice *library)
{
    struct words env = inherit(library);

    choose_library(&env, library);
    return env;
}

/* Turns off hwloc's search for PCI devices and GPUs and its visit to every core, which take much of
 * a process's start. Not with -net-test, whose fabric is among those devices, or if the user has
 * configured hwloc. */
static void shorten_discovery(struct words *env, const struct plan *plan)
{
    if (plan->host.net_test || strcmp(env_get(env, "HWLOC_COMPONENTS"), WITHOUT_DISPLAYS) != 0 ||
        env_get(env, "HWLOC_PLUGINS_PATH"))
        return;
    env_set(env, "HWLOC_COMPONENTS", WITHOUT_DISPLAYS ",-linuxio,-x86");
    env_set(env, "HWLOC_PLUGINS_PATH", "");
}

/* 4.2's datastore fills a 4 MiB index with zeros for each job. At 24 bytes a rank, this size still
 * holds MAX_RANKS. Server and clients must agree on it, so a launcher's ranks are left alone, as is
 * a job whose launch is measured. */
static void shrink_datastore_index(struct words *env, const struct plan *plan)
{
    if (!plan->shared.launcher.command && !plan_measures_launch(plan) &&
        !env_get(env, "NS_META_SEG_SIZE"))
        env_set_number(env, "NS_META_SEG_SIZE", (uint64_t)MAX_RANKS * 32);
}

static void take_shortcuts(struct words *env, const struct plan *plan)
{
    if (!plan->host.takes_shortcuts)
        return;
    shorten_discovery(env, plan);
    shrink_datastore_index(env, plan);
}

struct words environment_for_servers(const struct plan *plan)
{
    struct words env = inherit(&plan->shared.server_library);

    for (size_t i = 0; i < plan->host.server_exports.count; i++)
        env_assign(&env, plan->host.server_exports.items[i]);
    choose_library(&env, &plan->shared.server_library);
    take_shortcuts(&env, plan);
    /* With --syslog the host writes to syslog, and the server would duplicate each message. */
    confine_logging(&env, false);
    return env;
}

char *environment_plain_path(const char *path)
{
    return strpbrk(path, " \t\n:,$'\"")
               ? xasprintf("/proc/%d/fd/%d", getpid(), open(path, O_RDONLY | O_CLOEXEC))
               : xstrdup(path);
}

static void preload(struct words *env, const char *probe)
{
    char *path = environment_plain_path(probe);

    /* It comes first, so that it sees each call as the program makes it. */
    env_prepend(env, "LD_PRELOAD", path);
    /* A program built with AddressSanitizer otherwise refuses to run behind a preloaded library. */
    env_prepend(env, "ASAN_OPTIONS", "verify_asan_link_order=0");
    free(path);
}

/* Whether the key has the Standard's type and meaning, for all that it is about. */
static bool is_as_standard(const struct profile_key *key)
{
    const bool is_of_node = key->source == HOST_NODE_SIZE || key->source == HOST_LOCALLDR;

    return (is_of_node ? key->realm == REALM_NODE : key->realm != REALM_SERVER) &&
           key->source != HOST_KEY_COUNT && key->source == host_key_find(key->key) &&
           key->type == host_keys[key->source].type &&
           (!key->is_local || key->source == HOST_PROCDIR);
}

static void describe_imitation(struct words *env, const struct host_plan *host)
{
    struct text slots = {0};
    struct text keys = {0};

    text_add_slot_names(&slots, plan_slots_served(host, 0));
    for (uint32_t i = 0; i < host->profile.key_count; i++) {
        if (is_as_standard(&host->profile.keys[i]))
            text_printf(&keys, "%s ", host->profile.keys[i].key);
    }
    env_set(env, ENV_HOST, host->profile.title);
    env_set(env, ENV_HOST_SLOTS, text_string(&slots));
    env_set(env, ENV_HOST_KEYS, text_string(&keys));
    if (host->profile.host_names)
        env_set(env, ENV_HOST_NAMES, host->profile.host_names);
    text_free(&keys);
    text_free(&slots);
}

struct words environment_for_ranks(const struct plan *plan)
{
    struct words env = inherit(&plan->shared.client_library);
    struct text rules = {0};

    for (size_t i = 0; i < plan->job.exports.count; i++)
        env_assign(&env, plan->job.exports.items[i]);
    choose_library(&env, &plan->shared.client_library);
    take_shortcuts(&env, plan);
    confine_logging(&env, plan->host.uses_syslog);
    if (plan->job.uses_probe)
        preload(&env, plan->shared.probe);
    env_set(&env, ENV_ON_ABORT, plan->host.abort_only_notifies ? ON_ABORT_NOTIFY : ON_ABORT_END);
    env_set(&env, ENV_MONITOR, plan->host.monitors ? MONITOR_HOST : MONITOR_LIBRARY);
    for (uint32_t i = 0; i < plan->host.rules.count; i++)
        text_printf(&rules, "%s;", plan->host.rules.rules[i].text);
    env_set(&env, ENV_RULES, text_string(&rules));
    text_free(&rules);
    if (profile_is_set(&plan->host.profile))
        describe_imitation(&env, &plan->host);
    if (plan_measures_launch(plan)) {
        env_set_number(&env, ENV_JOB_RANKS, plan->job.placement.size + plan->job.absent.ranks);
        env_set_number(&env, ENV_JOB_NODES, plan->job.placement.nodes + plan->job.absent.nodes);
    }
    return env;
}
