/* The node processes, and the links to them. */
#pragma once

#include "calls/board.h"
#include "util/error.h"
#include "wire/message.h"

struct cluster;
struct event_base;

struct cluster_listener {
    void (*on_message)(void *context, uint32_t node, const struct message *message);
    /* Called after the node's last message. */
    void (*on_node_ended)(void *context, uint32_t node, int wait_status);
    void *context;
};

struct cluster *cluster_create(struct event_base *loop, uint32_t nodes,
                               struct cluster_listener listener);

/* Kills what still runs: the nodes, and whatever they leave behind. */
void cluster_destroy(struct cluster *cluster);

/* Call it before starting a node, which needs the `id`. */
bool cluster_open_board(struct cluster *cluster, int32_t *id, struct error *error);
struct call_board *cluster_board(const struct cluster *cluster);

bool cluster_start_node(struct cluster *cluster, uint32_t node, const char *program,
                        const struct words *env, const char *log_path, struct error *error);

/* A message to a node that has ended is dropped. False only if it is too large to send. */
bool cluster_send(struct cluster *cluster, uint32_t node, const struct message *message);
void cluster_broadcast(struct cluster *cluster, const struct message *message);

bool cluster_is_running(const struct cluster *cluster, uint32_t node);
int32_t cluster_pid(const struct cluster *cluster, uint32_t node);

/* The nodes whose server's thread does not come round within two seconds. It blocks, so that
 * nothing else changes while a hang is described. */
struct rank_set cluster_stuck_nodes(struct cluster *cluster);
