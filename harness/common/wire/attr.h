/* PMIx attributes and values in a form that needs no libpmix, so that the controller can read and
 * build them. value/attr_pmix.h converts to and from the library's own. Start with `= {0}`. */
#pragma once

#include "wire/codec.h"

#include <pmix_common.h>

struct attrs {
    struct attr *items;
    size_t count;
};

/* Which members are in use follows from `type`. */
struct attr {
    char *key;      /* "" for an element of an array */
    uint32_t flags; /* of a pmix_info_t */
    uint32_t type;
    uint32_t item_type; /* of a PMIX_DATA_ARRAY */
    bool is_packed;     /* for a type that we do not decode: `text` is PMIx_Data_pack's output */
    int64_t number;     /* anything like an integer; the rank of a PMIX_PROC */
    char *text;         /* a string (or NULL), bytes, or a namespace; always followed by a NUL */
    size_t size;
    struct attrs items; /* an array's elements, or a structure's members */
};

/* The members of a PMIX_ENVAR and of a PMIX_PROC_INFO */
#define MEMBER_NAME "name"
#define MEMBER_VALUE "value"
#define MEMBER_SEPARATOR "separator"
#define MEMBER_PROC "proc"
#define MEMBER_HOST "host"
#define MEMBER_PROGRAM "program"
#define MEMBER_PID "pid"
#define MEMBER_EXIT_CODE "exit-code"
#define MEMBER_STATE "state"

struct integer_type {
    uint32_t type;
    uint8_t size;
    bool is_signed;
};

/* NULL unless values of this type are integers, as are booleans, ranks, statuses and ranges. */
const struct integer_type *integer_type(uint32_t type);

/* A pointer that these functions return is valid until the next addition to the same list. */
struct attr *attrs_add(struct attrs *attrs, const char *key, uint32_t type);
struct attr *attrs_add_copy(struct attrs *attrs, const struct attr *attr);
void attrs_add_all(struct attrs *attrs, const struct attrs *more);
struct attrs *attrs_add_array(struct attrs *attrs, const char *key, uint32_t item_type);

void attrs_add_number(struct attrs *attrs, const char *key, uint32_t type, int64_t number);
void attrs_add_string(struct attrs *attrs, const char *key, const char *string);
void attrs_add_bytes(struct attrs *attrs, const char *key, struct bytes bytes);
void attrs_add_proc(struct attrs *attrs, const char *key, const char *nspace, uint32_t rank);
void attrs_add_procs(struct attrs *attrs, const char *key, const pmix_proc_t procs[], size_t count);

/* `strings` may be NULL, and ends with NULL. */
void attrs_add_strings(struct attrs *attrs, const char *key, char *const strings[]);

void attr_set_text(struct attr *attr, const char *bytes, size_t size);
void attr_free(struct attr *attr);
struct attrs attrs_copy(const struct attrs *attrs);
void attrs_free(struct attrs *attrs);

/* The first attribute with this key, or NULL. */
const struct attr *attrs_find(const struct attrs *attrs, const char *key);

/* For a key that is missing or of another type, these give `otherwise`, NULL or nothing. */
int64_t attrs_number(const struct attrs *attrs, const char *key, int64_t otherwise);
const char *attrs_string(const struct attrs *attrs, const char *key);
struct bytes attrs_bytes(const struct attrs *attrs, const char *key);
const struct attrs *attrs_items(const struct attrs *attrs, const char *key);

/* As in PMIx, a key with no value counts as true. */
bool attrs_flag(const struct attrs *attrs, const char *key);

/* The first required attribute that is none of `honoured` (which ends with NULL), or NULL. */
const struct attr *attrs_unmet(const struct attrs *attrs, const char *const honoured[]);

/* Attributes that this decodes must not be freed or changed; see codec.h. */
void codec_attrs(struct codec *codec, struct attrs *attrs);
