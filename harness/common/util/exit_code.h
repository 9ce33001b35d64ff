/* The exit codes of `harness`. Scripts depend on them. */
#pragma once

enum exit_code {
    EXIT_AS_EXPECTED = 0,
    EXIT_TEST_FAILED = 1,
    EXIT_USAGE = 2,
    EXIT_HARNESS = 3,
    EXIT_ALL_SKIPPED = 4,
    EXIT_SIGNAL_BASE = 128,
};
