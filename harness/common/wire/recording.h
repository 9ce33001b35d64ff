/* What the watch, preloaded into a real host, writes: a file for each process, with the lines of
 * wire/record.h. docs/clusters.md says how it is used. */
#pragma once

/* The watch records only while this names a folder that exists. */
#define ENV_WATCH_FOLDER "HARNESS_WATCH_DIR"
#define WATCH_LIBRARY "harness-watch.so"

#define RECORDED_SERVER "server" /* the program, and its library's version */
#define RECORDED_SLOT "slot"     /* a callback that the module has */
#define RECORDED_HABIT "habit"   /* as a profile names it */
#define RECORDED_JOB "job"       /* its namespace; its keys follow */
#define RECORDED_KEY "key"       /* realm, key, type, reach, and a boolean's value */
#define RECORDED_UPCALL "upcall" /* its number, the callback, and whether it wants a reply */
#define RECORDED_RETURN "return" /* that number, and the status */
#define RECORDED_REPLY "reply"   /* likewise */
#define RECORDED_FINALIZE "finalize"

/* Whether every array of the realm has the key */
#define REACH_ALL "all"
#define REACH_SOME "some"
