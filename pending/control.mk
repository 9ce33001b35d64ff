client_PROGRAMS += clients/alloc clients/cred clients/fabric clients/jobctl clients/monitor
clients_libclient_a_SOURCES += clients/lib/control.c clients/lib/control.h
harness_libcommon_a_SOURCES += harness/wire/alloc.h harness/wire/jobctl.h harness/wire/monitor.h \
	harness/wire/token.c harness/wire/token.h
harness_libcontroller_a_SOURCES += \
	harness/control/file_watch.c harness/control/file_watch.h \
	harness/control/inventory.c harness/control/inventory.h \
	harness/control/rank_control.c harness/control/rank_control.h
tests_unit_unit_SOURCES += tests/unit/file_watch.c tests/unit/inventory.c tests/unit/tokens.c
e2e_scripts += tests/e2e/control.sh
