/* This node. There is one per process, because libpmix passes no context to its upcalls. */
#pragma once

#include "abi/layout.h"
#include "rule/rule.h"
#include "util/placement.h"
#include "wire/link.h"

/* Constant once the server has started, so that any thread may read it. */
struct node {
    struct event_base *loop;
    struct link *controller;
    uint32_t index;
    char *folder;  /* private; the library may delete it */
    char *session; /* PMIX_TMPDIR, inside the folder */
    uint32_t session_id;
    char *server_nspace;
    struct placement placement; /* of the main job, whose shape the PMIx session has too */
    uint32_t library_version;   /* a VERSION_NUMBER */
    struct absent_part absent;  /* of the main job too */
    struct host_profile profile;
    struct rule_list answers; /* the profile's */
    struct layout layout;
    struct rule_list rules;
    int64_t grace;
    bool shows_output;
    bool keeps_empty_logs;
    bool host_monitors;   /* --monitor host */
    bool uses_syslog;     /* --syslog */
    bool takes_shortcuts; /* not --no-shortcuts */
};

extern struct node node;

/* Loop thread only, like everything in a node that does not say otherwise. */
void node_send(const struct message *message);

/* Whether the host that this node imitates has the habit. Our own only sets up applications. */
bool node_has_habit(enum habit habit);

/* Tells the controller that this node cannot do what it was asked. */
void node_trouble(enum blame blame, const char *format, ...) PRINTF_LIKE(2);

/* Adds a warning to the run's results. */
void node_warn(const char *text);

/* Whether a library call succeeded; if not, reports it as the library's failure. */
bool library_accepted(const char *call, int32_t status);
