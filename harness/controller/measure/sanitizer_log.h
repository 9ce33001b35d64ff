/* The reports that AddressSanitizer writes under --memcheck, with their addresses resolved. */
#pragma once

#include "measure/symbols.h"
#include "util/text.h"
#include "wire/memcheck.h"

/* The sanitizer's options that the reader relies on. The folder's path completes them. */
#define SANITIZER_LOG_OPTIONS \
    "symbolize=0:stack_trace_format=\"#%%o %%m\":log_exe_name=1:log_path=%s/log"

enum owner { OWNER_SYSTEM, OWNER_LIBPMIX, OWNER_PROGRAM };

struct frame {
    char *module;
    uint64_t offset;
    enum owner owner;
    const struct symbol *symbol; /* NULL if it has no name, and in the system's libraries */
};

struct stack {
    char *title; /* as in `freed by thread T1 here:`; "" for a report's first stack */
    struct frame frames[MOST_FRAMES];
    uint32_t count;
};

enum report_kind {
    REPORT_ERROR,
    REPORT_LEAK,
    REPORT_INDIRECT_LEAK, /* only leaked blocks point to it */
    REPORT_ONCE,          /* a leak of what an init or a finalize allocated */
    REPORT_CRASH,
    REPORT_BREAKDOWN, /* of the sanitizer itself */
};

enum { MOST_REPORT_STACKS = 3 };

struct report {
    enum report_kind kind;
    const char *program; /* the name of the process's file */
    char *what;          /* `double-free`; or the sanitizer's words for a breakdown */
    uint64_t bytes;
    uint64_t blocks;
    struct stack stacks[MOST_REPORT_STACKS];
    uint32_t stack_count;
};

/* Visits each whole report in the folder. It lasts until `visit` returns. */
void sanitizer_logs_read(const char *folder,
                         void (*visit)(void *context, const struct report *report), void *context);

/* A line for each frame. Finding the lines of source takes a process for each. */
void text_add_stacks(struct text *text, const struct report *report, bool with_lines);
