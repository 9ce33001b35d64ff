/* A process that initializes and finalizes again and again must not grow, and nor must its server.
 * A check is named cycles-ROLE. */
#include "lib/check_table.h"
#include "lib/latency.h"
#include "life.h"
#include "private_tools.h"
#include "wire/memcheck.h"

#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>

/* What is kept shows in every stretch, and what only comes and goes does not. */
enum { STRETCHES = 8, CYCLES_A_STRETCH = 2 };

#define VERBOSE                                                                    \
    "PMIX_MCA_pmix_client_get_verbose=1 PMIX_MCA_pmix_client_fence_verbose=1 "     \
    "PMIX_MCA_pmix_server_get_verbose=1 PMIX_MCA_gds_base_verbose=1 PMIX_DEBUG=1 " \
    "PMIX_MCA_mca_base_component_show_load_errors=^ptl/tool PMIX_MCA_plog_base_order=stdfd"

struct role {
    const char *name;
    void (*stand_in)(struct client *c);
    pmix_status_t (*cycle)(struct client *c, const void *unused);
    const char *flags; /* of the init, separated by spaces */
    const char *environment;
    const char *path_key; /* a directive of the init that names a file */
};

static int64_t heap_bytes(void)
{
    const struct mallinfo2 heap = mallinfo2();

    return (int64_t)(heap.uordblks + heap.hblkhd);
}

static int64_t descriptors(void)
{
    enum { MOST = 256 };
    int64_t count = 0;

    for (int descriptor = 0; descriptor < MOST; descriptor++)
        count += fcntl(descriptor, F_GETFD) >= 0;
    return count;
}

/* The C library gives out the lowest key that is free. */
static int64_t thread_keys(void)
{
    pthread_key_t key = 0;

    if (pthread_key_create(&key, NULL) == 0)
        pthread_key_delete(key);
    return key;
}

static int64_t mappings(void)
{
    FILE *maps = must_have(fopen("/proc/self/maps", "re"));
    int64_t count = 0;

    for (int byte; (byte = getc(maps)) != EOF;)
        count += byte == '\n';
    fclose(maps);
    return count;
}

static const struct {
    const char *name;
    int64_t (*measure)(void);
    int64_t least; /* that a cycle can keep */
} resources[] = {{"memory", heap_bytes, 3 * sizeof(size_t)},
                 {"descriptors", descriptors, 1},
                 {"thread-keys", thread_keys, 1},
                 {"mappings", mappings, 1}};

static pmix_status_t run_stretch(struct client *c, guest_part *cycle, const void *argument)
{
    pmix_status_t status = PMIX_SUCCESS;

    for (int i = 0; i < CYCLES_A_STRETCH && status == PMIX_SUCCESS; i++)
        status = cycle(c, argument);
    return status;
}

static void expect_flat(struct client *c, guest_part *cycle, const void *argument)
{
    bool is_flat[COUNT_OF(resources)] = {0};
    size_t growing = COUNT_OF(resources);
    struct text kept = {0};

    expect_setup(c, HERE, "the first cycle", cycle(c, argument));
    /* The sanitizer's heap cannot be measured, but it reports what a third init allocates and a
     * fourth loses. */
    if (getenv(ENV_MEMCHECK)) {
        for (int stretch = 0; stretch < 2; stretch++)
            expect_status(c, HERE, "a later cycle", run_stretch(c, cycle, argument), PMIX_SUCCESS);
        return;
    }
    for (int stretch = 0; stretch < STRETCHES && growing; stretch++) {
        int64_t before[COUNT_OF(resources)];

        for (size_t i = 0; i < COUNT_OF(resources); i++)
            before[i] = resources[i].measure();

        const pmix_status_t status = run_stretch(c, cycle, argument);

        /* An assertion keeps its texts, also when it holds. */
        if (status != PMIX_SUCCESS)
            expect_status(c, HERE, "a later cycle", status, PMIX_SUCCESS);
        for (size_t i = 0; i < COUNT_OF(resources); i++) {
            const int64_t gain = resources[i].measure() - before[i];

            growing -= !is_flat[i] && gain < CYCLES_A_STRETCH * resources[i].least;
            is_flat[i] |= gain < CYCLES_A_STRETCH * resources[i].least;
        }
    }
    for (size_t i = 0; i < COUNT_OF(resources); i++) {
        if (is_flat[i])
            continue;
        text_separate(&kept, " ");
        text_add(&kept, resources[i].name);
    }
    EXPECT_STRING(c, "what each cycle keeps",
                  kept.length ? client_adopt(c, text_take(&kept)) : "nothing", "nothing");
}

static const struct role *role_of(const struct client *c)
{
    return c->check->data;
}

/* Built once, from `usual` and the role's own directives, so that a cycle allocates nothing. */
static const struct info_list *directives_of(struct client *c,
                                             struct info_list (*usual)(struct client *c))
{
    static struct info_list list;
    const struct role *role = role_of(c);

    if (list.count)
        return &list;

    struct words flags = role->flags ? words_split(role->flags, ' ') : (struct words){0};

    list = usual(c);
    for (size_t i = 0; i < flags.count; i++)
        info_add_bool(&list, flags.items[i], true);
    if (role->path_key)
        info_add_string(&list, role->path_key, client_text(c, "%s/file", c->role));
    words_free(&flags);
    return &list;
}

static struct info_list tool_settings(struct client *c)
{
    struct info_list list = {0};
    const pid_t server = getppid();

    edit_environment("PMIX_NAMESPACE PMIX_RANK PMIX_SERVER_URI* PMIX_GDS_MODULE PMIX_DSTORE_*");
    setenv("TMPDIR", c->role, 1);
    info_add_string(&list, PMIX_HOSTNAME, PRIVATE_HOSTNAME);
    info_add_string(&list, PMIX_TCP_IF_INCLUDE, "lo");
    info_add_bool(&list, PMIX_TCP_DISABLE_IPV6, true);
    if (!role_of(c)->flags || !strstr(role_of(c)->flags, PMIX_TOOL_DO_NOT_CONNECT))
        info_add(&list, PMIX_SERVER_PIDINFO, &server, PMIX_PID);
    return list;
}

static pmix_status_t server_cycle(struct client *c, const void *unused)
{
    const struct info_list *info = directives_of(c, private_server_settings);
    const pmix_status_t status = PMIx_server_init(private_module(), info->items, info->count);

    (void)unused;
    return status == PMIX_SUCCESS ? PMIx_server_finalize() : status;
}

static pmix_status_t tool_cycle(struct client *c, const void *unused)
{
    const struct info_list *info = directives_of(c, tool_settings);
    const pmix_status_t status = PMIx_tool_init(&c->self, info->items, info->count);

    (void)unused;
    return status == PMIX_SUCCESS ? PMIx_tool_finalize() : status;
}

/* A singleton's init reports that it found no server, and works all the same. */
static pmix_status_t client_cycle(struct client *c, const void *unused)
{
    const pmix_status_t status = PMIx_Init(&c->self, NULL, 0);

    (void)unused;
    latency_send_at_once();
    return PMIx_Initialized() ? PMIx_Finalize(NULL, 0) : status;
}

static pmix_status_t cycle_here(struct client *c, const void *unused)
{
    (void)unused;
    expect_flat(c, role_of(c)->cycle, NULL);
    return PMIX_SUCCESS;
}

static void alone(struct client *c)
{
    setenv("TMPDIR", c->role, 1);
    edit_environment(role_of(c)->environment);
    cycle_here(c, NULL);
}

static struct guest *start_guest(struct client *c)
{
    SETUP(c, private_server_init(c, module_for_tools(), settings_for_tools(c)));
    edit_environment(role_of(c)->environment);
    return start_outsider(c);
}

static void as_guest(struct client *c)
{
    struct guest *guest = start_guest(c);

    SETUP(c, guest_run(guest, cycle_here, NULL, 0));
    finish_server(c, guest);
}

static pmix_status_t cycle_in_guest(struct client *c, const void *guest)
{
    return guest_run((struct guest *)guest, role_of(c)->cycle, NULL, 0);
}

static void as_host(struct client *c)
{
    struct guest *guest = start_guest(c);

    expect_flat(c, cycle_in_guest, guest);
    finish_server(c, guest);
}

/* The C library counts a freed block as used while a thread's cache holds it. */
static void with_exact_heap(struct client *c)
{
    setenv("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0", 1);
    in_private_server(c);
}

#define LONE PMIX_TOOL_DO_NOT_CONNECT

void add_cycle_checks(void)
{
    static const struct role roles[] = {
        {"client", as_guest, .cycle = client_cycle},
        {"verbose-client", as_guest, client_cycle, .environment = VERBOSE},
        {"singleton", alone, .cycle = client_cycle},
        {"tool", as_guest, .cycle = tool_cycle},
        {"lone-tool", alone, tool_cycle, .flags = LONE " " PMIX_FWD_STDIN},
        {"launcher", alone, tool_cycle, LONE " " PMIX_LAUNCHER,
         .path_key = PMIX_LAUNCHER_RENDEZVOUS_FILE},
        {"server", alone, .cycle = server_cycle},
        {"verbose-server", alone, server_cycle, PMIX_SERVER_GATEWAY, VERBOSE,
         PMIX_IOF_OUTPUT_TO_FILE},
        {"host-of-client", as_host, .cycle = client_cycle},
        {"host-of-tool", as_host, .cycle = tool_cycle},
    };

    for (const struct role *role = roles; role < roles + COUNT_OF(roles); role++)
        add_check((struct client_check){.name = joined_name("cycles", role->name),
                                        .req = "LIFE-07",
                                        .run = with_exact_heap,
                                        .needs = NEEDS_OWN_SERVER,
                                        .stand_in = role->stand_in,
                                        .data = role});
}
