#include "explore/standalone_source.h"

// clang-format off
const char standalone_preamble[] =
    "#define _GNU_SOURCE\n"
    "#include <pmix.h>\n"
    "#include <signal.h>\n"
    "#include <stdio.h>\n"
    "#include <sys/wait.h>\n"
    "\n"
    "enum { CHILD = 8, TOOL = 10 }; /* a process is a rank, CHILD + rank, or TOOL */\n"
    "\n"
    "struct call {\n"
    "    _Atomic bool is_pending;\n"
    "    pmix_proc_t procs[10];\n"
    "    pmix_info_t info[12];\n"
    "    size_t nprocs, ninfo;\n"
    "    char *keys[6];\n"
    "} calls[$count], *c;\n"
    "int me;\n"
    "_Atomic int has_shown;\n"
    "pmix_status_t rc;\n"
    "pmix_proc_t self;\n"
    "pmix_nspace_t job, children;\n"
    "\n"
    "#define PROCS (c->nprocs ? c->procs : NULL), c->nprocs\n"
    "#define INFO (c->ninfo ? c->info : NULL), c->ninfo\n"
    "\n"
    "static void step(int number)\n"
    "{\n"
    "    c = &calls[number];\n"
    "    c->is_pending = true;\n"
    "}\n"
    "\n"
    "static void done(struct call *call, pmix_status_t status, const char *detail)\n"
    "{\n"
    "    int number = (int)(call - calls);\n"
    "\n"
    "    if (status == PMIX_OPERATION_SUCCEEDED)\n"
    "        status = PMIX_SUCCESS;\n"
    "    printf(\"process %d, step %d: %s %s\\n\", me, number, PMIx_Error_string(status), detail);\n"
    "$verdict    call->is_pending = false;\n"
    "}\n";

const char *const helper_sources[HELPER_COUNT] = {
    [HELPER_PROCS] =
    "static void add_proc(const char *nspace, pmix_rank_t rank)\n"
    "{\n"
    "    strncpy(c->procs[c->nprocs].nspace, nspace, PMIX_MAX_NSLEN);\n"
    "    c->procs[c->nprocs++].rank = rank;\n"
    "}\n",
    [HELPER_INFO] =
    "static void add_info(const char *key, const void *value, pmix_data_type_t type)\n"
    "{\n"
    "    PMIx_Info_load(&c->info[c->ninfo++], key, value, type);\n"
    "}\n",
    [HELPER_STARTED] =
    "static void started(pmix_status_t status)\n"
    "{\n"
    "    if (status != PMIX_SUCCESS)\n"
    "        done(c, status, \"\");\n"
    "}\n",
    [HELPER_ON_DONE] =
    "static void on_done(pmix_status_t status, void *call)\n"
    "{\n"
    "    done(call, status, \"\");\n"
    "}\n",
    [HELPER_WAIT] =
    "static void wait_for_callbacks(void)\n"
    "{\n"
    "    for (struct call *earlier = calls; earlier < c; earlier++) {\n"
    "        while (earlier->is_pending)\n"
    "            usleep(100);\n"
    "    }\n"
    "}\n",
    [HELPER_VALUE] =
    "/* A text of that length ends with the number, and so does an array. */\n"
    "static pmix_value_t *value(unsigned number, pmix_data_type_t type, int length)\n"
    "{\n"
    "    static char text[8001];\n"
    "    static uint32_t items[3];\n"
    "    static pmix_data_array_t array = {PMIX_UINT32, 3, items};\n"
    "    static pmix_value_t made;\n"
    "\n"
    "    sprintf(text, \"%*u\", length, number);\n"
    "    items[2] = number;\n"
    "    made = (pmix_value_t){type, .data.uint32 = number};\n"
    "    if (type == PMIX_STRING || type == PMIX_BYTE_OBJECT)\n"
    "        made.data.bo = (pmix_byte_object_t){text, sizeof(text)};\n"
    "    if (type == PMIX_DATA_ARRAY)\n"
    "        made.data.darray = &array;\n"
    "    return &made;\n"
    "}\n",
    [HELPER_SHOW] =
    "static int show(char *text, const pmix_value_t *v)\n"
    "{\n"
    "    switch (v ? v->type : PMIX_UNDEF) {\n"
    "    case PMIX_UNDEF:\n"
    "        return sprintf(text, \"none\");\n"
    "    case PMIX_UINT16:\n"
    "        return sprintf(text, \"%u\", v->data.uint16);\n"
    "    case PMIX_UINT32:\n"
    "        return sprintf(text, \"%u\", v->data.uint32);\n"
    "    case PMIX_STRING:\n"
    "        return sprintf(text, \"%d in %zu characters\", atoi(v->data.string),\n"
    "                       strlen(v->data.string));\n"
    "    case PMIX_BYTE_OBJECT:\n"
    "        return sprintf(text, \"%d in bytes\", atoi(v->data.bo.bytes));\n"
    "    case PMIX_DATA_ARRAY:\n"
    "        return sprintf(text, \"%u in an array\", ((uint32_t *)v->data.darray->array)[2]);\n"
    "    }\n"
    "    return sprintf(text, \"type %u\", v->type);\n"
    "}\n",
    [HELPER_ON_VALUE] =
    "static void on_value(pmix_status_t status, pmix_value_t *got, void *call)\n"
    "{\n"
    "    char text[64] = \"\";\n"
    "\n"
    "    if (status == PMIX_SUCCESS)\n"
    "        show(text, got);\n"
    "    done(call, status, text);\n"
    "}\n",
    [HELPER_ON_LOOKUP] =
    "static void on_lookup(pmix_status_t status, pmix_pdata_t data[], size_t n, void *call)\n"
    "{\n"
    "    char text[128], *end = text;\n"
    "\n"
    "    for (char **key = ((struct call *)call)->keys; *key; key++) {\n"
    "        pmix_pdata_t *found = NULL;\n"
    "\n"
    "        for (size_t i = 0; i < n; i++) {\n"
    "            if (!strcmp(data[i].key, *key) && data[i].value.type != PMIX_UNDEF)\n"
    "                found = &data[i];\n"
    "        }\n"
    "        end = stpcpy(end, end == text ? \"\" : \", \");\n"
    "        end += show(end, found ? &found->value : NULL);\n"
    "        if (found)\n"
    "            end += sprintf(end, \" from %u\", found->proc.rank);\n"
    "    }\n"
    "    done(call, status, text);\n"
    "}\n",
    [HELPER_ON_ANSWERS] =
    "static bool answers(pmix_info_t info[], size_t n, const char *key)\n"
    "{\n"
    "    for (; n--; info++) {\n"
    "        pmix_data_array_t *nested = info->value.data.darray;\n"
    "\n"
    "        if (!strcmp(info->key, PMIX_QUERY_RESULTS) ? answers(nested->array, nested->size, key)\n"
    "                                                   : !strcmp(info->key, key))\n"
    "            return true;\n"
    "    }\n"
    "    return false;\n"
    "}\n"
    "\n"
    "static void on_answers(pmix_status_t status, pmix_info_t info[], size_t n, void *call,\n"
    "                       pmix_release_cbfunc_t release, void *context)\n"
    "{\n"
    "    char count[] = \"0\";\n"
    "\n"
    "    for (char **key = ((struct call *)call)->keys; *key; key++)\n"
    "        count[0] += answers(info, n, *key);\n"
    "    if (release)\n"
    "        release(context);\n"
    "    done(call, status, count);\n"
    "}\n",
    [HELPER_ON_GROUP] =
    "static void on_group(pmix_status_t status, pmix_info_t info[], size_t n, void *call,\n"
    "                     pmix_release_cbfunc_t release, void *context)\n"
    "{\n"
    "    char text[32] = \"\";\n"
    "\n"
    "    for (size_t i = 0; i < n; i++) {\n"
    "        if (!strcmp(info[i].key, PMIX_GROUP_CONTEXT_ID))\n"
    "            sprintf(text, \"id %zu\", info[i].value.data.size);\n"
    "    }\n"
    "    if (release)\n"
    "        release(context);\n"
    "    done(call, status, text);\n"
    "}\n",
    [HELPER_HANDLERS] =
    "static size_t references[$count]; /* by step */\n"
    "static _Atomic bool has_run[17][9]; /* by event and handler */\n"
    "char chain[256];\n"
    "\n"
    "static void on_registered(pmix_status_t status, size_t reference, void *call)\n"
    "{\n"
    "    references[(struct call *)call - calls] = reference;\n"
    "    done(call, status, \"\");\n"
    "}\n"
    "\n"
    "static void note(int handler, pmix_status_t code, const pmix_proc_t *source,\n"
    "                 pmix_info_t info[], size_t n)\n"
    "{\n"
    "    for (size_t i = 0; i < n; i++) {\n"
    "        if (strcmp(info[i].key, \"explore.event\"))\n"
    "            continue;\n"
    "\n"
    "        uint32_t event = info[i].value.data.uint32;\n"
    "\n"
    "        printf(\"process %d: handler %d runs for event %u, with code %d from %s:%u\\n\", me,\n"
    "               handler, event, code, source->nspace, source->rank);\n"
    "$chain        has_run[event][handler] = true;\n"
    "    }\n"
    "}\n"
    "\n"
    "#define HANDLER(number, result) \\\n"
    "    static void handler_##number(size_t id, pmix_status_t code, const pmix_proc_t *from, \\\n"
    "        pmix_info_t info[], size_t n, pmix_info_t results[], size_t nresults, \\\n"
    "        pmix_event_notification_cbfunc_fn_t go_on, void *context) \\\n"
    "    { \\\n"
    "        note(number, code, from, info, n); \\\n"
    "        go_on(result, NULL, 0, NULL, NULL, context); \\\n"
    "    }\n"
    "$handlers",
    [HELPER_ON_SPAWNED] =
    "static pmix_app_t app;\n"
    "\n"
    "static void prepare_spawn(char *program, int count)\n"
    "{\n"
    "    static char *argv[] = {NULL, \"child\", job, NULL};\n"
    "    pmix_value_t *host;\n"
    "\n"
    "    PMIx_Get(c->procs, PMIX_HOSTNAME, NULL, 0, &host);\n"
    "    add_info(PMIX_HOST, host->data.string, PMIX_STRING);\n"
    "    argv[0] = program;\n"
    "    app = (pmix_app_t){.cmd = program, .argv = argv, .maxprocs = count};\n"
    "}\n"
    "\n"
    "static void on_spawned(pmix_status_t status, pmix_nspace_t nspace, void *call)\n"
    "{\n"
    "    if (status == PMIX_SUCCESS)\n"
    "        strcpy(children, nspace);\n"
    "    done(call, status, \"\");\n"
    "}\n",
    [HELPER_TOOL] =
    "/* As in pmix_tool.h */\n"
    "pmix_status_t PMIx_tool_init(pmix_proc_t *proc, pmix_info_t info[], size_t ninfo);\n"
    "pmix_status_t PMIx_tool_finalize(void);\n"
    "\n"
    "static pmix_status_t init_as_tool(void)\n"
    "{\n"
    "    add_info(PMIX_SERVER_URI, getenv(\"PMIX_SERVER_URI41\"), PMIX_STRING);\n"
    "    unsetenv(\"PMIX_NAMESPACE\");\n"
    "    unsetenv(\"PMIX_RANK\");\n"
    "    return PMIx_tool_init(&self, INFO);\n"
    "}\n",
};

#define GET_SOURCE \
     "pmix_value_t $storage;\n" \
     "rc = PMIx_Get($owner, c->keys[0], INFO, &got);\n" \
     "on_value(rc, $result, c);", \
     "started(PMIx_Get_nb($owner, c->keys[0], INFO, on_value, c));", BIT(HELPER_ON_VALUE) | BIT(HELPER_SHOW)

const struct step_source step_sources[STEP_KIND_COUNT] = {
    [STEP_INIT] = {
     "done(c, $init, \"\");",
     NULL, 0},
    [STEP_FINALIZE] = {
     "done(c, $finalize, \"\");",
     NULL, 0},
    [STEP_REINIT] = {
     "rc = PMIx_Finalize(NULL, 0);\n"
     "done(c, rc ? rc : PMIx_Init(&self, NULL, 0), \"\");",
     NULL, 0},
    [STEP_NEST] = {
     "rc = PMIx_Init(NULL, NULL, 0);\n"
     "done(c, rc ? rc : PMIx_Finalize(NULL, 0), \"\");",
     NULL, 0},
    [STEP_DIE] = {
     "raise(SIGKILL);",
     NULL, 0},
    [STEP_WAIT] = {
     "wait_for_callbacks();\n"
     "done(c, PMIX_SUCCESS, \"\");",
     NULL, BIT(HELPER_WAIT)},
    [STEP_SPAWN] = {
     "pmix_nspace_t nspace;\n"
     "prepare_spawn(argv[0], $children);\n"
     "on_spawned(PMIx_Spawn(INFO, &app, 1, nspace), nspace, c);",
     "prepare_spawn(argv[0], $children);\n"
     "started(PMIx_Spawn_nb(INFO, &app, 1, on_spawned, c));", BIT(HELPER_ON_SPAWNED) | BIT(HELPER_INFO)},
    [STEP_ATTACH] = {
     "if (fork() == 0)\n"
     "    execl(\"/proc/self/exe\", argv[0], \"tool\", job, NULL);\n"
     "done(c, PMIX_SUCCESS, \"\");",
     NULL, BIT(HELPER_TOOL) | BIT(HELPER_INFO)},
    [STEP_DETACH] = {
     "wait(&rc);\n"
     "has_shown |= rc != 0;\n"
     "done(c, PMIX_SUCCESS, \"\");",
     NULL, 0},
    [STEP_PUT] = {
     "done(c, PMIx_Put($reach, c->keys[0], $value), \"\");",
     NULL, BIT(HELPER_VALUE)},
    [STEP_COMMIT] = {
     "done(c, PMIx_Commit(), \"\");",
     NULL, 0},
    [STEP_GET] = {GET_SOURCE},
    [STEP_GET_RESERVED] = {GET_SOURCE},
    [STEP_FENCE] = {
     "done(c, PMIx_Fence(PROCS, INFO), \"\");",
     "started(PMIx_Fence_nb(PROCS, INFO, on_done, c));", 0},
    [STEP_CONNECT] = {
     "done(c, PMIx_Connect(PROCS, INFO), \"\");",
     "started(PMIx_Connect_nb(PROCS, INFO, on_done, c));", 0},
    [STEP_DISCONNECT] = {
     "done(c, PMIx_Disconnect(PROCS, INFO), \"\");",
     "started(PMIx_Disconnect_nb(PROCS, INFO, on_done, c));", 0},
    [STEP_CONSTRUCT] = {
     "pmix_info_t *results = NULL;\n"
     "size_t n = 0;\n"
     "rc = PMIx_Group_construct($group, PROCS, INFO, &results, &n);\n"
     "on_group(rc, results, n, c, NULL, NULL);",
     "started(PMIx_Group_construct_nb($group, PROCS, INFO, on_group, c));", BIT(HELPER_ON_GROUP)},
    [STEP_DESTRUCT] = {
     "done(c, PMIx_Group_destruct($group, INFO), \"\");",
     "started(PMIx_Group_destruct_nb($group, INFO, on_done, c));", 0},
    [STEP_LEAVE] = {
     "done(c, PMIx_Group_leave($group, INFO), \"\");",
     "started(PMIx_Group_leave_nb($group, INFO, on_done, c));", 0},
    [STEP_PUBLISH] = {
     "strcpy(c->info[c->ninfo].key, c->keys[0]);\n"
     "PMIx_Value_xfer(&c->info[c->ninfo++].value, $value);\n"
     "done(c, PMIx_Publish(INFO), \"\");",
     "strcpy(c->info[c->ninfo].key, c->keys[0]);\n"
     "PMIx_Value_xfer(&c->info[c->ninfo++].value, $value);\n"
     "started(PMIx_Publish_nb(INFO, on_done, c));", BIT(HELPER_VALUE)},
    [STEP_LOOKUP] = {
     "pmix_pdata_t data[2] = {0};\n"
     "size_t n = 0;\n"
     "for (; c->keys[n]; n++)\n"
     "    strcpy(data[n].key, c->keys[n]);\n"
     "on_lookup(PMIx_Lookup(data, n, INFO), data, n, c);",
     "started(PMIx_Lookup_nb(c->keys, INFO, on_lookup, c));", BIT(HELPER_ON_LOOKUP) | BIT(HELPER_SHOW)},
    [STEP_UNPUBLISH] = {
     "done(c, PMIx_Unpublish(c->keys[0] ? c->keys : NULL, INFO), \"\");",
     "started(PMIx_Unpublish_nb(c->keys[0] ? c->keys : NULL, INFO, on_done, c));", 0},
    [STEP_REGISTER] = {
     "$declaration;\n"
     "rc = PMIx_Register_event_handler($codes, INFO, handler_$handler, NULL, NULL);\n"
     "on_registered(rc < 0 ? rc : PMIX_SUCCESS, (size_t)rc, c);",
     "$declaration;\n"
     "started(PMIx_Register_event_handler($codes, INFO, handler_$handler, on_registered, c));", BIT(HELPER_HANDLERS)},
    [STEP_DEREGISTER] = {
     "done(c, PMIx_Deregister_event_handler(references[$registration], NULL, NULL), \"\");",
     "started(PMIx_Deregister_event_handler(references[$registration], on_done, c));", 0},
    [STEP_NOTIFY] = {
     "done(c, PMIx_Notify_event($code, &self, $reach, INFO, NULL, NULL), \"\");",
     "started(PMIx_Notify_event($code, &self, $reach, INFO, on_done, c));", 0},
    [STEP_AWAIT] = {
     "while (!has_run[$event][$handler])\n"
     "    usleep(100);\n"
     "done(c, PMIX_SUCCESS, \"\");",
     NULL, 0},
    [STEP_QUERY] = {
     "pmix_info_t *results = NULL;\n"
     "size_t n = 0;\n"
     "rc = PMIx_Query_info(&(pmix_query_t){c->keys, INFO}, 1, &results, &n);\n"
     "on_answers(rc, results, n, c, NULL, NULL);",
     "static pmix_query_t query;\n"
     "query = (pmix_query_t){c->keys, INFO};\n"
     "started(PMIx_Query_info_nb(&query, 1, on_answers, c));", BIT(HELPER_ON_ANSWERS)},
    [STEP_RESOLVE] = {
     "pmix_proc_t *peers;\n"
     "char *nodes = NULL, count[24];\n"
     "size_t n = 0;\n"
     "rc = $peers ? PMIx_Resolve_peers(NULL, job, &peers, &n) : PMIx_Resolve_nodes(job, &nodes);\n"
     "for (; nodes; nodes = strchr(nodes + 1, ','))\n"
     "    n++;\n"
     "sprintf(count, \"%zu\", n);\n"
     "done(c, rc, count);",
     NULL, 0},
};
// clang-format on
