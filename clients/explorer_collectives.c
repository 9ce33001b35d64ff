/* The explorer's fences, connects and groups. */
#include "explorer.h"

#include <stdio.h>

void take_fence(struct request *request)
{
    if (request->is_nonblocking)
        begin(request, PMIx_Fence_nb(PROCS(request), INFO(request), on_done, request));
    else
        conclude(request, PMIx_Fence(PROCS(request), INFO(request)), "");
}

void take_connect(struct request *request)
{
    if (request->is_nonblocking)
        begin(request, PMIx_Connect_nb(PROCS(request), INFO(request), on_done, request));
    else
        conclude(request, PMIx_Connect(PROCS(request), INFO(request)), "");
}

void take_disconnect(struct request *request)
{
    if (request->is_nonblocking)
        begin(request, PMIx_Disconnect_nb(PROCS(request), INFO(request), on_done, request));
    else
        conclude(request, PMIx_Disconnect(PROCS(request), INFO(request)), "");
}

static void on_group(pmix_status_t status, pmix_info_t info[], size_t count, void *request,
                     pmix_release_cbfunc_t release, void *release_context)
{
    char detail[32] = "";

    for (size_t i = 0; i < count; i++) {
        if (strcmp(info[i].key, PMIX_GROUP_CONTEXT_ID) == 0)
            snprintf(detail, sizeof(detail), "id %zu", info[i].value.data.size);
    }
    if (release)
        release(release_context);
    conclude(request, status, detail);
}

void take_construct(struct request *request)
{
    pmix_info_t *results = NULL;
    size_t count = 0;

    if (request->is_nonblocking) {
        begin(request, PMIx_Group_construct_nb(request->group, PROCS(request), INFO(request),
                                               on_group, request));
        return;
    }

    const pmix_status_t status =
        PMIx_Group_construct(request->group, PROCS(request), INFO(request), &results, &count);

    on_group(status, results, count, request, NULL, NULL);
    info_array_free(results, count);
}

void take_destruct(struct request *request)
{
    if (request->is_nonblocking)
        begin(request, PMIx_Group_destruct_nb(request->group, INFO(request), on_done, request));
    else
        conclude(request, PMIx_Group_destruct(request->group, INFO(request)), "");
}

void take_leave(struct request *request)
{
    if (request->is_nonblocking)
        begin(request, PMIx_Group_leave_nb(request->group, INFO(request), on_done, request));
    else
        conclude(request, PMIx_Group_leave(request->group, INFO(request)), "");
}
