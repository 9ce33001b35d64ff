/* get_credential and validate_credential, with the test tokens of wire/token.h. */
#include "host/services.h"
#include "wire/token.h"

#include <unistd.h>

static bool accepts_our_type(const struct request *request)
{
    const char *list = attrs_string(&request->directives, PMIX_CRED_TYPE);
    struct words types = words_split(list ? list : TOKEN_TYPE, ',');
    const bool accepts = words_contain(&types, TOKEN_TYPE);

    words_free(&types);
    return accepts;
}

static void issue(struct request *request)
{
    const struct attr *proc = attrs_find(&request->arguments, ARG_PROC);
    struct text token = token_make(proc->text, (uint32_t)proc->number);

    request_answer(request, &(struct answer){.data = {token.data, token.length}});
    text_free(&token);
}

static void validate(struct request *request)
{
    struct attrs results = {0};
    pmix_proc_t owner;

    if (!token_read(attrs_bytes(&request->arguments, ARG_DATA), &owner)) {
        request_answer_status(request, PMIX_ERR_INVALID_CRED);
        return;
    }
    attrs_add_string(&results, PMIX_CRED_TYPE, TOKEN_TYPE);
    attrs_add_proc(&results, PMIX_PROCID, owner.nspace, owner.rank);
    /* Every process of a run is the same user's. */
    attrs_add_number(&results, PMIX_USERID, PMIX_UINT32, geteuid());
    attrs_add_number(&results, PMIX_GRPID, PMIX_UINT32, getegid());
    request_answer_results(request, PMIX_SUCCESS, &results);
}

static void serve(void *tree, struct request *request)
{
    (void)tree;
    if (!accepts_our_type(request))
        request_answer_status(request, PMIX_ERR_NOT_SUPPORTED);
    else if (request->callback == CALLBACK_GET_CREDENTIAL)
        issue(request);
    else
        validate(request);
}

const struct service cred_service = {
    .serves = {[CALLBACK_GET_CREDENTIAL] = true, [CALLBACK_VALIDATE_CREDENTIAL] = true},
    .serve = serve};
