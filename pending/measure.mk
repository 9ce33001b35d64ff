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
