/* PMIx_Get_credential and PMIx_Validate_credential, against the test tokens of wire/token.h. */
#include "lib/expect.h"
#include "lib/host.h"
#include "lib/own_upcall.h"
#include "lib/reply.h"
#include "wire/token.h"

#define TOKEN_KEY "token"

static void on_credential(pmix_status_t status, pmix_byte_object_t *credential, pmix_info_t info[],
                          size_t ninfo, void *call)
{
    struct attrs results = {0};

    attrs_add_all_info(&results, info, ninfo);
    if (status == PMIX_SUCCESS && credential)
        attrs_add_bytes(&results, TOKEN_KEY, (struct bytes){credential->bytes, credential->size});
    call_complete(call, status, results);
}

/* The credential is among the results, as TOKEN_KEY. */
static struct reply obtain(struct client *c, const struct directives *directives)
{
    struct call *call = call_create(c);
    pmix_byte_object_t credential = {0};

    if (is_non_blocking(c))
        return reply_of_call(
            call_started(call, PMIx_Get_credential_nb(items_of(directives), count_of(directives),
                                                      on_credential, call)));

    const pmix_status_t status =
        PMIx_Get_credential(items_of(directives), count_of(directives), &credential);

    on_credential(status, &credential, NULL, 0, call);
    free(credential.bytes);
    return reply_of_call(call);
}

static void on_verdict(pmix_status_t status, pmix_info_t info[], size_t ninfo, void *call)
{
    call_on_results(status, info, ninfo, call, NULL, NULL);
}

static struct reply validate(struct client *c, struct bytes token,
                             const struct directives *directives)
{
    const pmix_byte_object_t credential = {(char *)token.data, token.size};
    struct call *call = call_create(c);
    pmix_info_t *results = NULL;
    size_t count = 0;

    if (is_non_blocking(c))
        return reply_of_call(call_started(
            call, PMIx_Validate_credential_nb(&credential, items_of(directives),
                                              count_of(directives), on_verdict, call)));

    const pmix_status_t status = PMIx_Validate_credential(&credential, items_of(directives),
                                                          count_of(directives), &results, &count);

    return reply_of_results(c, status, results, count);
}

static struct bytes own_token(struct client *c)
{
    const struct reply reply = obtain(c, NULL);

    SETUP(c, reply.status);
    return attrs_bytes(reply.results, TOKEN_KEY);
}

static struct directives *of_type(struct client *c, const char *types)
{
    return directive(c, NULL, PMIX_CRED_TYPE, STRING_VALUE(types));
}

static void issued(struct client *c)
{
    const struct reply reply = obtain(c, NULL);
    const struct text token = token_make(c->nspace, c->rank);

    client_adopt(c, token.data);
    EXPECT_STATUS(c, reply.status, PMIX_SUCCESS);
    EXPECT_ATTR(c, reply.results, TOKEN_KEY, BYTES_VALUE(token.data, token.length));
    if (is_non_blocking(c))
        EXPECT_ATTR(c, reply.results, PMIX_CRED_TYPE, STRING_VALUE(TOKEN_TYPE));
}

/* Each rank validates the token of the rank before it, and so some do it on another node. */
static void valid_anywhere(struct client *c)
{
    const struct bytes token = own_token(c);
    const pmix_proc_t owner = client_proc(c, (c->rank + c->size - 1) % c->size);
    const char *key = check_key(c, TOKEN_KEY);
    struct attrs *theirs = client_keep(c, sizeof(*theirs));
    pmix_value_t *value = NULL;

    SETUP(c, put_and_commit(key, BYTES_VALUE(token.data, token.size)));
    SETUP(c, fence_collecting(c));
    SETUP(c, PMIx_Get(&owner, key, NULL, 0, &value));
    attrs_add_value(theirs, TOKEN_KEY, value);
    value_free(value);

    const struct reply reply = validate(c, attrs_bytes(theirs, TOKEN_KEY), NULL);

    EXPECT_STATUS(c, reply.status, PMIX_SUCCESS);
    EXPECT_ATTR(c, reply.results, PMIX_PROCID, PROC_VALUE(&owner));
    EXPECT_ATTR(c, reply.results, PMIX_USERID, U32_VALUE(geteuid()));
    EXPECT_ATTR(c, reply.results, PMIX_GRPID, U32_VALUE(getegid()));
}

static void altered(struct client *c)
{
    enum { LARGE = 256 * 1024 };
    const struct bytes token = own_token(c);
    char *copy = client_keep(c, token.size + LARGE);

    EXPECT_TRUE(c, "the credential is not empty", token.size);
    memcpy(copy, token.data, token.size);

    const size_t wrong_sizes[] = {0, token.size - 1, token.size + 1, token.size + LARGE};

    for (size_t i = 0; i < COUNT_OF(wrong_sizes); i++) {
        EXPECT_STATUS(c, validate(c, (struct bytes){copy, wrong_sizes[i]}, NULL).status,
                      PMIX_ERR_INVALID_CRED);
        EXPECT_CONTAINS(c, "the upcall's arguments", own_upcall(c, "validate_credential"),
                        client_text(c, "data=%zuB", wrong_sizes[i]));
    }
    copy[token.size / 2] ^= 1;
    EXPECT_STATUS(c, validate(c, (struct bytes){copy, token.size}, NULL).status,
                  PMIX_ERR_INVALID_CRED);
}

static void attributes(struct client *c)
{
    const struct bytes token = own_token(c);
    const struct directives *types = required(of_type(c, "other," TOKEN_TYPE));
    const char *shown = PMIX_CRED_TYPE "=\"other," TOKEN_TYPE "\"";

    EXPECT_STATUS(c, obtain(c, types).status, PMIX_SUCCESS);
    EXPECT_CONTAINS(c, "the upcall's arguments", own_upcall(c, "get_credential"), shown);
    EXPECT_STATUS(c, validate(c, token, types).status, PMIX_SUCCESS);
    EXPECT_CONTAINS(c, "the upcall's arguments", own_upcall(c, "validate_credential"), shown);
}

static void refusals(struct client *c)
{
    const struct directives *unknown = unknown_requirement(c, NULL);

    EXPECT_STATUS(c, obtain(c, of_type(c, "other")).status, PMIX_ERR_NOT_SUPPORTED);
    EXPECT_STATUS(c, obtain(c, unknown).status, PMIX_ERR_NOT_SUPPORTED);
    EXPECT_STATUS(c, validate(c, own_token(c), unknown).status, PMIX_ERR_NOT_SUPPORTED);
}

static void times_out(struct client *c)
{
    EXPECT_STATUS(c, obtain(c, timeout(c, 1)).status, PMIX_ERR_TIMEOUT);
}

static void get_user_ids(struct client *c)
{
    SETUP(c, obtain(c, of_type(c, TOKEN_TYPE)).status);
    expect_user_ids(c, "get_credential");
}

static void validate_user_ids(struct client *c)
{
    SETUP(c, validate(c, own_token(c), NULL).status);
    expect_user_ids(c, "validate_credential");
}

static const struct client_check checks[] = {
    {.name = "issued", .req = "CRED-01", .run = issued},
    {.name = "issued-nb", .req = "CRED-01", .run = issued, .data = &non_blocking},
    {.name = "valid-anywhere", .req = "CRED-02", .run = valid_anywhere},
    {.name = "valid-anywhere-nb", .req = "CRED-02", .run = valid_anywhere, .data = &non_blocking},
    {.name = "altered", .req = "CRED-02", .run = altered},
    {.name = "attributes", .req = "CRED-03", .run = attributes},
    {.name = "refusals", .req = "CRED-02 CRED-03", .run = refusals},
    {.name = "refusals-nb", .req = "CRED-02 CRED-03", .run = refusals, .data = &non_blocking},
    {.name = "timeout", .req = "CRED-03", .run = times_out, .rules = "get_credential hold(never)"},
    {.name = "get-user-ids", .req = "CRED-03", .run = get_user_ids},
    {.name = "validate-user-ids", .req = "CRED-03", .run = validate_user_ids},
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "cred", checks, COUNT_OF(checks));
}
