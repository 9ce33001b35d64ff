harness_libcommon_a_SOURCES += \
	harness/common/program/call.c harness/common/program/call.h \
	harness/common/program/program.c harness/common/program/program.h \
	harness/common/program/step.c harness/common/program/step.h \
	harness/common/program/step_table.c
