/* The parts of the spawn client that have files of their own. */
#pragma once

#include "lib/children.h"

/* A timeout that expires only when a check advances the host's clock. */
enum { HOUR = 3600 };

/* Whether this rank spawns. The last rank does, since it is not rank 0 and, on two or more nodes,
 * not on node 0. */
bool is_parent(const struct client *c);

/* An application that is no PMIx program. `words` end with NULL. */
pmix_app_t plain_app(struct client *c, uint32_t count, const char *const words[]);
void app_set_directives(pmix_app_t *app, struct directives *directives);

/* A new folder of this check's, which the host removes. */
const char *scratch_folder(struct client *c, const char *name);
const char *write_file(struct client *c, const char *folder, const char *name, const char *text);

/* spawn_setting.c: where children run, and with what */
void environment(struct client *c);
void environment_child(struct client *c);
void environment_directives(struct client *c);
void environment_directives_child(struct client *c);
void working_directory(struct client *c);
void prefix(struct client *c);
void expect_folder_of_role(struct client *c);
void default_placement(struct client *c);
void host_list(struct client *c);
void this_machine(struct client *c);
void host_file(struct client *c);
void expect_node_of_role(struct client *c);
void impossible_setting(struct client *c);

/* spawn_events.c: the events that a parent and its children get about each other */
void completion_event(struct client *c);
void failed_job_event(struct client *c);
void launch_events(struct client *c);
void termination_events(struct client *c);
void abnormal_termination_events(struct client *c);
void end_as_role_says(struct client *c);
void job_timeout(struct client *c);
void job_timeout_child(struct client *c);
void child_failure(struct client *c);
void orderly_child(struct client *c);
void parent_failure(struct client *c);
void parent_failure_child(struct client *c);

/* spawn_debug.c: a debugger's launch */
void stop_in_init(struct client *c);
void stop_in_init_child(struct client *c);
void debug_daemons(struct client *c);
void debug_daemons_child(struct client *c);
