/* PMIx_Register_attributes, and the queries for supported functions and attributes at each level,
 * from a host, a client and a tool. */
#include "calls/tracker.h"
#include "hosting.h"
#include "lib/query_answers.h"

enum asker { HOST, CLIENT, TOOL, ASKERS };

struct level {
    const char *name;
    const char *qualifier; /* NULL for all levels */
    const char *function;  /* whose attributes are asked for, or NULL */
    const char *expected;  /* a name in the answer */
    unsigned askers;
};

struct question {
    const struct level *level;
    enum asker asker;
};

static pmix_status_t register_for(const char *function, char *attributes[])
{
    char *name = xstrdup(function);
    const struct visit visit = tracker_enter(API_Register_attributes);
    const pmix_status_t status = PMIx_Register_attributes(name, attributes);

    tracker_leave(visit, status == PMIX_SUCCESS);
    free(name);
    return status;
}

static void registers_once(struct client *c)
{
    char *attributes[] = {"PMIX_TIMEOUT", "PMIX_RANGE", NULL};

    private_server_start(c);
    EXPECT_STATUS(c, register_for("publish", attributes), PMIX_SUCCESS);
    EXPECT_STATUS(c, register_for("lookup", attributes), PMIX_SUCCESS);
    EXPECT_ERROR(c, register_for("publish", attributes));
    finish_server(c, NULL);
}

/* The Standard leaves the answer's nesting open. */
// NOLINTNEXTLINE(misc-no-recursion)
static bool mentions(const struct attrs *attrs, const char *name)
{
    for (const struct attr *attr = attrs->items; attr < attrs->items + attrs->count; attr++) {
        if (strstr(attr->key, name) || mentions(&attr->items, name) ||
            (attr->text && memmem(attr->text, attr->size, name, strlen(name))))
            return true;
    }
    return false;
}

static pmix_status_t ask_for_support(struct client *c, const void *unused)
{
    const struct level *level = ((const struct question *)c->check->data)->level;
    const struct answers answers =
        ask(c,
            level->function ? client_text(c, "%s %s", PMIX_QUERY_ATTRIBUTE_SUPPORT, level->function)
                            : PMIX_QUERY_ATTRIBUTE_SUPPORT,
            level->qualifier ? flag(c, level->qualifier) : NULL);

    (void)unused;
    expect_status(c, HERE, "the query",
                  answers.status == PMIX_ERR_PARTIAL_SUCCESS ? PMIX_SUCCESS : answers.status,
                  PMIX_SUCCESS);
    EXPECT_TRUE(c, client_text(c, "the answer names %s", level->expected),
                mentions(answers.reply, level->expected));
    return PMIX_SUCCESS;
}

static void reports_support(struct client *c)
{
    const enum asker asker = ((const struct question *)c->check->data)->asker;

    SETUP(c, private_server_init(c, module_for_tools(), settings_for_tools(c)));
    SETUP(c, register_for("publish", (char *[]){"PMIX_PERSISTENCE", NULL}));

    struct guest *guest = asker == HOST ? NULL : start_outsider(c);

    if (guest) {
        SETUP(c,
              asker == TOOL ? guest_run(guest, connect_tool, NULL, 0) : guest_do(guest, DO_INIT));
        guest_run(guest, ask_for_support, NULL, 0);
        SETUP(c, asker == TOOL ? guest_run(guest, finalize_tool, NULL, 0)
                               : guest_do(guest, DO_FINALIZE));
    } else {
        ask_for_support(c, NULL);
    }
    finish_server(c, guest);
}

void add_attribute_checks(void)
{
    enum { BY_HOST = 1 << HOST, BY_CLIENT = 1 << CLIENT, BY_TOOL = 1 << TOOL };
    static const char *const askers[] = {"host-asks", "client-asks", "tool-asks"};
    static const struct level levels[] = {
        {"client-functions", PMIX_CLIENT_FUNCTIONS, NULL, "PMIx_Get", BY_HOST | BY_CLIENT},
        {"client-attributes", PMIX_CLIENT_ATTRIBUTES, "PMIx_Get", "PMIX_OPTIONAL", BY_CLIENT},
        {"server-functions", PMIX_SERVER_FUNCTIONS, NULL, "PMIx_server_init", BY_HOST | BY_TOOL},
        {"server-attributes", PMIX_SERVER_ATTRIBUTES, "PMIx_server_init", "PMIX_SERVER_TMPDIR",
         BY_HOST | BY_TOOL},
        {"host-functions", PMIX_HOST_FUNCTIONS, NULL, "ublish", BY_HOST | BY_CLIENT},
        {"host-attributes", PMIX_HOST_ATTRIBUTES, "PMIx_Publish", "PMIX_PERSISTENCE", BY_HOST},
        {"tool-functions", PMIX_TOOL_FUNCTIONS, NULL, "PMIx_tool_init", BY_TOOL},
        {"tool-attributes", PMIX_TOOL_ATTRIBUTES, "PMIx_tool_init", "PMIX_TOOL_NSPACE", BY_TOOL},
        {"all-levels", NULL, "PMIx_server_init", "PMIX_SERVER_TMPDIR", BY_HOST},
    };

    add_check((struct client_check)PRIVATE("register-attributes", "HOST-05", registers_once, NULL));
    for (enum asker asker = HOST; asker < ASKERS; asker++) {
        for (const struct level *level = levels; level < levels + COUNT_OF(levels); level++) {
            const struct question question = {level, asker};

            if (level->askers & 1U << asker)
                add_check((struct client_check)PRIVATE(
                    joined_name(askers[asker], level->name),
                    strncmp(level->name, "host", strlen("host")) ? "QUERY-12" : "QUERY-12 HOST-05",
                    reports_support,
                    client_adopt(client_current(), xmemdup(&question, sizeof(question)))));
        }
    }
}
