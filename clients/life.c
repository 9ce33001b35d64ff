/* Life around the library: a server's start and end, a rank's surroundings, a site's settings, and
 * stalls. */
#include "life.h"

#include "lib/check_table.h"
#include "lib/expect.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>

#define TOOLS PMIX_SERVER_TOOL_SUPPORT
#define SYSTEM TOOLS " " PMIX_SERVER_SYSTEM_SUPPORT
#define SESSION TOOLS " " PMIX_SERVER_SESSION_SUPPORT
#define SCHEDULER TOOLS " " PMIX_SERVER_SCHEDULER

#define FIFTY "abcdefghijabcdefghijabcdefghijabcdefghijabcdefghij"
#define OMPI_PARAMETERS "btl = self,sm,vader,tcp,uct\ncoll = basic,libnbc,self,tuned\n"

enum { CHOSEN_PORT = 20000 };

static void report_uri(struct client *c, struct info_list *settings)
{
    info_add_string(settings, PMIX_TCP_REPORT_URI, client_text(c, "%s/uri", c->role));
}

static void limit_socket_mode(struct client *c, struct info_list *settings)
{
    (void)c;
    info_add_u32(settings, PMIX_SOCKET_MODE, S_IRWXU);
}

static void expect_singleton(struct client *c, struct info_list *settings)
{
    (void)c;
    info_add_string(settings, PMIX_SINGLETON, "singleton.0");
}

static void use_odd_identity(struct client *c, struct info_list *settings)
{
    (void)c;
    info_add_string(settings, PMIX_SERVER_NSPACE, "rm-1.example@2.3");
    info_add_rank(settings, PMIX_SERVER_RANK, INT32_MAX);
}

static void use_longest_identity(struct client *c, struct info_list *settings)
{
    (void)c;
    info_add_string(settings, PMIX_SERVER_NSPACE, FIFTY FIFTY FIFTY FIFTY FIFTY "12345");
}

static void select_by_subnet(struct client *c, struct info_list *settings)
{
    info_add_string(settings, PMIX_TCP_IF_INCLUDE, scene_of(c)->text);
}

/* The port is bound and not listened on, so a rank that is sent there is refused at once. */
static void ask_for_taken_port(struct client *c, struct info_list *settings)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof(address);
    const int holder = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);

    need_system(c,
                holder >= 0 && bind(holder, (struct sockaddr *)&address, size) == 0 &&
                    getsockname(holder, (struct sockaddr *)&address, &size) == 0,
                "taking a port");
    info_add(settings, PMIX_TCP_IPV4_PORT, &(int){ntohs(address.sin_port)}, PMIX_INT);
}

static void ask_for_port(struct client *c, struct info_list *settings)
{
    (void)c;
    info_add(settings, PMIX_TCP_IPV4_PORT, &(int){CHOSEN_PORT}, PMIX_INT);
}

static void expect_port(struct client *c)
{
    EXPECT_CONTAINS(c, "the server's address", getenv("PMIX_SERVER_URI4"),
                    client_text(c, ":%d", CHOSEN_PORT));
}

/* PMIX_ALLOC_MAU, PMIX_RESOURCE_UNIT and its structure are newer than our headers. */
static void state_allocation_unit(struct client *c, struct info_list *settings)
{
    enum { RESOURCE_UNIT = 72 };
    struct {
        pmix_device_type_t type;
        size_t count;
    } unit = {PMIX_DEVTYPE_GPU, 2};

    if (!library_is_at_least(6, 0, 0))
        check_skip(c, "needs libpmix 6.0");
    info_add(settings, "pmix.alloc.mau", &(pmix_data_array_t){RESOURCE_UNIT, 1, &unit},
             PMIX_DATA_ARRAY);
}

static void move_folder_away(struct client *c)
{
    need_system(c, rename(server_folder(c), client_text(c, "%s/moved", system_folder(c))) == 0,
                "moving the folder");
}

static void make_folder_a_link(struct client *c)
{
    move_folder_away(c);
    need_system(c, symlink("moved", server_folder(c)) == 0, "making a link");
}

static void restrict_new_files(struct client *c)
{
    (void)c;
    umask(S_IRWXG | S_IRWXO);
}

static void expect_hash_store(struct client *c)
{
    EXPECT_STRING(c, "the datastores that the server offers", getenv("PMIX_GDS_MODULE"), "hash");
}

/* A library need not set these, but one that it sets must describe this rank. */
static void expect_model_variables(struct client *c)
{
    const char *const variables[][2] = {
        {"OMPI_COMM_WORLD_RANK", client_text(c, "%u", c->rank)},
        {"OMPI_COMM_WORLD_LOCAL_RANK", client_text(c, "%u", c->rank)},
        {"OMPI_COMM_WORLD_SIZE", "2"},
        {"OMPI_COMM_WORLD_LOCAL_SIZE", "2"},
        {"OMPI_NUM_APP_CTX", "2"},
        {"OMPI_FIRST_RANKS", "0 1"},
        {"OMPI_COMMAND", client_text(c, "app%u", c->rank)},
    };

    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i][0]);

        if (value)
            EXPECT_STRING(c, variables[i][0], value, variables[i][1]);
    }
}

#define SCENE(name_, req_, ...)                     \
    {                                               \
        .name = (name_), .req = (req_), __VA_ARGS__ \
    }
#define RESTART(name, ...) SCENE("restart-" name, "LIFE-01", __VA_ARGS__)
#define FOLDER(name, ...) SCENE("folder-" name, "LIFE-02", __VA_ARGS__)
#define START(name, ...) SCENE("start-" name, "LIFE-03", __VA_ARGS__)
#define RANK(name, ...) SCENE("rank-" name, "LIFE-04", __VA_ARGS__)
#define VARIABLE(name, edits) SCENE("variable-" name, "LIFE-04", .rank_env = (edits))
#define BAD_VARIABLE(name, edits) \
    SCENE("variable-" name, "INIT-02", .rank_env = (edits), .may_not_connect = true)
#define SITE(name, ...) SCENE("site-" name, "LIFE-05", __VA_ARGS__)
#define PARAMETER(name, setting) SITE(name, .flags = TOOLS, .host_env = "PMIX_MCA_" setting)
#define MODEL(name, ...) SCENE("model-" name, "LIFE-05", .model = "ompi", __VA_ARGS__)
#define STALL(name, kind) SCENE("stall-" name, "LIFE-06", .stall = (kind))

#define IN_ROLE(role, flags_)                                               \
    RESTART(role "-killed", .flags = (flags_), .predecessor = KILLED),      \
        FOLDER(role "-files", .flags = (flags_), .aftermath = KEEPS_FILES), \
        FOLDER(role "-mode", .flags = (flags_), .aftermath = KEEPS_MODE),   \
        FOLDER(role "-leftovers", .flags = (flags_), .aftermath = LEAVES_NOTHING)

static const struct scene scenes[] = {
    IN_ROLE("plain", NULL),
    IN_ROLE("tools", TOOLS),
    IN_ROLE("system", SYSTEM),
    IN_ROLE("session", SESSION),
    IN_ROLE("scheduler", SCHEDULER),
    RESTART("system-finalized", .flags = SYSTEM, .predecessor = FINALIZED),
    RESTART("plain-in-process", .predecessor = IN_SAME_PROCESS),
    RESTART("system-in-process", .flags = SYSTEM, .predecessor = IN_SAME_PROCESS),
    RESTART("model-in-process", .predecessor = IN_SAME_PROCESS, .model = "ompi",
            .parameters = OMPI_PARAMETERS),
    FOLDER("shared-files", .flags = TOOLS, .mode = 01777, .aftermath = KEEPS_FILES),
    FOLDER("shared-mode", .flags = TOOLS, .mode = 01777, .aftermath = KEEPS_MODE),
    FOLDER("topology-leftovers", .flags = PMIX_SERVER_SHARE_TOPOLOGY, .aftermath = LEAVES_NOTHING),
    FOLDER("odd-name", .flags = TOOLS, .folder = "a b:c;d,%s" FIFTY FIFTY FIFTY "/"),
    FOLDER("link", .flags = TOOLS, .prepare_host = make_folder_a_link, .may_not_start = true),
    FOLDER("link-files", .flags = TOOLS, .prepare_host = make_folder_a_link, .may_not_start = true,
           .aftermath = KEEPS_FILES),
    FOLDER("missing", .flags = TOOLS, .prepare_host = move_folder_away, .may_not_start = true),

    START("gateway", .flags = PMIX_SERVER_GATEWAY " " PMIX_IOF_LOCAL_OUTPUT),
    START("monitoring", .flags = PMIX_SERVER_ENABLE_MONITORING),
    START("homogeneous", .flags = PMIX_HOMOGENEOUS_SYSTEM " " PMIX_SERVER_SHARE_TOPOLOGY),
    START("one-listener", .flags = PMIX_SINGLE_LISTENER " " PMIX_USOCK_DISABLE,
          .configure = limit_socket_mode),
    START("report-uri", .configure = report_uri),
    START("singleton", .configure = expect_singleton),
    START("odd-identity", .flags = TOOLS, .configure = use_odd_identity),
    START("longest-identity", .configure = use_longest_identity),
    START("subnet", .configure = select_by_subnet, .text = "127.0.0.0/8"),
    START("subnet-of-one", .configure = select_by_subnet, .text = "127.0.0.1/32"),
    START("subnet-by-mask", .configure = select_by_subnet, .text = "127.0.0.0/255.0.0.0"),
    START("subnet-in-list", .configure = select_by_subnet, .text = "127.0.0.0/8,lo"),
    START("allocation-unit", .flags = PMIX_SERVER_SCHEDULER, .configure = state_allocation_unit),
    START("port", .prepare_host = isolate_network, .configure = ask_for_port,
          .after_init = expect_port),
    START("port-taken", .prepare_host = isolate_network, .configure = ask_for_taken_port,
          .may_not_start = true),
    START("crowded", .flags = TOOLS, .prepare_host = crowd_descriptors),
    START("no-passwd", .flags = TOOLS, .prepare_host = hide_passwd, .model = "ompi"),
    START("no-stdin", .prepare_host = close_standard_input),
    START("umask", .flags = TOOLS, .prepare_host = restrict_new_files),

    RANK("folder-hidden", .before_init = hide_server_folder),
    RANK("folder-read-only", .before_init = protect_server_folder),
    RANK("address-taken", .before_init = take_addresses),
    RANK("address-taken-in-one", .before_init = take_addresses, .spares_first_rank = true),
    RANK("address-taken-later", .after_init = take_addresses),
    RANK("no-passwd", .before_init = hide_passwd),
    RANK("crowded", .before_init = crowd_descriptors),
    RANK("folder-deleted", .before_init = leave_deleted_folder),
    RANK("constant-uri", .gives_uri = true),
    RANK("after-silent-caller", .before_init = call_server, .text = ""),
    RANK("after-web-request", .before_init = call_server, .text = "GET / HTTP/1.0\r\n\r\n" FIFTY),
    RANK("after-short-greeting", .before_init = call_server, .text = "hi"),
    RANK("own-datastore", .rank_env = "PMIX_MCA_gds=hash", .spares_first_rank = true),

    VARIABLE("no-home", "HOME USER LOGNAME PATH"),
    VARIABLE("no-datastore", "PMIX_GDS_MODULE"),
    VARIABLE("no-security", "PMIX_SECURITY_MODE"),
    VARIABLE("no-extras", "PMIX_HOSTNAME PMIX_VERSION PMIX_BFROP_BUFFER_TYPE"),
    BAD_VARIABLE("no-rank", "PMIX_RANK"),
    BAD_VARIABLE("no-namespace", "PMIX_NAMESPACE"),
    BAD_VARIABLE("no-uri", "PMIX_SERVER_URI*"),
    BAD_VARIABLE("other-rank", "PMIX_RANK=7"),
    BAD_VARIABLE("other-namespace", "PMIX_NAMESPACE=" FIFTY FIFTY FIFTY FIFTY FIFTY FIFTY),
    BAD_VARIABLE("empty-uri", "PMIX_SERVER_URI*="),
    BAD_VARIABLE("uri-without-address", "PMIX_SERVER_URI*=server.0"),
    SCENE("variable-uri-cut-short", "INIT-02", .rank_env = "PMIX_SERVER_URI*=server.0;tcp",
          .before_init = isolate_network, .may_not_connect = true),
    BAD_VARIABLE("odd-version", "PMIX_VERSION=6"),
    BAD_VARIABLE("unknown-datastore", "PMIX_GDS_MODULE=none"),
    BAD_VARIABLE("unknown-security", "PMIX_SECURITY_MODE=unknown"),
    BAD_VARIABLE("other-security", "PMIX_MCA_psec=none PMIX_SECURITY_MODE=none"),

    SITE("file", .parameters = "# the site's\n\n  gds =  hash  \n",
         .after_init = expect_hash_store),
    SITE("file-at-home", .parameters = "gds = hash\n", .parameters_are_at_home = true,
         .after_init = expect_hash_store),
    SITE("file-unfinished", .parameters = "unknown = 1\nempty =\ngds = hash",
         .after_init = expect_hash_store),
    SITE("file-overridden", .parameters = "gds = ^hash\n", .host_env = "PMIX_MCA_gds=hash",
         .after_init = expect_hash_store),
    SITE("file-unnamed", .host_env = "PMIX_MCA_mca_base_param_files="),
    SITE("no-security", .flags = TOOLS, .host_env = "PMIX_MCA_psec=none"),
    SITE("described-buffers", .flags = TOOLS, .host_env = "PMIX_MCA_bfrops_base_default_type=2"),
    SITE("no-compression", .host_env = "PMIX_MCA_pcompress=^zlib,zlibng,zstd,lz4",
         .card_size = 100000),
    SITE("all-compressed", .host_env = "PMIX_MCA_pcompress_base_limit=1", .card_size = 200),
    SITE("below-compression", .host_env = "PMIX_MCA_pcompress_base_limit=1000000",
         .card_size = 100000),
    SITE("above-compression", .card_size = 1000000),
    SITE("below-message-limit", .host_env = "PMIX_MCA_ptl_base_max_msg_size=1",
         .card_size = 400000),

    PARAMETER("no-message-limit", "ptl_base_max_msg_size=0"),
    PARAMETER("no-handshake-wait", "ptl_base_handshake_wait_time=0"),
    PARAMETER("no-retries", "ptl_base_max_retries=0"),
    PARAMETER("no-output-limit", "pmix_output_limit=0"),
    PARAMETER("no-event-window", "pmix_event_caching_window=0"),
    PARAMETER("one-cached-event", "pmix_max_events=1"),
    PARAMETER("no-cached-output", "pmix_max_iof_cache=0"),
    PARAMETER("no-eviction-time", "pmix_event_eviction_time=0"),
    PARAMETER("statistics-thread", "pstat_base_use_separate_thread=1"),
    PARAMETER("sensor-thread", "psensor_base_use_separate_thread=1"),
    SITE("bound-thread", .prepare_host = bind_library_thread, .after_init = expect_bound_thread),
    SITE("bound-thread-range", .prepare_host = bind_library_thread, .text = "range",
         .after_init = expect_bound_thread),
    PARAMETER("bound-thread-garbled", "pmix_progress_thread_cpus=x,,-"),
    PARAMETER("load-errors", "mca_base_component_show_load_errors=^ptl,gds/hash"),
    PARAMETER("component-path", "mca_base_component_path=" FIFTY FIFTY FIFTY FIFTY FIFTY FIFTY),
    PARAMETER("private-networks-garbled", "pmix_net_private_ipv4=x;10.0.0.0/0;1.2.3.4/32"),
    PARAMETER("verbose",
              "mca_base_verbose=level:100 PMIX_MCA_ptl_base_verbose=100 "
              "PMIX_MCA_gds_base_verbose=100 PMIX_MCA_bfrops_base_verbose=100 "
              "PMIX_MCA_pmix_server_base_verbose=100 PMIX_MCA_pmix_client_get_verbose=100"),
    PARAMETER("full-names", "pmix_keep_fqdn_hostnames=1"),
    PARAMETER("tagged-output", "iof_tag_output=1"),
    PARAMETER("small-buffers", "bfrops_base_initial_size=1"),
    PARAMETER("no-doubling", "bfrops_base_threshold_size=1"),
    PARAMETER("log-order", "plog_base_order=stdfd"),
    PARAMETER("no-private-networks", "pmix_net_private_ipv4="),

    MODEL("one-app", .has_two_apps = false),
    MODEL("one-app-with-file", .parameters = OMPI_PARAMETERS),
    MODEL("empty-parameter", .parameters = "btl =\npm_x = 1\ncoll"),
    MODEL("two-apps", .has_two_apps = true),
    MODEL("two-apps-with-file", .has_two_apps = true, .parameters = OMPI_PARAMETERS),
    MODEL("variables", .has_two_apps = true, .after_init = expect_model_variables),
    SCENE("model-unknown", "LIFE-05", .model = "unknown,mpich", .parameters = OMPI_PARAMETERS),

    STALL("connect", SLOW_CONNECT),
    STALL("finalize", SLOW_FINALIZE),
    STALL("server", BUSY_SERVER),
};

int main(int argc, char **argv)
{
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        add_check(
            (struct client_check)PRIVATE(scenes[i].name, scenes[i].req, play_scene, &scenes[i]));
    add_cycle_checks();
    return run_added_checks(argc, argv, "life");
}
