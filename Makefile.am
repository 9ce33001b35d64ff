ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -D_GNU_SOURCE -include config.h \
	-I$(srcdir)/harness -I$(srcdir)/harness/common -I$(srcdir)/harness/controller \
	-I$(srcdir)/clients \
	-DPKGLIBEXECDIR='"$(pkglibexecdir)"' -DPKGDATADIR='"$(pkgdatadir)"' \
	$(PMIX_CFLAGS) $(EVENT_CFLAGS) $(JANSSON_CFLAGS) $(YAML_CFLAGS) $(XML_CFLAGS) $(CHECK_CFLAGS)
# -fPIC because the probe, a shared object, uses the common library too; hidden, because the
# probe must add no names of ours to the programs under test.
AM_CFLAGS = -std=c11 -pthread -fPIC -fvisibility=hidden -Wall -Wextra -Wconversion -Wshadow \
	-Wstrict-prototypes -Wmissing-prototypes $(WERROR)

# Each folder's local.mk adds to these.
noinst_LIBRARIES =
kitlib_LIBRARIES =
pkglibexec_PROGRAMS =
check_PROGRAMS =
TESTS =
EXTRA_DIST = .clang-format .clang-tidy LICENSE README.md docs scripts tests/run-suite

# Every test speaks TAP.
TEST_EXTENSIONS = .sh .yaml
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
YAML_LOG_DRIVER = $(LOG_DRIVER)
YAML_LOG_COMPILER = $(srcdir)/tests/run-suite

# Builds all that `make check` does, and runs nothing.
test-programs: all
	$(MAKE) $(AM_MAKEFLAGS) $(check_PROGRAMS)
.PHONY: test-programs

clean-local:
	rm -rf tests/results

include harness/common/local.mk
include harness/controller/local.mk
include harness/node/local.mk
include harness/probe/local.mk
include harness/memcheck/local.mk
include harness/watch/local.mk
include clients/local.mk
# The slowest tests start first.
include tests/e2e/local.mk
include suites/local.mk
include packaging/local.mk
include packaging/kit.mk
include tests/unit/local.mk
include tests/bench/local.mk
include tests/fuzz/local.mk
include tests/released/local.mk
