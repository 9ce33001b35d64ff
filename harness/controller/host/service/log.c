/* log and log2: every channel ends in one file of the cycle's logs. No mail is sent, and syslog
 * gets a copy only with --syslog. */
#include "wire/log.h"
#include "host/checks.h"
#include "host/services.h"
#include "host/state/log_entries.h"
#include "results/live.h"
#include "util/files.h"
#include "wire/record.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <syslog.h>
#include <time.h>
#include <unistd.h>

struct log {
    struct log_entries entries; /* those that a check may ask about */
    struct words topics;
};

static void *create(struct job_tree *tree)
{
    (void)tree;
    return xcalloc(1, sizeof(struct log));
}

static void destroy(void *state)
{
    struct log *log = state;

    log_entries_truncate(&log->entries, 0);
    words_free(&log->topics);
    free(log);
}

/* Adds the entry to what goes into the file, and passes it to its outlet. */
static void emit(const struct plan *plan, const struct log_entry *entry, struct text *file)
{
    const bool is_shown = plan->shared.verbosity == VERBOSITY_OUTPUT &&
                          (entry->outlet == OUTLET_STDOUT || entry->outlet == OUTLET_STDERR);
    const char *rest = entry->text;

    do {
        const size_t length = strcspn(rest, "\n");
        struct text line = {0};

        text_printf(&line, "[%s ", entry->channel);
        text_add_printable(&line, entry->source, strlen(entry->source));
        text_add(&line, "] ");
        text_add_printable(&line, rest, length);
        text_printf(file, "%s\n", text_string(&line));
        if (is_shown)
            live_line("%s", text_string(&line));
        text_free(&line);
        rest += length + (rest[length] == '\n');
    } while (*rest);
    if (entry->outlet == OUTLET_SYSLOG && plan->host.uses_syslog)
        syslog(entry->priority, "%s: %s", entry->source, entry->text);
}

static bool append_to_file(const struct job_tree *tree, const struct text *lines)
{
    char *folder = workspace_job_logs(tree->context.workspace, tree->cycle, 0);
    char *path = xasprintf("%s/" LOG_FILE_NAME, folder);
    struct error error;
    /* A tool can log before the main job has its folder. */
    const int fd = make_folders(folder, &error)
                       ? open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)
                       : -1;
    const bool is_written = fd >= 0 && write_all(fd, lines->data, lines->length);

    if (!is_written)
        results_warn(tree->context.results, "cannot write %s: %s", path, strerror(errno));
    if (fd >= 0)
        close(fd);
    free(path);
    free(folder);
    return is_written;
}

static void serve(void *state, struct request *request)
{
    struct log *log = state;
    const struct job_tree *tree = request->tree;
    const size_t before = log->entries.count;
    struct text lines = {0};
    int32_t status = log_entries_add(&log->entries, &request->arguments, &request->directives,
                                     time(NULL), &log->topics);

    for (size_t i = before; i < log->entries.count; i++)
        emit(tree->context.plan, &log->entries.items[i], &lines);
    if (lines.length && !append_to_file(tree, &lines))
        status = PMIX_ERR_OUT_OF_RESOURCE;
    if (status != PMIX_SUCCESS || !checks_current_case(tree->checks))
        log_entries_truncate(&log->entries, before);
    text_free(&lines);
    request_answer_status(request, status);
}

static bool on_logged(void *state, struct rank *rank, char *const fields[])
{
    const struct log *log = state;
    const char *source = "";
    const char *text = "";
    struct text channels = {0};

    for (size_t i = 0; i < log->entries.count; i++) {
        const struct log_entry *entry = &log->entries.items[i];

        if (!strstr(entry->text, fields[0]))
            continue;
        text_separate(&channels, " ");
        text_add(&channels, entry->channel);
        source = entry->source;
        text = entry->text;
    }

    const size_t length = strlen(text);
    const char *tail = text + (length > LOGGED_TAIL_SIZE ? length - LOGGED_TAIL_SIZE : 0);
    char *size = xasprintf("%zu", length);

    records_reply(
        rank, (const char *const[]){REPLY_GO, text_string(&channels), source, size, tail, NULL});
    free(size);
    text_free(&channels);
    return true;
}

static const struct record_kind records[] = {{RECORD_LOGGED, 1, on_logged}, {0}};

const struct service log_service = {.serves = {[CALLBACK_LOG] = true, [CALLBACK_LOG2] = true},
                                    .create = create,
                                    .destroy = destroy,
                                    .serve = serve,
                                    .records = records};
