/* PMIx_IOF_pull, PMIx_IOF_deregister and PMIx_IOF_push. Rank 0 spawns two children, the first on
 * the next node and the second on the one after, and a tool on node 0 deals with their streams. */
#include "iof_capture.h"
#include "lib/children.h"
#include "lib/expect.h"
#include "lib/host.h"
#include "lib/stand_in.h"
#include "lib/tool_role.h"

#include <stdio.h>

enum {
    CHILDREN = 2,
    LARGE_SIZE = (1 << 20) + 1, /* far more than a pipe holds */
    STDOUT = PMIX_FWD_STDOUT_CHANNEL,
    STDERR = PMIX_FWD_STDERR_CHANNEL,
};

#define KEY_HANDLER "handler"
#define FIRST_PUSH "first line\n"
#define SECOND_PUSH "and a second, unfinished"

/* The data of a check that uses the blocking forms */
static const bool blocking = true;

static bool is_blocking(const struct client *c)
{
    return c->check->data == &blocking;
}

/* The children of `job`, and whoever deals with them. */
static void meet_children(struct client *c, const char *job, const char *step)
{
    meet(c, client_text(c, "%s.%s", job, step), CHILDREN + 1);
}

static void hand_over_children(struct client *c, const struct directives *directives)
{
    if (c->rank == 0)
        run_stand_in(c, spawn_children(c, CHILDREN, "", directives));
}

static void with_children(struct client *c)
{
    hand_over_children(c, NULL);
}

static void with_readers(struct client *c)
{
    hand_over_children(c, directive(c, NULL, PMIX_FWD_STDIN, RANK_VALUE(PMIX_RANK_WILDCARD)));
}

static void with_one_reader(struct client *c)
{
    hand_over_children(c, directive(c, NULL, PMIX_FWD_STDIN, RANK_VALUE(0)));
}

/* Data with every byte value and no short period. */
static struct bytes large_data(struct client *c)
{
    char *data = client_keep(c, LARGE_SIZE);

    for (size_t i = 0; i < LARGE_SIZE; i++)
        data[i] = (char)(i + i / 251);
    return (struct bytes){data, LARGE_SIZE};
}

static void expect_large_data(struct client *c, const char *what, struct bytes actual)
{
    EXPECT_NUMBER(c, client_text(c, "the size of %s", what), (int64_t)actual.size, LARGE_SIZE);
    EXPECT_TRUE(c, client_text(c, "%s is intact", what),
                memcmp(actual.data, large_data(c).data, LARGE_SIZE) == 0);
}

/* Output */

static const char *line_of(struct client *c, pmix_rank_t rank, pmix_iof_channel_t channel)
{
    return client_text(c, "%s of child %u\n", channel == STDOUT ? "stdout" : "stderr", rank);
}

static void write_lines(struct client *c)
{
    dprintf(STDOUT_FILENO, "%s", line_of(c, c->rank, STDOUT));
    dprintf(STDERR_FILENO, "%s", line_of(c, c->rank, STDERR));
}

static void write_when_told(struct client *c)
{
    meet_children(c, c->nspace, "write");
    write_lines(c);
}

static void write_twice(struct client *c)
{
    write_when_told(c);
    meet_children(c, c->nspace, "again");
    write_lines(c);
}

static void write_large(struct client *c)
{
    meet_children(c, c->nspace, "write");
    fwrite(large_data(c).data, 1, LARGE_SIZE, stdout);
}

static void on_registered(pmix_status_t status, size_t handler, void *call)
{
    struct attrs results = {0};

    attrs_add_number(&results, KEY_HANDLER, PMIX_SIZE, (int64_t)handler);
    call_complete(call, status, results);
}

static struct call *start_pull(struct client *c, const pmix_proc_t *source,
                               pmix_iof_channel_t channels, const struct directives *directives)
{
    struct call *call = call_create(c);

    return call_started(call, PMIx_IOF_pull(source, 1, items_of(directives), count_of(directives),
                                            channels, capture_output, on_registered, call));
}

/* Gives the handler's number. */
static size_t pull(struct client *c, const char *job, pmix_rank_t rank, pmix_iof_channel_t channels)
{
    const pmix_proc_t source = proc_of(job, rank);
    struct call *call = start_pull(c, &source, channels, NULL);

    EXPECT_STATUS(c, call_wait(call), PMIX_SUCCESS);
    return (size_t)attrs_number(call_results(call), KEY_HANDLER, 0);
}

static struct stream_id stream(size_t handler, const char *job, pmix_rank_t rank,
                               pmix_iof_channel_t channel)
{
    return (struct stream_id){handler, proc_of(job, rank), channel};
}

static void expect_all_lines(struct client *c, size_t handler, const char *job)
{
    for (pmix_rank_t rank = 0; rank < CHILDREN; rank++) {
        EXPECT_STRING(c, "the forwarded stdout",
                      captured_in_full(c, stream(handler, job, rank, STDOUT)).data,
                      line_of(c, rank, STDOUT));
        /* The child's libpmix may write to stderr too. */
        EXPECT_CONTAINS(c, "the forwarded stderr",
                        captured_in_full(c, stream(handler, job, rank, STDERR)).data,
                        line_of(c, rank, STDERR));
    }
}

static void pull_all_of(struct client *c, const char *job)
{
    const size_t handler = pull(c, job, PMIX_RANK_WILDCARD, STDOUT | STDERR);

    meet_children(c, job, "write");
    expect_all_lines(c, handler, job);
}

static void pull_job(struct client *c)
{
    become_tool(c, 0);
    pull_all_of(c, c->role);
    SETUP(c, PMIx_tool_finalize());
}

static void capture_unnumbered(size_t handler, pmix_iof_channel_t channel, pmix_proc_t *source,
                               pmix_byte_object_t *payload, pmix_info_t info[], size_t count)
{
    (void)handler;
    capture_output(0, channel, source, payload, info, count);
}

/* The Standard has no blocking form. Releases pass the handler's number, or no number at all. */
static void pull_blocking(struct client *c)
{
    const pmix_proc_t source = proc_of(c->role, PMIX_RANK_WILDCARD);

    become_tool(c, 0);
    EXPECT_STATUS(c,
                  plain_status(PMIx_IOF_pull(&source, 1, NULL, 0, STDOUT | STDERR,
                                             capture_unnumbered, NULL, NULL)),
                  PMIX_SUCCESS);
    meet_children(c, c->role, "write");
    expect_all_lines(c, 0, c->role);
    SETUP(c, PMIx_tool_finalize());
}

static void pull_by_client(struct client *c)
{
    if (c->rank == 0)
        pull_all_of(c, spawn_children(c, CHILDREN, "", NULL));
}

/* A second pull makes the host deliver every stream, and shows when it has. */
static void pull_one_stream(struct client *c)
{
    const char *job = c->role;

    become_tool(c, 0);

    const size_t narrow = pull(c, job, 0, STDOUT);

    pull_all_of(c, job);
    EXPECT_STRING(c, "the stream that was pulled",
                  captured_in_full(c, stream(narrow, job, 0, STDOUT)).data, line_of(c, 0, STDOUT));
    EXPECT_STRING(c, "another channel", captured(c, stream(narrow, job, 0, STDERR)).data, "");
    EXPECT_STRING(c, "another rank", captured(c, stream(narrow, job, 1, STDOUT)).data, "");
    SETUP(c, PMIx_tool_finalize());
}

static void pull_large(struct client *c)
{
    become_tool(c, 0);

    const size_t handler = pull(c, c->role, PMIX_RANK_WILDCARD, STDOUT);

    meet_children(c, c->role, "write");
    for (pmix_rank_t rank = 0; rank < CHILDREN; rank++)
        expect_large_data(c, "the output",
                          captured_in_full(c, stream(handler, c->role, rank, STDOUT)));
    SETUP(c, PMIx_tool_finalize());
}

static const char *upcall_of_pull(struct client *c)
{
    become_tool(c, 0);
    pull(c, c->nspace, c->size - 1, STDERR);
    SETUP(c, PMIx_tool_finalize());
    return host_upcalls(c, (struct upcall_query){"iof_pull", 0, NULL, 1}).latest;
}

static void pull_upcall(struct client *c)
{
    EXPECT_CONTAINS(c, "the upcall", upcall_of_pull(c),
                    client_text(c, "procs=%s:%u channels=%d", c->nspace, c->size - 1, STDERR));
}

static void expect_user(struct client *c, const char *upcall)
{
    EXPECT_CONTAINS(c, "the upcall", upcall, client_text(c, PMIX_USERID "=%u", geteuid()));
    EXPECT_CONTAINS(c, "the upcall", upcall, client_text(c, PMIX_GRPID "=%u", getegid()));
}

static void pull_names_user(struct client *c)
{
    expect_user(c, upcall_of_pull(c));
}

static void pull_stdin(struct client *c)
{
    const pmix_proc_t source = client_proc(c, 0);

    become_tool(c, 0);
    EXPECT_STATUS(c, call_wait(start_pull(c, &source, STDOUT | PMIX_FWD_STDIN_CHANNEL, NULL)),
                  PMIX_ERR_NOT_SUPPORTED);
    SETUP(c, PMIx_tool_finalize());
}

static struct directives *unknown_demand(struct client *c)
{
    return required(flag(c, "harness.no-such-directive"));
}

static void pull_required(struct client *c)
{
    const pmix_proc_t source = proc_of("no-such-job", 0);

    become_tool(c, 0);
    EXPECT_STATUS(c, call_wait(start_pull(c, &source, STDOUT, unknown_demand(c))),
                  PMIX_ERR_NOT_SUPPORTED);
    SETUP(c, PMIx_tool_finalize());
}

static pmix_status_t stop_pulling(struct client *c, size_t handler)
{
    if (is_blocking(c))
        return plain_status(PMIx_IOF_deregister(handler, NULL, 0, NULL, NULL));

    struct call *call = call_create(c);

    return call_wait(
        call_started(call, PMIx_IOF_deregister(handler, NULL, 0, call_on_status, call)));
}

/* The pull that is kept shows when the later output has been delivered. The status is judged last,
 * so that the effect is judged even where a server replies with a stray value. */
static void deregister(struct client *c)
{
    const char *job = c->role;
    const char *line = line_of(c, 0, STDOUT);

    become_tool(c, 0);

    const struct stream_id stopped = stream(pull(c, job, 0, STDOUT), job, 0, STDOUT);
    const struct stream_id kept = stream(pull(c, job, 0, STDOUT), job, 0, STDOUT);

    meet_children(c, job, "write");
    captured_at_least(c, stopped, strlen(line));

    const pmix_status_t deregistration = stop_pulling(c, stopped.handler);

    /* If that has wrecked the library's thread, it shows here and not in a later wait. */
    flush_server();
    meet_children(c, job, "again");
    EXPECT_STRING(c, "what the other pull got", captured_in_full(c, kept).data,
                  client_text(c, "%s%s", line, line));
    EXPECT_STRING(c, "what the stopped pull got", captured(c, stopped).data, line);
    EXPECT_STATUS(c, deregistration, PMIX_SUCCESS);
    SETUP(c, PMIx_tool_finalize());
}

/* The library writes forwarded output that has no callback to the caller's own stream. */
static void expect_forwarded_to(struct client *c, int fd, const struct directives *directives)
{
    const char *expected = line_of(c, 0, fd == STDOUT_FILENO ? STDOUT : STDERR);
    const int original = dup(fd);
    struct text text = {0};
    int ends[2];
    char byte = 0;

    SETUP(c, pipe(ends) == 0 && dup2(ends[1], fd) == fd ? PMIX_SUCCESS : PMIX_ERROR);

    const pmix_status_t status = spawn_apps(c, child_app(c, 1, ""), 1, directives).status;

    while (status == PMIX_SUCCESS && !strstr(text_string(&text), expected) &&
           read(ends[0], &byte, 1) == 1)
        text_add_bytes(&text, &byte, 1);
    dup2(original, fd);
    SETUP(c, status);
    EXPECT_CONTAINS(c, "the spawner's own stream", client_adopt(c, text_take(&text)), expected);
}

static void spawn_stdout(struct client *c)
{
    become_tool(c, 0);
    expect_forwarded_to(c, STDOUT_FILENO, flag(c, PMIX_FWD_STDOUT));
    SETUP(c, PMIx_tool_finalize());
}

static void spawn_stderr(struct client *c)
{
    become_tool(c, 0);
    expect_forwarded_to(c, STDERR_FILENO, flag(c, PMIX_FWD_STDERR));
    SETUP(c, PMIx_tool_finalize());
}

/* As in the Standard: the spawn asks to keep the output forwardable, and a pull then requests
 * it. */
static void spawn_then_pull(struct client *c)
{
    become_tool(c, 0);
    pull_all_of(c, spawn_children(c, CHILDREN, "", flag(c, PMIX_FWD_STDOUT)));
    SETUP(c, PMIx_tool_finalize());
}

/* Input */

static struct bytes read_stdin(struct client *c)
{
    struct text text = {0};
    char chunk[4096];

    for (size_t size; (size = fread(chunk, 1, sizeof(chunk), stdin)) > 0;)
        text_add_bytes(&text, chunk, size);

    const size_t size = text.length;

    return (struct bytes){client_adopt(c, text_take(&text)), size};
}

static pmix_status_t push_with(struct client *c, const char *job, pmix_rank_t rank,
                               struct bytes data, const struct directives *directives)
{
    const pmix_proc_t target = proc_of(job, rank);
    pmix_byte_object_t payload = {(char *)data.data, data.size};
    struct call *call = is_blocking(c) ? NULL : call_create(c);
    const pmix_status_t status =
        PMIx_IOF_push(&target, 1, &payload, items_of(directives), count_of(directives),
                      call ? call_on_status : NULL, call);

    if (call)
        return call_wait(call_started(call, status));
    /* If that has wrecked the library's thread, it shows here and not in a later wait. */
    flush_server();
    return plain_status(status);
}

/* "" ends the input. Checks do that before they judge any status, so that no child is left
 * waiting, and what the children read is judged even where the statuses are wrong. */
static pmix_status_t push(struct client *c, const char *job, pmix_rank_t rank, const char *text)
{
    return push_with(c, job, rank, (struct bytes){text, strlen(text)}, NULL);
}

static void push_to_job(struct client *c)
{
    const char *job = c->role;

    become_tool(c, 0);

    const pmix_status_t to_all = push(c, job, PMIX_RANK_WILDCARD, FIRST_PUSH);
    const char *upcall = host_upcalls(c, (struct upcall_query){"push_stdin", 0, NULL, 1}).latest;
    const pmix_status_t to_one = push(c, job, 0, SECOND_PUSH);
    const pmix_status_t ending = push(c, job, PMIX_RANK_WILDCARD, "");

    EXPECT_CONTAINS(
        c, "the upcall", upcall,
        client_text(c, "proc=%s:0 procs=%s:* data=%zuB", c->self.nspace, job, strlen(FIRST_PUSH)));
    EXPECT_STATUS(c, to_all, PMIX_SUCCESS);
    EXPECT_STATUS(c, to_one, PMIX_SUCCESS);
    EXPECT_STATUS(c, ending, PMIX_SUCCESS);
    EXPECT_STATUS(c, push(c, job, 0, "too late"), PMIX_ERR_IOF_COMPLETE);
    SETUP(c, PMIx_tool_finalize());
}

static void read_pushes(struct client *c)
{
    EXPECT_STRING(c, "the child's stdin", read_stdin(c).data,
                  c->rank == 0 ? FIRST_PUSH SECOND_PUSH : FIRST_PUSH);
}

/* The push must complete although nobody reads yet. */
static void push_large(struct client *c)
{
    become_tool(c, 0);

    const pmix_status_t large_push =
        push_with(c, c->role, PMIX_RANK_WILDCARD, large_data(c), flag(c, PMIX_IOF_COMPLETE));

    meet_children(c, c->role, "read");
    meet_children(c, c->role, "judged");
    EXPECT_STATUS(c, large_push, PMIX_SUCCESS);
    SETUP(c, PMIx_tool_finalize());
}

static void read_large(struct client *c)
{
    meet_children(c, c->nspace, "read");
    expect_large_data(c, "the child's stdin", read_stdin(c));
    meet_children(c, c->nspace, "judged");
}

static void push_one_line(struct client *c, const char *job)
{
    const pmix_status_t to_one = push(c, job, 0, FIRST_PUSH);
    const pmix_status_t ending = push(c, job, 0, "");

    EXPECT_STATUS(c, to_one, PMIX_SUCCESS);
    /* Another host may answer the end of the input with PMIX_ERR_IOF_COMPLETE. */
    if (on_our_host() || ending != PMIX_ERR_IOF_COMPLETE)
        EXPECT_STATUS(c, ending, PMIX_SUCCESS);
}

static void push_refused(struct client *c)
{
    const char *job = c->role;

    become_tool(c, 0);

    const pmix_status_t to_main_job = push(c, c->nspace, 0, "lost");
    const pmix_status_t to_other_child = push(c, job, 1, "lost");
    const pmix_status_t to_all = push(c, job, PMIX_RANK_WILDCARD, "lost");
    const pmix_status_t to_nobody = push(c, job, CHILDREN, "lost");
    const pmix_status_t demanding = push_with(c, job, 0, (struct bytes){"?", 1}, unknown_demand(c));

    push_one_line(c, job);
    EXPECT_STATUS(c, to_main_job, PMIX_ERR_NOT_SUPPORTED);
    EXPECT_STATUS(c, to_other_child, PMIX_ERR_NOT_SUPPORTED);
    EXPECT_STATUS(c, to_all, PMIX_ERR_NOT_SUPPORTED);
    EXPECT_STATUS(c, to_nobody, PMIX_ERR_NOT_FOUND);
    EXPECT_STATUS(c, demanding, PMIX_ERR_NOT_SUPPORTED);
    SETUP(c, PMIx_tool_finalize());
}

static void read_if_first(struct client *c)
{
    EXPECT_STRING(c, "the child's stdin", read_stdin(c).data, c->rank == 0 ? FIRST_PUSH : "");
}

static void push_by_client(struct client *c)
{
    if (c->rank == 0)
        push_one_line(c, spawn_children(c, 1, "", flag(c, PMIX_FWD_STDIN)));
}

static void push_names_user(struct client *c)
{
    become_tool(c, 0);
    push(c, "no-such-job", 0, "lost");
    SETUP(c, PMIx_tool_finalize());
    expect_user(c, host_upcalls(c, (struct upcall_query){"push_stdin", 0, NULL, 1}).latest);
}

#define PARTS(rank, tool, children) .run = (rank), .stand_in = (tool), .child = (children)

static const struct client_check checks[] = {
    {.name = "pull", .req = "IOF-01", PARTS(with_children, pull_job, write_when_told)},
    {.name = "pull-blocking",
     .req = "IOF-01",
     PARTS(with_children, pull_blocking, write_when_told)},
    {.name = "pull-one-stream",
     .req = "IOF-01",
     PARTS(with_children, pull_one_stream, write_when_told)},
    {.name = "pull-large", .req = "IOF-01", PARTS(with_children, pull_large, write_large)},
    {.name = "pull-by-client", .req = "IOF-01", PARTS(pull_by_client, NULL, write_when_told)},
    {.name = "pull-upcall", .req = "IOF-02", PARTS(run_tool, pull_upcall, NULL)},
    {.name = "pull-names-user", .req = "IOF-02", PARTS(run_tool, pull_names_user, NULL)},
    {.name = "pull-stdin", .req = "IOF-05", PARTS(run_tool, pull_stdin, NULL)},
    {.name = "pull-required", .req = "IOF-02", PARTS(run_tool, pull_required, NULL)},
    {.name = "spawn-stdout", .req = "IOF-01", PARTS(run_tool, spawn_stdout, write_lines)},
    {.name = "spawn-stderr", .req = "IOF-01", PARTS(run_tool, spawn_stderr, write_lines)},
    {.name = "spawn-then-pull", .req = "IOF-01", PARTS(run_tool, spawn_then_pull, write_when_told)},
    {.name = "push", .req = "IOF-03", PARTS(with_readers, push_to_job, read_pushes)},
    {.name = "push-blocking",
     .req = "IOF-03",
     PARTS(with_readers, push_to_job, read_pushes),
     .data = &blocking},
    {.name = "push-large", .req = "IOF-03", PARTS(with_readers, push_large, read_large)},
    {.name = "push-refused", .req = "IOF-03", PARTS(with_one_reader, push_refused, read_if_first)},
    {.name = "push-by-client", .req = "IOF-03", PARTS(push_by_client, NULL, read_if_first)},
    {.name = "push-names-user", .req = "IOF-03", PARTS(run_tool, push_names_user, NULL)},
    {.name = "deregister", .req = "IOF-04", PARTS(with_children, deregister, write_twice)},
    {.name = "deregister-blocking",
     .req = "IOF-04",
     PARTS(with_children, deregister, write_twice),
     .data = &blocking},
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "iof", checks, COUNT_OF(checks));
}
