harness_libcontroller_a_SOURCES += \
	harness/controller/measure/fault_trail.c harness/controller/measure/fault_trail.h \
	harness/controller/measure/growth.c harness/controller/measure/growth.h \
	harness/controller/measure/sanitizer_log.c harness/controller/measure/sanitizer_log.h \
	harness/controller/measure/stacks.c harness/controller/measure/stacks.h \
	harness/controller/measure/symbols.c harness/controller/measure/symbols.h \
	harness/controller/measure/timings.c harness/controller/measure/timings.h \
	harness/controller/measure/usage.c harness/controller/measure/usage.h
