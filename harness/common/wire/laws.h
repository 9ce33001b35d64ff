/* How a bundled client tells the harness that libpmix has broken a law. */
#pragma once

/* A file to which any process of a check appends records of three fields: the law, the function and
 * what happened. The rank's channel would not do, since a breach may come on any thread and at any
 * time, also between a request and its reply. */
#define ENV_BREACHES "HARNESS_BREACHES"
#define BREACHES_FILE "breaches"

/* The case of a breach is named `law/LAW/FUNCTION`. */
#define LAW_AREA "law/"

#define LAW_ONE_CALLBACK "one-callback"
#define LAW_INPUTS_UNCHANGED "inputs-unchanged"
#define LAW_DESCRIPTORS_RETURNED "descriptors-returned"
#define LAW_THREADS_RETURNED "threads-returned"
