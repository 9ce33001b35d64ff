harness_libcommon_a_SOURCES += harness/util/quantile.c harness/util/quantile.h
harness_libcontroller_a_SOURCES += \
	harness/control/growth.c harness/control/growth.h \
	harness/control/hang_stacks.c harness/control/hang_stacks.h \
	harness/control/measure.c harness/control/measure.h \
	harness/control/stacks.c harness/control/stacks.h \
	harness/control/timeline.c harness/control/timeline.h \
	harness/control/timings.c harness/control/timings.h \
	harness/report/measurements.c harness/report/measurements.h

client_PROGRAMS += clients/timing

tests_unit_unit_SOURCES += tests/unit/growth.c
e2e_scripts += tests/e2e/measuring.sh tests/e2e/stacks.sh tests/e2e/timeline.sh

check_PROGRAMS += tests/e2e/programs/leaky-server.so
tests_e2e_programs_leaky_server_so_SOURCES = tests/e2e/programs/leaky_server.c
tests_e2e_programs_leaky_server_so_LDADD =
tests_e2e_programs_leaky_server_so_LDFLAGS = -shared
