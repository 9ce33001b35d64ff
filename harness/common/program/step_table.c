#include "program/step.h"

#include <pmix_common.h>

#define LISTS (BIT(OPT_WILDCARD) | BIT(OPT_REVERSED))
#define REQUEST (BIT(OPT_NB) | BIT(OPT_TIMEOUT))

const struct step_form step_forms[STEP_KIND_COUNT] = {
    [STEP_INIT] = {"init", "PMIx_Init", CAST_SOME, .options = 0},
    [STEP_FINALIZE] = {"finalize", "PMIx_Finalize", CAST_SOME, .options = 0},
    [STEP_REINIT] = {"reinit", "PMIx_Finalize and PMIx_Init", CAST_SOME, .options = 0},
    [STEP_NEST] = {"nest", "a nested PMIx_Init", CAST_SOME, .options = 0},
    [STEP_DIE] = {"die", "a death", CAST_ONE, .options = 0},
    [STEP_WAIT] = {"wait", "a wait for callbacks", CAST_SOME, .options = 0},
    [STEP_SPAWN] = {"spawn", "PMIx_Spawn", CAST_ONE, BIT(OPT_TWO_CHILDREN) | BIT(OPT_NB),
                    .required = BIT(ARGUMENT_BESIDE)},
    [STEP_ATTACH] = {"attach", "the start of a tool", CAST_ONE, .options = 0},
    [STEP_DETACH] = {"detach", "the end of a tool", CAST_ONE, .options = 0},
    [STEP_PUT] = {"put", "PMIx_Put", CAST_SOME, SCOPE_OPTIONS | TYPE_OPTIONS,
                  .required = BIT(ARGUMENT_KEY) | BIT(ARGUMENT_VALUE),
                  .defined = BIT(ARGUMENT_VALUE)},
    [STEP_COMMIT] = {"commit", "PMIx_Commit", CAST_SOME, .options = 0},
    [STEP_GET] = {"get", "PMIx_Get", CAST_SOME,
                  SEARCH_OPTIONS | STORAGE_OPTIONS | BIT(OPT_ANY_RANK) | BIT(OPT_NULL) | REQUEST,
                  .required = BIT(ARGUMENT_OF) | BIT(ARGUMENT_KEY),
                  .optional = BIT(ARGUMENT_GROUP)},
    [STEP_GET_RESERVED] = {"get-reserved", "PMIx_Get", CAST_SOME,
                           RESERVED_KEY_OPTIONS | BIT(OPT_NB), .required = BIT(ARGUMENT_OF)},
    [STEP_FENCE] = {"fence", "PMIx_Fence", CAST_COLLECTIVE,
                    LISTS | BIT(OPT_NULL) | BIT(OPT_ROTATED) | BIT(OPT_COLLECT) | REQUEST,
                    .optional = BIT(ARGUMENT_GROUP)},
    [STEP_CONNECT] = {"connect", "PMIx_Connect", CAST_COLLECTIVE,
                      .options = LISTS | BIT(OPT_ROTATED) | REQUEST},
    [STEP_DISCONNECT] = {"disconnect", "PMIx_Disconnect", CAST_COLLECTIVE,
                         .options = LISTS | BIT(OPT_ROTATED) | REQUEST},
    [STEP_CONSTRUCT] = {"construct", "PMIx_Group_construct", CAST_COLLECTIVE,
                        LISTS | BIT(OPT_CONTEXT_ID) | REQUEST, .required = BIT(ARGUMENT_GROUP),
                        .defined = BIT(ARGUMENT_GROUP)},
    [STEP_DESTRUCT] = {"destruct", "PMIx_Group_destruct", CAST_COLLECTIVE, REQUEST,
                       .required = BIT(ARGUMENT_GROUP)},
    [STEP_LEAVE] = {"leave", "PMIx_Group_leave", CAST_ONE, BIT(OPT_NB),
                    .required = BIT(ARGUMENT_GROUP)},
    [STEP_PUBLISH] = {"publish", "PMIx_Publish", CAST_ONE,
                      TYPE_OPTIONS | RANGE_OPTIONS | PERSISTENCE_OPTIONS | REQUEST,
                      .required = BIT(ARGUMENT_KEY) | BIT(ARGUMENT_VALUE),
                      .defined = BIT(ARGUMENT_VALUE)},
    [STEP_LOOKUP] = {"lookup", "PMIx_Lookup", CAST_SOME, RANGE_OPTIONS | BIT(OPT_WAIT) | REQUEST,
                     .required = BIT(ARGUMENT_KEY), .optional = BIT(ARGUMENT_SECOND_KEY)},
    [STEP_UNPUBLISH] = {"unpublish", "PMIx_Unpublish", CAST_ONE, RANGE_OPTIONS | REQUEST,
                        .optional = BIT(ARGUMENT_KEY)},
    [STEP_REGISTER] = {"register", "PMIx_Register_event_handler", CAST_SOME,
                       PLACE_OPTIONS | RANGE_OPTIONS | BIT(OPT_TWO_CODES) | BIT(OPT_COMPLETES) |
                           BIT(OPT_NB),
                       .required = BIT(ARGUMENT_HANDLER),
                       .optional = BIT(ARGUMENT_CODE) | BIT(ARGUMENT_BEFORE) | BIT(ARGUMENT_AFTER) |
                                   BIT(ARGUMENT_FROM) | BIT(ARGUMENT_ABOUT),
                       .defined = BIT(ARGUMENT_HANDLER)},
    [STEP_DEREGISTER] = {"deregister", "PMIx_Deregister_event_handler", CAST_SOME, BIT(OPT_NB),
                         .required = BIT(ARGUMENT_HANDLER)},
    [STEP_NOTIFY] = {"notify", "PMIx_Notify_event", CAST_ONE,
                     RANGE_OPTIONS | BIT(OPT_NON_DEFAULT) | BIT(OPT_NO_CACHE) | BIT(OPT_NB),
                     .required = BIT(ARGUMENT_EVENT) | BIT(ARGUMENT_CODE),
                     .optional = BIT(ARGUMENT_TO) | BIT(ARGUMENT_ABOUT),
                     .defined = BIT(ARGUMENT_EVENT)},
    [STEP_AWAIT] = {"await", "an event's handler", CAST_SOME,
                    .required = BIT(ARGUMENT_EVENT) | BIT(ARGUMENT_HANDLER)},
    [STEP_QUERY] = {"query", "PMIx_Query_info", CAST_SOME,
                    .options = QUERY_KEY_OPTIONS | BIT(OPT_UNCACHED) | BIT(OPT_NB)},
    [STEP_RESOLVE] = {"resolve", "PMIx_Resolve_nodes or _peers", CAST_SOME,
                      .options = BIT(OPT_PEERS)},
};

const struct argument_form argument_forms[ARGUMENT_COUNT] = {
    [ARGUMENT_OF] = {"of", .sort = SORT_ACTOR},
    [ARGUMENT_BESIDE] = {"beside", .sort = SORT_ACTOR},
    [ARGUMENT_GROUP] = {"group", .most = MOST_LABELS},
    [ARGUMENT_KEY] = {"key", .most = MOST_KEYS},
    [ARGUMENT_SECOND_KEY] = {"second-key", .most = MOST_KEYS},
    [ARGUMENT_VALUE] = {"value", .most = MOST_LABELS},
    [ARGUMENT_EVENT] = {"event", .most = MOST_EVENTS},
    [ARGUMENT_HANDLER] = {"handler", .most = MOST_HANDLERS},
    [ARGUMENT_CODE] = {"code", .most = MOST_CODES},
    [ARGUMENT_BEFORE] = {"before", .most = MOST_HANDLERS},
    [ARGUMENT_AFTER] = {"after", .most = MOST_HANDLERS},
    [ARGUMENT_FROM] = {"from", .sort = SORT_ACTORS},
    [ARGUMENT_TO] = {"to", .sort = SORT_ACTORS},
    [ARGUMENT_ABOUT] = {"about", .sort = SORT_ACTOR},
};

// clang-format off
#define ONLY_KEY(macro) {.key = {#macro, macro}}
#define ONLY_CONSTANT(macro) {.value = {#macro, macro}}
#define FLAG(macro) {.key = {#macro, macro}, .type = DIRECTIVE_FLAG}
#define GIVES(macro, type, value) {{#macro, macro}, type, {#value, value}}
// clang-format on

const struct option_form option_forms[OPTION_COUNT] = {
    [OPT_LOCAL] = {"local", ONLY_CONSTANT(PMIX_LOCAL)},
    [OPT_REMOTE] = {"remote", ONLY_CONSTANT(PMIX_REMOTE)},
    [OPT_INTERNAL] = {"internal", ONLY_CONSTANT(PMIX_INTERNAL)},
    [OPT_STRING] = {.name = "string"},
    [OPT_LONG_STRING] = {.name = "long-string"},
    [OPT_BYTES] = {.name = "bytes"},
    [OPT_ARRAY] = {.name = "array"},
    [OPT_OPTIONAL] = {"optional", FLAG(PMIX_OPTIONAL)},
    [OPT_IMMEDIATE] = {"immediate", FLAG(PMIX_IMMEDIATE)},
    [OPT_REFRESH] = {"refresh", FLAG(PMIX_GET_REFRESH_CACHE)},
    [OPT_STATIC] = {"static", FLAG(PMIX_GET_STATIC_VALUES)},
    [OPT_POINTER] = {"pointer", FLAG(PMIX_GET_POINTER_VALUES)},
    [OPT_JOB_SIZE] = {"job-size", ONLY_KEY(PMIX_JOB_SIZE)},
    [OPT_LOCAL_RANK] = {"local-rank", ONLY_KEY(PMIX_LOCAL_RANK)},
    [OPT_NODE_ID] = {"node-id", ONLY_KEY(PMIX_NODEID)},
    [OPT_HOSTNAME] = {"hostname", ONLY_KEY(PMIX_HOSTNAME)},
    [OPT_SESSION_ID] = {"session-id", ONLY_KEY(PMIX_SESSION_ID)},
    [OPT_WILDCARD] = {.name = "wildcard"},
    [OPT_NULL] = {.name = "null"},
    [OPT_ANY_RANK] = {.name = "any-rank"},
    [OPT_REVERSED] = {.name = "reversed"},
    [OPT_ROTATED] = {.name = "rotated"},
    [OPT_IN_PROCESS] = {"in-process", GIVES(PMIX_RANGE, DIRECTIVE_RANGE, PMIX_RANGE_PROC_LOCAL)},
    [OPT_IN_NODE] = {"in-node", GIVES(PMIX_RANGE, DIRECTIVE_RANGE, PMIX_RANGE_LOCAL)},
    [OPT_IN_NAMESPACE] = {"in-namespace", GIVES(PMIX_RANGE, DIRECTIVE_RANGE, PMIX_RANGE_NAMESPACE)},
    [OPT_IN_SESSION] = {"in-session", GIVES(PMIX_RANGE, DIRECTIVE_RANGE, PMIX_RANGE_SESSION)},
    [OPT_IN_GLOBAL] = {"in-global", GIVES(PMIX_RANGE, DIRECTIVE_RANGE, PMIX_RANGE_GLOBAL)},
    [OPT_FIRST_READ] = {"first-read",
                        GIVES(PMIX_PERSISTENCE, DIRECTIVE_PERSISTENCE, PMIX_PERSIST_FIRST_READ)},
    [OPT_LASTING] = {"lasting",
                     GIVES(PMIX_PERSISTENCE, DIRECTIVE_PERSISTENCE, PMIX_PERSIST_SESSION)},
    [OPT_FIRST] = {"first", FLAG(PMIX_EVENT_HDLR_FIRST)},
    [OPT_LAST] = {"last", FLAG(PMIX_EVENT_HDLR_LAST)},
    [OPT_FIRST_IN_CATEGORY] = {"first-in-category", FLAG(PMIX_EVENT_HDLR_FIRST_IN_CATEGORY)},
    [OPT_LAST_IN_CATEGORY] = {"last-in-category", FLAG(PMIX_EVENT_HDLR_LAST_IN_CATEGORY)},
    [OPT_PREPEND] = {"prepend", FLAG(PMIX_EVENT_HDLR_PREPEND)},
    [OPT_APPEND] = {"append", FLAG(PMIX_EVENT_HDLR_APPEND)},
    [OPT_NAMESPACES] = {"namespaces", ONLY_KEY(PMIX_QUERY_NAMESPACES)},
    [OPT_PROC_TABLE] = {"proc-table", ONLY_KEY(PMIX_QUERY_PROC_TABLE)},
    [OPT_PSETS] = {"psets", ONLY_KEY(PMIX_QUERY_NUM_PSETS)},
    [OPT_ABI] = {"abi", ONLY_KEY(PMIX_QUERY_STABLE_ABI_VERSION)},
    [OPT_UNKNOWN_KEY] = {"unknown-key", ONLY_KEY("explore.unknown")},
    [OPT_UNCACHED] = {"uncached", FLAG(PMIX_QUERY_REFRESH_CACHE)},
    [OPT_PEERS] = {.name = "peers"},
    [OPT_COLLECT] = {"collect", FLAG(PMIX_COLLECT_DATA)},
    [OPT_CONTEXT_ID] = {"context-id", FLAG(PMIX_GROUP_ASSIGN_CONTEXT_ID)},
    [OPT_WAIT] = {"waiting", GIVES(PMIX_WAIT, DIRECTIVE_INT, 0)},
    [OPT_TWO_CODES] = {.name = "two-codes"},
    [OPT_COMPLETES] = {.name = "completes"},
    [OPT_NON_DEFAULT] = {"non-default", FLAG(PMIX_EVENT_NON_DEFAULT)},
    [OPT_NO_CACHE] = {"no-cache", FLAG(PMIX_EVENT_DO_NOT_CACHE)},
    [OPT_TWO_CHILDREN] = {.name = "two-children"},
    [OPT_TIMEOUT] = {"timeout", GIVES(PMIX_TIMEOUT, DIRECTIVE_INT, 600)},
    [OPT_NB] = {.name = "nb"},
};

uint64_t option_family(enum step_option option)
{
    static const uint64_t families[] = {SCOPE_OPTIONS,   TYPE_OPTIONS,         SEARCH_OPTIONS,
                                        STORAGE_OPTIONS, RESERVED_KEY_OPTIONS, NAMING_OPTIONS,
                                        RANGE_OPTIONS,   PERSISTENCE_OPTIONS,  PLACE_OPTIONS};

    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (families[i] & BIT(option))
            return families[i];
    }
    return BIT(option);
}
