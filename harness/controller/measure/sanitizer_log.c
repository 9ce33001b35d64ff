#include "measure/sanitizer_log.h"

#include "util/files.h"

#include <dirent.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ERROR_MARK "ERROR: AddressSanitizer: "
#define SUMMARY_MARK "SUMMARY: AddressSanitizer: "

struct reader {
    void (*visit)(void *context, const struct report *report);
    void *context;
    struct report report;
    bool is_open;
    bool is_in_stack;
};

static bool matches(const char *pattern, const char *text)
{
    return fnmatch(pattern, text, 0) == 0;
}

static enum owner owner_of(const char *module)
{
    static const char *const system[] = {"libasan*",   "libc[.-]*", "libpthread*", "libdl*",
                                         "ld-*",       "libevent*", "libhwloc*",   "hwloc_*",
                                         "libz[.s-]*", "libxml2*",  "libmunge*",   "harness-*.so",
                                         "<*"};
    const char *name = base_name(module);

    for (size_t i = 0; i < COUNT_OF(system); i++) {
        if (matches(system[i], name))
            return OWNER_SYSTEM;
    }
    return matches("libpmix*", name) || matches("*pmix_mca_*", name) ? OWNER_LIBPMIX
                                                                     : OWNER_PROGRAM;
}

static void drop_report(struct reader *reader)
{
    struct report *report = &reader->report;

    for (struct stack *stack = report->stacks; stack < report->stacks + report->stack_count;
         stack++) {
        for (uint32_t i = 0; i < stack->count; i++)
            free(stack->frames[i].module);
        free(stack->title);
    }
    free(report->what);
    *report = (struct report){.program = report->program};
    reader->is_open = false;
    reader->is_in_stack = false;
}

static void finish_report(struct reader *reader)
{
    reader->visit(reader->context, &reader->report);
    drop_report(reader);
}

static void begin_stack(struct reader *reader, const char *title)
{
    struct report *report = &reader->report;

    reader->is_in_stack = report->stack_count < MOST_REPORT_STACKS;
    if (reader->is_in_stack)
        report->stacks[report->stack_count++].title = xstrdup(title);
}

static void begin_report(struct reader *reader, enum report_kind kind)
{
    drop_report(reader);
    reader->report.kind = kind;
    reader->is_open = true;
    begin_stack(reader, "");
}

/* `0x1f /usr/lib/libpmix.so.2` */
static void read_frame(struct report *report, const char *line)
{
    struct stack *stack = &report->stacks[report->stack_count - 1];
    char *module = NULL;
    const uint64_t offset = strtoull(line, &module, 16);

    module += *module == ' ';
    if (strcmp(base_name(module), MEMCHECK_HOOKS) == 0) {
        const struct symbol *symbol = symbols_find(symbols_of(module), offset);

        if (symbol && strcmp(symbol->name, ONCE_MARK) == 0 && report->kind != REPORT_ERROR &&
            report->kind != REPORT_CRASH)
            report->kind = REPORT_ONCE;
    } else if (stack->count < MOST_FRAMES) {
        const enum owner owner = owner_of(module);

        stack->frames[stack->count++] =
            (struct frame){xstrdup(module), offset, owner,
                           owner == OWNER_SYSTEM ? NULL : symbols_find(symbols_of(module), offset)};
    }
}

/* `Direct leak of 24 byte(s) in 1 object(s) allocated from:` */
static void begin_leak(struct reader *reader, const char *line)
{
    begin_report(reader, *line == 'D' ? REPORT_LEAK : REPORT_INDIRECT_LEAK);
    reader->report.bytes = strtoull(strstr(line, " of ") + strlen(" of "), NULL, 10);
    reader->report.blocks = strtoull(strstr(line, " in ") + strlen(" in "), NULL, 10);
}

static void finish_error(struct reader *reader, const char *summary)
{
    struct report *report = &reader->report;

    report->what = must_have(strndup(summary, strcspn(summary, " ")));
    if (strcmp(report->what, "SEGV") == 0 || strcmp(report->what, "stack-overflow") == 0)
        report->kind = REPORT_CRASH;
    finish_report(reader);
}

static void read_line(struct reader *reader, const char *line)
{
    const bool is_in_error = reader->is_open && reader->report.kind == REPORT_ERROR;

    if (*line == '#') {
        if (reader->is_in_stack)
            read_frame(&reader->report, line + 1);
    } else if (matches("*irect leak of * byte(s) in * object(s) *", line)) {
        begin_leak(reader, line);
    } else if (strstr(line, ERROR_MARK)) {
        begin_report(reader, REPORT_ERROR);
    } else if (strstr(line, "LeakSanitizer has encountered a fatal error")) {
        begin_report(reader, REPORT_BREAKDOWN);
        reader->report.what = xstrdup(strstr(line, "LeakSanitizer"));
        finish_report(reader);
    } else if (is_in_error && matches(SUMMARY_MARK "*", line)) {
        finish_error(reader, line + strlen(SUMMARY_MARK));
    } else if (is_in_error && matches("*ed by thread * here:", line) && *line != 'T') {
        begin_stack(reader, line);
    } else if (!*line && is_in_error) {
        reader->is_in_stack = false;
    } else if (!*line && reader->is_open) {
        finish_report(reader);
    }
}

/* A process that is killed while it writes leaves its last report unfinished, and so unvisited. */
static void read_log(struct reader *reader, const char *path)
{
    FILE *file = fopen(path, "re");
    char *line = NULL;
    size_t size = 0;

    while (file && getline(&line, &size, file) > 0 && strchr(line, '\n')) {
        line[strcspn(line, "\n")] = '\0';
        read_line(reader, line);
    }
    drop_report(reader);
    free(line);
    if (file)
        fclose(file);
}

static int is_log(const struct dirent *entry)
{
    return matches("log.*.*", entry->d_name);
}

void sanitizer_logs_read(const char *folder,
                         void (*visit)(void *context, const struct report *report), void *context)
{
    struct reader reader = {.visit = visit, .context = context};
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_log, versionsort);

    for (int i = 0; i < count; i++) {
        char *path = xasprintf("%s/%s", folder, entries[i]->d_name);

        /* log.PROGRAM.PID */
        *strrchr(entries[i]->d_name, '.') = '\0';
        reader.report.program = strchr(entries[i]->d_name, '.') + 1;
        read_log(&reader, path);
        free(path);
        free(entries[i]);
    }
    free(entries);
}

void text_add_stacks(struct text *text, const struct report *report, bool with_lines)
{
    for (const struct stack *stack = report->stacks; stack < report->stacks + report->stack_count;
         stack++) {
        text_printf(text, "%s%s", stack->title, *stack->title ? "\n" : "");
        for (const struct frame *frame = stack->frames; frame < stack->frames + stack->count;
             frame++) {
            if (frame->owner == OWNER_SYSTEM)
                continue;

            const struct symbol *symbol = frame->symbol;
            char *line = with_lines ? symbols_line(frame->module, frame->offset) : NULL;

            text_printf(text, "  %s%s%s (%s+%#" PRIx64 ")\n", symbol ? symbol->name : "?",
                        line ? " at " : "", line ? line : "", base_name(frame->module),
                        frame->offset);
            free(line);
        }
    }
}
