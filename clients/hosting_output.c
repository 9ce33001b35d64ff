/* How the library writes the output that a host delivers. Each form is asked for in each place
 * where it can be: in the server's settings, in the job's registration, and in a tool's spawn. */
#include "console.h"
#include "hosting.h"

#define OUT PMIX_FWD_STDOUT_CHANNEL
#define ERR PMIX_FWD_STDERR_CHANNEL

enum place_of_request {
    IN_SETTINGS = 1,
    IN_JOB = 2,
    IN_SPAWN = 4,
    IN_EARLY_SPAWN = 8, /* whose job writes before the host has answered it */
    ANYWHERE = 15
};

struct delivery {
    pmix_rank_t rank;
    pmix_iof_channel_t channel;
    const char *text;
};

struct form {
    const char *name;
    const char *req;
    unsigned places;
    const char *flags[3];
    const char *path_key; /* a directive whose value is the kept path `path` */
    const char *path;
    const struct delivery *script;
    const char *out; /* see expect_kept */
    const char *error;
    const char *files[3][2];
    const char *awaited; /* on stdout, before the writer finalizes */
};

struct request {
    const struct form *form;
    enum place_of_request place;
};

#define SCRIPT(...) ((const struct delivery[]){__VA_ARGS__, {0, 0, NULL}})

static const struct delivery lines[] = {
    {0, OUT, "one\n"}, {1, OUT, "two\nthree\n"}, {1, ERR, "four\n"}, {0, 0, NULL}};
static const struct delivery halves[] = {
    {0, OUT, "a"}, {1, OUT, "b"}, {0, OUT, "c\n"}, {1, OUT, "d\n"}, {0, 0, NULL}};

#define PLAIN .out = "one\ntwo\nthree\n", .error = "four\n"
#define SILENT .out = "", .error = ""

/* The Standard says what a tag holds, but not how it looks. */
#define TAGGED(tag)                                                                            \
    .out = tag("0", "stdout") "one\n" tag("1", "stdout") "two\n" tag("1", "stdout") "three\n", \
    .error = tag("1", "stderr") "four\n"
#define FULL_TAG(rank, channel) ".*" JOB "," rank ".*" channel ".*"
#define DETAILED_TAG(rank, channel) ".*" JOB "," rank ".*" PRIVATE_HOSTNAME ".*" channel ".*"
#define RANK_TAG(rank, channel) "[^0-9]*" rank "[^0-9]*"
#define TIME_TAG(rank, channel) ".*[0-9]{2}:[0-9]{2}:[0-9]{2}.*"
#define TIMED_FULL_TAG(rank, channel) TIME_TAG(, ) FULL_TAG(rank, channel)
#define STRICT_ELEMENT(name, content, padding) \
    "<" name "( [a-z]+=\"[^\"<]*\")*>" content "(&#0*10;|\n)?" padding "</" name ">\n?"
/* Only the form `xml-unpadded` is about the NUL bytes with which libpmix pads an element. */
#define ELEMENT(name, content) STRICT_ELEMENT(name, content, "(\\\\0)*")
#define XML                                                                              \
    .out = ELEMENT("stdout", "one") ELEMENT("stdout", "two") ELEMENT("stdout", "three"), \
    .error = ELEMENT("stderr", "four")

#define DETAILED "pmix.iof.tagdet"
#define FULL_NAME "pmix.iof.tagfull"

/* The Standard ends the files' names with `stdout` and `stderr`, and libpmix with `out` and `err`.
 */
#define TO_FILE .path_key = PMIX_IOF_OUTPUT_TO_FILE, .path = "new/log"
#define FILE_OF(rank, channel) "new/log." JOB "." rank ".*" channel
#define TO_FOLDER .path_key = PMIX_IOF_OUTPUT_TO_DIRECTORY, .path = "new"
#define IN_FOLDER(rank, channel) "new/" JOB "/rank." rank "/std" channel
#define SEPARATE(file)                            \
    .files = {{file("0", "out"), "one\n"},        \
              {file("1", "out"), "two\nthree\n"}, \
              {file("1", "err"), "four\n"}}
#define MERGED(file) \
    .files = {{file("0", "out"), "one\n"}, {file("1", "out"), "two\nthree\nfour\n"}}
#define BY_PATTERN(rank, channel) rank "-of-" JOB ".*" channel
#define FOR_JOBS (IN_JOB | IN_SPAWN)

static const struct form forms[] = {
    {"plain", "HOST-01", ANYWHERE, .script = lines, PLAIN, .awaited = "three"},
    {"merged",
     "HOST-01",
     ANYWHERE,
     {PMIX_IOF_MERGE_STDERR_STDOUT},
     .script = lines,
     .out = "one\ntwo\nthree\nfour\n",
     .error = ""},
    {"split-line",
     "HOST-01",
     FOR_JOBS,
     {PMIX_IOF_RANK_OUTPUT},
     .script = SCRIPT({0, OUT, "o"}, {0, OUT, "ne\ntw"}, {0, OUT, "o\n"}),
     .out = RANK_TAG("0", ) "one\n" RANK_TAG("0", ) "two\n",
     .error = ""},
    {"two-ranks-split", "HOST-01", FOR_JOBS, .script = halves, .out = "ac\nbd\n", .error = ""},
    {"two-channels-split", "HOST-01", IN_JOB,
     .script = SCRIPT({0, OUT, "a"}, {0, ERR, "b\n"}, {0, OUT, "c\n"}), .out = "ac\n",
     .error = "b\n"},
    {"raw",
     "HOST-01",
     ANYWHERE,
     {PMIX_IOF_OUTPUT_RAW},
     .script = halves,
     .out = "abc\nd\n",
     .error = ""},
    {"no-last-newline", "HOST-01", FOR_JOBS, .script = SCRIPT({0, OUT, "one\ntwo"}, {0, OUT, ""}),
     .out = "one\ntwo", .error = ""},
    {"after-an-end", "HOST-01", IN_JOB,
     .script = SCRIPT({0, OUT, "one\n"}, {0, OUT, ""}, {1, OUT, "two\n"}), .out = "one\ntwo\n",
     .error = "", .awaited = "two"},
    {"diagnostics",
     "HOST-02",
     FOR_JOBS,
     {PMIX_IOF_TAG_OUTPUT},
     .script = SCRIPT({0, PMIX_FWD_STDDIAG_CHANNEL, "one\n"}),
     .out = "",
     .error = FULL_TAG("0", "stddiag") "one\n"},
    {"tag", "HOST-02", ANYWHERE, {PMIX_IOF_TAG_OUTPUT}, .script = lines, TAGGED(FULL_TAG)},
    {"full-tag", "HOST-02", IN_JOB, {FULL_NAME}, .script = lines, TAGGED(FULL_TAG)},
    {"detailed-tag", "HOST-02", IN_JOB, {DETAILED}, .script = lines, TAGGED(DETAILED_TAG)},
    {"rank", "HOST-02", ANYWHERE, {PMIX_IOF_RANK_OUTPUT}, .script = lines, TAGGED(RANK_TAG)},
    {"time", "HOST-02", ANYWHERE, {PMIX_IOF_TIMESTAMP_OUTPUT}, .script = lines, TAGGED(TIME_TAG)},
    {"time-and-tag",
     "HOST-02",
     IN_JOB,
     {PMIX_IOF_TIMESTAMP_OUTPUT, PMIX_IOF_TAG_OUTPUT},
     .script = lines,
     TAGGED(TIMED_FULL_TAG)},
    {"xml", "HOST-02", ANYWHERE, {PMIX_IOF_XML_OUTPUT}, .script = lines, XML},
    {"xml-unpadded",
     "HOST-02",
     IN_JOB,
     {PMIX_IOF_XML_OUTPUT},
     .script = SCRIPT({0, OUT, "one\n"}),
     .out = STRICT_ELEMENT("stdout", "one", ""),
     .error = ""},
    {"xml-time",
     "HOST-02",
     IN_JOB,
     {PMIX_IOF_XML_OUTPUT, PMIX_IOF_TIMESTAMP_OUTPUT},
     .script = lines,
     XML},
    {"xml-tag",
     "HOST-02",
     IN_JOB,
     {PMIX_IOF_XML_OUTPUT, PMIX_IOF_TAG_OUTPUT, PMIX_IOF_TIMESTAMP_OUTPUT},
     .script = lines,
     XML},
    {"xml-rank",
     "HOST-02",
     IN_JOB,
     {PMIX_IOF_XML_OUTPUT, PMIX_IOF_RANK_OUTPUT},
     .script = lines,
     XML},
    {"xml-full-tag", "HOST-02", IN_JOB, {PMIX_IOF_XML_OUTPUT, FULL_NAME}, .script = lines, XML},
    {"xml-detailed-tag", "HOST-02", IN_JOB, {PMIX_IOF_XML_OUTPUT, DETAILED}, .script = lines, XML},
    {"xml-escapes",
     "HOST-02",
     IN_JOB,
     {PMIX_IOF_XML_OUTPUT},
     .script = SCRIPT({0, OUT, "a<b>c&d\n"}),
     .out = ELEMENT("stdout", "a&lt;b(&gt;|>)c&amp;d"),
     .error = ""},
    {"xml-utf8",
     "HOST-02",
     IN_JOB,
     {PMIX_IOF_XML_OUTPUT},
     .script = SCRIPT({0, OUT, "\xc3\xbc\n"}),
     .out = ELEMENT("stdout", "(\xc3\xbc|(&#[0-9]+;)+)"),
     .error = ""},
    {"file", "HOST-03", IN_JOB, TO_FILE, .script = lines, PLAIN, SEPARATE(FILE_OF)},
    {"file-only",
     "HOST-03",
     IN_JOB,
     {PMIX_IOF_FILE_ONLY},
     TO_FILE,
     .script = lines,
     SILENT,
     SEPARATE(FILE_OF)},
    {"file-merged",
     "HOST-03",
     IN_JOB,
     {PMIX_IOF_FILE_ONLY, PMIX_IOF_MERGE_STDERR_STDOUT},
     TO_FILE,
     .script = lines,
     SILENT,
     MERGED(FILE_OF)},
    {"file-pattern",
     "HOST-03",
     IN_JOB,
     {PMIX_IOF_FILE_ONLY, PMIX_IOF_FILE_PATTERN},
     PMIX_IOF_OUTPUT_TO_FILE,
     "%r-of-%n",
     lines,
     SILENT,
     SEPARATE(BY_PATTERN)},
    {"file-fixed-name",
     "HOST-03",
     IN_JOB,
     {PMIX_IOF_FILE_ONLY, PMIX_IOF_FILE_PATTERN},
     TO_FILE,
     SCRIPT({0, OUT, "one\n"}, {0, ERR, "two\n"}),
     SILENT,
     .files = {{"new/log.*out", "one\n"}, {"new/log.*err", "two\n"}}},
    {"file-no-last-newline",
     "HOST-03",
     IN_JOB,
     {PMIX_IOF_FILE_ONLY},
     TO_FILE,
     SCRIPT({0, OUT, "one\ntwo"}, {0, OUT, ""}),
     SILENT,
     .files = {{FILE_OF("0", "out"), "one\ntwo"}}},
    {"folder", "HOST-03", IN_JOB, TO_FOLDER, .script = lines, PLAIN, SEPARATE(IN_FOLDER)},
    {"folder-merged",
     "HOST-03",
     IN_JOB,
     {PMIX_IOF_FILE_ONLY, PMIX_IOF_MERGE_STDERR_STDOUT},
     TO_FOLDER,
     .script = lines,
     SILENT,
     MERGED(IN_FOLDER)},
};

void deliver_output(struct client *c, pmix_rank_t rank, pmix_iof_channel_t channel,
                    const char *text)
{
    const pmix_proc_t source = proc_of(JOB, rank);
    const pmix_byte_object_t bytes = {(char *)text, strlen(text)};
    const struct directives *end = *text ? NULL : flag(c, PMIX_IOF_COMPLETE);
    struct call *call = call_create(c);

    expect_status(c, HERE, "PMIx_server_IOF_deliver",
                  call_wait(call_started(call, PMIx_server_IOF_deliver(&source, channel, &bytes,
                                                                       items_of(end), count_of(end),
                                                                       call_on_status, call))),
                  PMIX_SUCCESS);
}

static const struct form *form_of(const struct client *c)
{
    return ((const struct request *)c->check->data)->form;
}

static void add_request(struct client *c, struct info_list *list)
{
    const struct form *form = form_of(c);

    for (size_t i = 0; i < COUNT_OF(form->flags) && form->flags[i]; i++)
        info_add_bool(list, form->flags[i], true);
    if (form->path_key)
        info_add_string(list, form->path_key, kept_path(c, form->path));
    if (form->path_key && *form->out)
        info_add_bool(list, PMIX_IOF_FILE_ONLY, false);
}

static void deliver_script(struct client *c)
{
    for (const struct delivery *next = form_of(c)->script; next->text; next++)
        deliver_output(c, next->rank, next->channel, next->text);
}

static void await_output(struct client *c)
{
    const struct form *form = form_of(c);

    if (form->awaited)
        await_kept(c, CONSOLE_OUT, form->awaited);
    /* Nothing says that finalizing writes what is still queued for a file. */
    for (size_t i = 0; i < COUNT_OF(form->files) && form->files[i][0]; i++) {
        const char *text = form->files[i][1];

        await_kept(c, form->files[i][0],
                   client_text(c, "%.*s", (int)(strrchr(text, '\n') - text), text));
    }
}

static void expect_written(struct client *c)
{
    const struct form *form = form_of(c);

    for (size_t i = 0; i < COUNT_OF(form->files) && form->files[i][0]; i++)
        expect_kept(c, form->files[i][0], form->files[i][1]);
    expect_kept(c, CONSOLE_OUT, form->out);
    expect_kept(c, CONSOLE_ERROR, form->error);
}

static void written_by_server(struct client *c)
{
    const struct request *request = c->check->data;
    struct info_list settings = private_server_settings(c);

    info_add_bool(&settings, PMIX_IOF_LOCAL_OUTPUT, true);
    info_add_bool(&settings, PMIX_SERVER_GATEWAY, true);
    if (request->place == IN_SETTINGS)
        add_request(c, &settings);
    console_catch(c);
    SETUP(c, private_server_init(c, private_module(), settings));

    struct info_list job = private_job_info(2, 0);

    if (request->place == IN_JOB)
        add_request(c, &job);
    private_register_nspace(c, JOB, 2, job);
    deliver_script(c);
    await_output(c);
    finish_server(c, NULL);
    console_restore();
    expect_written(c);
}

static pmix_status_t spawn_as_tool(struct client *c, const void *unused)
{
    struct info_list request = {0};
    pmix_nspace_t nspace;

    console_catch(c);
    SETUP(c, connect_tool(c, unused));
    info_add_bool(&request, PMIX_FWD_STDOUT, true);
    info_add_bool(&request, PMIX_FWD_STDERR, true);
    info_add_bool(&request, PMIX_FWD_STDDIAG, true);
    add_request(c, &request);

    const pmix_status_t status = PMIx_Spawn(
        request.items, request.count,
        &(pmix_app_t){.cmd = "true", .argv = (char *[]){"true", NULL}, .maxprocs = 2}, 1, nspace);

    info_list_free(&request);
    return status;
}

static void answer_spawn_late(struct client *c, struct guest *tool)
{
    struct private_upcall *spawn = private_take(c, CALLBACK_SPAWN, tool);

    deliver_script(c);
    nspace_load(spawn->spawned, JOB);
    private_answer(c, spawn, PMIX_SUCCESS);
}

static void written_by_tool(struct client *c)
{
    const bool is_early = ((const struct request *)c->check->data)->place == IN_EARLY_SPAWN;
    struct info_list settings = settings_for_tools(c);
    pmix_server_module_t *module = module_for_tools();

    if (is_early)
        private_offer(CALLBACK_SPAWN, PMIX_SUCCESS);
    info_add_bool(&settings, PMIX_IOF_LOCAL_OUTPUT, false);
    SETUP(c, private_server_init(c, module, settings));
    private_register_job(c, JOB, 2, 0);

    struct guest *tool = start_outsider(c);

    guest_begin_part(tool, spawn_as_tool, NULL, 0);
    if (is_early)
        answer_spawn_late(c, tool);
    expect_setup(c, HERE, "the tool's spawn", guest_result(tool));
    if (!is_early)
        deliver_script(c);
    await_output(c);
    SETUP(c, guest_run(tool, finalize_tool, NULL, 0));
    finish_server(c, tool);
    expect_written(c);
}

/* More than a pipe holds, in one line and in many. If `data` is set, the server is no gateway. */
static void much_output(struct client *c)
{
    enum { SIZE = 300000 };
    struct info_list settings = private_server_settings(c);
    char *text = memset(client_keep(c, SIZE + 1), 'x', SIZE);

    for (size_t i = SIZE - 1; i > SIZE / 2; i -= 100)
        text[i] = '\n';
    info_add_bool(&settings, PMIX_IOF_LOCAL_OUTPUT, true);
    info_add_bool(&settings, PMIX_SERVER_GATEWAY, !c->check->data);
    console_catch(c);
    SETUP(c, private_server_init(c, private_module(), settings));
    deliver_output(c, 0, OUT, text);
    finish_server(c, NULL);
    console_restore();
    EXPECT_TRUE(c, "all the output was written", strcmp(kept_text(c, CONSOLE_OUT), text) == 0);
}

void add_output_checks(void)
{
    static const char *const prefixes[] = {[IN_SETTINGS] = "server",
                                           [IN_JOB] = "job",
                                           [IN_SPAWN] = "spawn",
                                           [IN_EARLY_SPAWN] = "early"};

    for (unsigned place = IN_SETTINGS; place <= IN_EARLY_SPAWN; place *= 2) {
        for (const struct form *form = forms; form < forms + COUNT_OF(forms); form++) {
            const struct request request = {form, (enum place_of_request)place};

            if (form->places & place)
                add_check((struct client_check)PRIVATE(
                    joined_name(prefixes[place], form->name), form->req,
                    place >= IN_SPAWN ? written_by_tool : written_by_server,
                    client_adopt(client_current(), xmemdup(&request, sizeof(request)))));
        }
    }
    add_check((struct client_check)PRIVATE("server-much-output", "HOST-01", much_output, NULL));
    add_check((struct client_check)PRIVATE("server-no-gateway", "HOST-01", much_output, "plain"));
}
