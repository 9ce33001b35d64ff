#include "host/attach.h"

#include "util/files.h"
#include "util/placement.h"
#include "wire/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HEADING \
    "# Written by harness --attach. Source it, and PMIx tools find this node's server.\n"

static char *path_of(const char *folder, uint32_t node)
{
    return xasprintf("%s/" NODE_NAME_FORMAT ".sh", folder, node);
}

static bool is_ours(const char *path)
{
    FILE *file = is_regular_file(path) ? fopen(path, "re") : NULL;
    char line[sizeof(HEADING)];
    const bool has_heading = file && fgets(line, sizeof(line), file) && strcmp(line, HEADING) == 0;

    if (file)
        fclose(file);
    return has_heading;
}

bool attach_prepare(const char *folder, uint32_t nodes, struct error *error)
{
    bool is_usable =
        make_folders(folder, error) && (access(folder, W_OK | X_OK) == 0 ||
                                        FAIL(error, "cannot write there: %s", strerror(errno)));

    for (uint32_t node = 0; is_usable && node < nodes; node++) {
        char *path = path_of(folder, node);

        is_usable = !path_exists(path) || is_ours(path) ||
                    FAIL(error, "the harness did not write %s; choose another folder", path);
        free(path);
    }
    if (!is_usable)
        return FAIL(error, "--attach %s: %s", folder, error->text);
    attach_withdraw(folder, nodes);
    return true;
}

static struct text script_for(const struct attrs *contact)
{
    static const struct {
        const char *name;
        const char *key;
    } variables[] = {
        {"PMIX_SYSTEM_TMPDIR", CONTACT_FOLDER}, {"PMIX_SERVER_TMPDIR", CONTACT_FOLDER},
        {"HARNESS_SERVER_PID", CONTACT_PID},    {"HARNESS_SERVER_URI", CONTACT_URI},
        {"HARNESS_SERVER_FILE", CONTACT_FILE},
    };
    struct text script = {0};

    /* A tool looks only at the rendezvous files that bear its own host's name. */
    text_printf(&script, HEADING "export PMIX_HOSTNAME=%s\n", attrs_string(contact, CONTACT_HOST));
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        text_printf(&script, "export %s=", variables[i].name);
        text_add_shell_word(&script, attrs_string(contact, variables[i].key));
        text_add(&script, "\n");
    }
    return script;
}

bool attach_write(const char *folder, uint32_t node, const struct attrs *contact,
                  struct error *error)
{
    struct text script = script_for(contact);
    char *path = path_of(folder, node);
    char *draft = xasprintf("%s.XXXXXX", path);
    const int fd = mkostemp(draft, O_CLOEXEC);
    const bool written =
        (fd >= 0 && write_all(fd, script.data, script.length) && rename(draft, path) == 0) ||
        FAIL(error, "--attach: cannot write %s: %s", path, strerror(errno));

    if (fd >= 0)
        close(fd);
    if (fd >= 0 && !written)
        unlink(draft);
    free(draft);
    free(path);
    text_free(&script);
    return written;
}

void attach_withdraw(const char *folder, uint32_t nodes)
{
    for (uint32_t node = 0; node < nodes; node++) {
        char *path = path_of(folder, node);

        if (is_ours(path))
            unlink(path);
        free(path);
    }
}
