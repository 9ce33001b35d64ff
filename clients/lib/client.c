#include "lib/client.h"

#include "abi/library.h"
#include "lib/guest.h"
#include "lib/host.h"
#include "lib/imitation.h"
#include "lib/latency.h"
#include "lib/launched.h"
#include "lib/net_test.h"
#include "lib/roles.h"
#include "util/clock.h"
#include "util/exit_code.h"
#include "util/number.h"
#include "util/process.h"
#include "util/suggest.h"
#include "wire/memcheck.h"
#include "wire/record.h"
#include "wire/stdout_channel.h"

#include <setjmp.h>
#include <stdio.h>

static struct {
    const char *area;
    const struct client_check *checks;
    size_t check_count;
    jmp_buf check_end;
    bool is_launched;
    bool is_guest;
    bool has_asserted;
    bool has_finalized;
    void **kept;
    size_t kept_count;
} state;

static struct client client;

struct client *client_current(void)
{
    return &client;
}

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

char **client_adopt_words(struct client *c, struct words words)
{
    for (size_t i = 0; i < words.count; i++)
        client_adopt(c, words.items[i]);
    return client_adopt(c, words.items);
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
    return proc_of(c->nspace, rank);
}

const char *client_node_name(struct client *c, uint32_t node)
{
    return on_our_host() ? client_adopt(c, node_host_name(getenv(ENV_HOST_NAMES), node))
                         : launched_node_name(c, node);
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
    const char *const fields[] = {
        RECORD_END, outcome, location, what, expected ? expected : "", actual ? actual : "", NULL};

    if (state.is_guest)
        guest_report_end(fields);
    host_request(fields, NULL);
}

void check_unwind(struct client *c)
{
    (void)c;
    if (!on_our_host())
        launched_await_cancel();
    longjmp(state.check_end, 1);
}

void check_stop(struct client *c, enum outcome outcome, struct place place, const char *what,
                const char *expected, const char *actual)
{
    /* Strips the path before clients/, which depends on where the source tree was built. */
    const char *in_tree = strstr(place.file, "clients/");
    const char *excuse = outcome != OUTCOME_CRASH && strcmp(state.area, LAUNCH_AREA) != 0
                             ? imitation_excuse(c, actual)
                             : NULL;

    if (excuse)
        check_skip(c, excuse);

    send_end(outcome_name(outcome),
             client_text(c, "%s:%d", in_tree ? in_tree : place.file, place.line), what, expected,
             actual);
    check_unwind(c);
}

void check_skip(struct client *c, const char *reason)
{
    send_end(outcome_name(OUTCOME_SKIP), "", reason, NULL, NULL);
    check_unwind(c);
}

bool on_our_host(void)
{
    return !state.is_launched;
}

void need_our_host(struct client *c, const char *what)
{
    if (!on_our_host())
        check_skip(c, client_text(c, OUR_HOST_REASON ", for %s", what));
}

void check_abandon(struct client *c)
{
    send_end(OUTCOME_NAME_IDLE, "", "", NULL, NULL);
    check_unwind(c);
}

void check_count_assertion(struct client *c)
{
    (void)c;
    state.has_asserted = true;
}

bool check_has_asserted(const struct client *c)
{
    (void)c;
    return state.has_asserted;
}

pmix_status_t client_finalize_with(struct client *c, const pmix_info_t info[], size_t count)
{
    need_our_host(c, "keeping in step with a rank that has finalized");
    state.has_finalized = true;
    return PMIx_Finalize(info, count);
}

pmix_status_t client_finalize(struct client *c)
{
    return client_finalize_with(c, NULL, 0);
}

void await_death(void)
{
    for (;;)
        pause();
}

void client_leave(struct client *c)
{
    const pmix_status_t status = state.has_finalized ? PMIX_SUCCESS : PMIx_Finalize(NULL, 0);

    if (status == PMIX_SUCCESS && !on_our_host())
        launched_note_finalize(c);
    if (status != PMIX_SUCCESS)
        fprintf(stderr, "PMIx_Finalize failed with %s\n", PMIx_Error_string(status));
    exit(status == PMIX_SUCCESS ? EXIT_AS_EXPECTED : EXIT_TEST_FAILED);
}

static bool is_set_to(const char *variable, const char *value)
{
    const char *actual = getenv(variable);

    return actual && strcmp(actual, value) == 0;
}

static uint32_t needs_met(const struct client *c)
{
    return NEEDS_OWN_SERVER | (on_our_host() ? NEEDS_OUR_HOST : 0U) |
           (getenv(ENV_MEMCHECK) ? 0U : NEEDS_PLAIN_HEAP) | (c->size > 1 ? NEEDS_PEER : 0U) |
           (c->placement.nodes > 1 ? NEEDS_REMOTE : 0U) |
           (placement_count(&c->placement, 0) > 1 ? NEEDS_NEIGHBOUR : 0U) |
           (is_set_to(ENV_ON_ABORT, ON_ABORT_NOTIFY) ? NEEDS_ABORT_NOTIFY : NEEDS_ABORT_END) |
           (is_set_to(ENV_MONITOR, MONITOR_HOST) ? NEEDS_HOST_MONITOR : NEEDS_LIBRARY_MONITOR);
}

static bool lists(const char *variable, char separator, const char *item)
{
    const char *list = getenv(variable);
    struct words items = words_split(list ? list : "", separator);
    const bool found = words_contain(&items, item);

    words_free(&items);
    return found;
}

static uint32_t needs_of(const struct client_check *check)
{
    return check->needs | (check->stand_in ? NEEDS_OUR_HOST : 0U);
}

/* `needs 2 nodes and --rule 'fence hang'`, or "" if the check lacks nothing. */
static const char *describe_needs(const struct client_check *check, uint32_t met)
{
    struct words rules = check->rules ? words_split(check->rules, ';') : (struct words){0};
    struct text text = {0};

    text_add_needs(&text, needs_of(check) & ~met);
    for (size_t i = 0; i < rules.count; i++) {
        if (!lists(ENV_RULES, ';', rules.items[i]))
            text_printf(&text, "%s--rule '%s'", text.length ? " and " : "needs ", rules.items[i]);
    }
    words_free(&rules);
    return keep(text_take(&text));
}

static const char *full_name(struct client *c, const char *area, const struct client_check *check)
{
    return client_text(c, "%s/%s", area, check->name);
}

static bool is_omitted(const char *name)
{
    return lists(ENV_OMIT, ' ', name);
}

/* Returns whether the function ran to its end, and so has reported nothing yet. */
static bool run_part(struct client *c, void (*part)(struct client *c))
{
    state.has_asserted = false;
    if (setjmp(state.check_end))
        return false;
    part(c);
    return true;
}

static void run_and_report(struct client *c, void (*part)(struct client *c))
{
    if (run_part(c, part))
        send_end(state.has_asserted ? outcome_name(OUTCOME_PASS) : OUTCOME_NAME_IDLE, "", "", NULL,
                 NULL);
}

/* Adds barriers around the check under a launcher. Our own host synchronises the ranks itself. */
static void run_in_step(struct client *c)
{
    if (!on_our_host()) {
        launched_flush();
        barrier(c);
    }
    c->check->run(c);
    if (!on_our_host())
        barrier(c);
}

/* Returns whether the job can take another check. */
static bool run_check(struct client *c, const char *area, const struct client_check *check,
                      bool is_last)
{
    const char *host_lacks = imitation_lack(c, imitation_slots_of(area, check));
    const char *lacks = host_lacks ? host_lacks : describe_needs(check, needs_met(c));
    const bool fits = !*lacks;
    /* Under a launcher, only the end of the job shows that its children have ended. */
    const bool uses_up_job = check->uses_up_job || (check->child && !on_our_host());

    c->check = check;
    /* Waiting for the reply ensures that the check's first upcall is counted for this check. */
    host_request((const char *const[]){RECORD_BEGIN, full_name(c, area, check), check->req, NULL},
                 NULL);
    if (check->rules)
        host_tell((const char *const[]){RECORD_RULES, check->rules, NULL});
    if (is_last)
        host_tell((const char *const[]){RECORD_LAST_CHECK, NULL});
    else if (fits && uses_up_job)
        host_tell((const char *const[]){RECORD_ANOTHER_JOB, NULL});
    if (fits)
        run_and_report(c, run_in_step);
    else
        send_end(outcome_name(OUTCOME_SKIP), "", lacks, NULL, NULL);
    return !fits || !uses_up_job;
}

static void run_selected(struct client *c, const char *area, bool selected[])
{
    size_t left = 0;

    for (size_t i = 0; getenv(ENV_NET_TEST) && i < NET_TEST_CHECK_COUNT; i++) {
        if (!is_omitted(full_name(c, "net-test", &net_test_checks[i])))
            run_check(c, "net-test", &net_test_checks[i], false);
    }
    for (size_t i = 0; i < state.check_count; i++) {
        selected[i] &= !is_omitted(full_name(c, area, &state.checks[i]));
        left += selected[i];
    }
    for (size_t i = 0; i < state.check_count; i++) {
        if (selected[i] && !run_check(c, area, &state.checks[i], --left == 0))
            return;
    }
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
        struct text needs = {0};

        if (getenv(ENV_LIST_NEED_NAMES)) {
            text_add_need_names(&needs, needs_of(check));
            text_add_slot_names(&needs, imitation_slots_of(state.area, check));
        } else {
            text_add(&needs, describe_needs(check, 0));
        }
        printf("%-28s %s%s%s\n", check->name, check->req, needs.length ? "; " : "",
               text_string(&needs));
        text_free(&needs);
    }
    return EXIT_AS_EXPECTED;
}

static bool read_number(const char *variable, uint32_t *number)
{
    const char *text = getenv(variable);

    return text && parse_u32(text, UINT32_MAX, number);
}

static bool read_shape(struct client *c)
{
    const char *placement = getenv(ENV_PLACEMENT);
    const char *parent = getenv(ENV_PARENT_NSPACE);

    c->nspace = getenv(ENV_NSPACE);
    c->parent = proc_of(parent ? parent : "", 0);
    return c->nspace && placement && placement_parse(&c->placement, placement) &&
           read_number(ENV_SIZE, &c->size) && read_number(ENV_RANK, &c->rank) &&
           read_number(ENV_NODE, &c->node) && read_number(ENV_PARENT_RANK, &c->parent.rank);
}

static bool connect_to_server(struct client *c)
{
    struct library library = library_identify(PMIx_Get_version);

    /* The probe sends this record too, unless it is turned off. */
    host_tell((const char *const[]){RECORD_LIBRARY, library.version, library.path, NULL});
    library_free(&library);
    if (!on_our_host()) {
        const bool is_connected = launched_connect(c);

        latency_send_at_once();
        return is_connected;
    }

    const int64_t start = clock_nanos();
    const pmix_status_t status = PMIx_Init(&c->self, NULL, 0);

    c->init_nanos = clock_nanos() - start;
    if (status != PMIX_SUCCESS)
        fprintf(stderr, "PMIx_Init failed with %s\n", PMIx_Error_string(status));
    latency_send_at_once();
    return status == PMIX_SUCCESS;
}

/* `words` are those that role_command puts after the program. */
static void take_role(struct client *c, char *const words[])
{
    for (size_t i = 0; i < state.check_count; i++) {
        if (strcmp(state.checks[i].name, words[1]) == 0)
            c->check = &state.checks[i];
    }
    c->role = words[2];
}

static int play_role(struct client *c, const char *area, char *const words[])
{
    const bool is_child = strcmp(words[0], CHILD_OPTION) == 0;

    take_role(c, words);
    if (!c->check || !(is_child ? c->check->child : c->check->stand_in)) {
        fprintf(stderr, "the check '%s' has no part for %s\n", words[1], words[0]);
        return EXIT_USAGE;
    }
    if (!is_child && !run_part(c, c->check->stand_in))
        _exit(STAND_IN_ENDED_CHECK);
    if (!is_child)
        process_leave(state.has_asserted ? STAND_IN_ASSERTED : STAND_IN_WAS_IDLE);
    if (!connect_to_server(c))
        return EXIT_TEST_FAILED;
    host_request((const char *const[]){RECORD_JOIN, full_name(c, area, c->check),
                                       on_our_host() ? NULL : c->check->req, NULL},
                 NULL);
    run_and_report(c, c->check->child);
    client_leave(c);
}

int client_main(int argc, char **argv, const char *area, const struct client_check checks[],
                size_t count)
{
    bool *selected = client_keep(&client, count * sizeof(bool));
    struct error error;

    state.area = area;
    state.checks = checks;
    state.check_count = count;
    state.is_guest = argc == 4 && strcmp(argv[1], GUEST_OPTION) == 0;
    if (state.is_guest) {
        take_role(&client, argv + 1);
        guest_main(&client);
    }

    const bool is_hosted = host_connect() && read_shape(&client);

    state.is_launched = !is_hosted && launched_open();
    if (argc == 2 && strcmp(argv[1], "--list") == 0)
        return list_checks();
    if (!is_hosted && !state.is_launched) {
        fprintf(stderr, "Usage: harness -n RANKS -e %s [CHECK]...\n       %s --list\n", argv[0],
                argv[0]);
        return EXIT_USAGE;
    }
    if (argc >= 4 && (strcmp(argv[1], CHILD_OPTION) == 0 || strcmp(argv[1], STAND_IN_OPTION) == 0))
        return play_role(&client, area, argv + 1);
    if (!select_checks(argv + 1, area, selected, &error)) {
        /* The harness answers by stopping the job. */
        host_request((const char *const[]){RECORD_USAGE, error.text, NULL}, NULL);
        return EXIT_USAGE;
    }
    if (!connect_to_server(&client))
        return EXIT_TEST_FAILED;
    run_selected(&client, area, selected);
    client_leave(&client);
}
