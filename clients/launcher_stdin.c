/* The library reads a process's standard input and passes it to the host. */
#include "console.h"
#include "launcher.h"
#include "lib/inbox.h"
#include "lib/scratch_file.h"
#include "util/files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>

enum { ALL_READ = PMIX_EXTERNAL_ERR_BASE - 63 };

enum reader { TOOL, LAUNCHER, HOST };

struct input {
    const char *name;
    enum reader reader;
    uint32_t size;
    bool from_file;
};

/* The upcall writes here what it is given, and closes the pipe at the end of the input. */
static int arrivals[2];

void feed_stdin(struct client *c, const char *text, bool from_file)
{
    int ends[2] = {-1, -1};

    if (from_file) {
        append_to_file(c, kept_path(c, "input"), text);
        ends[0] = open(kept_path(c, "input"), O_RDONLY | O_CLOEXEC);
    } else if (pipe2(ends, O_CLOEXEC) == 0) {
        write_all(ends[1], text, strlen(text));
        close(ends[1]);
    }
    SETUP(c,
          ends[0] >= 0 && dup2(ends[0], STDIN_FILENO) == STDIN_FILENO ? PMIX_SUCCESS : PMIX_ERROR);
    close(ends[0]);
}

static const char *text_of(struct client *c)
{
    const struct input *input = c->check->data;
    char *text = client_keep(c, input->size + 1);

    for (size_t i = 0; i < input->size; i++)
        text[i] = (char)('a' + i % 23);
    return text;
}

static pmix_status_t on_stdin(const pmix_proc_t *source, const pmix_proc_t targets[],
                              size_t target_count, const pmix_info_t info[], size_t count,
                              const pmix_byte_object_t *bytes, pmix_op_cbfunc_t done, void *context)
{
    (void)source, (void)info, (void)count;
    if (target_count != 1 || strcmp(targets[0].nspace, SPAWNED_JOB) != 0)
        write_all(arrivals[1], "?", 1);
    if (bytes && bytes->size) {
        write_all(arrivals[1], bytes->bytes, bytes->size);
    } else {
        close(arrivals[1]);
        arrivals[1] = -1;
    }
    if (done)
        done(PMIX_SUCCESS, context);
    return PMIX_SUCCESS;
}

static pmix_status_t push_stdin(struct client *c)
{
    static const pmix_proc_t target = {SPAWNED_JOB, 0};
    const struct input *input = c->check->data;
    struct call *call = call_create(c);

    feed_stdin(c, text_of(c), input->from_file);
    return call_wait(
        call_started(call, PMIx_IOF_push(&target, 1, NULL, flag(c, PMIX_IOF_PUSH_STDIN)->items, 1,
                                         call_on_status, call)));
}

static struct inbox *all_read;

static pmix_status_t connect_reader(struct client *c, const void *unused)
{
    const struct input *input = c->check->data;

    (void)unused;
    SETUP(c, init_as_tool(c, directive(c, input->reader == LAUNCHER ? flag(c, PMIX_LAUNCHER) : NULL,
                                       PMIX_SERVER_PIDINFO, VALUE(PMIX_PID, pid, getppid()))));
    all_read = listen_for(c, ALL_READ, NULL);
    flush_server();
    return PMIX_SUCCESS;
}

/* A guest's own standard input is its line to the host, so that is put back before it reports. */
static pmix_status_t forward_as_tool(struct client *c, const void *unused)
{
    const int line = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    pmix_status_t status = push_stdin(c);

    (void)unused;
    if (status == PMIX_SUCCESS) {
        inbox_take(all_read, NULL);
        status = PMIx_tool_finalize();
    }
    dup2(line, STDIN_FILENO);
    close(line);
    return status;
}

static void expect_input(struct client *c, struct guest *tool)
{
    struct pollfd sources[] = {{.fd = arrivals[0], .events = POLLIN},
                               {.fd = tool ? guest_descriptor(tool) : -1, .events = POLLIN}};
    struct text text = {0};
    char block[4096];

    for (ssize_t size = 1; size > 0;) {
        TEMP_FAILURE_RETRY(poll(sources, COUNT_OF(sources), -1));
        if (sources[1].revents)
            expect_status(c, HERE, "PMIx_IOF_push", guest_result(tool), PMIX_SUCCESS);
        size = read(arrivals[0], block, sizeof(block));
        text_add_bytes(&text, block, size > 0 ? (size_t)size : 0);
    }

    const char *arrived = client_adopt(c, text_take(&text));

    EXPECT_NUMBER(c, "the bytes that reached the host", (int64_t)strlen(arrived),
                  (int64_t)strlen(text_of(c)));
    EXPECT_TRUE(c, "they are the input's", strcmp(arrived, text_of(c)) == 0);
}

static void forwards(struct client *c)
{
    const struct input *input = c->check->data;
    struct guest *tool = NULL;
    struct call *call = call_create(c);

    SETUP(c, pipe2(arrivals, O_CLOEXEC) == 0 ? PMIX_SUCCESS : PMIX_ERROR);
    module_for_tools()->push_stdin = on_stdin;
    SETUP(c, private_server_init(c, module_for_tools(), settings_for_tools(c)));
    if (input->reader == HOST) {
        expect_status(c, HERE, "PMIx_IOF_push", push_stdin(c), PMIX_SUCCESS);
    } else {
        tool = start_outsider(c);
        SETUP(c, guest_run(tool, connect_reader, NULL, 0));
        guest_begin_part(tool, forward_as_tool, NULL, 0);
    }
    expect_input(c, tool);
    if (tool) {
        SETUP(c, call_wait(call_started(call, PMIx_Notify_event(ALL_READ, NULL, PMIX_RANGE_LOCAL,
                                                                NULL, 0, call_on_status, call))));
        expect_status(c, HERE, "PMIx_tool_finalize", guest_result(tool), PMIX_SUCCESS);
    }
    finish_server(c, tool);
}

void add_stdin_checks(void)
{
    static const struct input inputs[] = {
        {"tool-pipe", TOOL, 100, false},   {"tool-empty", TOOL, 0, false},
        {"tool-file", TOOL, 100000, true}, {"launcher-pipe", LAUNCHER, 100, false},
        {"host-pipe", HOST, 100, false},   {"host-file", HOST, 100000, true},
    };

    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        add_check((struct client_check)PRIVATE(joined_name("stdin", inputs[i].name), "LAUNCHER-04",
                                               forwards, &inputs[i]));
}
