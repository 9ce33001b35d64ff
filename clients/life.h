/* A scene is the world around a server and its job. The same small job runs in every scene. */
#pragma once

#include "lib/private_server.h"

#define LIFE_JOB "life.job"

enum { JOB_SIZE = 2 };

enum predecessor { NO_PREDECESSOR, FINALIZED, KILLED, IN_SAME_PROCESS };
enum stall { NO_STALL, SLOW_CONNECT, SLOW_FINALIZE, BUSY_SERVER };

/* What is asserted of the folders, after the server has finalized. */
enum aftermath { UNEXAMINED, KEEPS_FILES, KEEPS_MODE, LEAVES_NOTHING };

struct scene {
    const char *name;
    const char *req;
    const char *text; /* for the functions that several scenes share */

    /* The server */
    const char *flags; /* attributes of PMIx_server_init that are true, separated by spaces */
    void (*prepare_host)(struct client *c);
    void (*configure)(struct client *c, struct info_list *settings);
    const char *host_env; /* see edit_environment; the ranks inherit it */
    const char *parameters;
    bool parameters_are_at_home;
    bool may_not_start;
    enum predecessor predecessor;
    enum stall stall;

    /* Its folders */
    const char *folder;
    mode_t mode;
    enum aftermath aftermath;

    /* The job */
    const char *model;
    uint32_t card_size; /* of what each rank puts */
    bool has_two_apps;

    /* The ranks */
    bool spares_first_rank;
    bool may_not_connect;
    bool gives_uri; /* to PMIx_Init, in memory that cannot be written */
    const char *rank_env;
    void (*before_init)(struct client *c);
    void (*after_init)(struct client *c);
};

static inline const struct scene *scene_of(const struct client *c)
{
    return c->check->data;
}

/* life_cycles.c */
void add_cycle_checks(void);

/* life_host.c */
const char *server_folder(struct client *c);
const char *system_folder(struct client *c);
bool scene_has_flag(const struct client *c, const char *key);
void play_scene(struct client *c);

/* life_job.c */
void offer_slots(enum stall chosen);
void register_job(struct client *c);
void start_ranks(struct client *c, struct guest *ranks[JOB_SIZE]);
void run_job(struct client *c);
void attach_tool(struct client *c);

/* life_world.c */

/* `edits` are separated by spaces. NAME=VALUE sets a variable, and NAME alone removes it. A name
 * may be a shell pattern, for the variables that exist. */
void edit_environment(const char *edits);

void crowd_descriptors(struct client *c);
void take_addresses(struct client *c);
void hide_server_folder(struct client *c);
void protect_server_folder(struct client *c);
void hide_passwd(struct client *c);
void isolate_network(struct client *c);
void leave_deleted_folder(struct client *c);
void close_standard_input(struct client *c);
void call_server(struct client *c);
void bind_library_thread(struct client *c);
void expect_bound_thread(struct client *c);
const struct directives *constant_uri(struct client *c);

/* Unless `holds`, ends the check as an error, with errno. */
void need_system(struct client *c, bool holds, const char *what);
