/* What the controller and its nodes tell each other. PMIx data is opaque bytes here. */
#pragma once

#include "rule/callback.h"
#include "wire/codec.h"

/* A node's end of its socket to the controller. */
enum { CONTROLLER_FD = 3 };

/* `harness-node --identify` prints the mark, then the version and the path of its libpmix. */
#define IDENTIFY_OPTION "--identify"
#define IDENTITY_MARK "libpmix: "

/* Jobs are numbered from 1; this stands for a namespace that is none of ours. */
enum { NO_JOB = 0 };

enum message_type {
    /* Controller to node */
    MSG_CONFIGURE,    /* answered by LOADED, then SERVING */
    MSG_PREPARE_JOB,  /* to node 0; answered by JOB_PREPARED */
    MSG_REGISTER_JOB, /* answered by JOB_REGISTERED */
    MSG_LAUNCH_JOB,   /* answered by a RANK_STARTED for each rank */
    MSG_STOP_RANKS,   /* SIGTERM, then SIGKILL */
    MSG_NOTIFY_ABORT, /* answered by ABORT_NOTIFIED */
    MSG_RELEASE_HOLD, /* a client released a name */
    MSG_TELL_RANK,    /* a line for a rank's channel */
    MSG_FETCH,        /* asks for a rank's committed data; answered by FETCHED */
    MSG_CANCEL_FETCH, /* the requester has stopped waiting */
    MSG_ANSWER,       /* completes the upcall behind a FENCE, DMODEX or ABORT */
    MSG_RETIRE_JOB,   /* answered by JOB_RETIRED */
    MSG_SHUT_DOWN,    /* answered by the node's exit */

    /* Node to controller */
    MSG_LOADED,
    MSG_SERVING,
    MSG_JOB_PREPARED,
    MSG_JOB_REGISTERED,
    MSG_JOB_RETIRED,
    MSG_RANK_STARTED,
    MSG_RANK_ENDED,
    MSG_RANK_OUTPUT,
    MSG_RANK_RECORD, /* a line from a rank's channel */
    MSG_UPCALL,
    MSG_UPCALL_ENDED,
    MSG_FENCE,
    MSG_DMODEX,
    MSG_FETCHED,
    MSG_ABORT,
    MSG_ABORT_NOTIFIED,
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
    UPCALL_NOT_INLINE,  /* replied, but after an `inline` upcall had to return */
    UPCALL_UNDAMAGED,   /* replied, with no payload for `corrupt` to damage */
    UPCALL_DROPPED,     /* its job ended first */
    UPCALL_ENDING_COUNT,
};

struct msg_configure {
    uint32_t node;
    uint32_t session_id;
    const char *server_nspace;
    const char *scratch; /* the whole run's */
    struct words rules;
    uint64_t seed;
    int64_t grace; /* microseconds from SIGTERM to SIGKILL */
    bool relay_output;
    bool local_fence_shortcut;
};

struct msg_job {
    const char *nspace;
    const char *placement; /* see text_add_placement */
    const char *path;
    struct words argv;
    bool arrays;
    bool net_test;
    bool model;
    struct bytes setup; /* REGISTER_JOB: what JOB_PREPARED gave */
};

struct msg_launch {
    struct words env;
    const char *log_folder;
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

/* FENCE, DMODEX, FETCH, ABORT, NOTIFY_ABORT, STOP_RANKS */
struct msg_request {
    struct rank_set ranks;
    int32_t status;    /* a fence's local status; an abort's exit status */
    int64_t timeout;   /* microseconds, or 0 */
    const char *text;  /* a direct modex's required key; an abort's message */
    struct bytes data; /* a fence's blob */
};

/* ANSWER, FETCHED, JOB_PREPARED */
struct msg_answer {
    int32_t status;
    struct bytes data;
};

struct message {
    enum message_type type;
    uint32_t job;
    uint32_t rank;
    uint64_t id; /* of the upcall on its node, or of the controller's request */
    union {
        struct msg_configure configure;
        struct msg_job description;
        struct msg_launch launch;
        struct msg_upcall upcall;
        struct msg_upcall_ended upcall_ended;
        struct msg_request request;
        struct msg_answer answer;
        struct bytes line; /* TELL_RANK, RANK_RECORD */
        const char *hold;
        struct {
            const char *version;
            const char *path;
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
        } trouble;
    };
};

/* Writes or reads the message. Reading needs one that is all zeros. */
void codec_message(struct codec *codec, struct message *message);

/* The file in `folder` that holds a rank's stream. */
char *rank_log_path(const char *folder, uint32_t rank, enum stream stream);
const char *stream_name(enum stream stream);
