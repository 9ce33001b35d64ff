client_PROGRAMS += clients/group
clients_group_SOURCES = clients/group.c clients/group.h clients/group_calls.c \
	clients/group_invite.c clients/group_loss.c clients/group_query.c
harness_libcommon_a_SOURCES += harness/wire/group.h
harness_libcontroller_a_SOURCES += harness/control/group_table.c harness/control/group_table.h
tests_unit_unit_SOURCES += tests/unit/group_table.c
e2e_scripts += tests/e2e/group.sh
