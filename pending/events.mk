harness_libcommon_a_SOURCES += harness/wire/events.h
harness_libcontroller_a_SOURCES += harness/control/event_route.c harness/control/event_route.h
