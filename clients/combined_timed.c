/* A collective with a time limit, from two clients of one server, that completes in time. The
 * server must be left with no timer, which shows when it finalizes. A check is named timed.CALL. */
#include "combined.h"
#include "lib/private_server.h"
#include "value/info.h"

#define JOB "job"

enum { HOUR = 3600, GUESTS = 2 };

static pmix_status_t timed_fence(struct client *c, const void *unused)
{
    (void)unused;
    return fence(NULL, timeout(c, HOUR));
}

static pmix_status_t timed_connect(struct client *c, const void *unused)
{
    (void)unused;
    return PMIx_Connect(wildcard_proc_list(c)->procs, 1, timeout(c, HOUR)->items, 1);
}

static pmix_status_t timed_disconnect(struct client *c, const void *unused)
{
    const pmix_proc_t *job = wildcard_proc_list(c)->procs;

    (void)unused;
    SETUP(c, PMIx_Connect(job, 1, NULL, 0));
    return PMIx_Disconnect(job, 1, timeout(c, HOUR)->items, 1);
}

/* The host fails it, if it is asked. The timer is set all the same. */
static pmix_status_t timed_construct(struct client *c, const void *unused)
{
    const pmix_proc_t members[GUESTS] = {proc_of(JOB, 0), proc_of(JOB, 1)};
    pmix_info_t *results = NULL;
    size_t count = 0;

    (void)unused;
    PMIx_Group_construct("timed", members, GUESTS, timeout(c, HOUR)->items, 1, &results, &count);
    info_array_free(results, count);
    return PMIX_SUCCESS;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the library sets the type
static pmix_status_t fail_group(pmix_group_operation_t operation, char name[],
                                const pmix_proc_t procs[], size_t proc_count,
                                const pmix_info_t info[], size_t count, pmix_info_cbfunc_t done,
                                void *context)
{
    (void)operation, (void)name, (void)procs, (void)proc_count;
    (void)info, (void)count;
    done(PMIX_ERR_NOT_SUPPORTED, NULL, 0, context, NULL, NULL);
    return PMIX_SUCCESS;
}

static void finalizes_afterwards(struct client *c)
{
    guest_part *const *part = c->check->data;
    struct guest *guests[GUESTS];

    private_module()->group = fail_group;
    private_server_start(c);
    private_register_job(c, JOB, GUESTS, 0);
    for (pmix_rank_t rank = 0; rank < GUESTS; rank++)
        guests[rank] = guest_connect(c, proc_of(JOB, rank));
    for (pmix_rank_t rank = 0; rank < GUESTS; rank++)
        guest_begin_part(guests[rank], *part, NULL, 0);
    EXPECT_STATUS(c, guests_result(guests, GUESTS), PMIX_SUCCESS);
    for (pmix_rank_t rank = 0; rank < GUESTS; rank++) {
        SETUP(c, guest_do(guests[rank], DO_FINALIZE));
        guest_dismiss(guests[rank]);
    }
    EXPECT_STATUS(c, PMIx_server_finalize(), PMIX_SUCCESS);
}

void add_timed_checks(void)
{
    static const struct {
        const char *name;
        const char *req;
        guest_part *part;
    } calls[] = {
        {"fence", "FENCE-12", timed_fence},
        {"connect", "CONN-09", timed_connect},
        {"disconnect", "CONN-09", timed_disconnect},
        {"construct", "GRP-18", timed_construct},
    };

    for (size_t i = 0; i < COUNT_OF(calls); i++)
        add_named_check(
            (struct client_check)PRIVATE(NULL, calls[i].req, finalizes_afterwards, &calls[i].part),
            NULL, 0, "timed.%s", calls[i].name);
}
