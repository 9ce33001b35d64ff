/* The stdout channel carries the records of a rank under a launcher. They travel one way, on its
 * standard output, in short pieces that a reader finds among the launcher's tags and other text.
 * docs/clusters.md gives the form. */
#pragma once

#include "util/text.h"
#include "util/words.h"

/* The job's nonce. Only a rank under a launcher has it. */
#define ENV_STDOUT_CHANNEL "HARNESS_RELAY"
/* Seconds after which a rank ends by itself, in case the launcher fails to cancel it. */
#define ENV_RANK_LIFETIME "HARNESS_RELAY_PATIENCE"

/* Records that only the stdout channel has, besides those of record.h */
#define RECORD_CONNECTED "connected"
#define RECORD_UNCONNECTED "unconnected"
#define RECORD_FINALIZED "finalized"
#define RECORD_PLACEMENT "placement"
#define RECORD_CHILDREN "children"
#define RECORD_STOPPED "stopped"
#define RECORD_KILLED "killed"
#define RECORD_CALL "call"

/* How the reason for a skip starts. */
#define OUR_HOST_NEED "the harness's own host"
#define OUR_HOST_REASON "needs " OUR_HOST_NEED
#define UNSUPPORTED_REASON "unsupported: "

enum { NONCE_LENGTH = 12 };

/* A process may have several writers: the probe has its own. */
struct stdout_writer {
    int fd;
    char nonce[NONCE_LENGTH + 1];
    uint32_t rank;
    uint64_t id;
    uint32_t pieces_sent;
};

/* False if this process is not under a launcher. */
bool stdout_channel_open(struct stdout_writer *writer);

/* `fields` ends with NULL. It allocates nothing, so a dying rank can still use it. */
void stdout_channel_send(struct stdout_writer *writer, const char *const fields[]);

/* Reports the outcome of PMIx_Init, and returns whether this process is connected to a server. */
bool stdout_channel_send_init(struct stdout_writer *writer, int32_t status);

/* The name that this process's server gave its node. */
const char *stdout_channel_node_name(void);

struct stdout_source {
    uint64_t id;
    uint32_t rank;
    uint32_t pieces_read;
    struct text partial;
    void *owner; /* free for the caller's own use */
};

struct stdout_reader {
    const char *nonce;
    void (*on_record)(void *context, struct stdout_source *source, const struct words *fields);
    void *context;
    struct stdout_source *sources;
    size_t source_count;
    bool has_lost_records;
};

/* Takes a line of the launcher's output, and returns whether it held a piece. */
bool stdout_channel_read(struct stdout_reader *reader, const char *line, size_t size);
void stdout_reader_free(struct stdout_reader *reader);
