/* get_credential and validate_credential: the controller issues and checks test tokens. */
#include "node/families.h"
#include "node/module.h"
#include "wire/token.h"

static const char *const directives[] = {PMIX_CRED_TYPE, PMIX_TIMEOUT, NULL};

static void deliver_credential(struct upcall *upcall)
{
    /* 6.1 reads the info after the call has returned, and the credential even after an error. */
    static pmix_info_t type = {.key = PMIX_CRED_TYPE,
                               .value = {.type = PMIX_STRING, .data.string = TOKEN_TYPE}};
    pmix_byte_object_t credential = {upcall->data, upcall->data_size};

    ((pmix_credential_cbfunc_t)upcall->completion.function)(upcall->status, &credential, &type, 1,
                                                            upcall->completion.context);
}

static pmix_status_t on_get_credential(const pmix_proc_t *proc, const pmix_info_t info[],
                                       size_t ninfo, pmix_credential_cbfunc_t cbfunc, void *cbdata)
{
    static const struct upcall_kind kind = {.callback = CALLBACK_GET_CREDENTIAL,
                                            .directives = directives};
    struct upcall *upcall = upcall_create(
        &kind, proc, (struct completion){deliver_credential, (any_fn *)cbfunc, cbdata});

    upcall_copy_directives(upcall, info, ninfo);
    return upcall_post(upcall);
}

static void deliver_verdict(struct upcall *upcall)
{
    struct info_list results = {0};

    info_add_attrs(&results, &upcall->results);
    ((pmix_validation_cbfunc_t)upcall->completion.function)(
        results.status == PMIX_SUCCESS ? upcall->status : results.status, results.items,
        results.count, upcall->completion.context);
    info_list_free(&results);
}

static pmix_status_t on_validate_credential(const pmix_proc_t *proc, const pmix_byte_object_t *cred,
                                            const pmix_info_t info[], size_t ninfo,
                                            pmix_validation_cbfunc_t cbfunc, void *cbdata)
{
    static const struct upcall_kind kind = {.callback = CALLBACK_VALIDATE_CREDENTIAL,
                                            .directives = directives};
    struct upcall *upcall =
        upcall_create(&kind, proc, (struct completion){deliver_verdict, (any_fn *)cbfunc, cbdata});

    attrs_add_bytes(&upcall->arguments, ARG_DATA,
                    cred && cred->bytes ? (struct bytes){cred->bytes, cred->size}
                                        : (struct bytes){0});
    upcall_copy_directives(upcall, info, ninfo);
    return upcall_post(upcall);
}

void cred_install(void)
{
    OFFER(get_credential, CALLBACK_GET_CREDENTIAL, on_get_credential);
    OFFER(validate_credential, CALLBACK_VALIDATE_CREDENTIAL, on_validate_credential);
}
