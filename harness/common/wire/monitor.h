/* Names that the monitor callback in the node, its service and the monitor client share. */
#pragma once

#include <pmix_common.h>

#define ARG_MONITOR "monitor" /* a list of one attribute: what is to be monitored */

#ifndef PMIX_MONITOR_TARGET_NODES
#define PMIX_MONITOR_TARGET_NODES "pmix.monitor.tgtnode"
#endif
