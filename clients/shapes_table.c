/* The ways to register a job. Each differs from the plain one in the fields that it names. */
#include "shapes.h"

#define SHAPE(name_, req_, ...)                     \
    {                                               \
        .name = (name_), .req = (req_), __VA_ARGS__ \
    }
#define MAPS(name, ...) SHAPE("map-" name, "SRV-11", __VA_ARGS__)
#define SPARSE(name, ...) SHAPE("sparse-" name, "SHAPE-02", .has_one_app = true, __VA_ARGS__)
#define ARRAYS(name, ...) SHAPE("arrays-" name, "SHAPE-01", __VA_ARGS__)
#define PROCS(name, ...) SHAPE("procs-" name, "SHAPE-03", __VA_ARGS__)
#define NODES(name, ...) SHAPE("nodes-" name, "SHAPE-04", __VA_ARGS__)
#define KEYS(name, ...) SHAPE("keys-" name, "SHAPE-05", __VA_ARGS__)
#define NAMES(name, ...) SHAPE("names-" name, "SHAPE-06", __VA_ARGS__)
#define ORDER(name, history_) SHAPE("order-" name, "SHAPE-07", .history = (history_))
#define QUERY(name, slot) SHAPE("query-" name, "QUERY-08 QUERY-09", .query = (slot))

#define MAPS_ONLY .has_one_app = true, .described = PROCS_NONE, .node_naming = NODE_NONE
#define TEN "abcdefghij"
#define SIXTY TEN TEN TEN TEN TEN TEN

const struct shape shapes[] = {
    {.name = "plain"},

    MAPS("string", .maps = MAP_REGEX_AS_STRING),
    MAPS("list", .maps = MAP_LIST),
    MAPS("raw", .maps = MAP_RAW_METHOD),
    MAPS("raw-keys", .maps = MAP_WITH_RAW_KEYS),
    MAPS("cyclic", .size = 8),
    MAPS("uncompressed", .setting = "PMIX_MCA_preg=^compress", .size = 1042, MAPS_ONLY),
    MAPS("all-compressed", .setting = "PMIX_MCA_pcompress_base_limit=1", .size = 40, .nodes = 20),
    /* The lists of ranks or nodes are just below and above 256 and 4,096 bytes, from which on the
     * releases compress them. */
    MAPS("88-ranks", .size = 88, MAPS_ONLY),
    MAPS("90-ranks", .size = 90, MAPS_ONLY),
    MAPS("1041-ranks", .size = 1041, MAPS_ONLY),
    MAPS("1042-ranks", .size = 1042, MAPS_ONLY),
    MAPS("1042-ranks-string", .size = 1042, .maps = MAP_REGEX_AS_STRING, MAPS_ONLY),
    MAPS("456-nodes", .size = 456, .nodes = 456, MAPS_ONLY),

    SPARSE("maps-only", .described = PROCS_NONE, .node_naming = NODE_NONE),
    SPARSE("no-procs", .described = PROCS_NONE),
    SPARSE("no-nodes", .node_naming = NODE_NONE),
    SPARSE("one-rank", .described = PROCS_FIRST),
    SPARSE("even-ranks", .described = PROCS_EVEN),
    SPARSE("few-keys", .described = PROCS_BARE),

    ARRAYS("reversed", .is_reversed = true),
    ARRAYS("loose-session", .nesting = {[SESSION] = LOOSE}),
    ARRAYS("loose-app", .has_one_app = true, .nesting = {[APP] = LOOSE}),
    ARRAYS("loose-node", .hosts = "middle", .ranks = "0,1,2,3,4", .nesting = {[NODE] = LOOSE}),
    ARRAYS("job", .nesting = {[JOB] = IN_ARRAY}),
    ARRAYS("apps-nodes-in-job",
           .nesting = {[JOB] = IN_ARRAY, [APP] = IN_JOB_ARRAY, [NODE] = IN_JOB_ARRAY}),
    ARRAYS("procs-in-job", .nesting = {[JOB] = IN_ARRAY, [PROC] = IN_JOB_ARRAY}),
    ARRAYS("job-in-session", .nesting = {[JOB] = IN_SESSION_ARRAY}),

    PROCS("rank-last", .proc_naming = RANK_LAST),
    PROCS("nspace-and-rank", .proc_naming = NSPACE_AND_RANK),
    PROCS("procid-first", .proc_naming = PROCID_FIRST),
    PROCS("procid-last", .proc_naming = PROCID_LAST),
    PROCS("in-two-parts", .has_one_app = true, .described = PROCS_SPLIT),
    PROCS("many", .size = 300, .nodes = 10),

    NODES("named-last", .node_naming = NODE_BOTH_LAST),
    NODES("by-name", .node_naming = NODE_NAME),
    NODES("by-id", .node_naming = NODE_ID),
    NODES("in-two-parts", .node_naming = NODE_SPLIT),
    NODES("ids-of-session", .first_node_id = 40),
    NODES("server-by-alias", .goes_by_alias = true),
    NODES("one-idle", .has_idle_node = true),
    NODES("all-remote", .is_remote = true),

    KEYS("numbers", .samples = "bool|byte|size|pid|*int|*int[0-9]|*int[0-9][0-9]|float|double|"
                               "timeval|status|rank|*-state"),
    KEYS("number-arrays",
         .samples = "bool-array|byte-array|size-array|*int*-array|float-array|rank-array"),
    KEYS("strings", .samples = "string|string-array|bytes|bytes-array|envar|envar-array"),
    KEYS("procs", .samples = "proc|proc-array|nspace|nspace-array"),
    KEYS("fabric", .samples = "coord*|geometry*|device-distance*|endpoint*"),
    KEYS("nested", .samples = "info-array|nested-array"),
    KEYS("extreme", .samples = "string-null|empty-array|time"),
    KEYS("many", .own_count = 80),
    KEYS("255-bytes", .own_length = 255),
    KEYS("4095-bytes", .own_length = 4095),
    KEYS("4097-bytes", .own_length = 4097),
    KEYS("100000-bytes", .own_length = 100000),

    NAMES("domains", .hosts = "west.example,middle.example,east.example", .has_domains = true),
    NAMES("domains-kept", .hosts = "west.example,middle.example,east.example", .has_domains = true,
          .setting = "PMIX_MCA_pmix_keep_fqdn_hostnames=1"),
    NAMES("addresses", .hosts = "127.0.0.2,127.0.0.3,127.0.1.2"),
    NAMES("leading-zeros", .hosts = "n009,n010,n11,n0,n00", .size = 10),
    NAMES("inner-digits", .hosts = "r1-n1,r1-n2,r2_n1a,4294967296,n4294967297", .size = 10),
    NAMES("prefixes", .hosts = "n11,n1,n111", .nspace = OTHER_JOB "2"),
    NAMES("longest", .hosts = SIXTY "n01," SIXTY "n02," SIXTY "n03",
          .nspace = SIXTY SIXTY SIXTY SIXTY TEN "12345"),
    NAMES("punctuation", .nspace = "prterun-n0.1@2,a b;c"),
    NAMES("colon", .nspace = "step:1"),
    NAMES("slash", .nspace = "user/job"),

    ORDER("with-callback", REGISTERED_WITH_CALLBACK),
    ORDER("twice", REGISTERED_TWICE),
    ORDER("again-in-use", REGISTERED_AGAIN_IN_USE),
    ORDER("after-nodata", REGISTERED_AFTER_NODATA),
    ORDER("nodata-off", REGISTERED_WITH_NODATA_OFF),
    ORDER("after-namesake", REGISTERED_AFTER_NAMESAKE),
    ORDER("after-many-jobs", REGISTERED_AFTER_MANY_JOBS),
    ORDER("clients-first", REGISTERED_AFTER_CLIENTS),
    ORDER("client-late", REGISTERED_BEFORE_LATE_CLIENT),

    QUERY("refused", QUERY_REFUSES),
    QUERY("failed", QUERY_FAILS),
    QUERY("answered", QUERY_ANSWERS),
};

const size_t shape_count = COUNT_OF(shapes);
