harness_libcommon_a_SOURCES += harness/wire/events.h harness/wire/log.h
harness_libcontroller_a_SOURCES += harness/control/event_route.c harness/control/event_route.h \
	harness/control/log_entries.c harness/control/log_entries.h
harness_harness_node_SOURCES += harness/node/listener.c harness/node/listener.h \
	harness/node/subscriptions.c harness/node/subscriptions.h

client_PROGRAMS += clients/events clients/log
clients_events_SOURCES = clients/events.c clients/events.h clients/events_chain.c clients/events_host.c

check_PROGRAMS += tests/e2e/programs/fake-syslog.so
tests_e2e_programs_fake_syslog_so_SOURCES = tests/e2e/programs/fake_syslog.c
tests_e2e_programs_fake_syslog_so_LDADD =
tests_e2e_programs_fake_syslog_so_LDFLAGS = -shared

tests_unit_unit_SOURCES += tests/unit/events.c tests/unit/log_entries.c \
	harness/node/listener.c harness/node/subscriptions.c
e2e_scripts += tests/e2e/events.sh tests/e2e/log.sh
