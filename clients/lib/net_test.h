/* The checks that -net-test adds to every bundled client. */
#pragma once

#include "lib/client.h"

enum { NET_TEST_CHECK_COUNT = 2 };

extern const struct client_check net_test_checks[NET_TEST_CHECK_COUNT];
