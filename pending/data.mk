harness_libcommon_a_SOURCES += harness/wire/publish.h harness/wire/query.h
harness_libcontroller_a_SOURCES += \
	harness/control/datastore.c harness/control/datastore.h \
	harness/control/queries.c harness/control/queries.h
