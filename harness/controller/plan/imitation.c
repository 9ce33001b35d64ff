#include "plan/imitation.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "plan/installation.h"
#include "plan/launcher.h"
#include "util/alloc.h"
#include "util/files.h"
#include "util/number.h"
#include "util/suggest.h"

#define AUTOMATIC "auto"

/* Cases name a profile over and over, and their processes must see what was checked. */
static const struct profile_file *load(const char *path, struct error *error)
{
    static struct profile_file **loaded;
    static size_t count;

    for (size_t i = 0; i < count; i++) {
        if (strcmp(loaded[i]->path, path) == 0)
            return loaded[i];
    }

    struct profile_file *file = xcalloc(1, sizeof(*file));

    if (!profile_file_load(file, path, error)) {
        profile_file_free(file);
        free(file);
        return NULL;
    }
    loaded = xreallocarray(loaded, count + 1, sizeof(struct profile_file *));
    return loaded[count++] = file;
}

static const struct profile_file *load_bundled(const char *name, struct error *error)
{
    char *path = installation_find_data(PROFILES_FOLDER, name, "profile", error);
    const struct profile_file *file = path ? load(path, error) : NULL;

    free(path);
    return file;
}

static bool refuse_release(const struct profile_file *file, const char *text, struct error *error)
{
    struct words names = {0};
    struct text list = {0};

    for (size_t i = 0; i < file->releases.count; i++) {
        char *series = profile_file_release_text(file, file->releases.ranges[i].first);

        *strrchr(series, '.') = '\0';
        words_add(&names, series);
        text_separate(&list, ", ");
        text_add(&list, series);
        free(series);
    }
    error_format(error, "the profile of %s has no release '%s'; it has %s", file->name, text,
                 names.count ? text_string(&list) : "none, so leave the '@' out");

    const char *dot = strchr(text, '.');
    char *series =
        must_have(strndup(text, dot ? (size_t)(strchrnul(dot + 1, '.') - text) : SIZE_MAX));

    error_suggest_word(error, series, &names);
    free(series);
    text_free(&list);
    words_free(&names);
    return false;
}

/* A series stands for its first release, which has the fewest fixes. */
static bool choose_release(struct imitation *imitation, const char *text, struct error *error)
{
    const struct versions *known = &imitation->file->releases;
    const char *dot = strchr(text, '.');
    const bool is_series = dot && !strchr(dot + 1, '.');
    char *whole = xasprintf("%s%s", text, is_series ? ".0" : "");
    const char *rest = "";
    const uint32_t number = scan_version(whole, &rest);
    const bool is_number = number && (!*rest || *rest == '-'); /* as in a package's 24.11.5-1 */

    free(whole);
    for (size_t i = 0; is_number && i < known->count; i++) {
        if (releases_share_series(known->ranges[i].first, number)) {
            imitation->release = is_series ? known->ranges[i].first : number;
            return true;
        }
    }
    return refuse_release(imitation->file, text, error);
}

/* Leaves the imitation without a file if the profile's launcher is not installed. */
static bool ask_launcher(struct imitation *imitation, const char *name, struct error *error)
{
    const struct profile_file *file = load_bundled(name, error);
    struct launcher launcher = {.command = ""};
    bool valid = file != NULL;

    if (valid) {
        words_add(&launcher.words, file->launcher ? file->launcher : name);
        valid = launcher_identify(&launcher, error) || !launcher.path;
    }
    if (valid && launcher.path) {
        imitation->file = file;
        valid = !file->releases.count ||
                (launcher.version
                     ? choose_release(imitation, launcher.version, error)
                     : FAIL(error, "%s --version gives no version; name yours, as in %s@VERSION",
                            launcher.path, name));
    }
    launcher_free(&launcher);
    return valid;
}

static bool choose_automatically(struct imitation *imitation, struct error *error)
{
    /* PRRTE is last, since it comes with any Open MPI. */
    static const char *const names[] = {"slurm", "flux", "prrte"};
    static struct imitation found;

    for (size_t i = 0; !found.file && i < COUNT_OF(names); i++) {
        if (!ask_launcher(&found, names[i], error)) {
            found = (struct imitation){0};
            return false;
        }
    }
    *imitation = found;
    return found.file ||
           FAIL(error, "none of srun, flux and prterun is on the PATH; name a profile");
}

bool imitation_names_file(const char *text)
{
    return strchr(text, '/') || fnmatch("*.yaml*", text, FNM_CASEFOLD) == 0 ||
           fnmatch("*.yml*", text, FNM_CASEFOLD) == 0;
}

bool imitation_choose(struct imitation *imitation, const char *text, struct error *error)
{
    if (strcmp(text, AUTOMATIC) == 0)
        return choose_automatically(imitation, error);

    const bool is_file = imitation_names_file(text);
    const char *at = is_file && path_exists(text) ? NULL : strrchr(base_name(text), '@');
    char *name = must_have(strndup(text, at ? (size_t)(at - text) : SIZE_MAX));

    *imitation =
        (struct imitation){.file = is_file ? load(name, error) : load_bundled(name, error)};
    free(name);
    return imitation->file && (!at || choose_release(imitation, at + 1, error));
}

static bool runs_on(const struct profile_file *file, uint32_t release, const char *library)
{
    struct host_profile profile;
    const struct versions *needs = profile_file_resolve(file, release, library, &profile);

    profile_free(&profile);
    return !needs || !library || versions_contain(needs, library);
}

uint32_t imitation_release(const struct imitation *imitation, const char *library)
{
    const struct versions *known = &imitation->file->releases;

    if (imitation->release || !known->count)
        return imitation->release;
    for (size_t i = known->count; i-- > 0;) {
        for (uint32_t release = known->ranges[i].last; release >= known->ranges[i].first;
             release--) {
            if (runs_on(imitation->file, release, library))
                return release;
        }
    }
    return known->ranges[known->count - 1].last;
}

char *imitation_resolve(const struct imitation *imitation, const char *library,
                        struct host_profile *profile)
{
    const uint32_t release = imitation_release(imitation, library);
    const struct versions *needs = profile_file_resolve(imitation->file, release, library, profile);

    if (runs_on(imitation->file, release, library))
        return NULL;
    return xasprintf("%s does not run on PMIx %s; it needs %s", profile->title, library,
                     needs->text);
}
