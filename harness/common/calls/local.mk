harness_libcommon_a_SOURCES += \
	harness/common/calls/api.c harness/common/calls/api.h \
	harness/common/calls/api_table.h \
	harness/common/calls/arguments.h \
	harness/common/calls/board.c harness/common/calls/board.h \
	harness/common/calls/forward.c harness/common/calls/forward.h \
	harness/common/calls/place.c harness/common/calls/place.h \
	harness/common/calls/tracker.c harness/common/calls/tracker.h \
	harness/common/calls/wrappers.c
