/* The host of a scene: its folders, its predecessor, and its server from start to end. */
#include "lib/expect.h"
#include "lib/roles.h"
#include "lib/scratch_file.h"
#include "life.h"

#include <errno.h>
#include <ftw.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>

/* Tools search for it below the system's folder. */
const char *server_folder(struct client *c)
{
    return client_text(c, "%s/%s", system_folder(c),
                       scene_of(c)->folder ? scene_of(c)->folder : "server");
}

const char *system_folder(struct client *c)
{
    return client_text(c, "%s/system", c->role);
}

static struct words flags_of(const struct client *c)
{
    return scene_of(c)->flags ? words_split(scene_of(c)->flags, ' ') : (struct words){0};
}

bool scene_has_flag(const struct client *c, const char *key)
{
    struct words flags = flags_of(c);
    const bool found = words_contain(&flags, key);

    words_free(&flags);
    return found;
}

static mode_t mode_of(const struct client *c)
{
    return scene_of(c)->mode ? scene_of(c)->mode : S_IRWXU;
}

static void furnish(struct client *c, const char *folder)
{
    make_scratch_folder(c, folder);
    need_system(c, chmod(folder, mode_of(c)) == 0, "setting a folder's mode");
    make_scratch_folder(c, client_text(c, "%s/empty", folder));
    make_scratch_folder(c, client_text(c, "%s/work", folder));
    append_to_file(c, client_text(c, "%s/notes", folder), "a user's file\n");
    append_to_file(c, client_text(c, "%s/work/pmix.notes", folder), "another\n");
}

static void write_parameters(struct client *c)
{
    const char *path = client_text(c, "%s/site.conf", c->role);

    if (scene_of(c)->parameters_are_at_home) {
        make_scratch_folder(c, client_text(c, "%s/.pmix", c->role));
        path = client_text(c, "%s/.pmix/mca-params.conf", c->role);
    } else {
        setenv("PMIX_MCA_mca_base_param_files", path, 1);
    }
    append_to_file(c, path, scene_of(c)->parameters);
}

static struct words listing;

static int add_to_listing(const char *path, const struct stat *status, int type, struct FTW *at)
{
    (void)status, (void)type, (void)at;
    words_add(&listing, path);
    return 0;
}

/* Everything in the check's folder, which holds the server's. */
static struct words list_files(struct client *c)
{
    enum { MOST_OPEN = 8 };

    listing = (struct words){0};
    need_system(c, nftw(c->role, add_to_listing, MOST_OPEN, FTW_PHYS) == 0, "listing the folders");
    client_adopt_words(c, listing);
    return listing;
}

static void expect_subset(struct client *c, const char *what, const struct words *part,
                          const struct words *whole)
{
    struct text others = {0};

    for (size_t i = 0; i < part->count; i++) {
        if (words_contain(whole, part->items[i]))
            continue;
        text_separate(&others, " ");
        text_add(&others, part->items[i] + strlen(c->role) + 1);
    }
    EXPECT_STRING(c, what, others.length ? client_adopt(c, text_take(&others)) : "nothing",
                  "nothing");
}

static void expect_mode(struct client *c, const char *what, const char *folder)
{
    struct stat status;

    EXPECT_STRING(c, what,
                  stat(folder, &status) == 0 ? client_text(c, "%o", status.st_mode & ALLPERMS)
                                             : "no folder",
                  client_text(c, "%o", mode_of(c)));
}

static void examine_folders(struct client *c, const struct words *before)
{
    const enum aftermath aftermath = scene_of(c)->aftermath;
    const struct words after = list_files(c);

    if (aftermath == KEEPS_FILES)
        expect_subset(c, "what the server deleted", before, &after);
    if (aftermath == LEAVES_NOTHING)
        expect_subset(c, "what the server left behind", &after, before);
    if (aftermath == KEEPS_MODE) {
        expect_mode(c, "the mode of the server's folder", server_folder(c));
        expect_mode(c, "the mode of the system's folder", system_folder(c));
    }
}

static pmix_status_t start_server(struct client *c)
{
    struct info_list usual = private_server_settings(c);
    struct info_list settings = {0};
    struct words flags = flags_of(c);

    info_add_string(&settings, PMIX_SERVER_TMPDIR, server_folder(c));
    info_add_string(&settings, PMIX_SYSTEM_TMPDIR, system_folder(c));
    for (size_t i = 0; i < flags.count; i++)
        info_add_bool(&settings, flags.items[i], true);
    words_free(&flags);
    if (scene_of(c)->configure)
        scene_of(c)->configure(c, &settings);

    /* The usual settings fill in what the scene has not set. */
    for (size_t i = 0; i < usual.count; i++) {
        bool is_set = false;

        for (size_t j = 0; j < settings.count; j++)
            is_set |= strcmp(settings.items[j].key, usual.items[i].key) == 0;
        if (!is_set)
            info_keep_error(&settings, PMIx_Info_xfer(info_append(&settings), &usual.items[i]));
    }
    info_list_free(&usual);
    return private_server_init(c, private_module(), settings);
}

static void serve(struct client *c, const char *what)
{
    const pmix_status_t status = start_server(c);

    if (scene_of(c)->may_not_start && status != PMIX_SUCCESS) {
        expect_error(c, HERE, what, status);
        return;
    }
    expect_status(c, HERE, what, status, PMIX_SUCCESS);
    register_job(c);
    run_job(c);
    if (scene_has_flag(c, PMIX_SERVER_TOOL_SUPPORT) && !scene_has_flag(c, PMIX_SERVER_SCHEDULER))
        attach_tool(c);
    expect_status(c, HERE, "PMIx_server_finalize", PMIx_server_finalize(), PMIX_SUCCESS);
}

static _Noreturn void be_predecessor(struct client *c)
{
    struct guest *ranks[JOB_SIZE];

    if (scene_of(c)->predecessor == FINALIZED) {
        serve(c, "the first PMIx_server_init");
        _exit(EXIT_SUCCESS);
    }
    expect_setup(c, HERE, "the first PMIx_server_init", start_server(c));
    register_job(c);
    start_ranks(c, ranks);
    raise(SIGKILL);
    abort();
}

static void await_predecessor(struct client *c)
{
    const pid_t pid = fork();
    int status = 0;

    need_system(c, pid >= 0, "starting the first server");
    if (pid == 0)
        be_predecessor(c);
    TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
    if (WIFEXITED(status) && WEXITSTATUS(status) == STAND_IN_ENDED_CHECK)
        check_unwind(c);
    EXPECT_NUMBER(c, "the first server's wait status", status,
                  scene_of(c)->predecessor == KILLED ? SIGKILL : 0);
}

void play_scene(struct client *c)
{
    const struct scene *scene = scene_of(c);

    setenv("HOME", c->role, 1);
    furnish(c, system_folder(c));
    furnish(c, server_folder(c));
    if (scene->parameters)
        write_parameters(c);
    edit_environment(scene->host_env);
    if (scene->prepare_host)
        scene->prepare_host(c);
    offer_slots(scene->stall);

    const struct words before = list_files(c);

    if (scene->predecessor == IN_SAME_PROCESS)
        serve(c, "the first PMIx_server_init");
    else if (scene->predecessor != NO_PREDECESSOR)
        await_predecessor(c);
    serve(c, "PMIx_server_init");
    examine_folders(c, &before);
}
