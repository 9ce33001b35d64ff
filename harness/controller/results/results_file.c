/* results.json on disk. results_json.c makes its contents. */
#include "results/results_file.h"

#include "results/document.h"
#include "util/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool results_file_write(const char *folder, const json_t *document, struct error *error)
{
    char *path = xasprintf("%s/" RESULTS_FILE, folder);
    char *draft = xasprintf("%s.%d.part", path, getpid());
    char *text = must_have(json_dumps(document, JSON_INDENT(2) | JSON_REAL_PRECISION(6)));
    const int fd = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    bool written = fd >= 0 && write_all(fd, text, strlen(text)) && write_all(fd, "\n", 1);

    written = fd >= 0 && close(fd) == 0 && written && rename(draft, path) == 0;
    if (!written)
        error_format(error, "cannot write %s: %s", path, strerror(errno));
    if (!written && fd >= 0)
        unlink(draft);
    free(text);
    free(draft);
    free(path);
    return written;
}

static bool is_ours(const json_t *document)
{
    return is(json_object_get(document, "tool"), "name", PACKAGE_NAME);
}

bool results_file_is_ours(const char *folder)
{
    char *path = xasprintf("%s/" RESULTS_FILE, folder);
    json_t *document = json_load_file(path, 0, NULL);
    const bool found = is_ours(document);

    json_decref(document);
    free(path);
    return found;
}

/* We write no control characters, but the file may have been edited since. */
static void make_printable(json_t *value)
{
    const char *key;
    json_t *member;
    size_t index;

    if (json_is_string(value)) {
        json_t *clean = json_text(json_string_value(value));

        json_string_set(value, json_string_value(clean));
        json_decref(clean);
    }
    json_array_foreach(value, index, member)
        make_printable(member);
    json_object_foreach(value, key, member)
        make_printable(member);
}

static void replace_folder(json_t *value, const char *from, const char *to)
{
    const char *start = strstr(text_of(value), from);
    const char *rest = start ? start + strlen(from) : NULL;
    const char *key;
    json_t *member;
    size_t index;

    if (rest && (!*rest || *rest == '/')) {
        char *moved =
            xasprintf("%.*s%s%s", (int)(start - text_of(value)), text_of(value), to, rest);

        json_string_set(value, moved);
        free(moved);
    }
    json_array_foreach(value, index, member)
        replace_folder(member, from, to);
    json_object_foreach(value, key, member) {
        if (strcmp(key, "command") != 0 && strcmp(key, "rerun") != 0)
            replace_folder(member, from, to);
    }
}

/* A document names its logs where they were written. If they have moved with it, as into
 * `earlier-N`, the old place may hold those of another run. */
static void follow_moved_logs(json_t *document, const char *file)
{
    char *real = real_path(file);
    char *folder = parent_folder(real);
    char *logs = xasprintf("%s/logs", folder);
    char *named = *text_at(document, "results") ? xasprintf("%s/logs", text_at(document, "results"))
                                                : xstrdup(text_at(document, "logs"));
    json_t *shown = json_text(logs);

    if (*named && strcmp(base_name(real), RESULTS_FILE) == 0 && path_exists(logs) &&
        strcmp(named, text_of(shown)) != 0) {
        replace_folder(document, named, text_of(shown));
        if (*text_at(document, "results"))
            put_at(document, "results", json_text(folder));
    }
    json_decref(shown);
    free(named);
    free(logs);
    free(folder);
    free(real);
}

static bool is_readable(const json_t *document, const char *path, struct error *error)
{
    if (!is_ours(document) || number_at(document, "format") < 1 ||
        !json_is_array(json_object_get(document, "cases")))
        return FAIL(error, "%s holds no results of " PACKAGE_NAME, path);
    return number_at(document, "format") <= RESULTS_FORMAT ||
           FAIL(error, "%s is of format %lld, and this harness reads up to %d; use a newer harness",
                path, number_at(document, "format"), RESULTS_FORMAT);
}

json_t *results_file_read(const char *path, struct error *error)
{
    char *file = is_regular_file(path) ? xstrdup(path) : xasprintf("%s/" RESULTS_FILE, path);
    json_error_t cause;
    json_t *document = NULL;

    if (access(file, R_OK) != 0)
        error_format(error, "no results in %s: cannot read %s: %s", path, file, strerror(errno));
    else if (!(document = json_load_file(file, 0, &cause)))
        error_format(error, "%s:%d: not valid JSON: %s", file, cause.line, cause.text);
    if (document && !is_readable(document, file, error)) {
        json_decref(document);
        document = NULL;
    }
    make_printable(document);
    follow_moved_logs(document, file);
    free(file);
    return document;
}
