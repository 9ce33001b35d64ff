#include "lib/launched.h"

#include "calls/tracker.h"
#include "lib/expect.h"
#include "util/exit_code.h"
#include "util/number.h"
#include "wire/record.h"
#include "wire/stdout_channel.h"

#include <fnmatch.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>

#define ENV_NODE_NAMES "HARNESS_NODE_NAMES"

enum { POLL_MICROS = 10000, MOST_FLUSH_POLLS = 100, MOST_END_POLLS = 300 };

static struct stdout_writer writer;
static struct words meetings; /* the names that this process has passed to `meet` */

/* The rank reports its own fatal signal, since launchers differ in what they say of a death. */
static void report_death(int number)
{
    const struct call_place place = tracker_place();
    char text[16];

    snprintf(text, sizeof(text), "%d", number);
    launched_tell((const char *const[]){RECORD_KILLED, text, call_place_preposition(place),
                                        place.crossing ? crossing_function(place.crossing) : "",
                                        NULL});
    raise(number);
}

bool launched_open(void)
{
    static const int fatal[] = {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL};
    const struct sigaction action = {.sa_handler = report_death, .sa_flags = (int)SA_RESETHAND};

    if (!stdout_channel_open(&writer))
        return false;
    for (size_t i = 0; i < COUNT_OF(fatal); i++)
        sigaction(fatal[i], &action, NULL);
    return true;
}

void launched_tell(const char *const fields[])
{
    stdout_channel_send(&writer, fields);
}

void launched_flush(void)
{
    int unread = 0;

    for (int polls = 0;
         polls < MOST_FLUSH_POLLS && ioctl(writer.fd, FIONREAD, &unread) == 0 && unread > 0;
         polls++)
        usleep(POLL_MICROS);
}

static uint32_t read_job_size(const struct client *c)
{
    const pmix_proc_t job = client_proc(c, PMIX_RANK_WILDCARD);
    pmix_value_t *value = NULL;

    if (PMIx_Get(&job, PMIX_JOB_SIZE, NULL, 0, &value) != PMIX_SUCCESS)
        return 0;

    const uint32_t size = value->type == PMIX_UINT32 ? value->data.uint32 : 0;

    PMIx_Value_destruct(value);
    free(value);
    return size <= MAX_RANKS ? size : 0;
}

/* A node's block starts where the value of `key` changes. False if a rank lacks it. */
static bool place_by(struct client *c, const char *key)
{
    struct placement *placement = &c->placement;
    const char *previous = NULL;

    placement->nodes = 0;
    for (pmix_rank_t rank = 0; rank < c->size; rank++) {
        const struct reading node = get(c, rank, key, NULL);

        if (node.status != PMIX_SUCCESS || placement->nodes == MAX_NODES)
            return false;
        if (!previous || strcmp(previous, node.text) != 0)
            placement->first[placement->nodes++] = rank;
        previous = node.text;
    }
    placement->size = placement->first[placement->nodes] = c->size;
    return c->size > 0;
}

/* Reads the placement from PMIx and reports it. The harness compares it with the node names that
 * the ranks report. */
static bool learn_placement(struct client *c)
{
    const bool is_known = place_by(c, PMIX_HOSTNAME) || place_by(c, PMIX_NODEID);
    struct text counts = {0};

    if (is_known) {
        text_add_placement(&counts, &c->placement);
        c->node = placement_node_of(&c->placement, c->rank);
    }
    launched_tell((const char *const[]){RECORD_PLACEMENT, text_string(&counts), NULL});
    text_free(&counts);
    return is_known;
}

static const char *node_names(struct client *c)
{
    const char *names =
        c->role ? getenv(ENV_NODE_NAMES) : get(c, PMIX_RANK_WILDCARD, PMIX_NODE_LIST, NULL).string;

    return names ? names : "";
}

static bool inherit_placement(struct client *c)
{
    const char *placement = getenv(ENV_PLACEMENT);
    const char *parent = getenv(ENV_PARENT_NSPACE);
    const char *parent_rank = getenv(ENV_PARENT_RANK);
    struct words names = words_split(node_names(c), ',');

    for (uint32_t node = 0; node < names.count; node++) {
        if (strcmp(names.items[node], stdout_channel_node_name()) == 0)
            c->node = node;
    }
    words_free(&names);
    c->parent = proc_of(parent ? parent : "", 0);
    return placement && placement_parse(&c->placement, placement) && parent_rank &&
           parse_u32(parent_rank, UINT32_MAX, &c->parent.rank);
}

bool launched_connect(struct client *c)
{
    const char *nspace = getenv("PMIX_NAMESPACE");

    /* Without PMIX_NAMESPACE, the library could go looking for some other server. */
    if (!stdout_channel_send_init(&writer,
                                  nspace ? PMIx_Init(&c->self, NULL, 0) : PMIX_ERR_UNREACH))
        return false;
    c->nspace = client_text(c, "%s", nspace);
    c->rank = writer.rank;
    c->size = read_job_size(c);
    if (c->role)
        return inherit_placement(c);
    if (!learn_placement(c))
        launched_await_cancel();
    return true;
}

void launched_note_finalize(const struct client *c)
{
    launched_tell((const char *const[]){RECORD_FINALIZED, c->nspace, NULL});
}

const char *launched_node_name(struct client *c, uint32_t node)
{
    if (node == c->node)
        return stdout_channel_node_name();

    struct words names = words_split(node_names(c), ',');
    const char *name =
        names.count == c->placement.nodes ? client_text(c, "%s", names.items[node]) : NULL;

    words_free(&names);
    expect_setup(c, HERE, "reading the job's PMIX_NODE_LIST",
                 name ? PMIX_SUCCESS : PMIX_ERR_NOT_FOUND);
    return name;
}

void launched_prepare_child(struct client *c, pmix_app_t *app)
{
    static const char *const passed_on[] = {"HARNESS_RELAY*", "LD_LIBRARY_PATH=*", "PMIX_PREFIX=*",
                                            "HWLOC_*", "PMIX_MCA_plog=*"};
    struct words env = {0};
    struct text placement = {0};

    for (char *const *entry = environ; *entry; entry++) {
        for (size_t i = 0; i < COUNT_OF(passed_on); i++) {
            if (fnmatch(passed_on[i], *entry, 0) == 0)
                words_add(&env, *entry);
        }
    }
    text_add_placement(&placement, &c->placement);
    env_set(&env, ENV_PLACEMENT, text_string(&placement));
    env_set(&env, ENV_NODE_NAMES, node_names(c));
    env_set(&env, ENV_PARENT_NSPACE, c->nspace);
    env_set_number(&env, ENV_PARENT_RANK, c->rank);
    app->env = client_adopt_words(c, env);
    text_free(&placement);
}

/* Listing the ranks keeps this fence apart from a pending fence of the whole job. Not every server
 * supports that, so it is done only when needed. */
pmix_status_t launched_barrier(struct client *c, bool is_beside_fence)
{
    if (c->size < 2)
        return PMIX_SUCCESS;
    if (is_beside_fence)
        return fence(proc_list_of(c, 0, c->size, 1), NULL);

    const struct visit visit = tracker_enter(BARRIER_FENCE);
    const pmix_status_t status = fence(NULL, NULL);

    tracker_leave(visit, status == PMIX_SUCCESS);
    return status;
}

/* Who published the key first, or NULL. */
static const char *holder_of(struct client *c, const char *seat)
{
    pmix_pdata_t item = {0};

    snprintf(item.key, sizeof(item.key), "%s", seat);
    if (PMIx_Lookup(&item, 1, NULL, 0) != PMIX_SUCCESS || item.value.type != PMIX_STRING)
        return NULL;
    return client_adopt(c, item.value.data.string);
}

static pmix_status_t publish_own_name(struct client *c, const char *key, const char *self)
{
    const struct directives *claim =
        directive(c, directive(c, NULL, key, STRING_VALUE(self)), PMIX_PERSISTENCE,
                  VALUE(PMIX_PERSIST, persist, PMIX_PERSIST_SESSION));
    const pmix_status_t status = PMIx_Publish(claim->items, claim->count);

    if (status != PMIX_ERR_DUPLICATE_KEY)
        expect_setup(c, HERE, "PMIx_Publish, by which processes meet under a launcher", status);
    return status;
}

/* Claims a key by publishing it. A server may accept a second publish, and then keeps the first. */
static bool take_seat(struct client *c, const char *seat, const char *self, const char *end)
{
    if (holder_of(c, seat) || publish_own_name(c, seat, self) == PMIX_ERR_DUPLICATE_KEY)
        return false;

    const char *holder = holder_of(c, seat);

    expect_setup(c, HERE, "PMIx_Lookup, by which processes meet under a launcher",
                 holder || holder_of(c, end) ? PMIX_SUCCESS : PMIX_ERR_NOT_FOUND);
    return !holder || strcmp(holder, self) == 0;
}

/* Each process publishes the first free one of `count` keys ("seats"), so the last key exists once
 * all have arrived.
 *
 * PRRTE drops all that a job has published, whatever its persistence, once its processes on one
 * node have ended. So a rank of the main job then publishes that the meeting has ended, and a child
 * does not go on before that. It waits in vain only in a meeting with no such rank. */
void launched_meet(struct client *c, const char *name, uint32_t count)
{
    const char *self = client_text(c, "%s:%u", c->nspace, c->rank);
    const char *seat = NULL;
    bool is_seated = false;
    size_t round = 0;

    for (size_t i = 0; i < meetings.count; i++)
        round += strcmp(meetings.items[i], name) == 0;
    words_add(&meetings, name);

    const char *end = client_text(c, "%s.%s.%zu.end", writer.nonce, name, round);

    for (uint32_t i = 0; i < count; i++) {
        seat = client_text(c, "%s.%s.%zu.%u", writer.nonce, name, round, i);
        is_seated = is_seated || take_seat(c, seat, self, end);
    }
    for (int polls_since_full = 0; polls_since_full < MOST_END_POLLS && !holder_of(c, end);) {
        polls_since_full += polls_since_full || holder_of(c, seat);
        if (polls_since_full && !c->role) {
            publish_own_name(c, end, self);
            return;
        }
        usleep(POLL_MICROS);
    }
}

void launched_await_cancel(void)
{
    const char *patience = getenv(ENV_RANK_LIFETIME);
    uint32_t seconds = 0;

    launched_tell((const char *const[]){RECORD_STOPPED, NULL});
    if (patience)
        parse_u32(patience, UINT32_MAX, &seconds);
    while (seconds)
        seconds = sleep(seconds);
    _exit(EXIT_HARNESS);
}
