/* Turns a log request into an entry for each of its channels. */
#pragma once

#include "util/words.h"
#include "wire/attr.h"

enum log_outlet { OUTLET_FILE_ONLY, OUTLET_STDOUT, OUTLET_STDERR, OUTLET_SYSLOG };

struct log_entry {
    char *channel; /* `stdout`, `local-syslog.err` */
    enum log_outlet outlet;
    int priority; /* for syslog */
    char *source; /* `NAMESPACE:RANK` */
    char *text;
};

/* Start with `= {0}`. */
struct log_entries {
    struct log_entry *items;
    size_t count;
};

/* Adds the request's entries, or none if it fails. `arguments` are ARG_PROC and ARG_DATA; `now` is
 * in seconds since 1970. `topics` are the PMIX_LOG_KEY and PMIX_LOG_VAL pairs logged so far. */
int32_t log_entries_add(struct log_entries *entries, const struct attrs *arguments,
                        const struct attrs *directives, int64_t now, struct words *topics);

/* Frees all but the first `count`. */
void log_entries_truncate(struct log_entries *entries, size_t count);
