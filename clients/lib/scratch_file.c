#include "lib/scratch_file.h"

#include "lib/expect.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

const char *scratch_path(struct client *c, const char *name)
{
    const struct reading folder = get(c, c->rank, PMIX_PROCDIR, NULL);

    SETUP(c, folder.status);
    SETUP(c, folder.string ? PMIX_SUCCESS : PMIX_ERR_TYPE_MISMATCH);
    return client_text(c, "%s/%s", folder.string, check_key(c, name));
}

void make_scratch_folder(struct client *c, const char *path)
{
    if (mkdir(path, S_IRWXU) != 0)
        check_stop(c, OUTCOME_ERROR, HERE, client_text(c, "creating %s: %s", path, strerror(errno)),
                   NULL, NULL);
}

void append_to_file(struct client *c, const char *path, const char *text)
{
    FILE *file = fopen(path, "ae");
    const bool is_written = file && fputs(text, file) >= 0;

    if (!file || fclose(file) != 0 || !is_written)
        check_stop(c, OUTCOME_ERROR, HERE, client_text(c, "writing %s: %s", path, strerror(errno)),
                   NULL, NULL);
}
