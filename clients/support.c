/* The functions that support PMIx's operations: strings, values, structures, lists, topology and
 * progress. Those that came after 4.2 are judged by the library's own header. */
#include "support.h"

#include "lib/host.h"
#include "lib/imitation.h"
#include "lib/inbox.h"
#include "lib/newer.h"
#include "lib/private_server.h"
#include "wire/check_needs.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#define JOB "private.job"

static void compresses(struct client *c)
{
    static const size_t sizes[] = {1, 100, 4095, 4096, 4097, 65536, 1 << 20};
    const bool is_noise = c->check->data;
    uint32_t state = 1;
    size_t compressed = 0;

    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        uint8_t *original = client_keep(c, sizes[i]);
        uint8_t *packed = NULL;
        uint8_t *restored = NULL;
        size_t packed_size = 0;
        size_t restored_size = 0;

        for (size_t at = 0; at < sizes[i]; at++) {
            state = state * 1664525 + 1013904223;
            original[at] = (uint8_t)(is_noise ? state >> 24 : at % 7);
        }
        if (!PMIx_Data_compress(original, sizes[i], &packed, &packed_size))
            continue;
        compressed++;
        EXPECT_TRUE(c, "the compressed block is smaller",
                    client_adopt(c, packed) && packed_size < sizes[i]);
        EXPECT_TRUE(c, "PMIx_Data_decompress succeeds",
                    PMIx_Data_decompress(packed, packed_size, &restored, &restored_size));
        EXPECT_VALUE(c, "the block restored",
                     reading_of_value(c, &BYTES_VALUE(client_adopt(c, restored), restored_size)),
                     BYTES_VALUE(original, sizes[i]));
    }
    if (is_noise)
        EXPECT_NUMBER(c, "the blocks of noise that were compressed", (int64_t)compressed, 0);
    else if (!compressed)
        check_skip(c, "needs a library with a compression component");
}

static void deregisters_fabric(struct client *c)
{
    pmix_fabric_t *fabric = client_keep(c, sizeof(*fabric));
    struct call *call = call_create(c);

    need_slots(c, SLOT_BIT(CALLBACK_FABRIC));
    SETUP(c, PMIx_Fabric_register(fabric, NULL, 0));
    EXPECT_STATUS(
        c, call_wait(call_started(call, PMIx_Fabric_deregister_nb(fabric, call_on_status, call))),
        PMIX_SUCCESS);
}

static void leaves_group(struct client *c)
{
    const char *name = client_text(c, "%s.leave", c->nspace);
    const proc_list *members = proc_list_of(c, 0, c->size, 1);
    const pmix_proc_t leaver = client_proc(c, 0);
    struct call *call = call_create(c);
    pmix_info_t *results = NULL;
    size_t count = 0;

    need_slots(c, SLOT_BIT(CALLBACK_GROUP));

    struct inbox *departures = listen_for(c, PMIX_GROUP_LEFT, NULL);

    SETUP(c, PMIx_Group_construct(name, members->procs, members->count, NULL, 0, &results, &count));
    keep_results(c, results, count);
    SETUP(c, fence(NULL, NULL));
    if (c->rank == leaver.rank)
        EXPECT_STATUS(
            c,
            call_wait(call_started(call, PMIx_Group_leave_nb(name, NULL, 0, call_on_status, call))),
            PMIX_SUCCESS);
    barrier(c);
    if (c->rank != leaver.rank)
        EXPECT_ATTR(c, &inbox_take(departures, NULL)->info, PMIX_EVENT_AFFECTED_PROC,
                    PROC_VALUE(&leaver));
}

static atomic_bool has_progressed_enough;

/* PMIx_Progress may block until the library has work, so it gets a thread of its own. */
static void *progress(void *unused)
{
    while (!has_progressed_enough) {
        PMIx_Progress();
        sched_yield();
    }
    return unused;
}

static void end_progress(pmix_status_t status, void *unused)
{
    (void)status, (void)unused;
    has_progressed_enough = true;
}

static void serves_by_progress(struct client *c)
{
    struct info_list settings = private_server_settings(c);
    struct call *call = call_create(c);
    pthread_t thread;

    info_add_bool(&settings, PMIX_EXTERNAL_PROGRESS, true);
    SETUP(c, private_server_init(c, private_module(), settings));
    call_started(call, PMIx_server_deregister_resources(NULL, 0, call_on_status, call));
    EXPECT_NUMBER(c, "the callbacks before any progress", call_callback_count(call), 0);
    /* It has no form with a callback, so it cannot wait for a host that is to step the library. */
    guest_dismiss(guest_start(c, proc_of(JOB, 0)));
    SETUP(c, pthread_create(&thread, NULL, progress, NULL) == 0 ? PMIX_SUCCESS : PMIX_ERROR);
    EXPECT_STATUS(c, call_wait(call), PMIX_SUCCESS);
    private_register_job(c, JOB, 1, 0);

    struct guest *guest = guest_connect(c, proc_of(JOB, 0));

    EXPECT_STATUS(c, guest_do(guest, DO_COMMIT), PMIX_SUCCESS);
    EXPECT_STATUS(c, guest_do(guest, DO_FINALIZE), PMIX_SUCCESS);
    guest_dismiss(guest);
    SETUP(c, PMIx_server_deregister_resources(NULL, 0, end_progress, NULL));
    pthread_join(thread, NULL);
    EXPECT_STATUS(c, PMIx_server_finalize(), PMIX_SUCCESS);
}

static void stop_flushes(struct client *c)
{
    void (*const stop)(const pmix_info_t *, size_t) =
        NEWER(c, PMIx_Progress_thread_stop, void, const pmix_info_t *, size_t);
    struct call *calls[50];

    private_server_start(c);
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        calls[i] = call_create(c);
        SETUP(c, PMIx_server_deregister_resources(NULL, 0, call_on_status, calls[i]));
    }
    stop(flag(c, "pmix.evflush")->items, 1);
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        EXPECT_NUMBER(c, "the callbacks of a call made before the stop",
                      call_callback_count(calls[i]), 1);
    EXPECT_STATUS(c, PMIx_server_finalize(), PMIX_SUCCESS);
}

static const struct client_check checks[] = {
    {.name = "compress", .req = "SUP-06", .run = compresses},
    {.name = "compress-noise", .req = "SUP-06", .run = compresses, .data = "noise"},
    {.name = "fabric-deregister-nb", .req = "SUP-11", .run = deregisters_fabric},
    {.name = "group-leave-nb", .req = "GRP-16", .run = leaves_group, .needs = NEEDS_PEER},
    PRIVATE("progress", "SUP-12", serves_by_progress, NULL),
    PRIVATE("progress-stop", "SUP-13", stop_flushes, NULL),
};

int main(int argc, char **argv)
{
    add_string_checks();
    add_value_checks();
    add_structure_checks();
    add_utility_checks();
    add_number_checks();
    add_topology_checks();
    add_misuse_checks();
    add_checks(checks, COUNT_OF(checks));
    return run_added_checks(argc, argv, "support");
}
