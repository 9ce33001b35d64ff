/* A step of a generated program: one call, made by some of its processes. docs/explore.md gives the
 * written form, as in `get 1,2 of=0 key=3 refresh nb`. */
#pragma once

#include "util/error.h"
#include "util/text.h"

#include <stdint.h>

/* The processes of a program are its actors: the ranks, then a spawned job, then a tool. */
enum {
    MOST_PROGRAM_RANKS = 8,
    FIRST_CHILD = MOST_PROGRAM_RANKS,
    MOST_CHILDREN = 2,
    TOOL_ACTOR = FIRST_CHILD + MOST_CHILDREN,
    ACTOR_COUNT,
};

/* Sets of actors, options and arguments have a bit for each member. */
enum { SET_END = 64 };
#define BIT(member) ((uint64_t)1 << (member))
#define RANK_ACTORS (BIT(FIRST_CHILD) - 1)
#define CHILD_ACTORS (BIT(TOOL_ACTOR) - BIT(FIRST_CHILD))

/* The lowest member from `first` on, or SET_END. */
uint32_t set_next(uint64_t set, uint32_t first);
uint32_t set_size(uint64_t set);

// NOLINTBEGIN(bugprone-macro-parentheses): a declarator cannot have them
#define EACH_MEMBER(member, set) \
    for (uint32_t member = set_next(set, 0); member < SET_END; member = set_next(set, member + 1))
// NOLINTEND(bugprone-macro-parentheses)

/* RANK_ACTORS, CHILD_ACTORS or the tool alone. */
uint64_t job_of_actor(uint32_t actor);
uint32_t rank_of_actor(uint32_t actor);

enum step_kind {
    STEP_INIT,
    STEP_FINALIZE,
    STEP_REINIT,
    STEP_NEST,
    STEP_DIE,
    STEP_WAIT,
    STEP_SPAWN,
    STEP_ATTACH,
    STEP_DETACH,
    STEP_PUT,
    STEP_COMMIT,
    STEP_GET,
    STEP_GET_RESERVED,
    STEP_FENCE,
    STEP_CONNECT,
    STEP_DISCONNECT,
    STEP_CONSTRUCT,
    STEP_DESTRUCT,
    STEP_LEAVE,
    STEP_PUBLISH,
    STEP_LOOKUP,
    STEP_UNPUBLISH,
    STEP_REGISTER,
    STEP_DEREGISTER,
    STEP_NOTIFY,
    STEP_AWAIT,
    STEP_QUERY,
    STEP_RESOLVE,
    STEP_KIND_COUNT,
};

/* Options that exclude each other are adjacent. */
enum step_option {
    OPT_LOCAL,
    OPT_REMOTE,
    OPT_INTERNAL,

    OPT_STRING,
    OPT_LONG_STRING,
    OPT_BYTES,
    OPT_ARRAY,

    OPT_OPTIONAL,
    OPT_IMMEDIATE,
    OPT_REFRESH,

    OPT_STATIC,
    OPT_POINTER,

    OPT_JOB_SIZE,
    OPT_LOCAL_RANK,
    OPT_NODE_ID,
    OPT_HOSTNAME,
    OPT_SESSION_ID,

    OPT_WILDCARD,
    OPT_NULL,
    OPT_ANY_RANK,
    OPT_REVERSED,
    OPT_ROTATED,

    OPT_IN_PROCESS,
    OPT_IN_NODE,
    OPT_IN_NAMESPACE,
    OPT_IN_SESSION,
    OPT_IN_GLOBAL,

    OPT_FIRST_READ,
    OPT_LASTING,

    OPT_FIRST,
    OPT_LAST,
    OPT_FIRST_IN_CATEGORY,
    OPT_LAST_IN_CATEGORY,
    OPT_PREPEND,
    OPT_APPEND,

    OPT_NAMESPACES,
    OPT_PROC_TABLE,
    OPT_PSETS,
    OPT_ABI,
    OPT_UNKNOWN_KEY,
    OPT_UNCACHED,
    OPT_PEERS,
    OPT_COLLECT,
    OPT_CONTEXT_ID,
    OPT_WAIT,
    OPT_TWO_CODES,
    OPT_COMPLETES,
    OPT_NON_DEFAULT,
    OPT_NO_CACHE,
    OPT_TWO_CHILDREN,
    OPT_TIMEOUT,
    OPT_NB,
    OPTION_COUNT,
};

#define OPTIONS_BETWEEN(first, last) (BIT((last) + 1) - BIT(first))
#define SCOPE_OPTIONS OPTIONS_BETWEEN(OPT_LOCAL, OPT_INTERNAL)
#define TYPE_OPTIONS OPTIONS_BETWEEN(OPT_STRING, OPT_ARRAY)
#define SEARCH_OPTIONS OPTIONS_BETWEEN(OPT_OPTIONAL, OPT_REFRESH)
#define STORAGE_OPTIONS OPTIONS_BETWEEN(OPT_STATIC, OPT_POINTER)
#define RESERVED_KEY_OPTIONS OPTIONS_BETWEEN(OPT_JOB_SIZE, OPT_SESSION_ID)
#define NAMING_OPTIONS OPTIONS_BETWEEN(OPT_WILDCARD, OPT_ROTATED)
#define RANGE_OPTIONS OPTIONS_BETWEEN(OPT_IN_PROCESS, OPT_IN_GLOBAL)
#define PERSISTENCE_OPTIONS OPTIONS_BETWEEN(OPT_FIRST_READ, OPT_LASTING)
#define PLACE_OPTIONS OPTIONS_BETWEEN(OPT_FIRST, OPT_APPEND)
#define QUERY_KEY_OPTIONS OPTIONS_BETWEEN(OPT_NAMESPACES, OPT_UNKNOWN_KEY)

enum step_argument {
    ARGUMENT_OF,
    ARGUMENT_BESIDE,
    ARGUMENT_GROUP,
    ARGUMENT_KEY,
    ARGUMENT_SECOND_KEY,
    ARGUMENT_VALUE,
    ARGUMENT_EVENT,
    ARGUMENT_HANDLER,
    ARGUMENT_CODE,
    ARGUMENT_BEFORE,
    ARGUMENT_AFTER,
    ARGUMENT_FROM,
    ARGUMENT_TO,
    ARGUMENT_ABOUT,
    ARGUMENT_COUNT,
};

enum { MOST_KEYS = 3, MOST_CODES = 3, MOST_HANDLERS = 8, MOST_EVENTS = 16, MOST_LABELS = 99 };

struct program_step {
    enum step_kind kind;
    bool is_implied; /* see program.h */
    uint64_t actors;
    uint64_t options;
    uint32_t arguments[ARGUMENT_COUNT]; /* a number or a set of actors; 0 if it is not given */
};

bool step_has(const struct program_step *step, enum step_option option);

/* The tables in step_table.c */

enum step_cast {
    CAST_ONE,
    CAST_SOME,       /* each actor makes the call by itself */
    CAST_COLLECTIVE, /* they make it together */
};

struct step_form {
    const char *name;
    const char *function;
    enum step_cast cast;
    uint64_t options;
    uint64_t required; /* arguments */
    uint64_t optional;
    uint64_t defined; /* the argument that is a new label */
};

enum argument_sort { SORT_NUMBER, SORT_ACTOR, SORT_ACTORS };

struct argument_form {
    const char *name;
    enum argument_sort sort;
    uint32_t most; /* of a number */
};

/* A key or a constant of pmix.h, with its name there. */
struct named_key {
    const char *name;
    const char *key;
};

struct named_number {
    const char *name;
    uint32_t number;
};

enum directive_type {
    DIRECTIVE_NONE,
    DIRECTIVE_FLAG,
    DIRECTIVE_INT,
    DIRECTIVE_UINT32,
    DIRECTIVE_RANGE,
    DIRECTIVE_PERSISTENCE,
    DIRECTIVE_HANDLER, /* the name of the handler with that number */
    DIRECTIVE_JOB,     /* the main job's namespace */
    DIRECTIVE_PROC,    /* the actor with that number */
    DIRECTIVE_PROCS,   /* the call's processes */
};

struct directive_form {
    struct named_key key;
    enum directive_type type;
    struct named_number value;
};

struct option_form {
    const char *name;
    struct directive_form directive; /* without a type, it only names a key or a constant */
};

extern const struct step_form step_forms[STEP_KIND_COUNT];
extern const struct argument_form argument_forms[ARGUMENT_COUNT];
extern const struct option_form option_forms[OPTION_COUNT];

/* The options of which a step can have only one, among them this one. */
uint64_t option_family(enum step_option option);

/* Whether the step has the actors, options and arguments that its kind takes. */
bool step_is_well_formed(const struct program_step *step, struct error *error);

bool step_parse(struct program_step *step, const char *text, struct error *error);
void text_add_step(struct text *text, const struct program_step *step);

/* `rank 2`, `child 0` or `the tool` */
void text_add_actor(struct text *text, uint32_t actor);
