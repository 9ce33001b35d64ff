/* Names that the log callbacks in the node, their service and the log client share. */
#pragma once

/* In the folder of a cycle's logs. */
#define LOG_FILE_NAME "pmix-log.txt"

/* `logged TEXT` asks about this job tree's messages that contain TEXT and were logged during a
 * check. The reply has their channels, separated by spaces, then the last message's source, size
 * and tail. */
#define RECORD_LOGGED "logged"

enum { LOGGED_TAIL_SIZE = 1000 };

#define LOG_DIRECTIVES                                                                     \
    PMIX_LOG_SOURCE, PMIX_LOG_SYSLOG_PRI, PMIX_LOG_ONCE, PMIX_LOG_TIMESTAMP,               \
        PMIX_LOG_GENERATE_TIMESTAMP, PMIX_LOG_TAG_OUTPUT, PMIX_LOG_TIMESTAMP_OUTPUT,       \
        PMIX_LOG_XML_OUTPUT, PMIX_LOG_JOB_RECORD, PMIX_LOG_GLOBAL_DATASTORE, PMIX_LOG_AGG, \
        PMIX_LOG_KEY, PMIX_LOG_VAL, PMIX_USERID, PMIX_GRPID, PMIX_TIMEOUT
