#include "lib/client.h"

#include "lib/host.h"
#include "lib/latency.h"
#include "lib/net_test.h"
#include "util/exit_code.h"
#include "util/library.h"
#include "util/number.h"
#include "util/suggest.h"
#include "wire/record.h"

#include <setjmp.h>
#include <stdio.h>

static struct {
    const struct client_check *checks;
    size_t check_count;
    jmp_buf check_end;
    bool has_asserted;
    bool has_finalized;
    void **kept;
    size_t kept_count;
} state;

static const struct {
    enum check_need need;
    const char *text;
} needs[] = {
    {NEEDS_PEER, "2 ranks"},
    {NEEDS_REMOTE, "2 nodes"},
    {NEEDS_NEIGHBOUR, "2 ranks on node 0"},
    {NEEDS_ABORT_END, "--on-abort " ON_ABORT_END},
    {NEEDS_ABORT_NOTIFY, "--on-abort " ON_ABORT_NOTIFY},
};

static void *keep(void *memory)
{
    state.kept = xreallocarray(state.kept, state.kept_count + 1, sizeof(void *));
    return state.kept[state.kept_count++] = memory;
}

void *client_adopt(struct client *c, void *memory)
{
    (void)c;
    return keep(memory);
}

void *client_keep(struct client *c, size_t size)
{
    (void)c;
    return keep(xcalloc(1, size));
}

const char *client_text(struct client *c, const char *format, ...)
{
    struct text text = {0};
    va_list arguments;

    (void)c;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return keep(text_take(&text));
}

const char *check_key(struct client *c, const char *name)
{
    return client_text(c, "%s.%s", c->check->name, name);
}

pmix_proc_t client_proc(const struct client *c, pmix_rank_t rank)
{
    pmix_proc_t proc;

    PMIX_LOAD_PROCID(&proc, c->nspace, rank);
    return proc;
}

bool client_is_local(const struct client *c, pmix_rank_t rank)
{
    return placement_node_of(&c->placement, rank) == c->node;
}

pmix_rank_t client_remote_peer(const struct client *c)
{
    return c->placement.first[(c->node + 1) % c->placement.nodes];
}

pmix_rank_t client_local_peer(const struct client *c)
{
    return c->rank + 1 < c->placement.first[c->node + 1] ? c->rank + 1
                                                         : c->placement.first[c->node];
}

static void send_end(const char *outcome, const char *location, const char *what,
                     const char *expected, const char *actual)
{
    host_request((const char *const[]){RECORD_END, outcome, location, what,
                                       expected ? expected : "", actual ? actual : "", NULL},
                 NULL);
}

void check_stop(struct client *c, enum outcome outcome, struct place place, const char *what,
                const char *expected, const char *actual)
{
    /* However the source tree was named at build time, the place reads the same. */
    const char *in_tree = strstr(place.file, "clients/");

    send_end(outcome_name(outcome),
             client_text(c, "%s:%d", in_tree ? in_tree : place.file, place.line), what, expected,
             actual);
    longjmp(state.check_end, 1);
}

void check_skip(struct client *c, const char *reason)
{
    (void)c;
    send_end(outcome_name(OUTCOME_SKIP), "", reason, NULL, NULL);
    longjmp(state.check_end, 1);
}

void check_abandon(struct client *c)
{
    (void)c;
    send_end(OUTCOME_NAME_IDLE, "", "", NULL, NULL);
    longjmp(state.check_end, 1);
}

void check_count_assertion(struct client *c)
{
    (void)c;
    state.has_asserted = true;
}

pmix_status_t client_finalize(struct client *c)
{
    (void)c;
    state.has_finalized = true;
    return PMIx_Finalize(NULL, 0);
}

void client_leave(struct client *c)
{
    const pmix_status_t status = state.has_finalized ? PMIX_SUCCESS : client_finalize(c);

    if (status != PMIX_SUCCESS)
        fprintf(stderr, "PMIx_Finalize failed with %s\n", PMIx_Error_string(status));
    for (size_t i = 0; i < state.kept_count; i++)
        free(state.kept[i]);
    free(state.kept);
    exit(status == PMIX_SUCCESS ? EXIT_AS_EXPECTED : EXIT_TEST_FAILED);
}

static uint32_t needs_met(const struct client *c)
{
    const char *on_abort = getenv(ENV_ON_ABORT);
    const bool notifies = on_abort && strcmp(on_abort, ON_ABORT_NOTIFY) == 0;

    return (c->size > 1 ? NEEDS_PEER : 0U) | (c->placement.nodes > 1 ? NEEDS_REMOTE : 0U) |
           (placement_count(&c->placement, 0) > 1 ? NEEDS_NEIGHBOUR : 0U) |
           (notifies ? NEEDS_ABORT_NOTIFY : NEEDS_ABORT_END);
}

/* `needs 2 nodes and 2 ranks on node 0`, or "" if the set is empty. */
static const char *describe_needs(uint32_t set)
{
    struct text text = {0};

    for (size_t i = 0; i < COUNT_OF(needs); i++) {
        if (set & needs[i].need)
            text_printf(&text, "%s%s", text.length ? " and " : "needs ", needs[i].text);
    }
    return keep(text_take(&text));
}

static bool is_omitted(const char *name)
{
    const char *list = getenv(ENV_OMIT);
    struct words omitted = words_split(list ? list : "", ' ');
    const bool found = words_contain(&omitted, name);

    words_free(&omitted);
    return found;
}

static void run_check(struct client *c, const char *area, const struct client_check *check)
{
    const char *name = client_text(c, "%s/%s", area, check->name);

    if (is_omitted(name))
        return;
    c->check = check;
    state.has_asserted = false;
    /* The reply makes sure that the check's first upcall is counted as its own. */
    host_request((const char *const[]){RECORD_BEGIN, name, check->req, NULL}, NULL);
    if (setjmp(state.check_end))
        return;
    if (check->needs & ~needs_met(c))
        check_skip(c, describe_needs(check->needs & ~needs_met(c)));
    check->run(c);
    send_end(state.has_asserted ? outcome_name(OUTCOME_PASS) : OUTCOME_NAME_IDLE, "", "", NULL,
             NULL);
}

static const char *check_name_at(size_t index)
{
    return index < state.check_count ? state.checks[index].name : NULL;
}

/* Marks the checks that the arguments name, as `subset` or as `fence/subset`. */
static bool select_checks(char **names, const char *area, bool selected[], struct error *error)
{
    const size_t prefix = strlen(area);

    for (size_t i = 0; !*names && i < state.check_count; i++)
        selected[i] = true;
    for (; *names; names++) {
        const bool has_area = strncmp(*names, area, prefix) == 0 && (*names)[prefix] == '/';
        const char *name = has_area ? *names + prefix + 1 : *names;
        size_t i = 0;

        while (i < state.check_count && strcmp(state.checks[i].name, name) != 0)
            i++;
        if (i == state.check_count) {
            error_format(error, "the %s client has no check '%s' (--list shows them)", area, name);
            return error_suggest(error, name, check_name_at);
        }
        selected[i] = true;
    }
    return true;
}

static int list_checks(void)
{
    for (size_t i = 0; i < state.check_count; i++) {
        const struct client_check *check = &state.checks[i];

        printf("%-28s %s%s%s\n", check->name, check->req, check->needs ? "; " : "",
               describe_needs(check->needs));
    }
    return EXIT_AS_EXPECTED;
}

static bool read_shape(struct client *c)
{
    const char *rank = getenv(ENV_RANK);
    const char *placement = getenv(ENV_PLACEMENT);

    c->nspace = getenv(ENV_NSPACE);
    if (!c->nspace || !rank || !placement || !placement_parse(&c->placement, placement) ||
        !parse_u32(rank, c->placement.size - 1, &c->rank))
        return false;
    c->size = c->placement.size;
    c->node = placement_node_of(&c->placement, c->rank);
    return true;
}

static bool connect_to_server(struct client *c)
{
    struct library library = library_identify(PMIx_Get_version);

    /* The probe does the same, unless it is turned off. */
    host_tell((const char *const[]){RECORD_LIBRARY, library.version, library.path, NULL});
    library_free(&library);

    const pmix_status_t status = PMIx_Init(&c->self, NULL, 0);

    if (status != PMIX_SUCCESS)
        fprintf(stderr, "PMIx_Init failed with %s\n", PMIx_Error_string(status));
    latency_send_at_once();
    return status == PMIX_SUCCESS;
}

int client_main(int argc, char **argv, const char *area, const struct client_check checks[],
                size_t count)
{
    static struct client client;
    bool *selected = client_keep(&client, count * sizeof(bool));
    const bool is_hosted = host_connect() && read_shape(&client);
    struct error error;

    state.checks = checks;
    state.check_count = count;
    if (argc == 2 && strcmp(argv[1], "--list") == 0)
        return list_checks();
    if (!is_hosted) {
        fprintf(stderr, "Usage: harness -n RANKS -e %s [CHECK]...\n       %s --list\n", argv[0],
                argv[0]);
        return EXIT_USAGE;
    }
    if (!select_checks(argv + 1, area, selected, &error)) {
        /* The harness answers by stopping the job. */
        host_request((const char *const[]){RECORD_USAGE, error.text, NULL}, NULL);
        return EXIT_USAGE;
    }
    if (!connect_to_server(&client))
        return EXIT_TEST_FAILED;
    for (size_t i = 0; getenv(ENV_NET_TEST) && i < NET_TEST_CHECK_COUNT; i++)
        run_check(&client, "net-test", &net_test_checks[i]);
    for (size_t i = 0; i < count; i++) {
        if (selected[i])
            run_check(&client, area, &checks[i]);
    }
    client_leave(&client);
}
