#include "console.h"

#include "calls/tracker.h"
#include "lib/expect.h"
#include "util/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <regex.h>
#include <sys/inotify.h>

static int saved[STDERR_FILENO + 1];

static void need(struct client *c, bool holds, const char *what)
{
    if (!holds)
        check_stop(c, OUTCOME_ERROR, HERE, what, NULL, strerror(errno));
}

const char *kept_path(struct client *c, const char *name)
{
    const char *folder = client_text(c, "%s.kept", c->role);
    struct error error;

    need(c, make_folders(folder, &error), "making a folder");
    return client_text(c, "%s/%s", folder, name);
}

void console_catch(struct client *c)
{
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++) {
        const int file = open(kept_path(c, fd == STDOUT_FILENO ? CONSOLE_OUT : CONSOLE_ERROR),
                              O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR);

        saved[fd] = fcntl(fd, F_DUPFD_CLOEXEC, 0);
        need(c, file >= 0 && dup2(file, fd) == fd, "redirecting the console");
        close(file);
    }
}

void console_restore(void)
{
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++) {
        dup2(saved[fd], fd);
        close(saved[fd]);
    }
}

static const char *only_match(struct client *c, const char *name)
{
    glob_t found = {0};
    const char *path = glob(kept_path(c, name), 0, NULL, &found) == 0 && found.gl_pathc == 1
                           ? client_text(c, "%s", found.gl_pathv[0])
                           : NULL;

    globfree(&found);
    return path;
}

const char *kept_text(struct client *c, const char *name)
{
    const char *path = only_match(c, name);
    FILE *file = path ? fopen(path, "re") : NULL;
    struct text text = {0};
    char *line = NULL;
    size_t capacity = 0;

    if (!file)
        return NULL;
    for (ssize_t length; (length = getline(&line, &capacity, file)) > 0;) {
        if (strstr(line, "PMIX ERROR"))
            continue;
        for (ssize_t i = 0; i < length; i++)
            text_add_bytes(&text, line[i] ? &line[i] : "\\0", line[i] ? 1 : 2);
    }
    free(line);
    fclose(file);
    return text.length ? client_adopt(c, text_take(&text)) : "";
}

/* On one line, and short enough for a report. */
static const char *shown(struct client *c, const char *text)
{
    enum { LONGEST = 300 };
    struct text line = {0};

    text_add(&line, "\"");
    for (size_t i = 0; text[i] && i < LONGEST; i++)
        text_add_bytes(&line, text[i] == '\n' ? "\\n" : &text[i], text[i] == '\n' ? 2 : 1);
    text_add(&line, strlen(text) > LONGEST ? "\"..." : "\"");
    return client_adopt(c, text_take(&line));
}

void expect_kept(struct client *c, const char *name, const char *expression)
{
    const char *text = kept_text(c, name);
    regex_t compiled;
    regmatch_t match;

    need(c, regcomp(&compiled, expression, REG_EXTENDED | REG_NEWLINE) == 0, expression);

    const bool matches = text && regexec(&compiled, text, 1, &match, 0) == 0 && match.rm_so == 0 &&
                         (size_t)match.rm_eo == strlen(text);

    regfree(&compiled);
    if (!matches)
        check_stop(c, OUTCOME_FAIL, HERE,
                   strcmp(name, CONSOLE_OUT) == 0     ? "the standard output"
                   : strcmp(name, CONSOLE_ERROR) == 0 ? "the standard error"
                                                      : client_text(c, "the file %s", name),
                   shown(c, expression), text ? shown(c, text) : "no such file");
    check_count_assertion(c);
}

void await_kept(struct client *c, const char *name, const char *part)
{
    const char *path = only_match(c, name);

    if (!path)
        return;

    const int changes = inotify_init1(IN_CLOEXEC);
    char events[16 * sizeof(struct inotify_event)];

    need(c, changes >= 0 && inotify_add_watch(changes, path, IN_MODIFY) >= 0, "watching a file");

    const struct visit visit = tracker_enter(OUTPUT_WAIT);

    while (!strstr(kept_text(c, name), part))
        need(c, TEMP_FAILURE_RETRY(read(changes, events, sizeof(events))) > 0, "watching a file");
    tracker_leave(visit, true);
    close(changes);
    check_count_assertion(c);
}
