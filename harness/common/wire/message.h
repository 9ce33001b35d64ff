/* What the controller and its nodes tell each other. */
#pragma once

#include "abi/callback.h"
#include "util/placement.h"
#include "wire/job_spec.h"
#include "wire/profile.h"

/* A node's end of its socket to the controller. */
enum { CONTROLLER_FD = 3 };

/* `harness-node --identify` prints the mark, then the version and the path of its libpmix, and on
 * the next line its layout. */
#define IDENTIFY_OPTION "--identify"
#define IDENTITY_MARK "libpmix: "

/* Jobs are numbered from 1; this stands for a namespace that is none of ours. */
enum { NO_JOB = 0 };

enum message_type {
    /* Controller to node */
    MSG_CONFIGURE,    /* answered by LOADED, then SERVING */
    MSG_PREPARE_JOB,  /* to node 0; answered by JOB_PREPARED */
    MSG_REGISTER_JOB, /* answered by JOB_REGISTERED */
    MSG_LAUNCH_JOB,   /* answered by a RANK_STARTED or RANK_UNSTARTED for each rank */
    MSG_STOP_RANKS,   /* SIGTERM, then SIGKILL */
    MSG_RELEASE_HOLD, /* a rank released a hold(NAME) rule */
    MSG_TELL_RANK,    /* a line for a rank's channel */
    MSG_ANSWER,       /* completes the upcall behind a REQUEST */
    MSG_NODE_COMMAND, /* work for one of a node's families; answered by NODE_COMMAND_DONE */
    MSG_ROLL_CALL,    /* answered by PRESENT, once the library's thread has caught up */
    MSG_PING,         /* the same, but answered on the call board, with its id */
    MSG_RETIRE_JOBS,  /* answered by JOBS_RETIRED */
    MSG_SHUT_DOWN,    /* answered by the node's exit */

    /* Node to controller */
    MSG_LOADED,
    MSG_SERVING,
    MSG_JOB_PREPARED,
    MSG_JOB_REGISTERED,
    MSG_PRESENT,
    MSG_JOBS_RETIRED,
    MSG_RANK_STARTED,
    MSG_RANK_UNSTARTED,
    MSG_RANK_ENDED,
    MSG_RANK_OUTPUT,
    MSG_RANK_RECORD, /* a line from a rank's channel */
    MSG_UPCALL,
    MSG_UPCALL_ENDED,
    MSG_REQUEST, /* an upcall that the controller is to serve */
    MSG_NODE_COMMAND_DONE,
    MSG_NODE_NOTICE, /* from a family to its service; not a reply to a command */
    MSG_WARNING,
    MSG_TROUBLE,

    MSG_TYPE_COUNT,
};

enum stream { STREAM_STDOUT, STREAM_STDERR, STREAM_COUNT };

/* Whose fault it is that a node cannot go on. */
enum blame { BLAME_LIBRARY, BLAME_USER, BLAME_HARNESS, BLAME_COUNT };

enum upcall_ending {
    UPCALL_REPLIED,     /* through the completion callback */
    UPCALL_RETURNED,    /* through the upcall's return value */
    UPCALL_NO_CALLBACK, /* the library passed none, so it was not waiting */
    UPCALL_NOT_INLINE,  /* replied, but only after the `inline` upcall had given up waiting */
    UPCALL_UNDAMAGED,   /* replied, with no payload for `corrupt` to damage */
    UPCALL_DROPPED,     /* its job ended first */
    UPCALL_ENDING_COUNT,
};

struct msg_configure {
    uint32_t node;
    uint32_t session_id;
    int32_t call_board;
    const char *server_nspace;
    const char *scratch;   /* the whole run's */
    const char *placement; /* of the main job; see text_add_placement */
    struct words rules;
    uint64_t seed;
    int64_t grace; /* microseconds from SIGTERM to SIGKILL */
    bool shows_output;
    bool keeps_empty_logs; /* otherwise a log is made once its rank writes */
    bool local_fence_shortcut;
    bool host_monitors;
    bool uses_syslog;
    bool takes_shortcuts;
    struct absent_part absent;
    struct host_profile profile;
};

/* What a step of a launch took. */
struct cost {
    int64_t micros;
    int64_t kibibytes;
};

struct msg_job {
    struct job_spec spec;
    struct bytes setup; /* REGISTER_JOB: what JOB_PREPARED gave */
};

struct msg_upcall {
    enum callback callback;
    int64_t time;
    uint32_t rule; /* or NO_RULE */
    uint32_t step;
    const char *arguments;
};

struct msg_upcall_ended {
    enum upcall_ending ending;
    int64_t time;
    int32_t status;
    uint64_t payload_size;
};

struct msg_request {
    enum callback callback;
    int64_t timeout; /* microseconds left of the caller's timeout, or 0 */
    struct attrs arguments;
    struct attrs directives;
};

/* NODE_COMMAND, NODE_NOTICE */
struct msg_node_command {
    const char *name;
    struct attrs arguments;
};

/* ANSWER, NODE_COMMAND_DONE, JOB_PREPARED. `corrupt` damages the data, or else the results. */
struct answer {
    int32_t status;
    struct bytes data;
    struct attrs results;
};

struct message {
    enum message_type type;
    uint32_t job;
    uint32_t rank;
    uint64_t id; /* of the upcall on its node, or of the controller's command */
    union {
        struct msg_configure configure;
        struct msg_job description;
        struct rank_set ranks; /* STOP_RANKS */
        int32_t pid;           /* RANK_STARTED */
        struct cost cost;      /* JOB_REGISTERED: of PMIx_server_register_nspace */
        struct msg_upcall upcall;
        struct msg_upcall_ended upcall_ended;
        struct msg_request request;
        struct msg_node_command command;
        struct answer answer;
        struct bytes line; /* TELL_RANK, RANK_RECORD */
        const char *hold;
        struct {
            const char *version;
            const char *path;
            const char *layout; /* as layout_learn gives it */
        } loaded;
        struct {
            int32_t wait_status;
            bool stopped; /* by a signal that the harness sent */
        } ended;
        struct {
            enum stream stream;
            struct bytes line;
        } output;
        struct {
            enum blame blame;
            const char *text;
        } trouble; /* also RANK_UNSTARTED and WARNING */
    };
};

/* Writes or reads the message. For reading, `message` must be zeroed. */
void codec_message(struct codec *codec, struct message *message);

/* The file in `folder` that holds a rank's stream. */
char *rank_log_path(const char *folder, uint32_t rank, enum stream stream);
const char *stream_name(enum stream stream);
