#include "lib/scratch_file.h"

#include "lib/expect.h"
#include "util/files.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

const char *own_folder(struct client *c)
{
    static const char *made;
    const struct reading given = get(c, c->rank, PMIX_PROCDIR, NULL);

    if (given.string || made)
        return made ? made : given.string;
    if (on_our_host())
        SETUP(c, given.status == PMIX_SUCCESS ? PMIX_ERR_TYPE_MISMATCH : given.status);

    /* The lack of that key is one finding, that of jobinfo/folders. */
    const char *of_job = get(c, PMIX_RANK_WILDCARD, PMIX_NSDIR, NULL).string;
    struct error error;

    if (!of_job)
        check_skip(c, "needs a folder, and the host gives neither PMIX_PROCDIR nor PMIX_NSDIR");

    const char *folder = client_text(c, "%s/harness-rank-%u", of_job, c->rank);

    if (!make_folders(folder, &error))
        check_skip(c, client_text(c, "needs a folder: %s", error.text));
    return made = folder;
}

const char *scratch_path(struct client *c, const char *name)
{
    return client_text(c, "%s/%s", own_folder(c), check_key(c, name));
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
