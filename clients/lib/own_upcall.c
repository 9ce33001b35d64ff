#include "lib/own_upcall.h"

#include "lib/expect.h"
#include "lib/host.h"

const char *own_upcall(struct client *c, const char *callback)
{
    const char *caller = client_text(c, "proc=%s:%u ", c->nspace, c->rank);

    return host_upcalls(c, (struct upcall_query){callback, c->node, caller, 0}).latest;
}

void expect_user_ids(struct client *c, const char *callback)
{
    const char *arguments = own_upcall(c, callback);

    EXPECT_TRUE(c, "the request reached the host", *arguments);
    EXPECT_CONTAINS(c, "the user id in the upcall", arguments,
                    client_text(c, PMIX_USERID "=%u", geteuid()));
    EXPECT_CONTAINS(c, "the group id in the upcall", arguments,
                    client_text(c, PMIX_GRPID "=%u", getegid()));
}
