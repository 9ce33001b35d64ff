#include "explore/standalone.h"

#include "abi/status.h"
#include "explore/standalone_source.h"
#include "program/call.h"
#include "results/document.h"

#include <pmix_common.h>
#include <stdlib.h>
#include <string.h>

struct writer {
    const struct program *program;
    const json_t *symptom;
    const json_t *violation; /* or NULL */
    json_t *fillers;         /* by the word that follows `$` */
    uint64_t helpers;
    struct text steps;
};

static void fill(struct writer *writer, const char *word, const char *format, ...) PRINTF_LIKE(3);

static void fill(struct writer *writer, const char *word, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    put_at(writer->fillers, word, json_vsprintf(format, arguments));
    va_end(arguments);
}

/* Each line gets the indent. */
static void expand(const struct writer *writer, struct text *text, const char *source,
                   const char *indent)
{
    for (const char *at = source; *at; at++) {
        if (at == source || at[-1] == '\n')
            text_add(text, indent);
        if (*at != '$') {
            text_add_bytes(text, at, 1);
            continue;
        }

        const size_t length = strspn(at + 1, "abcdefghijklmnopqrstuvwxyz");

        text_add(text, text_of(json_object_getn(writer->fillers, at + 1, length)));
        at += length;
    }
}

static void add_line(struct writer *writer, const char *format, ...) PRINTF_LIKE(2);

static void add_line(struct writer *writer, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    text_add(&writer->steps, "        ");
    text_vprintf(&writer->steps, format, arguments);
    text_add(&writer->steps, "\n");
    va_end(arguments);
}

static void add_process(struct text *text, uint32_t actor)
{
    if (actor == TOOL_ACTOR)
        text_add(text, "me == TOOL");
    else
        text_printf(text, "me == %s%u", actor < FIRST_CHILD ? "" : "CHILD + ",
                    rank_of_actor(actor));
}

static void add_proc(struct writer *writer, struct proc_name name)
{
    const char *space = name.space == SPACE_GROUP      ? text_at(writer->fillers, "group")
                        : name.space == SPACE_CHILDREN ? "children"
                                                       : "job";

    writer->helpers |= BIT(HELPER_PROCS);
    if (name.rank.name)
        add_line(writer, "add_proc(%s, %s);", space, name.rank.name);
    else
        add_line(writer, "add_proc(%s, %u);", space, name.rank.number);
}

static void add_directive(struct writer *writer, const struct directive_form *directive)
{
    const char *key = directive->key.name;
    const struct named_number value = directive->value;

    writer->helpers |= BIT(HELPER_INFO);
    switch (directive->type) {
    case DIRECTIVE_INT:
        add_line(writer, "add_info(%s, &(int){%u}, PMIX_INT);", key, value.number);
        break;
    case DIRECTIVE_UINT32:
        add_line(writer, "add_info(%s, &(uint32_t){%u}, PMIX_UINT32);", key, value.number);
        break;
    case DIRECTIVE_RANGE:
        add_line(writer, "add_info(%s, &(pmix_data_range_t){%s}, PMIX_DATA_RANGE);", key,
                 value.name);
        break;
    case DIRECTIVE_PERSISTENCE:
        add_line(writer, "add_info(%s, &(pmix_persistence_t){%s}, PMIX_PERSIST);", key, value.name);
        break;
    case DIRECTIVE_HANDLER:
        add_line(writer, "add_info(%s, \"handler-%u\", PMIX_STRING);", key, value.number);
        break;
    case DIRECTIVE_JOB:
        add_line(writer, "add_info(%s, job, PMIX_STRING);", key);
        break;
    case DIRECTIVE_PROC:
        add_proc(writer, proc_name_of(value.number));
        add_line(writer, "add_info(%s, &c->procs[--c->nprocs], PMIX_PROC);", key);
        break;
    case DIRECTIVE_PROCS:
        add_line(writer,
                 "add_info(%s, &(pmix_data_array_t){PMIX_PROC, c->nprocs, c->procs}, "
                 "PMIX_DATA_ARRAY);",
                 key);
        break;
    default:
        add_line(writer, "add_info(%s, &(bool){true}, PMIX_BOOL);", key);
    }
}

static void fill_in_value(struct writer *writer, const struct program_step *step)
{
    const bool is_static = step_has(step, OPT_STATIC);
    const char *type = step_has(step, OPT_BYTES)      ? "PMIX_BYTE_OBJECT"
                       : step_has(step, OPT_ARRAY)    ? "PMIX_DATA_ARRAY"
                       : step->options & TYPE_OPTIONS ? "PMIX_STRING"
                                                      : "PMIX_UINT32";
    const int length = step_has(step, OPT_STRING) ? SHORT_VALUE : LONG_VALUE;

    fill(writer, "value", "value(%u + me, %s, %d)", step_value(step, 0), type,
         step->options & TYPE_OPTIONS ? length : 0);
    fill(writer, "storage", "%s", is_static ? "storage = {0}, *got = &storage" : "*got = NULL");
    fill(writer, "result", "%s", is_static ? "&storage" : "got");
}

static void fill_in_events(struct writer *writer, const struct program_step *step,
                           const struct step_call *call)
{
    const uint32_t handler = step->arguments[ARGUMENT_HANDLER];

    fill(writer, "handler", "%u", handler);
    fill(writer, "registration", "%u",
         program_definition(writer->program, ARGUMENT_HANDLER, handler));
    fill(writer, "event", "%u", step->arguments[ARGUMENT_EVENT]);
    fill(writer, "code", "PMIX_EXTERNAL_ERR_BASE - %u", call->codes[0]);
    fill(writer, "codes", "codes, %u", call->code_count);
    if (!call->code_count)
        fill(writer, "declaration", "pmix_status_t *codes = NULL");
    else if (call->code_count == 1)
        fill(writer, "declaration", "static pmix_status_t codes[] = {PMIX_EXTERNAL_ERR_BASE - %u}",
             call->codes[0]);
    else
        fill(writer, "declaration",
             "static pmix_status_t codes[] = {PMIX_EXTERNAL_ERR_BASE - %u, PMIX_EXTERNAL_ERR_BASE "
             "- %u}",
             call->codes[0], call->codes[1]);
}

static void fill_in_step(struct writer *writer, const struct program_step *step,
                         const struct step_call *call)
{
    const bool is_tool = step->actors == BIT(TOOL_ACTOR);

    fill(writer, "init", "%s", is_tool ? "init_as_tool()" : "PMIx_Init(&self, NULL, 0)");
    fill(writer, "finalize", "%s", is_tool ? "PMIx_tool_finalize()" : "PMIx_Finalize(NULL, 0)");
    fill(writer, "children", "%d", 1 + step_has(step, OPT_TWO_CHILDREN));
    fill(writer, "peers", "%s", step_has(step, OPT_PEERS) ? "true" : "false");
    fill(writer, "reach", "%s", call->reach.name);
    fill(writer, "owner", "%s", call->proc_count ? "c->procs" : "NULL");
    fill(writer, "group", "\"group-%u\"", step->arguments[ARGUMENT_GROUP]);
    fill_in_value(writer, step);
    fill_in_events(writer, step, call);
}

static void add_block(struct writer *writer, uint32_t index, uint64_t actors)
{
    const struct program_step *step = &writer->program->steps[index];
    const struct step_source *source = &step_sources[step->kind];
    const char *statements = step_has(step, OPT_NB) ? source->nonblocking : source->blocking;
    const struct step_call call = step_call(writer->program, step, set_next(actors, 0));

    fill_in_step(writer, step, &call);
    EACH_MEMBER(actor, actors) {
        text_add(&writer->steps, actor == set_next(actors, 0) ? "    if (" : " || ");
        add_process(&writer->steps, actor);
    }
    text_add(&writer->steps, ") {\n");
    add_line(writer, "step(%u);", index);
    for (uint32_t i = 0; i < 2 && step->arguments[ARGUMENT_KEY + i]; i++)
        add_line(writer, "c->keys[%u] = \"key-%u\";", i, step->arguments[ARGUMENT_KEY + i]);
    for (uint32_t i = 0; i < call.key_count; i++)
        add_line(writer, "c->keys[%u] = %s;", i, call.keys[i].name);
    for (uint32_t i = 0; i < call.proc_count; i++)
        add_proc(writer, call.procs[i]);
    for (uint32_t i = 0; i < call.directive_count; i++)
        add_directive(writer, &call.directives[i]);
    expand(writer, &writer->steps, statements, "        ");
    text_add(&writer->steps, "\n    }\n");
    writer->helpers |= source->helpers | (step_has(step, OPT_NB) ? BIT(HELPER_STARTED) : 0) |
                       (strstr(statements, "on_done") ? BIT(HELPER_ON_DONE) : 0);
}

static bool has_nonblocking_step(const struct program *program)
{
    for (uint32_t index = 0; index < program->count; index++) {
        if (step_has(&program->steps[index], OPT_NB))
            return true;
    }
    return false;
}

static void add_steps(struct writer *writer)
{
    for (uint32_t index = 0; index < writer->program->count; index++) {
        const struct program_step *step = &writer->program->steps[index];

        if (step->kind == STEP_WAIT && !has_nonblocking_step(writer->program))
            continue;
        text_add(&writer->steps, "    /* ");
        text_add_step(&writer->steps, step);
        text_add(&writer->steps, " */\n");
        EACH_MEMBER(actor, step_has(step, OPT_ROTATED) ? step->actors : 0)
            add_block(writer, index, BIT(actor));
        if (!step_has(step, OPT_ROTATED))
            add_block(writer, index, step->actors);
    }
}

/* What a library gave may be any bytes. */
static void add_string_literal(struct text *text, const char *string)
{
    text_add(text, "\"");
    for (const unsigned char *at = (const unsigned char *)string; *at; at++)
        text_printf(text, *at < ' ' || *at > '~' || strchr("\"\\?", *at) ? "\\%03o" : "%c", *at);
    text_add(text, "\"");
}

static void fill_in_result_verdict(struct writer *writer)
{
    const json_t *violation = writer->violation;
    const int32_t status = (int32_t)number_at(violation, "status");
    struct text text = {0};
    struct text name = {0};

    text_add(&text, "    if (");
    /* Which participant of a collective meets a fault can differ from run to run. */
    if (step_forms[writer->program->steps[number_at(violation, "step")].kind].cast !=
        CAST_COLLECTIVE) {
        add_process(&text, (uint32_t)number_at(violation, "actor"));
        text_add(&text, " && ");
    }
    text_printf(&text, "number == %lld && ", number_at(violation, "step"));
    text_add_status(&name, status);
    if (is(violation, "symptom", "completes twice")) {
        text_add(&text, "!call->is_pending");
    } else {
        text_printf(&text, "status == %s && !strcmp(detail, ",
                    text_string(&name) + (strchr(text_string(&name), ' ') ? strlen("status ") : 0));
        add_string_literal(&text, text_at(violation, "detail"));
        text_add(&text, ")");
    }
    fill(writer, "verdict", "%s)\n        has_shown = 1;\n", text_string(&text));
    text_free(&name);
    text_free(&text);
}

static void fill_in_chain_verdict(struct writer *writer)
{
    const struct program_step *notify =
        &writer->program->steps[number_at(writer->violation, "step")];
    const uint32_t sender = set_next(notify->actors, 0);
    struct text text = {0};

    fill(writer, "chain",
         "        if (event == %u)\n"
         "            sprintf(chain + strlen(chain), \"%%s%%d%%s\", *chain ? \", \" : \"\", "
         "handler,\n"
         "                    code != PMIX_EXTERNAL_ERR_BASE - %u ? \" with a wrong code\"\n"
         "                    : source->rank != %u || %sstrcmp(source->nspace, job) ? \" with a "
         "wrong source\" : \"\");\n",
         notify->arguments[ARGUMENT_EVENT], notify->arguments[ARGUMENT_CODE], rank_of_actor(sender),
         sender < FIRST_CHILD ? "" : "!");
    add_process(&text, (uint32_t)number_at(writer->violation, "actor"));
    text_add(&text, " && !strcmp(chain, ");
    add_string_literal(&text, text_at(writer->violation, "detail"));
    fill(writer, "ending", "    has_shown |= %s);\n", text_string(&text));
    text_free(&text);
}

static void fill_in_program(struct writer *writer)
{
    const struct program *program = writer->program;
    struct text handlers = {0};

    for (const struct program_step *step = program->steps; step < program->steps + program->count;
         step++) {
        if (step->kind == STEP_REGISTER)
            text_printf(&handlers, "HANDLER(%u, %s)\n", step->arguments[ARGUMENT_HANDLER],
                        step_has(step, OPT_COMPLETES) ? "PMIX_EVENT_ACTION_COMPLETE"
                                                      : "PMIX_EVENT_NO_ACTION_TAKEN");
    }
    fill(writer, "handlers", "%s", text_string(&handlers));
    fill(writer, "count", "%u", program->count);
    if (is(writer->symptom, "kind", "handler"))
        fill_in_chain_verdict(writer);
    else if (*text_at(writer->violation, "observed"))
        fill_in_result_verdict(writer);
    text_free(&handlers);
}

static void add_opening_comment(struct text *text, const struct writer *writer, const char *title,
                                const char *setting)
{
    struct text comment = {0};

    text_printf(&comment, "%s\n\n%s", title, setting);
    if (*text_at(writer->violation, "observed"))
        text_printf(&comment, "expected    %s\nobserved    %s\n",
                    text_at(writer->violation, "expected"), text_at(writer->violation, "observed"));
    text_add(&comment, "\nBuild it with `cc reproduce.c $(pkg-config --cflags --libs pmix)`, and "
                       "start it under\nany PMIx launcher. A process exits with 1 if it sees the "
                       "fault. SIGALRM ends a hang.");
    text_add(text, "// ");
    for (const char *at = text_string(&comment); *at; at++) {
        text_add_bytes(text, *at == '\\' ? "/" : at, 1);
        text_add(text, *at != '\n' ? "" : at[1] == '\n' ? "//" : "// ");
    }
    text_add(text, "\n");
    text_free(&comment);
}

static void add_main(struct text *text, const struct writer *writer)
{
    const bool has_roles = writer->helpers & (BIT(HELPER_ON_SPAWNED) | BIT(HELPER_TOOL));

    text_add(text, "\nint main(int argc, char **argv)\n{\n");
    text_add(text, "    alarm(10);\n"
                   "    setlinebuf(stdout);\n"
                   "    me = atoi(getenv(\"PMIX_RANK\"));\n"
                   "    strcpy(job, getenv(\"PMIX_NAMESPACE\"));\n");
    if (has_roles)
        text_add(text, "    if (argc == 3) {\n"
                       "        me = !strcmp(argv[1], \"tool\") ? TOOL : CHILD + me;\n"
                       "        strcpy(children, job);\n"
                       "        strcpy(job, argv[2]);\n"
                       "    }\n");
    text_printf(text, "\n%s", text_string(&writer->steps));
    expand(writer, text, "$ending    return has_shown;\n}\n", "");
}

char *standalone_program(const struct program *program, const json_t *symptom, const char *title,
                         const char *setting)
{
    struct writer writer = {.program = program,
                            .symptom = symptom,
                            .violation = json_object_get(symptom, "violation"),
                            .fillers = must_have(json_object())};
    struct text text = {0};

    add_steps(&writer);
    fill_in_program(&writer);
    add_opening_comment(&text, &writer, title, setting);
    expand(&writer, &text, standalone_preamble, "");
    EACH_MEMBER(helper, writer.helpers) {
        text_add(&text, "\n");
        expand(&writer, &text, helper_sources[helper], "");
    }
    add_main(&text, &writer);
    text_free(&writer.steps);
    json_decref(writer.fillers);
    return text_take(&text);
}
