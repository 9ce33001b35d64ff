/* Why a case was skipped. How the reason starts says whose doing that is, in saved results too. */
#pragma once

#define OUR_LIMIT_REASON "the harness cannot "
#define UNKNOWN_SLOT_REASON \
    OUR_LIMIT_REASON "tell where this library has its slot for %s; install the library's headers"
#define NO_START_REASON "no job starts under "
#define OTHER_SERVERS_REASON "it is for servers of PMIx "

enum skip_cause {
    SKIP_BY_LIBRARY, /* it lacks a function; also any reason that is not known to be another's */
    SKIP_BY_HARNESS,
    SKIP_BY_SETTING, /* the job's shape, the suite or the machine */
};

enum skip_cause skip_cause_of(const char *reason);
