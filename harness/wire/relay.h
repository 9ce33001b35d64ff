/* Records of a rank that runs under a launcher. They travel one way, on its standard output, in
 * short pieces that a reader finds among tags and other text. docs/clusters.md gives the form. */
#pragma once

#include "util/text.h"
#include "util/words.h"

/* The job's nonce. Only a rank under a launcher has it. */
#define ENV_RELAY "HARNESS_RELAY"
/* Seconds after which a rank ends by itself, in case the launcher fails to cancel it. */
#define ENV_RELAY_PATIENCE "HARNESS_RELAY_PATIENCE"

/* Besides those of record.h */
#define RECORD_CONNECTED "connected"
#define RECORD_UNCONNECTED "unconnected"
#define RECORD_FINALIZED "finalized"
#define RECORD_PLACEMENT "placement"
#define RECORD_CHILDREN "children"
#define RECORD_STOPPED "stopped"
#define RECORD_KILLED "killed"

/* How the reason for a skip starts. */
#define OUR_HOST_NEED "the harness's own host"
#define OUR_HOST_REASON "needs " OUR_HOST_NEED
#define UNSUPPORTED_REASON "unsupported: "

enum { NONCE_LENGTH = 12 };

/* A process may have several: the probe has its own. */
struct relay_writer {
    int fd;
    char nonce[NONCE_LENGTH + 1];
    uint32_t rank;
    uint64_t id;
    uint32_t pieces_sent;
};

/* False if this process is not under a launcher. */
bool relay_open(struct relay_writer *writer);

/* `fields` ends with NULL. It allocates nothing, so a dying rank can still use it. */
void relay_send(struct relay_writer *writer, const char *const fields[]);

/* Reports the outcome of PMIx_Init, and returns whether a server has taken this process. */
bool relay_send_init(struct relay_writer *writer, int32_t status);

/* The name that this process's server gave its node. */
const char *relay_node_name(void);

struct relay_source {
    uint64_t id;
    uint32_t rank;
    uint32_t pieces_read;
    struct text partial;
    void *owner; /* for the reader's user */
};

struct relay_reader {
    const char *nonce;
    void (*on_record)(void *context, struct relay_source *source, const struct words *fields);
    void *context;
    struct relay_source *sources;
    size_t source_count;
    bool has_lost_records;
};

/* Takes a line of the launcher's output, and returns whether it held a piece. */
bool relay_read(struct relay_reader *reader, const char *line, size_t size);
void relay_reader_free(struct relay_reader *reader);
