/* One model of a job, the ways in which a host may register it, and the readers that compare what
 * the library gives with the model. */
#pragma once

#include "lib/private_server.h"

#define OTHER_JOB "shapes.other"

enum { SESSION_ID = 7, HOME_NODE = 1 };

/* The first constant of each of these enums is that of the plain shape. */
enum map_form { MAP_REGEX, MAP_REGEX_AS_STRING, MAP_LIST, MAP_RAW_METHOD, MAP_WITH_RAW_KEYS };
enum described { PROCS_ALL, PROCS_NONE, PROCS_FIRST, PROCS_EVEN, PROCS_BARE, PROCS_SPLIT };
enum proc_naming { RANK_FIRST, RANK_LAST, NSPACE_AND_RANK, PROCID_FIRST, PROCID_LAST };
enum node_naming { NODE_BOTH, NODE_BOTH_LAST, NODE_NAME, NODE_ID, NODE_SPLIT, NODE_NONE };
enum query_slot { QUERY_ABSENT, QUERY_REFUSES, QUERY_FAILS, QUERY_ANSWERS };

enum history {
    REGISTERED_ONCE,
    REGISTERED_WITH_CALLBACK,
    REGISTERED_TWICE,
    REGISTERED_AGAIN_IN_USE,
    REGISTERED_AFTER_NODATA,
    REGISTERED_WITH_NODATA_OFF,
    REGISTERED_AFTER_NAMESAKE,
    REGISTERED_AFTER_CLIENTS,
    REGISTERED_AFTER_MANY_JOBS,
    REGISTERED_BEFORE_LATE_CLIENT,
};

enum realm { SESSION, JOB, APP, NODE, PROC, REALM_COUNT };

/* Where the data of a realm goes. */
enum nesting { USUAL, LOOSE, IN_ARRAY, IN_JOB_ARRAY, IN_SESSION_ARRAY };

struct shape {
    const char *name;
    const char *req;

    /* The job */
    const char *nspace;
    const char *hosts; /* separated by commas; the server is on the second, or the only one */
    const char *ranks; /* as for PMIx_generate_ppn */
    uint32_t size;     /* instead of `ranks`: that many, dealt to the nodes in turn */
    uint32_t nodes;    /* instead of `hosts`: that many */
    uint32_t first_node_id;
    bool has_one_app;
    bool has_idle_node;
    bool is_remote;
    bool has_domains; /* which a library may leave out of host names */

    /* The host's own keys, in every realm */
    const char *samples; /* patterns for names in kv_samples, separated by `|` */
    uint32_t own_length;
    uint32_t own_count;

    /* The registration */
    enum map_form maps;
    enum described described;
    enum proc_naming proc_naming;
    enum node_naming node_naming;
    enum nesting nesting[REALM_COUNT];
    enum history history;
    bool is_reversed;

    /* The server */
    bool goes_by_alias;
    enum query_slot query;
    const char *setting; /* NAME=VALUE */
};

struct model {
    struct client *c;
    const struct shape *shape;
    const char *nspace;
    uint32_t size;
    uint32_t nodes; /* that have ranks */
    uint32_t apps;
    uint32_t home; /* the server's node, or `nodes` if that is none of the job's */
    char **hosts;  /* with one more, which has no ranks */
    char **peers;
    uint32_t *node_of;
    const char *node_list;
    const char *rank_list;
    pmix_rank_t reader; /* the last rank on the server's node */
};

enum fact_kind {
    NATIVE = 1 << 0,   /* the key defaults to this realm */
    SHARED = 1 << 1,   /* several realms have the key */
    OWN = 1 << 2,      /* the host invented the key */
    LOCATION = 1 << 3, /* a node's name or id */
};

struct fact {
    const char *key;
    pmix_value_t value;
    enum fact_kind kind;
    bool is_given; /* otherwise the library derives it from the maps */
};

struct facts {
    struct fact *items;
    size_t count;
};

/* shapes_table.c. The first is the plain shape. */
extern const struct shape shapes[];
extern const size_t shape_count;

/* shapes_model.c */
const struct model *model_of(struct client *c, const struct shape *shape);
uint32_t model_count(const struct model *model, enum realm realm);
uint32_t model_app_of(const struct model *model, pmix_rank_t rank);
uint32_t model_node_id(const struct model *model, uint32_t node);
uint32_t model_local_size(const struct model *model, uint32_t node);
const char *model_alias(const struct model *model, uint32_t node);

/* What can be read of one session, job, application, node or process. The caller frees `items`. */
struct facts model_facts(const struct model *model, enum realm realm, uint32_t index);

/* shapes_host.c: starts a server, and registers the job and OTHER_JOB with their clients. */
void host_model(const struct model *model);

/* shapes_info.c: the job's data, for PMIx_server_register_nspace. */
struct info_list model_info(const struct model *model);

/* shapes_read.c */
enum viewer { MEMBER, OUTSIDER, HOST, VIEWER_COUNT };

enum { LONGEST_FINDING = 400 };

/* What a reader saw: its first wrong reading, or else its last right one. */
struct finding {
    bool was_read;
    char what[LONGEST_FINDING];
    char expected[LONGEST_FINDING];
    char actual[LONGEST_FINDING];
};

enum { READER_COUNT = 36 };

const char *reader_name(size_t reader);
const char *reader_requirement(size_t reader);
bool reader_suits(size_t reader, enum viewer viewer);
struct finding read_model(const struct model *model, size_t reader, enum viewer viewer);
